"""A lap as a table, with a column for each move. Like a plot, it runs from the left."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from math import ceil

from paperrace.game.driving import Game
from paperrace.game.race import Result
from paperrace.lesson.phrase import Value
from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.page import LEFT, Page, PageSetup
from paperrace.pages.parts.tables import Cells
from paperrace.render.rich_text import BODY, SMALLEST, Rich

ROW, COLUMN_VECTOR_ROW = 3.3, 5.3
WIDEST_CELL = 22
PADDING = 1.2  # on each side of a row's name


def lap_table(
    setup: PageSetup, title: str, game: Game, lap: Result, row_keys: Sequence[str], zoom: float
) -> list[Block]:
    """Return the lap in strips that run across the page, each with these rows under the turns."""
    scale = setup.scale * zoom
    size = SMALLEST * scale
    keys = ("turn", *row_keys)
    names = [setup.words(f"table.{key}") for key in keys]
    rows = [_texts_of_row(setup, lap, game, key) for key in keys]
    name_width = max(setup.width(name, size, bold=True) for name in names) + 2 * PADDING
    room = setup.paper.inside - name_width
    least_cell = max(setup.width(text, size) for texts in rows for text in texts) + 1.1
    strips = ceil(lap.turns / int(room / least_cell))
    turns_a_strip = ceil(lap.turns / strips)
    cell_width = min(room / turns_a_strip, WIDEST_CELL * scale)
    heights = [_row_height(setup, key) * scale for key in keys]

    def draw_strip(first: int, page: Page, corner: complex) -> None:
        count = min(turns_a_strip, lap.turns - first)
        xs = [corner.real, *(corner.real + name_width + n * cell_width for n in range(count + 1))]
        cells = Cells(xs, [corner.imag + y for y in accumulate(heights, initial=0.0)])
        cells.draw(page.as_read._replace(backward=False))
        for row, (name, texts) in enumerate(zip(names, rows, strict=True)):
            page.label(cells.start(0, row) + PADDING, name, size, bold=True, align=LEFT)
            for column, text in enumerate(texts[first : first + count], 1):
                page.label(cells.middle(column, row), text, size, bold=row == 0)

    body = [
        Block(sum(heights), partial(draw_strip, first), space_above=1.2 * scale)
        for first in range(0, lap.turns, turns_a_strip)
    ]
    return flow.section(setup, title, BODY * scale, setup.paper.inside, body)


def _row_height(setup: PageSetup, key: str) -> float:
    if setup.words.notation == "column" and key in ("change", "move"):
        return COLUMN_VECTOR_ROW
    return ROW


def _texts_of_row(setup: PageSetup, lap: Result, game: Game, key: str) -> list[Rich]:
    values: dict[str, Iterable[Value]] = {
        "turn": range(1, lap.turns + 1),
        "change": (turn.move.change_from(game.momentum(turn.car)) for turn in lap.log),
        "move": lap.moves,
        "position": lap.points[1:],
        "speed": lap.speeds,
    }
    return [(setup.words.value(value),) for value in values[key]]
