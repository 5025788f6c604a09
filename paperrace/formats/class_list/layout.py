"""How the lines of a text are parted into cells."""

import re
from collections.abc import Sequence

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.names import (
    cleaned,
    holds_name,
    is_name,
    is_numbered,
    is_suffix,
    is_title,
    mostly,
)
from paperrace.formats.class_list.spelling import NEARLY_ALL, is_known_note, is_note
from paperrace.formats.class_list.tables import HEADER_WITHIN, SAMPLE, find_header
from paperrace.formats.class_list.vocabulary import words
from paperrace.formats.grids import (
    MOST_COLUMNS,
    SEPARATORS,
    Row,
    declared_separator,
    split_rows,
    whole_lines,
)
from paperrace.formats.text import folded, mentions
from paperrace.options import MOST_SHEETS

_BEFORE_NEXT_NUMBER = re.compile(r"(?<=\D)[ ;,|]+(?=\d{1,3}[.)] ?[^\W\d])")
_LONGEST_NUMBERED_LINE = 999  # characters
_GAP = re.compile(r"(?<=[^\s,])(?: *\t| {3})[ \t]*(?=\S)")
_LABELLED = re.compile(r"([^,;:]{1,40}?)(?:(?::|\s[-–—]\s)(.*))?")  # "Table 1: Ann, Bo"
_BEFORE_LAST_NAME = r"(?:^| )(?:&|and|und|y|et|e|і|та) (?![^(]*\))"
_IN_BRACKETS = re.compile(r"\([^()]*\)")


def rows_of(text: str, source: str) -> list[Row]:
    """The text as cells if one separator explains it, and else as typed lines."""
    declared, text = declared_separator(text)
    if declared:
        separators = [declared]
    else:
        separators = [separator for separator in SEPARATORS if separator in text]
    rows_by_separator = {separator: split_rows(text, separator) for separator in separators}

    # A header of several cells settles it.
    for separator, rows in rows_by_separator.items():
        if rows is None:  # A quote is left open, which is a fault only in a table.
            if declared or _has_wide_header(split_rows(text.replace('"', ""), separator)):
                raise PaperraceError.of("names.quote", file=source)
        elif rows and (declared or _has_wide_header(rows)):
            return rows
    aligned_by_spaces = split_rows(re.sub(r"(?<=\S)  +", "\t", text), "\t") or []
    if _has_wide_header(aligned_by_spaces):
        return aligned_by_spaces

    # Without one, the names themselves have to show it.
    lines = whole_lines(text)
    if numbered := _numbered_side_by_side(lines):
        return numbered
    if listed := _names_listed_in_lines(text, source):
        return listed
    for separator, rows in rows_by_separator.items():
        if rows and _is_table_without_header(rows, separator, text):
            return rows
    if mostly(_count_full_names(row.filled) > 1 for row in aligned_by_spaces[:SAMPLE]):
        return aligned_by_spaces
    if len(lines) > 2 and all(map(_is_two_full_names, lines)):
        raise PaperraceError.of("names.two", file=source)
    if mostly(len(row.filled) > 1 for row in aligned_by_spaces):
        return lines
    return whole_lines(_GAP.sub(" | ", text))  # What a few lines have after a gap is a note.


def _has_wide_header(rows: list[Row] | None) -> bool:
    header = find_header(rows or [])
    return header is not None and len(header.filled) > 1


def _numbered_side_by_side(lines: Sequence[Row]) -> list[Row]:
    """A row for each name of "1. Ann  3. Cy" and "2. Bo  4. Di", in the order of their numbers.

    It gives none unless most numbered lines are like that. The last line may well be shorter.
    """
    parts_by_line = [
        _BEFORE_NEXT_NUMBER.split(line.cells[0][:_LONGEST_NUMBERED_LINE]) for line in lines
    ]
    judged = parts_by_line[:-1] if len(lines) > 1 else parts_by_line
    if not mostly(_are_numbered_names(parts) for parts in judged if is_numbered(parts[0])):
        return []
    numbered_rows = []
    number = 0  # A cell that has none stays after the one before it.
    for line, parts in zip(lines, parts_by_line, strict=True):
        cells = parts if _are_numbered_names(parts) else line.cells
        for cell in cells:
            if digits := re.match(r"\d{1,3}", cell):
                number = int(digits[0])
            numbered_rows.append((number, Row(line.line, (cell,))))
    numbered_rows.sort(key=lambda numbered_row: numbered_row[0])
    return [row for _, row in numbered_rows]


def _are_numbered_names(parts: Sequence[str]) -> bool:
    return len(parts) > 1 and all(is_numbered(part) and holds_name(part) for part in parts)


