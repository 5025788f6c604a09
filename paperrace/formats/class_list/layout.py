"""The first step for a text file: find out how its lines are parted into cells."""

import re
from collections.abc import Sequence

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.names import (
    JUDGED_OF_LINE,
    cleaned,
    holds_name,
    is_name,
    is_numbered,
    is_suffix,
    is_title,
    mostly,
)
from paperrace.formats.class_list.tables import SAMPLE, find_header
from paperrace.formats.grids import SEPARATORS, Row, declared_separator, split_rows, whole_lines

_BEFORE_NEXT_NUMBER = re.compile(r"(?<=\D)[ ;,|]+(?=\d{1,3}[.)] ?[^\W\d])")
_LONGEST_NUMBERED_LINE = 999  # characters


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
    for separator, rows in rows_by_separator.items():
        if rows and len(rows) == 1 and _is_row_of_names(rows[0]):
            return [Row(rows[0].line, (name,)) for name in rows[0].filled]
        if rows and _is_table_without_header(rows, separator, text):
            return rows
    if mostly(_count_full_names(row.filled) > 1 for row in aligned_by_spaces[:SAMPLE]):
        return aligned_by_spaces
    if len(lines) > 2 and all(map(_is_two_full_names, lines)):
        raise PaperraceError.of("names.two", file=source)
    return lines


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


def _is_row_of_names(row: Row) -> bool:
    cells = row.filled
    return len(cells) > 2 and all(holds_name(cell) and not is_suffix(cell) for cell in cells)


def _is_table_without_header(rows: list[Row], separator: str, text: str) -> bool:
    if not mostly(len(row.filled) > 1 for row in rows) or find_header(rows):
        return False
    # "Brandt, Zoë" is how people type one name; a program leaves no space after its comma.
    if separator != "," or re.search(r",\S", text):
        return True
    return not all(_may_be_one_name(row) for row in rows if not is_title(row.filled[0]))


def _may_be_one_name(row: Row) -> bool:
    parts = [cell for cell in row.filled if not is_suffix(cell)]
    return len(parts) <= 2 and all(map(is_name, parts))


def _is_two_full_names(line: Row) -> bool:
    parts = cleaned(line.cells[0][:JUDGED_OF_LINE]).split(",")
    return len(parts) == 2 and _count_full_names(parts) == 2


def _count_full_names(cells: Sequence[str]) -> int:
    """How many cells have two or more words that could be names, and are not in small letters."""
    count = 0
    for cell in cells:
        words = cleaned(cell[:JUDGED_OF_LINE]).split()
        if sum(is_name(word) and not word.islower() for word in words) > 1:
            count += 1
    return count
