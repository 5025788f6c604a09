"""What is on the road itself: oil, and the arrows that show the way."""

from cmath import phase, rect
from math import pi

import numpy as np
import shapely

from paperrace.circuits.survey import Survey
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.shapes import area_of
from paperrace.render.marks import BLACK, Box, Path, bounds

# A drop, whose round part has its centre on the grid point.
_DROP = [*(rect(1, pi * (n / 8 - 1 / 6)) for n in range(12)), -2.1j]
_ARROW = (0, -1.1 + 0.62j, -1.1 + 0.26j)  # its left half from the tip, in squares
ARROWS_APART = 16  # squares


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
    reach = round(lie.width / 2 + 1.5)
    for place in (place for both in lie.crossings for place in both):
        tail, tip = (
            lie.middle[min(max(place + n, 0), len(lie.middle) - 1)] for n in (-reach, reach + 1)
        )
        _paint(board, _arrow(board, tail, tip))


def direction_arrows(board: Board, lie: Survey, lines: shapely.Geometry) -> list[Box]:
    """Along the middle of the road, where it is straightest and nothing else is."""
    track, unit = board.track, board.unit
    others = board.path(track.oil)
    crossings = [place for both in lie.crossings for place in both] if track.gated else []
    swerve = np.abs(lie.headings[4:] - lie.headings[:-4]).round(2)
    chosen, boxes = list[int](), []
    for place in (swerve.argsort(kind="stable") + 2).tolist():
        if swerve[place - 2] > 0.45:
            break
        if any(abs(place - n) < ARROWS_APART for n in chosen) or not 4 < place < len(swerve):
            continue
        if any(abs(place - n) < lie.width + 4 for n in crossings):
            continue
        middle, ahead = lie.middle[place], lie.headings[place]
        # Nearly along the squares would look like a slip of the pen.
        even = rect(1, round(phase(ahead) / (pi / 4)) * pi / 4)
        ahead = even if abs(even - ahead) < 0.25 else ahead
        # In the middle of a square, where it lies between the dots.
        middle = complex(np.floor(middle.real) + 0.5, np.floor(middle.imag) + 0.5)
        path = _arrow(board, middle - 1.3 * ahead, middle + 1.3 * ahead, 0.75)
        box, shape = bounds(path), area_of(path)
        if (
            board.road.contains(shape.buffer(0.3 * unit, quad_segs=1))
            and shape.distance(lines) > 1.3 * unit
            and all(abs(other - box.centre) > 2.4 * unit for other in others)
        ):
            _paint(board, path)
            chosen.append(place)
            others.append(box.centre)
            boxes.append(box)
    return boxes


def _arrow(board: Board, tail: complex, tip: complex, size: float = 1) -> Path:
    half = [
        *(size * corner for corner in _ARROW),
        complex(-abs(tip - tail), size * _ARROW[-1].imag),
    ]
    corners = [*half, *(corner.conjugate() for corner in reversed(half))]
    ring = [tip + (tip - tail) / abs(tip - tail) * corner for corner in corners]
    return board.path((corner.real, corner.imag) for corner in ring)


def _paint(board: Board, arrow: Path) -> None:
    """Broad and pale, like paint on the road, so that nobody takes it for a car's trail."""
    board.page.fill([arrow], board.style.grass)
    board.page.lines([arrow], max(0.22 * board.pen, 0.18), board.style.faint)
