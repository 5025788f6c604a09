"""Parting the names in a column from the notes beside them, which must never be printed.

The column as a whole shows how its names are written. Whatever a few cells add to that is a note.
"""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from paperrace.formats.class_list.names import (
    is_name,
    is_suffix,
    may_be_title,
    mostly,
    parted_at_signs,
)
from paperrace.formats.class_list.vocabulary import words
from paperrace.formats.text import folded

NEARLY_ALL = 0.74  # the share of the cells that makes a shape the list's own
LONGEST_ACRONYM = 4  # letters, as in ADHD
_LONGEST_INITIALS = 2  # letters
_PAIRS_A_STRAY = 5  # names with a comma, for each without one that a list of them may have
_MOST_WORDS = 12  # of a name, among which a note may begin
_MOST_KINDS_OF_NOTE = 8
_LONGEST_PARTICLE = 3  # letters, of one that we do not know
_LONGEST_ABBREVIATION = 5  # characters, as in "Mohd."
_CODE = re.compile(r"[A-Z]{1,2}\d")  # S12345
_WITH_SUFFIX = re.compile(r"(.+) ([JS][Rr]\.?|I{2,3}|IV)")


class Spelling(NamedTuple):
    name: str
    notes: tuple[str, ...] = ()


class Shape(NamedTuple):
    """How most cells of a column are written."""

    usual_words: int  # of a name
    has_full_names: bool
    has_first_names_only: bool
    is_last_name_first: bool  # "Brandt, Zoë"
    has_capital_surnames: bool  # "Zoë BRANDT"
    needs_its_numbers: bool  # "Pupil 1", "Pupil 2"


def shape_of(cells: Sequence[str], *, is_whole_name: bool) -> Shape:
    """Return the shape of a column, which holds whole names or else one part of each."""
    cells = [cell for cell in cells if "," in cell or not may_be_title(cell)] or cells
    names = [name for name, _ in map(parted_at_signs, cells) if _comma_parts(name)]
    pairs = []  # what may be a last and a first name
    others = []  # the words of each other name
    for before, *after in map(_comma_parts, names):
        if after and _may_be_first_name(after[0], before):
            pairs.append((before, after[0]))
        else:
            others.append(before.split())
    has_capital_surnames = mostly(map(_has_capital_surname, others), NEARLY_ALL)
    full_names = sum(map(_has_second_name, others))
    is_last_name_first = is_whole_name and _are_last_names_first(pairs, len(others), full_names)
    full_names += sum(" " in before for before, _ in pairs)
    has_full_names = is_last_name_first or has_capital_surnames or 2 * full_names >= len(others)
    without_digits = {re.sub(r"\d", "", name) for name in names}
    return Shape(
        usual_words=median_low([len(name.split()) for name in names] or [1]),
        has_full_names=has_full_names,
        has_first_names_only=is_whole_name and not has_full_names,
        is_last_name_first=is_last_name_first,
        has_capital_surnames=has_capital_surnames,
        needs_its_numbers=len(without_digits) <= len(set(names)) / 2,
    )


def _are_last_names_first(pairs: Sequence[tuple[str, str]], others: int, full_names: int) -> bool:
    """Return whether the list's shape is "Brandt, Zoë". Some of its other names are in full."""
    if mostly(_is_one_name(before) for before, _ in pairs):
        return len(pairs) > others
    # "Gil Paz, Ana" is like "Anna Miller, Shy", but nearly every line has it, and it varies.
    counts = Counter(after for _, after in pairs)
    is_varied = 1 in counts.values() or len(counts) > _MOST_KINDS_OF_NOTE
    return is_varied and len(pairs) > others and len(pairs) >= _PAIRS_A_STRAY * full_names


def _may_be_first_name(after: str, before: str) -> bool:
    """Return whether what follows a comma could be the first name of the last name before it."""
    is_in_capitals = after.isupper() and len(after) >= LONGEST_ACRONYM  # "Brandt, ANNA"
    if is_in_capitals and _is_one_name(before):
        return is_name(after) and not is_known_note(after)
    return not is_note(after, before)


def _is_one_name(text: str) -> bool:
    return sum(not _is_particle(word) for word in text.split()) == 1


def _comma_parts(name: str) -> list[str]:
    """Return what commas part, without any suffix."""
    parts = (part.strip() for part in re.split("[,،，]", name))
    return [part for n, part in enumerate(parts) if part and not (n and is_suffix(part))]


def _has_second_name(name_words: Sequence[str]) -> bool:
    if len(name_words) < 2 or len(name_words[1].strip(".")) < 2:
        return False
    return not is_note(name_words[1], name_words[0])


def _has_capital_surname(name_words: Sequence[str]) -> bool:
    """Return whether it is like "Zoë BRANDT" or "Marie Claire DUPONT", and not "Ben Carter SEN"."""
    capitals = [n for n, word in enumerate(name_words) if n and word.isupper()]
    if not capitals or is_known_note(name_words[capitals[0]]):
        return False
    return capitals[0] == 1 or len(name_words[capitals[0]]) > LONGEST_ACRONYM


