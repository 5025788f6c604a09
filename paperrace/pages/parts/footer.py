"""The foot of a page: the command that makes it again, the version, and a bar to measure."""

from paperrace.pages.parts.page import Page
from paperrace.paper import FOOTER, MARGIN
from paperrace.render.marks import Text
from paperrace.render.rich_text import SMALLEST, joined, plain
from paperrace.version import VERSION

SCALE_BAR = 50


def footer(page: Page, command: str, note: str, *, true_size: bool) -> float:
    """Draw it, and return its top."""
    setup = page.setup
    paper, soft = setup.paper, setup.style.soft
    size, step = SMALLEST * paper.scale, 2.75 * paper.scale
    y = paper.height - MARGIN - (0.6 + 0.2 * setup.words.backward) * paper.scale  # Arabic hangs low
    page.write(complex(paper.left, y), joined((f"paperrace {VERSION}", note), "  ·  "), size, soft)
    if true_size:
        left = complex(paper.right - SCALE_BAR, y)
        ticks = [(left + n, left + n - 1.3j) for n in range(0, SCALE_BAR + 1, 10)]
        page.lines([(left, left + SCALE_BAR), *ticks], 0.2)
        page.write(left - 1.5, setup.words("sheet.scale"), size, soft, align=1)
    lines = setup.wrap(command, size, paper.inside)
    for n, line in enumerate(lines):
        place = complex(paper.left, y - (len(lines) - n) * step)
        runs = setup.fonts.runs(plain(line), False, False)
        # No way to continue a line works in every shell, so the first copies out as the whole.
        copied = None if len(lines) == 1 else "" if n else command
        page.marks += [Text(place, size, soft, False, runs, copied)] * bool(line)
    return paper.height - MARGIN - FOOTER * paper.scale - (len(lines) - 1) * step
