"""Headings, paragraphs and pictures that flow down columns, and on to further pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import RIGHT, AsRead, Page, PageSetup
from paperrace.render.direction import reads_backward
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY, Rich, has_column, is_tall, plain, rich

GUTTER = 4.5
# In font sizes.
LEADING = 1.18
TALL_LEADING = 1.36  # for scripts that reach further up and down
COLUMN_VECTOR_ROOM = 0.45  # what a line with one needs on top of its leading
ASCENT = 0.88  # from the top of a line to its baseline
PARAGRAPH_GAP = 0.25  # at the usual leading; it grows with that
HEADING = 1.15  # the size of a heading
NOTICE = 4.5  # the height of the line that says that there is more
TALL_COLUMN = 100  # in one so tall, a bad break is better than no words at all
TOP_GAP = 2  # between the head of a further page and its words

# What it costs to begin a column at each of these, in mm of height.
AT_SECTION = 0
AT_PARAGRAPH = 7
AT_LINE = 16  # of a long paragraph; a short one is never broken
AT_LONE_LINE = 32  # which would part a paragraph's first or last line from the rest
NEVER = 1000
UNEVENNESS = 1e-5  # of a column's height squared: just enough to prefer even ones in a tie
SHORT_PARAGRAPH = 7  # lines, at most


@dataclass(frozen=True)
class Block:
    """A line or a picture in a column. `draw` takes the page and the top left corner."""

    height: float
    draw: Callable[[Page, complex], object]
    space_above: float = 0  # unless it heads a column
    break_cost: float = AT_PARAGRAPH  # of beginning a column with it


Columns = list[Sequence[Block]]


def column_width(width: float, count: int) -> float:
    """Return the width of each of `count` columns that share `width`."""
    return (width - GUTTER * (count - 1)) / count


def column_height(blocks: Sequence[Block]) -> float:
    if not blocks:
        return 0
    return sum(block.height + block.space_above for block in blocks) - blocks[0].space_above


def tallest(columns: Iterable[Sequence[Block]]) -> float:
    """Return the height of the tallest column."""
    return max(map(column_height, columns))


def space(height: float) -> Block:
    """Return a block that only leaves a gap."""
    return Block(0, lambda page, corner: None, space_above=height)


def kept_with_previous(blocks: Iterable[Block]) -> list[Block]:
    """Return the blocks so that no column may begin with one of them."""
    return [replace(block, break_cost=NEVER) for block in blocks]


def paragraph(
    setup: PageSetup,
    text: str | Rich,
    size: float,
    width: float,
    *,
    bullet: str = "",
    indent: float = 0,
    leading: float = LEADING,
) -> list[Block]:
    """Return a block for each line of the text. The `bullet` hangs in the first line's indent."""
    em = size * POINT
    backward = _runs_backward(setup, plain(rich(text)))
    lines = setup.wrap(text, size, width - indent)

    def draw(line: Rich, bullet: str, baseline: float, page: Page, corner: complex) -> None:
        as_read = AsRead(page, corner.real, corner.real + width, backward)
        start = corner + 1j * baseline
        if bullet:
            as_read.write(start, bullet, size, setup.style.accent, bold=True)
        as_read.write(start + indent, line, size, backward=backward)

    blocks = []
    for n, line in enumerate(lines):
        extra = em * (_leading_of(line, leading, backward) - LEADING)
        height = LEADING * em + extra
        baseline = ASCENT * em + extra / 2
        if n == 0:
            gap = (PARAGRAPH_GAP + leading - LEADING) * em
            block = Block(height, partial(draw, line, bullet, baseline), space_above=gap)
        else:
            cost = _cost_of_break(n, len(lines))
            block = Block(height, partial(draw, line, "", baseline), break_cost=cost)
        blocks.append(block)
    return blocks


def _runs_backward(setup: PageSetup, text: str) -> bool:
    """Whether a paragraph runs from the right. On a page that does, one such word is enough."""
    if setup.words.backward:
        return any(map(reads_backward, text.split()))
    return reads_backward(text)


def _leading_of(line: Rich, leading: float, backward: bool) -> float:
    if backward or is_tall(line):
        leading = max(leading, TALL_LEADING)
    if has_column(line):
        leading += COLUMN_VECTOR_ROOM
    return leading


def _cost_of_break(line: int, lines: int) -> float:
    """Return what it costs to begin a column with this line of a paragraph, counted from 0."""
    if lines <= SHORT_PARAGRAPH:
        return NEVER
    return AT_LONE_LINE if line in (1, lines - 1) else AT_LINE


def listed(
    setup: PageSetup,
    items: Sequence[Rich],
    size: float,
    width: float,
    *,
    numbered: bool,
    leading: float = LEADING,
) -> list[Block]:
    """Return the items as a list, with numbers or with dots."""
    if not items:
        return []
    bullets = [str(n) if numbered else "•" for n in range(1, len(items) + 1)]
    indent = setup.width(bullets[-1], size, bold=True) + 0.45 * size * POINT
    return [
        block
        for bullet, item in zip(bullets, items, strict=True)
        for block in paragraph(
            setup, item, size, width, bullet=bullet, indent=indent, leading=leading
        )
    ]


