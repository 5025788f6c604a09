"""What the sheets that a teacher fills in share: written as CSV, read from CSV or a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.grids import SEPARATORS, Row, declared_separator, split_rows
from paperrace.formats.text import decode, encoding_notes, folded
from paperrace.formats.workbooks import is_workbook, worksheets
from paperrace.language import LANGUAGES, entry
from paperrace.messages import Message
from paperrace.options import MOST_SHEETS

MOST_ROWS = MOST_SHEETS + 100  # with room for titles and totals
HEADER_WITHIN = 30  # rows
_FORMULA_SIGNS = ("=", "+", "-", "@")
_AS_TEXT = "'"  # before which a spreadsheet takes no cell for a formula


def as_csv(lang: str, rows: Iterable[Sequence[str]]) -> bytes:
    """Return the rows as a spreadsheet in that language opens them. No cell is a formula."""
    text = io.StringIO()
    has_decimal_comma = entry(lang, "words", "language.decimal") == ","
    writer = csv.writer(text, delimiter=";" if has_decimal_comma else ",")
    writer.writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return _AS_TEXT + cell if cell.startswith(_FORMULA_SIGNS) else cell


def first_table(file: File, is_header: Callable[[Row], object]) -> list[Row]:
    """Return the rows from the first header on. With no header, there are none."""
    for rows in _tables_in(file):
        for n, row in enumerate(rows[:HEADER_WITHIN]):
            if is_header(row):
                if len(rows) > MOST_ROWS:
                    raise PaperraceError.of("names.many", file=file.name, most=MOST_SHEETS)
                return rows[n:]
    return []


def _tables_in(file: File) -> Iterator[list[Row]]:
    """Yield a workbook's worksheets, or a text as each separator would part it."""
    sheets = worksheets(file, MOST_ROWS + 1, "advice.sheet")
    if sheets is not None:
        yield from (sheet.rows for sheet in sheets)  # A mark counts even where it is hidden.
        return
    declared, text = declared_separator(decode(file))
    if len(re.findall(r"(?m)^[^\w\n]*\w", text)) > MOST_ROWS:
        raise PaperraceError.of("names.many", file=file.name, most=MOST_SHEETS)
    for separator in declared or SEPARATORS:
        yield split_rows(text, separator) or []


def reading_notes(file: File) -> list[Message]:
    """Return any note on how a sheet's text was read."""
    return [] if is_workbook(file) else encoding_notes(file)


def column_of_names(header: Row) -> int:
    return header.cells.index(header.filled[0])


def name_in(row: Row, header: Row) -> str:
    """Return a row's name, without the sign that kept it from being a formula."""
    name = row.cell(column_of_names(header))
    if name.removeprefix(_AS_TEXT).startswith(_FORMULA_SIGNS):
        return name.removeprefix(_AS_TEXT)
    return name


def column_headed(header: Row, key: str) -> int | None:
    """Return the first column whose heading is the words under this key, in any language."""
    headings = {folded(entry(lang, "words", key)) for lang in LANGUAGES}
    return next((n for n, cell in enumerate(header.cells) if folded(cell) in headings), None)


def cell_in(row: Row, column: int | None) -> str:
    """Return the text in a column that a sheet may lack."""
    return "" if column is None else row.cell(column)
