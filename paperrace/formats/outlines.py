"""A real circuit's outline, from GeoJSON or from a CSV of metres."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import cos, radians

import numpy as np
import shapely
from numpy.typing import NDArray

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.grids import SEPARATORS, declared_separator, split
from paperrace.formats.text import decode, folded, one_line, parse_json
from paperrace.messages import Message

MOST_POINTS = 200_000
METRES_A_DEGREE = 111_195
MOST_GAP = 0.04  # of the length, between the ends of a line that counts as closed

Points = NDArray[np.complex128]


@dataclass(frozen=True)
class Outline:
    """A loop in metres east and north. `origin` is its longitude and latitude, if it had any."""

    points: Points
    origin: complex | None = None
    name: str = ""
    others: int = 0  # shorter lines in the same file

    def describe(self, point: complex) -> Message:
        if self.origin is None:
            return Message("outline.metres", x=point.real, y=point.imag)
        east = self.origin.real + point.real / METRES_A_DEGREE / cos(radians(self.origin.imag))
        north = self.origin.imag + point.imag / METRES_A_DEGREE
        return Message("outline.degrees", east=(east + 180) % 360 - 180, north=north)


def parse_outline(file: File) -> Outline:
    if (text := decode(file)).lstrip().startswith(("{", "[")):
        return _from_geojson(parse_json(file), file.name)
    return _from_csv(text, file.name)


def _from_geojson(data: object, source: str) -> Outline:
    found = list(_lines_in(data, "", 0))
    _check_count(sum(len(positions) for positions, _, _ in found), source)
    lines = [
        (_degrees(positions, source), closed, name)
        for positions, closed, name in found
        if len(positions) > 1
    ]
    if not lines:
        raise PaperraceError.of("outline.no_line", file=source)
    outlines = [_projected(np.append(p, p[0]) if closed else p, name) for p, closed, name in lines]
    if 1 < len(lines) <= 5_000:
        # A map may hold the circuit as several lines that meet end to end.
        pieces = shapely.MultiLineString([np.column_stack([p.real, p.imag]) for p, _, _ in lines])
        for joined in shapely.get_parts(shapely.line_merge(pieces)):
            points = shapely.get_coordinates(joined)
            outlines.append(
                _projected(points[:, 0] + 1j * points[:, 1], lines[0][2], stretch=0.999)
            )
    loops = [
        outline
        for outline in outlines
        if _gap(outline.points) <= MOST_GAP * _length(outline.points)
    ]
    longest = max(outlines, key=lambda outline: _length(outline.points))
    best = max(loops, key=lambda outline: _length(outline.points), default=longest)
    if not loops or 2 * _length(best.points) < _length(longest.points):
        raise _open(longest, source)
    whole = _length(best.points) > 0.99 * sum(_length(o.points) for o in outlines[: len(lines)])
    return replace(best, others=0 if whole else len(lines) - 1)


def _lines_in(data: object, name: str, depth: int) -> Iterator[tuple[list[object], bool, str]]:
    """The positions of each line or outer ring, whether it is a ring, and its feature's name."""
    if not isinstance(data, dict) or depth > 5:
        return
    if isinstance(properties := data.get("properties"), dict):
        names = (value for key, value in properties.items() if key.lower() == "name")
        name = next((one_line(value) for value in names if isinstance(value, str)), name)
    kind, parts = str(data.get("type")), data.get("coordinates")
    if kind in ("LineString", "Polygon", "MultiLineString", "MultiPolygon") and isinstance(
        parts, list
    ):
        for part in parts if kind.startswith("Multi") else [parts]:
            ring = kind.endswith("Polygon")
            positions = part[0] if ring and isinstance(part, list) and part else part
            if isinstance(positions, list):
                yield positions, ring, name
    for key in ("features", "geometries", "geometry"):
        inner = data.get(key)
        for item in inner if isinstance(inner, list) else [inner]:
            yield from _lines_in(item, name, depth + 1)


def _degrees(positions: list[object], source: str) -> Points:
    points = []
    for position in positions:
        match position:
            case [int() | float() as east, int() | float() as north, *_] if (
                abs(east) <= 360 and abs(north) < 90
            ):
                points.append(complex(east, north))
            case _:
                raise PaperraceError.of("outline.position", file=source, position=position)
    return np.array(points)


def _projected(degrees: Points, name: str, stretch: float = 1) -> Outline:
    """Degrees of longitude shrink towards the poles, and wrap round at the date line."""
    origin = complex(degrees[0])
    east = ((degrees.real - origin.real + 180) % 360 - 180) * cos(radians(origin.imag))
    metres = stretch * METRES_A_DEGREE * (east + 1j * (degrees.imag - origin.imag))
    return Outline(metres.astype(np.complex128), origin, name)


def _from_csv(text: str, source: str) -> Outline:
    declared, text = declared_separator(text)
    points: list[complex] = []
    heading = ""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;|"')]
    _check_count(len(lines) - 1_000, source)
    for number, line in lines:
        comment = line.lstrip('" ').startswith("#")
        x, y = (None, None) if comment else _numbers(line, declared)
        if x is not None and y is not None:
            points.append(complex(x, y))
        elif not points and x is None and y is None:
            heading = line
        elif not comment:
            raise PaperraceError.of("outline.row", file=source, line=number, text=line.strip()[:30])
    _check_count(len(points), source)
    if len(points) < 3:
        raise PaperraceError.of("outline.other", file=source)
    heads = folded(heading)
    if re.match(r"(y( m)? x|lat\w* lo?ng?\w*)\b", heads):  # Read the other way, it is mirrored.
        points = [complex(p.imag, p.real) for p in points]
    outline = Outline(np.array(points))
    if re.match(r"(lat\w* lo?ng?\w*|lo?ng?\w* lat\w*)\b", heads):
        outline = _projected(_degrees([[p.real, p.imag] for p in points], source), "")
    # A list of corners need not repeat its first, so its last side may be as long as the others.
    length, step = _length(outline.points), float(np.abs(np.diff(outline.points)).max())
    if _gap(outline.points) > max(MOST_GAP * length, 1.5 * step):
        raise _open(outline, source)
    return outline


def _numbers(line: str, declared: str | None) -> tuple[float | None, float | None]:
    """The first two cells of a line, where they are numbers."""
    separator = declared or next((s for s in SEPARATORS if s in line), None)
    if separator and '"' in line:
        cells = next((row.cells for row in split(line, separator) or ()), ())
    else:
        cells = tuple(line.split(separator)[:2])
    x, y = (*cells, "", "")[:2]
    return _number(x), _number(y)


def _number(cell: str) -> float | None:
    """A comma or a point is the decimal mark. With both, the first groups thousands."""
    text = "".join(cell.split()).replace("−", "-").removesuffix("m")
    if "," in text and "." in text:
        text = text.replace(min(",.", key=text.index), "")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if abs(number) < 1e9 else None


def _length(points: Points) -> float:
    return float(np.abs(np.diff(points)).sum())


def _gap(points: Points) -> float:
    """From the end to the nearest point of the beginning, which a recorded lap may overshoot."""
    along = np.abs(np.diff(points, prepend=points[0])).cumsum()
    return float(np.abs(points[along <= 0.02 * along[-1]] - points[-1]).min())


def _open(outline: Outline, source: str) -> PaperraceError:
    return PaperraceError.of(
        "outline.open",
        file=source,
        place=outline.describe(outline.points[-1]),
        gap=_gap(outline.points),
    )


def _check_count(count: int, source: str) -> None:
    if count > MOST_POINTS:
        raise PaperraceError.of("outline.many", file=source, most=MOST_POINTS)
