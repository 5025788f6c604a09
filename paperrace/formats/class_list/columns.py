"""The third step: name the role of each column of a table, and find those that hold the names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperrace.errors import OptionError
from paperrace.formats.class_list.names import (
    JUDGED_OF_CELL,
    holds_name,
    is_login,
    is_title,
    mostly,
)
from paperrace.formats.class_list.spelling import LONGEST_ACRONYM, NEARLY_ALL, is_note
from paperrace.formats.class_list.tables import HEADER_WITHIN, SAMPLE, NameTable, are_single_words
from paperrace.formats.class_list.vocabulary import NAME_ROLES, role_of
from paperrace.formats.grids import Row
from paperrace.formats.text import folded

MOST_LISTED = 20  # columns, lines or languages in one message
_QUOTED = 25  # characters, of a column's heading or first value
_ENOUGH_VARIETY = 10  # different values, over which a column is varied however long it is
_ACCOUNT = re.compile(r"[a-z]+[._][a-z-]+\d*|[^\s@]+@\S+")
_MOST_SINGLE_WORDS = 0.1  # the share of the cells of lists that stand side by side


class Column(NamedTuple):
    number: int  # from 0
    role: str | None
    cells: list[str]  # of the first rows

    @property
    def values(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def is_half_full(self) -> bool:
        return 2 * len(self.values) >= len(self.cells)

    @property
    def has_single_words(self) -> bool:
        return are_single_words(self.values)

    @property
    def has_logins(self) -> bool:
        return mostly(map(is_login, self.values))

    @property
    def has_accounts(self) -> bool:
        """Whether it holds the likes of zoe.brandt or zoe@example.org, a different one each."""
        return self.is_varied and mostly(map(_ACCOUNT.fullmatch, self.values))

    @property
    def is_varied(self) -> bool:
        """Whether its values differ from row to row, as names do and grades do not."""
        if len(self.cells) < 3:
            return True
        return len(set(self.values)) > min(len(self.values) / 2, _ENOUGH_VARIETY)

    def adds_notes_to(self, names: "Column") -> bool:
        """Whether its cells are notes on the names beside them, rather than their second parts."""
        pairs = [pair for pair in zip(self.cells, names.cells, strict=True) if pair[1]]
        if not mostly((cell for cell, _ in pairs), NEARLY_ALL):
            return True
        notes = [cell for cell, name in pairs if cell and is_note(cell, name)]
        # Surnames may be in capitals, but then nearly all are, and few are as short as SEN.
        are_capital_surnames = mostly(cell.isupper() for cell in self.values) and mostly(
            len(cell) > LONGEST_ACRONYM for cell in self.values
        )
        return 2 * len(notes) >= len(self.values) and not are_capital_surnames

    def repeats(self, other: "Column") -> bool:
        """Whether it mostly says again what the other says."""
        return mostly(
            all(word in folded(other_cell) for word in folded(cell).split())
            for cell, other_cell in zip(self.cells, other.cells, strict=True)
            if cell
        )


def columns_of(table: NameTable) -> list[Column]:
    """A table's columns, with the cells of its first rows that are not titles."""
    rows = table.rows[:SAMPLE]
    rows = [row for row in rows if len(row.filled) > 1 or not is_title(row.filled[0])] or rows
    columns = []
    for n in range(table.width):
        column = Column(
            n, role_of(table.heading(n)), [row.cell(n)[:JUDGED_OF_CELL] for row in rows]
        )
        if column.role is None and table.width > 1 and column.has_accounts:
            column = column._replace(role="id")
        columns.append(column)
    return columns


def find_name_columns(table: NameTable, columns: Sequence[Column]) -> list[int]:
    """The columns that make a name, in the order in which it is spoken; none if there is doubt."""
    if len(columns) == 1 or not table.rows:
        return [0]
    with_words = [column for column in columns if mostly(map(holds_name, column.values))]
    if any(column.role in NAME_ROLES for column in columns):
        found = _names_by_heading(table, columns, with_words)
    else:
        found = _names_by_content(table, with_words)
    return [column.number for column in found]


def _names_by_heading(
    table: NameTable, columns: Sequence[Column], with_words: Sequence[Column]
) -> list[Column]:
    headed = [column for column in with_words if column.role in NAME_ROLES]
    headings = [folded(table.heading(column.number)) for column in headed]
    if len(set(headings)) < len(headings):
        return []
    found = _parts_of_name(_without_logins(headed), columns)
    if len(found) == 1:
        found += _rest_under_one_heading(table, found[0], with_words)
    return found


def _without_logins(columns: list[Column]) -> list[Column]:
    """The columns that do not hold logins, unless all do."""
    return [column for column in columns if not column.has_logins] or columns


def _parts_of_name(headed: Sequence[Column], columns: Sequence[Column]) -> list[Column]:
    """Of the columns headed as names, those that spell one, with any particle and suffix."""
    whole = _without_repeats(_with_role(headed, "whole"))
    first = _without_repeats(_with_role(headed, "first"))
    last = _without_repeats(_with_role(headed, "last"))
    if not first and not whole:
        first = _without_repeats(_with_role(headed, "preferred"))
    if first:
        first = [max(first, key=lambda column: len(column.values))]
    if whole and not (first and last):
        if len(whole) > 1:
            return []
        part = next((column for column in first + last if column.is_half_full), None)
        if part is None or part.repeats(whole[0]):
            return whole
        # Beside a first name, "Name" is the last name; beside a last name it is the first.
        if first:
            last = whole
        else:
            first = whole
    if first and last:
        return first + _with_role(columns, "particle") + last + _with_role(columns, "suffix")
    return first + last


