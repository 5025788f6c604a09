"""The move log: one piece of paper, which is cut into a strip for each driver."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import NamedTuple

from paperrace.circuits.grading import LOGGED_SHARE
from paperrace.game.geometry import REST
from paperrace.lesson.course import Course
from paperrace.pages.parts import flow, log_table
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import sheet_label
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import RIGHT, Page, PageSetup
from paperrace.pages.parts.plot import SpeedPlot
from paperrace.pages.parts.tables import FittedText, fit_text
from paperrace.paper import MARGIN
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY, Rich, joined, rich

MOST_SIDE_BY_SIDE = 2  # strips
BESIDE_CUT, ABOVE_CUT = 3.5, 1.8  # the room that is left for the scissors
DRIVER_LINE, MARK_ROOM, NAME_GAP = 1.4, 1.3, 0.5  # in font sizes
MOST_HEAD_SHARE = 0.1  # of a strip's height, before a long name gets smaller type
UNDER_NAME = 0.5  # that takes several lines
FEWEST_ROWS = 4  # With room for fewer, the table moves to the back of its strip.
ROWS_BEFORE_PLOT = 6  # A plot may take the room of any further rows.
LOWEST_PLOT, HIGHEST_PLOT = 29, 90


class _Head(NamedTuple):
    """The first line of the strips, which says whose each one is."""

    rings: list[Rich]
    names: dict[int, FittedText]  # by the driver
    indent: float  # of a name
    room: float  # for a name
    height: float


class _Strip(NamedTuple):
    """What every driver's strip has under their name. Most have an empty back."""

    front: list[Block]
    back: list[Block]


def log_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """Return the page of strips, and a second with their backs if they are too small for all."""
    boxes = _strip_boxes(setup, len(heat.course.pars))
    head = _plan_head(setup, heat, boxes[0])
    room = boxes[0].below(boxes[0].top + head.height)
    if log_table.rows_that_fit(setup, room, totals=False) < FEWEST_ROWS:
        # Column vectors are too tall for the smallest strips in large print.
        setup = replace(setup, words=replace(setup.words, notation="pair"))
    strip = _plan_strip(setup, heat, room)
    front = Page(setup)
    boxes = [front.as_read_in(_printable(setup)).box(box) for box in boxes]
    _draw_cuts(front, len(boxes))
    _draw_strips(front, heat, boxes, head, strip.front)
    if not strip.back:
        return [front]
    back = Page(setup)
    # The paper turns over its long edge, so left and right change places.
    behind = [box._replace(left=setup.paper.width - box.right) for box in boxes]
    _draw_strips(back, heat, behind, head, strip.back)
    return [front, back]


def _printable(setup: PageSetup) -> Box:
    paper = setup.paper
    return Box(MARGIN, MARGIN, paper.width - 2 * MARGIN, paper.height - 2 * MARGIN)


def _columns_and_rows(drivers: int) -> tuple[int, int]:
    columns = min(drivers, MOST_SIDE_BY_SIDE)
    return columns, ceil(drivers / columns)


def _strip_boxes(setup: PageSetup, drivers: int) -> list[Box]:
    """Return the part of each driver's strip that is printed on."""
    whole = _printable(setup)
    columns, rows = _columns_and_rows(drivers)
    across = (whole.width + 2 * BESIDE_CUT) / columns
    down = (whole.height + 2 * ABOVE_CUT) / rows
    width, height = across - 2 * BESIDE_CUT, down - 2 * ABOVE_CUT
    places = (divmod(driver, columns) for driver in range(drivers))
    return [
        Box(whole.left + column * across, whole.top + row * down, width, height)
        for row, column in places
    ]


def _draw_cuts(page: Page, drivers: int) -> None:
    """Draw the dashed lines between the strips."""
    whole = _printable(page.setup)
    columns, _ = _columns_and_rows(drivers)
    cuts = []
    for driver, box in enumerate(_strip_boxes(page.setup, drivers)):
        if 0 < driver < columns:
            x = box.left - BESIDE_CUT
            cuts.append((complex(x, whole.top), complex(x, whole.bottom)))
        elif driver > 0 and driver % columns == 0:
            y = box.top - ABOVE_CUT
            cuts.append((complex(whole.left, y), complex(whole.right, y)))
    page.lines(cuts, 0.25, dash=(2.5, 1.5), round_ends=False)


def _draw_strips(
    page: Page, heat: Heat, boxes: Sequence[Box], head: _Head, blocks: Sequence[Block]
) -> None:
    for driver, box in enumerate(boxes):
        _write_head(page, box, head, driver, heat.code)
        flow.draw_column(page, complex(box.left, box.top + head.height), blocks)


def _plan_strip(setup: PageSetup, heat: Heat, room: Box) -> _Strip:
    """Return the words with the table under them, or else behind them, and a plot if it fits."""
    words = [*_sheet_line(setup, heat, room.width), *_how_to_log(setup, heat.course, room.width)]
    under_words = room.below(room.top + flow.column_height(words))
    is_one_sided = log_table.rows_that_fit(setup, under_words, totals=True) >= FEWEST_ROWS
    table_room = under_words if is_one_sided else room
    totals = log_table.rows_that_fit(setup, table_room, totals=True) >= FEWEST_ROWS
    rows_wanted = max(int(LOGGED_SHARE * max(heat.course.pars) + 1e-9), FEWEST_ROWS)

    # The plot always comes last on the front.
    plot_needs = _plot_caption_height(setup, room.width) + LOWEST_PLOT * setup.scale
    has_plot = not setup.words.young and under_words.height >= plot_needs
    if has_plot and is_one_sided:
        above_plot = table_room._replace(height=table_room.height - plot_needs)
        rows_left = log_table.rows_that_fit(setup, above_plot, totals=totals)
        has_plot = rows_left >= min(rows_wanted, ROWS_BEFORE_PLOT)
        if has_plot:
            table_room = above_plot

    rows = min(log_table.rows_that_fit(setup, table_room, totals=totals), rows_wanted)
    table = log_table.table(setup, table_room, rows, totals=totals)
    front, back = ([*words, *table], []) if is_one_sided else (words, table)
    if has_plot:
        front += _plot(setup, heat.course, rows, room.below(room.top + flow.column_height(front)))
    return _Strip(front, back)


