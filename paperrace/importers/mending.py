"""Drawn walls on the grid, moved as little as will make a track of them."""

from collections.abc import Iterator
from itertools import pairwise, product

import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves, walls
from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import STEPS
from paperrace.game.geometry import Line, Point
from paperrace.game.track import Ring
from paperrace.importers.design import Flaw
from paperrace.importers.midline import Midline, parts
from paperrace.messages import Message

NARROWEST = 1.8  # squares; a road of 2 has one row of dots
THINNEST = 1.05  # of grass
SPECK = 0.5  # square squares
ROUNDINGS = (0.0, 0.3, 0.55, 0.8)
LARGEST_ISLAND = 6
APART = 6  # squares between two marks


def narrow_places(road: shapely.Polygon) -> list[Flaw]:
    """Wherever the wide parts of the road have no wide way between them."""
    wide = parts(road.buffer(-NARROWEST / 2).buffer(NARROWEST / 2 + 0.05))
    rest = parts(road.difference(shapely.union_all(wide)))
    whole = [shapely.Polygon(ring).boundary for ring in (road.exterior, *road.interiors)]
    # A sharp corner is no neck: it has only one wall.
    necks = [part for part in rest if sum(shapely.dwithin(part, whole, 0.01)) > 1]
    places = [complex(*part.point_on_surface().coords[0]) for part in necks]
    spread = [p for n, p in enumerate(places) if all(abs(p - q) > APART for q in places[:n])]
    return [Flaw(place, Message("design.narrow")) for place in spread[:5]]


def snapped(road: shapely.Polygon, way: Midline, size: tuple[int, int]) -> Iterator[list[Ring]]:
    """The outer wall and the holes; the most faithful first, and then ever rounder ones."""
    lane = curves.as_ring(way.points)
    islands = shapely.Polygon(road.exterior).difference(shapely.union_all([road, *way.infields]))
    for rounding in ROUNDINGS:
        shape = road.union(lane.buffer(NARROWEST / 2 + rounding / 2)).difference(islands)
        shape = _with_thick_grass(shape, THINNEST + rounding).intersection(shapely.box(0, 0, *size))
        for distance in (-rounding, 2 * rounding, -rounding):
            shape = shape.buffer(distance)
        if not (pieces := parts(shape)):
            continue
        whole = shapely.geometry.polygon.orient(max(pieces, key=lambda part: part.area))
        holes = (ring for ring in whole.interiors if shapely.Polygon(ring).area > SPECK)
        rings = [
            _snap(curves.as_curve(ring.coords)[:-1], size) for ring in (whole.exterior, *holes)
        ]
        found = [ring for ring in rings if ring]
        if len(found) == len(rings) > 1 and walls.keeps_its_distances(found, 1):
            yield found


def _with_thick_grass(road: BaseGeometry, least: float) -> BaseGeometry:
    """Two stretches that share a wall each give up a little, or cars could not tell them apart."""
    grass = road.envelope.buffer(3).difference(road)
    thick = grass.buffer(-least / 2, join_style="mitre").buffer(
        least / 2 + 0.02, join_style="mitre"
    )
    thin = [part for part in parts(grass.difference(thick)) if part.length > 3 * least]
    # Widened by what it lacks, which its area and length tell.
    grown = [part.buffer(max(least / 2 - part.area / part.length, 0) + 0.05) for part in thin]
    return road.difference(shapely.union_all(grown)) if grown else road


def _snap(outline: Curve, size: tuple[int, int]) -> Ring | None:
    """A drawn wall may reach the edge of the board, which a generated one keeps off."""
    moved, larger = outline + (1 + 1j), (size[0] + 2, size[1] + 2)
    even = curves.resample(moved, walls.SPACING)
    for spread in (0.5, 2):
        smooth = curves.smooth(even, spread)
        for anchor in walls.anchors(smooth):
            if (ring := walls.snap(smooth, anchor, larger)) and len(ring) > 2:
                return tuple(Point(x - 1, y - 1) for x, y in ring)
    return _small(shapely.Polygon(curves.as_pairs(outline)))


def _small(island: shapely.Polygon) -> Ring | None:
    """A small island has no straight to begin on, so it is the grid points that it about holds."""
    left, bottom, right, top = map(round, island.bounds)
    if max(right - left, top - bottom) > LARGEST_ISLAND:
        return None
    grid = shapely.MultiPoint(list(product(range(left, right + 2), range(bottom, top + 2))))
    hulls = (grid.intersection(island.buffer(reach)).convex_hull for reach in (0.35, 0.55, 0.75))
    box = shapely.box(left, bottom, max(right, left + 1), max(top, bottom + 1))
    for hull in (*hulls, box):
        ring = tuple(Point(int(x), int(y)) for x, y in shapely.get_coordinates(hull)[:-1])
        if hull.area and all(Line(a, b).forward in STEPS for a, b in pairwise((*ring, ring[0]))):
            break
    return ring
