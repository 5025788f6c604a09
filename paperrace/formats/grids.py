"""Rows of cells, from a spreadsheet or from text with any usual separator."""

import csv
import io
import re
import warnings
import zipfile
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.formats.text import MOST_BYTES, one_line

SEPARATORS = "\t;,|"
HEADER_WITHIN = 30  # rows
MOST_COLUMNS = 500
MOST_ROWS = 200_000


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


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


def worksheets(data: bytes, source: str) -> dict[str, list[Row]]:
    """The visible worksheets of an .xlsx file that are not empty, the one left open first."""
    import openpyxl  # here, since it is slow to load

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise PaperraceError.of("names.unpacked", file=source)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            found = {}
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # The stored size is often wrong.
                    values = sheet.iter_rows(max_row=MOST_ROWS, values_only=True)
                    rows = (
                        Row(n, tuple(map(_text, row[:MOST_COLUMNS])))
                        for n, row in enumerate(values, 1)
                        if row
                    )
                    found[sheet.title] = _squared([row for row in rows if row.filled])
            return {title: rows for title, rows in found.items() if rows}
    except PaperraceError:
        raise
    except Exception:  # A damaged workbook fails in many ways.
        raise PaperraceError.of("names.workbook", file=source) from None


def _squared(rows: list[Row]) -> list[Row]:
    """The top rows as wide as the widest: a workbook does not store a header's empty cells."""
    width = max((len(row.cells) for row in rows), default=0)
    top = [Row(line, cells + ("",) * (width - len(cells))) for line, cells in rows[:HEADER_WITHIN]]
    return top + rows[HEADER_WITHIN:]


def _text(value: object) -> str:
    return "" if value is None else one_line(str(value))
