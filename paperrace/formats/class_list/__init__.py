"""A class list as schools have it. Find the tables, name each column's role, judge each row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.class_list.columns import (
    asked_column,
    columns_of,
    find_column,
    find_names,
    header_with,
    listing,
    side_by_side,
)
from paperrace.formats.class_list.names import without_numbers
from paperrace.formats.class_list.namesakes import mark_repeats, tell_apart
from paperrace.formats.class_list.own_columns import Pupil, pupils_of, suggestions
from paperrace.formats.class_list.rows import Entry, entries_of, mark_staff_sections
from paperrace.formats.class_list.tables import Table, find_header, rows_of, tables_of
from paperrace.formats.class_list.vocabulary import role_of
from paperrace.formats.grids import Row
from paperrace.formats.text import check_size, decode, encoding_notes, folded
from paperrace.formats.workbooks import UNSTORED, worksheets
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME, MOST_SHEETS

__all__ = ["ClassList", "Passed", "Pupil", "parse_class_list"]

MOST_ROWS = MOST_SHEETS + 1_000
MOST_REPORTED = 8  # rows


class Passed(NamedTuple):
    line: int
    text: str  # the name in the row if there is one, and else its start
    reason: Message


@dataclass(frozen=True)
class ClassList:
    pupils: tuple[Pupil, ...]  # the absent ones too
    passed: tuple[Passed, ...]  # every row that is neither seated nor the header
    notes: tuple[Message, ...]
    columns: tuple[str, ...]  # every filled one, as "3 (Table)"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(pupil.name for pupil in self.pupils)


def parse_class_list(
    file: File, name_columns: Sequence[str] = (), columns: Mapping[str, str | None] = {}
) -> ClassList:
    """`columns` gives a heading, a number or a letter for options such as `group_column`.

    For an option that is None there, a note points out a column that would suit.
    """
    source = file.name
    rows, file_notes = _rows(file)
    tables = _tables(rows, name_columns, [name for name in columns.values() if name])
    main = tables[0]
    names = _name_columns(main, name_columns, source)
    own = {o: asked_column(main, name, o, source) for o, name in columns.items() if name}
    entries = [e for table in tables for e in _entries(table, main, names, own, source)]
    seated = _seated(entries, source)
    alike = tell_apart(seated)
    attendance = role_of(main.heading(own["absent_column"])) if "absent_column" in own else None
    pupils, unprinted = pupils_of(seated, attendance, source)
    passed = _passed(entries, seated)
    unused = [
        Message("read.unused", column=_label(main, n), option=option)
        for option, n in suggestions(columns_of(main), own).items()
        if option in columns
    ]
    report = _report(len(pupils), source, main, names, passed)
    return ClassList(
        tuple(pupils),
        passed,
        (*report, *alike, *unprinted, *unused, *file_notes),
        tuple(listing(main)),
    )


def _rows(file: File) -> tuple[list[Row], list[Message]]:
    check_size(file)
    if file.data.startswith(b"PK\x03\x04"):
        sheets = worksheets(file.data, file.name, MOST_ROWS + 1)
        title = next((t for t, rows in sheets.items() if find_header(rows)), next(iter(sheets), ""))
        rows = sheets.pop(title, [])
        notes = [Message("read.worksheet", title=title, others=list(sheets))] if sheets else []
    else:
        text = decode(file)
        _check_count(len(re.findall(r"(?m)^[^\w\n]*\w", text)), MOST_ROWS + 1_000, file.name)
        rows, notes = rows_of(text, file.name), encoding_notes(file)
    _check_count(len(rows), MOST_ROWS, file.name)
    if not rows:
        raise PaperraceError.of("names.empty", file=file.name)
    return rows, notes


def _check_count(count: int, most: int, source: str) -> None:
    if count > most:
        raise PaperraceError.of("names.many", file=source, most=MOST_SHEETS)


def _tables(rows: list[Row], names: Sequence[str], own: Sequence[str]) -> list[Table]:
    """A heading that the user names shows where the header is, if we did not find it there."""
    tables = tables_of(rows)
    asked = [part for name in names for part in (name, *name.split(","))]
    asked += own if tables[0].header is None else ()
    if asked and all(find_column(tables[0], name) is None for name in asked):
        return tables_of(rows, header_with(rows, asked))
    return tables


def _name_columns(table: Table, asked: Sequence[str], source: str) -> list[int]:
    if len(asked) == 1 and find_column(table, asked[0]) is None:
        asked = asked[0].split(",")
    found = [asked_column(table, name, "name_column", source) for name in asked]
    if found := found or find_names(table, columns_of(table)):
        return found
    if unstored := next((row for row in table.rows if UNSTORED in row.cells), None):
        raise PaperraceError.of("names.formula", file=source, line=unstored.line)
    raise PaperraceError.of(
        "names.which", option="name_column", file=source, columns=listing(table)[:20]
    )


def _entries(
    table: Table, main: Table, names: list[int], own: Mapping[str, int], source: str
) -> Iterator[Entry]:
    """A later section has the main one's columns under the same headings, or its own."""
    columns, titles = columns_of(table), table.titles
    if table is not main and table.header and main.header:
        if table.header.cells != main.header.cells:
            heads = {folded(table.heading(n)): n for n in range(table.width) if table.heading(n)}
            moved = {n: heads.get(folded(main.heading(n)), -1) for n in (*names, *own.values())}
            own = {option: moved[n] for option, n in own.items() if moved[n] >= 0}
            names = [moved[n] for n in names]
            if -1 in names:
                names = find_names(table, columns)
        yield Entry(table.header, "", "", {}, {}, Message("read.header_again"))
    yield from (Entry(row, "", "", {}, {}, Message("read.heading")) for row in titles)
    if not names:
        yield from (Entry(row, "", "", {}, {}, Message("read.no_name")) for row in table.rows)
    elif table.rows:
        lists = side_by_side(table, columns, names)
        for one in lists:
            # Beside several lists, nothing says whose ID or role a cell is.
            known = columns if len(lists) == 1 else [c._replace(role=None) for c in columns]
            yield from entries_of(table, known, one, own, source)


