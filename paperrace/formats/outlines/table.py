"""A table of points. Its headings say which columns to read; failing that, its numbers do."""

import csv
import re
from collections.abc import Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from paperrace.errors import PaperraceError
from paperrace.formats.grids import MOST_COLUMNS, SEPARATORS, declared_separator
from paperrace.formats.outlines.cells import grouping_mark, value_of
from paperrace.formats.outlines.lines import (
    MOST_POINTS,
    Chart,
    Points,
    Polyline,
    check_count,
    gap,
    projected,
    span,
)
from paperrace.formats.outlines.vocabulary import DEGREES, METRES, Heading, read_heading
from paperrace.messages import Message

MOST_PREAMBLE = 1_000  # lines
SAMPLE = 300  # rows, from which the columns are judged
WIDEST_DEGREES = 0.25  # a circuit is no wider
FEWEST_TO_JUDGE = 20  # points
FLATTEST = 0.08  # A column that varies less, against the other, is more likely a height.
SIZES = METRES | DEGREES
_FILLED = re.compile(r'^[ \t,;|"]*+.+', re.MULTILINE)
_COMMENT = re.compile(r'[" ]*#(?![A-Z/0]+[!?]|N/A)')  # but no spreadsheet's error


class Row(NamedTuple):
    line: int
    text: str
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        """With the compass letter that a logger puts in the next column."""
        own, after = (*self.cells[column : column + 2], "", "")[:2]
        return f"{own} {after}" if own and after.strip() in ("N", "S", "E", "W") else own.strip()


Columns = dict[int, Heading]


def from_table(text: str, source: str) -> Chart:
    above, rows = _rows(text, source)
    if len(rows) < 3:
        raise PaperraceError.of("outline.other", file=source)
    sample = rows[:: len(rows) // SAMPLE + 1]
    headed = (found for row in reversed(above[-5:]) if (found := _by_headings(row, sample)))
    named = next(headed, None)
    columns = named or _by_numbers(sample)
    points, columns, notes = *_points(rows, columns, source), []
    kinds = {heading.kind for heading in columns.values()}
    east, north = sorted(columns, key=lambda n: abs(columns[n].axis.imag))
    degrees = "degrees" in kinds or any(own.unit in DEGREES for own in columns.values())
    guessed = not degrees and _like_degrees(points, columns)
    if (degrees or guessed) and "letter" in kinds and np.abs(points.imag).max() > 90:
        points, east, north = 1j * points.conj(), north, east
    places = {"file": source, "east": east + 1, "north": north + 1}
    if "letter" in kinds and (guessed or (degrees and not named)):
        notes.append(Message("outline.as_degrees", **places))
    elif "letter" in kinds and columns[north].axis == -1j:
        notes.append(Message("outline.as_pixels", **places))
    elif "letter" in kinds and (
        any(own.doubt for own in columns.values()) if named else above or len(rows[0].cells) > 2
    ):
        notes.append(Message("outline.as_metres", **places))
    chart = (
        projected([Polyline(points)], source) if degrees or guessed else Chart([Polyline(points)])
    )
    # A list of corners need not repeat its first, so its last side may be as long as the others.
    points = chart.lines[0].points
    closed = bool(gap(points) <= 1.5 * np.abs(np.diff(points)).max())
    return Chart([Polyline(points, closed=closed)], chart.projection, tuple(notes))


def _rows(text: str, source: str) -> tuple[list[Row], list[Row]]:
    """The rows above the first with a number, and the rest without comments."""
    declared, text = declared_separator(text)
    lines = list(islice(_FILLED.finditer(text), MOST_POINTS + MOST_PREAMBLE + 1))
    check_count(len(lines) - MOST_PREAMBLE, source)
    above: list[Row] = []
    rows: list[Row] = []
    number, place = 1, 0
    for found in lines:
        number, place = number + text.count("\n", place, found.start()), found.start()
        row, comment = (
            Row(number, found[0].strip(), _cells(found[0], declared)),
            _COMMENT.match(found[0]),
        )
        if rows or (not comment and _is_data(row, above)):
            rows += [row] * (not comment)
        elif len(above) < MOST_PREAMBLE:
            above.append(row)
        else:
            break
    check_count(len(rows), source)
    return above, rows


def _cells(line: str, declared: str | None) -> list[str]:
    separator = declared or next((s for s in SEPARATORS if s in line), None)
    if separator is None:
        # Spaces part the cells, but not a heading from its unit, nor the # from the first.
        return " ".join(line.lstrip("# ").split()).replace(" (", "(").replace(" [", "[").split()
    if '"' in line and len(line) < 100_000:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator, MOST_COLUMNS)


