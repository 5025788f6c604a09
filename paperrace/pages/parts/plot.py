"""Speed against turn, and the lines that tell cars apart in black and white."""

from collections.abc import Sequence
from math import ceil

from paperrace.pages.parts.cars import driver_marks
from paperrace.pages.parts.page import Page
from paperrace.render.marks import Box, Path
from paperrace.render.rich_text import SMALLEST

_DASHES = ((), (1.6, 0.9), (0.4, 0.7), (2.2, 0.6, 0.4, 0.6))


def car_line(page: Page, car: int, path: Path, marker: float, *, marks: Path | None = None) -> None:
    """Each of eight cars has its driver's mark, on one of four kinds of line."""
    colour = page.setup.style.car(car)
    if len(path) > 1:
        page.lines([path], 0.35, colour, dash=_DASHES[(car + car // 4) % 4], round_ends=False)
    driver_marks(page, car, path if marks is None else marks, marker)


class Plot:
    """Axes within a box, with room for `turns` and for speeds up to `top`."""

    def __init__(self, page: Page, box: Box, turns: int, top: float) -> None:
        setup = page.setup
        self.page, scale = page, setup.scale
        self.turns, self.top = max(turns, 1), max(ceil(top + 0.2), 2)
        self.box = Box(
            box.left + 7 * scale, box.top + 1, box.width - 8.5 * scale, box.height - 7.2 * scale
        )
        size, soft = SMALLEST * scale, setup.style.soft
        across = _step(self.box.width / self.turns, 7 * scale)
        up = _step(self.box.height / self.top, 2.9 * scale)
        ruled = 1 if self.box.width / self.turns > 2.4 else across
        lines = [(self.at(t, 0), self.at(t, self.top)) for t in range(0, self.turns + 1, ruled)]
        lines += [(self.at(0, s), self.at(self.turns, s)) for s in range(0, self.top + 1, up)]
        dotted = (0.2, 0.6) if setup.style.white_grass else ()
        page.lines(lines, setup.style.hairline, setup.style.grid, dash=dotted)
        page.lines([(self.at(0, self.top), self.at(0, 0), self.at(self.turns, 0))], 0.3)
        for turn in range(0, self.turns + 1, across):
            page.label(self.at(turn, 0) + 1.9j * scale, str(turn), size, soft)
        for speed in range(0, self.top + 1, up):
            page.label(self.at(0, speed) - scale, str(speed), size, soft, align=1)
        page.label(
            self.at(self.turns / 2, 0) + 4.7j * scale, setup.words("table.turn"), size, bold=True
        )
        side = self.at(0, self.top / 2) - 5.6 * scale
        page.label(side, setup.words("table.speed"), size, bold=True, upward=True)

    def at(self, turn: float, speed: float) -> complex:
        box = self.box
        return complex(
            box.left + box.width * turn / self.turns, box.bottom - box.height * speed / self.top
        )

    def path(self, speeds: Sequence[float]) -> list[complex]:
        return [self.at(turn, speed) for turn, speed in enumerate((0, *speeds))]


def _step(millimetres_each: float, least: float) -> int:
    return next(
        s for s in (1, 2, 5, 10, 20, 50, 100, 200, 500, 10**4) if s * millimetres_each >= least
    )
