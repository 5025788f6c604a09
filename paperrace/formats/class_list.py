"""A class list as schools have it: the pupils' names, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats import grids
from paperrace.formats.grids import Row
from paperrace.formats.name_columns import Layout, find_header, find_layout, heading_kind
from paperrace.formats.names import (
    cleaned,
    holds_name,
    is_name,
    is_numbered,
    is_title,
    spoken,
    without_numbers,
)
from paperrace.formats.text import check_size, decode, encoding_notes
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME, MOST_SHEETS

MOST_OTHER_LINES = 1_000


@dataclass(frozen=True)
class ClassList:
    names: tuple[str, ...]
    passed: tuple[Row, ...]  # the rows that hold no name
    notes: tuple[Message, ...]  # how many names, from where, and what was passed over


def parse_class_list(file: File, name_columns: Sequence[str] = ()) -> ClassList:
    source, notes = file.name, []
    check_size(file)
    if file.data.startswith(b"PK\x03\x04"):
        sheets = grids.worksheets(file.data, source)
        title = next((t for t, rows in sheets.items() if find_header(rows)), next(iter(sheets), ""))
        rows = sheets.pop(title, [])
        if sheets:
            notes.append(Message("read.worksheet", title=title, others=list(sheets)))
    else:
        rows, notes = _rows_of(decode(file), source), encoding_notes(file)
    _check_count(len(rows) - MOST_OTHER_LINES, source)
    if not rows:
        raise PaperraceError.of("names.empty", file=source)
    layout = find_layout(rows, source, name_columns)
    names, passed = _names(rows, layout, source)
    _check_count(len(names), source)
    if not names:
        raise PaperraceError.of("names.none", file=source)
    return ClassList(
        tuple(names), passed, (*_report(len(names), source, rows, layout, passed), *notes)
    )


def _check_count(count: int, source: str) -> None:
    if count > MOST_SHEETS:
        raise PaperraceError.of("names.many", file=source, most=MOST_SHEETS)


def _rows_of(text: str, source: str) -> list[Row]:
    """The text as a table if one separator explains it, and else as typed lines."""
    _check_count(len(re.findall(r"(?m)^[^\w\n]*\w", text)) - 2 * MOST_OTHER_LINES, source)
    declared, text = grids.declared_separator(text)
    separators = declared or [s for s in grids.SEPARATORS if s in text]
    tables = {separator: grids.split(text, separator) for separator in separators}
    for separator, rows in tables.items():
        if rows is None and (
            declared or _has_wide_header(grids.split(text.replace('"', ""), separator))
        ):
            raise PaperraceError.of("names.quote", file=source)
        if rows and (declared or _has_wide_header(rows)):
            return rows
    aligned = grids.split(re.sub(r"(?<=\S)  +", "\t", text), "\t")
    if aligned and _has_wide_header(aligned):
        return aligned
    for separator, rows in tables.items():
        if (
            rows
            and len(rows) == 1
            and len(rows[0].filled) > 2
            and all(map(holds_name, rows[0].filled))
        ):
            return [Row(rows[0].line, (name,)) for name in rows[0].filled]
        if rows and _is_table(rows, separator, text):
            return rows
    lines = grids.lines_of(text)
    if len(lines) > 2 and all(map(_has_two_full_names, lines)):
        raise PaperraceError.of("names.two", file=source)
    return lines


def _has_two_full_names(line: Row) -> bool:
    return [" " in part.strip() for part in cleaned(line.cells[0][:300]).split(",")] == [True, True]


def _has_wide_header(rows: list[Row] | None) -> bool:
    header = find_header(rows or [])
    return header is not None and len(header.filled) > 1


def _is_table(rows: list[Row], separator: str, text: str) -> bool:
    if 2 * sum(len(row.filled) > 1 for row in rows) <= len(rows) or find_header(rows):
        return False
    # "Brandt, Zoë" is how people type one name; a program leaves no space after its comma.
    typed = separator == "," and not re.search(r",[^ \n]", text)
    return not (
        typed
        and all(
            len(row.filled) <= 2 and all(map(is_name, row.filled))
            for row in rows
            if not is_title(row.filled[0])
        )
    )


def _names(rows: list[Row], layout: Layout, source: str) -> tuple[list[str], tuple[Row, ...]]:
    """The names, and the rows that hold none."""
    header = layout.header
    body = [row for row in rows if header is None or row.line > header.line]
    titles = 0 if header else _titles(body)
    names, used = [], {header.line if header else 0}
    for columns in layout.blocks:
        for row in body[titles:]:
            if header and len(header.filled) > 1 and _spills(row, header, columns):
                raise PaperraceError.of("names.spills", file=source, line=row.line)
            if name := _name_in(row, columns):
                names.append(name)
                used.add(row.line)
            if len(name) > LONGEST_NAME:
                raise PaperraceError.of("names.long", file=source, line=row.line, most=LONGEST_NAME)
    return without_numbers(names), tuple(row for row in rows if row.line not in used)


def _titles(rows: list[Row]) -> int:
    """1 if the first line of a list without a header stands out from the pupils, and else 0."""
    if len(rows) < 3 or len(rows[0].filled) > 1:
        return 0
    first, *others = (row.filled[0] for row in rows)
    if not is_numbered(first) and all(map(is_numbered, others)):
        return int(not re.match(r"\D*0*2\b", others[0]))
    # A class or a date has a number where a name has a letter: "7B Maths", "Monday 12 March".
    dated = [bool(re.match(r"(\S+ )?\d\S* \D", cleaned(text))) for text in (first, *others)]
    return int(dated[0] and not any(dated[1:]))


def _name_in(row: Row, columns: Sequence[int]) -> str:
    """The pupil's name, or nothing for a title or a repeated header."""
    cells = [row.cell(column)[: 4 * LONGEST_NAME] for column in columns]
    parts = [cleaned(cell) for cell in cells]
    name = spoken(parts[0]) if len(parts) == 1 else " ".join(filter(None, parts))
    first = row.filled[0]
    if not is_numbered(first) and (
        is_title(first if len(row.filled) == 1 else name)
        or all(map(heading_kind, cells if len(cells) > 1 else row.filled[:2]))
    ):
        return ""
    return name if is_name(name) else ""


def _spills(row: Row, header: Row, columns: Sequence[int]) -> bool:
    """Whether a name might have been cut in two by a separator without quotes."""
    return any(row.cells[len(header.cells) :]) and is_name(row.cell(max(columns) + 1))


def _report(
    count: int, source: str, rows: list[Row], layout: Layout, passed: Sequence[Row]
) -> Iterator[Message]:
    header, columns = layout
    heads = [f"{n + 1} ({header.cell(n)})" if header else str(n + 1) for n in columns]
    key = "read.columns" if max(len(row.cells) for row in rows) > 1 else "read.names"
    yield Message(key, n=count, file=source, columns=heads)
    lines = [Message("read.line", line=row.line, text=row.filled[0][:30]) for row in passed[:8]]
    lines += [Message("read.more", count=len(passed) - 8)] if len(passed) > 8 else []
    lines += [Message("read.header", line=header.line)] if header else []
    if lines:
        yield Message("read.passed", lines=lines)
