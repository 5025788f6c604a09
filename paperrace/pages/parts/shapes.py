"""Paths and boxes as shapely's shapes, for asking what touches what."""

from collections.abc import Sequence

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
    left, top, width, height = np.array(boxes).reshape(-1, 4).T
    return np.asarray(shapely.box(left - gap, top - gap, left + width + gap, top + height + gap))


def edges(lines: Sequence[BaseGeometry] | Shapes) -> tuple[curves.Curve, curves.Curve]:
    """The tail and the tip of each straight piece."""
    pairs, line = shapely.get_coordinates(lines, return_index=True)
    points, joined = curves.as_curve(pairs), line[1:] == line[:-1]
    return points[:-1][joined], points[1:][joined]


def _pairs(path: Path) -> curves.Floats:
    return np.array(path, dtype=np.complex128).view(np.float64).reshape(-1, 2)
