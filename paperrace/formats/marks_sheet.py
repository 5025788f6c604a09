"""The sheet of marks: written as CSV, and read back from CSV or a workbook."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.grids import SEPARATORS, Row, declared_separator, split_rows
from paperrace.formats.text import ZIP_MAGIC, check_size, decode, folded
from paperrace.formats.workbooks import worksheets
from paperrace.language import LANGUAGES, entry
from paperrace.options import MOST_SHEETS

MOST_ROWS = MOST_SHEETS + 100  # with room for titles and totals
HEADER_WITHIN = 30  # rows
_FORMULA_SIGNS = ("=", "+", "-", "@")
_AS_TEXT = "'"  # before which a spreadsheet takes no cell for a formula
_PREFIXES = "|".join(entry(lang, "words", "feedback.question").format(n="") for lang in LANGUAGES)
# Such as Q2, "Question 2" or "Q2 (3)".
_QUESTION = re.compile(
    rf"({_PREFIXES})[^\W\d]*\.? ?(?P<number>\d{{1,3}})\b\D*(?P<out_of>\d{{1,3}})?", re.IGNORECASE
)


class FilledRow(NamedTuple):
    line: int
    name: str
    code: str  # of the pupil's paper, or "" if the sheet has no such column
    marks: tuple[str, ...]  # as they were typed, in the order of the questions


class FilledSheet(NamedTuple):
    line: int  # of the headings
    out_of: dict[int, int | None]  # by each question's number, if its heading says
    rows: list[FilledRow]


def headings_of(lang: str, out_of: Sequence[int]) -> list[str]:
    """Return the headings of the names, of each question with its marks, and of the codes."""
    question = entry(lang, "words", "feedback.question")
    questions = [f"{question.format(n=n)} ({marks})" for n, marks in enumerate(out_of, 1)]
    name, code = (entry(lang, "words", f"exercises.{key}") for key in ("name", "code"))
    return [name, *questions, code]


def sheet_to_fill_in(lang: str, out_of: Sequence[int], rows: Sequence[FilledRow]) -> bytes:
    """Return the sheet with any marks so far, as a spreadsheet in that language opens it."""
    text = io.StringIO()
    decimal = entry(lang, "words", "language.decimal")
    writer = csv.writer(text, delimiter=";" if decimal == "," else ",")
    writer.writerow(headings_of(lang, out_of))
    for row in rows:
        marks = [mark.replace(".", decimal) for mark in row.marks] or [""] * len(out_of)
        writer.writerow(map(_as_text, (row.name, *marks, row.code)))
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return _AS_TEXT + cell if cell.startswith(_FORMULA_SIGNS) else cell


def read_filled_sheet(file: File) -> FilledSheet:
    """Return the first table that has names, and after them a column for question 1."""
    check_size(file)
    for rows in _tables_in(file):
        for n, row in enumerate(rows[:HEADER_WITHIN]):
            if 1 in _question_columns(row, file.name):
                if len(rows) > MOST_ROWS:
                    raise PaperraceError.of("names.many", file=file.name, most=MOST_SHEETS)
                return _filled_sheet(row, rows[n + 1 :], file.name)
    raise PaperraceError.of("marks.no_headings", file=file.name)


def _tables_in(file: File) -> Iterator[list[Row]]:
    """Yield a workbook's worksheets, or a text as each separator would part it."""
    if file.data.startswith(ZIP_MAGIC):
        yield from worksheets(file.data, file.name, MOST_ROWS + 1).values()
        return
    declared, text = declared_separator(decode(file))
    if len(re.findall(r"(?m)^[^\w\n]*\w", text)) > MOST_ROWS:
        raise PaperraceError.of("names.many", file=file.name, most=MOST_SHEETS)
    for separator in declared or SEPARATORS:
        yield split_rows(text, separator) or []


def _question_columns(header: Row, source: str) -> dict[int, int]:
    """Return the column of each question that a row names after its first filled cell."""
    columns: dict[int, int] = {}
    for column in range(_first_filled(header) + 1, len(header.cells)):
        if found := _QUESTION.match(header.cell(column)):
            number = int(found["number"])
            if number in columns:
                raise PaperraceError.of(
                    "marks.two_columns", file=source, line=header.line, n=number
                )
            columns[number] = column
    return columns


def _first_filled(row: Row) -> int:
    return row.cells.index(row.filled[0])


def _filled_sheet(header: Row, rows: Sequence[Row], source: str) -> FilledSheet:
    columns = dict(sorted(_question_columns(header, source).items()))
    out_of = {}
    for number, column in columns.items():
        found = _QUESTION.match(header.cell(column))
        out_of[number] = int(found["out_of"]) if found and found["out_of"] else None
    code_headings = {folded(entry(lang, "words", "exercises.code")) for lang in LANGUAGES}
    code_columns = [n for n, heading in enumerate(header.cells) if folded(heading) in code_headings]
    filled = []
    for row in rows:
        name = row.cell(_first_filled(header))
        if name.removeprefix(_AS_TEXT).startswith(_FORMULA_SIGNS):
            name = name.removeprefix(_AS_TEXT)
        code = row.cell(code_columns[0]).upper() if code_columns else ""
        filled.append(FilledRow(row.line, name, code, tuple(map(row.cell, columns.values()))))
    return FilledSheet(header.line, out_of, filled)
