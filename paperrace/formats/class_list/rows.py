"""The third step: judge each row. It is a pupil, or it is passed over for a reason."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.columns import Column
from paperrace.formats.class_list.names import (
    cleaned,
    is_name,
    is_numbered,
    is_title,
    most,
    remark,
    spoken,
)
from paperrace.formats.class_list.tables import Table, may_be_surname
from paperrace.formats.class_list.vocabulary import NAME_ROLES, role_of, words
from paperrace.formats.grids import Row
from paperrace.formats.text import folded, mentions
from paperrace.formats.workbooks import UNSTORED
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME


@dataclass
class Entry:
    """A row, or its share of a row where lists stand side by side."""

    row: Row
    name: str
    remark: str
    facts: Mapping[str, list[str]]  # the filled cells, by the role of their column
    own: dict[str, str]  # the cells of the teacher's own columns, by option
    reason: Message | None = None  # why it is not seated


def entries_of(
    table: Table,
    columns: Sequence[Column],
    names: Sequence[int],
    own: Mapping[str, int],
    source: str,
) -> Iterator[Entry]:
    known = [(column.number, column.role) for column in columns if column.role]
    whole_names = len(columns) > 1 and (len(names) > 1 or not columns[names[0]].single_words)
    # Where most lines end in a class or a mark, that does not make a title of one.
    coded = most(re.search(r"\D \S*\d", value) for value in columns[names[0]].values)
    # A number before a name shows a pupil, unless it is one of a column of marks.
    firsts = [int(cell) for cell in columns[0].values if cell.isdecimal() and len(cell) < 19]
    marks = table.header is not None and names[0] > 0 and firsts != sorted(set(firsts))
    for n, row in enumerate(table.rows):
        numbered = not marks and is_numbered(row.filled[0])
        _check(row, table.header, names, source)
        cells = [row.cell(column)[: 4 * LONGEST_NAME] for column in names]
        parts = [part for cell in cells if (part := cleaned(cell))]
        name = spoken(parts[0]) if len(parts) == 1 else " ".join(parts)
        facts: dict[str, list[str]] = {}
        for column, role in known:
            if row.cell(column):
                facts.setdefault(role, []).append(row.cell(column)[:200])
        said = {option: row.shown(column) for option, column in own.items()}
        entry = Entry(row, name if is_name(name) else "", remark(" ".join(cells)), facts, said)
        if row.hidden:
            entry.reason = Message("read.hidden")
        elif (n == 0 and _opens_with_title(table)) or (
            len(parts) < 2
            and not numbered
            and _is_label(entry, table, whole_names, coded and n > 0)
        ):
            entry.reason = Message("read.heading" if len(row.filled) == 1 else "read.summary")
        else:
            entry.reason = _no_pupil(entry)
        yield entry


def _check(row: Row, header: Row | None, names: Sequence[int], source: str) -> None:
    if UNSTORED in map(row.cell, names) and not row.hidden:
        raise PaperraceError.of("names.formula", file=source, line=row.line)
    # A separator without quotes may have cut a name in two.
    spills = header and len(header.filled) > 1 and any(row.cells[len(header.cells) :])
    if spills and is_name(row.cell(max(names) + 1)):
        raise PaperraceError.of("names.spills", file=source, line=row.line)


def _opens_with_title(table: Table) -> bool:
    """Whether the first line of a list without a header stands out from the pupils."""
    if table.header or len(table.rows) < 3 or len(table.rows[0].filled) > 1:
        return False
    first, *others = (row.filled[0][:300] for row in table.rows)
    if not is_numbered(first) and all(map(is_numbered, others)):
        return not re.match(r"\D*0*2\b", others[0])
    # A class or a date has a number where a name has a letter: "7B Maths", "Monday 12 March".
    dated = [bool(re.match(r"(\S+ )?\d\S* \D", cleaned(text))) for text in (first, *others)]
    return dated[0] and not any(dated[1:])


def _is_label(entry: Entry, table: Table, whole_names: bool, coded: bool) -> bool:
    """Whether a row's one name is a title, a heading, or a gradebook's "Average"."""
    cells = entry.row.filled
    if "id" in entry.facts or any("@" in cell for cell in cells[1:]):
        return False
    text = (cells[0] if len(cells) == 1 else entry.name or cells[0])[:300]
    plain = folded(text)
    if is_title(text):
        return not (coded and " " in entry.name and not is_title(text.split()[0] + " 1"))
    if plain in words("row.staff_heading") or (whole_names and plain in words("row.label")):
        return True
    again = table.header is not None and plain in map(folded, table.header.filled)
    return role_of(text) in NAME_ROLES and (again or not any(map(may_be_surname, plain.split())))


def _no_pupil(entry: Entry) -> Message | None:
    roles = [folded(re.sub("Enrollment$", "", role)) for role in entry.facts.get("role", ())]
    states = [*roles, *map(folded, entry.facts.get("status", ()))]
    name = folded(entry.name)
    if not name:
        return Message("read.no_name")
    if name in words("row.test") or "previewuser" in name or "studentview" in roles:
        return Message("read.test")
    staff = words("row.staff")
    if any(mentions(role, staff) for role in roles) or (
        len(entry.remark) > 2 and folded(entry.remark) in staff
    ):
        return Message("read.staff")
    return Message("read.left") if words("row.left") & set(states) else None


def mark_staff_sections(entries: Sequence[Entry]) -> None:
    """Those listed under a heading such as "Teachers" are staff, up to the next heading."""
    staff = False
    for entry in entries:
        if entry.reason and entry.reason.key == "read.heading":
            staff = folded(entry.row.filled[0][:300]) in words("row.staff_heading")
        elif staff and not entry.reason:
            entry.reason = Message("read.staff")
    # A list of nothing but staff is a list for a staff meeting.
    if all(entry.reason for entry in entries):
        for entry in entries:
            if entry.reason and entry.reason.key == "read.staff":
                entry.reason = None
