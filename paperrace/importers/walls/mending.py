"""Drawn walls on the grid, moved as little as will make a track of them."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, pairwise, product, repeat

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from paperrace.circuits import curves, walls
from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import STEPS
from paperrace.game.geometry import Line, Point
from paperrace.game.track import Ring
from paperrace.importers.design import Flaw
from paperrace.importers.midline import SPECK, Midline, largest, parts
from paperrace.messages import Message

NARROWEST = 1.8  # squares; a road of 2 has one row of dots
THINNEST = 1.05  # of grass
INWARD = 0.7  # A shaky wall between two grid lines may keep to either.
CORNER = 0.7  # radians
HORN = 8  # what it costs for a corner to be a radian sharper than it was drawn
ROUNDINGS = (0.0, 0.3, 0.55, 0.8)
LARGEST_ISLAND = 6
APART = 6  # squares between two marks


def narrow_places(road: shapely.Polygon) -> list[Flaw]:
    """Wherever the wide parts of the road have no wide way between them."""
    wide = parts(road.buffer(-NARROWEST / 2).buffer(NARROWEST / 2 + 0.05))
    rest = parts(road.difference(shapely.union_all(wide)))
    sides = shapely.get_rings(road)
    # A sharp corner is no neck: it has only one wall.
    necks = [part for part in rest if sum(shapely.dwithin(part, sides, 0.01)) > 1]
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
        whole = shapely.geometry.polygon.orient(largest(shape))
        holes = [ring for ring in whole.interiors if shapely.Polygon(ring).area > SPECK]
        holes.sort(key=lambda ring: -shapely.Polygon(ring).area)
        if len(holes) < len(way.infields):
            continue
        outlines = [curves.as_curve(ring.coords)[:-1] for ring in (whole.exterior, *holes)]
        rings = [ring for outline in outlines if (ring := _snap(outline, size))]
        if len(rings) == len(outlines):
            sharp = list(map(_sharpened, rings, outlines, repeat(size)))
            yield from islice((own for own in (sharp, rings) if _sound(own, len(way.infields))), 1)


def _sound(rings: list[Ring], infields: int) -> bool:
    """The way round is a square wide at least. The way past an island only has to be open."""
    gaps = (a.distance(b) for a, b in combinations(map(shapely.LinearRing, rings), 2))
    wide = walls.keeps_its_distances(rings[: 1 + infields], 2)
    return wide and min(gaps) > 0 and walls.keeps_its_distances(rings, 1)


def _with_thick_grass(road: BaseGeometry, least: float) -> BaseGeometry:
    """Two stretches that share a wall each give up a little, or cars could not tell them apart."""
    grass = road.envelope.buffer(3).difference(road)
    thick = grass.buffer(-least / 2, join_style="mitre").buffer(
        least / 2 + 0.02, join_style="mitre"
    )
    thin = [part for part in parts(grass.difference(thick)) if part.length > 3 * least]
    grown = []
    for part in thin:
        # It is widened by what it lacks, which its area and length tell, but made no longer.
        lack = max(least / 2 - part.area / part.length, 0) + 0.05
        roots = parts(thick.intersection(part.buffer(0.05)))
        points = np.asarray(shapely.points(shapely.get_coordinates(part)))
        tips = [points[shapely.distance(points, roots[0]).argmax()]] if len(roots) == 1 else []
        grown.append(part.difference(shapely.MultiPoint(tips).buffer(lack)).buffer(lack))
    return road.difference(shapely.union_all(grown)) if grown else road


def _snap(outline: Curve, size: tuple[int, int]) -> Ring | None:
    """A drawn wall may reach the edge of the board, which a generated one keeps off."""
    moved, larger = outline + (1 + 1j), (size[0] + 2, size[1] + 2)
    even = curves.resample(moved, walls.SPACING)
    for spread in (0.5, 2):
        smooth = curves.smooth(even, spread)
        for anchor in walls.anchors(smooth):
            if (ring := walls.snap(smooth, anchor, larger, INWARD)) and len(ring) > 2:
                return tuple(Point(x - 1, y - 1) for x, y in ring)
    return _small(shapely.Polygon(curves.as_pairs(outline)))


def _sharpened(ring: Ring, outline: Curve, size: tuple[int, int]) -> Ring:
    """`walls.snap` cuts every corner. Those that were drawn are put back."""
    even = curves.resample(outline, walls.SPACING)
    posts = shapely.points(curves.as_pairs(even))
    grid = np.unique((even[:, None] + np.array([0.3, -0.3, 0.3j, -0.3j])).round())
    grid = grid[
        (grid.real >= 0) & (grid.imag >= 0) & (grid.real <= size[0]) & (grid.imag <= size[1])
    ]
    frame = (
        Point(-9, -9),
        Point(size[0] + 9, -9),
        Point(size[0] + 9, size[1] + 9),
        Point(-9, size[1] + 9),
    )

    bends = np.abs(np.angle((np.roll(even, -5) - even) / (even - np.roll(even, 5))))

    @cache
    def cost(own: Ring) -> float:
        away = np.asarray(shapely.distance(posts, shapely.LinearRing(own)))
        corners = curves.as_curve(own)
        drawn = (bends * (np.abs(corners[:, None] - even) < 1.5)).max(axis=1)
        horns = np.maximum(np.abs(curves.turns(corners)) - np.maximum(drawn, np.pi / 2), 0)
        straying = (away**2).sum() * walls.SPACING + (away > 0.65).sum()
        return float(straying + 0.15 * len(own) + HORN * horns.sum())

    away = np.asarray(shapely.distance(posts, shapely.LinearRing(ring)))
    peaks = (away > 0.35) & (away >= np.roll(away, 1)) & (away > np.roll(away, -1))
    # A straight wall between two grid lines is as far off, but has no corner.
    peaks &= bends > CORNER
    for place, far in zip(even[peaks], away[peaks] > 0.7, strict=True):
        tips, near = (
            [Point(round(p.real), round(p.imag)) for p in grid[np.abs(grid - place) < reach]]
            for reach in (0.8, 2.5 * far)
        )
        # A sharp point may need a second corner to reach it by clear slopes.
        paths = [(tip,) for tip in tips] + [*product(tips, near), *product(near, tips)]
        tried = [ring]
        for first in np.flatnonzero(np.abs(curves.as_curve(ring) - place) < 3).tolist():
            for path, dropped in product(paths, range(4)):
                rest = (ring[first:] + ring[:first])[dropped:]
                new = len({*path, *rest}) == len(path) + len(rest)
                if len(rest) > 2 and new and _clear(rest[-1], *path, rest[0]):
                    tried.append(_corners((*path, *rest)))
        ranked = sorted((own for own in tried if len(own) > 2), key=cost)
        ring = next((own for own in ranked if walls.keeps_its_distances([frame, own], 1)), ring)
    return ring


def _clear(*points: Point) -> bool:
    return all(Line(a, b).forward in STEPS for a, b in pairwise(points))


def _corners(ring: Ring) -> Ring:
    return tuple(
        p for n, p in enumerate(ring) if Line(ring[n - 1], p).lead(ring[(n + 1) % len(ring)])
    )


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
        if hull.area and _clear(*ring, ring[0]):
            break
    return ring
