"""Lines cut the paper into faces, and the road is a ring of them.

A face that borders both the grass outside and an infield is road, and one behind a long wall of
it is grass. All the rest (trees, rings, chequers, the middle of a crossing) go with their
neighbours.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString, Polygon

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers.bitmaps import Mask
from paperrace.importers.midline import SPECK, largest, midline, parts

# Lengths are in squares.
LONG_WALL = 8  # a line across the road is shorter
LEAST_INFIELD = 4
LEAST_ISLAND = 1.8  # a ring or a letter holds less
LANE = 3.2
PINCHES = (0.08, 0.3)
UNDRAWN = 8  # times as closely are faces tied where no ink parts them
MOST_FACES = 900


class Faces:
    """The first face is the grass round everything."""

    def __init__(
        self, lines: Sequence[LineString], joins: Sequence[LineString], size: tuple[int, int]
    ) -> None:
        frame = shapely.box(-3, -3, size[0] + 3, size[1] + 3).exterior
        found = parts(shapely.polygonize([shapely.union_all([frame, *lines, *joins])]))
        found.sort(key=lambda face: (face.bounds[0] > -3, -face.area))
        self.shapes = np.array(found[:MOST_FACES], dtype=object)
        self.areas, self.rims = shapely.area(self.shapes), shapely.boundary(self.shapes)
        edges = shapely.get_parts(shapely.line_merge(shapely.union_all(self.rims)))
        middles = shapely.line_interpolate_point(edges, 0.5, normalized=True)
        edge, face = shapely.STRtree(self.rims).query(middles, "dwithin", 1e-7)
        two = np.flatnonzero(edge[1:] == edge[:-1])
        self.borders, self.ties, self.longest = np.zeros((3, len(self.shapes), len(self.shapes)))
        lengths = shapely.length(edges[edge[two]])
        reaches = shapely.length(shapely.simplify(edges[edge[two]], 0.6))
        bare = shapely.length(
            shapely.intersection(
                edges[edge[two]], shapely.MultiLineString(joins).buffer(1e-4, quad_segs=1)
            )
        )
        for sides in ((face[two], face[two + 1]), (face[two + 1], face[two])):
            np.add.at(self.borders, sides, lengths)
            np.maximum.at(self.longest, sides, reaches - bare)
            np.add.at(self.ties, sides, lengths + UNDRAWN * bare)

    def road(self) -> Polygon | None:
        outside = np.arange(len(self.shapes)) == 0
        rings = (self._ring(outside, pinch) for pinch in PINCHES)
        ring, road = next(((own, road) for own, road in rings if road), (outside, None))
        # A line down the middle makes two lanes of one road.
        if road and width(road) < LANE:
            within = shapely.contains(Polygon(road.exterior), shapely.point_on_surface(self.shapes))
            _, lane = self._ring(ring | ~within, PINCHES[0])
            if lane and width(lane) < min(LANE, 1.5 * width(road)):
                return largest(road.union(lane))
        return road

    def line(self) -> Curve | None:
        """The loop, where one line is all that there is. It may cross itself once."""
        large = self.areas > max(0.06 * self.areas[1:].sum(), 3 * LEAST_INFIELD)
        large[0] = False
        slim = ~large & (self.areas < self.borders.sum(axis=1)) & (self.borders[0] > LONG_WALL / 2)
        # Two lobes may share a little line where the pen crossed at a slant.
        cores = parts(shapely.union_all(self.shapes[large]).buffer(-0.8))
        lobes = sorted(
            (Polygon(core.buffer(0.8).exterior) for core in cores), key=lambda p: -p.area
        )
        if not lobes:
            return None
        near = [own for own in lobes[1:] if own.area > LEAST_INFIELD and _meet(self, lobes[0], own)]
        if near:
            return _eight(lobes[0], near[0]) if len(near) == 1 else None
        field = Polygon(largest(shapely.union_all(self.shapes[large])).exterior)
        # Two walls that run together here and there leave slim faces between them.
        slim &= self.borders[large].sum(axis=0) > LONG_WALL / 2
        rim = Polygon(largest(shapely.union_all([field, *self.shapes[slim]])).exterior)
        if self.borders[0, slim].sum() < 0.25 * rim.length:
            return curves.resample(_wall(rim, 1), 0.5)
        return midline(largest(rim.buffer(0.3).difference(field.buffer(-0.3)))).points

    def _ring(self, outside: Mask, pinch: float) -> tuple[Mask, Polygon | None]:
        """The road's faces and its shape. The walls may touch for this share of the way round."""
        borders, around = self.borders, self.borders.sum(axis=1)
        rim = ~outside & (borders[outside].sum(axis=0) > pinch * around)
        inner = np.flatnonzero(~outside & ~rim & (self.areas > LEAST_INFIELD))
        road, grass, necks = np.zeros_like(outside), outside.copy(), []
        for n in sorted(inner, key=lambda own: -borders[own, rim].sum()):
            if borders[n, road].sum() < 0.6 * borders[n, rim].sum():
                if not road.any():
                    grass[n] = True
                    necks = list(shapely.intersection(self.rims[n], self.rims[outside]))
                road |= rim & (borders[n] > 0.8)
        behind = (self.longest[road] > LONG_WALL).any(axis=0)
        inked = borders - (self.ties - borders) / UNDRAWN
        alone = inked[road].max(axis=0, initial=0) > 0.7 * around
        alone &= borders[grass].sum(axis=0) < 0.3  # unlike the strip behind a start line
        grass |= ~road & (behind | alone & (self.areas > LEAST_ISLAND))
        # Each other face takes the mean of its neighbours, by the length of their borders.
        free = ~road & ~grass
        links = np.diag(self.ties[free].sum(axis=1) + 1e-9) - self.ties[free][:, free]
        road[free] = np.linalg.solve(links, self.ties[free][:, road].sum(axis=1)) > 0.5
        shape = largest(shapely.union_all([*self.shapes[road], *(n.buffer(0.2) for n in necks)]))
        # Where three lines meet, rounding can leave a speck, which would pass for a wall.
        holes = [hole for hole in shape.interiors if Polygon(hole).area > SPECK]
        shape = Polygon(shape.exterior, holes)
        # A pond in a single loop is no infield.
        inner_walls = sum(hole.length for hole in shape.interiors)
        return road, shape if inner_walls > 0.28 * shape.exterior.length else None


def width(road: Polygon) -> float:
    return 2 * road.area / road.length


def _meet(faces: Faces, one: Polygon, other: Polygon) -> bool:
    """Whether these are two faces that touch at a crossing, and not one face with a waist."""
    a, b = (
        shapely.intersects(faces.shapes, own.point_on_surface()).argmax() for own in (one, other)
    )
    return bool(a != b and faces.shapes[a].distance(faces.shapes[b]) < 2.5)


def _eight(one: Polygon, other: Polygon) -> Curve:
    crossing = curves.as_curve(shapely.shortest_line(one, other).coords).mean()
    halves = []
    for lobe, sense in ((one, 1), (other, -1)):
        loop = curves.resample(_wall(lobe, sense), 0.25)
        loop = np.roll(loop, -int(np.abs(loop - crossing).argmin()))
        halves.append(loop[4:-3])
    return curves.resample(np.concatenate(halves), 0.5)


def _wall(field: Polygon, sense: int) -> Curve:
    """Anticlockwise if `sense` is 1."""
    return curves.as_curve(shapely.geometry.polygon.orient(field, sense).exterior.coords)[:-1]
