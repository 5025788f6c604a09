"""A table of points. Its headings say which columns to read; failing that, its numbers do."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from paperrace.errors import PaperraceError
from paperrace.formats.grids import MOST_COLUMNS
from paperrace.formats.outlines.cells import Coordinate, read_coordinate, thousands_mark
from paperrace.formats.outlines.lines import Chart, Points, Polyline, end_gap, projected, span
from paperrace.formats.outlines.records import COLUMNS_JUDGED, Record, read_records
from paperrace.formats.outlines.vocabulary import (
    DEGREES,
    EAST,
    METRES,
    NORTH,
    SOUTH,
    Axis,
    axis_of,
)
from paperrace.messages import Message

FEWEST_POINTS = 3
FEWEST_TO_PICK_COLUMNS, FEWEST_TO_FIND_STRAYS = 5, 20  # points
SAMPLE = 300  # records, from which the columns are judged
HEADER_WITHIN = 5  # lines above the first point
MOST_AXES = 20  # headings that are tried in pairs
WIDEST_DEGREES = 0.25  # a circuit is no wider
FLATTEST = 0.08  # A column that varies less, against the other, is more likely a height.
LONGEST_LAST_SIDE = 1.5  # times the longest other side
FARTHEST_POINT = 8  # from both its neighbours, in radii of the loop
_TOTAL_WITHIN = 1e-4  # of itself, by which a row of totals may differ from the sum
_QUOTED = 40  # characters, of a line that cannot be read
_UNIT_SIZES = METRES | DEGREES

Axes = dict[int, Axis]  # the two that are read, by column


def from_table(text: str, source: str) -> Chart:
    """The one line that a table's points make, with a note on any guess."""
    preamble, records = read_records(text, source)
    if len(records) < FEWEST_POINTS:
        raise PaperraceError.of("outline.other", file=source)
    sample = records[:: len(records) // SAMPLE + 1]
    headed_axes = _axes_by_header(preamble, sample)
    points, axes = _read_points(records, headed_axes or _axes_by_numbers(sample), source)

    east, north = sorted(axes, key=lambda column: not axes[column].is_east_west)
    said_degrees = any(axis.kind == "degrees" or axis.unit in DEGREES for axis in axes.values())
    guessed_degrees = not said_degrees and _look_like_degrees(points, axes)
    in_degrees = said_degrees or guessed_degrees
    notes = []
    if any(axis.kind == "letter" for axis in axes.values()):  # x and y leave room for doubt.
        if in_degrees and np.abs(points.imag).max() > 90:  # No latitude is so large.
            points = 1j * points.conj()
            east, north = north, east
        if headed_axes:
            is_doubtful = any(axis.doubt for axis in axes.values())
        else:
            is_doubtful = bool(preamble) or len(records[0].cells) > 2
        place = {"file": source, "east": east + 1, "north": north + 1}
        if guessed_degrees or (said_degrees and not headed_axes):
            notes.append(Message("outline.as_degrees", **place))
        elif axes[north].direction == SOUTH:
            notes.append(Message("outline.as_pixels", **place))
        elif is_doubtful:
            notes.append(Message("outline.as_metres", **place))

    chart = projected([Polyline(points)], source) if in_degrees else Chart([Polyline(points)])
    points = chart.lines[0].points
    # A list of corners need not repeat its first, so its last side may be as long as the others.
    closed = bool(end_gap(points) <= LONGEST_LAST_SIDE * np.abs(np.diff(points)).max())
    return Chart([Polyline(points, closed=closed)], chart.projection, tuple(notes))


def _axes_by_header(preamble: Sequence[Record], sample: Sequence[Record]) -> Axes | None:
    """The axes that the nearest header above the points names."""
    for header in reversed(preamble[-HEADER_WITHIN:]):
        if axes := _plainest_pair(header, sample):
            return axes
    return None


def _plainest_pair(header: Record, sample: Sequence[Record]) -> Axes | None:
    """Of the pairs of headings that belong together, the first that leaves least doubt."""
    headings = enumerate(map(axis_of, header.cells[:MOST_COLUMNS]))
    found = [(column, axis) for column, axis in headings if axis][:MOST_AXES]
    pairs = [
        {column: axis, other_column: other}
        for (column, axis), (other_column, other) in combinations(found, 2)
        if axis.is_east_west != other.is_east_west
        and (axis.kind == "degrees") == (other.kind == "degrees")
    ]
    swings = {column: _swing(sample, column) for column, _ in found}

    def doubts(pair: Axes) -> tuple[bool, bool, int]:
        smaller, larger = sorted(swings[column] for column in pair)
        one, other = pair.values()
        return smaller <= FLATTEST * larger, one.kind != other.kind, one.doubt + other.doubt

    return min(pairs, key=doubts, default=None)


def _axes_by_numbers(sample: Sequence[Record]) -> Axes:
    """The first two columns that go out and come back, as no index, distance or time does."""
    width = min(len(sample[0].cells), COLUMNS_JUDGED)
    columns = [column for column in range(width) if _swing(sample, column) > 0]
    if len(columns) < 2 or len(sample) < FEWEST_TO_PICK_COLUMNS:
        columns = [0, 1]
    return {columns[0]: Axis(EAST, "letter"), columns[1]: Axis(NORTH, "letter")}


def _swing(sample: Sequence[Record], column: int) -> float:
    """The range of a column's numbers if they both rise and fall, and else 0."""
    coordinates = (read_coordinate(record.cell(column)) for record in sample)
    numbers = [coordinate.number for coordinate in coordinates if coordinate]
    steps = np.diff(numbers)
    if len(numbers) > len(sample) / 2 and (steps > 0).any() and (steps < 0).any():
        return max(numbers) - min(numbers)
    return 0


def _read_points(records: Sequence[Record], axes: Axes, source: str) -> tuple[Points, Axes]:
    """The points, and the axes as the cells' own letters and units amend them."""
    first, second = axes
    pairs = [(record.cell(first), record.cell(second)) for record in records]
    thousands = thousands_mark([cell for column in zip(*pairs, strict=True) for cell in column])
    axes = dict(axes)
    points, lines = [], []
    for record, cells in zip(records, pairs, strict=True):
        if not any(cells):  # A logger had no fix.
            continue
        point = 0j
        for column, cell in zip((first, second), cells, strict=True):
            coordinate = read_coordinate(cell, thousands)
            if coordinate is None:
                raise _record_error(record, source)
            axis = axes[column]
            size = _UNIT_SIZES.get(coordinate.unit or axis.unit or "", 1)
            point += coordinate.number * (coordinate.direction or axis.direction) * size
            if coordinate.direction or coordinate.unit:
                axes[column] = _amended(axis, coordinate)
        if axes[first].is_east_west == axes[second].is_east_west:
            raise _record_error(record, source)
        points.append(point)
        lines.append(record.line)
    if len(points) < FEWEST_POINTS:
        raise PaperraceError.of("outline.other", file=source)
    return _without_strays(np.array(points, dtype=np.complex128), lines, source), axes


def _amended(axis: Axis, coordinate: Coordinate) -> Axis:
    """The axis, once a cell has shown by its letter or its unit what the column holds."""
    if coordinate.unit in DEGREES:
        axis = axis._replace(unit=coordinate.unit)
    if coordinate.direction:
        axis = axis._replace(
            direction=EAST if coordinate.direction.real else NORTH,
            kind="degrees" if axis.kind == "degrees" else "compass",
        )
    return axis


def _record_error(record: Record, source: str) -> PaperraceError:
    text = record.text[:_QUOTED]
    return PaperraceError.of("outline.row", file=source, line=record.line, text=text)


def _without_strays(points: Points, lines: Sequence[int], source: str) -> Points:
    """The points without their totals. A lone far point is refused, as it would bend the loop."""
    if len(points) < FEWEST_TO_FIND_STRAYS:
        return points
    if abs(points[:-1].sum() - points[-1]) < _TOTAL_WITHIN * abs(points[-1]):
        points = points[:-1]
    middle = complex(np.median(points.real), np.median(points.imag))
    radius = np.quantile(np.abs(points - middle), 0.9)  # which a few strays do not change
    to_previous = np.abs(points - np.roll(points, 1))
    to_nearer_neighbour = np.minimum(to_previous, np.roll(to_previous, -1))
    is_stray = to_nearer_neighbour > FARTHEST_POINT * radius
    if radius > 0 and is_stray.any():
        raise PaperraceError.of("outline.stray", file=source, line=lines[is_stray.argmax()])
    return points


def _look_like_degrees(points: Points, axes: Axes) -> bool:
    """Whether the points have no unit, and make a tiny loop far from the origin."""
    if any(axis.unit for axis in axes.values()):
        return False
    smaller, larger = sorted([np.abs(points.real).max(), np.abs(points.imag).max()])
    return bool(smaller < 90 and 1 < larger <= 360 and 0 < span(points) < WIDEST_DEGREES)
