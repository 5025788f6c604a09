"""Drawn walls on the grid, moved as little as will make a track of them."""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves, walls
from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import has_allowed_slopes
from paperrace.game.geometry import Point
from paperrace.game.track import Ring
from paperrace.importers.design import MOST_MARKED, Flaw
from paperrace.importers.midline import SPECK, Midline, largest_part, polygons_of
from paperrace.importers.walls.sharpening import sharpened
from paperrace.messages import Message

# Lengths are in squares.
NARROWEST = 1.8  # a road of 2 has one row of dots
THINNEST = 1.05  # of grass
MOST_INWARD = 0.7  # A shaky wall between two grid lines may keep to either.
ROUNDINGS = (0.0, 0.3, 0.55, 0.8)  # the radii to which corners are rounded, in turn
BLURS = (0.5, 2)  # in points, with which a wall is snapped, in turn
LARGEST_ISLAND = 6
ISLAND_REACHES = (0.35, 0.55, 0.75)  # within which an island takes in grid points, in turn
MARKS_APART = 6


def narrow_places(road: shapely.Polygon) -> list[Flaw]:
    """A flaw wherever the wide parts of the road have no wide way between them."""
    wide = polygons_of(road.buffer(-NARROWEST / 2).buffer(NARROWEST / 2 + 0.05))
    narrow = polygons_of(road.difference(shapely.union_all(wide)))
    rings = shapely.get_rings(road)
    # A sharp corner is no neck: it has only one wall.
    necks = [part for part in narrow if np.count_nonzero(shapely.dwithin(part, rings, 0.01)) > 1]
    places = [complex(*neck.point_on_surface().coords[0]) for neck in necks]
    apart = [
        place
        for n, place in enumerate(places)
        if all(abs(place - earlier) > MARKS_APART for earlier in places[:n])
    ]
    return [Flaw(place, Message("design.narrow")) for place in apart[:MOST_MARKED]]


def snapped_walls(
    road: shapely.Polygon, midline: Midline, size: tuple[int, int]
) -> Iterator[list[Ring]]:
    """The outer wall and the holes; the most faithful first, and then ever rounder ones."""
    centre = curves.as_ring(midline.points)
    infields = len(midline.infields)
    road_and_infields = shapely.union_all([road, *midline.infields])
    islands = shapely.Polygon(road.exterior).difference(road_and_infields)
    for rounding in ROUNDINGS:
        shape = road.union(centre.buffer(NARROWEST / 2 + rounding / 2)).difference(islands)
        shape = _with_thick_grass(shape, THINNEST + rounding).intersection(shapely.box(0, 0, *size))
        shape = shape.buffer(-rounding).buffer(2 * rounding).buffer(-rounding)
        mended = shapely.geometry.polygon.orient(largest_part(shape))
        holes = [ring for ring in mended.interiors if shapely.Polygon(ring).area > SPECK]
        holes.sort(key=lambda ring: -shapely.Polygon(ring).area)
        if len(holes) < infields:
            continue
        outlines = [curves.from_ring(ring) for ring in (mended.exterior, *holes)]
        rings = [ring for outline in outlines if (ring := _snapped(outline, size))]
        if len(rings) < len(outlines):
            continue
        sharp = [sharpened(ring, drawn, size) for ring, drawn in zip(rings, outlines, strict=True)]
        if _leave_a_way_round(sharp, infields):
            yield sharp
        elif _leave_a_way_round(rings, infields):
            yield rings


def _leave_a_way_round(rings: list[Ring], infields: int) -> bool:
    """Whether the way round is a square wide at least, and the way past each island is open."""
    pairs = combinations(map(shapely.LinearRing, rings), 2)
    return (
        walls.keeps_its_distances(rings[: 1 + infields], width=2)
        and min(one.distance(other) for one, other in pairs) > 0
        and walls.keeps_its_distances(rings, width=1)
    )


def _with_thick_grass(road: BaseGeometry, least: float) -> BaseGeometry:
    """The road with at least this much grass between its stretches.

    Two stretches that share a wall each give up a little, or cars could not tell them apart.
    """
    grass = road.envelope.buffer(3).difference(road)
    cores = grass.buffer(-least / 2, join_style="mitre")
    thick = cores.buffer(least / 2 + 0.02, join_style="mitre")
    strips = [part for part in polygons_of(grass.difference(thick)) if part.length > 3 * least]
    widened = []
    for strip in strips:
        # It is widened by what it lacks, which its area and length tell, but made no longer.
        lack = max(least / 2 - strip.area / strip.length, 0) + 0.05
        roots = polygons_of(thick.intersection(strip.buffer(0.05)))
        tips = []
        if len(roots) == 1:  # Its other end is free.
            corners = np.asarray(shapely.points(shapely.get_coordinates(strip)))
            tips.append(corners[shapely.distance(corners, roots[0]).argmax()])
        widened.append(strip.difference(shapely.MultiPoint(tips).buffer(lack)).buffer(lack))
    return road.difference(shapely.union_all(widened)) if widened else road


def _snapped(outline: Curve, size: tuple[int, int]) -> Ring | None:
    """The wall on the grid for one drawn outline, or None if none follows it."""
    # A drawn wall may reach the edge of the board, which `walls.snap` keeps a square away from.
    columns, rows = size
    larger = (columns + 2, rows + 2)
    moved = curves.resample(outline + (1 + 1j), walls.SPACING)
    for spread in BLURS:
        smooth = curves.smooth(moved, spread)
        for anchor in walls.likely_anchors(smooth):
            ring = walls.snap(smooth, anchor, larger, MOST_INWARD)
            if ring is not None and len(ring) > 2:
                return tuple(Point(x - 1, y - 1) for x, y in ring)
    return _small_island(shapely.Polygon(curves.as_pairs(outline)))


def _small_island(island: shapely.Polygon) -> Ring | None:
    """The wall round the grid points that an island about holds; None if it is not small.

    Such an island has no straight on which snapping could begin.
    """
    left, bottom, right, top = map(round, island.bounds)
    if max(right - left, top - bottom) > LARGEST_ISLAND:
        return None
    grid = shapely.MultiPoint(list(product(range(left, right + 2), range(bottom, top + 2))))
    for reach in ISLAND_REACHES:
        hull = grid.intersection(island.buffer(reach)).convex_hull
        ring = _corners_of(hull)
        if hull.area > 0 and has_allowed_slopes([*ring, ring[0]]):
            return ring
    return _corners_of(shapely.box(left, bottom, max(right, left + 1), max(top, bottom + 1)))


def _corners_of(shape: BaseGeometry) -> Ring:
    return tuple(Point(int(x), int(y)) for x, y in shapely.get_coordinates(shape)[:-1])
