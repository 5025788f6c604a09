"""A class list as schools have it: the pupils' names, and nothing else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperrace.errors import PaperraceError
from paperrace.files import grids
from paperrace.files.grids import Row
from paperrace.files.name_columns import Layout, find_header, find_layout, heading_kind
from paperrace.files.names import (
    cleaned,
    holds_name,
    is_name,
    is_numbered,
    is_title,
    spoken,
    without_numbers,
)
from paperrace.files.text import LONGEST_NAME, decode, read_bytes
from paperrace.options import MOST_SHEETS

MOST_OTHER_LINES = 1_000


@dataclass(frozen=True)
class ClassList:
    names: tuple[str, ...]
    report: str  # how many names, from where, and what was passed over


def read_class_list(path: Path, name_columns: Sequence[str] = ()) -> ClassList:
    return parse_class_list(read_bytes(path), str(path), name_columns)


def parse_class_list(data: bytes, source: str, name_columns: Sequence[str] = ()) -> ClassList:
    where = ""
    if data.startswith(b"PK\x03\x04"):
        sheets = grids.worksheets(data, source)
        title = next((t for t, rows in sheets.items() if find_header(rows)), next(iter(sheets), ""))
        rows = sheets.get(title, [])
        if len(sheets) > 1:
            others = ", ".join(other for other in sheets if other != title)
            where = f" Only the worksheet {title} was read, and not {others}."
    else:
        rows = _rows_of(decode(data, source), source)
    _check_count(len(rows) - MOST_OTHER_LINES, source)
    if not rows:
        raise PaperraceError(f"{source} is empty. Put one pupil's name on each line.")
    layout = find_layout(rows, source, name_columns)
    names, passed = _names(rows, layout, source)
    _check_count(len(names), source)
    if not names:
        raise PaperraceError(f"{source} has no names in it. Put one pupil's name on each line.")
    return ClassList(tuple(names), _report(len(names), source, rows, layout, passed) + where)


def _check_count(count: int, source: str) -> None:
    if count > MOST_SHEETS:
        raise PaperraceError(
            f"{source} has more names than the limit of {MOST_SHEETS:,}. Split it."
        )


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
            raise PaperraceError(
                f'{source} has a quote (") that is never closed. Close or remove it.'
            )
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
        raise PaperraceError(
            f"{source} may have two pupils on each line, or one with the last names first. Put one "
            'on each line, or a header such as "Last name, First name" above them.'
        )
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


def _names(rows: list[Row], layout: Layout, source: str) -> tuple[list[str], list[int]]:
    """The names, and the lines that hold none."""
    header = layout.header
    body = [row for row in rows if header is None or row.line > header.line]
    titles = 0 if header else _titles(body)
    names, used = [], {header.line if header else 0}
    for columns in layout.blocks:
        for row in body[titles:]:
            if header and len(header.filled) > 1 and _spills(row, header, columns):
                raise PaperraceError(
                    f"{source}, line {row.line} has more cells than the header, so its name is in "
                    "doubt. Put double quotes round any cell that holds the separator."
                )
            if name := _name_in(row, columns):
                names.append(name)
                used.add(row.line)
            if len(name) > LONGEST_NAME:
                raise PaperraceError(
                    f"{source}, line {row.line} has a name of over {LONGEST_NAME} characters. "
                    "Shorten it, or pick the right column with --name-column."
                )
    return without_numbers(names), [row.line for row in rows if row.line not in used]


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


def _report(count: int, source: str, rows: list[Row], layout: Layout, passed: list[int]) -> str:
    header, columns = layout
    text = f"Read {count:,} name{'s' * (count != 1)} from {source}"
    if max(len(row.cells) for row in rows) > 1:
        heads = (f"{n + 1} ({header.cell(n)})" if header else str(n + 1) for n in columns)
        text += f", column{'s' * (len(columns) > 1)} {' and '.join(heads)}"
    by_line = {row.line: row for row in rows}
    skipped = [f"line {line} ({by_line[line].filled[0][:30]})" for line in passed[:8]]
    skipped += [f"{len(passed) - 8:,} more"] if len(passed) > 8 else []
    skipped += [f"the header on line {header.line}"] if header else []
    return text + (f". Passed over {', '.join(skipped)}." if skipped else ".")
