"""What each format is read into: lines on a plane, with north at the top."""

from collections.abc import Sequence
from math import cos, radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.errors import PaperraceError
from paperrace.messages import Message

MOST_POINTS = 200_000
MOST_LINES = 5_000
LARGEST = 1e9
METRES_A_DEGREE = 111_195

Points = NDArray[np.complex128]


class Polyline(NamedTuple):
    points: Points
    name: str = ""
    closed: bool = False  # whether its last point leads back to its first


class Projection(NamedTuple):
    """How the file's own numbers lie on the plane."""

    origin: complex | None = None  # a longitude and latitude
    drawn: bool = False  # in a drawing's units, with y down

    def describe(self, point: complex) -> Message:
        if self.drawn:
            return Message("outline.units", x=point.real, y=-point.imag)
        if self.origin is None:
            return Message("outline.metres", x=point.real, y=point.imag)
        east = self.origin.real + point.real / METRES_A_DEGREE / cos(radians(self.origin.imag))
        north = self.origin.imag + point.imag / METRES_A_DEGREE
        return Message("outline.degrees", east=(east + 180) % 360 - 180, north=north)


class Chart(NamedTuple):
    lines: Sequence[Polyline]
    projection: Projection = Projection()
    notes: tuple[Message, ...] = ()


def projected(lines: Sequence[Polyline], source: str) -> Chart:
    """Degrees as metres. Those of longitude shrink towards the poles, and wrap at the date line."""
    check_count(0, source, lines=len(lines))
    if not (lines := [line for line in lines if len(line.points) > 1]):
        return Chart([])
    for line in lines:
        sound = (np.abs(line.points.real) <= 360) & (np.abs(line.points.imag) < 90)
        for wrong in line.points[~sound][:1].tolist():
            raise misplaced([wrong.real, wrong.imag], source)
    origin = complex(max(lines, key=lambda line: len(line.points)).points[0])

    def metres(degrees: Points) -> Points:
        east = ((degrees.real - origin.real + 180) % 360 - 180) * cos(radians(origin.imag))
        return (METRES_A_DEGREE * (east + 1j * (degrees.imag - origin.imag))).astype(np.complex128)

    return Chart([line._replace(points=metres(line.points)) for line in lines], Projection(origin))


def misplaced(position: object, source: str) -> PaperraceError:
    return PaperraceError.of("outline.position", file=source, position=position)


def check_count(points: int, source: str, lines: int = 1) -> None:
    if points > MOST_POINTS or lines > MOST_LINES:
        raise PaperraceError.of("outline.many", file=source, most=MOST_POINTS, lines=MOST_LINES)


def length(points: Points) -> float:
    return float(np.abs(np.diff(points)).sum())


def span(points: Points) -> float:
    return float(np.hypot(np.ptp(points.real), np.ptp(points.imag)))


def area(points: Points) -> float:
    """Positive for a loop that runs anticlockwise."""
    return float(((points - points[0]).conj() * (np.roll(points, -1) - points)).imag.sum() / 2)


def gap(points: Points) -> float:
    """From the end to the nearest point of the beginning, which a recorded lap may overshoot."""
    along = np.abs(np.diff(points, prepend=points[0])).cumsum()
    return float(np.abs(points[along <= 0.02 * along[-1]] - points[-1]).min())
