"""Striped kerbs on the grass side of the bends."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves
from paperrace.circuits.survey import Survey
from paperrace.pages.parts.board import Board
from paperrace.render.marks import WHITE, Path
from paperrace.solver.bitboards import Flags

WIDTH = 1.35  # pens
VERGE = 0.35  # pens of grass between kerb and wall, so that the wall is as sharp as on a straight
SHORTEST = 2.5  # squares


def draw_kerbs(board: Board, lie: Survey, obstacles: shapely.STRtree) -> list[BaseGeometry]:
    """Draw kerbs that keep off the obstacles, and return their middle lines."""
    width = WIDTH * board.pen
    middle = np.array(board.path(curves.as_pairs(lie.middle).tolist()))
    bent = _in_bends(lie)
    stretches = []
    for ring in _rings_beside_road(board, width):
        pairs = shapely.get_coordinates(shapely.segmentize(ring, board.unit / 2))[:-1]
        places = curves.as_curve(pairs)
        # Look into the road, or a bend beyond a thin strip of grass would seem the nearer.
        in_road = places - 1j * curves.headings(places) * board.unit * lie.width / 2
        wanted = bent[_nearest(in_road, middle)] & _on_board(board, places, width)
        tried = np.flatnonzero(wanted)
        clearance = width / 2 + board.unit / 4
        blocked, _ = obstacles.query(shapely.points(pairs[tried]), "dwithin", clearance)
        wanted[tried[blocked]] = False
        for run in curves.runs(wanted):
            if run.points > 1:
                stretches.append(shapely.LineString(pairs[run.indices(len(pairs))]))
    simple = shapely.simplify(stretches, 0.02, preserve_topology=False)
    kerbs = list(simple[shapely.length(simple) > SHORTEST * board.unit])
    paths = [curves.as_curve(shapely.get_coordinates(kerb)).round(1).tolist() for kerb in kerbs]
    _draw_stripes(board, paths, width)
    return kerbs


def _rings_beside_road(board: Board, width: float) -> list[shapely.LinearRing]:
    """Return the lines on the grass along which a kerb could run."""
    reach = board.wall / 2 + VERGE * board.pen + width
    # Out and back again, which leaves out the gaps that are too narrow for two kerbs.
    widened = board.road.buffer(reach, join_style="mitre", mitre_limit=1.5)
    widened = widened.buffer(-width / 2, join_style="mitre", mitre_limit=1.5)
    return list(shapely.get_rings(shapely.get_parts(widened.normalize())))


def _in_bends(lie: Survey) -> Flags:
    """Return for each place on the road's middle line whether it is well inside a bend."""
    bent = np.zeros(len(lie.middle), dtype=np.bool_)
    for bend in lie.bends:
        first = bend.entry + (bend.apex - bend.entry) // 4
        last = bend.exit - (bend.exit - bend.apex) // 4
        bent[first : last + 1] = True
    return bent


def _nearest(places: curves.Curve, others: curves.Curve) -> curves.Indices:
    """Return for each place the index of the nearest of the others."""
    across = places.real[:, None] - others.real
    down = places.imag[:, None] - others.imag
    return np.asarray((across * across + down * down).argmin(axis=1))


def _on_board(board: Board, places: curves.Curve, width: float) -> Flags:
    """Return for each place whether a kerb there would lie wholly on the board."""
    box = board.box
    within_width = np.abs(places.real - box.centre.real) < (box.width - width) / 2
    within_height = np.abs(places.imag - box.centre.imag) < (box.height - width) / 2
    return np.asarray(within_width & within_height)


def _draw_stripes(board: Board, paths: list[Path], width: float) -> None:
    edge = board.style.hairline
    board.page.lines(paths, width, board.style.soft)
    board.page.lines(paths, width - 2 * edge, WHITE)
    stripe = 1.5 * width
    # Where all ink is black, the stripes are only ruled off, or they would outshout the wall.
    dash = (edge, stripe) if board.style.white_grass else (stripe,)
    board.page.lines(paths, width - edge, board.style.kerb, dash=dash, round_ends=False)
