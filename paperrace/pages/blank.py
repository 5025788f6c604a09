"""Squared paper with the rules, for players who draw their own track."""

from paperrace.formats.cards import Card
from paperrace.game.geometry import Point
from paperrace.game.rules import Rules
from paperrace.lesson.rule_card import Ground
from paperrace.pages.parts import flow, tables
from paperrace.pages.parts.board import Grid
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import UNDER_FACTS, Frame
from paperrace.pages.parts.instructions import COLUMNS, below_board, blocks_of
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import AXIS, GAP
from paperrace.render.rich_text import BODY, rich

MOST_YIELD = 30  # mm of the usual board that may be given up to keep the words on this page


def blank_page(
    setup: PageSetup, card: Card, rules: Rules, ground: Ground, players: int, command: str
) -> list[Page]:
    words, paper = setup.words, setup.paper
    frame = Frame(card.title, blank=words.text("sheet.date"), command=command, true_size=True)
    page, box = frame.page(setup)
    place = complex(box.left, box.top - UNDER_FACTS * setup.scale)
    place += page.write(place, words("blank.name"), BODY * setup.scale) + 1.5 + 0.3j
    page.lines([(place, place + 60 * setup.scale)], 0.2)
    table = tables.to_fill_in(
        setup, rules, tables.FULL if rules.margin_ranks else tables.BLANK, players, ()
    )
    width = flow.column_width(paper.inside, COLUMNS)
    advice = [
        *words.entry("blank.advice"),
        *([words.entry("blank.gates")] if rules.gates else []),
        *(words.entry(f"blank.{name}") for name in ("oil", "crossing") if getattr(ground, name)),
    ]

    def blocks(size: float) -> list[Block]:
        body = flow.listed(setup, [rich(text) for text in advice], size, width, numbered=False)
        return [
            *flow.section(setup, words.text("blank.heading"), size, width, body),
            *blocks_of(setup, card, rules, size),
        ]

    columns, usual = paper.board(players, rules, oil=ground.oil, crossing=ground.crossing)
    room = box.height - (AXIS + GAP) * setup.scale - table.height()
    least = usual - int(MOST_YIELD * setup.scale / paper.square) - 1
    body = blocks(BODY * setup.scale)
    fitting = (
        n for n in range(usual, least, -1) if flow.balanced(body, COLUMNS, room - n * paper.square)
    )
    rows = next(fitting, usual)
    corner = complex(box.left + (box.width - columns * paper.square) / 2, box.top)
    grid = Grid(page, corner, paper.square, Point(0, 0), Point(columns, rows))
    grid.squares()
    grid.axes()
    return [
        page,
        *below_board(page, frame, box.below(grid.box.bottom + AXIS * setup.scale), blocks, table),
    ]
