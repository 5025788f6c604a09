"""The words, the pictures and the table, fitted together into the room under a board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from paperrace.game.rules import Rules
from paperrace.pages.parts import diagrams, flow
from paperrace.pages.parts.classification import Classification
from paperrace.pages.parts.instructions import (
    ROOMY,
    Instructions,
    Pictures,
    Type,
    column_count,
    column_width,
    instruction_blocks,
)
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import GAP
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY

MOST_STRETCH = 3.0  # for each row of the table
MOST_AIR = 12  # above the words, above the table and under it, together
AIR_ABOVE_FOOTER = 0.3  # its share
# The least width of each picture beside the table, without the gutter before it.
LEAST_WIDTHS = {"cases": 32, "choices": 44}


class Fit(NamedTuple):
    type_: Type
    air: float = 0  # the least that is left over, for white space
    squeeze: float = 0  # the most that each row of the table gives up


# Both are in order of preference.
FITS = (
    Fit(Type(11, 1.35), air=10),
    Fit(Type(10, 1.35), air=7),
    Fit(Type(9.5, 1.35), air=5),
    Fit(ROOMY, air=2),
    Fit(Type(BODY, 1.3), air=1.5, squeeze=0.5),
    Fit(Type(BODY, 1.25), air=1, squeeze=1.0),
    Fit(Type(BODY, flow.LEADING), squeeze=1.5),
)
WITH_CASES = (
    Pictures("among words", "beside table"),
    Pictures("among words", "in pairs"),
    Pictures("beside table", "beside table"),
    Pictures("beside table", "in a row"),
    Pictures("among words", "in a row"),
)
WITHOUT_CASES = (Pictures("among words", "left out"), Pictures("beside table", "left out"))


class Arrangement(NamedTuple):
    fit: Fit
    columns: flow.Columns
    pictures: Pictures
    table: Classification
    rules: Rules

    def draw(self, page: Page, box: Box) -> None:
        """Draw it, and share the height that is left between the table's rows and the gaps."""
        setup = page.setup
        table = self.table
        gap = GAP * setup.scale
        words_height = flow.tallest(self.columns)
        spare = box.height - gap - table.height() - words_height
        for_rows = (spare - self.fit.air * setup.scale) / len(table.rows)
        stretch = for_rows if for_rows < 0 else min(0.4 * for_rows, MOST_STRETCH * setup.scale)
        table_height = table.height(stretch)
        air = min(spare + table.height() - table_height, MOST_AIR * setup.scale)
        air *= 1 - AIR_ABOVE_FOOTER
        for_words = box.below(box.top + 0.3 * (air + gap))
        flow.draw_columns(page, for_words, column_count(setup), self.columns)
        top = box.top + words_height + gap + air
        table.draw(page, top, stretch)
        right = box.right
        for width, blocks in _beside(table, self.pictures, self.rules, table_height):
            place = page.as_read.box(Box(right - width, top, width, 0))
            flow.draw_column(page, complex(place.left, top), blocks)
            right -= width + flow.GUTTER


@lru_cache(maxsize=32)
def arranged(
    setup: PageSetup,
    box: Box,
    instructions: Instructions,
    table: Classification,
    *,
    may_drop_cases: bool = False,
) -> Arrangement | None:
    """Return the roomiest arrangement that fits the box, or None if none does."""
    for fit, pictures, narrowed in _attempts(table, instructions.first_game, may_drop_cases):
        shared = box.height - (GAP + fit.air) * setup.scale
        room = shared - narrowed.height(-fit.squeeze * setup.scale)
        blocks = instruction_blocks(setup, instructions, fit.type_, pictures)
        if columns := flow.balanced(blocks, column_count(setup), room):
            for_table = min(shared - flow.tallest(columns), narrowed.height())
            beside = _beside(narrowed, pictures, instructions.rules, for_table)
            if all(flow.column_height(picture) <= for_table + 0.01 for _, picture in beside):
                return Arrangement(fit, columns, pictures, narrowed, instructions.rules)
    return None


def _attempts(
    table: Classification, first_game: bool, may_drop_cases: bool
) -> Iterator[tuple[Fit, Pictures, Classification]]:
    """Yield what to try, the best first. Long names give way last but for the cases."""
    large_print = table.setup.paper.large_print
    ways = list(WITH_CASES)
    if large_print:  # Their captions cannot shrink.
        ways = [pictures for pictures in ways if pictures.cases != "in a row"]
    stages = [(ways, False), (ways, True)]
    if may_drop_cases and not large_print:
        stages.append((list(WITHOUT_CASES), True))
    for ways, small_names in stages:
        spare = table.spare_width(small_names=small_names)
        tables = {
            pictures: _narrowed(table, _names_beside(pictures), spare)
            for pictures in ways
            if not first_game or pictures.choices == "among words"  # It has none to move.
        }
        for fit in FITS:
            for pictures, narrowed in tables.items():
                if narrowed:
                    yield fit, pictures, narrowed


def _names_beside(pictures: Pictures) -> list[str]:
    """Return the names of the pictures beside the table, from the far margin."""
    places = {"cases": pictures.cases, "choices": pictures.choices}
    return [name for name, place in places.items() if place == "beside table"]


def _narrowed(table: Classification, beside: Sequence[str], spare: float) -> Classification | None:
    """Return the table with room for these pictures, or None if it has too little to spare."""
    if not beside:
        return table
    setup = table.setup
    least = sum(LEAST_WIDTHS[name] * setup.scale + flow.GUTTER for name in beside)
    if spare < least:
        return None
    wanted = max(1.2 * least, column_width(setup) + flow.GUTTER)
    return replace(table, room_beside=min(spare, wanted))


def _beside(
    table: Classification, pictures: Pictures, rules: Rules, height: float
) -> list[tuple[float, list[flow.Block]]]:
    """Return the width and the blocks of each picture beside the table, from the far margin."""
    setup = table.setup
    size = BODY * setup.scale
    names = _names_beside(pictures)
    room = table.room_beside - flow.GUTTER * len(names)
    beside = []
    for name in names:
        width = room * LEAST_WIDTHS[name] / sum(LEAST_WIDTHS[other] for other in names)
        if name == "cases":
            beside.append((width, [diagrams.cases(setup, rules, size, width, 2, height)]))
        else:
            beside.append((width, diagrams.choices(setup, rules, size, width, height)))
    return beside
