"""The lines and cells of a ruled table, and text that is fitted into a cell."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from paperrace.pages.parts.flow import TALL_LEADING
from paperrace.pages.parts.page import LEFT, AsRead, Page, PageSetup
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import SMALLEST, Rich, is_tall, rich, size_for_whole_words

RULE_WIDTH = 0.18
CLOSE_LEADING = 1.1  # in font sizes
SHRINKING_STEP = 0.5  # in points


class Cells(NamedTuple):
    """A table's cells, by the places of the lines between them. Row 0 is the head."""

    xs: Sequence[float]
    ys: Sequence[float]

    def middle(self, column: int, row: int) -> complex:
        x = (self.xs[column] + self.xs[column + 1]) / 2
        y = (self.ys[row] + self.ys[row + 1]) / 2
        return complex(x, y)

    def start(self, column: int, row: int) -> complex:
        """Return the middle of the edge from which a cell is read."""
        return complex(self.xs[column], self.middle(column, row).imag)

    def draw(self, as_read: AsRead, *, shaded_head: bool = True) -> None:
        """Rule the lines."""
        xs, ys = self
        style = as_read.page.setup.style
        if shaded_head and not style.white_grass:
            head = Box(xs[0], ys[0], xs[-1] - xs[0], ys[1] - ys[0])
            as_read.page.fill([as_read.box(head).corners], style.tint)
        down = [(complex(x, ys[0]), complex(x, ys[-1])) for x in xs]
        across = [(complex(xs[0], y), complex(xs[-1], y)) for y in ys]
        as_read.lines(down + across, RULE_WIDTH, style.soft)


class FittedText(NamedTuple):
    size: float
    lines: list[Rich]

    @property
    def step(self) -> float:
        """From one line down to the next."""
        leading = TALL_LEADING if any(map(is_tall, self.lines)) else CLOSE_LEADING
        return leading * self.size * POINT

    @property
    def height(self) -> float:
        return self.step * len(self.lines)


def fit_text(
    setup: PageSetup, text: str | Rich, size: float, room: float, height: float = inf
) -> FittedText:
    """Shrink a text until it fits one line. At the smallest size, break it into several.

    Large print shrinks further, rather than break a word or outgrow the `height`.
    """
    filling_size = size * room / max(setup.width(text, size), 0.01) - 0.01
    size = max(min(size, filling_size), setup.smallest)
    size = size_for_whole_words(setup.fonts, rich(text), size, room)
    fitted = FittedText(size, setup.wrap(text, size, room + 0.01))
    while fitted.height > height and size > SMALLEST:
        size = max(size - SHRINKING_STEP, SMALLEST)
        fitted = FittedText(size, setup.wrap(text, size, room + 0.01))
    return fitted


def write_fitted(
    page: Page, start: complex, text: str | Rich, size: float, room: float, height: float = inf
) -> None:
    """Write a fitted text from `start`, as read, with as much of it above as below."""
    fitted = fit_text(page.setup, text, size, room, height)
    for n, line in enumerate(fitted.lines):
        drop = 1j * fitted.step * (n - (len(fitted.lines) - 1) / 2)
        page.as_read.label(start + drop, line, fitted.size, align=LEFT)
