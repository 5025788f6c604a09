"""The first step: find the tables in a file, each with its header."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.formats import grids
from paperrace.formats.class_list.names import (
    cleaned,
    holds_name,
    is_name,
    is_numbered,
    is_suffix,
    is_title,
    most,
)
from paperrace.formats.class_list.vocabulary import NAME_ROLES, meaning, role_of, words
from paperrace.formats.grids import Row
from paperrace.formats.text import folded

HEADER_WITHIN = 30  # rows
SAMPLE = 300  # rows looked at to judge a column


class Table(NamedTuple):
    titles: list[Row]
    header: Row | None
    rows: list[Row]

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in (self.header, *self.rows) if row), default=0)

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""


def rows_of(text: str, source: str) -> list[Row]:
    """The text as cells if one separator explains it, and else as typed lines."""
    declared, text = grids.declared_separator(text)
    separators = declared or [s for s in grids.SEPARATORS if s in text]
    splits = {separator: grids.split(text, separator) for separator in separators}
    for separator, rows in splits.items():
        if rows is None and (
            declared or _has_wide_header(grids.split(text.replace('"', ""), separator))
        ):
            raise PaperraceError.of("names.quote", file=source)
        if rows and (declared or _has_wide_header(rows)):
            return rows
    aligned = grids.split(re.sub(r"(?<=\S)  +", "\t", text), "\t") or []
    if _has_wide_header(aligned):
        return aligned
    lines = grids.lines_of(text)
    if numbered := _numbered_columns(lines):
        return numbered
    for separator, rows in splits.items():
        if rows and len(rows) == 1 and _is_run_of_names(rows[0]):
            return [Row(rows[0].line, (name,)) for name in rows[0].filled]
        if rows and _is_table(rows, separator, text):
            return rows
    if most(_full_names(row.filled) > 1 for row in aligned[:SAMPLE]):
        return aligned
    parts = (cleaned(line.cells[0][:300]).split(",") for line in lines)
    if len(lines) > 2 and all(len(own) == _full_names(own) == 2 for own in parts):
        raise PaperraceError.of("names.two", file=source)
    return lines


def _full_names(cells: Sequence[str]) -> int:
    names = (cleaned(cell[:300]).split() for cell in cells)
    return sum(sum(is_name(word) and not word.islower() for word in name) > 1 for name in names)


def _is_run_of_names(row: Row) -> bool:
    return len(row.filled) > 2 and all(holds_name(c) and not is_suffix(c) for c in row.filled)


def _numbered_columns(lines: Sequence[Row]) -> list[Row]:
    """The entries of "1. Ann  3. Cy" and "2. Bo  4. Di", in the order of their numbers."""
    split = [re.split(r"(?<=\D)[ ;,|]+(?=\d{1,3}[.)] ?[^\W\d])", r.cells[0][:999]) for r in lines]
    side = [len(own) > 1 and all(is_numbered(p) and holds_name(p) for p in own) for own in split]
    if not most(side[n] for n, own in enumerate(split[:-1] or split) if is_numbered(own[0])):
        return []
    entries, number = [], 0
    for line, own, several in zip(lines, split, side, strict=True):
        for part in own if several else line.cells:
            number = int(found[0]) if (found := re.match(r"\d{1,3}", part)) else number
            entries.append((number, Row(line.line, (part,))))
    return [row for _, row in sorted(entries, key=lambda entry: entry[0])]


def _has_wide_header(rows: list[Row] | None) -> bool:
    header = find_header(rows or [])
    return header is not None and len(header.filled) > 1


def _is_table(rows: list[Row], separator: str, text: str) -> bool:
    if not most(len(row.filled) > 1 for row in rows) or find_header(rows):
        return False
    # "Brandt, Zoë" is how people type one name; a program leaves no space after its comma.
    if separator != "," or re.search(r",\S", text):
        return True
    typed = ([c for c in r.filled if not is_suffix(c)] for r in rows if not is_title(r.filled[0]))
    return not all(len(parts) <= 2 and all(map(is_name, parts)) for parts in typed)


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that heads a column of names, with only titles above it."""
    candidates = []
    for n, row in enumerate(rows[:HEADER_WITHIN]):
        below = rows[n + 1 : n + 6]
        roles = _roles(row, below)
        named = [column for column, role in roles.items() if role in NAME_ROLES]
        if named and (
            len(roles) > 1
            or all(len(r.filled) < len(row.filled) or is_title(r.filled[0]) for r in rows[:n])
            or (n == 1 and len(row.filled) == 1 and not may_be_surname(row.filled[0]))
        ):
            # In a report's summary, "Participants" stands over a number.
            counts = bool(below) and all(below[0].cell(column).isdigit() for column in named)
            candidates.append((min(len(row.filled), 2), not counts, min(len(roles), 2), -n))
    return rows[-max(candidates)[-1]] if candidates else None


def may_be_surname(heading: str) -> bool:
    return folded(heading) in words("row.surname")


