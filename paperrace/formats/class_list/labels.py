"""Rows that name nobody: titles, headings between the names, and a gradebook's "Average".

A row goes where its words and its place in the list both say so. Otherwise it stays, in doubt.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from paperrace.formats.class_list.candidates import PossiblePupil
from paperrace.formats.class_list.names import (
    JUDGED_OF_LINE,
    cleaned,
    is_numbered,
    is_title,
    may_be_title,
    mostly,
)
from paperrace.formats.class_list.spelling import NEARLY_ALL
from paperrace.formats.class_list.tables import NameTable
from paperrace.formats.class_list.vocabulary import (
    NAME_ROLES,
    is_exactly,
    may_be_name,
    role_of,
    words,
)
from paperrace.formats.text import folded, mentions
from paperrace.messages import Message

_LONGEST_NUMBER = 18  # digits


class _Usual:
    """What the pupils of a list have in common, against which each row is judged."""

    def __init__(self, table: NameTable, candidates: Sequence[PossiblePupil]) -> None:
        people = [one for one in candidates if one.name and not _is_label_word(one.typed)]
        texts = [_text_of(person) for person in people]
        self.header = [folded(cell) for cell in table.header.filled] if table.header else []
        self.has_full_names = mostly(" " in person.name for person in people)
        self.has_two_parts = mostly((person.name_parts > 1 for person in people), NEARLY_ALL)
        self.has_ids = mostly(("id" in person.facts for person in people), NEARLY_ALL)
        self.has_codes = mostly(re.search(r"\D \S*\d", text) for text in texts)
        self.has_colons = mostly(":" in text for text in texts if not is_title(text))
        self.has_honorifics = mostly(_has_honorific(person.name) for person in people)
        self.has_marks_first = table.header is not None and _holds_marks(table)


def mark_labels(table: NameTable, candidates: Sequence[PossiblePupil]) -> None:
    """Pass over the rows that are labels, and mark those that may be."""
    usual = _Usual(table, candidates)
    set_apart = _places_set_apart(table)
    headings = _places_of_group_headings(candidates)
    if _opens_with_title(table):
        headings.add(0)
    for place, candidate in enumerate(candidates):
        if candidate.row.hidden:
            candidate.reason = Message("read.hidden")
        elif place in headings or _is_label(candidate, usual, place in set_apart):
            is_alone = len(candidate.row.filled) == 1
            candidate.reason = Message("read.heading" if is_alone else "read.summary")
        elif not candidate.name:
            candidate.reason = Message("read.no_name")
        elif _has_honorific(candidate.name) and not usual.has_honorifics:
            candidate.doubt = Message("read.maybe_staff")
        elif _may_be_label(candidate, usual, place in set_apart):
            candidate.doubt = Message("read.maybe_label")


def _text_of(candidate: PossiblePupil) -> str:
    """Return a typed line whole, and of a table's row its name."""
    first_cell, *other_cells = candidate.row.filled
    text = candidate.typed if other_cells and candidate.name else first_cell
    return text[:JUDGED_OF_LINE]


def _is_label_word(text: str) -> bool:
    wording = folded(text)
    return any(wording in words(key) for key in ("row.title", "row.label", "row.staff_heading"))


def _is_surely_somebody(candidate: PossiblePupil, usual: _Usual) -> bool:
    """Return whether a row has what no label has: two name cells, an ID, or a list's number."""
    first_cell, *other_cells = candidate.row.filled
    if candidate.name_parts > 1 or "id" in candidate.facts:
        return True
    if any("@" in cell for cell in other_cells):
        return True
    return is_numbered(first_cell) and not usual.has_marks_first


