"""Rows with the same name: one pupil listed again, or two who must be told apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.candidates import PossiblePupil
from paperrace.formats.class_list.columns import MOST_LISTED
from paperrace.formats.class_list.names import mostly
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME

MOST_COMPARED = 20  # earlier pupils of one name
_LONGEST_REMARK, _LONGEST_INITIALS = 12, 2  # characters


def _group_by_name(candidates: Sequence[PossiblePupil]) -> list[list[PossiblePupil]]:
    groups = defaultdict(list)
    for candidate in candidates:
        groups[candidate.name.casefold()].append(candidate)
    return list(groups.values())


def mark_repeats(candidates: Sequence[PossiblePupil], source: str) -> None:
    """Pass over each row that lists somebody again."""
    people = [
        person for person in candidates if not person.reason or person.is_passed_as("read.staff")
    ]
    groups = _group_by_name(people)
    # Where most names come again, the list is a log, even if no column says so.
    is_log = len(groups) > 2 and mostly(len(namesakes) > 1 for namesakes in groups)
    for namesakes in groups:
        distinct: list[PossiblePupil] = []
        for person in namesakes:
            same = (other for other in distinct[:MOST_COMPARED] if _are_one(other, person, is_log))
            first = next(same, None)
            if first is None:
                distinct.append(person)
            elif not person.reason:
                person.reason = first.reason or Message("read.again", line=first.row.line)
                _merge_option_cells(first, person, source)


def _are_one(one: PossiblePupil, other: PossiblePupil, is_log: bool) -> bool:
    """Whether two rows with the same name are the same person."""
    ids, other_ids = _ids_of(one), _ids_of(other)
    if ids and other_ids:
        return not ids.isdisjoint(other_ids)
    if one.remark and other.remark and one.remark != other.remark:
        return False
    for role in ("born", "middle", "class"):
        if role in one.facts and role in other.facts and one.facts[role] != other.facts[role]:
            return False
    return is_log or "time" in one.facts or "time" in other.facts


def _ids_of(candidate: PossiblePupil) -> set[str]:
    """A row's IDs, logins and addresses, without the likes of "n/a"."""
    ids = {cell.casefold() for cell in candidate.facts.get("id", ()) if any(map(str.isalnum, cell))}
    return ids - {"n/a", "none", "0"}


def _merge_option_cells(first: PossiblePupil, again: PossiblePupil, source: str) -> None:
    """Fill the first row's empty cells from the later row. A pupil's two rows must not disagree."""
    for option, cell in again.option_cells.items():
        earlier = first.option_cells.get(option)
        if not earlier:
            first.option_cells[option] = cell
        elif cell and cell.casefold() != earlier.casefold() and not first.reason:
            raise PaperraceError.of(
                "names.differ",
                option=option,
                file=source,
                first=first.row.line,
                line=again.row.line,
            )


def tell_apart(pupils: Sequence[PossiblePupil]) -> list[Message]:
    """Add the mildest thing that differs to each shared name. Return a note where nothing does."""
    lines_alike = []
    for namesakes in _group_by_name(pupils):
        if len(namesakes) == 1:
            continue
        additions = max(_possible_additions(namesakes), key=lambda texts: len(set(texts)))
        if len(set(additions)) > 1:
            for pupil, addition in zip(namesakes, additions, strict=True):
                longer_name = f"{pupil.name} ({addition})"
                if addition and len(longer_name) <= LONGEST_NAME:
                    pupil.name = longer_name
        for still_alike in _group_by_name(namesakes):
            if len(still_alike) > 1:
                lines_alike += [pupil.row.line for pupil in still_alike]
    if not lines_alike:
        return []
    return [Message("read.namesakes", lines=lines_alike[:MOST_LISTED])]


def _possible_additions(namesakes: Sequence[PossiblePupil]) -> Iterator[list[str]]:
    """The ways to tell namesakes apart, mildest first, each with a text for every one of them.

    IDs, addresses and birthdays are not for a class to read, nor is a remark on one child.
    """
    id_or_date = re.compile(r"\d{3}|\d\W\d")
    remarks = ["" if id_or_date.search(pupil.remark) else pupil.remark for pupil in namesakes]
    longest = _LONGEST_REMARK if all(remarks) else _LONGEST_INITIALS
    yield [remark if len(remark.strip(".")) <= longest else "" for remark in remarks]
    for role in ("preferred", "middle", "class"):
        yield [pupil.facts.get(role, [""])[0] for pupil in namesakes]
