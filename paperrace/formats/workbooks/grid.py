"""What every reader of workbooks gives, and the rows that come of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from paperrace.formats.grids import MOST_COLUMNS, Row
from paperrace.formats.text import MOST_BYTES, one_line

UNSTORED = "#FORMULA!"  # stands for a formula that was saved without its value
MOST_MERGED = 100_000  # cells
MOST_CELLS = MOST_BYTES // 2  # as many as a text file can hold


class TooLargeError(Exception):
    """A few bytes of a workbook stand for more cells than we hold."""


class Worksheet(NamedTuple):
    title: str
    rows: list[Row]  # those that are filled, all of one width
    hidden_columns: frozenset[int] = frozenset()


class Merge(NamedTuple):
    rows: range
    columns: range


@dataclass
class Grid:
    """A worksheet's values, and how they are shown. Rows and columns count from 0."""

    title: str = ""
    values: Iterable[Sequence[object]] = ()
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    unstored: dict[int, list[int]] = field(default_factory=dict)  # the columns, by row

    def worksheet(self, most_rows: int) -> Worksheet:
        """Return the first filled rows as text, each knowing what its merged cells show."""
        texts = dict(islice(self._filled_rows(), most_rows))
        width = max(map(len, texts.values()), default=0)
        shown = self._shown_by_merges(texts)
        rows = []
        for n, cells in texts.items():
            padded = (*cells, *[""] * (width - len(cells)))
            rows.append(Row(n + 1, padded, n in self.hidden_rows, shown.get(n, {})))
        return Worksheet(one_line(self.title), rows, frozenset(self.hidden_columns))

    def _filled_rows(self) -> Iterator[tuple[int, list[str]]]:
        for n, values in enumerate(self.values):
            cells = [_as_text(value) for value in values[:MOST_COLUMNS]]
            for column in self.unstored.get(n, ()):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = UNSTORED
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield n, cells

    def _shown_by_merges(self, texts: dict[int, list[str]]) -> dict[int, dict[int, str]]:
        """Return the text of the merged cell that covers each place, by row and column."""
        covered = (
            (merge, row, column)
            for merge in self.merges
            if merge.columns
            for row in merge.rows
            for column in merge.columns
        )
        shown: dict[int, dict[int, str]] = {}
        for merge, row, column in islice(covered, MOST_MERGED):
            top_row = texts.get(merge.rows[0], [])
            if merge.columns[0] < len(top_row):
                shown.setdefault(row, {})[column] = top_row[merge.columns[0]]
        return shown


def _as_text(value: object) -> str:
    if value == "":
        return ""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it: 2, and not 2.0
    return one_line(str(value))
