"""The second step: find the tables among the rows, each with its header."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from paperrace.formats.class_list.names import is_name, is_title, may_be_title, mostly
from paperrace.formats.class_list.vocabulary import (
    NAME_ROLES,
    is_exactly,
    may_be_name,
    meaning,
    role_of,
)
from paperrace.formats.grids import Row

HEADER_WITHIN = 30  # rows
SAMPLE = 300  # rows looked at to judge a column
_UNKNOWN_HEADER_WITHIN = 4  # rows
_ROWS_COMPARED = 5  # under a row that may be a header
_CELLS_JUDGED = 8  # of a row that may head a later section
_MOST_SECTION_TITLES = 3  # rows
_LEAST_DIFFERENT = 0.7  # the share of a column of names that are unlike each other
_LONGEST_GRADE = 3  # characters, as in "B+" or "n/a"


class NameTable(NamedTuple):
    """A list of pupils, or one section of it, and the rows of titles above its header."""

    titles: list[Row]
    header: Row | None
    rows: list[Row]

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in (self.header, *self.rows) if row), default=0)

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""


def tables_of(rows: list[Row], header: Row | None = None) -> list[NameTable]:
    """The sections of a list, each under its header. The first header is found unless given."""
    header = header or find_header(rows) or _find_unknown_header(rows)
    if header is None:
        return [NameTable([], None, rows)]
    index = rows.index(header)
    titles, body = rows[:index], rows[index + 1 :]
    if titles and (stacked := _stack_headers(titles[-1], header)):
        header = stacked
        titles = titles[:-1]
    elif body and (stacked := _stack_headers(header, body[0])):
        header = stacked
        body = body[1:]
    tables = [NameTable(titles, header, [])]
    for row in body:
        table = tables[-1]
        if table.header and not table.rows and (stacked := _stack_headers(table.header, row)):
            tables[-1] = table._replace(header=stacked)
        elif len(header.filled) > 1 and _is_later_header(row, header):
            tables.append(NameTable(_pop_titles(table.rows, expected=bool(titles)), row, []))
        else:
            table.rows.append(row)
    return tables


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that heads a column of names, with only titles above it. Of equals, the first."""
    merits = {}
    for n, row in enumerate(rows[:HEADER_WITHIN]):
        below = rows[n + 1 : n + 1 + _ROWS_COMPARED]
        roles = _heading_roles(row, below)
        name_columns = [column for column, role in roles.items() if role in NAME_ROLES]
        if name_columns and (len(roles) > 1 or _are_titles_of(row, rows[:n])):
            # In a report's summary, "Participants" stands over a number.
            over_count = bool(below) and all(
                below[0].cell(column).isdigit() for column in name_columns
            )
            merits[n] = (len(row.filled) > 1, not over_count, len(roles) > 1)
    if not merits:
        return None
    return rows[max(merits, key=lambda n: merits[n])]


def _are_titles_of(header: Row, above: Sequence[Row]) -> bool:
    """Whether the rows above a header could all be titles."""
    if all(len(row.filled) < len(header.filled) or _is_title_line(row) for row in above):
        return True
    return len(above) == 1 and len(header.filled) == 1 and not may_be_name(header.filled[0])


def _is_title_line(row: Row) -> bool:
    text = row.filled[0]
    return is_title(text) or may_be_title(text) or text.endswith(":")


def _heading_roles(row: Row, below: Sequence[Row]) -> dict[int, str]:
    """The roles that a row's cells name, by column. A row like the pupils' below it names none."""
    if any("@" in cell for cell in row.cells):
        return {}
    roles = {}
    for column, cell in enumerate(row.cells):
        role = role_of(cell)
        if role and not mostly(other.cell(column) == cell for other in below):
            roles[column] = role
    if len(roles) == 1:
        (column,) = roles
        if not is_exactly(row.cell(column)) or _is_pupil_named_like_heading(row, column, below):
            return {}
    return roles


def _is_pupil_named_like_heading(row: Row, column: int, below: Sequence[Row]) -> bool:
    """Whether the row is like "Maria,Student", over other first and last names."""
    if column > 1 or len(row.filled) < 2 or not may_be_name(row.cell(column)):
        return False
    under_heading = [other.cell(column) for other in below]
    beside = [other.cell(1 - column) for other in below]
    return are_single_words(under_heading) and are_single_words(beside) and _are_names(beside)


