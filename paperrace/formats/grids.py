"""Rows of cells, from text with any usual separator."""

import csv
import io
import re
from collections.abc import Mapping
from typing import NamedTuple

from paperrace.formats.text import one_line

SEPARATORS = "\t;,|"
MOST_COLUMNS = 500


class Row(NamedTuple):
    """A row of a table or a worksheet. Lines count from 1, and columns from 0."""

    line: int
    cells: tuple[str, ...]
    hidden: bool = False
    merged: Mapping[int, str] = {}  # what a workbook shows in the columns that a merge covers

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        """The text in a column, which is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""

    def shown(self, column: int) -> str:
        """The text in a column, or that of the merged cell which covers it."""
        return self.cell(column) or self.merged.get(column, "")


def declared_separator(text: str) -> tuple[str | None, str]:
    """The separator that Excel's `sep=` line names, and the text with that line left blank."""
    found = re.match(r'\s*"?sep=([^"\n])"?[\t;,|]*(?=\n|$)', text, re.IGNORECASE)
    if not found:
        return None, text
    blank_lines = "\n" * found[0].count("\n")
    return found[1], blank_lines + text[found.end() :]


def whole_lines(text: str) -> list[Row]:
    """Each filled line as one cell, without the quotes that a spreadsheet may put round it."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        cell = one_line(line).strip(SEPARATORS + " ")
        if re.fullmatch(r'"([^"]|"")*"', cell):
            cell = cell[1:-1].replace('""', '"').strip()
        if cell:
            rows.append(Row(number, (cell,)))
    return rows


def split_rows(text: str, separator: str) -> list[Row] | None:
    """The rows that are not empty, or None if a quote is left open and swallows lines."""
    rows = _read_csv(text, separator, strict=True)
    if rows is None:
        rows = _read_csv(text, separator, strict=False)
    return rows


def _read_csv(text: str, separator: str, *, strict: bool) -> list[Row] | None:
    """The filled rows, or None. Unless `strict`, a stray quote may stand, within one line."""
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=True
    )
    rows = []
    line = 1
    try:
        for typed_cells in reader:
            if not strict and any("\n" in cell for cell in typed_cells):
                return None
            cells = tuple(map(one_line, typed_cells[:MOST_COLUMNS]))
            if any(cells):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        return None
    return rows
