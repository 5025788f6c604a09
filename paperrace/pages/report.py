"""A refereed race: the cars' lines on the track, their speeds, and the classification."""

from cmath import rect
from collections.abc import Sequence
from math import tau

from paperrace.game.driving import Game
from paperrace.game.race import Result, ranking
from paperrace.pages.parts import tables
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot, car_line
from paperrace.pages.parts.signs import lay_out
from paperrace.paper import AXIS
from paperrace.render.marks import WHITE, Box
from paperrace.render.rich_text import BODY, Rich

PLOT = 40
SAMPLE = 12  # mm of each car's line, beside its name


def report_page(setup: PageSetup, game: Game, results: Sequence[Result], facts: Rich) -> Page:
    words, scale, track = setup.words, setup.scale, game.track
    page, box = Frame(words.text("race.title"), track.name, facts).page(setup)
    order, drivers = ranking(results), _drivers(game, results)
    rows = [_row(setup, results[car]) for car in order]
    columns = ("rounds" if game.rules.restart else "turns", *tables.FULL[2:])
    table = tables.Classification(setup, columns, rows, first="rank", name_indent=SAMPLE + 2)
    room = box.height - table.height() - (PLOT + AXIS + 15) * scale
    unit = min(box.width / track.size[0], room / track.size[1], 10)
    board = centred_board(page, track, box, unit)
    board.ground()
    trails = [board.path(result.points) for result in results if len(result.points) > 1]
    lay_out(board, game, None, dots=False, trails=trails)
    with page.clipped([board.box.corners]):
        for car, result in enumerate(results):
            # Each line is set off a little, or one would hide another where cars take the same way.
            aside = rect(0.55 * board.pen, tau * (car / len(results) + 1 / 8))
            _draw_car(board, drivers[car], result, aside if len(results) > 1 else 0)

    def heading(key: str, y: float) -> None:
        place = complex(setup.across(box.left), y)
        page.write(place, words(key), 1.15 * BODY * scale, bold=True, align=words.backward)

    y = board.box.bottom + (AXIS + 5) * scale
    heading("race.plot", y)
    turns, top = max(r.turns for r in results), max(r.max_speed for r in results)
    plot = Plot(page, Box(box.left, y + scale, box.width, PLOT * scale), turns, top)
    for car, result in zip(drivers, results, strict=True):
        path = plot.path(result.speeds)
        car_line(page, car, path, 2 * scale, marks=path[1 :: turns // 100 + 1])
    y += (PLOT + 6) * scale
    heading("race.classification", y)
    for car, middle in zip(order, table.draw(page, y + 2 * scale), strict=True):
        first = table.edges[1] + tables.PADDING
        ends = [complex(setup.across(x), middle) for x in (first, first + SAMPLE)]
        car_line(page, drivers[car], ends, 2.8 * scale, marks=[sum(ends) / 2])
    return page


def _drivers(game: Game, results: Sequence[Result]) -> list[int]:
    """Each car keeps the mark that its ring has on the sheet, unless cars share a ring."""
    rings = {point: n for n, point in enumerate(game.track.starts)}
    own = [rings[result.points[0]] for result in results if result.points[0] in rings]
    return own if len(set(own)) == len(results) else list(range(len(results)))


def _draw_car(board: Board, car: int, result: Result, aside: complex) -> None:
    page = board.page
    marks = [board.at(point) + aside for point in result.points]
    car_line(page, car, marks, 2.3 * board.pen)
    for turn in result.log:
        if turn.crash:
            crash = board.at((float(turn.crash.x), float(turn.crash.y)))
            car_line(page, car, [board.at(turn.car.point) + aside, crash], 0, marks=())
            arms = (1.5 * board.pen * way for way in (1 + 1j, 1 - 1j))
            cross = [(crash - arm, crash + arm) for arm in arms]
            page.lines(cross, 1.3 * board.pen, WHITE)
            page.lines(cross, 0.65 * board.pen, board.style.car(car))


def _row(setup: PageSetup, result: Result) -> list[str]:
    figures = (result.distance, result.speed, result.average_speed, result.max_speed)
    rank = str(result.rank) if result.rank else setup.words.text(f"status.{result.status}")
    return [
        rank,
        result.player,
        str(result.turns),
        *(setup.words.decimal(f, 2) for f in figures),
    ]
