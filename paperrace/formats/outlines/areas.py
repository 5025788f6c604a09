"""The ground that a drawing's paint covers."""

from collections.abc import Sequence

import numpy as np
import shapely

from paperrace.formats.outlines.lines import Points, Polyline, as_line, points_of, span
from paperrace.formats.outlines.svg import Shape

FINENESS = 4000  # the finest steps that count, across the drawing
LEAST_HOLE = 0.02  # of an area: a smaller shape on top of it is a marking, and no infield
MOST_HOLED = 40  # of the largest areas, which may be holed or make a hole
_CELLS_ACROSS = 200
_MOST_LENGTH = 200  # of all lines, in sizes of the drawing
_MOST_MEETINGS = 4_000_000  # pairs of steps within one such cell


def is_tangled(lines: Sequence[Polyline], size: float) -> bool:
    """Return whether lines may cross so often that it would take minutes to find their areas."""
    cell = size / _CELLS_ACROSS
    large = [line for line in lines if span(line.points) > size / FINENESS]
    rings = [as_line(_coarse(line.points, size), closed=True) for line in large]
    if shapely.length(rings).sum() > _MOST_LENGTH * size:
        return True
    steps = points_of(shapely.MultiLineString(rings).segmentize(cell))
    _, counts = np.unique(np.round(steps / cell), return_counts=True)
    return bool((counts**2).sum() > _MOST_MEETINGS)


def filled_areas(shapes: Sequence[Shape], size: float) -> list[shapely.Polygon]:
    """Return the filled areas, each without the large ones that are painted within it."""
    areas = [
        area for shape in shapes for area in enclosed(shape.lines, size, even_odd=shape.even_odd)
    ]
    largest = sorted(range(len(areas)), key=lambda n: -areas[n].area)[:MOST_HOLED]
    seen = []
    for n, area in enumerate(areas):
        above = [areas[other] for other in largest if other > n] if n in largest else []
        holes = [top for top in above if top.area > LEAST_HOLE * area.area and area.covers(top)]
        seen += polygons_of(area.difference(shapely.union_all(holes))) if holes else [area]
    return seen


def enclosed(lines: Sequence[Polyline], size: float, *, even_odd: bool) -> list[shapely.Polygon]:
    """Return the areas that lines wind round: at all, or an odd number of times."""
    rings = [ring for line in lines if len(ring := _coarse(line.points, size)) > 2]
    if not rings:
        return []
    edges = shapely.union_all([as_line(ring, closed=True) for ring in rings])
    faces = shapely.get_parts(shapely.polygonize(list(shapely.get_parts(edges))))
    starts = np.concatenate(rings)
    ends = np.concatenate([np.roll(ring, -1) for ring in rings])
    inside = []
    for face in faces:
        [point] = points_of(face.point_on_surface())
        windings = round(np.angle((ends - point) * (starts - point).conj()).sum() / (2 * np.pi))
        if (windings % 2 if even_odd else windings) != 0:
            inside.append(face)
    return polygons_of(shapely.union_all(inside))


def stroked_areas(lines: Sequence[Polyline], size: float) -> list[shapely.Polygon]:
    """Return the ground under each line's stroke, with a hairline made broad enough to follow."""
    strokes = [
        as_line(_coarse(line.points, size), closed=line.closed).buffer(
            np.clip(line.width, size / 200, size / 10) / 2, quad_segs=3
        )
        for line in lines
    ]
    return [area for stroke in strokes for area in polygons_of(stroke)]


def mean_width(area: shapely.Polygon | shapely.MultiPolygon) -> float:
    """Return the width of the long strip that has the same area and the same length of edge."""
    return 2 * area.area / area.length


def polygons_of(shape: shapely.Geometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, shapely.Polygon) and part.area > 0]


def _coarse(points: Points, size: float) -> Points:
    """Return the points without those that are too near the one before to be told from it."""
    cells = np.round(points / (size / FINENESS))
    is_new = np.append(True, np.diff(cells) != 0)
    is_new[-1] = True
    return np.compress(is_new, points)
