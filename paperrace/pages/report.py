"""A refereed race: the cars' lines on the track, their speeds, and the classification."""

from cmath import rect
from collections.abc import Sequence
from dataclasses import replace
from math import tau

from paperrace.game.driving import Game
from paperrace.game.race import Result, ranking
from paperrace.messages import Message
from paperrace.pages.parts import flow, tables
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.layers import lay_out
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import Plot, car_line
from paperrace.pages.parts.words import PrintedWording
from paperrace.paper import AXIS
from paperrace.render.marks import WHITE, Box
from paperrace.render.rich_text import BODY, Rich

PLOT = 34
SAMPLE = 12  # mm of each car's line, beside its name


def report_pages(
    setup: PageSetup,
    game: Game,
    results: Sequence[Result],
    stories: Sequence[Sequence[Message]],
    facts: Rich,
) -> list[Page]:
    """One page, unless there are very many crashes to explain."""
    words, scale, track = setup.words, setup.scale, game.track
    frame = Frame(words.text("race.title"), track.name, facts)
    page, box = frame.page(setup)
    order, drivers = ranking(results), _drivers(game, results)
    rows = [_row(setup, results[car]) for car in order]
    columns = ("rounds" if game.rules.restart else "turns", *tables.FULL[2:])
    table = tables.Classification(setup, columns, rows, first="rank", name_indent=SAMPLE + 2)
    room = box.height - table.height() - (PLOT + AXIS + 15) * scale
    width = flow.column_width(box.width, 2)
    told = [block for car in order for block in _story(setup, drivers[car], stories[car], width)]
    columns_told = flow.balanced(told, 2, room / 2)
    room -= (flow.height_of(columns_told) if columns_told else room / 2) + 3 * scale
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
    below = box.below(y + 5 * scale + table.height())
    return [page, *flow.further_pages(setup, frame, 2, flow.pour(page, below, 2, told))]


def _story(setup: PageSetup, driver: int, story: Sequence[Message], width: float) -> list[Block]:
    """What became of one car, in the terminal's words, behind its driver's mark."""
    wording, size, indent = PrintedWording(setup.words), BODY * setup.scale, 4.5 * setup.scale
    text = " ".join(str(wording.word(sentence)) for sentence in story)
    first, *rest = flow.paragraph(setup, text, size, width, indent=indent)

    def draw(page: Page, corner: complex) -> None:
        x = width - 0.35 * indent if setup.words.backward else 0.35 * indent
        driver_mark(page, driver, corner + complex(x, 0.5 * first.height), 2.6 * setup.scale)
        first.draw(page, corner)

    return [replace(first, draw=draw, lead=1.5 * setup.scale), *rest]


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
