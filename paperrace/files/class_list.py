"""A class list as schools have it: the pupils' names, and nothing else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperrace.errors import PaperraceError
from paperrace.files import grids
from paperrace.files.grids import Row
from paperrace.files.name_columns import Layout, find_header, find_layout, is_name, is_title
from paperrace.files.text import LONGEST_NAME, decode, read_bytes
from paperrace.options import MOST_SHEETS

MOST_OTHER_LINES = 1_000
_NUMBERING = re.compile(r"(?:[#(]?\d{1,5}\s*[-–.):]+\s*|#?\d{1,9}\s+|[-–*•·](?!\*)\s*)(?=\D)")
_NOT_NAME = re.compile(
    r"\S+@\S+|\S+://\S+|[(\[]\s*#?\d[^)\]]*[)\]]|\+?\(?\d(?:[ ()./-]{0,2}\d){5,}"
)
_SUFFIX = re.compile(r"(?:[JS]r|Júnior|I{2,3}|IV)\.?", re.IGNORECASE)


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
    lines = grids.lines_of(text)
    for separator, rows in tables.items():
        if (
            rows
            and len(rows) == 1
            and len(rows[0].filled) > 2
            and all(map(is_name, rows[0].filled))
        ):
            return [Row(rows[0].line, (name,)) for name in rows[0].filled]
        if rows and _is_table(rows, separator, text):
            return rows
    return lines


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
    header, columns = layout
    body = [row for row in rows if header is None or row.line > header.line]
    passed = [row.line for row in rows[: len(rows) - len(body)] if row is not header]
    numbered = [bool(_NUMBERING.match(row.filled[0]) or row.filled[0][0].isdigit()) for row in body]
    names = []
    for n, row in enumerate(body):
        if header and len(header.filled) > 1 and _spills(row, header, columns):
            raise PaperraceError(
                f"{source}, line {row.line} has more cells than the header, so its name is in "
                "doubt. Put double quotes round any cell that holds the separator."
            )
        parts = [_cleaned(row.cell(column)[: 4 * LONGEST_NAME]) for column in columns]
        name = _spoken(parts[0]) if len(parts) == 1 else " ".join(filter(None, parts))
        heads_list = (
            header is None and n == 0 and len(body) > 2 and not numbered[0] and all(numbered[1:])
        )
        titled = not numbered[n] and is_title(row.filled[0] if len(row.filled) == 1 else name)
        if (
            titled
            or (heads_list and len(row.filled) == 1)
            or not is_name(name)
            or (header and row.filled == header.filled)
        ):
            passed.append(row.line)
        elif len(name) > LONGEST_NAME:
            raise PaperraceError(
                f"{source}, line {row.line} has a name of over {LONGEST_NAME} characters. "
                "Shorten it, or pick the right column with --name-column."
            )
        else:
            names.append(name)
    return _without_numbers(names), passed


def _spills(row: Row, header: Row, columns: Sequence[int]) -> bool:
    """Whether a name might have been cut in two by a separator without quotes."""
    return any(row.cells[len(header.cells) :]) and is_name(row.cell(max(columns) + 1))


def _cleaned(cell: str) -> str:
    if found := _NUMBERING.match(cell):
        cell = cell[found.end() :]
    return " ".join(_NOT_NAME.sub(" ", cell).split()).strip(" ,;|-–:")


def _spoken(name: str) -> str:
    """Zoë Brandt for "Brandt, Zoë"."""
    last, comma, first = (part.strip() for part in name.partition(","))
    if comma and not is_name(first):
        return last
    return (
        f"{first} {last}" if comma and "," not in first and not _SUFFIX.fullmatch(first) else name
    )


def _without_numbers(names: list[str]) -> list[str]:
    """Drop a pupil's number that follows each name, unless it is all that tells them apart."""
    bare = [re.sub(r"\s+[-–#]?\s*\d{3,}$", "", name) for name in names]
    return bare if names and Counter(bare).most_common(1)[0][1] <= 2 < len(names) else names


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
