"""The answer key: a model lap, its table and plot, and the debrief answered."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from paperrace.game.geometry import Point
from paperrace.lesson.course import Course
from paperrace.lesson.debrief import Debrief
from paperrace.pages.parts import flow
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.debrief_notes import note_width, notes_of, overleaf, speed_plot
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.lap_table import lap_table
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.trail import draw_lap
from paperrace.paper import AXIS
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY

SMALLEST_UNIT = 2.5  # mm; below this the numbers of the moves run into each other
ROOMY_UNIT = 3.7
LARGEST_UNIT = 14
PLOT, TALLEST_PLOT = 31, 95  # mm
ZOOMS = (1.5, 1.35, 1.2, 1.1, 1)  # of the words, on a page with room to spare


def key_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """One page, unless the card has many answers or the lap is far longer than usual."""
    course, debrief, scale = heat.course, heat.debrief, setup.scale
    frame = heat.frame(setup, setup.words.text("key.title"))
    page, box = frame.page(setup)
    window = _window(course, debrief)
    columns, rows = window[0].to(window[1]) if window else course.track.size
    notes = notes_of(setup, heat, 1, PLOT * scale)
    # Each lap has a board of its own, or their trails would run together.
    laps, ring = course.game.rules.laps, debrief.start + 1
    between, caption = 5 * scale, 5 * scale * (laps > 1)
    kind = "clean_lap" if debrief.trick else "laps" if laps > 1 else "lap"

    def tables(keys: Sequence[str], zoom: float = 1) -> list[Block]:
        title = setup.words.text(f"key.{kind}", ring=ring)
        blocks = lap_table(setup, title, course.game, debrief.lap, keys, zoom)
        if debrief.trick:
            title = setup.words.text("key.trick_lap", par=debrief.trick.turns)
            blocks += lap_table(setup, title, course.game, debrief.trick, ("move",), zoom)
        return blocks

    def unit(room: float, across: int) -> float:
        height = (room / ceil(laps / across) - caption - AXIS * scale) / rows
        return min((box.width - between * (across - 1)) / across / columns, height, LARGEST_UNIT)

    def best(room: float) -> tuple[float, int]:
        return max((unit(room, across), across) for across in range(1, laps + 1))

    largest = min(best(box.height)[0], setup.paper.square)
    # The table gives up its less needed rows before the board gets small.
    for keys in (
        ("change", "move", "position", "speed"),
        ("move", "position", "speed"),
        ("move", "speed"),
        ("move",),
    ):
        blocks = [*tables(keys), notes]
        size, across = best(box.height - scale - flow.height_of([blocks]))
        enough = ROOMY_UNIT if len(keys) > 2 and laps == 1 else SMALLEST_UNIT
        if size >= min(enough * scale, largest):
            break
    if size < 0.7 * min(SMALLEST_UNIT * scale, largest):
        size, across = best(box.height - (flow.NOTICE + 1) * scale)
    width, height = (box.width + between) / across, caption + size * rows + AXIS * scale
    for lap in range(laps):
        row, column = divmod(lap, across)
        left = box.left + width * (column + (across - min(across, laps - row * across)) / 2)
        place = Box(left, box.top + row * height + caption, width - between, height)
        corner = complex(place.centre.real - size * columns / 2, place.top)
        board = (
            Board(page, course.track, corner, size, window)
            if window
            else centred_board(page, course.track, place, size)
        )
        draw_lap(board, course, debrief, lap)
        if caption:
            words = setup.words("key.lap_number", n=lap + 1)
            page.write(
                complex(board.box.left, place.top - 1.2 * scale), words, BODY * scale, bold=True
            )
    below = box.below(board.box.bottom + (AXIS + 0.9) * scale)
    if below.height - flow.height_of([blocks]) > 4 * scale:
        blocks = _spread(setup, heat, partial(tables, keys), below.height - scale) or blocks
    rest = flow.pour(page, below, 1, blocks)
    own = overleaf(setup, heat)
    further = flow.further_pages(setup, frame, 1, rest) + flow.further_pages(setup, frame, 2, own)
    return [page, *further]


def _spread(
    setup: PageSetup, heat: Heat, tables: Callable[[float], list[Block]], room: float
) -> list[Block] | None:
    """Larger words and a larger plot, to fill the room that the board leaves."""
    scale, width = setup.scale, setup.paper.inside
    for zoom in ZOOMS:
        above, notes = tables(zoom), notes_of(setup, heat, zoom, None)
        spare = room - flow.height_of([[*above, *speed_plot(setup, heat, zoom, width, 0), notes]])
        if spare >= PLOT * scale * zoom**2:
            plot = speed_plot(setup, heat, zoom, width, min(spare, TALLEST_PLOT * scale))
            return [*above, *plot, notes]
    # There is too little for a plot across the page, so it stays in its column.
    for zoom in ZOOMS[2:]:
        above = tables(zoom)
        spare = room - flow.height_of([[*above, replace(notes, height=0)]])
        height = spare - flow.height_of([speed_plot(setup, heat, zoom, note_width(setup), 0)])
        if (
            height >= PLOT * scale
            and (notes := notes_of(setup, heat, zoom, height)).height <= spare
        ):
            return [*above, notes]
    return None


def _window(course: Course, debrief: Debrief) -> tuple[Point, Point] | None:
    """Where boards must share the page, each shows only the part that is driven on."""
    if course.game.rules.laps == 1:
        return None
    track, drives = course.track, filter(None, (debrief.lap, debrief.trick))
    points = [
        *track.outer,
        *track.start,
        *track.finish,
        *(p for own in drives for p in own.points[:-1]),
    ]
    xs, ys = zip(*points, *(end for gate in track.checkpoints for end in gate), strict=True)
    high = Point(min(max(xs) + 2, track.size[0]), min(max(ys) + 2, track.size[1]))
    return Point(max(min(xs) - 2, 0), max(min(ys) - 2, 0)), high
