"""Squared paper with the rules, for players who draw their own track."""

from paperrace.engine.geometry import Point
from paperrace.files.cards import Card
from paperrace.paper import AXIS, GAP
from paperrace.sheets import flow, tables
from paperrace.sheets.board import Grid
from paperrace.sheets.flow import Block
from paperrace.sheets.frame import UNDER_FACTS, Frame
from paperrace.sheets.instructions import COLUMNS, below_board, blocks_of
from paperrace.sheets.page import Look, Page
from paperrace.sheets.text import BODY, rich

MOST_YIELD = 30  # mm of the usual board that may be given up to keep the words on this page


def blank_page(look: Look, card: Card, rules: str, players: int, command: str) -> list[Page]:
    words, paper = look.words, look.paper
    frame = Frame(card.title, blank=words.text("sheet.date"), command=command, true_size=True)
    page, box = frame.page(look)
    place = complex(box.left, box.top - UNDER_FACTS * look.scale)
    place += page.write(place, words("blank.name"), BODY * look.scale) + 1.5 + 0.3j
    page.lines([(place, place + 60 * look.scale)], 0.2)
    table = tables.to_fill_in(look, tables.FULL if rules == "vector" else tables.BLANK, players, ())
    width = flow.column_width(paper.inside, COLUMNS)
    advice = [
        *words.entry("blank.advice"),
        *([words.entry("blank.gates")] if rules == "vector" else []),
    ]

    def blocks(size: float) -> list[Block]:
        body = flow.listed(look, [rich(text) for text in advice], size, width, numbered=False)
        return [
            *flow.section(look, words.text("blank.heading"), size, width, body),
            *blocks_of(look, card, size),
        ]

    columns, usual = paper.board(players, rules)
    room = box.height - (AXIS + GAP) * look.scale - table.height()
    least = usual - int(MOST_YIELD * look.scale / paper.square) - 1
    body = blocks(BODY * look.scale)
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
        *below_board(page, frame, box.below(grid.box.bottom + AXIS * look.scale), blocks, table),
    ]
