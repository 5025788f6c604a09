"""What is on the road itself: oil, and the arrows that show the way."""

from cmath import phase, rect
from collections.abc import Iterator
from itertools import chain
from math import pi

import numpy as np
import shapely

from paperrace.circuits.survey import Survey
from paperrace.game.track import Track
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.shapes import area_of, direction, middle_of_square
from paperrace.render.marks import BLACK, Box, Path, bounds

# A drop, whose round part has its centre on the grid point.
_DROP = [*(rect(1, pi * (n / 8 - 1 / 6)) for n in range(12)), -2.1j]
_HALF_ARROWHEAD = (0, -1.1 + 0.62j, -1.1 + 0.26j)  # from the tip to the shaft, in squares
ARROWS_APART = 16  # squares
MOST_SWERVE = 0.45  # radians, about, by which the road may turn under an arrow
_REACH = 2  # squares before and after a place, between which its swerve is measured


def draw_oil(board: Board) -> None:
    """Draw puddles whose edges run between the points, and a drop on each point within them."""
    track = board.track
    if not track.oil:
        return
    rings = [
        board.path(shapely.get_coordinates(ring).tolist())
        for ring in shapely.get_rings(shapely.get_parts(_puddles(track)))
    ]
    size = 0.19 * board.unit
    drops = ([place + size * corner for corner in _DROP] for place in board.path(sorted(track.oil)))
    with board.cropped():
        board.page.fill(rings, board.style.oil)
        board.page.lines(rings, max(0.32 * board.pen, 0.15), BLACK)
        board.page.fill(drops)


def _puddles(track: Track) -> shapely.Geometry:
    """Return the shape of the oil, in squares."""
    blobs = shapely.MultiPoint(list(track.oil)).buffer(0.85, quad_segs=5).buffer(-0.33, quad_segs=3)
    on_road = shapely.intersection(blobs, shapely.Polygon(track.outer, track.holes))
    # A point that is not oily is never under a puddle, however the patch is shaped.
    steps = (-1, 0, 1)
    near = {(x + across, y + up) for x, y in track.oil for across in steps for up in steps}
    dry = shapely.MultiPoint(list(near - track.oil)).buffer(0.38, quad_segs=4)
    return shapely.difference(on_road, dry)


def draw_crossing_arrows(board: Board, lie: Survey) -> None:
    """Paint an arrow along each way through a crossing."""
    reach = round(lie.width / 2 + 1.5)
    for index in chain(*lie.crossings):
        tail = lie.middle[max(index - reach, 0)]
        tip = lie.middle[min(index + reach + 1, len(lie.middle) - 1)]
        _paint(board, _arrow_outline(board, tail, tip))


def draw_direction_arrows(board: Board, lie: Survey, lines: shapely.Geometry) -> list[Box]:
    """Paint arrows where the road is straightest and nothing else is, and return their boxes."""
    unit = board.unit
    obstacles = board.path(board.track.oil)
    crossings = list(chain(*lie.crossings)) if board.track.gated else []
    chosen: list[int] = []
    boxes = []
    for index in _straightest_first(lie):
        if any(abs(index - other) < ARROWS_APART for other in chosen):
            continue
        if any(abs(index - crossing) < lie.width + 4 for crossing in crossings):
            continue
        arrow = _arrow_along_road(board, lie, index)
        box = bounds(arrow)
        shape = area_of(arrow)
        if (
            board.road.contains(shape.buffer(0.3 * unit, quad_segs=1))
            and shape.distance(lines) > 1.3 * unit
            and all(abs(obstacle - box.centre) > 2.4 * unit for obstacle in obstacles)
        ):
            _paint(board, arrow)
            chosen.append(index)
            obstacles.append(box.centre)
            boxes.append(box)
    return boxes


def _straightest_first(lie: Survey) -> Iterator[int]:
    """Yield the indices on the middle line where it is straight enough, and not near its ends."""
    span = 2 * _REACH
    swerves = np.abs(lie.headings[span:] - lie.headings[:-span]).round(2)
    for first in swerves.argsort(kind="stable").tolist():
        if swerves[first] > MOST_SWERVE:
            return
        index = first + _REACH
        if span < index < len(lie.middle) - span:
            yield index


def _arrow_along_road(board: Board, lie: Survey, index: int) -> Path:
    ahead = lie.headings[index]
    # Nearly along the squares or their diagonals would look like a slip of the pen.
    snapped = rect(1, round(phase(ahead) / (pi / 4)) * pi / 4)
    if abs(snapped - ahead) < 0.25:
        ahead = snapped
    centre = middle_of_square(lie.middle[index])  # where it lies between the dots
    return _arrow_outline(board, centre - 1.3 * ahead, centre + 1.3 * ahead, girth=0.75)


def _arrow_outline(board: Board, tail: complex, tip: complex, girth: float = 1) -> Path:
    """Return the places round a broad arrow whose ends are given in squares."""
    half = [girth * corner for corner in _HALF_ARROWHEAD]
    half.append(complex(-abs(tip - tail), half[-1].imag))
    corners = [*half, *(corner.conjugate() for corner in reversed(half))]
    ahead = direction(tail, tip)
    points = [tip + ahead * corner for corner in corners]
    return board.path((point.real, point.imag) for point in points)


def _paint(board: Board, arrow: Path) -> None:
    """Draw an arrow broad and pale, so that nobody takes it for a car's trail."""
    board.page.fill([arrow], board.style.grass)
    board.page.lines([arrow], max(0.22 * board.pen, 0.18), board.style.faint)
