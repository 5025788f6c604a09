"""Where a class list keeps its names: its header, and the columns to read."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from paperrace.errors import OptionError, PaperraceError
from paperrace.formats.grids import HEADER_WITHIN, Row
from paperrace.formats.names import holds_name, is_title, vocabulary
from paperrace.formats.text import folded, mentions

SAMPLE = 300  # rows looked at to judge a column


class Layout(NamedTuple):
    """`columns` are in the order in which a name is spoken."""

    header: Row | None
    columns: tuple[int, ...]

    @property
    def blocks(self) -> list[list[int]]:
        """The columns of each list, where a repeated heading shows several side by side."""
        blocks: list[list[int]] = [[]]
        for column in self.columns:
            heads = [folded(self.header.cell(n)) for n in (column, *blocks[-1]) if self.header]
            if heads and heads[0] and heads[0] in heads[1:]:
                blocks.append([])
            blocks[-1].append(column)
        return blocks


def heading_kind(cell: str) -> str | None:
    """`whole`, `first`, `last` or `other`, for a heading that one of our languages knows."""
    if len(cell) > 60:
        return None
    forms = (
        cell,
        re.sub(r"\(.*?\)|[*/:]in(nen)?\b", "", cell),
        re.sub("(?<=[a-z])(?=[A-Z])", " ", cell),
    )
    kinds = ("whole", "first", "last", "other")
    for words in map(folded, forms):
        if kind := next((kind for kind in kinds if words in vocabulary(kind)), None):
            return kind
    # "Name of child" and "Student last" are made of nothing but the words of other headings.
    words = folded(forms[1])
    parts = {k for k in kinds[:3] if mentions(words, vocabulary(k))}
    if not parts or not set(words.split()) <= _heading_words() or re.search(r"\d", words):
        return None
    parts.discard("whole")
    return parts.pop() if len(parts) == 1 else "whole"


@cache
def _heading_words() -> frozenset[str]:
    kinds = ("whole", "first", "last", "joining")
    return frozenset(word for kind in kinds for words in vocabulary(kind) for word in words.split())


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that heads a column of names, with only titles above it."""
    candidates = []
    for n, row in enumerate(rows[:HEADER_WITHIN]):
        kinds = [kind for cell in row.filled if (kind := heading_kind(cell))]
        above = rows[:n]
        if set(kinds) - {"other"} and (
            len(kinds) > 1
            or all(len(r.filled) < len(row.filled) or is_title(r.filled[0]) for r in above)
            or (n == 1 and len(row.filled) == 1)
        ):
            candidates.append((min(len(row.filled), 2), min(len(kinds), 2), -n, row))
    return max(candidates)[-1] if candidates else None


def find_layout(rows: Sequence[Row], source: str, asked: Sequence[str]) -> Layout:
    header = find_header(rows) or _unknown_header(rows)
    if asked:
        return _asked_for(rows, header, source, asked)
    body = [row for row in rows if header is None or row.line > header.line][:SAMPLE]
    width = max(len(row.cells) for row in rows)
    if width == 1 or not body:
        return Layout(header, (0,))
    body = [row for row in body if len(row.filled) > 1 or not is_title(row.filled[0])] or body
    values = [[cell for row in body if (cell := row.cell(n))] for n in range(width)]
    kinds = [heading_kind(header.cell(n)) if header else None for n in range(width)]
    wordy = [n for n in range(width) if 2 * sum(map(holds_name, values[n])) > len(values[n])]
    if set(kinds) - {None, "other"}:
        columns = _headed({n: kinds[n] for n in wordy}, values)
    else:
        columns = _guessed([n for n in wordy if kinds[n] is None], values, len(body), header)
    if not columns or len(Layout(header, columns).blocks) > 1:
        raise PaperraceError.of(
            "names.which", option="name_column", file=source, columns=_listing(rows, header)
        )
    return Layout(header, columns)


