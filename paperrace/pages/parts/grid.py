"""Squared paper, which turns grid points into places on the page."""

from collections.abc import Iterable, Sequence
from math import ceil

from paperrace.game.geometry import Point
from paperrace.pages.parts.page import CENTRE, RIGHT, Page
from paperrace.paper import AXIS
from paperrace.render.marks import Box
from paperrace.render.rich_text import SMALLEST


class Grid:
    """Squares `unit` wide from point `low` to `high`, with the top left corner at `corner`."""

    def __init__(self, page: Page, corner: complex, unit: float, low: Point, high: Point) -> None:
        self.page = page
        self.style = page.setup.style
        self.unit = unit
        self.low = low
        self.high = high
        self.box = Box(corner.real, corner.imag, (high.x - low.x) * unit, (high.y - low.y) * unit)
        # Pens grow with the squares, but less than they do.
        self.pen = (unit / 5) ** 0.7

    def at(self, point: tuple[float, float]) -> complex:
        """Return the place of a point, which need not be a whole one."""
        return self.path((point,))[0]

    def path(self, points: Iterable[tuple[float, float]]) -> list[complex]:
        """Return the place of each point."""
        left, top, _, _ = self.box
        unit = self.unit
        first_x, top_y = self.low.x, self.high.y
        return [complex(left + (x - first_x) * unit, top + (top_y - y) * unit) for x, y in points]

    def draw_squares(self, dash: Sequence[float] = ()) -> None:
        left, bottom = self.low
        right, top = self.high
        lines = [((x, bottom), (x, top)) for x in range(left, right + 1)]
        lines += [((left, y), (right, y)) for y in range(bottom, top + 1)]
        paths = map(self.path, lines)
        self.page.lines(paths, self.style.hairline, self.style.grid, dash=dash, round_ends=not dash)

    def number_axes(self, step: int = 5) -> None:
        """Write the multiples of `step` below the grid and to its left."""
        page = self.page
        paper = page.setup.paper
        scale = paper.scale  # Large print has no more room beside the board.
        size = SMALLEST * scale
        taken: list[Box] = []

        def write_if_free(place: complex, n: int, align: float, upward: bool = False) -> None:
            """Numbers can run into each other in a corner, or on tiny squares."""
            page.label(place, str(n), size, self.style.soft, align=align, upward=upward)
            box = page.marks[-1].box
            if box.overlaps_any(taken):
                page.marks.pop()
            else:
                taken.append(box)

        for x in multiples(step, self.low.x, self.high.x):
            place = self.at((x, self.low.y))
            is_at_margin = place.real > paper.right - 2 * scale
            write_if_free(place + 0.55j * AXIS * scale, x, RIGHT if is_at_margin else CENTRE)
        room = self.box.left - paper.left + AXIS * scale
        for y in multiples(step, self.low.y, self.high.y):
            place = self.at((self.low.x, y))
            if page.setup.width(str(y), size) + 0.7 * scale <= room:
                write_if_free(place - 0.7 * scale, y, RIGHT)
            else:
                write_if_free(place - 1.7 * scale, y, CENTRE, upward=True)


def multiples(step: int, low: int, high: int) -> range:
    """Return the multiples of `step` from `low` to `high`, ends included."""
    return range(ceil(low / step) * step, high + 1, step)
