"""A car, and each driver's own mark, which tells pencil trails apart."""

from cmath import rect
from math import pi, tau

from paperrace.pages.parts.page import Page
from paperrace.render.marks import WHITE, Path

_HALF_HEART = (-0.45j, 0.25 - 0.85j, 0.65 - 0.9j, 0.97 - 0.6j, 0.95 - 0.1j, 1j)
# Each is one stroke of a pencil, and none is a cross, which means a crash.
_DRIVER_MARKS: tuple[Path, ...] = (
    (-1j, 1 + 0.8j, -1 + 0.8j),  # a triangle
    [rect(1.13, tau * (n + 0.5) / 4) for n in range(4)],  # a square
    [*_HALF_HEART, *(-corner.conjugate() for corner in reversed(_HALF_HEART[1:-1]))],
    [rect(0.48 if n % 2 else 1.1, tau * (n / 10 - 0.25)) + 0.1j for n in range(10)],  # a star
    [rect(0.9, tau * n / 16) for n in range(16)],  # a circle
    (-1.1j, 0.75, 1.1j, -0.75),  # a diamond
    [rect(1, -pi * n / 8) + 0.5j for n in range(9)],  # a dome
    (-1 - 0.8j, 1 + 0.8j, 1 - 0.8j, -1 + 0.8j),  # a bow tie
)

# A car from above, in squares, with its point for its cockpit. It ends short of the next dots.
_HALF_BODY = (-0.74 + 0.25j, -0.1 + 0.3j, 0.2 + 0.27j, 0.6 + 0.26j, 0.77 + 0.15j, 0.84 + 0.04j)
_BODY = [*_HALF_BODY, *(corner.conjugate() for corner in reversed(_HALF_BODY))]
_WHEELS = [(x - 0.1 + y, x + 0.1 + y) for x in (-0.42, 0.4) for y in (-0.34j, 0.34j)]
_WING = (-0.77 - 0.3j, -0.77 + 0.3j)


def driver_mark(page: Page, driver: int, centre: complex, size: float) -> None:
    """Draw the mark that this driver, counted from 0, puts at the end of each move."""
    driver_marks(page, driver, [centre], size)


def driver_marks(page: Page, driver: int, centres: Path, size: float) -> None:
    """Draw a driver's mark, `size` mm across, at each of the places."""
    line_width = max(0.1 * size, 0.2)
    mark = _DRIVER_MARKS[driver % len(_DRIVER_MARKS)]
    shape = [corner * (size - line_width) / 2 for corner in mark]
    outlines = [[centre + corner for corner in shape] for centre in dict.fromkeys(centres)]
    for outline in outlines:  # one by one, or two that overlap would make a hole
        page.fill([outline], WHITE)
    page.lines(outlines, line_width, page.setup.style.car(driver), closed=True)


def draw_car(page: Page, driver: int, place: complex, ahead: complex) -> None:
    """Draw a car that points along `ahead`, which is one square long."""
    unit = abs(ahead)
    colour = page.setup.style.car(driver)
    body = [[place + ahead * corner for corner in _BODY]]
    page.lines(([place + ahead * end for end in wheel] for wheel in _WHEELS), 0.21 * unit)
    page.fill(body, WHITE)
    page.lines(body, max(0.045 * unit, 0.2), colour, closed=True)
    page.lines([[place + ahead * end for end in _WING]], 0.11 * unit, colour)
