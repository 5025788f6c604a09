"""Striped kerbs on the grass side of the bends."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves
from paperrace.circuits.survey import Survey
from paperrace.pages.parts.board import Board
from paperrace.render.marks import WHITE

WIDTH = 1.35  # pens
SHORTEST = 2.5  # squares


def draw_kerbs(board: Board, lie: Survey, busy: shapely.STRtree) -> list[BaseGeometry]:
    """Keep off all that is `busy`, and return the middle lines of the kerbs."""
    width, edge = WIDTH * board.pen, board.style.hairline
    # A strip of grass parts kerb from wall, so that the wall is as sharp as on a straight.
    reach = board.wall / 2 + 0.35 * board.pen + width
    # Out and back again, which leaves out the gaps that are too narrow for two kerbs.
    beside = board.road.buffer(reach, join_style="mitre", mitre_limit=1.5)
    beside = beside.buffer(-width / 2, join_style="mitre", mitre_limit=1.5)
    middle = np.array(board.path(curves.as_pairs(lie.middle).tolist()))
    bent = np.zeros(len(middle), dtype=bool)
    for entry, apex, end, _ in lie.bends:
        bent[(entry + (apex - entry) // 4) : end - (end - apex) // 4 + 1] = True
    frame, lines = board.box, []
    for ring in shapely.get_rings(shapely.get_parts(beside.normalize())):
        points = shapely.get_coordinates(shapely.segmentize(ring, board.unit / 2))[:-1]
        places = curves.as_curve(points)
        # Look into the road, or a bend beyond a thin strip of grass would seem the nearer.
        across = places - 1j * curves.headings(places) * board.unit * lie.width / 2
        xs, ys = across.real[:, None] - middle.real, across.imag[:, None] - middle.imag
        wanted = bent[(xs * xs + ys * ys).argmin(axis=1)]
        wanted &= abs(places.real - frame.centre.real) < (frame.width - width) / 2
        wanted &= abs(places.imag - frame.centre.imag) < (frame.height - width) / 2
        tried, clear = np.flatnonzero(wanted), width / 2 + board.unit / 4
        wanted[tried[busy.query(shapely.points(points[tried]), "dwithin", clear)[0]]] = False
        runs = (run.indices(len(points)) for run in curves.runs(wanted) if run.points > 1)
        lines += [shapely.LineString(points[run]) for run in runs]
    simple = shapely.simplify(lines, 0.02, preserve_topology=False)
    kerbs = simple[shapely.length(simple) > SHORTEST * board.unit]
    paths = [curves.as_curve(shapely.get_coordinates(kerb)).round(1).tolist() for kerb in kerbs]
    page = board.page
    page.lines(paths, width, board.style.soft)
    page.lines(paths, width - 2 * edge, WHITE)
    # Where all ink is black, the stripes are only ruled off, or they would outshout the wall.
    dash = (edge, 1.5 * width) if board.style.white_grass else (1.5 * width,)
    page.lines(paths, width - edge, board.style.kerb, dash=dash, round_ends=False)
    return list(kerbs)
