"""The lines of a table of points, as cells: those above the points, and the points' own."""

import csv
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from paperrace.formats.grids import MOST_COLUMNS, SEPARATORS, declared_separator
from paperrace.formats.outlines.cells import read_coordinate
from paperrace.formats.outlines.lines import MOST_POINTS, check_count
from paperrace.formats.outlines.vocabulary import axis_of

MOST_PREAMBLE = 1_000  # lines
COLUMNS_JUDGED = 50
_LONGEST_QUOTED_LINE = 100_000  # characters, which is within the csv module's limit on a cell
_FILLED_LINE = re.compile(r'^[ \t,;|"]*+.+', re.MULTILINE)
_COMMENT = re.compile(r'[" ]*#(?![A-Z/0]+[!?]|N/A)')  # but no spreadsheet's error


class Record(NamedTuple):
    line: int
    text: str
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        """The text in a column, with the compass letter that a logger puts in the next one."""
        text, following = (*self.cells[column : column + 2], "", "")[:2]
        if text and following.strip() in ("N", "S", "E", "W"):
            return f"{text} {following}"
        return text.strip()


def read_records(text: str, source: str) -> tuple[list[Record], list[Record]]:
    """The records above the first point, and those from there on, without comments."""
    separator, text = declared_separator(text)
    lines = list(islice(_FILLED_LINE.finditer(text), MOST_POINTS + MOST_PREAMBLE + 1))
    check_count(source, points=len(lines) - MOST_PREAMBLE)
    preamble: list[Record] = []
    records: list[Record] = []
    line_number = 1
    counted_to = 0
    for line in lines:
        line_number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        record = Record(line_number, line[0].strip(), _split_cells(line[0], separator))
        is_comment = _COMMENT.match(line[0])
        if not is_comment and (records or _is_first_point(record, preamble)):
            records.append(record)
        elif not records:
            if len(preamble) == MOST_PREAMBLE:
                break
            preamble.append(record)
    check_count(source, points=len(records))
    return preamble, records


def _split_cells(line: str, declared: str | None) -> list[str]:
    separator = declared or next((mark for mark in SEPARATORS if mark in line), None)
    if separator is None:
        # Spaces part the cells, but not a heading from its unit, nor the # from the first.
        return " ".join(line.lstrip("# ").split()).replace(" (", "(").replace(" [", "[").split()
    if '"' in line and len(line) < _LONGEST_QUOTED_LINE:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator, MOST_COLUMNS)


def _is_first_point(record: Record, preamble: Sequence[Record]) -> bool:
    """Whether the points begin here. "Laps,3" is a title, but a broken first point is a point."""
    cells = record.cells[:COLUMNS_JUDGED]
    if len(cells) < 2 or not any(map(_looks_like_number, cells)):
        return False
    if preamble:
        headings = [cell for cell in preamble[-1].cells[:COLUMNS_JUDGED] if axis_of(cell)]
        if len(headings) > 1:
            return True
    coordinates = sum(read_coordinate(cell) is not None for cell in cells)
    return coordinates > 1 or (coordinates == 1 and _looks_like_number(cells[0]))


def _looks_like_number(cell: str) -> bool:
    return bool(re.match(r"\s*[-+−]?\d", cell) or read_coordinate(cell))
