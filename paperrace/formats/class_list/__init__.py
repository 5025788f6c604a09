"""A class list as schools have it.

`layout` parts the lines into cells, `tables` finds the headers, `columns` finds the names, and
`candidates` judges each row. Then come `namesakes` and the `teacher_columns`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.class_list.candidates import (
    PossiblePupil,
    candidates_of,
    mark_staff_sections,
)
from paperrace.formats.class_list.columns import (
    MOST_LISTED,
    columns_of,
    describe_columns,
    find_column,
    find_name_columns,
    lists_side_by_side,
    require_column,
    row_with_heading,
)
from paperrace.formats.class_list.layout import rows_of
from paperrace.formats.class_list.names import without_numbers
from paperrace.formats.class_list.namesakes import mark_repeats, tell_apart
from paperrace.formats.class_list.pupil import Pupil
from paperrace.formats.class_list.tables import NameTable, find_header, tables_of
from paperrace.formats.class_list.teacher_columns import QUOTED, pupils_of, suggest_columns
from paperrace.formats.class_list.vocabulary import role_of
from paperrace.formats.grids import Row
from paperrace.formats.text import ZIP_MAGIC, check_size, decode, encoding_notes, folded
from paperrace.formats.workbooks import UNSTORED, worksheets
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME, MOST_SHEETS

__all__ = ["ClassList", "PassedRow", "Pupil", "parse_class_list"]

MOST_ROWS = MOST_SHEETS + 1_000  # with room for titles and headers
MOST_LINES = MOST_ROWS + 1_000  # with room for cells of several lines
MOST_REPORTED = 8  # rows
_QUOTED_HEADING = 60  # characters
_SURELY_NO_PUPIL = ("read.heading", "read.header_again", "read.again", "read.no_name")


class PassedRow(NamedTuple):
    """A row that gave no pupil."""

    line: int
    text: str  # the name in the row if there is one, and else its start
    reason: Message


@dataclass(frozen=True)
class ClassList:
    pupils: tuple[Pupil, ...]  # the absent ones too
    passed: tuple[PassedRow, ...]  # every row that is neither seated nor the header
    notes: tuple[Message, ...]
    columns: tuple[str, ...]  # every filled one, as "3 (Table)"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(pupil.name for pupil in self.pupils)


def parse_class_list(
    file: File, name_columns: Sequence[str] = (), columns: Mapping[str, str | None] = {}
) -> ClassList:
    """The pupils in a text file or a workbook, with notes on how it was read.

    A user names a column by its heading, number or letter. `name_columns` are found unless given.
    `columns` has those of options such as `group_column`; for an option that is None there, a note
    points out a column that would suit.
    """
    source = file.name
    rows, file_notes = _read_rows(file)
    asked = {option: name for option, name in columns.items() if name}
    tables = _find_tables(rows, name_columns, list(asked.values()))
    main = tables[0]
    names_at = _choose_name_columns(main, name_columns, source)
    options_at = {
        option: require_column(main, name, option, source) for option, name in asked.items()
    }

    candidates: list[PossiblePupil] = []
    for table in tables:
        candidates += _section_candidates(table, main, names_at, options_at, source)
    seated = _choose_seated(candidates, source)
    namesake_notes = tell_apart(seated)
    attendance_role = None
    if "absent_column" in options_at:
        attendance_role = role_of(main.heading(options_at["absent_column"]))
    pupils, language_notes = pupils_of(seated, attendance_role, source)

    passed = _passed_rows(candidates, seated)
    notes = [
        *_report(len(pupils), source, main, names_at, passed),
        *namesake_notes,
        *language_notes,
    ]
    for option, column in suggest_columns(columns_of(main), options_at).items():
        if option in columns:
            notes.append(Message("read.unused", column=_column_label(main, column), option=option))
    return ClassList(tuple(pupils), passed, (*notes, *file_notes), tuple(describe_columns(main)))


def _read_rows(file: File) -> tuple[list[Row], list[Message]]:
    """The filled rows of a workbook or a text, and notes on the file."""
    check_size(file)
    if file.data.startswith(ZIP_MAGIC):
        rows, notes = _read_worksheet(file)
    else:
        text = decode(file)
        lines_with_words = re.findall(r"(?m)^[^\w\n]*\w", text)
        _check_count(len(lines_with_words), MOST_LINES, file.name)
        rows = rows_of(text, file.name)
        notes = encoding_notes(file)
    _check_count(len(rows), MOST_ROWS, file.name)
    if not rows:
        raise PaperraceError.of("names.empty", file=file.name)
    return rows, notes


def _read_worksheet(file: File) -> tuple[list[Row], list[Message]]:
    """The rows of the first worksheet with a header, or else of the first, and a note on others."""
    sheets = worksheets(file.data, file.name, MOST_ROWS + 1)
    if not sheets:
        return [], []
    first_title = next(iter(sheets))
    title = next((title for title, rows in sheets.items() if find_header(rows)), first_title)
    others = [other for other in sheets if other != title]
    notes = [Message("read.worksheet", title=title, others=others)] if others else []
    return sheets[title], notes


def _check_count(count: int, most: int, source: str) -> None:
    if count > most:
        raise PaperraceError.of("names.many", file=source, most=MOST_SHEETS)


def _find_tables(
    rows: list[Row], asked_for_names: Sequence[str], asked_for_options: Sequence[str]
) -> list[NameTable]:
    """The list's sections. A heading that the user names shows the header, if we missed it."""
    tables = tables_of(rows)
    asked = [part for name in asked_for_names for part in (name, *name.split(","))]
    if tables[0].header is None:
        asked += asked_for_options
    if asked and all(find_column(tables[0], name) is None for name in asked):
        return tables_of(rows, row_with_heading(rows, asked))
    return tables