def _seated(entries: Sequence[Entry], source: str) -> list[Entry]:
    mark_staff_sections(entries)
    people = [entry for entry in entries if not entry.reason]
    for entry, name in zip(people, without_numbers([e.name for e in people]), strict=True):
        if len(entry.name) > LONGEST_NAME:
            raise PaperraceError.of(
                "names.long", file=source, line=entry.row.line, most=LONGEST_NAME
            )
        entry.name = name
    mark_repeats(entries, source)
    seated = [entry for entry in entries if not entry.reason]
    _check_count(len(seated), MOST_SHEETS, source)
    if not seated:
        hidden = any(entry.row.hidden and entry.name for entry in entries)
        raise PaperraceError.of("names.all_hidden" if hidden else "names.none", file=source)
    return seated


def _passed(entries: Sequence[Entry], seated: Sequence[Entry]) -> tuple[Passed, ...]:
    used = {entry.row.line for entry in seated}
    found = (
        Passed(e.row.line, (e.name or " ".join(e.row.filled))[:LONGEST_NAME], e.reason)
        for e in entries
        if e.reason and (e.name or e.row.line not in used)
    )
    return tuple(sorted(set(found)))


def _label(table: Table, column: int) -> str:
    heading = table.heading(column)
    return f"{column + 1} ({heading[:60]})" if heading else str(column + 1)


def _report(
    count: int, source: str, table: Table, names: Sequence[int], passed: Sequence[Passed]
) -> Iterator[Message]:
    key = "read.columns" if table.width > 1 else "read.names"
    yield Message(key, n=count, file=source, columns=[_label(table, n) for n in names])
    # The rows that may hold a pupil come first, since the report is cut short.
    plain = ("read.heading", "read.header_again", "read.again", "read.no_name")
    shown = sorted(sorted(passed, key=lambda row: row.reason.key in plain)[:MOST_REPORTED])
    lines = [
        Message("read.line", line=line, text=text[:30])
        if reason.key == "read.heading"
        else Message("read.line_why", line=line, text=text[:30], reason=reason)
        for line, text, reason in shown
    ]
    if len(passed) > len(shown):
        lines.append(Message("read.more", count=len(passed) - len(shown)))
    if table.header:
        lines.append(Message("read.header", line=table.header.line))
    if lines:
        yield Message("read.passed", lines=lines)
    if hidden := sum(row.reason.key == "read.hidden" for row in passed):
        yield Message("read.hidden_rows", count=hidden)
