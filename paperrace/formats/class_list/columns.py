"""The second step: name the role of each column of a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperrace.errors import OptionError
from paperrace.formats.class_list.names import holds_name, is_login, is_title, most
from paperrace.formats.class_list.tables import HEADER_WITHIN, SAMPLE, Table
from paperrace.formats.class_list.vocabulary import NAME_ROLES, role_of
from paperrace.formats.grids import Row
from paperrace.formats.text import folded


class Column(NamedTuple):
    number: int  # from 0
    role: str | None
    cells: list[str]  # of the first rows

    @property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def full(self) -> bool:
        return 2 * len(self.values) >= len(self.cells)

    @property
    def single_words(self) -> bool:
        return most(" " not in value for value in self.values)

    def repeats(self, other: "Column") -> bool:
        """Whether it mostly says again what the other says."""
        pairs = zip(self.cells, other.cells, strict=True)
        return most(
            all(word in folded(theirs) for word in folded(own).split())
            for own, theirs in pairs
            if own
        )


def columns_of(table: Table) -> list[Column]:
    rows = table.rows[:SAMPLE]
    rows = [row for row in rows if len(row.filled) > 1 or not is_title(row.filled[0])] or rows
    return [
        Column(n, role_of(table.heading(n)), [row.cell(n)[:200] for row in rows])
        for n in range(table.width)
    ]


def find_names(table: Table, columns: Sequence[Column]) -> list[int]:
    """Those that make a name, in the order in which it is spoken. None, if there is doubt."""
    if len(columns) == 1 or not table.rows:
        return [0]
    wordy = [column for column in columns if most(map(holds_name, column.values))]
    if any(column.role in NAME_ROLES for column in columns):
        named = [column for column in wordy if column.role in NAME_ROLES]
        heads = [folded(table.heading(column.number)) for column in named]
        if len(set(heads)) < len(heads):
            return []
        found = _headed(_without_logins(named), columns)
        if len(found) == 1:
            found += _under_one_heading(table, found[0], wordy)
    else:
        found = _likely([column for column in wordy if column.role is None])
        pair = len(found) == 2 and found[0].number + 1 == found[1].number and not table.header
        if len(found) != 1 and not (pair and all(column.single_words for column in found)):
            return []
    return [column.number for column in found]


def _without_logins(columns: list[Column]) -> list[Column]:
    return [column for column in columns if not most(map(is_login, column.values))] or columns


def _headed(named: Sequence[Column], columns: Sequence[Column]) -> list[Column]:
    whole, first, last, preferred = (
        _distinct([column for column in named if column.role == role]) for role in NAME_ROLES
    )
    particle, suffix = ([c for c in columns if c.role == role] for role in ("particle", "suffix"))
    first = sorted(first or ([] if whole else preferred), key=lambda c: -len(c.values))[:1]
    if whole and not (first and last):
        if len(whole) > 1:
            return []
        part = next((column for column in first + last if column.full), None)
        if part is None or part.repeats(whole[0]):
            return whole
        # Beside a first name, "Name" is the last name; beside a last name it is the first.
        first, last = (first, whole) if first else (whole, last)
    return first + particle + last + suffix if first and last else first + last


def _distinct(columns: Sequence[Column]) -> list[Column]:
    """A legal and a preferred surname are one name, but a first and a second surname are two."""
    return [c for n, c in enumerate(columns) if not any(map(c.repeats, columns[:n]))]


def _under_one_heading(table: Table, name: Column, wordy: Sequence[Column]) -> list[Column]:
    """The rest of a name whose heading was merged over several columns. CSV forgets the merge."""
    found: list[Column] = []
    for column in wordy:
        if column.number == name.number + len(found) + 1 and not table.heading(column.number):
            merged = table.header and column.number in table.header.merged
            surnames = (
                name.single_words and _varied(column) and not most(map(is_login, column.values))
            )
            if merged or (surnames and column.full and most(v[0].isupper() for v in column.values)):
                found.append(column)
    return found


def _varied(column: Column) -> bool:
    return len(column.cells) < 3 or 2 * len(set(column.values)) > min(len(column.values), 20)


def _likely(wordy: Sequence[Column]) -> list[Column]:
    """Names fill their column and differ from row to row; a class or a grade does not."""
    likely = [c for c in wordy if c.full and any(len(v) > 1 or not v.isascii() for v in c.values)]
    # Beside capitalised names, words in small letters are notes.
    likely = _without_logins([c for c in likely if not most(map(str.islower, c.values))] or likely)
    return list(filter(_varied, likely)) if len(likely) > 1 else likely


def side_by_side(table: Table, columns: Sequence[Column], chosen: Sequence[int]) -> list[list[int]]:
    """The columns of each list, where a repeated heading or whole names show several."""
    values = [value for n in chosen for value in columns[n].values]
    if not table.header and 10 * sum(" " in value for value in values) > 9 * len(values) > 27:
        return [[n] for n in chosen]
    lists: list[list[int]] = [[]]
    for n in chosen:
        head = folded(table.heading(n))
        if head and head in (folded(table.heading(other)) for other in lists[-1]):
            lists.append([])
        lists[-1].append(n)
    return lists


def header_with(rows: Sequence[Row], asked: Sequence[str]) -> Row | None:
    """The row that has a heading which the user named."""
    wanted = {name for name in map(folded, asked) if len(name) > 1 and not name.isdigit()}
    return next((r for r in rows[:HEADER_WITHIN] if wanted & set(map(folded, r.filled))), None)


def find_column(table: Table, name: str) -> int | None:
    """A column given by number, by heading or by letter."""
    wanted, width = folded(name), table.width
    if re.fullmatch("[0-9]{1,3}", wanted):
        return int(wanted) - 1 if 0 < int(wanted) <= width else None
    heads = [folded(table.heading(n)) or table.heading(n) for n in range(width)]
    if name.strip() and (wanted or name) in heads:
        return heads.index(wanted or name)
    letter = ord(wanted) - ord("a") if re.fullmatch("[a-z]", wanted) else width
    return letter if letter < width else None


def asked_column(table: Table, name: str, option: str, source: str) -> int:
    if (column := find_column(table, name)) is None:
        raise OptionError.of(
            "names.no_column", option=option, file=source, name=name, columns=listing(table)[:20]
        )
    return column


def listing(table: Table) -> list[str]:
    """Each filled column by its number, with its heading or else its first value."""
    rows = sorted(table.rows[:HEADER_WITHIN], key=lambda row: -len(row.filled))
    texts = (
        table.heading(n) or next((row.cell(n) for row in rows if row.cell(n)), "")
        for n in range(table.width)
    )
    return [f"{n} ({text[:25]})" for n, text in enumerate(texts, 1) if text]
