"""The table of a race's results, filled in or left for the drivers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from paperrace.game.rules import Rules
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.page import CENTRE, LEFT, Page, PageSetup
from paperrace.pages.parts.tables import Cells, fit_text, write_fitted
from paperrace.paper import TABLE_HEAD, TABLE_ROW
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, SMALLEST

# Columns, by their keys in `words.toml`.
FIGURES = ("distance", "speed", "average_speed", "max_speed")
FULL = ("rank", "turns", *FIGURES)
SHORT = ("rank", "turns", "over_par")
FOR_BLANK_SHEET = ("rank", "turns", "max_speed")
HINTED = ("start", "turns", "rounds", "laps", "missed", "over_par", *FIGURES)

HEAD_SIZE, NAME_SIZE, LEAST_ROOMY_NAME_SIZE = 8.0, 10, 8
PADDING = 1.3
HANDWRITTEN_NAME, WIDEST_NAME = 27, 85
MOST_WIDENING = 16  # of a column of results, where there is width to spare
BAND = 3.6  # the height of the line that says when to fill in which columns
NUMBER_AND_MARK = 8.0  # the width of a ring's number with its driver's mark
TRIES = 3  # in a time trial
_NUMBERS, _NAMES, _FIRST_RESULT = 0, 1, 2  # places among the columns


class Standing(NamedTuple):
    """One row of the table."""

    number: str  # of the ring, the try or the rank
    name: str
    results: tuple[str, ...] = ()  # none, if they are to be written in


@dataclass(frozen=True)
class Classification:
    """A column of numbers, one of names, and then the `columns` of results."""

    setup: PageSetup
    columns: tuple[str, ...]
    rows: tuple[Standing, ...]
    numbered_by: str = "start"  # the key of the first column
    name_indent: float = 0
    room_beside: float = 0  # that it leaves free at its far end
    for_later: int = 0  # how many of the last columns are optional work for after the race
    cars_go_out: bool = False  # by a crash, so that the heads must say how those are entered

    def spare_width(self, *, small_names: bool = False) -> float:
        """Return the most that it can leave free, with room for names, typed or written by hand.

        With `small_names`, a long one takes two lines of the smallest type.
        """
        setup = self.setup
        size = LEAST_ROOMY_NAME_SIZE * setup.scale
        if small_names:
            size = 0.6 * setup.smallest  # The longer of its lines is about so much of the whole.
        typed = (setup.width(row.name, size) for row in self.rows)
        for_names = max(HANDWRITTEN_NAME * setup.scale, *typed) + 2 * PADDING
        return setup.paper.inside - for_names - sum(self._least_widths)

    def height(self, stretch: float = 0) -> float:
        """Return the table's height, with `stretch` added to each row."""
        return self._band_height + TABLE_HEAD * self.setup.scale + sum(self._row_heights(stretch))

    def draw(self, page: Page, top: float, stretch: float = 0) -> list[complex]:
        """Draw the table, and return where each name's indent begins, as read."""
        scale = self.setup.scale
        heights = (TABLE_HEAD * scale, *self._row_heights(stretch))
        cells = Cells(self._edges, list(accumulate(heights, initial=top + self._band_height)))
        if self.for_later:
            self._draw_now_and_later(page, cells)
        else:
            cells.draw(page.as_read)
        self._write_numbers(page, cells)
        indents = self._write_names(page, cells)
        for n, key in enumerate(self.columns):
            self._write_head(page, cells.middle(_FIRST_RESULT + n, 0), key)
            for line, row in enumerate(self.rows, 1):
                if row.results:
                    place = cells.middle(_FIRST_RESULT + n, line)
                    page.as_read.label(place, row.results[n], BODY * scale)
        return indents

    def _draw_now_and_later(self, page: Page, cells: Cells) -> None:
        """Rule the optional columns in dots and frame the others, each part under its caption."""
        setup = self.setup
        xs, ys = cells
        now, later = xs[: -self.for_later], xs[-self.for_later - 1 :]
        Cells(now, ys).draw(page.as_read)
        down = [(complex(x, ys[0]), complex(x, ys[-1])) for x in later[1:]]
        across = [(complex(later[0], y), complex(later[-1], y)) for y in ys]
        dotted = ([page.as_read.place(end) for end in line] for line in down + across)
        page.lines(dotted, 0.25, setup.style.soft, dash=(0.01, 0.8))
        frame = Box(now[0], ys[0], now[-1] - now[0], ys[-1] - ys[0])
        page.as_read.lines([frame.corners], 0.4, closed=True)
        baseline = ys[0] - 1.2 * setup.scale
        size = self._head_size
        page.as_read.write(complex(now[0], baseline), setup.words("table.now"), size, bold=True)
        page.as_read.write(complex(later[0] + PADDING, baseline), setup.words("table.later"), size)

    def _write_numbers(self, page: Page, cells: Cells) -> None:
        scale = self.setup.scale
        self._write_head(page, cells.middle(_NUMBERS, 0), self.numbered_by)
        for driver, row in enumerate(self.rows):
            place = cells.middle(_NUMBERS, driver + 1)
            if self._shows_marks:
                aside = 2.3 * scale
                driver_mark(page, driver, page.as_read.place(place + 0.8 * aside), 3 * scale)
                place -= aside
            page.as_read.label(place, row.number, BODY * scale, bold=True)

    def _write_names(self, page: Page, cells: Cells) -> list[complex]:
        """Write the column of names, and return where each one's indent begins."""
        head, *indents = (cells.start(_NAMES, line) + PADDING for line in range(len(self.rows) + 1))
        self._write_head(page, head, "player", align=LEFT)
        size = NAME_SIZE * self.setup.scale
        for row, indent in zip(self.rows, indents, strict=True):
            write_fitted(page, indent + self.name_indent, row.name, size, self._name_room)
        return indents

    def _write_head(self, page: Page, place: complex, key: str, align: float = CENTRE) -> None:
        """Write a column's name, over its hint if it has one."""
        setup = self.setup
        scale = setup.scale
        name = setup.words(f"table.{key}")
        if hint := self._hint(key):
            page.as_read.label(place - 1.35j * scale, name, self._head_size, bold=True)
            page.as_read.label(place + 1.65j * scale, hint, SMALLEST * scale, setup.style.soft)
        else:
            page.as_read.label(place, name, self._head_size, bold=True, align=align)

    @cached_property
    def _edges(self) -> list[float]:
        """The lines between the columns. The names take the width that the others leave."""
        setup = self.setup
        scale = setup.scale
        size = BODY * scale
        number_width, *result_widths = self._least_widths
        longest_name = max(setup.width(row.name, size) for row in self.rows) + self.name_indent
        for_names = max(min(longest_name + 4, WIDEST_NAME * scale), 0.25 * setup.paper.inside)
        whole = setup.paper.inside - self.room_beside
        spare = whole - for_names - number_width - sum(result_widths)
        widening = min(max(spare, 0) / len(self.columns), MOST_WIDENING * scale)
        result_widths = [width + widening for width in result_widths]
        name_width = whole - sum((number_width, *result_widths))
        widths = (number_width, name_width, *result_widths)
        return list(accumulate(widths, initial=setup.paper.left))

    @cached_property
    def _least_widths(self) -> list[float]:
        """Those of the column of numbers, and of each column of results."""
        setup = self.setup
        size = BODY * setup.scale
        numbers = [setup.width(row.number, size, bold=True) for row in self.rows]
        if self._shows_marks:
            numbers.append(NUMBER_AND_MARK * setup.scale)
        filled = [row.results for row in self.rows if row.results]
        result_widths = [
            self._least_width(key, [setup.width(results[n], size) for results in filled])
            for n, key in enumerate(self.columns)
        ]
        return [self._least_width(self.numbered_by, numbers), *result_widths]

    def _least_width(self, key: str, contents: Sequence[float]) -> float:
        """Return the width that a column needs for its head, and for contents of these widths."""
        setup = self.setup
        name = setup.width(setup.words(f"table.{key}"), self._head_size, bold=True)
        hint = setup.width(self._hint(key), SMALLEST * setup.scale)
        return max(name, hint, *contents) + 2 * PADDING * setup.scale

    def _row_heights(self, stretch: float) -> list[float]:
        setup = self.setup
        usual = TABLE_ROW * setup.scale
        if self.room_beside and len(self.rows) < 4:  # What stands there needs four rows' height.
            usual *= 4 / len(self.rows)
        heights = []
        for row in self.rows:
            name = fit_text(setup, row.name, BODY * setup.scale, self._name_room)
            for_name = name.height + 0.7 * setup.scale if len(name.lines) > 1 else 0
            heights.append(max(usual + stretch, for_name))
        return heights

    @cached_property
    def _name_room(self) -> float:
        return self._edges[_NAMES + 1] - self._edges[_NAMES] - 2 * PADDING - self.name_indent

    @property
    def _band_height(self) -> float:
        return BAND * self.setup.scale if self.for_later else 0

    @property
    def _head_size(self) -> float:
        return max(HEAD_SIZE * self.setup.scale, self.setup.smallest)

    @property
    def _shows_marks(self) -> bool:
        return self.numbered_by in ("start", "attempt")

    def _hint(self, key: str) -> str:
        """Return the small words under a column's name, if it has any."""
        words = self.setup.words
        if self.setup.paper.large_print:
            return ""
        if self.cars_go_out and key in ("rank", "turns"):
            return words.text(f"table.{key}_crash_hint")
        if key == "attempt":  # Each try has a mark, as each ring has.
            key = "start"
        return words.text(f"table.{key}_hint") if key in HINTED else ""


