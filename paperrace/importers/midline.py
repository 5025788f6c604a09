"""The way round a drawn road: its middle line, and where it crosses itself if it does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve

SPACING = 0.5
LEAST_INFIELD = 3  # square squares; a smaller hole is an island
SPECK = 0.5  # and one smaller than this is nothing
HOLES_TRIED = 3  # as the second infield of a figure of eight
WAIST = 2.3  # the most that a crossing is wide, against the gap between its two infields
SLOPES_TRIED = 36  # for a line across the waist


class Midline(NamedTuple):
    """The middle of a road. It runs anticlockwise round the first of its `infields`."""

    points: Curve
    infields: tuple[shapely.Polygon, ...]
    crossing: complex | None


def find_midline(road: shapely.Polygon) -> Midline:
    """The line round the road's largest hole; or round two holes, if the road is an eight."""
    infield, *holes = sorted(map(shapely.Polygon, road.interiors), key=lambda hole: -hole.area)
    for second in holes[:HOLES_TRIED]:
        crossing = (
            _crossing_between(road, infield, second) if second.area >= LEAST_INFIELD else None
        )
        if crossing is not None:
            gap = infield.distance(second)
            one, other = _loops_round(road, (infield, second))
            halves = [_cut_open(one, crossing, gap), _cut_open(other[::-1], crossing, gap)]
            return Midline(_smoothed(np.concatenate(halves)), (infield, second), crossing)
    (loop,) = _loops_round(road, [infield])
    return Midline(_smoothed(loop), (infield,), None)


def polygons_of(shape: shapely.Geometry) -> list[shapely.Polygon]:
    """The parts of a shape that have an area."""
    parts = shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, shapely.Polygon) and part.area > 0]


def largest_part(shape: shapely.Geometry) -> shapely.Polygon:
    """The polygon of a shape that has the greatest area, or an empty one if it has none."""
    return max(polygons_of(shape), key=lambda part: part.area, default=shapely.Polygon())


def _crossing_between(
    road: shapely.Polygon, one: shapely.Polygon, other: shapely.Polygon
) -> complex | None:
    """Where the road crosses itself between two holes, if it does.

    Between the infields of an eight, a short line joins the outer wall to itself.
    """
    middle = curves.as_curve(shapely.shortest_line(one, other).coords).mean()
    reach = WAIST * one.distance(other)
    here = shapely.Point(middle.real, middle.imag)
    within_outer_wall = shapely.Polygon(road.exterior)
    for arm in reach * np.exp(1j * np.pi * np.arange(SLOPES_TRIED) / SLOPES_TRIED):
        line = shapely.LineString(curves.as_pairs(np.array([middle - arm, middle + arm])))
        pieces = shapely.get_parts(line.intersection(within_outer_wall))
        chord = min(pieces, key=here.distance, default=line)
        if chord.length < reach and not (chord.intersects(one) or chord.intersects(other)):
            return complex(middle)
    return None


def _loops_round(road: shapely.Polygon, infields: Sequence[shapely.Polygon]) -> list[Curve]:
    """For each infield, the anticlockwise line that is as far from it as from the other walls.

    That is the edge of the Voronoi cells of a row of posts along the infield's wall.
    """
    rings = [road.exterior, *(infield.exterior for infield in infields)]
    posts_by_ring = [curves.resample(curves.from_ring(ring), SPACING) for ring in rings]
    posts = np.concatenate(posts_by_ring)
    # Posts in a perfect row make degenerate cells, so each is nudged.
    posts += 1e-4 * np.exp(1j * np.arange(len(posts)) ** 2)
    diagram = shapely.voronoi_polygons(shapely.MultiPoint(curves.as_pairs(posts)), ordered=True)
    ends = np.cumsum([len(ring) for ring in posts_by_ring])
    _outer_cells, *cells_by_infield = np.split(shapely.get_parts(diagram), ends[:-1])
    loops = []
    for cells in cells_by_infield:
        nearer_ground = largest_part(shapely.union_all(cells))
        loop = curves.resample(curves.from_ring(nearer_ground.exterior), SPACING)
        loops.append(loop if curves.area(loop) > 0 else loop[::-1])
    return loops


def _cut_open(loop: Curve, crossing: complex, gap: float) -> Curve:
    """The loop from just after the crossing to just before it."""
    loop = curves.starting_near(loop, crossing)
    clear = np.flatnonzero(np.abs(loop - crossing) > 0.6 * gap)
    return loop[clear[0] : clear[-1] + 1] if len(clear) else loop


def _smoothed(loop: Curve) -> Curve:
    """The loop without its small kinks, and with evenly spaced points."""
    return curves.resample(curves.smooth(curves.resample(loop, SPACING), spread=1.5), SPACING)
