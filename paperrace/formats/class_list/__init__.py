"""A class list as schools have it.

`reading` gives its rows, `tables` finds the headers, and `columns` the names. Each row becomes one
of the `candidates`, with the `spelling` of its name. `labels` and `people` pass over those that are
no pupils. Then come `namesakes`, the `teacher_columns` and the `report`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.class_list.candidates import PossiblePupil, candidates_of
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
from paperrace.formats.class_list.labels import mark_labels
from paperrace.formats.class_list.namesakes import mark_repeats, tell_apart
from paperrace.formats.class_list.people import mark_other_people
from paperrace.formats.class_list.pupil import Pupil
from paperrace.formats.class_list.reading import check_count, read_rows
from paperrace.formats.class_list.report import (
    PassedRow,
    column_label,
    notes_on_pupils,
    notes_on_rows,
    passed_rows,
)
from paperrace.formats.class_list.tables import NameTable, tables_of
from paperrace.formats.class_list.teacher_columns import pupils_of, suggest_columns
from paperrace.formats.class_list.vocabulary import role_of
from paperrace.formats.grids import Row
from paperrace.formats.text import folded
from paperrace.formats.workbooks import UNSTORED
from paperrace.messages import Message
from paperrace.options import MOST_SHEETS

__all__ = ["ClassList", "PassedRow", "Pupil", "parse_class_list"]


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
    asked = {option: name for option, name in columns.items() if name}
    rows, file_notes = read_rows(file, [*name_columns, *asked.values()])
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

    passed = passed_rows(candidates, seated)
    notes = [
        *notes_on_rows(len(pupils), source, main, names_at, passed),
        *notes_on_pupils(seated),
        *namesake_notes,
        *language_notes,
    ]
    for option, column in suggest_columns(columns_of(main), options_at).items():
        if option in columns:
            notes.append(Message("read.unused", column=column_label(main, column), option=option))
    return ClassList(tuple(pupils), passed, (*notes, *file_notes), tuple(describe_columns(main)))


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
            candidates = candidates_of(table, columns, list_columns, option_columns, source)
            mark_labels(table, candidates)
            yield from candidates


def _match_columns(main: NameTable, later: NameTable) -> dict[int, int]:
    """For each column of the main section, the later section's column with the same heading."""
    by_heading = {folded(later.heading(n)): n for n in range(later.width) if later.heading(n)}
    headings = {n: folded(main.heading(n)) for n in range(main.width)}
    return {n: by_heading[heading] for n, heading in headings.items() if heading in by_heading}


def _choose_seated(candidates: Sequence[PossiblePupil], source: str) -> list[PossiblePupil]:
    """Pass over those who are no pupils or are listed again, and return who is left."""
    mark_other_people(candidates)
    mark_repeats(candidates, source)
    seated = [candidate for candidate in candidates if not candidate.reason]
    check_count(len(seated), MOST_SHEETS, source)
    if not seated:
        hidden = any(candidate.row.hidden and candidate.name for candidate in candidates)
        raise PaperraceError.of("names.all_hidden" if hidden else "names.none", file=source)
    return seated
