"""The answer key: a model lap, its table and plot, and the sheet's questions answered."""

from collections.abc import Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple

from paperrace.game.geometry import Point
from paperrace.pages.parts import debrief_notes, flow
from paperrace.pages.parts.answers import shown_debrief
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.debrief_notes import notes_block, speed_plot
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.lap_table import lap_table
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.trail import draw_lap
from paperrace.paper import AXIS
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY

SMALLEST_UNIT = 2.5  # below this the numbers of the moves run into each other
ROOMY_UNIT = 3.7
LARGEST_UNIT = 14
BETWEEN_BOARDS, CAPTION = 5, 5
WINDOW_MARGIN = 2  # squares
PLOT, TALLEST_PLOT = 31, 95
# How much the words may grow on a page with room to spare.
ZOOMS_WITH_WIDE_PLOT = (1.5, 1.35, 1.2, 1.1, 1)
ZOOMS_WITH_NARROW_PLOT = (1.2, 1.1, 1)
# The table gives up its less needed rows before the board gets small.
TABLE_ROWS = (
    ("change", "move", "position", "speed"),
    ("move", "position", "speed"),
    ("move", "speed"),
    ("move",),
)


class _Tiling(NamedTuple):
    """The size of the boards' squares, and how many boards share a row. The greatest is best."""

    unit: float
    per_row: int


def key_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """Return the key: one page, unless the card has many answers or the lap is very long."""
    scale = setup.scale
    frame = heat.frame(setup, setup.words.text("key.title"))
    page, box = frame.page(setup)
    boards = _LapBoards(setup, heat, box)
    tiling, rows, blocks = _share_page(setup, heat, boards)
    bottom = boards.draw(page, tiling)
    below = box.below(bottom + (AXIS + 0.9) * scale)
    if below.height - flow.column_height(blocks) > 4 * scale:
        room = below.height - scale
        blocks = (
            _enlarge_with_wide_plot(setup, heat, rows, room)
            or _enlarge_with_narrow_plot(setup, heat, rows, room)
            or blocks
        )
    rest = flow.pour(page, below, 1, blocks)
    overleaf = debrief_notes.answers_overleaf(setup, heat.told.card)
    return [
        page,
        *flow.further_pages(setup, frame, 1, rest),
        *flow.further_pages(setup, frame, debrief_notes.OVERLEAF_COLUMNS, overleaf),
    ]


class _LapBoards:
    """A board for each lap at the top of a box, since on one their trails would run together."""

    def __init__(self, setup: PageSetup, heat: Heat, box: Box) -> None:
        self.heat = heat
        self.box = box
        self.scale = setup.scale
        self.count = heat.course.game.rules.laps
        self.between = BETWEEN_BOARDS * self.scale
        self.window = None
        self.caption_height = 0.0
        self.columns, self.rows = heat.course.track.size
        if self.count > 1:  # They share the page, so each shows only the part that is driven on.
            self.window = _part_driven_on(heat)
            low, high = self.window
            self.columns, self.rows = low.to(high)
            self.caption_height = CAPTION * self.scale

    def best_tiling(self, height: float) -> _Tiling:
        """Return the tiling with the largest squares that fits this height."""
        return max(self._tiling(height, per_row) for per_row in range(1, self.count + 1))

    def _tiling(self, height: float, per_row: int) -> _Tiling:
        board_width = (self.box.width - self.between * (per_row - 1)) / per_row
        board_height = height / ceil(self.count / per_row) - self.caption_height - AXIS * self.scale
        unit = min(board_width / self.columns, board_height / self.rows, LARGEST_UNIT)
        return _Tiling(unit, per_row)

    def draw(self, page: Page, tiling: _Tiling) -> float:
        """Draw the boards, and return the bottom of the last."""
        unit, per_row = tiling
        course = self.heat.course
        step_across = (self.box.width + self.between) / per_row
        step_down = self.caption_height + unit * self.rows + AXIS * self.scale
        for lap in range(self.count):
            row, column = divmod(lap, per_row)
            empty_slots = per_row - min(per_row, self.count - row * per_row)
            left = self.box.left + step_across * (column + empty_slots / 2)
            top = self.box.top + row * step_down + self.caption_height
            slot = Box(left, top, step_across - self.between, step_down)
            if self.window:
                corner = complex(slot.centre.real - unit * self.columns / 2, top)
                board = Board(page, course.track, corner, unit, self.window)
            else:
                board = centred_board(page, course.track, slot, unit)
            draw_lap(board, course, shown_debrief(page.setup.words, self.heat), lap)
            if self.caption_height:
                caption = page.setup.words("key.lap_number", n=lap + 1)
                place = complex(board.box.left, top - 1.2 * self.scale)
                page.write(place, caption, BODY * self.scale, bold=True)
        return board.box.bottom


