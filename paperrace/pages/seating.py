"""Who sits where, for the projector. It shows no levels, since the whole class reads it."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from paperrace.lesson.phrase import Phrase
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.frame import Frame, sheet_label
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import write_fitted
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import rich

MOST_CARDS, MOST_COLUMNS = 15, 6  # on a page
LARGEST_SIZE = 26
GAP = 5
LINE = 1.6  # in font sizes
USUAL_NAME = 9.5  # its width in font sizes, with its mark
HEAD_LINES = 1.6  # what a card needs besides a line for each name


class Seats(NamedTuple):
    """One group: its sheet's number, the teacher's name for it, and the name on each ring."""

    number: int
    label: str | Phrase
    names: Sequence[str]


def seating_pages(setup: PageSetup, frame: Frame, tables: Sequence[Seats]) -> Iterator[Page]:
    """Yield as few pages as hold a card for each group, and all about as full."""
    page_count = ceil(len(tables) / MOST_CARDS)
    per_page = ceil(len(tables) / page_count)
    lines = max(len(seats.names) for seats in tables) + HEAD_LINES
    for first in range(0, len(tables), per_page):
        page, box = frame.page(setup)
        em, columns = _largest_type(box, per_page, lines)
        width = (box.width + GAP - 0.3) / columns - GAP
        height = lines * LINE * em
        for n, seats in enumerate(tables[first : first + per_page]):
            row, column = divmod(n, columns)
            left = box.left + column * (width + GAP)
            top = box.top + 2 + row * (height + GAP)
            _draw_card(page, Box(left, top, width, height), em, seats)
        yield page


def _largest_type(box: Box, cards: int, lines: float) -> tuple[float, int]:
    """Return the largest font size, in mm, at which the cards fit, and in how many columns."""
    options = []
    for columns in range(1, min(cards, MOST_COLUMNS) + 1):
        width = box.width / columns - GAP
        height = box.height / ceil(cards / columns) - GAP
        em = min(width / USUAL_NAME, height / lines / LINE, LARGEST_SIZE * POINT)
        options.append((em, columns))
    return max(options)


def _draw_card(page: Page, box: Box, em: float, seats: Seats) -> None:
    """Draw a group's heading over its names, each behind its driver's mark. The box is as read."""
    setup = page.setup
    as_read = page.as_read
    corner = complex(box.left, box.top)
    size = em / POINT
    line = LINE * em
    as_read.lines([box.corners], 0.4, closed=True)
    under_heading = corner + 1.2j * line
    as_read.lines([(under_heading, under_heading + box.width)], 0.8, setup.style.accent)
    heading = rich(sheet_label(setup.words, seats.number, seats.label), bold=True)
    write_fitted(page, corner + complex(0.5 * em, 0.6 * line), heading, size, box.width - 0.9 * em)
    for driver, name in enumerate(seats.names):
        if not name:
            continue
        start = corner + 1j * (driver + 1.9) * line
        driver_mark(page, driver, as_read.place(start + 0.9 * em), 0.75 * em)
        write_fitted(page, start + 1.7 * em, name, size, box.width - 2.1 * em, line)
