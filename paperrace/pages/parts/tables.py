"""Ruled tables, and the classification."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from paperrace.game.rules import Rules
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


def rule_off(page: Page, xs: Sequence[float], ys: Sequence[float], head: Box | None = None) -> None:
    """The lines of a table, with a shaded head."""
    style = page.setup.style
    if head and not style.hatched:
        page.fill([head.corners], style.tint)
    lines = [(complex(x, ys[0]), complex(x, ys[-1])) for x in xs]
    lines += [(complex(xs[0], y), complex(xs[-1], y)) for y in ys]
    page.lines(lines, 0.18, style.soft)


def fitted(
    setup: PageSetup, text: str | Rich, size: float, room: float
) -> tuple[float, list[Rich]]:
    """The size at which a text fits one line; or, at the smallest size, several lines."""
    size = max(
        min(size, size * room / max(setup.width(text, size), 0.01) - 0.01), SMALLEST * setup.scale
    )
    return size, setup.wrap(text, size, room + 0.01)


def write_fitted(page: Page, middle: complex, text: str | Rich, size: float, room: float) -> None:
    """Write from `middle` to the right, shrunk or on several lines if need be."""
    size, lines = fitted(page.setup, text, size, room)
    for n, line in enumerate(lines):
        page.label(middle + 1.1j * size * POINT * (n - (len(lines) - 1) / 2), line, size, align=0)


@dataclass(frozen=True)
class Classification:
    """A row is the first column's text, a name, and then any cells that are already known."""

    setup: PageSetup
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    first: str = "start"
    name_indent: float = 0

    @cached_property
    def edges(self) -> list[float]:
        setup, scale = self.setup, self.setup.scale
        needed = [
            max(
                setup.width(setup.words(f"table.{key}"), HEAD_SIZE * scale, bold=True),
                setup.width(self._hint(key), SMALLEST * scale),
                *(
                    setup.width(row[n], BODY * scale, n == 0)
                    for row in self.rows
                    if n != 1 and n < len(row)
                ),
            )
            + 2 * PADDING * scale
            for n, key in enumerate((self.first, "player", *self.columns))
        ]
        longest = max(setup.width(row[1], BODY * scale) for row in self.rows) + self.name_indent
        names = max(min(longest + 4, 85 * scale), 0.25 * setup.paper.inside)
        spare = setup.paper.inside - names - needed[0] - sum(needed[2:])
        extra = min(max(spare, 0) / len(self.columns), 16 * scale)
        widths = [needed[0], 0, *(width + extra for width in needed[2:])]
        widths[1] = setup.paper.inside - sum(widths)
        return list(accumulate(widths, initial=setup.paper.left))

    @property
    def _name_room(self) -> float:
        return self.edges[2] - self.edges[1] - 2 * PADDING - self.name_indent

    def row_heights(self, stretch: float = 0) -> list[float]:
        scale = self.setup.scale
        lines = (len(fitted(self.setup, row[1], BODY, self._name_room)[1]) for row in self.rows)
        return [max(TABLE_ROW * scale + stretch, (2.6 * count + 0.7) * scale) for count in lines]

    def height(self, stretch: float = 0) -> float:
        return TABLE_HEAD * self.setup.scale + sum(self.row_heights(stretch))

    def draw(self, page: Page, top: float, stretch: float = 0) -> list[float]:
        """Draw the table and return the middle of each row."""
        setup, scale, xs = self.setup, self.setup.scale, self.edges
        ys = list(accumulate((TABLE_HEAD * scale, *self.row_heights(stretch)), initial=top))
        rule_off(page, xs, ys, Box(xs[0], top, xs[-1] - xs[0], ys[1] - top))
        middles = [(above + below) / 2 for above, below in pairwise(ys)]
        for n, key in enumerate((self.first, "player", *self.columns)):
            x, align = (xs[1] + PADDING, 0) if n == 1 else ((xs[n] + xs[n + 1]) / 2, 0.5)
            lift = 1.35 * scale if key in HINTED else 0
            head = setup.words(f"table.{key}")
            page.label(
                complex(x, middles[0] - lift), head, HEAD_SIZE * scale, bold=True, align=align
            )
            if lift:
                place = complex(x, middles[0] + 1.65 * scale)
                page.label(place, self._hint(key), SMALLEST * scale, setup.style.soft)
            for row, y in zip(self.rows, middles[1:], strict=True):
                if n == 1:
                    write_fitted(
                        page, complex(x + self.name_indent, y), row[1], 10 * scale, self._name_room
                    )
                elif n < len(row):
                    page.label(complex(x, y), row[n], BODY * scale, bold=n == 0)
        return middles[1:]

    def _hint(self, key: str) -> str:
        return self.setup.words.text(f"table.{key}_hint") if key in HINTED else ""


def to_fill_in(
    setup: PageSetup, rules: Rules, columns: Sequence[str], players: int, names: Sequence[str]
) -> Classification:
    """A row for each ring, or for each of three tries in a time trial."""
    names = [*names, *[""] * players]
    tallies = ["laps"] * (rules.laps > 1) + ["missed"] * rules.restart
    columns = [*tallies, *("rounds" if c == "turns" and rules.restart else c for c in columns)]
    if players == 1:
        columns = [column for column in columns if column != "rank"]
        return Classification(
            setup, columns, [(str(n), names[0]) for n in (1, 2, 3)], first="attempt"
        )
    return Classification(setup, columns, [(str(n + 1), names[n]) for n in range(players)])
