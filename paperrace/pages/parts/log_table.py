"""The table of a driver's log: a worked example, a row 0 to start from, and the rows to fill in."""

from collections.abc import Mapping
from functools import partial
from itertools import accumulate

from paperrace.game.geometry import Move, Point
from paperrace.lesson.phrase import Value
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import Cells
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY

# The example brakes by one along an axis, which any rules allow.
_MOVE_BEFORE, WORKED_MOVE = Move(4, 1), Move(3, 1)
_POINT_BEFORE = Point(10, 5)
_EXAMPLE: tuple[Mapping[str, Value], ...] = (
    {"move": _MOVE_BEFORE, "position": _POINT_BEFORE},
    {
        "move": WORKED_MOVE,
        "position": _POINT_BEFORE.after(WORKED_MOVE),
        "change": WORKED_MOVE.change_from(_MOVE_BEFORE),
        "speed": float(WORKED_MOVE.length),
    },
)
_ROW_0 = 1 + len(_EXAMPLE)  # under the head and the example
# The columns, with their shares of the width. Changes and speeds are too hard for the young.
_COLUMNS = {"turn": 0.15, "move": 0.2, "position": 0.24, "change": 0.22, "speed": 0.19}
_COLUMNS_FOR_THE_YOUNG = {"turn": 0.18, "move": 0.46, "position": 0.36}
_TOTALS = ("distance", "average_speed")
GAP_ABOVE = 1.2
# The heights of a printed row, in font sizes, and of one to write in, in mm.
PRINTED_ROW, PRINTED_VECTOR_ROW = 1.3, 1.85
LOWEST_ROW, LOWEST_VECTOR_ROW, HIGHEST_ROW = 5.4, 7.0, 10.0


def rows_that_fit(setup: PageSetup, room: Box, *, totals: bool) -> int:
    """Return how many moves a table in this room has rows for."""
    lowest = LOWEST_VECTOR_ROW if _has_column_vectors(setup) else LOWEST_ROW
    # A row to write in is never lower than those of the example.
    lowest = max(lowest * setup.paper.scale, 1.1 * _printed_heights(setup)[-1])
    return int(_height_to_write_in(setup, room, totals) / lowest) - 1


def table(setup: PageSetup, room: Box, rows: int, *, totals: bool) -> list[Block]:
    """Return the table for so many moves, and with `totals` the blanks under it."""
    row_height = _height_to_write_in(setup, room, totals) / (rows + 1)
    heights = _printed_heights(setup) + [min(row_height, HIGHEST_ROW * setup.scale)] * (rows + 1)
    blocks = [Block(GAP_ABOVE + sum(heights), partial(_draw_table, room.width, heights))]
    return blocks + (_totals(setup, room.width) if totals else [])


def _has_column_vectors(setup: PageSetup) -> bool:
    return setup.words.notation == "column" and not setup.words.young


def _text_size(setup: PageSetup) -> float:
    return max(8 * setup.paper.scale, setup.smallest)


def _printed_heights(setup: PageSetup) -> list[float]:
    """Return the heights of the head and of the example's rows."""
    em = _text_size(setup) * POINT
    example = PRINTED_VECTOR_ROW if _has_column_vectors(setup) else PRINTED_ROW
    return [PRINTED_ROW * em] + [example * em] * len(_EXAMPLE)


def _height_to_write_in(setup: PageSetup, room: Box, totals: bool) -> float:
    height = room.height - GAP_ABOVE - sum(_printed_heights(setup))
    if totals:
        height -= sum(block.height for block in _totals(setup, room.width))
    return height


def _draw_table(width: float, heights: list[float], page: Page, corner: complex) -> None:
    setup = page.setup
    words = setup.words
    size = _text_size(setup)
    as_read = page.as_read_in(Box(corner.real, corner.imag, width, 0))
    columns = _COLUMNS_FOR_THE_YOUNG if words.young else _COLUMNS
    xs = [corner.real + width * share for share in accumulate(columns.values(), initial=0)]
    ys = list(accumulate(heights, initial=corner.imag + GAP_ABOVE))
    cells = Cells(xs, ys)
    cells.draw(as_read)
    as_read.lines([(complex(xs[0], ys[_ROW_0]), complex(xs[-1], ys[_ROW_0]))], 0.45)

    for column, key in enumerate(columns):
        as_read.label(cells.middle(column, 0), words(f"log.{key}"), size, bold=True)
        for row, example in enumerate(_EXAMPLE, 1):
            if key == "turn":
                as_read.label(cells.middle(column, row), words("log.example"), size)
            elif key in example:
                as_read.label(cells.middle(column, row), (words.value(example[key]),), size)
            else:  # Row 0 has no move before it, so this cell stays empty there too.
                as_read.label(cells.middle(column, row), "–", size)
                as_read.label(cells.middle(column, _ROW_0), "–", size)
    for turn in range(len(heights) - _ROW_0):
        as_read.label(cells.middle(0, _ROW_0 + turn), str(turn), size, bold=True)


def _totals(setup: PageSetup, width: float) -> list[Block]:
    """Return a blank for each total: side by side, or in large print one under the other."""
    if setup.words.young:
        return []
    lines = [(key,) for key in _TOTALS] if setup.paper.large_print else [_TOTALS]
    height = LOWEST_ROW * setup.scale
    return [Block(height, partial(_draw_totals, keys, width, height)) for keys in lines]


def _draw_totals(
    keys: tuple[str, ...], width: float, height: float, page: Page, corner: complex
) -> None:
    setup = page.setup
    size = BODY * setup.scale
    as_read = page.as_read_in(Box(corner.real, corner.imag, width, height))
    labels = [setup.words(f"table.{key}") for key in keys]
    blank = (width - sum(setup.width(label, size) for label in labels)) / len(labels)
    place = corner + 0.8j * height
    for label in labels:
        place += as_read.write(place, label, size)
        as_read.line_to_write_on(place.real + 1, place.real + blank - 2, place.imag + 0.4)
        place += blank
