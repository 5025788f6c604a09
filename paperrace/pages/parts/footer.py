"""The foot of a page: its code, the command that makes it again, the version, and a scale."""

from paperrace.pages.parts.page import RIGHT, Page
from paperrace.paper import FOOTER, MARGIN
from paperrace.render.marks import Text
from paperrace.render.rich_text import SMALLEST, joined, plain

SCALE_BAR = 50
LINE_STEP = 2.75
CODE_SIZE = 8


def draw_footer(page: Page, code: str, command: str, note: str, *, true_size: bool) -> float:
    """Draw the foot, and return its top. It lies the same way in every language."""
    setup = page.setup
    paper = setup.paper
    size = SMALLEST * paper.scale
    descent = 0.8 if setup.words.backward else 0.6  # Arabic hangs low.
    baseline = paper.height - MARGIN - descent * paper.scale
    start = complex(paper.left, baseline)
    if code:
        start += page.write(start, code, CODE_SIZE * paper.scale, bold=True) + 2.5 * paper.scale
    small_print = joined((f"paperrace {setup.version}", note), "  ·  ")
    page.write(start, small_print, size, setup.style.soft)
    if true_size:
        _draw_scale_bar(page, baseline, size)
    step = LINE_STEP * paper.scale
    line_count = _write_command(page, command, baseline, size, step)
    return paper.height - MARGIN - FOOTER * paper.scale - (line_count - 1) * step


def _draw_scale_bar(page: Page, baseline: float, size: float) -> None:
    setup = page.setup
    left = complex(setup.paper.right - SCALE_BAR, baseline)
    ticks = [(left + x, left + x - 1.3j) for x in range(0, SCALE_BAR + 1, 10)]
    page.lines([(left, left + SCALE_BAR), *ticks], 0.2)
    page.write(left - 1.5, setup.words("sheet.scale"), size, setup.style.soft, align=RIGHT)


def _write_command(page: Page, command: str, above: float, size: float, step: float) -> int:
    """Write the command on the lines over the baseline `above`, and return how many it takes."""
    setup = page.setup
    lines = setup.wrap(command, size, setup.paper.inside)
    for n, line in enumerate(lines):
        if not line:
            continue
        place = complex(setup.paper.left, above - (len(lines) - n) * step)
        runs = setup.fonts.runs(plain(line), False, False)
        copied = None
        if len(lines) > 1:
            # No way to continue a line works in every shell, so the first copies out as the whole.
            copied = command if n == 0 else ""
        page.marks.append(Text(place, size, setup.style.soft, False, runs, copied))
    return len(lines)
