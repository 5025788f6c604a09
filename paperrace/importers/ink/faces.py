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
from paperrace.importers.midline import SPECK, find_midline, largest_part, polygons_of

# Lengths are in squares, and areas in square squares.
MARGIN = 3  # of grass that is laid round the board
LONG_WALL = 8  # a line across the road is shorter
LEAST_BORDER = 0.8  # between an infield and a face of the road
LEAST_INFIELD = 4
LEAST_ISLAND = 1.8  # a ring or a letter holds less
LANE = 3.2  # the widest strip between a trail and the inner wall, on average
NECK = 0.6  # half of the widest join between a doodle and such a road
LEAST_LANES = 0.45  # the length of the lines that part lanes, against the outer wall
CORE_EXPOSED = 0.7  # A lane has half of its way round on the inside, and an infield next to none.
PINCHES = (0.08, 0.3)  # the shares of the way round for which the two walls may touch, in turn
UNDRAWN = 8  # times as closely are faces tied where no ink parts them
LEAST_INNER_WALL = 0.28  # against the outer one, since a pond in a single loop is no infield
WAIST = 0.8  # half of the widest neck that parts two lobes of a single line
CROSSING_GAP = 2.5  # the most between the two faces of a figure of eight
MOST_FACES = 900
ANTICLOCKWISE, CLOCKWISE = 1, -1


