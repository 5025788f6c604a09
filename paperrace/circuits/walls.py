"""Walls on the grid: the cheapest path through the grid points near a smooth outline.

The grid points near the outline are put in order along it. Each is linked to those of the next few
that are one allowed step away. A path pays for straying from the outline, for each corner, and for
turning where the outline does not. Since a corner's cost depends on the step before it, the search
keeps the cheapest way to each point for each step that arrives there. A place is an index into the
outline, and a step's number is its index in `STEPS`.
"""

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

SPACING = 0.2  # squares between the points of an outline
# Each wall may take at most half a square from the road, so that it keeps its width less one.
MOST_INWARD = 0.5
MOST_OUTWARD = 0.75
CORNER_COST = 0.05
SHARPNESS_COST = 1.1  # times the square of a corner's angle
WOBBLE_COST = 1.5  # for a corner that does not turn the way that the outline does
BENDING_REACH = 7  # places before and after a point, between which the outline's turn is measured
STRAIGHT_REACH = 9  # the same, for an anchor
LINK_REACH = 9  # how many of the next points a point may be linked to
SLIVER_TURN = radians(160)
SLIVER_WIDTH = 1.1

_Link = tuple[int, int, float]  # the point that it reaches, its step's number, and its cost

_TURNS = [[phase(after / before) for after in HEADINGS] for before in HEADINGS]
_STEP_VECTORS = np.array([complex(*step) for step in STEPS])
_TOO_FAR = 4  # No step has a part as great as this.
# A step's number, by its two parts plus _TOO_FAR; or -1 for a vector that is no step.
_STEP_NUMBERS = np.full((2 * _TOO_FAR + 1, 2 * _TOO_FAR + 1), -1)
_STEP_NUMBERS[tuple(np.array(STEPS).T + _TOO_FAR)] = np.arange(len(STEPS))
_ALONG_A_STEP = np.array([0.0, 0.25, 0.5, 0.75, 1.0])  # where its straying is measured


def snap(
    outline: Curve, anchor: complex, size: tuple[int, int], most_inward: float = MOST_INWARD
) -> Ring | None:
    """The wall for an outline that has the road on its left, or None if no path follows it.

    The wall passes through the grid point nearest to `anchor`, where the outline is straight.
    """
    outline = curves.starting_near(curves.resample(outline, SPACING), anchor)
    headings = curves.headings(outline)
    points, places = _points_near(outline, headings, size, most_inward)
    if len(points) == 0:
        return None
    # The first point comes again at the end, to close the path.
    points = np.append(points, points[0])
    places = np.append(places, places[0] + len(outline))
    bending = np.angle(
        curves.shifted(headings, BENDING_REACH) / curves.shifted(headings, -BENDING_REACH)
    )
    first_step = int(np.abs(np.array(HEADINGS) - headings[0]).argmin())
    links = _links(outline, headings, points, places, most_inward)
    path = _cheapest_path(links, bending.take(places, mode="wrap").tolist(), first_step)
    if path is None:
        return None
    return only_corners([curves.grid_point(point) for point in points[path].tolist()])


def only_corners(ring: Sequence[Point]) -> Ring:
    """The ring without the points at which it runs straight on."""
    return tuple(
        point
        for n, point in enumerate(ring)
        if Line(ring[n - 1], point).lead(ring[(n + 1) % len(ring)]) != 0
    )


def _points_near(
    outline: Curve, headings: Curve, size: tuple[int, int], most_inward: float
) -> tuple[Curve, curves.Indices]:
    """The grid points that a wall may use, in order, and the nearest place to each."""
    floor = np.floor(outline.real) + 1j * np.floor(outline.imag)
    around = (floor[:, None] + np.array([0, 1, 1j, 1 + 1j])).ravel()
    places = np.repeat(np.arange(len(outline)), 4)
    apart = np.abs(around - outline[places])
    near = np.flatnonzero(apart <= MOST_OUTWARD)
    nearest_first = near[apart[near].argsort(kind="stable")]
    # Keep each grid point once. Whole numbers are much quicker to sort than complex ones.
    keys = (around.real * 4096 + around.imag).astype(np.int32)
    _, firsts = np.unique(keys[nearest_first], return_index=True)
    kept = nearest_first[firsts]
    points, places = around[kept], places[kept]
    inward = ((points - outline[places]) / headings[places]).imag
    usable = (
        (inward <= most_inward)
        & (np.minimum(points.real, points.imag) >= 1)
        & (points.real < size[0])
        & (points.imag < size[1])
    )
    order = places[usable].argsort(kind="stable")
    return points[usable][order], places[usable][order]


