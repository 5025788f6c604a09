"""Simple geometry, and paths and boxes as shapely's shapes, to ask what touches what."""

from collections.abc import Iterable, Sequence
from math import floor

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves
from paperrace.render.marks import Box, Path

Shapes = NDArray[np.object_]


def line_of(path: Path) -> shapely.LineString:
    return shapely.LineString(_pairs(path))


def area_of(ring: Path, *holes: Path) -> shapely.Polygon:
    return shapely.Polygon(_pairs(ring), [*map(_pairs, holes)])


def outline(box: Box) -> shapely.Polygon:
    return shapely.box(box.left, box.top, box.right, box.bottom)


def outlines(boxes: Sequence[Box], gap: float = 0) -> Shapes:
    """Return the outlines of many boxes, each grown by `gap`."""
    left, top, width, height = np.array(boxes).reshape(-1, 4).T
    return np.asarray(shapely.box(left - gap, top - gap, left + width + gap, top + height + gap))


def edges(lines: Sequence[BaseGeometry] | Shapes) -> tuple[curves.Curve, curves.Curve]:
    """Return the tail and the tip of each straight piece of the lines."""
    pairs, line_numbers = shapely.get_coordinates(lines, return_index=True)
    places = curves.as_curve(pairs)
    joined_to_next = line_numbers[1:] == line_numbers[:-1]
    return places[:-1][joined_to_next], places[1:][joined_to_next]


def direction(tail: complex, tip: complex) -> complex:
    """Return the step of length 1 that leads from `tail` towards `tip`."""
    return (tip - tail) / abs(tip - tail)


def middle_of_square(point: complex) -> complex:
    """Return the middle of the grid's square that holds a point."""
    return complex(floor(point.real) + 0.5, floor(point.imag) + 0.5)


def crosses(places: Iterable[complex], arm: float) -> list[Path]:
    """Return the two strokes of an × on each place, which reach `arm` across and down."""
    arms = (arm * (1 + 1j), arm * (1 - 1j))
    return [(place - offset, place + offset) for place in places for offset in arms]


def _pairs(path: Path) -> curves.Floats:
    return np.array(path, dtype=np.complex128).view(np.float64).reshape(-1, 2)
