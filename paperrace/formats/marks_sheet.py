"""The sheet of marks: a row for each pupil, with their marks for each question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.filled_sheets import (
    as_csv,
    cell_in,
    column_headed,
    column_of_names,
    first_table,
    name_in,
)
from paperrace.formats.grids import Row
from paperrace.language import LANGUAGES, entry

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
    decimal = entry(lang, "words", "language.decimal")
    table = [headings_of(lang, out_of)]
    for row in rows:
        marks = [mark.replace(".", decimal) for mark in row.marks] or [""] * len(out_of)
        table.append([row.name, *marks, row.code])
    return as_csv(lang, table)


def read_filled_sheet(file: File) -> FilledSheet:
    """Return the first table that has names, and after them a column for question 1."""
    table = first_table(file, lambda row: 1 in _question_columns(row, file.name))
    if not table:
        raise PaperraceError.of("marks.no_headings", file=file.name)
    return _filled_sheet(table[0], table[1:], file.name)


def _question_columns(header: Row, source: str) -> dict[int, int]:
    """Return the column of each question that a row names after its first filled cell."""
    columns: dict[int, int] = {}
    for column in range(column_of_names(header) + 1, len(header.cells)):
        if found := _QUESTION.match(header.cell(column)):
            number = int(found["number"])
            if number in columns:
                raise PaperraceError.of(
                    "marks.two_columns", file=source, line=header.line, n=number
                )
            columns[number] = column
    return columns


def _filled_sheet(header: Row, rows: Sequence[Row], source: str) -> FilledSheet:
    columns = dict(sorted(_question_columns(header, source).items()))
    out_of = {}
    for number, column in columns.items():
        found = _QUESTION.match(header.cell(column))
        out_of[number] = int(found["out_of"]) if found and found["out_of"] else None
    code_column = column_headed(header, "exercises.code")
    filled = []
    for row in rows:
        code = cell_in(row, code_column).upper()
        marks = tuple(map(row.cell, columns.values()))
        filled.append(FilledRow(row.line, name_in(row, header), code, marks))
    return FilledSheet(header.line, out_of, filled)
