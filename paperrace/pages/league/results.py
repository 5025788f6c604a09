"""The teacher's page on which to write a round's results, in the order in which they are typed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil

from paperrace.pages.parts import flow
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.tables import Cells, write_fitted
from paperrace.pages.seating import Seats
from paperrace.render.marks import Box
from paperrace.render.rich_text import rich

COLUMNS = 2  # of tables on a page
SIZE, HEAD_SIZE = 10.5, 8.5
HEAD = 7
LOWEST_ROW, TALLEST_ROW = 6.5, 11
HEAT, NAME = 0, 1
SHARES = (0.15, 0.51, 0.17, 0.17)  # of a table's width
HEADINGS = ("league.heat_heading", "exercises.name", "table.rank", "table.turns")


def results_pages(setup: PageSetup, frame: Frame, heats: Sequence[Seats]) -> Iterator[Page]:
    words, size = setup.words, setup.size_for_paper(SIZE - 1)
    out = words.entry("league.out")[0]
    lines = [words("league.how_rank", out=out), words("league.how_turns"), words("league.how_next")]
    how = flow.listed(setup, lines, size, setup.paper.inside, numbered=False)
    above = flow.column_height(how) + 5
    room = frame.box(setup).height - above - HEAD * setup.scale - 2
    tables = _tables_of(heats, most_rows=int(room / (LOWEST_ROW * setup.scale)))
    most_rows = max(sum(len(seats.names) for seats in table) for table in tables)
    row_height = min(room / max(most_rows, 1), TALLEST_ROW * setup.scale)
    width = flow.column_width(setup.paper.inside, COLUMNS)
    for first in range(0, len(tables), COLUMNS):
        page, box = frame.page(setup)
        flow.draw_column(page, complex(box.left, box.top + 1), how)
        for n, table in enumerate(tables[first : first + COLUMNS]):
            corner = complex(box.left + n * (width + flow.GUTTER), box.top + above)
            _draw_table(page, corner, width, row_height, table)
        yield page


def _tables_of(heats: Sequence[Seats], most_rows: int) -> list[Sequence[Seats]]:
    """Return whole heats in tables of about one length, on as few pages as may be."""
    largest = max(len(seats.names) for seats in heats)
    heats_a_page = COLUMNS * max(most_rows // max(largest, 1), 1)
    count = COLUMNS * ceil(len(heats) / heats_a_page)
    each = ceil(len(heats) / count)
    return [heats[first : first + each] for first in range(0, len(heats), each)]


def _draw_table(
    page: Page, corner: complex, width: float, row_height: float, heats: Sequence[Seats]
) -> None:
    setup, as_read = page.setup, page.as_read
    size = setup.size_for_paper(SIZE)
    xs = list(accumulate((share * width for share in SHARES), initial=corner.real))
    top = corner.imag + HEAD * setup.scale
    head = Cells(xs, (corner.imag, top))
    head.draw(as_read)
    for column, key in enumerate(HEADINGS):
        heading = rich(setup.words.text(key), bold=True)
        room = SHARES[column] * width - 2
        write_fitted(
            page,
            head.start(column, 0) + 1,
            heading,
            setup.size_for_paper(HEAD_SIZE),
            room,
            top - corner.imag,
        )
    for seats in heats:
        rows = Cells(xs[NAME:], [top + n * row_height for n in range(len(seats.names) + 1)])
        rows.draw(as_read, shaded_head=False)
        box = Box(corner.real, top, width, rows.ys[-1] - top)
        as_read.lines([box.corners], 0.5, closed=True)
        number_place = complex(head.middle(HEAT, 0).real, box.centre.imag)
        as_read.label(number_place, str(seats.number), 1.4 * size, bold=True)
        for ring, name in enumerate(seats.names):
            start = rows.start(0, ring)
            driver_mark(page, ring, as_read.place(start + 3), 3)
            write_fitted(page, start + 6, name, size, SHARES[NAME] * width - 7, row_height)
        top = box.bottom