def _choose_name_columns(table: NameTable, asked: Sequence[str], source: str) -> list[int]:
    """The columns that the user asked for, or else those that we find."""
    if len(asked) == 1 and find_column(table, asked[0]) is None:
        asked = asked[0].split(",")
    if asked:
        return [require_column(table, name, "name_column", source) for name in asked]
    if found := find_name_columns(table, columns_of(table)):
        return found
    for row in table.rows:
        if UNSTORED in row.cells:
            raise PaperraceError.of("names.formula", file=source, line=row.line)
    columns = describe_columns(table)[:MOST_LISTED]
    raise PaperraceError.of("names.which", option="name_column", file=source, columns=columns)


def _section_candidates(
    table: NameTable,
    main: NameTable,
    name_columns: list[int],
    option_columns: Mapping[str, int],
    source: str,
) -> Iterator[PossiblePupil]:
    """The candidates of one section. The columns given are those of the main section."""
    columns = columns_of(table)
    if table is not main and table.header and main.header:
        yield PossiblePupil(table.header, reason=Message("read.header_again"))
        if table.header.cells != main.header.cells:
            moved = _match_columns(main, table)
            option_columns = {
                option: moved[n] for option, n in option_columns.items() if n in moved
            }
            if all(n in moved for n in name_columns):
                name_columns = [moved[n] for n in name_columns]
            else:
                name_columns = find_name_columns(table, columns)
    for row in table.titles:
        yield PossiblePupil(row, reason=Message("read.heading"))
    if not name_columns:
        for row in table.rows:
            yield PossiblePupil(row, reason=Message("read.no_name"))
    elif table.rows:
        lists = lists_side_by_side(table, columns, name_columns)
        if len(lists) > 1:  # Nothing says whose ID or role a cell is.
            columns = [column._replace(role=None) for column in columns]
        for list_columns in lists:
            yield from candidates_of(table, columns, list_columns, option_columns, source)


def _match_columns(main: NameTable, later: NameTable) -> dict[int, int]:
    """For each column of the main section, the later section's column with the same heading."""
    by_heading = {folded(later.heading(n)): n for n in range(later.width) if later.heading(n)}
    headings = {n: folded(main.heading(n)) for n in range(main.width)}
    return {n: by_heading[heading] for n, heading in headings.items() if heading in by_heading}


def _choose_seated(candidates: Sequence[PossiblePupil], source: str) -> list[PossiblePupil]:
    """Pass over staff and repeats, drop the numbers after names, and return who is left."""
    mark_staff_sections(candidates)
    people = [candidate for candidate in candidates if not candidate.reason]
    names = without_numbers([person.name for person in people])
    for person, name in zip(people, names, strict=True):
        if len(person.name) > LONGEST_NAME:
            raise PaperraceError.of(
                "names.long", file=source, line=person.row.line, most=LONGEST_NAME
            )
        person.name = name
    mark_repeats(candidates, source)
    seated = [candidate for candidate in candidates if not candidate.reason]
    _check_count(len(seated), MOST_SHEETS, source)
    if not seated:
        hidden = any(candidate.row.hidden and candidate.name for candidate in candidates)
        raise PaperraceError.of("names.all_hidden" if hidden else "names.none", file=source)
    return seated


def _passed_rows(
    candidates: Sequence[PossiblePupil], seated: Sequence[PossiblePupil]
) -> tuple[PassedRow, ...]:
    """The rows that were passed over, in order. An empty place beside a pupil is none."""
    seated_lines = {pupil.row.line for pupil in seated}
    passed = set()
    for candidate in candidates:
        row = candidate.row
        if candidate.reason and (candidate.name or row.line not in seated_lines):
            text = candidate.name or " ".join(row.filled)
            passed.add(PassedRow(row.line, text[:LONGEST_NAME], candidate.reason))
    return tuple(sorted(passed))


def _column_label(table: NameTable, column: int) -> str:
    """A column as a note names it: "3 (Table)", or "3" if it has no heading."""
    heading = table.heading(column)
    return f"{column + 1} ({heading[:_QUOTED_HEADING]})" if heading else str(column + 1)


def _report(
    count: int,
    source: str,
    table: NameTable,
    name_columns: Sequence[int],
    passed: Sequence[PassedRow],
) -> Iterator[Message]:
    """The notes that say where the names were read, and which rows were passed over."""
    key = "read.columns" if table.width > 1 else "read.names"
    labels = [_column_label(table, column) for column in name_columns]
    yield Message(key, n=count, file=source, columns=labels)

    # The rows that may hold a pupil come first, since the report is cut short.
    by_importance = sorted(passed, key=lambda row: row.reason.key in _SURELY_NO_PUPIL)
    lines = []
    for line, text, reason in sorted(by_importance[:MOST_REPORTED]):
        if reason.key == "read.heading":
            lines.append(Message("read.line", line=line, text=text[:QUOTED]))
        else:
            lines.append(Message("read.line_why", line=line, text=text[:QUOTED], reason=reason))
    if len(passed) > MOST_REPORTED:
        lines.append(Message("read.more", count=len(passed) - MOST_REPORTED))
    if table.header:
        lines.append(Message("read.header", line=table.header.line))
    if lines:
        yield Message("read.passed", lines=lines)
    if hidden := sum(row.reason.key == "read.hidden" for row in passed):
        yield Message("read.hidden_rows", count=hidden)
