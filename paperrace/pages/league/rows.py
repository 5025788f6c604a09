"""A long run of rows, shared out among pages."""

from collections.abc import Sequence
from typing import TypeVar

from paperrace.pages.parts.page import PageSetup
from paperrace.render.marks import POINT
from paperrace.sets.seating import split_evenly

T = TypeVar("T")

TYPE_IN_A_ROW = 0.62  # the share of a row's height that its font size is
TALLEST_ROW = 13


def shared_out(
    setup: PageSetup, rows: Sequence[T], room: float
) -> tuple[list[tuple[T, ...]], float]:
    """Return the rows of each of the fewest pages with this much room, and a row's height."""
    lowest_row = setup.size_for_paper(9) * POINT / TYPE_IN_A_ROW
    pages = split_evenly(rows, max(int(room / lowest_row), 1))
    return pages, min(room / len(pages[0]), TALLEST_ROW * setup.scale)


def size_in(row_height: float) -> float:
    """Return the font size that suits a row."""
    return TYPE_IN_A_ROW * row_height / POINT