def is_note(text: str, name: str) -> bool:
    """Return whether some words are written unlike the name before them, or are a known note."""
    first_word = text.split()[0]
    if not is_name(first_word) or is_known_note(first_word) or is_known_note(text):
        return True
    if first_word.islower() and not name.islower():
        return not _is_particle(first_word)
    return _is_acronym(first_word) and not name.isupper()


def is_known_note(text: str) -> bool:
    """Return whether it is the likes of "dyslexia", which is a note however it is written."""
    return folded(text) in words("name.note")


def _is_particle(word: str) -> bool:
    """Return whether it is the likes of "van" or "y". With a capital, "Ben" is a name."""
    if not word.islower():
        return False
    return len(word) == 1 or word[-1] in "'’" or folded(word) in words("name.particle")


def _is_acronym(word: str) -> bool:
    """Return whether a word is in capitals, and is neither an initial nor a suffix."""
    return word.isupper() and len(word) > 1 and "." not in word and not is_suffix(word)


def spelling_of(cell: str, shape: Shape) -> Spelling:
    """Return the name in a cell as it is spoken, and the notes that were typed beside it."""
    text, signed_notes = parted_at_signs(cell)
    parts = _comma_parts(text)
    if not parts:
        return Spelling("", tuple(signed_notes))
    suffixes = [part.strip() for part in text.split(",")[1:] if is_suffix(part.strip())]
    name_count = 2 if len(parts) > 1 and _is_turned(parts[0], parts[1], shape) else 1
    own_shape = shape._replace(has_full_names=False) if name_count > 1 else shape
    names, notes = [], []
    for part in parts[:name_count]:
        part_words = part.split()
        end = _end_of_name(part_words, own_shape)
        names.append(" ".join(part_words[:end]))
        notes.append(" ".join(part_words[end:]))
    if name_count > 1 and (with_suffix := _WITH_SUFFIX.fullmatch(names[1])):
        names[1] = with_suffix[1]
        suffixes.append(with_suffix[2])
    notes += [*parts[name_count:], *signed_notes]
    return Spelling(" ".join([*reversed(names), *suffixes]), tuple(filter(None, notes)))


def _is_turned(before: str, after: str, shape: Shape) -> bool:
    """Return whether the words round a comma are a last name and a first name."""
    if shape.is_last_name_first and _is_one_name(before):
        return is_name(after) and not is_known_note(after)
    if is_note(after, before):
        return False
    # Among full names, "Carter, Ben" has their shape only once it is turned.
    return shape.is_last_name_first or (_is_one_name(before) and shape.has_full_names)


def _end_of_name(name_words: Sequence[str], shape: Shape) -> int:
    """Return how many of the words are the name, and not a note that follows with no sign."""
    for n, word in enumerate(name_words[1:_MOST_WORDS], 1):
        if is_known_note(word) or is_known_note(" ".join(name_words[n : n + 2])):
            return n
        before = name_words[n - 1]
        if n > 1 and before.endswith(".") and len(before) > _LONGEST_ABBREVIATION:
            return n
        if word[0].isdigit() or _CODE.match(word):
            is_labelled = n > 2 and _labels_a_number(before)
            is_kept = shape.needs_its_numbers or is_suffix(word)
            if not is_kept and (is_labelled or len(word) > 1):  # "Sam 2" tells namesakes apart.
                return n - 1 if is_labelled else n
        elif _begins_capital_note(name_words, n, shape):
            return n
        elif _begins_small_note(name_words, n, shape):
            # In "Al Ek Needs help", the sentence has begun a word before.
            is_one_too_long = n - 1 == shape.usual_words > 1 and name_words[n - 2].istitle()
            return n - 1 if is_one_too_long else n
    return len(name_words)


def _begins_small_note(name_words: Sequence[str], n: int, shape: Shape) -> bool:
    """Return whether a word is in small letters where the name has capitals: "Al Ek sits here"."""
    word, before = name_words[n], name_words[n - 1]
    if not (word.islower() and word.isalpha()) or name_words[0].islower():
        return False
    if n == 1 and not shape.has_first_names_only:
        may_be_particle = len(word) <= _LONGEST_PARTICLE and name_words[-1].istitle()
        if len(name_words) == 2 or may_be_particle:  # "Anna miller", "Thabo ka Mbeki"
            return False
    return not (_is_particle(word) or _is_particle(before))


def _begins_capital_note(name_words: Sequence[str], n: int, shape: Shape) -> bool:
    """Return whether a word is in capitals where the name is not: "Al Ek SEN"."""
    word, before = name_words[n], name_words[n - 1]
    if not _is_acronym(word) or before.isupper() or _is_particle(before):
        return False
    if n == 1:  # It may be the surname, or initials as in "Sam JB".
        return len(word) > _LONGEST_INITIALS and not shape.has_full_names
    return not shape.has_capital_surnames


def _labels_a_number(word: str) -> bool:
    """Return whether a word is the likes of "Year" or "ID"."""
    return folded(word) in words("row.title") | words("heading.id")