def _names_listed_in_lines(text: str, source: str) -> list[Row]:
    """Return a row for each name of "Ann, Bo, Cy", or of lines such as "Table 1: Ann, Bo".

    It gives none unless the text is that one line, or most of its names follow a group's label.
    """
    lines = whole_lines(text.replace("\t", ";"))
    parts = [_label_and_rest(line.cells[0]) for line in lines[:HEADER_WITHIN]]
    rests = [rest for _, rest in parts if rest]
    labels = sum(bool(label) for label, _ in parts)
    if len(lines) > 1 and 2 * labels <= len(rests):
        return []
    # By itself, "Lee, Sam" is one name.
    has_own_labels = mostly((label for label, rest in parts if rest), NEARLY_ALL)
    fewest = 2 if has_own_labels else 3
    if not rests or 2 * sum(_are_names(_listed(rest), fewest) for rest in rests) < len(rests):
        return []
    if labels and not any(_names_a_group(label) for label, _ in parts):
        raise PaperraceError.of("names.groups", file=source)  # "Lions: Al, Bo" or "Al: Art, Music"
    rows = []
    for line in lines:
        label, rest = _label_and_rest(line.cells[0])
        cells = [f"{label}:"] if label else []
        rows += [Row(line.line, (cell,)) for cell in cells + _listed(rest)]
        if len(rows) > 2 * MOST_SHEETS:
            raise PaperraceError.of("names.many", file=source, most=MOST_SHEETS)
    return rows


def _label_and_rest(line: str) -> tuple[str, str]:
    """Return a line's label, if it is like "Table 1", "Red team" or "Lions:", and what follows."""
    found = _LABELLED.fullmatch(line)
    if found:
        label, rest = found[1], found[2] or ""
        if _is_about_groups(label) or (found[2] is not None and " " not in label):
            return label, rest
    return "", line


def _is_about_groups(label: str) -> bool:
    return mentions(folded(label), words("heading.group") | words("row.title"))


def _names_a_group(label: str) -> bool:
    """Return whether a label is surely no pupil, as "Table 1", "Red", "B" and "2" are none."""
    is_code = len(label) == 1 or bool(re.search(r"\d", label))
    return is_code or _is_about_groups(label) or folded(label) in words("row.colour")


def _listed(text: str) -> list[str]:
    """Return the items of "Ann, Bo (shy, new) and Cy". A note stays with the name before it."""
    text = _IN_BRACKETS.sub(lambda note: re.sub("[,;|،]", " /", note[0]), text)
    separator = next((sign for sign in ";|,،" if sign in text), ",")
    if text.count(separator) >= MOST_COLUMNS:  # The rest would be lost in silence.
        return [text]
    cells = [cell for row in split_rows(text, separator) or [] for cell in row.filled]
    if cells:
        cells[-1:] = re.split(_BEFORE_LAST_NAME, cells[-1], maxsplit=1)
    items: list[str] = []
    for cell in filter(None, cells):
        is_unlike = (
            bool(items) and holds_name(cell) and _is_unlike(cleaned(cell), cleaned(items[0]))
        )
        if items and (is_suffix(cell) or is_known_note(cell) or is_unlike):
            items[-1] += f", {cell}"
        else:
            items.append(cell)
    return items


def _is_unlike(item: str, first_name: str) -> bool:
    """Return whether an item is written as a note. One word in small letters may be a name."""
    is_one_small_word = item.islower() and " " not in item
    return bool(item) and not is_one_small_word and is_note(item, first_name)


def _are_names(items: Sequence[str], fewest: int) -> bool:
    return len(items) >= fewest and all(map(holds_name, items))


def _is_table_without_header(rows: list[Row], separator: str, text: str) -> bool:
    if not mostly(len(row.filled) > 1 for row in rows) or find_header(rows):
        return False
    # "Brandt, Zoë" is how people type one name; a program leaves no space after its comma.
    if separator != "," or len(re.findall(r",[^\s,]", text)) >= text.count(", "):
        return True
    people = [row for row in rows if not is_title(row.filled[0])]
    return not mostly(map(_may_be_one_name, people))


def _may_be_one_name(row: Row) -> bool:
    """Return whether it is like "Lee, Sam", but for any notes at its end."""
    first, *others = cleaned(", ".join(row.filled)).split(", ")
    names = [cell for cell in others if cell and not is_suffix(cell) and not is_note(cell, first)]
    is_numbered_cell = not is_name(row.filled[0])
    return len(names) <= 1 and not is_numbered_cell and all(map(is_name, others[:1]))


def _is_two_full_names(line: Row) -> bool:
    parts = cleaned(line.cells[0]).split(",")
    return len(parts) == 2 and _count_full_names(parts) == 2


def _count_full_names(cells: Sequence[str]) -> int:
    """How many cells have two or more words that could be names, and are not in small letters."""
    count = 0
    for cell in cells:
        if sum(is_name(word) and not word.islower() for word in cleaned(cell).split()) > 1:
            count += 1
    return count