def _with_role(columns: Sequence[Column], role: str) -> list[Column]:
    return [column for column in columns if column.role == role]


def _without_repeats(columns: Sequence[Column]) -> list[Column]:
    """The columns that repeat no earlier one.

    A legal and a preferred surname are one name, but a first and a second surname are two.
    """
    return [column for n, column in enumerate(columns) if not any(map(column.repeats, columns[:n]))]


def _rest_under_one_heading(
    table: NameTable, name: Column, with_words: Sequence[Column]
) -> list[Column]:
    """The rest of a name whose heading was merged over several columns. CSV forgets the merge."""
    rest: list[Column] = []
    for column in with_words:
        is_next = column.number == name.number + len(rest) + 1
        if not is_next or table.heading(column.number):
            continue
        is_merged = table.header is not None and column.number in table.header.merged
        if is_merged or (name.has_single_words and _may_be_surnames(column, name)):
            rest.append(column)
    return rest


def _may_be_surnames(column: Column, first_names: Column) -> bool:
    capitalised = mostly(value[0].isupper() for value in column.values)
    if not capitalised or column.has_logins or column.adds_notes_to(first_names):
        return False
    return column.is_varied


def _names_by_content(table: NameTable, with_words: Sequence[Column]) -> list[Column]:
    """The one column that looks like names, or a first and a last name next to each other."""
    likely = [
        column
        for column in with_words
        if column.role is None
        and column.is_half_full
        and any(len(value) > 1 or not value.isascii() for value in column.values)  # not just A to F
    ]
    # Beside capitalised names, words in small letters are notes.
    capitalised = [column for column in likely if not mostly(map(str.islower, column.values))]
    likely = _without_logins(capitalised or likely)
    if len(likely) > 1:
        likely = [column for column in likely if column.is_varied]
    if not table.header:
        likely[1:] = [column for column in likely[1:] if not column.adds_notes_to(likely[0])]
    if len(likely) == 1:
        return likely
    if len(likely) == 2 and not table.header:
        first, last = likely
        if first.number + 1 == last.number and first.has_single_words and last.has_single_words:
            return likely
    return []


def lists_side_by_side(
    table: NameTable, columns: Sequence[Column], name_columns: Sequence[int]
) -> list[list[int]]:
    """The name columns of each list, where a repeated heading or whole names show several."""
    values = [value for n in name_columns for value in columns[n].values]
    single_words = sum(" " not in value for value in values)
    if not table.header and len(values) > 3 and single_words / len(values) < _MOST_SINGLE_WORDS:
        return [[n] for n in name_columns]
    lists: list[list[int]] = [[]]
    for n in name_columns:
        heading = folded(table.heading(n))
        if heading and heading in (folded(table.heading(other)) for other in lists[-1]):
            lists.append([])
        lists[-1].append(n)
    return lists


def row_with_heading(rows: Sequence[Row], asked: Sequence[str]) -> Row | None:
    """The first row that has one of the headings which the user named."""
    headings = {name for name in map(folded, asked) if len(name) > 1 and not name.isdigit()}
    for row in rows[:HEADER_WITHIN]:
        if any(folded(cell) in headings for cell in row.filled):
            return row
    return None


def find_column(table: NameTable, name: str) -> int | None:
    """The column that a user means by a number, a heading or a letter, if the table has it."""
    wanted = folded(name)
    if re.fullmatch("[0-9]{1,3}", wanted):
        return int(wanted) - 1 if 1 <= int(wanted) <= table.width else None
    # A heading such as "#" folds to nothing, so it is compared as it stands.
    headings = [folded(table.heading(n)) or table.heading(n) for n in range(table.width)]
    if name.strip() and (wanted or name) in headings:
        return headings.index(wanted or name)
    if re.fullmatch("[a-z]", wanted):
        column = ord(wanted) - ord("a")
        return column if column < table.width else None
    return None


def require_column(table: NameTable, name: str, option: str, source: str) -> int:
    """The column that an option names. If there is none, the error lists those that there are."""
    column = find_column(table, name)
    if column is None:
        columns = describe_columns(table)[:MOST_LISTED]
        raise OptionError.of(
            "names.no_column", option=option, file=source, name=name, columns=columns
        )
    return column


def describe_columns(table: NameTable) -> list[str]:
    """Each filled column by its number, with its heading or else a value: "3 (Table)"."""
    fullest_first = sorted(table.rows[:HEADER_WITHIN], key=lambda row: -len(row.filled))
    descriptions = []
    for n in range(table.width):
        text = table.heading(n) or next((row.cell(n) for row in fullest_first if row.cell(n)), "")
        if text:
            descriptions.append(f"{n + 1} ({text[:_QUOTED]})")
    return descriptions
