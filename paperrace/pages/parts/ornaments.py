"""The drawings in the head of a page. Their places are as read."""

from itertools import chain
from math import sin

from paperrace.game.track import Handwriting
from paperrace.pages.parts.page import Page, drawn_once
from paperrace.render.marks import Box, bounds

_FLAG_COLUMNS, _FLAG_ROWS = 5, 3
_STEPS_A_CHEQUER = 3  # the straight pieces that make its edge look wavy


def draw_handwriting(page: Page, handwriting: Handwriting, band: Box) -> None:
    """Draw a handwritten name at the start of the band."""
    rings = [[complex(x, y) for x, y in ring] for ring in handwriting]
    ink = bounds(chain(*rings), pen=2)
    zoom = min(band.width / ink.width, band.height / ink.height, 0.1 * page.setup.scale)
    centre = page.as_read.place(complex(band.left + zoom * ink.width / 2, band.centre.imag))
    placed = [[centre + zoom * (corner - ink.centre) for corner in ring] for ring in rings]
    page.fill(placed)
    page.lines(placed, 0.12, closed=True)  # so that a thin pencil line outlasts the copier


@drawn_once
def draw_flag(page: Page, left: float, baseline: float) -> float:
    """Draw a chequered flag in the wind, and return its width."""
    chequer = 1.45 * page.setup.scale

    def on_cloth(x: float, y: float) -> complex:
        """Return the place so many chequers from the top of the pole, which leans."""
        wave = 0.28 * sin(1.5 * x) - 0.05 * x
        across = left + chequer * (1 + x - 0.16 * y)
        return page.as_read.place(complex(across, baseline + chequer * (y + wave - 3.75)))

    def patch(column: int, row: int, width: int = 1, height: int = 1) -> list[complex]:
        xs = [column + n / _STEPS_A_CHEQUER for n in range(_STEPS_A_CHEQUER * width + 1)]
        upper_edge = [on_cloth(x, row) for x in xs]
        lower_edge = [on_cloth(x, row + height) for x in reversed(xs)]
        return upper_edge + lower_edge

    page.fill(
        patch(x, y) for x in range(_FLAG_COLUMNS) for y in range(_FLAG_ROWS) if (x + y) % 2 == 0
    )
    page.lines([[*patch(0, 0, _FLAG_COLUMNS, _FLAG_ROWS), on_cloth(0, 0)]], 0.14 * chequer)
    pole = (on_cloth(0, -0.1), on_cloth(0, 4.1))
    page.lines([pole], 0.3 * chequer)
    return (_FLAG_COLUMNS + 1) * chequer
