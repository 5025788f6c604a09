"""The sheet of a round's results: a row for each driver, with their rank and their turns."""

from collections.abc import Sequence
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.filled_sheets import as_csv, cell_in, column_headed, first_table, name_in
from paperrace.language import entry

# The keys of the headings, in the order of a row's cells.
_HEADINGS = ("exercises.name", "league.heat_heading", "table.rank", "table.turns", "exercises.code")


class ResultRow(NamedTuple):
    """The cells as they were typed. A sheet needs only the names and the ranks."""

    name: str
    heat: str
    rank: str
    turns: str
    code: str  # of the round's track


def headings_of(lang: str) -> ResultRow:
    return ResultRow(*(entry(lang, "words", key) for key in _HEADINGS))


def results_csv(lang: str, rows: Sequence[ResultRow]) -> bytes:
    return as_csv(lang, [headings_of(lang), *rows])


def read_results(file: File) -> dict[int, ResultRow]:
    """Return the rows of the first table that has names and then ranks, by their lines."""
    table = first_table(file, lambda row: column_headed(row, "table.rank"))
    if not table:
        raise PaperraceError.of("league.no_headings", file=file.name)
    header, *rows = table
    columns = [column_headed(header, key) for key in _HEADINGS[1:]]
    return {
        row.line: ResultRow(name_in(row, header), *(cell_in(row, column) for column in columns))
        for row in rows
    }
