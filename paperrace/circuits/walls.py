"""Walls on the grid: the cheapest path through the grid points near a smooth outline."""

from cmath import phase
from collections.abc import Sequence
from itertools import combinations
from math import inf, radians

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import HEADINGS, STEPS
from paperrace.game.geometry import Line, Point
from paperrace.game.track import Ring

SPACING = 0.2
# Each wall may take at most half a square from the road, so that it keeps its width less one.
MOST_INWARD = 0.5
MOST_OUTWARD = 0.75
CORNER_COST = 0.05
SHARPNESS_COST = 1.1
WOBBLE_COST = 1.5

_TURNS = [[phase(after / before) for after in HEADINGS] for before in HEADINGS]
_STEPS = np.array([complex(*step) for step in STEPS])
_STEP_OF = np.full((9, 9), -1)  # a step's number, by its parts plus 4
_STEP_OF[tuple(np.array(STEPS).T + 4)] = np.arange(len(STEPS))


def snap(
    outline: Curve, anchor: complex, size: tuple[int, int], inward: float = MOST_INWARD
) -> Ring | None:
    """The wall for an outline that has the road on its left, or None if no path follows it.

    The wall passes through the grid point nearest to `anchor`, where the outline is straight.
    """
    outline = curves.resample(outline, SPACING)
    outline = curves.shifted(outline, int(np.abs(outline - anchor).argmin()))
    headings = curves.headings(outline)
    points, places = _points_near(outline, headings, size, inward)
    if not len(points):
        return None
    # The first point comes again at the end, to close the path.
    points, places = np.append(points, points[0]), np.append(places, places[0] + len(outline))
    bending = np.angle(curves.shifted(headings, 7) / curves.shifted(headings, -7))
    first_step = int(np.abs(np.array(HEADINGS) - headings[0]).argmin())
    links = _links(outline, headings, points, places, inward)
    path = _cheapest(links, bending.take(places, mode="wrap").tolist(), first_step)
    if path is None:
        return None
    ring = [Point(round(p.real), round(p.imag)) for p in points[path].tolist()]
    return tuple(
        point
        for n, point in enumerate(ring)
        if Line(ring[n - 1], point).lead(ring[(n + 1) % len(ring)])
    )


def _points_near(
    outline: Curve, headings: Curve, size: tuple[int, int], inward: float
) -> tuple[Curve, curves.Indices]:
    """The grid points that a wall may use, in order, and the outline's nearest point to each."""
    floor = np.floor(outline.real) + 1j * np.floor(outline.imag)
    around = (floor[:, None] + np.array([0, 1, 1j, 1 + 1j])).ravel()
    places = np.repeat(np.arange(len(outline)), 4)
    apart = np.abs(around - outline[places])
    near = np.flatnonzero(apart <= MOST_OUTWARD)
    order = near[apart[near].argsort(kind="stable")]
    # Whole numbers are much quicker to sort than complex ones.
    keys = (around.real * 4096 + around.imag).astype(np.int32)
    nearest = order[np.unique(keys[order], return_index=True)[1]]
    points, places = around[nearest], places[nearest]
    offset = (points - outline[places]) / headings[places]
    usable = (
        (offset.imag <= inward)
        & (np.minimum(points.real, points.imag) >= 1)
        & (points.real < size[0])
        & (points.imag < size[1])
    )
    order = places[usable].argsort(kind="stable")
    return points[usable][order], places[usable][order]


def _links(
    outline: Curve, headings: Curve, points: Curve, places: curves.Indices, most_inward: float
) -> list[list[tuple[int, int, float]]]:
    """For each point, the steps onward: the point reached, the step's number and its cost."""
    reach = np.minimum(np.arange(len(points))[:, None] + np.arange(1, 10), len(points) - 1)
    apart = points[reach] - points[:, None]
    across, up = (np.clip(part, -4, 4).astype(int) + 4 for part in (apart.real, apart.imag))
    steps = _STEP_OF[across, up]
    origins, nth = np.nonzero(steps >= 0)
    ends, steps = reach[origins, nth], steps[origins, nth]

    shares = np.array([0.0, 0.25, 0.5, 0.75, 1.0])
    along = points[origins, None] + _STEPS[steps, None] * shares
    near = np.rint(places[origins, None] + (places[ends] - places[origins])[:, None] * shares)
    near = near.astype(int) % len(outline)
    inward = ((along - outline[near]) / headings[near]).imag
    costs = (inward**2).mean(axis=1) * np.abs(_STEPS[steps])
    usable = (inward.max(axis=1) <= most_inward) & (inward.min(axis=1) >= -MOST_OUTWARD)

    links: list[list[tuple[int, int, float]]] = [[] for _ in points]
    columns = (column[usable].tolist() for column in (origins, ends, steps, costs))
    for origin, end, step, cost in zip(*columns, strict=True):
        links[origin].append((end, step, cost))
    return links


def _cheapest(
    links: list[list[tuple[int, int, float]]], bending: list[float], first_step: int
) -> list[int] | None:
    """The path from the first point to the last, paying to stray, to turn and to wobble."""
    # For each point and each step that arrives there: the cost, and the point and step before.
    best: list[dict[int, tuple[float, int, int]]] = [{} for _ in links]
    best[0][first_step] = (0.0, 0, first_step)
    for point, arrivals in enumerate(best):
        for before, (cost, _, _) in arrivals.items():
            for end, step, straying in links[point]:
                total = cost + straying
                if turn := _TURNS[before][step]:
                    total += CORNER_COST + SHARPNESS_COST * turn * turn
                    if turn * bending[point] < 1e-4:
                        total += WOBBLE_COST
                if total < best[end].get(step, (inf,))[0]:
                    best[end][step] = (total, point, before)
    if first_step not in best[-1]:
        return None
    path = []
    point, step = len(best) - 1, first_step
    while point:
        _, point, step = best[point][step]
        path.append(point)
    return path[::-1]


def anchors(outline: Curve) -> list[complex]:
    """For a wall that the start does not touch: places where it is straight and near the grid."""
    outline = curves.resample(outline, SPACING)
    headings = curves.headings(outline)
    bending = np.abs(np.roll(headings, -9) - np.roll(headings, 9))
    return list(outline[(bending + np.abs(outline - outline.round())).argsort(kind="stable")[:9:3]])


def keeps_its_distances(rings: Sequence[Ring], width: int) -> bool:
    """Whether the road is never more than one square too narrow, with a square of grass beside."""
    road = shapely.Polygon(rings[0], rings[1:])
    gaps = (a.distance(b) for a, b in combinations((road.exterior, *road.interiors), 2))
    if not road.is_valid or min(gaps) < width - 1 - 1e-9:
        return False
    return all(_grass_between(ring) >= 1 - 1e-9 for ring in rings)


def has_sliver(ring: Ring) -> bool:
    """Whether the wall doubles back round a finger of grass that is one square wide."""
    corners = curves.as_curve(ring)
    turns = np.abs(curves.turns(corners))
    doubling = turns + np.roll(turns, -1) > radians(160)
    return bool((doubling & (np.abs(curves.steps(corners)) < 1.1)).any())


def _grass_between(ring: Ring) -> float:
    """The least distance from a corner to a wall that it does not belong to."""
    corners = curves.as_curve(ring)
    walls = curves.steps(corners)
    offsets = (corners[:, None] - corners) / walls
    distances = np.abs((offsets - np.clip(offsets.real, 0, 1)) * walls)
    own = np.arange(len(corners))
    distances[own, own] = distances[own, own - 1] = inf
    return float(distances.min())
