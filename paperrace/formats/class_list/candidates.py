"""The fourth step: judge each row. It is a pupil, or it is passed over for a reason."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.columns import Column
from paperrace.formats.class_list.names import (
    JUDGED_OF_CELL,
    JUDGED_OF_LINE,
    as_spoken,
    cleaned,
    is_name,
    is_numbered,
    is_title,
    mostly,
    remark_in,
)
from paperrace.formats.class_list.tables import NameTable, may_be_surname
from paperrace.formats.class_list.vocabulary import NAME_ROLES, role_of, words
from paperrace.formats.grids import Row
from paperrace.formats.text import folded, mentions
from paperrace.formats.workbooks import UNSTORED
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME

_LONGEST_NAME_CELL = 4 * LONGEST_NAME  # characters, with room for addresses and notes
_LONGEST_NUMBER = 18  # digits


@dataclass
class PossiblePupil:
    """A row that may be a pupil, or its share of a row where lists stand side by side."""

    row: Row
    name: str = ""
    remark: str = ""  # what was typed beside the name
    facts: Mapping[str, list[str]] = field(default_factory=dict)  # the filled cells, by role
    option_cells: dict[str, str] = field(default_factory=dict)  # by the option naming their column
    reason: Message | None = None  # why it is passed over

    def is_passed_as(self, key: str) -> bool:
        """Whether it is passed over for the reason with this key."""
        return self.reason is not None and self.reason.key == key


def candidates_of(
    table: NameTable,
    columns: Sequence[Column],
    name_columns: Sequence[int],
    option_columns: Mapping[str, int],
    source: str,
) -> Iterator[PossiblePupil]:
    """A candidate for each row of a table, with its reason if it is no pupil."""
    name_column = columns[name_columns[0]]
    roles = {column.number: column.role for column in columns if column.role}
    has_full_names = len(columns) > 1 and (
        len(name_columns) > 1 or not name_column.has_single_words
    )
    # Where most lines end in a class or a mark, that does not make a title of one.
    names_have_codes = mostly(re.search(r"\D \S*\d", value) for value in name_column.values)
    # A number before a name shows a pupil, unless it is one of a column of marks.
    marks_come_first = (
        table.header is not None and name_column.number > 0 and _holds_marks(columns[0])
    )
    for n, row in enumerate(table.rows):
        _check_row(row, table.header, name_columns, source)
        cells = [row.cell(column)[:_LONGEST_NAME_CELL] for column in name_columns]
        parts = list(filter(None, map(cleaned, cells)))
        name = as_spoken(parts[0]) if len(parts) == 1 else " ".join(parts)
        candidate = PossiblePupil(
            row,
            name if is_name(name) else "",
            remark_in(" ".join(cells)),
            _facts_of(row, roles),
            {option: row.shown(column) for option, column in option_columns.items()},
        )
        surely_pupil = len(parts) > 1 or (not marks_come_first and is_numbered(row.filled[0]))
        may_have_code = names_have_codes and n > 0
        is_label = not surely_pupil and _is_label(candidate, table, has_full_names, may_have_code)
        if row.hidden:
            candidate.reason = Message("read.hidden")
        elif is_label or (n == 0 and _opens_with_title(table)):
            candidate.reason = Message("read.heading" if len(row.filled) == 1 else "read.summary")
        else:
            candidate.reason = _why_no_pupil(candidate)
        yield candidate


def _holds_marks(column: Column) -> bool:
    """Whether a column's numbers fail to rise, as those of a numbered list would."""
    numbers = [
        int(cell) for cell in column.values if cell.isdecimal() and len(cell) <= _LONGEST_NUMBER
    ]
    return numbers != sorted(set(numbers))


def _facts_of(row: Row, roles: Mapping[int, str]) -> dict[str, list[str]]:
    facts: dict[str, list[str]] = {}
    for column, role in roles.items():
        if cell := row.cell(column):
            facts.setdefault(role, []).append(cell[:JUDGED_OF_CELL])
    return facts


