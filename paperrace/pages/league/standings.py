"""The table for the wall: each driver's rank, how they moved, their scores and their total."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from paperrace.pages.league.rows import shared_out, size_in
from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import LEFT, Page, PageSetup
from paperrace.pages.parts.tables import RULE_WIDTH, Cells, write_fitted
from paperrace.render.marks import BLACK, POINT, WHITE, Box
from paperrace.render.rich_text import joined, rich
from paperrace.season.standings import POINTS, POINTS_WITH_NO_RANK
from paperrace.season.wall import TableRow, Wall

RANK, GAIN, NAME, FIRST_SCORE = range(4)  # columns; the total is the last
HEAD, HEAD_SIZE, NOTE_SIZE = 11, 9, 9
LARGEST_SIZE = 17
# Widths, in font sizes.
RANK_WIDTH, GAIN_WIDTH, LEAST_NAME_WIDTH, LEAST_SCORE_WIDTH, SCORE_WIDTH = 2.4, 2.6, 9, 1.6, 2.6


def standings_pages(setup: PageSetup, frame: Frame, wall: Wall, length: int) -> Iterator[Page]:
    """Yield the table, with a column for each of the season's `length` rounds."""
    notes = _notes(setup)
    head = HEAD * setup.scale
    room = frame.box(setup).height - head - flow.column_height(notes) - 5
    pages, row_height = shared_out(setup, wall.table, room)
    xs, size = _columns(setup, length, min(size_in(row_height), LARGEST_SIZE * setup.scale))
    for rows in pages:
        page, box = frame.page(setup)
        ys = [box.top, *(box.top + head + n * row_height for n in range(len(rows) + 1))]
        cells = Cells(xs, ys)
        _draw_head(page, cells, size)
        for n, row in enumerate(rows, 1):
            _draw_row(page, cells, n, row, size)
        flow.draw_column(page, complex(box.left, ys[-1] + 3), notes)
        yield page


def _notes(setup: PageSetup) -> list[Block]:
    """Return the lines that say how points are scored."""
    words = setup.words
    points = words.text("direction.between").join(map(str, POINTS))
    scoring = words("league.scoring", points=points, out=POINTS_WITH_NO_RANK)
    text = joined((scoring, words("league.left_out"), words("league.gains")), " ")
    return flow.paragraph(setup, text, setup.size_for_paper(NOTE_SIZE), setup.paper.inside)


def _columns(setup: PageSetup, length: int, size: float) -> tuple[Sequence[float], float]:
    """Return the places of the lines between the columns, and the size of type that fits them."""
    heading = setup.width(setup.words("league.total"), setup.size_for_paper(HEAD_SIZE), bold=True)
    total_width = max(heading + 4, 16 * setup.scale)
    room = setup.paper.inside - total_width
    least = RANK_WIDTH + GAIN_WIDTH + LEAST_NAME_WIDTH + length * LEAST_SCORE_WIDTH
    em = min(size * POINT, room / least)
    score_width = min(LEAST_SCORE_WIDTH * em + (room - least * em) / (length + 2), SCORE_WIDTH * em)
    name_width = room - (RANK_WIDTH + GAIN_WIDTH) * em - length * score_width
    widths = [RANK_WIDTH * em, GAIN_WIDTH * em, name_width, *[score_width] * length, total_width]
    return list(accumulate(widths, initial=setup.paper.left)), em / POINT


def _draw_head(page: Page, cells: Cells, size: float) -> None:
    setup, as_read = page.setup, page.as_read
    words = setup.words
    head_size = setup.size_for_paper(HEAD_SIZE)
    upper, lower = (cells.ys[1] - drop * setup.scale for drop in (7.4, 2.8))
    total = len(cells.xs) - 2
    for column, key in ((RANK, "table.rank"), (NAME, "exercises.name")):
        as_read.label(
            complex(cells.xs[column] + 1, lower), words(key), head_size, bold=True, align=LEFT
        )
    over_scores = complex((cells.xs[FIRST_SCORE] + cells.xs[total]) / 2, upper)
    as_read.label(over_scores, words("league.round"), head_size, bold=True)
    for number, column in enumerate(range(FIRST_SCORE, total), 1):
        place = complex(cells.middle(column, 0).real, lower)
        as_read.label(place, str(number), min(head_size, size), bold=True)
    place = complex(cells.middle(total, 0).real, lower)
    as_read.label(place, words("league.total"), head_size, bold=True)
    as_read.lines([(complex(cells.xs[0], cells.ys[1]), complex(cells.xs[-1], cells.ys[1]))], 0.6)


def _draw_row(page: Page, cells: Cells, n: int, row: TableRow, size: float) -> None:
    style, as_read = page.setup.style, page.as_read
    em = size * POINT
    xs, top, bottom = cells.xs, cells.ys[n], cells.ys[n + 1]
    total = len(xs) - 2
    if not style.white_grass:
        behind_total = Box(xs[total], top + 0.3, xs[-1] - xs[total], bottom - top - 0.3)
        page.fill([as_read.box(behind_total).corners], style.tint)
    as_read.lines([(complex(xs[0], bottom), complex(xs[-1], bottom))], RULE_WIDTH, style.soft)
    leads = row.rank == 1
    if leads:
        page.dots([as_read.place(cells.middle(RANK, n))], 1.35 * em, style.accent)
    as_read.label(cells.middle(RANK, n), str(row.rank), size, WHITE if leads else BLACK, bold=True)
    _draw_gain(page, cells.start(GAIN, n), row.gained, size)
    name = rich(row.name, bold=leads)
    write_fitted(
        page, cells.start(NAME, n) + 1, name, size, xs[NAME + 1] - xs[NAME] - 2, bottom - top
    )
    for index, score in enumerate(row.scores):
        place = cells.middle(FIRST_SCORE + index, n)
        is_left_out = index == row.left_out
        as_read.label(place, str(score), size, style.soft if is_left_out else BLACK)
        if is_left_out:
            slant = em * complex(0.55, -0.38)
            as_read.lines([(place - slant, place + slant)], 0.05 * em, style.soft)
    as_read.label(cells.middle(total, n), str(row.total), size, bold=True)


def _draw_gain(page: Page, start: complex, gained: int, size: float) -> None:
    """Draw a black triangle that points up for a rise, or a white one down for a fall."""
    if not gained:
        return
    em = size * POINT
    centre = page.as_read.place(start + 0.45 * em)
    tip = -1j if gained > 0 else 1j
    triangle = [centre + 0.3 * em * corner for corner in (tip, 1.1 - tip, -1.1 - tip)]
    if gained > 0:
        page.fill([triangle])
    page.lines([triangle], 0.05 * em, closed=True)
    page.as_read.label(
        start + em, str(abs(gained)), max(0.8 * size, min(size, page.setup.smallest)), align=LEFT
    )
