"""Squared paper with the rules, for players who draw their own track."""

from itertools import pairwise

from paperrace.formats import corner_marks as marks
from paperrace.formats.cards import Section
from paperrace.game.geometry import Point
from paperrace.lesson.rule_card import Ground
from paperrace.pages.parts import flow, tables
from paperrace.pages.parts.board import Grid
from paperrace.pages.parts.frame import UNDER_FACTS, Frame
from paperrace.pages.parts.instructions import Instructions, below_board, blocks_of, columns_of
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import GAP, TABLE_ROW
from paperrace.render.marks import BLACK, WHITE, Box, around
from paperrace.render.rich_text import BODY

MOST_YIELD = 42  # mm of the usual board that may be given up to keep the words on this page
HEAD_ROOM = 4.3  # mm by which the title's box may reach up into the head of the page
DOT, PITCH = 0.24, 0.7  # mm, of the dotted lines


def blank_page(
    setup: PageSetup, told: Instructions, ground: Ground, players: int, command: str
) -> list[Page]:
    words, paper, card, rules = setup.words, setup.paper, told.card, told.rules
    frame = Frame(card.title, command=command, true_size=True)
    page, box = frame.page(setup)
    table = tables.to_fill_in(
        setup, rules, tables.FULL if rules.margin_ranks else tables.BLANK, players, ()
    )
    count = columns_of(setup)[0]
    advice = [
        *words.entry("blank.advice"),
        *([words.entry("blank.gates")] if rules.gates else []),
        *(words.entry(f"blank.{name}") for name in ("oil", "crossing") if getattr(ground, name)),
    ]

    told = told._replace(advice=Section(words.text("blank.heading"), tuple(advice)))
    columns, usual = paper.board(players, rules, oil=ground.oil, crossing=ground.crossing)
    unit = columns * paper.square / marks.WIDTH
    above = max((marks.ABOVE + marks.WHEEL) * unit, -marks.TITLE[0].imag * unit - HEAD_ROOM)
    below = (marks.BELOW + marks.WHEEL + 1) * unit
    room = box.height - above - below - GAP * setup.scale - table.height()
    least = usual - int(MOST_YIELD * setup.scale / paper.square) - 1
    body = blocks_of(setup, told, BODY * setup.scale, 4 * rules.gates)
    fitting = (
        n for n in range(usual, least, -1) if flow.balanced(body, count, room - n * paper.square)
    )
    rows = next(
        fitting,
        min(usual, int((box.height - above - below - TABLE_ROW * setup.scale) / paper.square)),
    )
    corner = complex(box.left + (box.width - columns * paper.square) / 2, box.top + above)
    grid = Grid(page, corner, paper.square, Point(0, 0), Point(columns, rows))
    _dotted(grid)
    grid.axes()
    _corner_marks(page, corner, unit, marks.Ruling(columns, rows, round(10 * paper.square)))
    low, high = (corner + unit * place for place in marks.TITLE)
    title = around((low + high) / 2, (high - low).real, (high - low).imag)
    _fields(page, title, grid.box, box.top - UNDER_FACTS * setup.scale)
    free = box.below(grid.box.bottom + below)
    return [page, *below_board(page, frame, free, told, table)]


def _dotted(grid: Grid) -> None:
    """Dark dots outlast a copier, and leave a pencil line along them plain to see in a photo."""
    (columns, rows), pitch = grid.high, grid.unit / round(grid.unit / PITCH)
    lines = [(grid.at((x, 0)), grid.at((x, rows)) - 0.1j) for x in range(columns + 1)]
    lines += [(grid.at((0, y)), grid.at((columns, y)) + 0.1) for y in range(rows + 1)]
    # Lengths are written to a hundredth, so the pattern is a whole square long, or it would drift.
    ends = [round(n * pitch, 2) for n in range(round(grid.unit / pitch) + 1)]
    dash = [part for a, b in pairwise(ends) for part in (0.01, b - a - 0.01)]
    grid.page.lines(lines, DOT, grid.style.soft, dash=dash)


def _corner_marks(page: Page, origin: complex, unit: float, ruling: marks.Ruling) -> None:
    size = marks.CHEQUER * unit
    for corner in range(4):
        hubs = [origin + unit * hub for hub in ruling.hubs(corner)]
        tyre = (marks.WHEEL - marks.GAP) * unit
        page.rings(hubs, 2 * marks.WHEEL * unit, tyre, BLACK, WHITE)
        page.dots(hubs, 2 * marks.HUB * unit)
        middles = (
            hubs[0] + complex(unit * marks.chequer(n), size.imag * (0.5 - upper))
            for n, upper in enumerate(ruling.bits(corner))
        )
        page.fill(around(middle, size.real, size.imag).corners for middle in middles)


def _fields(page: Page, title: Box, board: Box, baseline: float) -> None:
    """The box for the track's title, with its label before it and the date after it."""
    setup = page.setup
    words, size = setup.words, BODY * setup.scale
    page.lines([title.corners], 0.2, setup.style.soft, closed=True)
    place = complex(setup.across(title.left - 1.5), baseline)
    page.write(place, words("blank.name"), size, align=not words.backward, bold=True)
    left = title.right + 4
    place = complex(setup.across(left), baseline)
    left += page.write(place, words("sheet.date"), size, align=words.backward) + 1.5
    page.lines([[complex(setup.across(x), baseline + 0.3) for x in (left, board.right)]], 0.2)
