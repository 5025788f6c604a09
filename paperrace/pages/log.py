"""The move log, which is the back of a sheet: a stretch for each driver, and a speed plot."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from paperrace.circuits.grading import LOGGED_SHARE
from paperrace.game.driving import Car
from paperrace.game.geometry import REST, Move
from paperrace.lesson.course import Course
from paperrace.lesson.phrase import Value
from paperrace.pages.parts import flow
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import LEFT, RIGHT, Page, PageSetup
from paperrace.pages.parts.plot import SpeedPlot
from paperrace.pages.parts.tables import Cells, fit_text, write_fitted
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, Rich, joined

FEWEST_ROWS = 4
MOST_SIDE_BY_SIDE = 4  # tables
NAME_HEIGHT, HEAD_HEIGHT, TOTAL_HEIGHT = 7.0, 4.5, 5.4
BETWEEN_TABLES = 3.0
LOWEST_PLOT, HIGHEST_PLOT = 34, 100
EXAMPLE_ROW = 1  # under the head


class _Form(NamedTuple):
    """The shape of a driver's table."""

    shares: dict[str, float]  # of the width, for each column
    totals: tuple[str, ...]
    least_width: float
    lowest_row: float
    highest_row: float


_FOR_PAIRS = _Form(
    shares={"turn": 0.13, "change": 0.22, "move": 0.22, "position": 0.25, "speed": 0.18},
    totals=("distance", "average_speed"),
    least_width=58,
    lowest_row=5.4,
    highest_row=9.0,
)
_FOR_COLUMN_VECTORS = _FOR_PAIRS._replace(
    shares={"turn": 0.14, "change": 0.2, "move": 0.17, "position": 0.3, "speed": 0.19},
    least_width=44,
    lowest_row=7.6,
    highest_row=11.0,
)
# It has no speeds, which take Pythagoras.
_FOR_THE_YOUNG = _FOR_PAIRS._replace(
    shares={"turn": 0.18, "move": 0.46, "position": 0.36}, totals=()
)


class _Layout(NamedTuple):
    """The greatest is best: the most drivers on a page, then the most rows, then the highest."""

    drivers: int
    rows: int  # to fill in
    row_height: float
    table_width: float
    side_by_side: int


def log_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """Return the log: one page, unless large print has many drivers."""
    scale = setup.scale
    drivers = range(len(heat.course.pars))
    has_plot = not (setup.words.young or setup.paper.large_print)
    frame = heat.frame(setup, setup.words.text("log.title"))
    box = frame.box(setup)
    text = _how_to_log(setup, heat.course, has_plot)
    introduction = flow.paragraph(setup, text, BODY * scale, setup.paper.inside)
    room = box.below(box.top + flow.column_height(introduction) + scale)
    for_tables = room._replace(height=room.height - LOWEST_PLOT * scale) if has_plot else room
    layout = _best_layout(setup, for_tables, heat.course)
    slot_height = _height_besides_rows(setup) + (layout.rows + 1) * layout.row_height

    pages = []
    for first in range(0, len(drivers), layout.drivers):
        page, _ = frame.page(setup)
        flow.draw_columns(page, box, 1, [introduction])
        for n, driver in enumerate(drivers[first : first + layout.drivers]):
            row, column = divmod(n, layout.side_by_side)
            left = room.left + column * (layout.table_width + BETWEEN_TABLES)
            slot = Box(left, room.top + row * slot_height, layout.table_width, slot_height)
            _write_driver(page, slot, heat, driver)
            example = _example_row(heat.course, driver)
            _draw_table(page, slot.below(slot.top + NAME_HEIGHT * scale), layout, example)
        if has_plot:
            under_last_table = room.below(slot.bottom + scale)
            _draw_empty_plot(page, under_last_table, heat.course, layout.rows)
        pages.append(page)
    return pages


def _how_to_log(setup: PageSetup, course: Course, has_plot: bool) -> Rich:
    words = setup.words
    rules = course.game.rules
    move = Move(3, 1)
    sentences = [words("log.stretch"), words("log.how", move=move, short=words.value(move).text)]
    if not rules.walls_crash:
        sentences.append(words("log.grass", rest=REST))
    if rules.restart:
        sentences.append(words("log.restart", rest=REST))
    if has_plot:
        sentences.append(words("log.plot"))
    return joined(sentences, " ")


def _form_for(setup: PageSetup) -> _Form:
    if setup.words.young:
        return _FOR_THE_YOUNG
    return _FOR_COLUMN_VECTORS if setup.words.notation == "column" else _FOR_PAIRS


