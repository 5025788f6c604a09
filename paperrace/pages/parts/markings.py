"""What is on the road itself: oil, and the arrows through a crossing."""

from cmath import rect
from math import pi

import shapely

from paperrace.circuits.survey import Survey
from paperrace.pages.parts.board import Board
from paperrace.render.marks import BLACK, WHITE

# A drop, whose round part has its centre on the grid point.
_DROP = [*(rect(1, pi * (n / 8 - 1 / 6)) for n in range(12)), -2.1j]
_ARROW = (0, -1.1 + 0.62j, -1.1 + 0.26j)  # its left half from the tip, in squares


def oil(board: Board) -> None:
    """A puddle whose edge runs between the points, and a drop on each point within it."""
    track, page = board.track, board.page
    if not track.oil:
        return
    puddles: shapely.Geometry = (
        shapely.MultiPoint(list(track.oil)).buffer(0.85, quad_segs=5).buffer(-0.33, quad_segs=3)
    )
    puddles = shapely.intersection(puddles, shapely.Polygon(track.outer, track.holes))
    # A point that is not oily is never under a puddle, however the patch is shaped.
    near = {(x + a, y + b) for x, y in track.oil for a in (-1, 0, 1) for b in (-1, 0, 1)}
    dry = shapely.MultiPoint(list(near - track.oil)).buffer(0.38, quad_segs=4)
    puddles = shapely.difference(puddles, dry)
    rings = [
        board.path(shapely.get_coordinates(ring).tolist())
        for ring in shapely.get_rings(shapely.get_parts(puddles))
    ]
    with board.within():
        page.fill(rings, board.style.oil)
        page.lines(rings, max(0.32 * board.pen, 0.15), BLACK)
        size = 0.19 * board.unit
        page.fill(
            [place + size * corner for corner in _DROP] for place in board.path(sorted(track.oil))
        )


def crossing_arrows(board: Board, lie: Survey) -> None:
    """Broad and pale, like paint on the road, so that nobody takes them for a car's trail."""
    reach = round(lie.width / 2 + 1.5)
    for place in (place for both in lie.crossings for place in both):
        tail, tip = (
            lie.middle[min(max(place + n, 0), len(lie.middle) - 1)] for n in (-reach, reach + 1)
        )
        half = [*_ARROW, complex(-abs(tip - tail), _ARROW[-1].imag)]
        corners = [*half, *(corner.conjugate() for corner in reversed(half))]
        ring = [tip + (tip - tail) / abs(tip - tail) * corner for corner in corners]
        path = board.path((corner.real, corner.imag) for corner in ring)
        board.page.fill([path], WHITE if board.style.hatched else board.style.grass)
        board.page.lines([path], 0.22 * board.pen, board.style.faint)