def _links(
    outline: Curve, headings: Curve, points: Curve, places: curves.Indices, most_inward: float
) -> list[list[_Link]]:
    """For each point, the steps onward that stay near the outline."""
    following = np.arange(len(points))[:, None] + np.arange(1, LINK_REACH + 1)
    following = np.minimum(following, len(points) - 1)
    apart = points[following] - points[:, None]
    across = np.clip(apart.real, -_TOO_FAR, _TOO_FAR).astype(int)
    up = np.clip(apart.imag, -_TOO_FAR, _TOO_FAR).astype(int)
    numbers = _STEP_NUMBERS[across + _TOO_FAR, up + _TOO_FAR]
    origins, nth = np.nonzero(numbers >= 0)
    ends, steps = following[origins, nth], numbers[origins, nth]

    samples = points[origins, None] + _STEP_VECTORS[steps, None] * _ALONG_A_STEP
    spans = places[ends] - places[origins]
    beside = np.rint(places[origins, None] + spans[:, None] * _ALONG_A_STEP)
    beside = beside.astype(int) % len(outline)
    inward = ((samples - outline[beside]) / headings[beside]).imag
    costs = (inward**2).mean(axis=1) * np.abs(_STEP_VECTORS[steps])
    usable = (inward.max(axis=1) <= most_inward) & (inward.min(axis=1) >= -MOST_OUTWARD)

    links: list[list[_Link]] = [[] for _ in points]
    columns = (column[usable].tolist() for column in (origins, ends, steps, costs))
    for origin, end, step, cost in zip(*columns, strict=True):
        links[origin].append((end, step, cost))
    return links


def _cheapest_path(
    links: list[list[_Link]], bending: list[float], first_step: int
) -> list[int] | None:
    """The points of the cheapest closed path, which arrives at its first point by `first_step`."""
    # For each point and each step that arrives there: the cost, and the point and step before.
    best: list[dict[int, tuple[float, int, int]]] = [{} for _ in links]
    best[0][first_step] = (0.0, 0, first_step)
    for point, arrivals in enumerate(best):
        for last_step, (cost, _, _) in arrivals.items():
            for end, step, straying in links[point]:
                total = cost + straying
                if turn := _TURNS[last_step][step]:
                    total += CORNER_COST + SHARPNESS_COST * turn * turn
                    if turn * bending[point] < 1e-4:
                        total += WOBBLE_COST
                rival = best[end].get(step)
                if rival is None or total < rival[0]:
                    best[end][step] = (total, point, last_step)
    if first_step not in best[-1]:
        return None
    path = []
    point, step = len(best) - 1, first_step
    while point != 0:
        _, point, step = best[point][step]
        path.append(point)
    return path[::-1]


def likely_anchors(outline: Curve) -> list[complex]:
    """Three points at which an outline is straight and near a grid point, for `snap` to try."""
    outline = curves.resample(outline, SPACING)
    headings = curves.headings(outline)
    bending = np.abs(np.roll(headings, -STRAIGHT_REACH) - np.roll(headings, STRAIGHT_REACH))
    off_grid = np.abs(outline - outline.round())
    best_first = (bending + off_grid).argsort(kind="stable")
    return list(outline[best_first[:9:3]])  # Those next in rank are often the same spot.


def keeps_its_distances(rings: Sequence[Ring], width: int) -> bool:
    """Whether the road is never more than one square too narrow, with a square of grass beside."""
    road = shapely.Polygon(rings[0], rings[1:])
    pairs = combinations((road.exterior, *road.interiors), 2)
    if not road.is_valid or min(one.distance(other) for one, other in pairs) < width - 1 - 1e-9:
        return False
    return all(_thinnest_grass(ring) >= 1 - 1e-9 for ring in rings)


def has_sliver(ring: Ring) -> bool:
    """Whether the wall doubles back round a finger of grass that is one square wide."""
    corners = curves.as_curve(ring)
    turns = np.abs(curves.turns(corners))
    doubling = turns + np.roll(turns, -1) > SLIVER_TURN
    return bool((doubling & (np.abs(curves.steps(corners)) < SLIVER_WIDTH)).any())


def _thinnest_grass(ring: Ring) -> float:
    """The least distance from a corner to a wall that it does not belong to."""
    corners = curves.as_curve(ring)
    walls = curves.steps(corners)
    offsets = (corners[:, None] - corners) / walls  # Each wall then runs from 0 to 1.
    distances = np.abs((offsets - np.clip(offsets.real, 0, 1)) * walls)
    n = np.arange(len(corners))
    distances[n, n] = distances[n, n - 1] = inf
    return float(distances.min())