def _is_data(row: Row, above: Sequence[Row]) -> bool:
    """A title may hold a number, as in "Laps,3"; a broken first point is still a point."""
    numbers = [bool(re.match(r"\s*[-+−]?\d", cell) or value_of(cell)) for cell in row.cells[:50]]
    if len(numbers) < 2 or not any(numbers):
        return False
    if above and sum(bool(read_heading(cell)) for cell in above[-1].cells[:50]) > 1:
        return True
    values = sum(value_of(cell) is not None for cell in row.cells[:50])
    return values > 1 or (values == 1 and numbers[0])


def _by_headings(row: Row, sample: Sequence[Row]) -> Columns | None:
    """The plainest pair of headings that belong together, and of those the first."""
    found = {
        n: own for n, cell in enumerate(row.cells[:MOST_COLUMNS]) if (own := read_heading(cell))
    }
    pairs = [
        {m: one, n: other}
        for (m, one), (n, other) in combinations(list(found.items())[:20], 2)
        if bool(one.axis.real) != bool(other.axis.real)
        and (one.kind == "degrees") == (other.kind == "degrees")
    ]
    reach = {n: _reach(sample, n) for n in list(found)[:20]}

    def doubt(pair: Columns) -> tuple[bool, int, int]:
        flat = min(map(reach.__getitem__, pair)) <= FLATTEST * max(map(reach.__getitem__, pair))
        return (
            flat,
            len({own.kind for own in pair.values()}),
            sum(own.doubt for own in pair.values()),
        )

    return min(pairs, key=doubt, default=None)


def _by_numbers(sample: Sequence[Row]) -> Columns:
    """The first two columns that go out and come back, as no index, distance or time does."""
    count = min(len(sample[0].cells), 50)
    wandering = [n for n in range(count) if _reach(sample, n)]
    first, second = wandering[:2] if len(wandering) > 1 and len(sample) > 4 else (0, 1)
    return {first: Heading(1, "letter", None, 0), second: Heading(1j, "letter", None, 0)}


def _reach(sample: Sequence[Row], column: int) -> float:
    """How far a column's numbers go out and come back."""
    numbers = [value.number for row in sample if (value := value_of(row.cell(column)))]
    steps = np.diff(numbers)
    wanders = 2 * len(numbers) > len(sample) and (steps > 0).any() and (steps < 0).any()
    return max(numbers) - min(numbers) if wanders else 0


def _points(rows: Sequence[Row], columns: Columns, source: str) -> tuple[Points, Columns]:
    """The points, and the headings as the cells' own letters and units amend them."""
    cells = {n: [row.cell(n) for row in rows] for n in columns}
    grouping = grouping_mark([cell for own in cells.values() for cell in own])
    columns, points, lines = dict(columns), [], []
    for row, *own in zip(rows, *cells.values(), strict=True):
        if not any(own):  # A logger had no fix.
            continue
        parts, axes = [], []
        for (n, heading), cell in zip(list(columns.items()), own, strict=True):
            if (value := value_of(cell, grouping)) is None:
                break
            axis, unit = value.axis or heading.axis, value.unit or heading.unit
            if value.axis or value.unit:
                kind = "compass" if value.axis and heading.kind == "letter" else heading.kind
                unit = unit if unit in DEGREES else heading.unit
                way = (1 if axis.real else 1j) if value.axis else axis
                columns[n] = Heading(way, kind, unit, heading.doubt)
            parts.append(value.number * axis * SIZES.get(value.unit or heading.unit or "", 1))
            axes.append(bool(axis.real))
        if len(set(axes)) < 2:
            raise PaperraceError.of("outline.row", file=source, line=row.line, text=row.text[:40])
        points.append(sum(parts))
        lines.append(row.line)
    if len(points) < 3:
        raise PaperraceError.of("outline.other", file=source)
    return _without_strays(np.array(points, dtype=np.complex128), lines, source), columns


def _without_strays(points: Points, lines: Sequence[int], source: str) -> Points:
    """A row of totals is dropped. A lone point far from the rest would bend the whole loop."""
    if len(points) < FEWEST_TO_JUDGE:
        return points
    if abs(points[:-1].sum() - points[-1]) < 1e-4 * abs(points[-1]):
        points = points[:-1]
    middle = complex(np.median(points.real), np.median(points.imag))
    steps = np.abs(points - np.roll(points, 1))
    far = 8 * np.quantile(np.abs(points - middle), 0.9)
    if far and (lone := np.minimum(steps, np.roll(steps, -1)) > far).any():
        raise PaperraceError.of("outline.stray", file=source, line=lines[lone.argmax()])
    return points


def _like_degrees(points: Points, columns: Columns) -> bool:
    """A tiny loop far from the origin."""
    sides = sorted([np.abs(points.real).max(), np.abs(points.imag).max()])
    fits = sides[0] < 90 and 1 < sides[1] <= 360 and 0 < span(points) < WIDEST_DEGREES
    return fits and not any(own.unit for own in columns.values())