def _roles(row: Row, below: Sequence[Row]) -> dict[int, str]:
    """Those that a row's cells name, by column, unless the row is like the pupils' below it."""
    if any("@" in cell for cell in row.cells):
        return {}
    roles = {
        n: role
        for n, cell in enumerate(row.cells)
        if (role := role_of(cell)) and not most(other.cell(n) == cell for other in below)
    }
    # "Maria,Student" over other first and last names is a pupil.
    if len(roles) == 1 and may_be_surname(row.cell(*roles)) and len(row.filled) > 1:
        others = {0, 1} - set(roles)
        pair = [[other.cell(n) for other in below] for n in (0, 1)]
        single = all(most(" " not in cell for cell in cells) for cells in pair)
        if len(others) == 1 and single and _are_names(pair[others.pop()]):
            return {}
    return roles


def _are_names(cells: Sequence[str]) -> bool:
    return len(set(cells)) > max(1, 0.7 * len(cells)) and all(
        is_name(cell) and len(cell) > 1 and not cell.islower() for cell in cells
    )


def _unknown_header(rows: Sequence[Row]) -> Row | None:
    """A first full row that has words where the rows below have numbers or addresses."""
    first = next((n for n, row in enumerate(rows[:4]) if len(row.filled) > 1), None)
    if first is None:
        return None
    row, body = rows[first], rows[first + 1 : first + SAMPLE]
    for n, cell in enumerate(row.cells):
        below = [value for other in body if (value := other.cell(n))]
        if not cell or cell in below or re.search(r"[\d@]", cell):
            continue
        coded = len(below) > 1 and all(re.search(r"[\d@]", value) for value in below)
        if n and meaning("attendance", cell) in ("absent", "present") and coded:
            continue  # A pupil who has no mark.
        surnames = n < 2 and _are_names(below) and not all(map(role_of, row.cells[:2]))
        if (role_of(cell) and not surnames) or (
            coded and (n == 0 or len(cell) > 3 or "@" in below[0])
        ):
            return row
    return None


def tables_of(rows: list[Row], header: Row | None = None) -> list[Table]:
    """A report may have several sections, each under a header of its own."""
    header = header or find_header(rows) or _unknown_header(rows)
    if header is None:
        return [Table([], None, rows)]
    at = rows.index(header)
    titles, body = rows[:at], rows[at + 1 :]
    if titles and (both := _stacked(titles[-1], header)):
        titles, header = titles[:-1], both
    elif body and (both := _stacked(header, body[0])):
        header, body = both, body[1:]
    tables = [Table(titles, header, [])]
    for row in body:
        last = tables[-1]
        if last.header and not last.rows and (both := _stacked(last.header, row)):
            tables[-1] = last._replace(header=both)
        elif len(header.filled) > 1 and _is_later_header(row, header):
            tables.append(Table(_take_titles(last.rows, bool(titles)), row, []))
        else:
            last.rows.append(row)
    return tables


def _is_later_header(row: Row, first: Row) -> bool:
    if row.filled == first.filled:
        return True
    cells = row.filled[:8]
    if any(cell[0].isdigit() for cell in cells[:2]) or any("@" in cell for cell in cells):
        return False
    known = [cell for cell in cells if role_of(cell) and not may_be_surname(cell)]
    named = any(role_of(cell) in NAME_ROLES for cell in known)
    return len(known) > 1 and (named or len(known) == len(cells) > 2)


def _take_titles(rows: list[Row], expected: bool) -> list[Row]:
    """Remove the lone cells that end one section and are the title of the next."""
    start = len(rows)
    while start and len(rows[start - 1].filled) == 1:
        start -= 1
    wide = expected and start > 1 and all(len(row.filled) > 1 for row in rows[:start])
    for n in range(start, len(rows)):
        gap = n > 0 and rows[n].line > rows[n - 1].line + 1
        if (gap and len(rows) - n < 4) or (wide and n == len(rows) - 1):
            titles, rows[n:] = rows[n:], []
            return titles
    return []


def _stacked(upper: Row, lower: Row) -> Row | None:
    """One header from two rows, such as "Pupil" over "First" and "Last"."""
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    under = [low for up, low in pairs if role_of(up) in NAME_ROLES]
    if len(lower.filled) < 2 or not under or not all(role_of(low) or not low for low in under):
        return None
    named = [low for low in lower.filled if role_of(low) in NAME_ROLES]
    if len(named) < (1 if len(upper.filled) == 1 else 2):
        return None
    cells, over = [], ""
    for up, low in pairs:
        over = up or over
        both = f"{over} {low}"
        # Under "Parent", a first name is not the pupil's.
        foreign = role_of(low) in NAME_ROLES and role_of(over) not in (*NAME_ROLES, "class")
        joined = low and over and (foreign or (role_of(low) == "whole" and role_of(both)))
        cells.append(both if joined else low or up)
    return Row(lower.line, tuple(cells))
