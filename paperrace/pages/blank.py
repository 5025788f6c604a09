"""Squared paper with the rules, for players who draw their own track."""

from itertools import pairwise

from paperrace.formats import corner_marks
from paperrace.formats.cards import Section
from paperrace.game.geometry import Point
from paperrace.game.rules import Rules
from paperrace.lesson.rule_card import Ground
from paperrace.pages.parts import classification
from paperrace.pages.parts.arrangement import arranged
from paperrace.pages.parts.below_board import draw_below_board
from paperrace.pages.parts.classification import Classification
from paperrace.pages.parts.frame import UNDER_FACTS, Frame
from paperrace.pages.parts.grid import Grid
from paperrace.pages.parts.instructions import Instructions
from paperrace.pages.parts.page import RIGHT, Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.paper import TABLE_ROW
from paperrace.render.marks import BLACK, WHITE, Box, around
from paperrace.render.rich_text import BODY, SMALLEST

MOST_YIELD = 42  # of the usual board's height, which may be given up to keep the words on this page
HEAD_ROOM = 4.3  # by which the title's box may reach up into the head of the page
DOT_SIZE, DOT_PITCH = 0.24, 0.7  # of the dotted lines


def blank_page(
    setup: PageSetup, told: Instructions, ground: Ground, players: int, command: str
) -> list[Page]:
    """Return the blank sheet, and any further pages that its words need."""
    paper = setup.paper
    rules = told.rules
    told = told._replace(advice=_advice(setup.words, rules, ground))
    frame = Frame(told.card.title, command=command, true_size=True)
    page, box = frame.page(setup)
    keys = classification.FULL if rules.margin_ranks else classification.FOR_BLANK_SHEET
    table = classification.to_fill_in(setup, rules, keys, players, ())

    columns, usual_rows = paper.board(players, rules, oil=ground.oil, crossing=ground.crossing)
    mark_unit = columns * paper.square / corner_marks.WIDTH
    above, below = _room_for_marks(mark_unit)
    height = box.height - above - below
    rows = _rows_with_words(setup, told, table, usual_rows, box._replace(height=height))
    if rows is None:  # The words go on to another page in any case.
        rows = min(usual_rows, int((height - TABLE_ROW * setup.scale) / paper.square))

    corner = complex(box.left + (box.width - columns * paper.square) / 2, box.top + above)
    grid = Grid(page, corner, paper.square, Point(0, 0), Point(columns, rows))
    _draw_dotted_squares(grid)
    grid.number_axes(SMALLEST * paper.scale)  # The corner marks leave no room for larger ones.
    ruling = corner_marks.Ruling(columns, rows, round(10 * paper.square))
    _draw_corner_marks(page, corner, mark_unit, ruling)
    top_left, bottom_right = (corner + mark_unit * place for place in corner_marks.TITLE)
    diagonal = bottom_right - top_left
    title = around((top_left + bottom_right) / 2, diagonal.real, diagonal.imag)
    _draw_title_and_date(page, title, grid.box.right, box.top - UNDER_FACTS * setup.scale)
    free = box.below(grid.box.bottom + below)
    return [page, *draw_below_board(page, frame, free, told, table)]


def _advice(words: Words, rules: Rules, ground: Ground) -> Section:
    """Return the section on how to draw a track."""
    items = list(words.entry("blank.advice"))
    if rules.gates:
        items.append(words.entry("blank.gates"))
    if ground.oil:
        items.append(words.entry("blank.oil"))
    if ground.crossing:
        items.append(words.entry("blank.crossing"))
    return Section(words.text("blank.heading"), tuple(items))


def _room_for_marks(mark_unit: float) -> tuple[float, float]:
    """Return the heights that the corner marks and the title need above the board and below it."""
    wheels = (corner_marks.ABOVE + corner_marks.WHEEL) * mark_unit
    title = -corner_marks.TITLE[0].imag * mark_unit - HEAD_ROOM
    below = (corner_marks.BELOW + corner_marks.WHEEL + 1) * mark_unit
    return max(wheels, title), below


def _rows_with_words(
    setup: PageSetup, told: Instructions, table: Classification, usual: int, room: Box
) -> int | None:
    """Return the most rows of squares that share the room with all the rest, if enough do."""
    square = setup.paper.square
    fewest = usual - int(MOST_YIELD * setup.scale / square)
    for rows in reversed(range(fewest, usual + 1)):
        if arranged(setup, room.below(room.top + rows * square), told, table):
            return rows
    return None


def _draw_dotted_squares(grid: Grid) -> None:
    """Rule the grid in dots, which outlast a copier and leave a pencil line plain in a photo."""
    columns, rows = grid.high
    lines = [(grid.at((x, 0)), grid.at((x, rows)) - 0.1j) for x in range(columns + 1)]
    lines += [(grid.at((0, y)), grid.at((columns, y)) + 0.1) for y in range(rows + 1)]
    # Lengths are written to a hundredth, so the pattern is a whole square long, or it would drift.
    dots_a_square = round(grid.unit / DOT_PITCH)
    pitch = grid.unit / dots_a_square
    dash = []
    for dot, next_dot in pairwise(round(n * pitch, 2) for n in range(dots_a_square + 1)):
        dash += [0.01, next_dot - dot - 0.01]
    grid.page.lines(lines, DOT_SIZE, grid.style.soft, dash=dash)


def _draw_corner_marks(
    page: Page, origin: complex, unit: float, ruling: corner_marks.Ruling
) -> None:
    """Draw the wheels and chequers by which a photo of the board is read."""
    chequer = corner_marks.CHEQUER * unit
    tyre = (corner_marks.WHEEL - corner_marks.GAP) * unit
    for corner in range(4):
        hubs = [origin + unit * hub for hub in ruling.hubs(corner)]
        page.rings(hubs, 2 * corner_marks.WHEEL * unit, tyre, BLACK, WHITE)
        page.dots(hubs, 2 * corner_marks.HUB * unit)
        black = []
        for n, is_upper in enumerate(ruling.bits(corner)):
            drop = -chequer.imag / 2 if is_upper else chequer.imag / 2
            middle = hubs[0] + complex(unit * corner_marks.chequer(n), drop)
            black.append(around(middle, chequer.real, chequer.imag).corners)
        page.fill(black)


def _draw_title_and_date(page: Page, title: Box, right: float, baseline: float) -> None:
    """Draw the box for the track's title, with its label before it and the date after it."""
    setup = page.setup
    as_read = page.as_read
    size = BODY * setup.scale
    page.lines([title.corners], 0.2, setup.style.soft, closed=True)
    before = complex(title.left - 1.5, baseline)
    as_read.write(before, setup.words("blank.name"), size, bold=True, align=RIGHT)
    left = title.right + 4
    left += as_read.write(complex(left, baseline), setup.words("sheet.date"), size) + 1.5
    as_read.line_to_write_on(left, right, baseline + 0.3)
