"""Speed against turn, and the lines that tell cars apart in black and white."""

from collections.abc import Sequence
from math import ceil

from paperrace.pages.parts.cars import driver_marks
from paperrace.pages.parts.page import RIGHT, Page
from paperrace.render.marks import Box, Path
from paperrace.render.rich_text import SMALLEST

_DASHES = ((), (1.6, 0.9), (0.4, 0.7), (2.2, 0.6, 0.4, 0.6))
_ROUND_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 10**4)
# The least room between two numbers of an axis, and between two upright lines.
TURNS_APART, SPEEDS_APART, LINES_APART = 7, 2.9, 2.4


def draw_car_line(page: Page, driver: int, path: Path, marked: Path, mark_size: float) -> None:
    """Draw a path in a driver's kind of line, with that driver's mark on the `marked` places."""
    if len(path) > 1:
        # Each four drivers take the kinds of line in another order.
        dash = _DASHES[(driver + driver // len(_DASHES)) % len(_DASHES)]
        page.lines([path], 0.35, page.setup.style.car(driver), dash=dash, round_ends=False)
    driver_marks(page, driver, marked, mark_size)


class SpeedPlot:
    """A plot within a box, with room for so many `turns` and for speeds up to `top_speed`."""

    def __init__(self, page: Page, box: Box, turns: int, top_speed: float) -> None:
        scale = page.setup.scale
        self.page = page
        self.turns = max(turns, 1)
        self.top_speed = max(ceil(top_speed + 0.2), 2)
        # Within the axes, which leaves room for their numbers and names.
        self.box = Box(
            box.left + 7 * scale, box.top + 1, box.width - 8.5 * scale, box.height - 7.2 * scale
        )

    def at(self, turn: float, speed: float) -> complex:
        """Return the place of a speed on a turn."""
        x = self.box.left + self.box.width * turn / self.turns
        y = self.box.bottom - self.box.height * speed / self.top_speed
        return complex(x, y)

    def path(self, speeds: Sequence[float]) -> list[complex]:
        """Return the places of a drive's speeds, from rest."""
        return [self.at(turn, speed) for turn, speed in enumerate((0, *speeds))]

    def draw_axes(self) -> None:
        """Draw the ruling, the axes, and their numbers and names."""
        page = self.page
        setup = page.setup
        scale = setup.scale
        turn_width = self.box.width / self.turns
        turn_step = _round_step(turn_width, TURNS_APART * scale)
        speed_step = _round_step(self.box.height / self.top_speed, SPEEDS_APART * scale)
        turns = range(0, self.turns + 1, turn_step)
        speeds = range(0, self.top_speed + 1, speed_step)
        self._draw_ruling(range(self.turns + 1) if turn_width > LINES_APART else turns, speeds)
        page.lines([(self.at(0, self.top_speed), self.at(0, 0), self.at(self.turns, 0))], 0.3)

        size = SMALLEST * scale
        for turn in turns:
            page.label(self.at(turn, 0) + 1.9j * scale, str(turn), size, setup.style.soft)
        for speed in speeds:
            page.label(self.at(0, speed) - scale, str(speed), size, setup.style.soft, align=RIGHT)
        below = self.at(self.turns / 2, 0) + 4.7j * scale
        page.label(below, setup.words("table.turn"), size, bold=True)
        beside = self.at(0, self.top_speed / 2) - 5.6 * scale
        page.label(beside, setup.words("table.speed"), size, bold=True, upward=True)

    def _draw_ruling(self, turns: range, speeds: range) -> None:
        style = self.page.setup.style
        lines = [(self.at(turn, 0), self.at(turn, self.top_speed)) for turn in turns]
        lines += [(self.at(0, speed), self.at(self.turns, speed)) for speed in speeds]
        dash = (0.2, 0.6) if style.white_grass else ()
        self.page.lines(lines, style.hairline, style.grid, dash=dash)


def _round_step(length_of_one: float, least_length: float) -> int:
    """Return the smallest round number that takes up at least `least_length` of an axis."""
    return next(step for step in _ROUND_STEPS if step * length_of_one >= least_length)
