"""Rows with the same name: one pupil listed again, or two who must be told apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.candidates import PossiblePupil
from paperrace.formats.class_list.columns import MOST_LISTED
from paperrace.formats.class_list.names import mostly
from paperrace.formats.class_list.teacher_columns import QUOTED
from paperrace.messages import Message, Name
from paperrace.options import LONGEST_NAME

MOST_COMPARED = 20  # earlier pupils of one name
_INITIAL_OR_CLASS = re.compile(r"[^\W\d][a-z]?\.?|\d{1,2} ?[^\W\d]{0,2}")  # O, Ko, K. or 7B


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
    is_log = _lists_everybody_again(people, groups)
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
    _mark_shared_ids([person for person in people if not person.reason])


def _lists_everybody_again(
    people: Sequence[PossiblePupil], groups: Sequence[Sequence[PossiblePupil]]
) -> bool:
    """Return whether the list was pasted twice, or is a table with several rows for a full name."""
    if len(groups) < 3 or not mostly(len(namesakes) > 1 for namesakes in groups):
        return False
    names = [person.name for person in people]
    half = len(names) // 2
    if names[:half] == names[half:]:
        return True
    return mostly(" " in one.name and len(one.row.filled) > one.name_parts for one in people)


def _mark_shared_ids(pupils: Sequence[PossiblePupil]) -> None:
    """Doubt a row with the IDs of an earlier one under another name. Twins may share an address."""
    first_lines: dict[frozenset[str], int] = {}
    for pupil in pupils:
        if ids := frozenset(_ids_of(pupil)):
            first_line = first_lines.setdefault(ids, pupil.row.line)
            if first_line != pupil.row.line:
                pupil.doubt = Message("read.maybe_again", line=first_line)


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
    cells = candidate.facts.get("id", ())
    ids = {cell.casefold() for cell in cells if any(map(str.isalnum, cell))}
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
    alike = []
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
                alike += list(enumerate(still_alike, 1))
    if not alike:
        return []
    return [Message("read.namesakes", lines=[_which(*pupil) for pupil in alike[:MOST_LISTED]])]


def _which(number: int, pupil: PossiblePupil) -> Message:
    """Return the words by which the teacher knows a numbered namesake."""
    name = Name(f"{pupil.name[:QUOTED]} ({number})")
    key = "read.which_noted" if pupil.remark else "read.which"
    return Message(key, name=name, line=pupil.row.line, text=pupil.remark[:QUOTED])


def _possible_additions(namesakes: Sequence[PossiblePupil]) -> Iterator[list[str]]:
    """The ways to tell namesakes apart, mildest first, each with a text for every one of them.

    IDs, addresses and birthdays are not for a class to read, nor is a note on a child.
    """
    yield [pupil.remark if _INITIAL_OR_CLASS.fullmatch(pupil.remark) else "" for pupil in namesakes]
    for role in ("preferred", "middle", "class"):
        yield [pupil.facts.get(role, [""])[0] for pupil in namesakes]
