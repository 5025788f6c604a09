"""The way round a drawn road: its middle line, and where it crosses itself if it does."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve

SPACING = 0.5
LEAST_LOBE = 3  # square squares; a smaller hole is an island
SPECK = 0.5  # and one smaller than this is nothing
WAIST = 2.3  # the most that a crossing is wide, against the gap between its two infields


class Midline(NamedTuple):
    """It runs anticlockwise; in a figure of eight, round the first of its `infields`."""

    points: Curve
    infields: tuple[shapely.Polygon, ...]
    crossing: complex | None


def midline(road: shapely.Polygon) -> Midline:
    holes = sorted(map(shapely.Polygon, road.interiors), key=lambda hole: -hole.area)
    lobes = [hole for hole in holes[:4] if hole.area >= LEAST_LOBE]
    for pair in combinations(lobes, 2):
        if holes[0] in pair and (crossing := _crossing(road, *pair)) is not None:
            gap = pair[0].distance(pair[1])
            one, other = _round(road, pair)
            halves = (_opened(loop, crossing, gap) for loop in (one, other[::-1]))
            return Midline(_even(np.concatenate(list(halves))), pair, crossing)
    return Midline(_even(_round(road, holes[:1])[0]), (holes[0],), None)


def parts(shape: shapely.Geometry) -> list[shapely.Polygon]:
    return [p for p in shapely.get_parts(shape) if isinstance(p, shapely.Polygon) and p.area]


def largest(shape: shapely.Geometry) -> shapely.Polygon:
    return max(parts(shape), key=lambda part: part.area, default=shapely.Polygon())


def _crossing(
    road: shapely.Polygon, one: shapely.Polygon, other: shapely.Polygon
) -> complex | None:
    """Between the infields of an eight, a short line joins the outer wall to itself."""
    middle = curves.as_curve(shapely.shortest_line(one, other).coords).mean()
    reach = WAIST * one.distance(other)
    ways = reach * np.exp(1j * np.pi * np.arange(36) / 36)
    here = shapely.Point(middle.real, middle.imag)
    for way in ways:
        line = shapely.LineString(curves.as_pairs(np.array([middle - way, middle + way])))
        pieces = shapely.get_parts(line.intersection(shapely.Polygon(road.exterior)))
        chord = min(pieces, key=here.distance, default=line)
        if chord.length < reach and not (chord.intersects(one) or chord.intersects(other)):
            return complex(middle)
    return None


def _round(road: shapely.Polygon, infields: Sequence[shapely.Polygon]) -> list[Curve]:
    """For each infield, the line that is as far from it as from the other walls."""
    rings = [road.exterior, *(field.exterior for field in infields)]
    posts = [curves.resample(curves.as_curve(ring.coords)[:-1], SPACING) for ring in rings]
    # Posts in a perfect row make degenerate cells.
    places = np.concatenate(posts)
    places += 1e-4 * np.exp(1j * np.arange(len(places)) ** 2)
    sites = shapely.MultiPoint(curves.as_pairs(places))
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, ordered=True))
    loops = []
    for own in np.split(cells, np.cumsum([len(ring) for ring in posts])[:-1])[1:]:
        whole = largest(shapely.union_all(own))
        loop = curves.resample(curves.as_curve(whole.exterior.coords)[:-1], SPACING)
        loops.append(loop if curves.area(loop) > 0 else loop[::-1])
    return loops


def _opened(loop: Curve, crossing: complex, gap: float) -> Curve:
    """From just after the crossing to just before it."""
    loop = np.roll(loop, -int(np.abs(loop - crossing).argmin()))
    clear = np.flatnonzero(np.abs(loop - crossing) > 0.6 * gap)
    return loop[clear[0] : clear[-1] + 1] if len(clear) else loop


def _even(loop: Curve) -> Curve:
    return curves.resample(curves.smooth(curves.resample(loop, SPACING), 1.5), SPACING)
