"""What a pupil reads under the board: the rules, the choices, the questions, the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from paperrace.formats.cards import Card
from paperrace.game.driving import moves_after
from paperrace.game.geometry import Move, Point
from paperrace.game.rules import Rules
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Grid
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import Classification
from paperrace.paper import GAP
from paperrace.render.marks import POINT, WHITE, Box, around
from paperrace.render.rich_text import BODY, marked

COLUMNS = 3
SIZES = (11.0, 10.0, 9.5, BODY)
EXAMPLE = Move(3, 1)
SHORTEST_COLUMN = 30  # mm; with less room than this, all the words go to the next page
MOST_STRETCH, MOST_SQUEEZE = 3.0, 1.5  # mm for each row of the table


@lru_cache(maxsize=16)
def blocks_of(setup: PageSetup, card: Card, rules: Rules, size: float) -> tuple[Block, ...]:
    width = flow.column_width(setup.paper.inside, COLUMNS)
    how, questions = (
        flow.section(
            setup,
            part.heading,
            size,
            width,
            flow.listed(
                setup, [marked(item) for item in part.items], size, width, numbered=numbered
            ),
        )
        for part, numbered in ((card.rules, True), (card.questions, False))
    )
    return (*how, *_choices(setup, rules, size, width), *questions)


def below_board(
    page: Page,
    frame: Frame,
    box: Box,
    blocks: Callable[[float], Sequence[Block]],
    table: Classification,
) -> list[Page]:
    """Fill the box with the words at the largest size that fits. Return any further pages."""
    setup = page.setup
    gap = GAP * setup.scale
    room = box.height - gap - table.height()
    count = len(table.rows)
    for size, squeeze in (*((size, 0) for size in SIZES), (BODY, MOST_SQUEEZE * setup.scale)):
        given = table.height() - table.height(-squeeze)
        if columns := flow.balanced(blocks(size * setup.scale), COLUMNS, room + given):
            spare = room - flow.height_of(columns)
            stretch = (
                -squeeze if spare < 0 else min(0.4 * spare / count, MOST_STRETCH * setup.scale)
            )
            air = min((spare + table.height() - table.height(stretch)) / 2, 3)
            flow.draw_columns(page, box.below(box.top + air + 0.3 * gap), COLUMNS, columns)
            table.draw(page, box.top + flow.height_of(columns) + gap + 2 * air, stretch)
            return []

    if room >= SHORTEST_COLUMN * setup.scale:
        table.draw(page, box.bottom - table.height())
        rest = flow.pour(page, box._replace(height=room), COLUMNS, blocks(BODY * setup.scale))
        return flow.further_pages(setup, frame, COLUMNS, rest)
    words = blocks(SIZES[0] * setup.scale)
    if room >= flow.NOTICE * setup.scale:
        table.draw(
            page, box.top + gap, min((room - flow.NOTICE * setup.scale) / count, MOST_STRETCH)
        )
        flow.say_continued(page, box)
        return flow.further_pages(setup, frame, COLUMNS, words)
    # The board has left no room for the table either, so that heads the next page.
    flow.say_continued(page, box)
    second, box = replace(frame, blank="", true_size=False).page(setup)
    table.draw(second, box.top + gap)
    rest = flow.pour(second, box.below(box.top + table.height() + 3 * gap), COLUMNS, words)
    return [second, *flow.further_pages(setup, frame, COLUMNS, rest)]


def _choices(setup: PageSetup, rules: Rules, size: float, width: float) -> list[Block]:
    """A worked example: a last move, the same again, and the points to pick from."""
    wide = rules.most_change - 1  # more squares on each side of the choices
    unit = min(width / (12 + 2 * wide), (1.5 - 0.25 * wide) * size * POINT)
    small, rows = 0.85 * size, 4 + 1.5 * wide

    def draw(page: Page, corner: complex) -> None:
        low, high = Point(-1, -1 - wide), Point(8 + wide, 4 + wide)
        grid = Grid(page, corner - 0.5 * unit * (1 + 1j), unit, low, high)
        with page.clipped([Box(corner.real, corner.imag, (8 + wide) * unit, rows * unit).corners]):
            grid.squares()
        car = Point(0, 0).after(EXAMPLE)
        accent = setup.style.accent
        for key, spot, align in (
            ("last", (0.3, -0.62) if wide else (1.6, 0), 0),
            ("again", (3.55, 2.2) if wide else (4.35, 2.3), 1),
            ("pick", (7.7 + wide, 2), 0),
        ):
            text = setup.words(f"diagram.{key}")
            length = setup.width(text, small)
            centre = grid.at(spot) + length * (0.5 - align)
            page.fill([around(centre, length + 0.8, 1.15 * small * POINT).corners], WHITE)
            page.label(centre, text, small, bold=key == "pick")
        page.rings(
            grid.path(car.after(m) for m in moves_after(EXAMPLE, rules.changes)),
            0.46 * unit,
            0.3,
            accent,
            WHITE,
        )
        tail, middle, tip = grid.path((Point(0, 0), car, car.after(EXAMPLE)))
        short = (middle - tail) / abs(middle - tail) * 0.16 * unit
        page.arrows([(tail, middle - 0.6 * short)], 0.45, 0.45 * unit)
        page.arrows([(middle, tip - short)], 0.3, 0.4 * unit, dash=(0.9, 0.6))
        page.dots((tail, middle, tip), 0.22 * unit)

    caption = flow.paragraph(setup, setup.words("diagram.caption", move=EXAMPLE), size, width)
    body = [
        Block(rows * unit + 0.4, draw, lead=0.6),
        *(replace(b, cost=flow.NEVER) for b in caption),
    ]
    count = setup.words.text(f"diagram.count_{rules.choices}")
    return flow.section(setup, setup.words.text("diagram.heading", count=count), size, width, body)
