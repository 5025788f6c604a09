"""What each format is read into: lines on a plane, with north at the top.

A point is a complex number: its distance to the east, plus i times that to the north.
"""

from collections.abc import Sequence
from math import cos, radians
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from paperrace.errors import PaperraceError
from paperrace.messages import Message

MOST_POINTS = 200_000
MOST_LINES = 5_000
LARGEST = 1e9  # of a coordinate
METRES_A_DEGREE = 111_195
_BEGINNING = 0.02  # the share of a line that counts as its beginning

Points = NDArray[np.complex128]


class Polyline(NamedTuple):
    points: Points
    name: str = ""
    closed: bool = False  # whether its last point leads back to its first
    width: float = 0  # of the paint along it, in a drawing


class Projection(NamedTuple):
    """How the file's own numbers lie on the plane."""

    origin: complex | None = None  # its longitude and latitude, if the file is in degrees
    drawn: bool = False  # in a drawing's units, with y down

    def describe(self, point: complex) -> Message:
        """A point of the plane, in the file's own numbers."""
        if self.drawn:
            return Message("outline.units", x=point.real, y=-point.imag)
        if self.origin is None:
            return Message("outline.metres", x=point.real, y=point.imag)
        east = self.origin.real + point.real / METRES_A_DEGREE / cos(radians(self.origin.imag))
        north = self.origin.imag + point.imag / METRES_A_DEGREE
        return Message("outline.degrees", east=(east + 180) % 360 - 180, north=north)


class Chart(NamedTuple):
    """All the lines of a file."""

    lines: Sequence[Polyline]
    projection: Projection = Projection()
    notes: tuple[Message, ...] = ()


def projected(lines: Sequence[Polyline], source: str) -> Chart:
    """The chart in metres of lines in degrees."""
    check_count(source, lines=len(lines))
    lines = [line for line in lines if len(line.points) > 1]
    if not lines:
        return Chart([])
    for line in lines:
        on_earth = (np.abs(line.points.real) <= 360) & (np.abs(line.points.imag) < 90)
        if not on_earth.all():
            wrong = complex(line.points[~on_earth][0])
            raise position_error([wrong.real, wrong.imag], source)
    origin = complex(max(lines, key=lambda line: len(line.points)).points[0])

    def metres(degrees: Points) -> Points:
        # Degrees of longitude wrap at the date line, and shrink towards the poles.
        east = ((degrees.real - origin.real + 180) % 360 - 180) * cos(radians(origin.imag))
        return (METRES_A_DEGREE * (east + 1j * (degrees.imag - origin.imag))).astype(np.complex128)

    return Chart([line._replace(points=metres(line.points)) for line in lines], Projection(origin))


def position_error(position: object, source: str) -> PaperraceError:
    return PaperraceError.of("outline.position", file=source, position=position)


def check_count(source: str, *, points: int = 0, lines: int = 0) -> None:
    """Refuse a file that has too many points or lines."""
    if points > MOST_POINTS or lines > MOST_LINES:
        raise PaperraceError.of("outline.many", file=source, most=MOST_POINTS, lines=MOST_LINES)


def length(points: Points) -> float:
    return float(np.abs(np.diff(points)).sum())


def span(points: Points) -> float:
    """The diagonal of the box round the points."""
    return float(np.hypot(np.ptp(points.real), np.ptp(points.imag)))


def area(points: Points) -> float:
    """The area inside a loop, which is positive if it runs anticlockwise."""
    return float(((points - points[0]).conj() * (np.roll(points, -1) - points)).imag.sum() / 2)


def direction_of(loop: Points) -> Message:
    return Message("outline.anticlockwise" if area(loop) > 0 else "outline.clockwise")


def as_line(points: Points, *, closed: bool = False) -> shapely.LineString:
    if closed:
        points = np.append(points, points[0])
    return shapely.LineString(np.column_stack([points.real, points.imag]))


def points_of(shape: shapely.Geometry) -> Points:
    x, y = shapely.get_coordinates(shape).T
    return np.asarray(x + 1j * y, dtype=np.complex128)


def distances_from(shape: shapely.Geometry, points: Points) -> NDArray[np.float64]:
    return np.asarray(shapely.distance(shape, shapely.points(points.real, points.imag)))


def end_gap(points: Points) -> float:
    """The distance from a line's end to its beginning, which a recorded lap may overshoot."""
    along = np.abs(np.diff(points, prepend=points[0])).cumsum()
    beginning = points[along <= _BEGINNING * along[-1]]
    return float(np.abs(beginning - points[-1]).min())
