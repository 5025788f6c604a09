"""Who sits where, for the projector. It shows no levels, since the whole class reads it."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.frame import Frame, sheet_label
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import write_fitted
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import Rich, rich

A_PAGE = 15
LARGEST, GAP = 26, 5
LINE = 1.6  # in font sizes
USUAL_NAME = 9.5  # its width in font sizes, with its mark


class Seats(NamedTuple):
    number: int
    label: str
    names: Sequence[str]


def seating_pages(setup: PageSetup, title: str, tables: Sequence[Seats]) -> Iterator[Page]:
    frame = Frame(setup.words.text("overview.seating"), title)
    count = ceil(len(tables) / ceil(len(tables) / A_PAGE))
    lines = max(len(table.names) for table in tables) + 1.6
    for first in range(0, len(tables), count):
        page, box = frame.page(setup)

        def layout(across: int, box: Box = box) -> tuple[float, int]:
            width, height = box.width / across - GAP, box.height / ceil(count / across) - GAP
            return min(width / USUAL_NAME, height / lines / LINE, LARGEST * POINT), across

        em, across = max(map(layout, range(1, min(count, 6) + 1)))
        width, height = (box.width + GAP - 0.3) / across - GAP, lines * LINE * em
        for n, table in enumerate(tables[first : first + count]):
            down, along = divmod(n, across)
            left, top = box.left + along * (width + GAP), box.top + 2 + down * (height + GAP)
            _card(page, Box(left, top, width, height), em, table)
        yield page


def _card(page: Page, box: Box, em: float, table: Seats) -> None:
    setup, line = page.setup, LINE * em

    def at(x: float, y: float) -> complex:
        return complex(setup.across(box.left + x), box.top + y)

    def write(x: float, y: float, text: str | Rich) -> None:
        write_fitted(page, at(x, y), text, em / POINT, box.width - x - 0.4 * em)

    corners = [at(0, 0), at(box.width, 0), at(box.width, box.height), at(0, box.height)]
    page.lines([corners], 0.4, closed=True)
    page.lines([(at(0, 1.2 * line), at(box.width, 1.2 * line))], 0.8, setup.style.accent)
    heading = sheet_label(setup.words, table.number, table.label)
    write(0.5 * em, 0.6 * line, rich(heading, bold=True))
    for n, name in enumerate(table.names):
        driver_mark(page, n, at(0.9 * em, (n + 1.9) * line), 0.75 * em)
        write(1.7 * em, (n + 1.9) * line, name)