def _part_driven_on(heat: Heat) -> tuple[Point, Point]:
    """Return the corners of the part of the board that holds the road, its lines and the drives."""
    track = heat.course.track
    points = [*track.outer, *track.start, *track.finish, *chain(*track.checkpoints)]
    for drive in (heat.debrief.lap, heat.debrief.trick):
        if drive:
            points += drive.points[:-1]  # The finishing move may end anywhere.
    xs, ys = zip(*points, strict=True)
    columns, rows = track.size
    low = Point(max(min(xs) - WINDOW_MARGIN, 0), max(min(ys) - WINDOW_MARGIN, 0))
    high = Point(min(max(xs) + WINDOW_MARGIN, columns), min(max(ys) + WINDOW_MARGIN, rows))
    return low, high


def _share_page(
    setup: PageSetup, heat: Heat, boards: _LapBoards
) -> tuple[_Tiling, Sequence[str], list[Block]]:
    """Return the boards' tiling, the rows that the table keeps, and the table with the notes."""
    scale = setup.scale
    height = boards.box.height
    notes = notes_block(setup, heat, zoom=1, plot_height=PLOT * scale)
    largest_useful = min(boards.best_tiling(height).unit, setup.paper.square)
    for rows in TABLE_ROWS:
        blocks = [*_lap_tables(setup, heat, rows, zoom=1), notes]
        tiling = boards.best_tiling(height - scale - flow.column_height(blocks))
        enough = ROOMY_UNIT if "position" in rows and boards.count == 1 else SMALLEST_UNIT
        if tiling.unit >= min(enough * scale, largest_useful):
            break
    if tiling.unit < 0.7 * min(SMALLEST_UNIT * scale, largest_useful):
        # The boards take the page, and the words go on to the next.
        tiling = boards.best_tiling(height - (flow.NOTICE + 1) * scale)
    return tiling, rows, blocks


def _lap_tables(setup: PageSetup, heat: Heat, rows: Sequence[str], zoom: float) -> list[Block]:
    """Return the table of the model drive, and then that of any grass trick."""
    game = heat.course.game
    debrief = heat.debrief
    if debrief.trick:
        key = "key.clean_lap"
    elif game.rules.laps > 1:
        key = "key.laps"
    else:
        key = "key.lap"
    title = setup.words.text(key, ring=debrief.start + 1)
    blocks = lap_table(setup, title, game, debrief.lap, rows, zoom)
    if debrief.trick:
        title = setup.words.text("key.trick_lap", par=debrief.trick.turns)
        blocks += lap_table(setup, title, game, debrief.trick, ("move",), zoom)
    return blocks


def _enlarge_with_wide_plot(
    setup: PageSetup, heat: Heat, rows: Sequence[str], room: float
) -> list[Block] | None:
    """Return larger words and a plot across the page that fill the room, if there is enough."""
    width = setup.paper.inside
    for zoom in ZOOMS_WITH_WIDE_PLOT:
        tables = _lap_tables(setup, heat, rows, zoom)
        flat_plot = speed_plot(setup, heat, zoom, width, height=0)
        notes = notes_block(setup, heat, zoom, plot_height=None)
        spare = room - flow.column_height([*tables, *flat_plot, notes])
        if spare >= PLOT * setup.scale * zoom**2:
            height = min(spare, TALLEST_PLOT * setup.scale)
            return [*tables, *speed_plot(setup, heat, zoom, width, height), notes]
    return None


def _enlarge_with_narrow_plot(
    setup: PageSetup, heat: Heat, rows: Sequence[str], room: float
) -> list[Block] | None:
    """Return larger words, with a plot that fills its column of the notes, if they fit the room."""
    width = debrief_notes.note_width(setup)
    gap = flow.space(debrief_notes.GAP_ABOVE * setup.scale)
    for zoom in ZOOMS_WITH_NARROW_PLOT:
        tables = _lap_tables(setup, heat, rows, zoom)
        spare = room - flow.column_height([*tables, gap])
        flat_plot = speed_plot(setup, heat, zoom, width, height=0)
        plot_height = spare - flow.column_height(flat_plot)
        if plot_height >= PLOT * setup.scale:
            notes = notes_block(setup, heat, zoom, plot_height)
            if notes.height <= spare:
                return [*tables, notes]
    return None