def _check_row(row: Row, header: Row | None, name_columns: Sequence[int], source: str) -> None:
    """Refuse a row whose name cannot be trusted."""
    if UNSTORED in map(row.cell, name_columns) and not row.hidden:
        raise PaperraceError.of("names.formula", file=source, line=row.line)
    if header is None or len(header.filled) < 2:
        return
    # A separator without quotes may have cut a name in two.
    past_header = row.cells[len(header.cells) :]
    if any(past_header) and is_name(row.cell(max(name_columns) + 1)):
        raise PaperraceError.of("names.spills", file=source, line=row.line)


def _opens_with_title(table: NameTable) -> bool:
    """Whether the first line of a list without a header stands out from the pupils."""
    if table.header or len(table.rows) < 3 or len(table.rows[0].filled) > 1:
        return False
    first, *others = (row.filled[0][:JUDGED_OF_LINE] for row in table.rows)
    if not is_numbered(first) and all(map(is_numbered, others)):
        next_is_number_two = re.match(r"\D*0*2\b", others[0])
        return not next_is_number_two
    return _is_class_or_date(first) and not any(map(_is_class_or_date, others))


def _is_class_or_date(text: str) -> bool:
    """Whether it has a number where a name has a letter: "7B Maths", "Monday 12 March"."""
    return bool(re.match(r"(\S+ )?\d\S* \D", cleaned(text)))


def _is_label(
    candidate: PossiblePupil, table: NameTable, has_full_names: bool, may_have_code: bool
) -> bool:
    """Whether a row's one name is a title, a heading, or a gradebook's "Average"."""
    first_cell, *other_cells = candidate.row.filled
    if "id" in candidate.facts or any("@" in cell for cell in other_cells):
        return False
    text = candidate.name if other_cells and candidate.name else first_cell
    text = text[:JUDGED_OF_LINE]
    if is_title(text):
        if may_have_code and " " in candidate.name:
            # The first word decides: "Class Two 7B" is a title, but "Ann Class 7B" is a pupil.
            first_word = text.split()[0]
            return is_title(f"{first_word} 1")
        return True
    wording = folded(text)
    if wording in words("row.staff_heading") or (has_full_names and wording in words("row.label")):
        return True
    if role_of(text) not in NAME_ROLES:
        return False
    repeats_header = table.header is not None and wording in map(folded, table.header.filled)
    return repeats_header or not any(map(may_be_surname, wording.split()))


def _why_no_pupil(candidate: PossiblePupil) -> Message | None:
    """The reason to pass over a row that is no label, or None for a pupil."""
    # Canvas calls its roles StudentEnrollment, TeacherEnrollment and so on.
    jobs = [folded(cell.removesuffix("Enrollment")) for cell in candidate.facts.get("role", ())]
    states = [folded(cell) for cell in candidate.facts.get("status", ())]
    name = folded(candidate.name)
    if not name:
        return Message("read.no_name")
    if name in words("row.test") or "previewuser" in name or "studentview" in jobs:
        return Message("read.test")
    staff = words("row.staff")
    remarked_as_staff = len(candidate.remark) > 2 and folded(candidate.remark) in staff
    if remarked_as_staff or any(mentions(job, staff) for job in jobs):
        return Message("read.staff")
    if any(word in words("row.left") for word in jobs + states):
        return Message("read.left")
    return None


def mark_staff_sections(candidates: Sequence[PossiblePupil]) -> None:
    """Pass over those listed under a heading such as "Teachers", up to the next heading."""
    among_staff = False
    for candidate in candidates:
        if candidate.is_passed_as("read.heading"):
            heading = candidate.row.filled[0][:JUDGED_OF_LINE]
            among_staff = folded(heading) in words("row.staff_heading")
        elif among_staff and not candidate.reason:
            candidate.reason = Message("read.staff")
    # A list of nothing but staff is a list for a staff meeting.
    if all(candidate.reason for candidate in candidates):
        for candidate in candidates:
            if candidate.is_passed_as("read.staff"):
                candidate.reason = None
