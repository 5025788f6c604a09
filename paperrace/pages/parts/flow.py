"""Headings, paragraphs and pictures that flow down columns, and on to further pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.direction import reads_backward
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY, Rich, has_column, plain, rich

GUTTER = 4.5
LEADING = 1.18
ARABIC_LEADING = 1.36  # its letters reach further up and down
NOTICE = 4.5  # the height of the line that says that there is more
# What it costs to begin a column before a section, a paragraph or a line, in mm of height.
SECTION, PARAGRAPH, LINE, NEVER = 0, 7, 16, 1000


@dataclass(frozen=True)
class Block:
    """`draw` takes the top left corner. `lead` is the space above, unless it heads a column."""

    height: float
    draw: Callable[[Page, complex], object]
    lead: float = 0
    cost: float = PARAGRAPH


Columns = list[Sequence[Block]]


def column_width(width: float, count: int) -> float:
    return (width - GUTTER * (count - 1)) / count


def paragraph(
    setup: PageSetup,
    text: str | Rich,
    size: float,
    width: float,
    *,
    mark: str = "",
    indent: float = 0,
) -> list[Block]:
    """One block for each line. `mark` hangs in the indent, which mirrors for a backward script."""
    em = size * POINT
    words = plain(rich(text))
    backward = (
        any(map(reads_backward, words.split())) if setup.words.backward else reads_backward(words)
    )
    lines = setup.wrap(text, size, width - indent)

    def draw(line: Rich, mark: str, baseline: float, page: Page, corner: complex) -> None:
        edge = corner + 1j * baseline + (width if backward else 0)
        if mark:
            page.write(edge, mark, size, setup.style.accent, bold=True, align=backward)
        page.write(
            edge + (-indent if backward else indent), line, size, align=backward, backward=backward
        )

    blocks = []
    for n, line in enumerate(lines):
        extra = em * (0.45 * has_column(line) + (ARABIC_LEADING - LEADING) * backward)
        drawing = partial(draw, line, "" if n else mark, 0.88 * em + extra / 2)
        cost = PARAGRAPH if n == 0 else 2 * LINE if n in (1, len(lines) - 1) else LINE
        blocks.append(Block(LEADING * em + extra, drawing, 0 if n else 0.25 * em, cost))
    return blocks


def listed(
    setup: PageSetup, items: Sequence[Rich], size: float, width: float, *, numbered: bool
) -> list[Block]:
    marks = [str(n) if numbered else "•" for n in range(1, len(items) + 1)]
    indent = setup.width("".join(marks[-1:]), size, bold=True) + 0.45 * size * POINT
    return [
        block
        for mark, item in zip(marks, items, strict=True)
        for block in paragraph(setup, item, size, width, mark=mark, indent=indent)
    ]


def section(
    setup: PageSetup, heading: str, size: float, width: float, body: list[Block]
) -> list[Block]:
    first, *rest = paragraph(setup, rich(heading, bold=True), 1.15 * size, width)
    rest = [replace(block, cost=NEVER) for block in (*rest, body[0])]
    return [replace(first, lead=0.7 * size * POINT, cost=SECTION), *rest, *body[1:]]


def height_of(columns: Iterable[Sequence[Block]]) -> float:
    return max(sum(b.height + b.lead for b in c) - (c[0].lead if c else 0) for c in columns)


def balanced(blocks: Sequence[Block], count: int, room: float) -> Columns | None:
    """All the blocks in short, cleanly broken columns, or None if they do not fit."""
    if sum(block.height for block in blocks) > count * room:
        return None
    ends = [0.0]
    for block in blocks:
        ends.append(ends[-1] + block.lead + block.height)
    # For each number of blocks placed: the tallest column, the cost of the breaks, the breaks.
    best: dict[int, tuple[float, float, tuple[int, ...]]] = {0: (0, 0, (0,))}
    prices = [*(block.cost for block in blocks), 0]
    for left in reversed(range(count)):
        reached = {n: way for n, way in best.items() if n == len(blocks)}
        for first, (tallest, cost, breaks) in best.items():
            # The last column must take all the rest.
            for end in range(first + 1 if left else max(first + 1, len(blocks)), len(blocks) + 1):
                height = ends[end] - ends[first] - blocks[first].lead
                if height > room + 1e-6:
                    break
                if (price := prices[end]) < NEVER:
                    high, known = max(tallest, height), reached.get(end)
                    if not known or high + (cost + price) < known[0] + known[1]:
                        reached[end] = (high, cost + price, (*breaks, end))
        best = reached
    if len(blocks) not in best:
        return None
    breaks = best[len(blocks)][2]
    return [blocks[first:end] for first, end in pairwise(breaks)] or [[]]


def draw_columns(page: Page, box: Box, count: int, columns: Columns) -> None:
    for n, column in enumerate(columns):
        nth = count - 1 - n if page.setup.words.backward else n
        corner = complex(box.left + nth * (column_width(box.width, count) + GUTTER), box.top)
        for place, block in enumerate(column):
            corner += 1j * block.lead if place else 0
            block.draw(page, corner)
            corner += 1j * block.height


def pour(page: Page, box: Box, count: int, blocks: Sequence[Block]) -> Sequence[Block]:
    """Draw what fits. If blocks are left over, say so at the foot of the box and return them."""
    if columns := balanced(blocks, count, box.height):
        draw_columns(page, box, count, columns)
        return ()
    setup = page.setup
    room = box.height - NOTICE * setup.scale
    columns = []
    for _ in range(count):
        fits = 0
        while fits < len(blocks) and height_of([blocks[: fits + 1]]) <= room:
            fits += 1
        # Break before a paragraph if that wastes little, and never after a heading.
        breaks = [n for n in range(1, fits + 1) if n == len(blocks) or blocks[n].cost < NEVER]
        clean = [n for n in breaks[-5:] if n == len(blocks) or blocks[n].cost <= PARAGRAPH]
        end = max(clean or breaks, default=fits if room > 100 else 0)
        columns.append(blocks[:end])
        blocks = blocks[end:]
    draw_columns(page, box, count, columns)
    if blocks:
        say_continued(page, box)
    return blocks


def say_continued(page: Page, box: Box) -> None:
    setup = page.setup
    place = complex(setup.across(box.right), box.bottom - 1.2 * setup.scale)
    page.write(
        place,
        setup.words("sheet.continued"),
        BODY * setup.scale,
        bold=True,
        align=not setup.words.backward,
    )


def further_pages(
    setup: PageSetup, frame: Frame, count: int, blocks: Sequence[Block]
) -> list[Page]:
    pages = []
    while blocks:
        page, box = replace(frame, blank="", true_size=False).page(setup)
        before, blocks = len(blocks), pour(page, box.below(box.top + 2), count, blocks)
        if len(blocks) == before:
            raise RuntimeError("a block is taller than a page")
        pages.append(page)
    return pages
