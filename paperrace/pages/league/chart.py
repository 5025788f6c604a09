"""The season for the wall: as a race in which each score is a move, and each round's record."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from paperrace.pages.league.rows import shared_out, size_in
from paperrace.pages.parts import flow
from paperrace.pages.parts.cars import draw_car
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import RULE_WIDTH, write_fitted
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import Rich, rich
from paperrace.season.wall import FewestTurns, TableRow, Wall

SIZE, LARGEST_SIZE = 10, 14
NAMES_SHARE = 0.26  # of the width
AXIS_HEIGHT = 6
TICK_STEPS = (5, 10, 20)  # in points
LEAST_TICK_GAP = 12  # mm
MOST_HOLDERS = 6  # of a record, who are named
RECORD_STEP = 1.65  # from one row to the next, in font sizes
RECORD_SHARES = (0.11, 0.21, 0.1, 0.18, 0.4)  # of the width: round, track, par, turns and names


def season_pages(setup: PageSetup, frame: Frame, wall: Wall) -> list[Page]:
    """Return the records and the chart, on one page if they fit."""
    words, width = setup.words, setup.paper.inside
    size = setup.size_for_paper(SIZE)
    records = flow.section(setup, words.text("league.fewest"), size, width, _records(setup, wall))
    legend = flow.paragraph(setup, words("league.chart_legend"), size, width)
    heading = flow.set_apart(flow.section(setup, words.text("league.chart"), size, width, legend))
    room = frame.box(setup).height - flow.TOP_GAP - flow.NOTICE * setup.scale
    room -= flow.column_height(heading) + AXIS_HEIGHT * setup.scale + 4
    pages, lane = shared_out(setup, wall.table, room - flow.column_height(records) - 6)
    if len(pages) > 1:
        pages, lane = shared_out(setup, wall.table, room)
    blocks = list(records)
    for rows in pages:
        draw = partial(_draw_chart, rows, wall.table[0].total, lane)
        chart = Block(AXIS_HEIGHT * setup.scale + lane * len(rows), draw, space_above=1)
        blocks += [*heading, *flow.kept_with_previous([chart])]
    return flow.further_pages(setup, frame, 1, blocks)


def _records(setup: PageSetup, wall: Wall) -> list[Block]:
    """Return a line of headings, and a line for each round."""
    words = setup.words
    keys = ("league.round", "league.track", "league.par", "table.turns", "league.driven_by")
    rows = [[rich(words.text(key), bold=True) for key in keys]]
    rows += [_record_cells(setup, n, record) for n, record in enumerate(wall.records, 1)]
    size = setup.size_for_paper(SIZE)
    height = RECORD_STEP * size * POINT
    return [Block(height, partial(_draw_record, cells, size, height)) for cells in rows]


def _record_cells(setup: PageSetup, number: int, record: FewestTurns) -> list[Rich]:
    words = setup.words
    if record.turns is None:
        turns = rich("–")
    elif record.turns == record.par:
        turns = rich(str(record.turns), bold=True)
    else:
        turns = words("league.over_par", turns=record.turns, over=record.turns - record.par)
    holders = _holders(setup, record.names)
    return [rich(str(number)), rich(record.track_name), rich(str(record.par)), turns, rich(holders)]


def _holders(setup: PageSetup, names: Sequence[str]) -> str:
    """Return as many names as can be read in their column, and the count of the others."""
    words = setup.words
    room = RECORD_SHARES[-1] * setup.paper.inside - 2
    text = ""
    for count in range(min(len(names), MOST_HOLDERS), 0, -1):
        text = words.text("direction.between").join(names[:count])
        if count < len(names):
            text = words.text("league.and_more", names=text, n=len(names) - count)
        if setup.width(text, setup.size_for_paper(SIZE - 1.5)) <= room:
            break
    return text


def _draw_record(
    cells: Sequence[Rich], size: float, height: float, page: Page, corner: complex
) -> None:
    width = page.setup.paper.inside
    start = corner + 0.5j * height
    for text, share in zip(cells, RECORD_SHARES, strict=True):
        write_fitted(page, start, text, size, share * width - 2, height)
        start += share * width
    under = corner + 1j * height
    page.lines([(under, under + width)], RULE_WIDTH, page.setup.style.soft)


def _draw_chart(
    rows: Sequence[TableRow], most: int, lane: float, page: Page, corner: complex
) -> None:
    """Draw a lane for each driver, under an axis that reaches `most` points."""
    setup, as_read = page.setup, page.as_read
    names_width = NAMES_SHARE * setup.paper.inside
    size = min(size_in(lane), LARGEST_SIZE * setup.scale)
    car = 0.85 * min(lane, 9 * setup.scale)  # about half of its length
    top = corner.imag + AXIS_HEIGHT * setup.scale
    left = corner.real + names_width
    road = Box(left, top, setup.paper.right - left, lane * len(rows))
    unit = (road.width - 2 * car) / max(most, 1)
    _draw_road(page, road, unit, most)
    for n, row in enumerate(rows):
        start = complex(road.left, top + (n + 0.5) * lane)
        write_fitted(page, start - names_width, row.name, size, names_width - 2, lane)
        points = [as_read.place(start + unit * total) for total in _running_totals(row)]
        moves = pairwise(points)
        page.arrows(moves, 0.06 * car + 0.1, min(0.42 * car, 0.8 * unit))
        ahead = -car if as_read.backward else car
        draw_car(page, n, points[-1] + ahead, complex(ahead))


def _running_totals(row: TableRow) -> Iterator[int]:
    """Yield 0, and then the total after each score that adds to it."""
    total = 0
    yield total
    for index, score in enumerate(row.scores):
        if score and index != row.left_out:
            total += score
            yield total


def _draw_road(page: Page, road: Box, unit: float, most: int) -> None:
    """Draw the start line, and a numbered line every few points."""
    setup, as_read = page.setup, page.as_read
    size = setup.size_for_paper(SIZE - 2)
    step = next((step for step in TICK_STEPS if step * unit >= LEAST_TICK_GAP), TICK_STEPS[-1])
    dash = (0.3, 0.9) if setup.style.white_grass else ()  # A copier has no grey.
    for points in range(0, most + 1, step):
        x = road.left + unit * points
        line = [as_read.place(complex(x, y)) for y in (road.top, road.bottom)]
        page.lines([line], setup.style.hairline, setup.style.grid, dash=dash)
        as_read.label(complex(x, road.top - 2.5 * setup.scale), str(points), size)
    top_left, top_right, bottom_right, bottom_left = road.corners
    as_read.lines([(top_right, top_left, bottom_left, bottom_right)], 0.5)