def _height_besides_rows(setup: PageSetup) -> float:
    """Return the height of a driver's name, the table's head and its totals."""
    totals = len(_form_for(setup).totals)
    return (NAME_HEIGHT + HEAD_HEIGHT + TOTAL_HEIGHT * totals) * setup.scale + BETWEEN_TABLES / 2


def _best_layout(setup: PageSetup, room: Box, course: Course) -> _Layout:
    """Return the best of the layouts whose tables fit the room and are big enough to fill in."""
    form = _form_for(setup)
    scale = setup.scale
    rows_wanted = max(int(LOGGED_SHARE * max(course.pars) + 1e-9), FEWEST_ROWS)
    layouts = []
    for drivers in range(1, len(course.pars) + 1):
        for side_by_side in range(1, min(drivers, MOST_SIDE_BY_SIDE) + 1):
            width = (room.width + BETWEEN_TABLES) / side_by_side - BETWEEN_TABLES
            for_rows = room.height / ceil(drivers / side_by_side) - _height_besides_rows(setup)
            # One more row holds the example.
            rows = min(int(for_rows / (form.lowest_row * scale)) - 1, rows_wanted)
            if rows >= FEWEST_ROWS and width >= form.least_width * scale:
                row_height = min(for_rows / (rows + 1), form.highest_row * scale)
                layouts.append(_Layout(drivers, rows, row_height, width, side_by_side))
    return max(layouts)


def _write_driver(page: Page, box: Box, heat: Heat, driver: int) -> None:
    """Write the line over a table: the driver's mark, ring, and name or a line for one."""
    setup = page.setup
    as_read = page.as_read
    size = BODY * setup.scale
    label_start = complex(box.left + 4.5 * setup.scale, box.top + 4 * setup.scale)
    driver_mark(page, driver, as_read.place(label_start - 3 * setup.scale), 3 * setup.scale)
    label = setup.words("log.driver", ring=driver + 1, point=heat.course.track.starts[driver])
    as_read.label(label_start, label, size, bold=True, align=LEFT)
    name_start = label_start + setup.width(label, size, bold=True) + 2
    name_width = box.right - name_start.real
    name = heat.names[driver] if driver < len(heat.names) else ""
    if name:
        # A name with no room here is still on the front, beside its ring.
        if len(fit_text(setup, name, size, name_width).lines) <= 2:
            write_fitted(page, name_start, name, size, name_width)
    elif name_width > 10:
        as_read.line_to_write_on(name_start.real, box.right, name_start.imag + 1.6)


def _draw_table(page: Page, box: Box, layout: _Layout, example: dict[str, Value]) -> None:
    """Draw a head, the example, the numbered rows, and the cells for the totals."""
    setup = page.setup
    words = setup.words
    as_read = page.as_read
    form = _form_for(setup)
    size = setup.smallest
    xs = [box.left + box.width * share for share in accumulate(form.shares.values(), initial=0)]
    under_head = box.top + HEAD_HEIGHT * setup.scale
    ys = [box.top, *(under_head + n * layout.row_height for n in range(layout.rows + 2))]
    cells = Cells(xs, ys)
    cells.draw(as_read)
    example = example | {"turn": words.text("log.example")}
    for column, key in enumerate(form.shares):
        as_read.label(cells.middle(column, 0), words(f"log.{key}"), size)
        value = (words.value(example[key]),)
        as_read.label(cells.middle(column, EXAMPLE_ROW), value, size, bold=True)
    for turn in range(1, layout.rows + 1):
        as_read.label(cells.middle(0, EXAMPLE_ROW + turn), str(turn), size, setup.style.soft)
    for n, key in enumerate(form.totals):
        top = ys[-1] + n * TOTAL_HEIGHT * setup.scale
        bottom = ys[-1] + (n + 1) * TOTAL_HEIGHT * setup.scale
        total = Cells(xs[-2:], [top, bottom])  # under the last column
        total.draw(as_read, shaded_head=False)
        as_read.label(total.start(0, 0) - 1.2, words(f"table.{key}"), size, bold=True, align=RIGHT)


def _example_row(course: Course, driver: int) -> dict[str, Value]:
    """Return the cells of a first move from a ring: straight ahead, if that is road."""
    start = course.track.starts[driver]
    steps = [course.track.start.forward, *course.game.choices(Car(start))]
    move = next((step for step in steps if course.track.on_road(start.after(step))), steps[0])
    end = start.after(move)
    return {"change": move, "move": move, "position": end, "speed": float(move.length)}


def _draw_empty_plot(page: Page, room: Box, course: Course, turns: int) -> None:
    box = room._replace(height=min(room.height, HIGHEST_PLOT * page.setup.scale))
    SpeedPlot(page, box, turns, course.top_speed + 1).draw_axes()
