"""Rows with the same name: one pupil listed again, or two who must be told apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.names import most
from paperrace.formats.class_list.rows import Entry
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME

MOST_COMPARED = 20  # earlier pupils of one name


def _by_name(entries: Sequence[Entry]) -> list[list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        found[entry.name.casefold()].append(entry)
    return list(found.values())


def mark_repeats(entries: Sequence[Entry], source: str) -> None:
    people = _by_name([e for e in entries if not e.reason or e.reason.key == "read.staff"])
    # Where most names come again, the list is a log, even if no column says so.
    log = len(people) > 2 and most(len(rows) > 1 for rows in people)
    for rows in people:
        distinct: list[Entry] = []
        for entry in rows:
            first = next((e for e in distinct[:MOST_COMPARED] if _same(e, entry, log)), None)
            if first is None:
                distinct.append(entry)
            elif not entry.reason:
                entry.reason = first.reason or Message("read.again", line=first.row.line)
                _gather(first, entry, source)


def _same(one: Entry, other: Entry, log: bool) -> bool:
    ids = [{own.casefold() for own in e.facts.get("id", ()) if _is_id(own)} for e in (one, other)]
    if all(ids):
        return bool(ids[0] & ids[1])
    pairs = [(one.facts.get(role), other.facts.get(role)) for role in ("born", "middle", "class")]
    if any(a and b and a != b for a, b in (*pairs, (one.remark, other.remark))):
        return False
    return log or "time" in one.facts or "time" in other.facts


def _is_id(cell: str) -> bool:
    return cell.casefold() not in ("n/a", "none", "0") and any(map(str.isalnum, cell))


def _gather(first: Entry, again: Entry, source: str) -> None:
    for option, cell in again.own.items():
        earlier = first.own[option] = first.own.get(option) or cell
        if cell and cell.casefold() != earlier.casefold() and not first.reason:
            lines = {"first": first.row.line, "line": again.row.line}
            raise PaperraceError.of("names.differ", option=option, file=source, **lines)


def tell_apart(pupils: Sequence[Entry]) -> list[Message]:
    """Add the mildest thing that differs to each shared name, and say where nothing does."""
    alike = []
    for namesakes in _by_name(pupils):
        if len(namesakes) == 1:
            continue
        marks = max(_marks(namesakes), key=lambda marks: len(set(marks)))
        for entry, mark in zip(namesakes, marks, strict=True):
            if mark and len(set(marks)) > 1 and len(entry.name + mark) + 3 <= LONGEST_NAME:
                entry.name += f" ({mark})"
        alike += [e.row.line for same in _by_name(namesakes) if len(same) > 1 for e in same]
    return [Message("read.namesakes", lines=alike[:20])] if alike else []


def _marks(namesakes: Sequence[Entry]) -> Iterator[list[str]]:
    """IDs, addresses and birthdays are not for a class to read, nor is a remark on one child."""
    remarks = [e.remark if not re.search(r"\d{3}|\d\W\d", e.remark) else "" for e in namesakes]
    yield [text if len(text.strip(".")) <= (12 if all(remarks) else 2) else "" for text in remarks]
    for role in ("preferred", "middle", "class"):
        yield [entry.facts.get(role, [""])[0] for entry in namesakes]
