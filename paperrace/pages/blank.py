"""Squared paper with the rules, for players who draw their own track."""

from paperrace.game.geometry import Point
from paperrace.lesson.rule_card import Ground
from paperrace.pages.parts import flow, tables
from paperrace.pages.parts.board import Grid
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import UNDER_FACTS, Frame
from paperrace.pages.parts.instructions import Instructions, below_board, blocks_of, columns_of
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import AXIS, GAP
from paperrace.render.rich_text import BODY, rich

MOST_YIELD = 30  # mm of the usual board that may be given up to keep the words on this page


def blank_page(
    setup: PageSetup, told: Instructions, ground: Ground, players: int, command: str
) -> list[Page]:
    words, paper, card, rules = setup.words, setup.paper, told.card, told.rules
    frame = Frame(card.title, blank=words.text("sheet.date"), command=command, true_size=True)
    page, box = frame.page(setup)
    baseline, label = box.top - UNDER_FACTS * setup.scale, words("blank.name")
    left = (
        box.left
        + 1.5
        + page.write(
            complex(setup.across(box.left), baseline),
            label,
            BODY * setup.scale,
            align=words.backward,
        )
    )
    page.lines(
        [[complex(setup.across(x), baseline + 0.3) for x in (left, left + 60 * paper.scale)]], 0.2
    )
    table = tables.to_fill_in(
        setup, rules, tables.FULL if rules.margin_ranks else tables.BLANK, players, ()
    )
    count, width = columns_of(setup)
    advice = [
        *words.entry("blank.advice"),
        *([words.entry("blank.gates")] if rules.gates else []),
        *(words.entry(f"blank.{name}") for name in ("oil", "crossing") if getattr(ground, name)),
    ]

    def blocks(size: float, across: int) -> list[Block]:
        body = flow.listed(setup, [rich(text) for text in advice], size, width, numbered=False)
        return [
            *flow.section(setup, words.text("blank.heading"), size, width, body),
            *blocks_of(setup, told, size, across),
        ]

    columns, usual = paper.board(players, rules, oil=ground.oil, crossing=ground.crossing)
    room = box.height - (AXIS + GAP) * setup.scale - table.height()
    least = usual - int(MOST_YIELD * setup.scale / paper.square) - 1
    body = blocks(BODY * setup.scale, 4 * rules.gates)
    fitting = (
        n for n in range(usual, least, -1) if flow.balanced(body, count, room - n * paper.square)
    )
    rows = next(fitting, usual)
    corner = complex(box.left + (box.width - columns * paper.square) / 2, box.top)
    grid = Grid(page, corner, paper.square, Point(0, 0), Point(columns, rows))
    grid.squares()
    grid.axes()
    return [
        page,
        *below_board(
            page, frame, box.below(grid.box.bottom + AXIS * setup.scale), told, blocks, table
        ),
    ]
