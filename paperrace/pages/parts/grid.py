"""Squared paper, which turns grid points into places on the page."""

from collections.abc import Iterable, Sequence
from math import ceil

from paperrace.game.geometry import Point
from paperrace.pages.parts.page import CENTRE, RIGHT, Page
from paperrace.paper import MARGIN
from paperrace.render.marks import CAP_HEIGHT, POINT, Box
from paperrace.render.rich_text import SMALLEST

LEAST_LETTERED_UNIT = 2.4  # mm; a smaller board is a diagram, whose axes have only numbers
SIDEWAYS_GAP = 0.45  # between a grid and numbers that are turned to fit beside it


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

    def label_axes(self) -> None:
        """Number the axes, and write x and y at their ends. Large print fills the room for that."""
        setup = self.page.setup
        size = SMALLEST * setup.paper.scale
        if self.unit < LEAST_LETTERED_UNIT:
            self.number_axes(size, step=5 if self.unit > 1.2 else 10)
            return
        if setup.paper.large_print:
            upright_room = self.box.left - MARGIN - SIDEWAYS_GAP
            size = max(size, min(setup.smallest, upright_room / CAP_HEIGHT / POINT))
        letter_size = max(1.25 * SMALLEST * setup.paper.scale, setup.smallest)
        x_at = complex(self.box.right, self.box.bottom + self._to_middle_of_numbers(size))
        y_at = complex(self.box.left - 0.6, self.box.top + 0.2 * letter_size * POINT)
        for letter, place in (("x", x_at), ("y", y_at)):
            self.page.label(place, letter, letter_size, bold=True, align=RIGHT)
        letters = [mark.box for mark in self.page.marks[-2:]]
        self.number_axes(size, taken=letters)

    def number_axes(self, size: float, step: int = 5, taken: Sequence[Box] = ()) -> None:
        """Write the multiples of `step` below the grid and to its left, but not on the `taken`."""
        page = self.page
        paper = page.setup.paper
        boxes = list(taken)

        def write_if_free(place: complex, n: int, align: float, upward: bool = False) -> None:
            """Numbers can run into each other in a corner, or on tiny squares."""
            page.label(place, str(n), size, self.style.soft, align=align, upward=upward)
            box = page.marks[-1].box
            if box.overlaps_any(boxes):
                page.marks.pop()
            else:
                boxes.append(box)

        for x in multiples(step, self.low.x, self.high.x):
            place = self.at((x, self.low.y)) + 1j * self._to_middle_of_numbers(size)
            is_at_margin = place.real + page.setup.width(str(x), size) / 2 > paper.right
            write_if_free(place, x, RIGHT if is_at_margin else CENTRE)
        ys = multiples(step, self.low.y, self.high.y)
        gap = 0.7 * paper.scale
        all_fit = all(page.setup.width(str(y), size) + gap <= self.box.left - MARGIN for y in ys)
        for y in ys:
            place = self.at((self.low.x, y))
            if all_fit:
                write_if_free(place - gap, y, RIGHT)
            else:
                to_middle = SIDEWAYS_GAP + CAP_HEIGHT * size * POINT / 2
                write_if_free(place - to_middle, y, CENTRE, upward=True)

    def _to_middle_of_numbers(self, size: float) -> float:
        return 1.1 * self.page.setup.paper.scale + CAP_HEIGHT * size * POINT / 2


def multiples(step: int, low: int, high: int) -> range:
    """Return the multiples of `step` from `low` to `high`, ends included."""
    return range(ceil(low / step) * step, high + 1, step)
