"""A lap as a table, with a column for each move."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil

from paperrace.game.driving import Game
from paperrace.game.race import Result
from paperrace.lesson.phrase import Value
from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import rule_off
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, SMALLEST, Rich


def lap_table(
    setup: PageSetup, title: str, game: Game, lap: Result, keys: Sequence[str], zoom: float
) -> list[Block]:
    """The lap in strips that run across the page."""
    words, scale = setup.words, setup.scale * zoom
    size = SMALLEST * scale
    rows = {key: _cells(setup, lap, game, key) for key in ("turn", *keys)}
    heads = [words(f"table.{key}") for key in rows]
    head = max(setup.width(text, size, bold=True) for text in heads) + 2.4
    cell = max(setup.width(text, size) for cells in rows.values() for text in cells) + 1.1
    strips = ceil(lap.turns / int((setup.paper.inside - head) / cell))
    each = ceil(lap.turns / strips)
    cell = min((setup.paper.inside - head) / each, 22 * scale)
    tall = words.notation == "column"
    heights = [(5.3 if tall and key in ("change", "move") else 3.3) * scale for key in rows]

    def draw(first: int, page: Page, corner: complex) -> None:
        count = min(each, lap.turns - first)
        xs = [corner.real, *(corner.real + head + n * cell for n in range(count + 1))]
        ys = [corner.imag + sum(heights[:n]) for n in range(len(heights) + 1)]
        rule_off(page, xs, ys, Box(xs[0], ys[0], xs[-1] - xs[0], heights[0]))
        for n, cells in enumerate(rows.values()):
            y = (ys[n] + ys[n + 1]) / 2
            page.label(complex(xs[0] + 1.2, y), heads[n], size, bold=True, align=0)
            for x, text in zip(xs[1:-1], cells[first:], strict=False):
                page.label(complex(x + cell / 2, y), text, size, bold=n == 0)

    body = [Block(sum(heights), partial(draw, n), 1.2 * scale) for n in range(0, lap.turns, each)]
    return flow.section(setup, title, BODY * scale, setup.paper.inside, body)


def _cells(setup: PageSetup, lap: Result, game: Game, key: str) -> list[Rich]:
    columns: dict[str, Iterable[Value]] = {
        "turn": range(1, lap.turns + 1),
        "change": (turn.move.change_from(game.momentum(turn.car)) for turn in lap.log),
        "move": lap.moves,
        "position": lap.points[1:],
        "speed": lap.speeds,
    }
    return [(setup.words.value(value),) for value in columns[key]]
