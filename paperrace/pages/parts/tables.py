"""Ruled tables, and the classification."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from paperrace.game.rules import Rules
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.paper import TABLE_HEAD, TABLE_ROW
from paperrace.render.marks import POINT, Box
from paperrace.render.rich_text import BODY, SMALLEST, Rich

FULL = ("rank", "turns", "distance", "speed", "average_speed", "max_speed")
SHORT = ("rank", "turns", "over_par")
BLANK = ("rank", "turns", "max_speed")
HINTED = (
    "turns",
    "rounds",
    "laps",
    "missed",
    "over_par",
    "distance",
    "speed",
    "average_speed",
    "max_speed",
)
HEAD_SIZE = 8.0
PADDING = 1.3
HANDWRITING = 27  # mm for a name
MARKED = 8.0  # mm for a ring's number and its driver's mark


def rule_off(page: Page, xs: Sequence[float], ys: Sequence[float], head: Box | None = None) -> None:
    """The lines of a table, with a shaded head."""
    style = page.setup.style
    if head and not style.white_grass:
        page.fill([head.corners], style.tint)
    lines = [(complex(x, ys[0]), complex(x, ys[-1])) for x in xs]
    lines += [(complex(xs[0], y), complex(xs[-1], y)) for y in ys]
    page.lines(lines, 0.18, style.soft)


def fitted(
    setup: PageSetup, text: str | Rich, size: float, room: float
) -> tuple[float, list[Rich]]:
    """The size at which a text fits one line; or, at the smallest size, several lines."""
    size = max(min(size, size * room / max(setup.width(text, size), 0.01) - 0.01), setup.smallest)
    return size, setup.wrap(text, size, room + 0.01)


def write_fitted(page: Page, middle: complex, text: str | Rich, size: float, room: float) -> None:
    """Write on from `middle` the way the language reads, shrunk or on several lines if need be."""
    size, lines = fitted(page.setup, text, size, room)
    for n, line in enumerate(lines):
        page.label(
            middle + 1.1j * size * POINT * (n - (len(lines) - 1) / 2),
            line,
            size,
            align=page.setup.words.backward,
        )


@dataclass(frozen=True)
class Classification:
    """A row is the first column's text, a name, and then any cells that are already known."""

    setup: PageSetup
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    first: str = "start"
    name_indent: float = 0
    beside: float = 0  # mm that it leaves free at its far end

    @cached_property
    def edges(self) -> list[float]:
        setup, scale = self.setup, self.setup.scale
        needed = [
            max(
                setup.width(
                    setup.words(f"table.{key}"), max(HEAD_SIZE * scale, setup.smallest), bold=True
                ),
                setup.width(self._hint(key), SMALLEST * scale),
                self._marked * MARKED * scale * (n == 0),
                *(
                    setup.width(row[n], BODY * scale, n == 0)
                    for row in self.rows
                    if n != 1 and n < len(row)
                ),
            )
            + 2 * PADDING * scale
            for n, key in enumerate((self.first, "player", *self.columns))
        ]
        inside = setup.paper.inside - self.beside
        longest = max(setup.width(row[1], BODY * scale) for row in self.rows) + self.name_indent
        names = max(min(longest + 4, 85 * scale), 0.25 * setup.paper.inside)
        spare = inside - names - needed[0] - sum(needed[2:])
        extra = min(max(spare, 0) / len(self.columns), 16 * scale)
        widths = [needed[0], 0, *(width + extra for width in needed[2:])]
        widths[1] = inside - sum(widths)
        return list(accumulate(widths, initial=setup.paper.left))

    @cached_property
    def _name_room(self) -> float:
        return self.edges[2] - self.edges[1] - 2 * PADDING - self.name_indent

    @property
    def is_roomy(self) -> bool:
        """Whether every name fits on one line, typed or written by hand."""
        scale = self.setup.scale
        names = (self.setup.width(row[1], 8 * scale) for row in self.rows)
        return self._name_room >= max(HANDWRITING * scale, *names)

    def row_heights(self, stretch: float = 0) -> list[float]:
        scale = self.setup.scale
        lines = (
            len(fitted(self.setup, row[1], BODY * scale, self._name_room)[1]) for row in self.rows
        )
        # What stands beside a short table needs the height of four rows.
        usual = TABLE_ROW * scale * max(4 / len(self.rows) if self.beside else 1, 1)
        return [
            max(usual + stretch, 0.4 * self.setup.smallest * count + 0.7 * scale) for count in lines
        ]

    def height(self, stretch: float = 0) -> float:
        return TABLE_HEAD * self.setup.scale + sum(self.row_heights(stretch))

    def draw(self, page: Page, top: float, stretch: float = 0) -> list[float]:
        """Draw the table and return the middle of each row."""
        setup, scale, xs = self.setup, self.setup.scale, self.edges
        ys = list(accumulate((TABLE_HEAD * scale, *self.row_heights(stretch)), initial=top))
        rule_off(
            page,
            [*map(setup.across, xs)],
            ys,
            Box(xs[0] + self.beside * setup.words.backward, top, xs[-1] - xs[0], ys[1] - top),
        )
        middles = [(above + below) / 2 for above, below in pairwise(ys)]
        for n, key in enumerate((self.first, "player", *self.columns)):
            x = xs[1] + PADDING if n == 1 else (xs[n] + xs[n + 1]) / 2
            align = setup.words.backward if n == 1 else 0.5
            head, size = (
                complex(setup.across(x), middles[0]),
                max(HEAD_SIZE * scale, setup.smallest),
            )
            lift = 1.35j * scale * self._hinted(key)
            page.label(head - lift, setup.words(f"table.{key}"), size, bold=True, align=align)
            if lift:
                page.label(
                    head + 1.65j * scale, self._hint(key), SMALLEST * scale, setup.style.soft
                )
            for driver, (row, y) in enumerate(zip(self.rows, middles[1:], strict=True)):
                aside = 2.3 * scale * (n == 0 and self._marked)
                if aside:
                    driver_mark(page, driver, complex(setup.across(x + 0.8 * aside), y), 3 * scale)
                if n == 1:
                    place = complex(setup.across(x + self.name_indent), y)
                    write_fitted(page, place, row[1], 10 * scale, self._name_room)
                elif n < len(row):
                    page.label(
                        complex(setup.across(x - aside), y), row[n], BODY * scale, bold=n == 0
                    )
        return middles[1:]

    @property
    def _marked(self) -> bool:
        return self.first == "start"

    def _hinted(self, key: str) -> bool:
        return key in HINTED and not self.setup.paper.large_print

    def _hint(self, key: str) -> str:
        return self.setup.words.text(f"table.{key}_hint") if self._hinted(key) else ""


def to_fill_in(
    setup: PageSetup, rules: Rules, columns: Sequence[str], players: int, names: Sequence[str]
) -> Classification:
    """A row for each ring, or for each of three tries in a time trial."""
    names = [*names, *[""] * players]
    if setup.words.young or setup.paper.large_print:  # The others take sums, and room.
        columns = [column for column in columns if column in ("rank", "turns")]
    tallies = ["laps"] * (rules.laps > 1) + ["missed"] * rules.restart
    columns = [*tallies, *("rounds" if c == "turns" and rules.restart else c for c in columns)]
    if players == 1:
        tries = tuple((str(n), names[0]) for n in (1, 2, 3))
        return Classification(setup, tuple(c for c in columns if c != "rank"), tries, "attempt")
    rows = tuple((str(n + 1), names[n]) for n in range(players))
    return Classification(setup, tuple(columns), rows)