def are_single_words(cells: Sequence[str]) -> bool:
    """Whether most of the cells have no space."""
    return mostly(" " not in cell for cell in cells)


def _are_names(cells: Sequence[str]) -> bool:
    if len(set(cells)) <= max(1, _LEAST_DIFFERENT * len(cells)):
        return False
    return all(is_name(cell) and len(cell) > 1 and not cell.islower() for cell in cells)


def _find_unknown_header(rows: Sequence[Row]) -> Row | None:
    """The first row of several cells, if one of them is a heading, though none is one of names."""
    for n, row in enumerate(rows[:_UNKNOWN_HEADER_WITHIN]):
        if len(row.filled) > 1:
            body = rows[n + 1 : n + SAMPLE]
            is_header = any(_is_heading(row, column, body) for column in range(len(row.cells)))
            return row if is_header else None
    return None


def _is_heading(row: Row, column: int, body: Sequence[Row]) -> bool:
    """Whether a cell is a known heading, or a word over numbers or addresses."""
    cell = row.cell(column)
    below = [other.cell(column) for other in body if other.cell(column)]
    if not cell or cell in below or _is_code(cell):
        return False
    over_codes = len(below) > 1 and all(map(_is_code, below))
    if over_codes and column > 0 and meaning("attendance", cell) in ("absent", "present"):
        return False  # It is a pupil who has no mark.
    is_surname = column < 2 and _are_names(below) and not all(map(role_of, row.cells[:2]))
    if role_of(cell) and is_exactly(cell) and not is_surname:
        return True
    return over_codes and (column == 0 or len(cell) > _LONGEST_GRADE or "@" in below[0])


def _is_code(cell: str) -> bool:
    """Whether a cell holds a number or an address."""
    return bool(re.search(r"[\d@]", cell))


def _is_later_header(row: Row, first_header: Row) -> bool:
    if row.filled == first_header.filled:
        return True
    cells = row.filled[:_CELLS_JUDGED]
    if any(cell[0].isdigit() for cell in cells[:2]) or any("@" in cell for cell in cells):
        return False
    headings = [cell for cell in cells if role_of(cell) and not may_be_name(cell)]
    if any(role_of(heading) in NAME_ROLES for heading in headings):
        return len(headings) > 1
    return len(cells) > 2 and len(headings) > 1 and all(map(role_of, cells))


def _pop_titles(rows: list[Row], *, expected: bool) -> list[Row]:
    """Remove and return the lone cells that end one section and are the title of the next.

    They follow a blank line. If a title is `expected`, a last lone cell under wide rows is one too.
    """
    first_lone = len(rows)
    while first_lone > 0 and len(rows[first_lone - 1].filled) == 1:
        first_lone -= 1
    under_wide_rows = first_lone > 1 and all(len(row.filled) > 1 for row in rows[:first_lone])
    for n in range(first_lone, len(rows)):
        count = len(rows) - n
        after_blank = n > 0 and rows[n].line > rows[n - 1].line + 1
        is_expected_title = expected and under_wide_rows and count == 1
        if is_expected_title or (after_blank and count <= _MOST_SECTION_TITLES):
            titles = rows[n:]
            del rows[n:]
            return titles
    return []


def _stack_headers(upper: Row, lower: Row) -> Row | None:
    """One header from two rows, such as "Pupil" over "First" and "Last"; None if they make none."""
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    under_names = [bottom for top, bottom in pairs if role_of(top) in NAME_ROLES]
    if len(lower.filled) < 2 or not under_names:
        return None
    if any(cell and not role_of(cell) for cell in under_names):
        return None
    name_headings = [cell for cell in lower.filled if role_of(cell) in NAME_ROLES]
    fewest_name_headings = 1 if len(upper.filled) == 1 else 2
    if len(name_headings) < fewest_name_headings:
        return None
    headings = []
    over = ""  # An upper heading reaches over the empty cells to its right.
    for top, bottom in pairs:
        over = top or over
        if over and bottom and _need_each_other(over, bottom):
            headings.append(f"{over} {bottom}")
        else:
            headings.append(bottom or top)
    return Row(lower.line, tuple(headings))


def _need_each_other(upper: str, lower: str) -> bool:
    """Whether the upper heading changes what the lower one means."""
    if role_of(lower) in NAME_ROLES and role_of(upper) not in (*NAME_ROLES, "class"):
        return True  # Under "Parent", a first name is not the pupil's.
    return role_of(lower) == "whole" and role_of(f"{upper} {lower}") is not None
