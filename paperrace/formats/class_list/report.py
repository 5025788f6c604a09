"""The notes that tell the teacher how a class list was read. None of them is ever printed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperrace.formats.class_list.candidates import PossiblePupil
from paperrace.formats.class_list.tables import NameTable
from paperrace.formats.class_list.teacher_columns import QUOTED
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME

MOST_REPORTED = 8  # rows, in one note
_QUOTED_HEADING = 60  # characters
_SURELY_NO_PUPIL = ("read.heading", "read.header_again", "read.again", "read.no_name")


class PassedRow(NamedTuple):
    """A row that gave no pupil."""

    line: int
    text: str  # the name in the row if there is one, and else its start
    reason: Message


def passed_rows(
    candidates: Sequence[PossiblePupil], seated: Sequence[PossiblePupil]
) -> tuple[PassedRow, ...]:
    """Return the rows that were passed over, in order. An empty place beside a pupil is none."""
    seated_lines = {pupil.row.line for pupil in seated}
    passed = set()
    for candidate in candidates:
        row = candidate.row
        if candidate.reason and (candidate.name or row.line not in seated_lines):
            text = candidate.name or " ".join(row.filled)
            if candidate.is_passed_as("read.heading"):
                text = row.filled[0]
            elif candidate.name and candidate.is_passed_as("read.summary"):
                text = candidate.typed
            passed.add(PassedRow(row.line, text[:LONGEST_NAME], candidate.reason))
    return tuple(sorted(passed))


def column_label(table: NameTable, column: int) -> str:
    """Return a column as a note names it: "3 (Table)", or "3" if it has no heading."""
    heading = table.heading(column)
    return f"{column + 1} ({heading[:_QUOTED_HEADING]})" if heading else str(column + 1)


def notes_on_rows(
    count: int,
    source: str,
    table: NameTable,
    name_columns: Sequence[int],
    passed: Sequence[PassedRow],
) -> Iterator[Message]:
    """Yield the notes that say where the names were read, and which rows were passed over."""
    key = "read.columns" if table.width > 1 else "read.names"
    labels = [column_label(table, column) for column in name_columns]
    yield Message(key, n=count, file=source, columns=labels)

    # The rows that may hold a pupil come first, since the report is cut short.
    by_importance = sorted(passed, key=lambda row: row.reason.key in _SURELY_NO_PUPIL)
    lines = []
    for line, text, reason in sorted(by_importance[:MOST_REPORTED]):
        if reason.key == "read.heading":
            lines.append(Message("read.line", line=line, text=text[:QUOTED]))
        else:
            lines.append(Message("read.line_why", line=line, text=text[:QUOTED], reason=reason))
    lines += _more(len(passed))
    if table.header:
        lines.append(Message("read.header", line=table.header.line))
    if lines:
        yield Message("read.passed", lines=lines)
    if hidden := sum(row.reason.key == "read.hidden" for row in passed):
        yield Message("read.hidden_rows", count=hidden)


def notes_on_pupils(seated: Sequence[PossiblePupil]) -> Iterator[Message]:
    """Yield the notes on who was kept in doubt, and on the words that were left off the names."""
    if doubted := [pupil for pupil in seated if pupil.doubt]:
        lines = [
            Message("read.line_why", line=one.row.line, text=one.typed[:QUOTED], reason=one.doubt)
            for one in doubted[:MOST_REPORTED]
        ]
        yield Message("read.doubted", lines=lines + _more(len(doubted)))
    if shortened := [pupil for pupil in seated if re.search(r"[^\W\d]{2}", pupil.remark)]:
        lines = [
            Message("read.line", line=pupil.row.line, text=pupil.remark[:QUOTED])
            for pupil in shortened[:MOST_REPORTED]
        ]
        yield Message("read.left_off", lines=lines + _more(len(shortened)))


def _more(count: int) -> list[Message]:
    """Return the words for the rows that a note has no room for, if there are any."""
    return [Message("read.more", count=count - MOST_REPORTED)] if count > MOST_REPORTED else []
