"""The middle of a painted area, as branches that meet at their ends."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from paperrace.formats.outlines.areas import mean_width
from paperrace.formats.outlines.lines import Points, as_line, length, points_of

MOST_POSTS = 4_000
MOST_ROUNDS = 12  # of pruning
MOST_ENDS = 200  # that may be joined across gaps
SHORTEST_END = 0.7  # widths, by which a loose end is cut back, since it bends towards a corner
WIDEST_ANGLE = np.radians(80)  # between a loose end's heading and the way across its gap


class Area:
    """A painted area that can say how wide it is."""

    def __init__(self, shape: shapely.MultiPolygon) -> None:
        self.shape = shape
        rings = [points_of(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]
        sides = np.concatenate([np.column_stack([ring[:-1], ring[1:]]) for ring in rings])
        self._sides = shapely.STRtree(np.asarray(shapely.linestrings(sides.real, sides.imag)))

    def widths(self, points: Points) -> NDArray[np.float64]:
        """Return its width at each point of its middle."""
        places = shapely.points(points.real, points.imag)
        _, distances = self._sides.query_nearest(places, return_distance=True, all_matches=False)
        return np.asarray(2 * distances, dtype=np.float64)

    def middle(self) -> list[Points]:
        """Return the lines within it that are as far from one edge as from another.

        They are sides of the Voronoi cells of a row of posts along the edges.
        """
        spacing = max(mean_width(self.shape) / 3, self.shape.length / MOST_POSTS)
        rings = shapely.get_rings(shapely.get_parts(self.shape))
        posts = np.concatenate([evenly(points_of(ring), spacing)[1:] for ring in rings])
        # Posts in a perfect row make degenerate cells, so each is nudged.
        posts += 0.02 * spacing * np.exp(1j * np.arange(len(posts)) ** 2)
        sites = shapely.multipoints(np.column_stack([posts.real, posts.imag]))
        sides = shapely.get_parts(shapely.voronoi_polygons(sites, only_edges=True))
        shapely.prepare(self.shape)
        return _merged_lines(list(sides[shapely.contains_properly(self.shape, sides)]))


class End(NamedTuple):
    """Where a branch ends, and the unit vector in which it was going."""

    point: complex
    heading: complex

    def turning_to(self, other: "End") -> tuple[float, float]:
        """Return the angle by which each end must turn to face the other."""
        way = other.point - self.point
        own = np.angle(way * self.heading.conjugate())
        others = np.angle(-way * other.heading.conjugate())
        return abs(float(own)), abs(float(others))

    def way_to(self, other: "End") -> Points:
        """Return a way to another end that keeps, at first, to the heading of each."""
        ahead = abs(other.point - self.point) / 4
        leaving, arriving = self.point + ahead * self.heading, other.point + ahead * other.heading
        return np.array([self.point, leaving, arriving, other.point])


def last_end(branch: Points, reach: float) -> End:
    """Return a branch's last point, with its heading over the last `reach` of its length."""
    earlier = cut_back(branch, reach)[-1]
    return End(complex(branch[-1]), complex(np.exp(1j * np.angle(branch[-1] - earlier))))


def cut_back(branch: Points, by: float) -> Points:
    """Return a branch with its last end shortened, by a third of its length at most."""
    along = np.abs(np.diff(branch, prepend=branch[0])).cumsum()
    stop = max(along[-1] - by, along[-1] * 2 / 3)
    return np.append(branch[along < stop], np.interp(stop, along, branch))


def evenly(points: Points, spacing: float) -> Points:
    """Return points at even steps along a line, from its first to its last."""
    along = np.abs(np.diff(points, prepend=points[0])).cumsum()
    stops = np.linspace(0, along[-1], max(round(along[-1] / spacing), 3) + 1)
    return np.interp(stops, along, points).astype(np.complex128)


def merged(branches: Sequence[Points]) -> list[Points]:
    """Return the branches, with any two that meet no third made one."""
    return _merged_lines([as_line(branch) for branch in branches])


def _merged_lines(lines: list[shapely.LineString]) -> list[Points]:
    parts = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
    return [points_of(part) for part in parts]


def count_ends(branches: Sequence[Points]) -> Counter[complex]:
    """Return how many branches end at each place."""
    return Counter(complex(branch[n]) for branch in branches for n in (0, -1))


def pruned(branches: list[Points], longest: float) -> list[Points]:
    """Return the branches without the dead ends that are shorter than `longest`."""
    for _ in range(MOST_ROUNDS):
        ends = count_ends(branches)
        kept = []
        for branch in branches:
            loose_ends = (ends[branch[0]], ends[branch[-1]]).count(1)
            if loose_ends != 1 or length(branch) >= longest:
                kept.append(branch)
        if len(kept) == len(branches):
            break
        branches = merged(kept)
    return branches


def bridged(branches: Sequence[Points], width: float, widest_gap: float) -> list[Points]:
    """Return the branches, with loose ends that face each other joined, the likeliest first."""
    counts = count_ends(branches)
    shortened = []
    loose: list[End] = []
    for branch in sorted(branches, key=length, reverse=True):
        for _ in range(2):  # for each end
            if counts[branch[-1]] == 1 and len(loose) < MOST_ENDS:
                branch = cut_back(branch, SHORTEST_END * width)
                loose.append(last_end(branch, width))
            branch = branch[::-1]
        shortened.append(branch)
    reach = widest_gap + (2 * SHORTEST_END + 1) * width  # A middle stops half a width short.
    gaps = []
    for one, other in combinations(loose, 2):
        distance = abs(one.point - other.point)
        if distance <= reach and max(angles := one.turning_to(other)) <= WIDEST_ANGLE:
            gaps.append((distance * (1 + sum(angles)), one, other))
    joined: set[End] = set()
    for _, one, other in sorted(gaps, key=lambda gap: gap[0]):
        if joined.isdisjoint((one, other)):
            joined |= {one, other}
            shortened.append(one.way_to(other))
    return merged(shortened)
