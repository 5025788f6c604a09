"""The move log, which is the back of a sheet: a stretch for each driver, and a speed plot."""

from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from paperrace.circuits.grading import LOGGED_SHARE
from paperrace.game.geometry import REST, Move
from paperrace.game.race import moves_of
from paperrace.lesson.phrase import Value
from paperrace.pages.parts import flow, tables
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, joined

FEWEST_ROWS = 4
# In mm: the least and the most that a row is high, and the least that a table is wide.
ROWS = {"pair": (5.4, 9.0), "column": (7.6, 11.0)}
WIDTH = {"pair": 58, "column": 44}
SHARES = {
    "pair": {"turn": 0.13, "change": 0.22, "move": 0.22, "position": 0.25, "speed": 0.18},
    "column": {"turn": 0.14, "change": 0.2, "move": 0.17, "position": 0.3, "speed": 0.19},
}
YOUNG_SHARES = {"turn": 0.18, "move": 0.46, "position": 0.36}  # Speeds take Pythagoras.
TOTALS = ("distance", "average_speed")
NAME, HEAD, TOTAL, GAP = 7.0, 4.5, 5.4, 3.0
PLOTS = (34, 100)


class _Layout(NamedTuple):
    """The best comes last: the most drivers on a page, then the most rows, then the highest."""

    drivers: int
    rows: int
    row: float
    width: float
    across: int


def log_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """One page, unless large print has many drivers."""
    course, words, scale = heat.course, setup.words, setup.scale
    rules, players = course.game.rules, len(course.pars)
    frame = heat.frame(setup, words.text("log.title"))
    plotted = not (words.young or setup.paper.large_print)
    told = [
        words("log.stretch"),
        words("log.how", move=Move(3, 1), short=words.value(Move(3, 1)).text),
        *[words("log.grass", rest=REST)] * (not rules.walls_crash),
        *[words("log.restart", rest=REST)] * rules.restart,
        *[words("log.plot")] * plotted,
    ]
    how = flow.paragraph(setup, joined(told, " "), BODY * scale, setup.paper.inside)
    box = frame.page(setup)[1]
    room = box.below(box.top + flow.height_of([how]) + scale)
    wanted = max(int(LOGGED_SHARE * max(course.pars) + 1e-9), FEWEST_ROWS)
    layout = max(
        _layout(setup, room, room.height - plotted * PLOTS[0] * scale, drivers, across, wanted)
        for drivers in range(1, players + 1)
        for across in range(1, 5)
    )
    height = _fixed(setup) + (layout.rows + 1) * layout.row
    pages = []
    for first in range(0, players, layout.drivers):
        page, _ = frame.page(setup)
        flow.draw_columns(page, box, 1, [how])
        for n, driver in enumerate(range(first, min(first + layout.drivers, players))):
            down, across = divmod(n, layout.across)
            left = room.left + across * (layout.width + GAP)
            own = Box(left, room.top + down * height, layout.width, height)
            _driver(page, own, heat, driver)
            _table(page, own.below(own.top + NAME * scale), heat, driver, layout)
        if plotted:
            rest = room.below(own.bottom + scale)
            top_speed = max(move.length for move in moves_of(course.laps[0]))
            rest = rest._replace(height=min(rest.height, PLOTS[1] * scale))
            Plot(page, rest, layout.rows, top_speed + 1)
        pages.append(page)
    return pages


def _fixed(setup: PageSetup) -> float:
    """The height of a driver's table, its rows aside."""
    totals = 0 if setup.words.young else len(TOTALS)
    return (NAME + HEAD + TOTAL * totals) * setup.scale + GAP / 2


def _layout(
    setup: PageSetup, room: Box, height: float, drivers: int, across: int, wanted: int
) -> _Layout:
    notation = "pair" if setup.words.young else setup.words.notation
    (lowest, highest), width = ROWS[notation], (room.width + GAP) / across - GAP
    each = height / ceil(drivers / across) - _fixed(setup)
    rows = min(int(each / (lowest * setup.scale)) - 1, wanted)  # One more holds the example.
    if rows < FEWEST_ROWS or width < WIDTH[notation] * setup.scale or across > drivers:
        return _Layout(0, 0, 0, 0, 0)
    return _Layout(drivers, rows, min(each / (rows + 1), highest * setup.scale), width, across)


def _across(page: Page, place: complex) -> complex:
    return complex(page.setup.across(place.real), place.imag)


def _driver(page: Page, box: Box, heat: Heat, driver: int) -> None:
    setup = page.setup
    middle = complex(box.left + 4.5 * setup.scale, box.top + 4 * setup.scale)
    driver_mark(page, driver, _across(page, middle - 3 * setup.scale), 3 * setup.scale)
    room = box.right - middle.real
    where = setup.words("log.driver", ring=driver + 1, point=heat.course.track.starts[driver])
    size = BODY * setup.scale
    page.label(_across(page, middle), where, size, bold=True, align=setup.words.backward)
    used = setup.width(where, size, bold=True) + 2
    name = heat.names[driver] if driver < len(heat.names) else ""
    # A name with no room here is still on the front, beside its ring.
    if name and len(tables.fitted(setup, name, size, room - used)[1]) <= 2:
        tables.write_fitted(page, _across(page, middle + used), name, size, room - used)
    elif not name and room - used > 10:
        page.lines([[_across(page, middle + x + 1.6j) for x in (used, room)]], 0.2)


def _table(page: Page, box: Box, heat: Heat, driver: int, layout: _Layout) -> None:
    setup, words = page.setup, page.setup.words
    size, head = setup.smallest, HEAD * setup.scale
    shares = YOUNG_SHARES if words.young else SHARES[words.notation]
    xs = [setup.across(box.left + box.width * x) for x in accumulate(shares.values(), initial=0)]
    ys = [box.top, *(box.top + head + n * layout.row for n in range(layout.rows + 2))]
    tables.rule_off(page, xs, ys, Box(min(xs), box.top, box.width, head))
    middles = [(left + right) / 2 for left, right in pairwise(xs)]
    example = _example(heat, driver) | {"turn": words.text("log.example")}
    for x, key in zip(middles, shares, strict=True):
        page.label(complex(x, box.top + head / 2), words(f"log.{key}"), size)
        page.label(complex(x, sum(ys[1:3]) / 2), (words.value(example[key]),), size, bold=True)
    for n, (above, below) in enumerate(pairwise(ys[2:]), 1):
        page.label(complex(middles[0], (above + below) / 2), str(n), size, setup.style.soft)
    for n, key in enumerate(() if words.young else TOTALS):
        above, below = (ys[-1] + k * TOTAL * setup.scale for k in (n, n + 1))
        tables.rule_off(page, xs[-2:], [above, below])
        place = complex(xs[-2] + (1.2 if words.backward else -1.2), (above + below) / 2)
        page.label(place, words(f"table.{key}"), size, bold=True, align=not words.backward)


def _example(heat: Heat, driver: int) -> dict[str, Value]:
    """A first move from this driver's ring."""
    track, (start, first) = heat.course.track, heat.course.laps[driver][:2]
    if track.on_road(ahead := start.after(track.start.forward)):
        first = ahead
    move = start.to(first)
    return {"change": move, "move": move, "position": first, "speed": float(move.length)}
