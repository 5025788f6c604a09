"""The first step: a class list's filled rows, from a text or from a workbook."""

import re
from collections.abc import Sequence

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.class_list.columns import MOST_LISTED, find_column
from paperrace.formats.class_list.layout import rows_of
from paperrace.formats.class_list.tables import NameTable, find_header, tables_of
from paperrace.formats.grids import Row
from paperrace.formats.text import decode, encoding_notes
from paperrace.formats.workbooks import Worksheet, is_workbook, worksheets
from paperrace.messages import Message
from paperrace.options import MOST_SHEETS

MOST_ROWS = MOST_SHEETS + 1_000  # with room for titles and headers
MOST_LINES = MOST_ROWS + 1_000  # with room for cells of several lines


def read_rows(file: File, asked_columns: Sequence[str]) -> tuple[list[Row], list[Message]]:
    """Return the rows, and notes on the file. A hidden column is read only if it is asked for."""
    sheets = worksheets(file, MOST_ROWS + 1, "advice.names")
    notes = [] if is_workbook(file) else encoding_notes(file)
    if sheets is None:
        text = decode(file)
        lines_with_words = re.findall(r"(?m)^[^\w\n]*\w", text)
        check_count(len(lines_with_words), MOST_LINES, file.name)
        rows = rows_of(text, file.name)
    elif sheets:
        sheet = next((sheet for sheet in sheets if find_header(sheet.rows)), sheets[0])
        check_count(len(sheet.rows), MOST_ROWS, file.name)
        if others := [other.title for other in sheets if other is not sheet]:
            notes.append(Message("read.worksheet", title=sheet.title, others=others[:MOST_LISTED]))
        unread = _unread_columns(sheet, asked_columns)
        rows = _without_columns(sheet.rows, unread)
        if unread:
            numbers = [column + 1 for column in sorted(unread)][:MOST_LISTED]
            notes.append(Message("read.hidden_columns", columns=numbers))
        if not rows:
            raise PaperraceError.of("names.all_hidden", file=file.name)
    else:
        rows = []
    check_count(len(rows), MOST_ROWS, file.name)
    if not rows:
        raise PaperraceError.of("names.empty", file=file.name)
    return rows, notes


def check_count(count: int, most: int, source: str) -> None:
    """Refuse a list that has too many lines, rows or pupils."""
    if count > most:
        raise PaperraceError.of("names.many", file=source, most=MOST_SHEETS)


def _unread_columns(sheet: Worksheet, asked_columns: Sequence[str]) -> set[int]:
    """Return the hidden columns that hold something, and that no option names."""
    hidden = {n for n in sheet.hidden_columns if any(row.cell(n) for row in sheet.rows)}
    if not hidden or not asked_columns:
        return hidden
    header = tables_of(sheet.rows)[0].header or sheet.rows[0]
    whole = NameTable([], header, [])
    visible = NameTable([], _blanked(header, hidden), [])
    for name in asked_columns:
        column = find_column(visible, name)
        hidden = hidden - {find_column(whole, name) if column is None else column}
    return hidden


def _without_columns(rows: Sequence[Row], columns: set[int]) -> list[Row]:
    blanked = [_blanked(row, columns) for row in rows]
    return [row for row in blanked if row.filled]


def _blanked(row: Row, columns: set[int]) -> Row:
    """Return a row with some cells emptied, so that the others keep their numbers and letters."""
    cells = list(row.cells)
    for column in sorted(columns):
        cells[column] = ""
        after = column + 1
        is_merged_onward = column in row.merged and row.merged.get(after) == row.merged[column]
        if is_merged_onward and after < len(cells) and not cells[after]:
            cells[after] = row.merged[after]  # A merged cell still shows in its other columns.
    return row._replace(cells=tuple(cells))