def turns_column(rules: Rules) -> str:
    """Return the key of the column that counts turns. With restarts, missed ones count too."""
    return "rounds" if rules.restart else "turns"


def to_fill_in(
    setup: PageSetup, rules: Rules, columns: Sequence[str], players: int, names: Sequence[str]
) -> Classification:
    """Return an empty table with a row for each ring, or for each try in a time trial."""
    if setup.words.young or setup.paper.large_print:  # The others take sums, and room.
        columns = [key for key in columns if key in ("rank", "turns")]
    keys = []
    if rules.laps > 1:
        keys.append("laps")
    if rules.restart:
        keys.append("missed")
    keys += [turns_column(rules) if key == "turns" else key for key in columns]
    names = [names[n] if n < len(names) else "" for n in range(players)]
    numbered_by = "start"
    rows = tuple(Standing(str(ring), name) for ring, name in enumerate(names, 1))
    if players == 1:
        numbered_by = "attempt"
        rows = tuple(Standing(str(n + 1), names[0]) for n in range(TRIES))
        keys.remove("rank")
    return Classification(
        setup,
        tuple(keys),
        rows,
        numbered_by,
        for_later=len(FIGURES) if set(FIGURES) <= set(keys) else 0,
        cars_go_out=rules.walls_crash and not rules.restart,
    )
