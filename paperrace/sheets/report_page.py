"""A refereed race: the cars' lines on the track, their speeds, and the classification."""

from cmath import rect
from collections.abc import Sequence
from math import tau

from paperrace.engine.race import Result, ranking
from paperrace.engine.rules import Rules, Vector
from paperrace.paper import AXIS
from paperrace.sheets import tables
from paperrace.sheets.board import Board, centred_board
from paperrace.sheets.frame import Frame
from paperrace.sheets.page import Box, Look, Page
from paperrace.sheets.plot import Plot, car_line
from paperrace.sheets.signs import Signs
from paperrace.sheets.styles import WHITE
from paperrace.sheets.text import BODY, Rich

PLOT = 40
SAMPLE = 12  # mm of each car's line, beside its name


def report_page(look: Look, rules: Rules, results: Sequence[Result], facts: Rich) -> Page:
    words, scale, track = look.words, look.scale, rules.track
    page, box = Frame(words.text("race.title"), track.name, facts).page(look)
    order = ranking(results)
    rows = [_row(look, results[car]) for car in order]
    table = tables.Classification(look, tables.FULL[1:], rows, first="rank", name_indent=SAMPLE + 2)
    room = box.height - table.height() - (PLOT + AXIS + 15) * scale
    unit = min(box.width / track.size[0], room / track.size[1], 10)
    board = centred_board(page, track, box, unit)
    board.ground()
    gates = isinstance(rules, Vector)
    board.lines(gates=gates, dots=False)
    Signs(board).all(None, gates=gates)
    with page.clipped([board.box.corners]):
        for car, result in enumerate(results):
            # Each line is set off a little, or one would hide another where cars take the same way.
            aside = rect(0.55 * board.pen, tau * (car / len(results) + 1 / 8))
            _draw_car(board, car, result, aside if len(results) > 1 else 0)

    y = board.box.bottom + (AXIS + 5) * scale
    page.write(complex(box.left, y), words("race.plot"), 1.15 * BODY * scale, bold=True)
    turns, top = max(r.turns for r in results), max(r.max_speed for r in results)
    plot = Plot(page, Box(box.left, y + scale, box.width, PLOT * scale), turns, top)
    for car, result in enumerate(results):
        path = plot.path(result.speeds)
        car_line(page, car, path, 1.4, marks=path[1 :: turns // 100 + 1])
    y += (PLOT + 6) * scale
    page.write(complex(box.left, y), words("race.classification"), 1.15 * BODY * scale, bold=True)
    for car, middle in zip(order, table.draw(page, y + 2 * scale), strict=True):
        left = complex(table.edges[1] + tables.PADDING, middle)
        car_line(page, car, (left, left + SAMPLE), 1.7, marks=[left + SAMPLE / 2])
    return page


def _draw_car(board: Board, car: int, result: Result, aside: complex) -> None:
    page = board.page
    marks = [board.at(c.point) + aside for c in result.trail]
    if result.crash is None:
        car_line(page, car, marks, 1.6 * board.pen)
        return
    crash = board.at((float(result.crash.x), float(result.crash.y)))
    car_line(page, car, [*marks, crash], 1.6 * board.pen, marks=marks)
    cross = [
        (crash - arm, crash + arm) for arm in (1.5 * board.pen * way for way in (1 + 1j, 1 - 1j))
    ]
    page.lines(cross, 1.3 * board.pen, WHITE)
    page.lines(cross, 0.65 * board.pen, board.style.car(car))


def _row(look: Look, result: Result) -> list[str]:
    figures = (result.distance, result.speed, result.average_speed, result.max_speed)
    rank = str(result.rank) if result.rank else look.words.text(f"status.{result.status}")
    return [
        rank,
        result.entry.player,
        str(result.turns),
        *(look.words.decimal(f, 2) for f in figures),
    ]