def _headed(kinds: dict[int, str | None], values: Sequence[Sequence[str]]) -> tuple[int, ...]:
    whole, first, last = (
        [n for n in kinds if kinds[n] == kind] for kind in ("whole", "first", "last")
    )
    if first and last:
        return (first[0], *last)
    if len(whole) != 1:
        return () if whole else tuple(first[:1] + last)
    part = (first + last)[:1]
    if part and all(
        own in full for own, full in zip(values[part[0]], values[whole[0]], strict=False)
    ):
        return tuple(whole)
    # Beside a first name, "Name" is the last name; beside a last name it is the first.
    return (*first[:1], *whole, *last)


def _guessed(
    wordy: Sequence[int], values: Sequence[Sequence[str]], rows: int, header: Row | None
) -> tuple[int, ...]:
    """Names fill their column and differ from row to row; a class or a grade does not."""
    likely = [
        n
        for n in wordy
        if 2 * len(values[n]) >= rows and any(len(v) > 1 or not v.isascii() for v in values[n])
    ]
    # Beside capitalised names, words in small letters are notes.
    proper = [n for n in likely if 2 * sum(map(str.islower, values[n])) <= len(values[n])]
    if len(likely := proper or likely) > 1:
        likely = [
            n for n in likely if rows < 3 or 2 * len(set(values[n])) > min(len(values[n]), 20)
        ]
    single = all(2 * sum(" " in value for value in values[n]) < len(values[n]) for n in likely)
    pair = len(likely) == 2 and likely[0] + 1 == likely[1] and single and header is None
    return tuple(likely) if len(likely) == 1 or pair else ()


def _unknown_header(rows: Sequence[Row]) -> Row | None:
    """A first full row that has words where the rows below have numbers or addresses."""
    first = next((n for n, row in enumerate(rows[:HEADER_WITHIN]) if len(row.filled) > 1), None)
    if first is None or first > 3:
        return None
    row, body = rows[first], rows[first + 1 : first + SAMPLE]
    for n, cell in enumerate(row.cells):
        below = [value for other in body if (value := other.cell(n))]
        coded = len(below) > 1 and all(re.search(r"[\d@]", value) for value in below)
        if heading_kind(cell) or (cell and coded and not re.search(r"[\d@]", cell) and n == 0):
            return row
        if (
            cell
            and coded
            and not re.search(r"[\d@]", cell)
            and all("@" in value for value in below)
        ):
            return row
    return None


def _asked_for(
    rows: Sequence[Row], header: Row | None, source: str, asked: Sequence[str]
) -> Layout:
    """Columns given by heading, by number or by letter."""
    width = max(len(row.cells) for row in rows)
    tops = [*([header] if header else []), *rows[:HEADER_WITHIN]]
    columns = []
    for name in asked:
        wanted = folded(name)
        headed = (
            (row, n) for row in tops for n, c in enumerate(row.cells) if c and folded(c) == wanted
        )
        if re.fullmatch("[0-9]{1,3}", wanted) and 0 < int(wanted) <= width:
            columns.append(int(wanted) - 1)
        elif (
            re.fullmatch("[a-z]", wanted)
            and ord(wanted) - ord("a") < width
            and not (header and wanted in map(folded, header.cells))
        ):
            columns.append(ord(wanted) - ord("a"))
        elif not wanted.isdigit() and (found := next(headed, None)):
            header = found[0]
            columns.append(found[1])
        elif "," in name and len(asked) == 1:
            return _asked_for(rows, header, source, name.split(","))
        else:
            raise OptionError.of(
                "names.no_column",
                option="name_column",
                file=source,
                name=name,
                columns=_listing(rows, header),
            )
    return Layout(header, tuple(columns))


def _listing(rows: Sequence[Row], header: Row | None) -> list[str]:
    top = header or max(rows[:HEADER_WITHIN], key=lambda row: len(row.filled))
    return [f"{n} ({cell[:25]})" for n, cell in enumerate(top.cells, 1) if cell][:20]