class Faces:
    """The faces between some lines and joins. The first is the grass round everything.

    For each pair of faces, `borders` has the length that they share, `longest_inked` the longest
    drawn piece of it, and `ties` how strongly they belong together. A mask picks out some faces.
    """

    def __init__(
        self, lines: Sequence[LineString], joins: Sequence[LineString], size: tuple[int, int]
    ) -> None:
        columns, rows = size
        frame = shapely.box(-MARGIN, -MARGIN, columns + MARGIN, rows + MARGIN).exterior
        faces = polygons_of(shapely.polygonize([shapely.union_all([frame, *lines, *joins])]))
        faces.sort(key=lambda face: (face.bounds[0] > -MARGIN, -face.area))  # The outside is first.
        self.shapes = np.array(faces[:MOST_FACES], dtype=object)
        self.areas = shapely.area(self.shapes)
        self.rims = shapely.boundary(self.shapes)

        edges = shapely.get_parts(shapely.line_merge(shapely.union_all(self.rims)))
        middles = shapely.line_interpolate_point(edges, 0.5, normalized=True)
        edge_of_hit, face_of_hit = shapely.STRtree(self.rims).query(middles, "dwithin", 1e-7)
        twice = np.flatnonzero(edge_of_hit[1:] == edge_of_hit[:-1])  # An edge between two faces.
        shared = edges[edge_of_hit[twice]]
        one, other = face_of_hit[twice], face_of_hit[twice + 1]
        lengths = shapely.length(shared)
        steady_lengths = shapely.length(shapely.simplify(shared, 0.6))  # less their wiggles
        on_joins = shapely.MultiLineString(joins).buffer(1e-4, quad_segs=1)
        undrawn = shapely.length(shapely.intersection(shared, on_joins))
        count = len(self.shapes)
        self.borders, self.ties, self.longest_inked = np.zeros((3, count, count))
        for pairs in ((one, other), (other, one)):
            np.add.at(self.borders, pairs, lengths)
            np.maximum.at(self.longest_inked, pairs, steady_lengths - undrawn)
            np.add.at(self.ties, pairs, lengths + UNDRAWN * undrawn)

    def road(self) -> Polygon | None:
        """The road between two walls, or None if no ring of faces makes one."""
        if road := self._road_with_lanes():
            return road
        for pinch in PINCHES:
            if road := self._outermost_ring(pinch):
                return road
        return None

    def _road_with_lanes(self) -> Polygon | None:
        """The road, if the cars' trails or a line down its middle cut it into lanes.

        It then reaches from the outermost wall to the innermost.
        """
        outer = Polygon(largest_part(shapely.union_all(self.shapes[1:])).exterior)
        within = shapely.contains(outer, shapely.point_on_surface(self.shapes))
        cores = self._cores(within)
        infields = [Polygon(self.shapes[core].exterior) for core in cores]
        if not infields or shapely.length(infields).sum() < LEAST_INNER_WALL * outer.length:
            return None
        # Doodles hang from the walls by narrow necks.
        spine = largest_part(outer.difference(shapely.union_all(infields)).buffer(-NECK))
        road = largest_part(spine.buffer(NECK, join_style="mitre"))
        lanes = shapely.contains(road, shapely.point_on_surface(self.shapes))
        between_lanes = self.borders[lanes][:, lanes].sum() / 2
        # A pond is further from the line round it than any lane is wide.
        inner_lanes = lanes & (self.borders[cores].sum(axis=0) > 0)
        inner_width = 2 * self.areas[inner_lanes].sum() / max(self.borders[inner_lanes].sum(), 1)
        if road.interiors and between_lanes > LEAST_LANES * outer.length and inner_width < LANE:
            return road
        return None

    def _cores(self, within: Mask) -> list[int]:
        """The one or two large faces that are left last when the rest are peeled off from outside.

        Faces that are small and much exposed go first.
        """
        perimeters = self.borders.sum(axis=1) + 1e-9
        exposed = self.borders[~within].sum(axis=0)
        inland = exposed < PINCHES[-1] * perimeters
        left, cores = within.copy(), []
        for _ in range(np.count_nonzero(within)):
            face = int(np.where(left, exposed / perimeters / np.sqrt(self.areas), -1).argmax())
            if inland[face] and exposed[face] > CORE_EXPOSED * perimeters[face]:
                cores.append(face)
            left[face] = False
            exposed += self.borders[face]
        least_area = max(LEAST_INFIELD, 0.15 * self.areas[cores].max(initial=0))
        return [core for core in cores if self.areas[core] > least_area][-2:]

    def single_line(self) -> Curve | None:
        """The loop, where one line is all that there is. It may cross itself once."""
        large = self.areas > max(0.06 * self.areas[1:].sum(), 3 * LEAST_INFIELD)
        large[0] = False
        enclosed = shapely.union_all(self.shapes[large])
        # Two lobes may share a little line where the pen crossed at a slant.
        cores = polygons_of(enclosed.buffer(-WAIST))
        lobes = [Polygon(core.buffer(WAIST).exterior) for core in cores]
        if not lobes:
            return None
        first, *others = sorted(lobes, key=lambda lobe: -lobe.area)
        across = [lobe for lobe in others if lobe.area > LEAST_INFIELD and self._cross(first, lobe)]
        if across:
            return _eight_round(first, across[0]) if len(across) == 1 else None
        inner = Polygon(largest_part(enclosed).exterior)
        # Two walls that run together here and there leave slim faces between them.
        slim = ~large & (self.areas < self.borders.sum(axis=1))
        slim &= self.borders[0] > LONG_WALL / 2
        slim &= self.borders[large].sum(axis=0) > LONG_WALL / 2
        outer = Polygon(largest_part(shapely.union_all([inner, *self.shapes[slim]])).exterior)
        if self.borders[0, slim].sum() < 0.25 * outer.length:
            return curves.resample(_rim_of(outer, ANTICLOCKWISE), 0.5)
        return find_midline(largest_part(outer.buffer(0.3).difference(inner.buffer(-0.3)))).points

    def _cross(self, one: Polygon, other: Polygon) -> bool:
        """Whether two lobes are two faces that touch at a crossing, and not one with a waist."""
        first = shapely.intersects(self.shapes, one.point_on_surface()).argmax()
        second = shapely.intersects(self.shapes, other.point_on_surface()).argmax()
        if first == second:
            return False
        return bool(self.shapes[first].distance(self.shapes[second]) < CROSSING_GAP)

    def _outermost_ring(self, pinch: float) -> Polygon | None:
        """The road that lies just within the outside, if it is a ring.

        A face that borders the outside for less than `pinch` of its way round may be an infield.
        """
        borders = self.borders
        outside = np.arange(len(self.shapes)) == 0
        perimeters = borders.sum(axis=1)
        on_rim = ~outside & (borders[outside].sum(axis=0) > pinch * perimeters)
        inner = np.flatnonzero(~outside & ~on_rim & (self.areas > LEAST_INFIELD))
        road = np.zeros_like(outside)
        grass = outside.copy()
        necks = []  # where the two walls touch
        for face in sorted(inner, key=lambda face: -borders[face, on_rim].sum()):
            # It is an infield if much of what it borders on the rim is not yet known as road.
            if borders[face, road].sum() < 0.6 * borders[face, on_rim].sum():
                if not road.any():
                    grass[face] = True
                    necks = list(shapely.intersection(self.rims[face], self.rims[outside]))
                road |= on_rim & (borders[face] > LEAST_BORDER)
        grass |= ~road & self._walled_off(road, grass)
        # Each other face takes the mean of its neighbours, by the strength of their ties.
        free = ~road & ~grass
        equations = np.diag(self.ties[free].sum(axis=1) + 1e-9) - self.ties[free][:, free]
        road[free] = np.linalg.solve(equations, self.ties[free][:, road].sum(axis=1)) > 0.5
        passes = [neck.buffer(0.2) for neck in necks]
        shape = largest_part(shapely.union_all([*self.shapes[road], *passes]))
        # Where three lines meet, rounding can leave a speck, which would pass for a wall.
        holes = [hole for hole in shape.interiors if Polygon(hole).area > SPECK]
        shape = Polygon(shape.exterior, holes)
        if sum(hole.length for hole in shape.interiors) > LEAST_INNER_WALL * shape.exterior.length:
            return shape
        return None

    def _walled_off(self, road: Mask, grass: Mask) -> Mask:
        """The faces that lie behind a long wall of the road, or are islands in it."""
        borders = self.borders
        behind_a_wall = (self.longest_inked[road] > LONG_WALL).any(axis=0)
        inked = borders - (self.ties - borders) / UNDRAWN
        island = inked[road].max(axis=0, initial=0) > 0.7 * borders.sum(axis=1)
        island &= borders[grass].sum(axis=0) < 0.3  # unlike the strip behind a start line
        island &= self.areas > LEAST_ISLAND
        return np.asarray(behind_a_wall | island)


def mean_width(road: Polygon) -> float:
    return 2 * road.area / road.length


def _eight_round(one: Polygon, other: Polygon) -> Curve:
    """The figure of eight round two lobes, the first anticlockwise."""
    crossing = complex(curves.as_curve(shapely.shortest_line(one, other).coords).mean())
    halves = []
    for lobe, sense in ((one, ANTICLOCKWISE), (other, CLOCKWISE)):
        loop = curves.starting_near(curves.resample(_rim_of(lobe, sense), 0.25), crossing)
        halves.append(loop[4:-3])  # less a square on each side of the crossing
    return curves.resample(np.concatenate(halves), 0.5)


def _rim_of(shape: Polygon, sense: int) -> Curve:
    return curves.from_ring(shapely.geometry.polygon.orient(shape, sense).exterior)
