"""The move log: a table for each driver, axes for a speed plot, and the classification."""

from itertools import pairwise
from math import ceil

from paperrace.game.geometry import REST, Move
from paperrace.game.race import moves_of
from paperrace.lesson.phrase import Value
from paperrace.pages.parts import flow, tables
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, joined

SLOW_LAP = 1.5  # times par
ROW = {"pair": 4.5, "column": 7.4}  # mm, as low as a child can write in
STRIP = {"pair": 44, "column": 35}
SHARES = {"pair": (0.13, 0.28, 0.28, 0.31), "column": (0.16, 0.23, 0.23, 0.38)}
YOUNG_SHARES = (0.16, 0.46, 0.38)
PLOT = 34
MOST_PLOTTED = 70  # turns; with more, each no longer gets a line of its own
KEYS = ("turn", "change", "move", "position")


def log_pages(setup: PageSetup, heat: Heat) -> list[Page]:
    """As many drivers on a page as leaves each the rows for a slow lap."""
    circuit, words, scale = heat.circuit, setup.words, setup.scale
    rules = circuit.game.rules
    players = len(circuit.pars)
    frame = heat.frame(setup, words.text("log.title"))
    table = tables.to_fill_in(setup, rules, tables.FULL, players, heat.names)
    more = [words("log.grass", rest=REST)] * (not rules.walls_crash)
    more += [words("log.restart", rest=REST)] * rules.restart
    how = flow.paragraph(
        setup,
        joined((words("log.how", move=Move(3, 1), short=words.value(Move(3, 1)).text), *more), " "),
        BODY * scale,
        setup.paper.inside,
    )

    box = frame.page(setup)[1]
    top = box.top + flow.height_of([how]) + 2 * scale
    # Speeds take Pythagoras, and large print needs the room for rows.
    plotted, large = not (words.young or setup.paper.large_print), setup.paper.large_print
    bottom = box.bottom - table.height() - (PLOT * plotted + 5) * scale
    rows = max(int((bottom - top - 11 * scale) / (ROW[words.notation] * scale)), 3)
    slow = ceil((SLOW_LAP + 0.5 * rules.restart) * max(circuit.pars))
    most = int((box.width + 2) / ((STRIP[words.notation] + 14 * large) * scale + 2))
    needed = ceil((slow + 1) / rows)
    drivers = min(max(most // needed, 1), players)
    each = max(needed, min(most // drivers, 2 * needed))
    across = min(drivers * each, most) if drivers * each > 1 else 2
    rows = min(rows, max(ceil((slow + 1) / each) + 8, int(rows * 0.75)))
    strips = [(driver, n) for driver in range(players) for n in range(each)]
    width = (box.width - 2 * (across - 1)) / across

    turns = max(slow, min(each * rows - 1, MOST_PLOTTED))
    pages = []
    for first in range(0, len(strips), across):
        page, _ = frame.page(setup)
        flow.draw_columns(page, box, 1, [how])
        for place, (driver, n) in enumerate(strips[first : first + across]):
            strip = Box(box.left + place * (width + 2), top, width, bottom - top)
            if n == 0 or place == 0:
                wide = min(each - n, across - place) * (width + 2) - 2
                _driver(page, strip._replace(width=wide), heat, driver)
            _strip(
                page, strip.below(top + 6.5 * scale), heat, driver, range(n * rows, (n + 1) * rows)
            )
        top_speed = max(move.length for move in moves_of(circuit.laps[0]))
        if plotted:
            Plot(
                page,
                Box(box.left, bottom + 3 * scale, box.width, PLOT * scale),
                turns,
                top_speed + 1,
            )
        table.draw(page, box.bottom - table.height())
        pages.append(page)
    return pages


def _across(page: Page, place: complex) -> complex:
    return complex(page.setup.across(place.real), place.imag)


def _driver(page: Page, box: Box, heat: Heat, driver: int) -> None:
    setup = page.setup
    middle = complex(box.left, box.top + 3 * setup.scale)
    where = setup.words("log.driver", ring=driver + 1, point=heat.circuit.track.starts[driver])
    size = BODY * setup.scale
    page.label(_across(page, middle), where, size, bold=True, align=setup.words.backward)
    used = setup.width(where, size, bold=True) + 2
    name = heat.names[driver] if driver < len(heat.names) else ""
    # A name with no room here is still in the classification, beside its ring.
    if name and len(tables.fitted(setup, name, size, box.width - used)[1]) <= 2:
        tables.write_fitted(page, _across(page, middle + used), name, size, box.width - used)
    elif not name and box.width - used > 10:
        page.lines([[_across(page, middle + x + 1.6j) for x in (used, box.width)]], 0.2)


def _strip(page: Page, box: Box, heat: Heat, driver: int, turns: range) -> None:
    """Turn 0 stands for the worked example, which is a first move from this driver's ring."""
    setup, words = page.setup, page.setup.words
    size, head = setup.smallest, 4.5 * setup.scale
    shares = YOUNG_SHARES if words.young else SHARES[words.notation]
    keys = [key for key in KEYS if key != "change" or not words.young]
    xs = [setup.across(box.left + box.width * sum(shares[:n])) for n in range(len(shares) + 1)]
    step = (box.height - head) / len(turns)
    ys = [box.top, *(box.top + head + n * step for n in range(len(turns) + 1))]
    tables.rule_off(page, xs, ys, Box(min(xs), box.top, box.width, head))
    middles = [(left + right) / 2 for left, right in pairwise(xs)]
    for x, key in zip(middles, keys, strict=True):
        page.label(complex(x, box.top + head / 2), words(f"log.{key}"), size)
    for turn, y in zip(turns, ys[1:], strict=False):
        if turn:
            page.label(complex(middles[0], y + step / 2), str(turn), size, setup.style.soft)
            continue
        start, first = heat.circuit.laps[driver][:2]
        # Straight ahead, the examples cannot collide if every driver copies them.
        if heat.circuit.track.on_road(ahead := start.after(heat.circuit.track.start.forward)):
            first = ahead
        cells: tuple[Value, ...] = (
            words.text("log.example"),
            *[start.to(first)] * (len(keys) - 2),
            first,
        )
        for x, cell in zip(middles, cells, strict=True):
            page.label(complex(x, y + step / 2), (words.value(cell),), size, bold=True)