def _name_size(setup: PageSetup) -> float:
    return max(11 * setup.paper.scale, setup.smallest)


def _plan_head(setup: PageSetup, heat: Heat, box: Box) -> _Head:
    """Return each name, whole, on as many lines as it needs between the ring and the code."""
    size = _name_size(setup)
    em = size * POINT
    rings = [setup.words("log.driver", ring=n + 1) for n in range(len(heat.course.pars))]
    indent = (MARK_ROOM + NAME_GAP) * em + max(setup.width(ring, size, bold=True) for ring in rings)
    room = (
        box.width - indent - NAME_GAP * em - setup.width(heat.code, BODY * setup.scale, bold=True)
    )
    one_line = DRIVER_LINE * em
    most_height = max(one_line, MOST_HEAD_SHARE * box.height)
    names = {
        driver: fit_text(setup, name, size, room, most_height)
        for driver, name in enumerate(heat.names[: len(rings)])
        if name
    }
    heights = [name.height + UNDER_NAME for name in names.values() if len(name.lines) > 1]
    return _Head(rings, names, indent, room, max([one_line, *heights]))


def _write_head(page: Page, box: Box, head: _Head, driver: int, code: str) -> None:
    """Write the driver's mark, ring, and name or a line for one, and then the sheet's code."""
    setup = page.setup
    as_read = page.as_read_in(box)
    size = _name_size(setup)
    em = size * POINT
    start = complex(box.left, box.top + em)
    driver_mark(page, driver, as_read.place(start + (0.5 - 0.35j) * em), 0.95 * em)
    as_read.write(start + MARK_ROOM * em, head.rings[driver], size, bold=True)
    as_read.write(start + box.width, code, BODY * setup.scale, bold=True, align=RIGHT)
    start += head.indent
    name = head.names.get(driver)
    if not name:
        as_read.line_to_write_on(start.real, start.real + head.room, start.imag + 0.4)
        return
    if len(name.lines) > 1:
        start = complex(start.real, box.top + name.size * POINT)
    for n, line in enumerate(name.lines):
        as_read.write(start + 1j * n * name.step, line, name.size)


def _shortened(setup: PageSetup, text: str, size: float, room: float) -> str:
    """Return as much of a text as fits one line."""
    shown = text
    while text and setup.width(shown, size) > room:
        text = text[:-1].rstrip()
        shown = text + "…"
    return shown


def _sheet_line(setup: PageSetup, heat: Heat, width: float) -> list[Block]:
    """Return the line that names the sheet, after the log's title if there is room for that."""
    size = BODY * setup.scale
    number = sheet_label(setup.words, heat.number, heat.label) if heat.number else ()
    name = heat.course.track.name
    line = joined((rich(setup.words("log.title"), bold=True), name, number), " · ")
    if setup.width(line, size) > width:
        number = setup.words("sheet.number", n=heat.number) if heat.number else ()
        room = width - setup.width(joined(("…", number), " · "), size)
        line = joined((_shortened(setup, name, size, room), number), " · ")
    return flow.paragraph(setup, line, size, width)


def _how_to_log(setup: PageSetup, course: Course, width: float) -> list[Block]:
    words = setup.words
    rules = course.game.rules
    move = log_table.WORKED_MOVE
    sentences = [
        words("log.stretch"),
        words("log.how", move=move, short=words.value(move).text, speed=float(move.length)),
    ]
    if not words.young:  # They work out no changes.
        if not rules.walls_crash:
            sentences.append(words("log.grass", rest=REST))
        if rules.restart:
            sentences.append(words("log.restart", rest=REST))
    return flow.paragraph(setup, joined(sentences, " "), BODY * setup.scale, width)


def _plot_caption(setup: PageSetup, width: float) -> list[Block]:
    caption = flow.paragraph(setup, setup.words("log.plot"), BODY * setup.scale, width)
    return flow.set_apart(caption)


def _plot_caption_height(setup: PageSetup, width: float) -> float:
    return flow.column_height([flow.space(0), *_plot_caption(setup, width)])


def _plot(setup: PageSetup, course: Course, turns: int, room: Box) -> list[Block]:
    """Return a caption, and empty axes that fill the room under it."""
    height = min(room.height - _plot_caption_height(setup, room.width), HIGHEST_PLOT * setup.scale)
    axes = Block(height, partial(_draw_axes, course, turns, room.width, height))
    return [*_plot_caption(setup, room.width), axes]


def _draw_axes(
    course: Course, turns: int, width: float, height: float, page: Page, corner: complex
) -> None:
    box = Box(corner.real, corner.imag, width, height)
    SpeedPlot(page, box, turns, course.top_speed + 1).draw_axes()