def section(
    setup: PageSetup, heading: str, size: float, width: float, body: list[Block]
) -> list[Block]:
    """Return the body under a heading, which no column break parts from it."""
    first, *other_lines = paragraph(setup, rich(heading, bold=True), HEADING * size, width)
    return [
        replace(first, space_above=0.7 * size * POINT, break_cost=AT_SECTION),
        *kept_with_previous((*other_lines, body[0])),
        *body[1:],
    ]


def set_apart(blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks with twice the space above the first."""
    first, *rest = blocks
    return [replace(first, space_above=2 * first.space_above), *rest]


class _Breaks(NamedTuple):
    """One way to put the first so many blocks into columns."""

    tallest: float
    cost: float
    edges: tuple[int, ...]  # the block with which each column begins, and the end


def balanced(blocks: Sequence[Block], count: int, room: float) -> Columns | None:
    """Return all the blocks in short, cleanly broken columns, or None if they do not fit."""
    if sum(block.height for block in blocks) > count * room:
        return None
    total = len(blocks)
    bottoms = [0.0]  # in one long column, after each number of blocks
    for block in blocks:
        bottoms.append(bottoms[-1] + block.space_above + block.height)
    costs = [*(block.break_cost for block in blocks), 0]
    best = {0: _Breaks(0, 0, (0,))}  # by the number of blocks placed
    for column in range(count):
        # What is already complete needs no further column.
        extended = {total: best[total]} if total in best else {}
        for first, (tallest_before, cost, edges) in best.items():
            earliest_end = first + 1
            if column == count - 1:  # The last must take all the rest.
                earliest_end = max(earliest_end, total)
            for end in range(earliest_end, total + 1):
                height = bottoms[end] - bottoms[first] - blocks[first].space_above
                if height > room + 1e-6:
                    break
                if costs[end] >= NEVER:
                    continue
                new_tallest = max(tallest_before, height)
                new_cost = cost + costs[end] + UNEVENNESS * height**2
                known = extended.get(end)
                if not known or new_tallest + new_cost < known.tallest + known.cost:
                    extended[end] = _Breaks(new_tallest, new_cost, (*edges, end))
        best = extended
    if total not in best:
        return None
    return [blocks[first:end] for first, end in pairwise(best[total].edges)] or [[]]


def draw_column(page: Page, corner: complex, blocks: Sequence[Block]) -> None:
    """Draw the blocks one under another, from a top left corner."""
    for n, block in enumerate(blocks):
        if n > 0:
            corner += 1j * block.space_above
        block.draw(page, corner)
        corner += 1j * block.height


def draw_columns(page: Page, box: Box, count: int, columns: Iterable[Sequence[Block]]) -> None:
    """Draw up to `count` columns across the top of the box, in the order of reading."""
    step = column_width(box.width, count) + GUTTER
    for slot, blocks in zip(page.as_read.slots(count), columns, strict=False):
        draw_column(page, complex(box.left + slot * step, box.top), blocks)


def pour(page: Page, box: Box, count: int, blocks: Sequence[Block]) -> Sequence[Block]:
    """Draw what fits. If blocks are left over, say so at the foot of the box and return them."""
    if columns := balanced(blocks, count, box.height):
        draw_columns(page, box, count, columns)
        return ()
    room = box.height - NOTICE * page.setup.scale
    columns = []
    for _ in range(count):
        end = _end_of_column(blocks, room)
        columns.append(blocks[:end])
        blocks = blocks[end:]
    draw_columns(page, box, count, columns)
    if blocks:
        say_continued(page, box)
    return blocks


def _end_of_column(blocks: Sequence[Block], room: float) -> int:
    """Return how many blocks go into a column: up to a paragraph, if that wastes little."""
    fitting = 0
    while fitting < len(blocks) and column_height(blocks[: fitting + 1]) <= room:
        fitting += 1
    if fitting == len(blocks):
        return fitting
    allowed = [end for end in range(1, fitting + 1) if blocks[end].break_cost < NEVER]
    if not allowed:
        return fitting if room > TALL_COLUMN else 0
    clean = [end for end in allowed[-5:] if blocks[end].break_cost <= AT_PARAGRAPH]
    return max(clean or allowed)


def say_continued(page: Page, box: Box) -> None:
    """Write at the foot of the box that there is more on the next page."""
    setup = page.setup
    place = complex(box.right, box.bottom - 1.2 * setup.scale)
    notice = setup.words("sheet.continued")
    page.as_read.write(place, notice, BODY * setup.scale, bold=True, align=RIGHT)


def further_pages(
    setup: PageSetup, frame: Frame, count: int, blocks: Sequence[Block]
) -> list[Page]:
    """Return as many new pages of `count` columns as the blocks need."""
    pages = []
    while blocks:
        page, box = frame.for_further_page().page(setup)
        rest = pour(page, box.below(box.top + TOP_GAP), count, blocks)
        if len(rest) == len(blocks):
            raise RuntimeError("a block is taller than a page")
        pages.append(page)
        blocks = rest
    return pages
