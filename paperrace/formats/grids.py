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
    line: int
    cells: tuple[str, ...]
    hidden: bool = False
    merged: Mapping[int, str] = {}  # what a workbook shows in the columns that a merge covers

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def shown(self, column: int) -> str:
        return self.cell(column) or self.merged.get(column, "")


def declared_separator(text: str) -> tuple[str | None, str]:
    """The separator that Excel's `sep=` line names, and the text with that line left blank."""
    found = re.match(r'\s*"?sep=([^"\n])"?[\t;,|]*(?=\n|$)', text, re.IGNORECASE)
    return (found[1], "\n" * found[0].count("\n") + text[found.end() :]) if found else (None, text)


def lines_of(text: str) -> list[Row]:
    """Each line as one cell, without the quotes that a spreadsheet may put round it."""
    lines = (one_line(line).strip(SEPARATORS + " ") for line in text.split("\n"))
    cells = (c[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', c) else c for c in lines)
    return [Row(n, (cell.strip(),)) for n, cell in enumerate(cells, 1) if cell.strip()]


def split(text: str, separator: str) -> list[Row] | None:
    """The rows that are not empty, or None if a quote is left open and swallows lines."""
    for strict in (True, False):
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=True
        )
        rows, line = [], 1
        try:
            for cells in reader:
                if not strict and any("\n" in cell for cell in cells):
                    return None
                if any(row := tuple(one_line(cell) for cell in cells[:MOST_COLUMNS])):
                    rows.append(Row(line, row))
                line = reader.line_num + 1
        except csv.Error:
            continue
        return rows
    return None