def _is_label(candidate: PossiblePupil, usual: _Usual, is_set_apart: bool) -> bool:
    if _is_surely_somebody(candidate, usual):
        return False
    text = _text_of(candidate)
    if is_title(text) or folded(text) in usual.header:
        return True
    if text.endswith(":") and not usual.has_colons:
        return True
    if may_be_title(text):  # "Ms Lee, Year 7" is one, but not "Al Ek, table 3".
        is_no_pupil = _has_honorific(text) or mentions(folded(candidate.name), words("row.title"))
        return is_set_apart and not usual.has_codes and is_no_pupil
    if not any(map(may_be_name, text.split())):
        return role_of(text) in NAME_ROLES and is_exactly(text)
    # "Max" or "Staff" may be a pupil, unless the list shows that the row is unlike its pupils.
    if folded(text) in words("row.staff_heading"):
        return is_set_apart
    return _is_label_word(text) and usual.has_ids and usual.has_full_names


def _may_be_label(candidate: PossiblePupil, usual: _Usual, is_set_apart: bool) -> bool:
    is_in_table = len(candidate.row.filled) > 1
    wording = folded(candidate.name if " " in candidate.name else candidate.typed)
    if wording in words("row.account") or (" " in wording and _is_label_word(wording)):
        return True
    if usual.has_two_parts and candidate.name_parts < 2:
        return True
    if _is_surely_somebody(candidate, usual):
        return False
    if usual.has_ids and is_in_table:
        return True
    if " " in wording:
        sure_words = (words("row.title") | words("row.label")) - words("row.surname")
        return mentions(wording, sure_words) and not usual.has_codes
    if is_set_apart and (usual.has_full_names or wording in words("row.colour")):
        return True
    if wording in words("row.label"):  # "Max" is in doubt only beside marks.
        return any(cell.isdecimal() for cell in candidate.row.filled[1:])
    is_known_word = _is_label_word(wording) or role_of(wording) in NAME_ROLES
    return is_known_word and (is_set_apart or usual.has_full_names)


def _has_honorific(name: str) -> bool:
    first_word, _, rest = folded(name).partition(" ")
    return bool(rest) and first_word in words("name.honorific")


def _places_set_apart(table: NameTable) -> set[int]:
    """Return the places of the rows that open the list or follow a blank line, unless most do."""
    neighbours = enumerate(pairwise(table.rows), 1)
    after_blank = {place for place, (above, row) in neighbours if row.line > above.line + 1}
    if 2 * len(after_blank) >= len(table.rows):
        after_blank = set()
    return after_blank if table.header else after_blank | {0}


def _places_of_group_headings(candidates: Sequence[PossiblePupil]) -> set[int]:
    """Return the places of headings such as "Red team" and "Blue team".

    They share a word for a group, each has names under it, and the first comes before all names.
    """
    places_by_word = defaultdict(list)
    for place, candidate in enumerate(candidates):
        own_words = set(folded(candidate.typed).split()) - words("heading.joining")
        if len(candidate.row.filled) == 1 and len(own_words) <= 2:
            for word in own_words & words("heading.group"):
                places_by_word[word].append(place)
    headings = set()
    for places in places_by_word.values():
        has_names_under = all(
            end > place + 1 for place, end in pairwise([*places, len(candidates)])
        )
        comes_first = all(is_title(_text_of(above)) for above in candidates[: places[0]])
        if len(places) > 1 and has_names_under and comes_first:
            headings.update(places)
    return headings


def _holds_marks(table: NameTable) -> bool:
    """Return whether the first column's numbers fail to rise, as those of a numbered list would."""
    cells = (row.cell(0) for row in table.rows)
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) <= _LONGEST_NUMBER]
    return numbers != sorted(set(numbers))


def _opens_with_title(table: NameTable) -> bool:
    """Return whether the first line of a list without a header stands out from the pupils."""
    if table.header or len(table.rows) < 3 or len(table.rows[0].filled) > 1:
        return False
    first, *others = (row.filled[0][:JUDGED_OF_LINE] for row in table.rows)
    if not is_numbered(first) and all(map(is_numbered, others)):
        next_is_number_two = re.match(r"\D*0*2\b", others[0])
        return not next_is_number_two
    return _is_class_or_date(first) and not any(map(_is_class_or_date, others))


def _is_class_or_date(text: str) -> bool:
    """Return whether it has a number where a name has a letter: "7B Maths", "Monday 12 March"."""
    return bool(re.match(r"(\S+ )?\d\S* \D", cleaned(text)))
