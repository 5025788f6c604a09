"""A refereed race: the cars' lines on the track, their speeds, and the classification."""

from cmath import rect
from collections.abc import Sequence
from dataclasses import replace
from math import tau

from paperrace.game.driving import Game
from paperrace.game.race import Result, ranking
from paperrace.messages import Message
from paperrace.pages.parts import classification, flow
from paperrace.pages.parts.board import Board, centred_board
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.classification import Classification, Standing
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.layers import lay_out
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.plot import SpeedPlot, draw_car_line
from paperrace.pages.parts.shapes import crosses
from paperrace.pages.parts.words import PrintedWording, Words
from paperrace.paper import AXIS
from paperrace.render.marks import WHITE, Box
from paperrace.render.rich_text import BODY, Rich

ABOVE_BOARD = 2
PLOT_HEIGHT = 34
HEADINGS_HEIGHT = 15  # of the plot's and the table's, with their gaps
LARGEST_UNIT = 10
SAMPLE_LENGTH = 12  # of each car's line, beside its name
MOST_PLOT_MARKS = 100  # for one car
STORY_COLUMNS = 2


def report_pages(
    setup: PageSetup,
    game: Game,
    results: Sequence[Result],
    stories: Sequence[Sequence[Message]],
    outcome: Sequence[Message],
    facts: Rich,
) -> list[Page]:
    """Return the report: one page, unless there are very many crashes to explain."""
    scale = setup.scale
    frame = Frame(setup.words.text("race.title"), game.track.name, facts)
    page, box = frame.page(setup)
    box = box.below(box.top + ABOVE_BOARD * scale)
    drivers = _drivers_of(game, results)
    ranked = ranking(results)
    table = Classification(
        setup,
        columns=(classification.turns_column(game.rules), *classification.FIGURES),
        rows=tuple(_standing(setup.words, results[car]) for car in ranked),
        numbered_by="rank",
        name_indent=SAMPLE_LENGTH + 2,
    )
    width = flow.column_width(box.width, STORY_COLUMNS)
    story_blocks = []
    for car in ranked:
        story_blocks += _story(setup, drivers[car], stories[car], width)
    if outcome:
        first, *others = flow.paragraph(setup, _worded(setup, outcome), BODY * scale, width)
        story_blocks += [replace(first, space_above=2.5 * scale), *others]

    # The board and the stories share the rest, of which the stories get half at most.
    room = box.height - table.height() - (PLOT_HEIGHT + AXIS + HEADINGS_HEIGHT) * scale
    story_columns = flow.balanced(story_blocks, STORY_COLUMNS, room / 2)
    stories_height = flow.tallest(story_columns) if story_columns else room / 2
    room -= stories_height + 3 * scale
    columns, rows = game.track.size
    unit = min(box.width / columns, room / rows, LARGEST_UNIT)
    board = centred_board(page, game.track, box, unit)
    _draw_race(board, game, results, drivers)

    baseline = board.box.bottom + (AXIS + 5) * scale
    _write_heading(page, "race.plot", baseline)
    plot_box = Box(box.left, baseline + scale, box.width, PLOT_HEIGHT * scale)
    _draw_speeds(page, plot_box, results, drivers)
    baseline += (PLOT_HEIGHT + 6) * scale
    _write_heading(page, "race.classification", baseline)
    for car, start in zip(ranked, table.draw(page, baseline + 2 * scale), strict=True):
        ends = [page.as_read.place(start), page.as_read.place(start + SAMPLE_LENGTH)]
        draw_car_line(page, drivers[car], ends, [sum(ends) / 2], 2.8 * scale)
    below = box.below(baseline + 5 * scale + table.height())
    rest = flow.pour(page, below, STORY_COLUMNS, story_blocks)
    return [page, *flow.further_pages(setup, frame, STORY_COLUMNS, rest)]


def _drivers_of(game: Game, results: Sequence[Result]) -> list[int]:
    """Return whose mark each car gets: that of its ring on the sheet, if each has its own ring."""
    rings = {point: n for n, point in enumerate(game.track.starts)}
    starts = [result.points[0] for result in results]
    if len(rings.keys() & starts) == len(results):
        return [rings[start] for start in starts]
    return list(range(len(results)))


def _standing(words: Words, result: Result) -> Standing:
    rank = str(result.rank) if result.rank else words.text(f"status.{result.status}")
    figures = (result.distance, result.speed, result.average_speed, result.max_speed)
    decimals = (words.decimal(figure, places=2) for figure in figures)
    return Standing(rank, result.player, (str(result.turns), *decimals))


def _story(setup: PageSetup, driver: int, story: Sequence[Message], width: float) -> list[Block]:
    """Return what became of one car, in the terminal's words, behind its driver's mark."""
    text = _worded(setup, story)
    indent = 4.5 * setup.scale
    first, *rest = flow.paragraph(setup, text, BODY * setup.scale, width, indent=indent)

    def draw_with_mark(page: Page, corner: complex) -> None:
        line = Box(corner.real, corner.imag, width, first.height)
        centre = complex(line.left + 0.35 * indent, line.centre.imag)
        driver_mark(page, driver, page.as_read_in(line).place(centre), 2.6 * setup.scale)
        first.draw(page, corner)

    return [replace(first, draw=draw_with_mark, space_above=1.5 * setup.scale), *rest]


def _worded(setup: PageSetup, sentences: Sequence[Message]) -> str:
    wording = PrintedWording(setup.words)
    return " ".join(str(wording.word(sentence)) for sentence in sentences)


def _write_heading(page: Page, key: str, baseline: float) -> None:
    setup = page.setup
    size = flow.HEADING * BODY * setup.scale
    page.as_read.write(complex(setup.paper.left, baseline), setup.words(key), size, bold=True)


def _draw_race(board: Board, game: Game, results: Sequence[Result], drivers: list[int]) -> None:
    """Draw the board, with every car's line on it."""
    board.ground()
    trails = [board.path(result.points) for result in results if len(result.points) > 1]
    lay_out(board, game, None, dots=False, trails=trails)
    with board.page.clipped([board.box.corners]):
        for car, result in enumerate(results):
            aside = 0j
            if len(results) > 1:  # or one line would hide another where cars take the same way
                aside = rect(0.55 * board.pen, tau * (car / len(results) + 1 / 8))
            _draw_drive(board, drivers[car], result, aside)


def _draw_drive(board: Board, driver: int, result: Result, aside: complex) -> None:
    """Draw one car's line, set off by `aside`, with a cross wherever it crashed."""
    page = board.page
    places = [place + aside for place in board.path(result.points)]
    draw_car_line(page, driver, places, places, 2.3 * board.pen)
    for turn in result.log:
        if turn.crash:
            crash = board.at((float(turn.crash.x), float(turn.crash.y)))
            draw_car_line(page, driver, [board.at(turn.car.point) + aside, crash], (), 0)
            cross = crosses([crash], 1.5 * board.pen)
            page.lines(cross, 1.3 * board.pen, WHITE)
            page.lines(cross, 0.65 * board.pen, board.style.car(driver))


def _draw_speeds(page: Page, box: Box, results: Sequence[Result], drivers: list[int]) -> None:
    turns = max(result.turns for result in results)
    plot = SpeedPlot(page, box, turns, max(result.max_speed for result in results))
    plot.draw_axes()
    turns_a_mark = turns // MOST_PLOT_MARKS + 1
    for driver, result in zip(drivers, results, strict=True):
        path = plot.path(result.speeds)
        draw_car_line(page, driver, path, path[1::turns_a_mark], 2 * page.setup.scale)
