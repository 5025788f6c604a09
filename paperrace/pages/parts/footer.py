"""The foot of a page: its code, the command that makes it again, the version, and a scale."""

from paperrace.pages.parts.page import CENTRE, RIGHT, Page
from paperrace.paper import FOOTER, MARGIN
from paperrace.render.marks import Text
from paperrace.render.rich_text import SMALLEST, Rich, Span, joined, plain

SCALE_BAR = 50
LINE_STEP = 2.75
CODE_SIZE = 8
AFTER_CODE, BEFORE_BAR = 2.5, 4
BETWEEN = "  ·  "  # the parts of the small print


def draw_footer(page: Page, code: str, command: str, note: str, *, true_size: bool) -> float:
    """Draw the foot, and return its top.

    The code, the small print and the scale stand side by side, the same way in every language.
    """
    setup = page.setup
    paper = setup.paper
    size = SMALLEST * paper.scale
    step = LINE_STEP * paper.scale
    descent = 0.8 if setup.words.backward else 0.6  # Arabic hangs low.
    baseline = paper.height - MARGIN - descent * paper.scale
    start = complex(paper.left, baseline)
    if code:
        start += page.write(start, code, CODE_SIZE * paper.scale, bold=True)
        start += AFTER_CODE * paper.scale
    room = paper.right - start.real
    if true_size:
        _draw_scale_bar(page, baseline, size)
        room -= SCALE_BAR + BEFORE_BAR

    small_print = joined((f"paperrace {setup.version}", note), BETWEEN)
    lines = setup.wrap(command, size, room)
    with_command = joined((lines[-1], small_print), BETWEEN)
    if len(lines) > 1 and setup.width(with_command, size) <= room:  # That saves a line.
        end = start + setup.width(with_command, size)
        page.write(end, (Span(BETWEEN), *small_print), size, setup.style.soft, align=RIGHT)
        top_line = start - 1j * step * (len(lines) - 1)
    else:
        page.write(start, small_print, size, setup.style.soft)
        top_line = start - 1j * step * len(lines)
    _write_command(page, command, lines, top_line, size)
    return top_line.imag + step + descent * paper.scale - FOOTER * paper.scale


def _draw_scale_bar(page: Page, baseline: float, size: float) -> None:
    setup = page.setup
    left = complex(setup.paper.right - SCALE_BAR, baseline)
    ticks = [(left + x, left + x - 1.1j) for x in range(0, SCALE_BAR + 1, 10)]
    page.lines([(left, left + SCALE_BAR), *ticks], 0.2)
    above = left + SCALE_BAR / 2 - 2j
    page.write(above, setup.words("sheet.scale"), size, setup.style.soft, align=CENTRE)


def _write_command(
    page: Page, command: str, lines: list[Rich], start: complex, size: float
) -> None:
    """Write the command's lines one under another, the first at `start`."""
    setup = page.setup
    for n, line in enumerate(lines):
        if not line:
            continue
        place = start + 1j * n * LINE_STEP * setup.paper.scale
        runs = setup.fonts.runs(plain(line), False, False)
        copied = None
        if len(lines) > 1:
            # No way to continue a line works in every shell, so the first copies out as the whole.
            copied = command if n == 0 else ""
        page.marks.append(Text(place, size, setup.style.soft, False, runs, copied))
