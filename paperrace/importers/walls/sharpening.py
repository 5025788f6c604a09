"""Snapping cuts every corner of a wall. Those that were drawn on purpose are put back here."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
import shapely

from paperrace.circuits import curves, walls
from paperrace.circuits.curves import Curve, Floats
from paperrace.circuits.slopes import has_allowed_slopes
from paperrace.game.geometry import Point
from paperrace.game.track import Ring

# Lengths are in squares.
CORNER = 0.7  # radians by which the outline turns, within a square each way
CORNER_REACH = round(1 / walls.SPACING)
CUT = 0.35  # how far the wall must be from a corner to have cut it
DEEP_CUT = 0.7  # Such a corner may need a second one, to be reached by allowed slopes.
TIP_REACH = 0.8  # from the drawn corner to the new one
SECOND_REACH = 2.5  # and to that second one
SPLICE_REACH = 3  # and to the old corners that may give way
MOST_DROPPED = 3  # of those
FAR_OFF = 0.65  # A point of the outline that is so far from the wall costs 1 more.
CORNER_COST = 0.15
HORN_COST = 8  # for a corner that is a radian sharper than it was drawn


def sharpened(ring: Ring, drawn: Curve, size: tuple[int, int]) -> Ring:
    """The snapped ring, with the corners of the drawn outline put back where that is cheaper."""
    outline = curves.resample(drawn, walls.SPACING)
    posts = shapely.points(curves.as_pairs(outline))
    grid = _grid_points_along(outline, size)
    ahead = np.roll(outline, -CORNER_REACH) - outline
    behind = outline - np.roll(outline, CORNER_REACH)
    bending = np.abs(np.angle(ahead / behind))

    def distances_to(wall: Ring) -> Floats:
        return np.asarray(shapely.distance(posts, shapely.LinearRing(wall)))

    @cache
    def cost(wall: Ring) -> float:
        distances = distances_to(wall)
        straying = (distances**2).sum() * walls.SPACING + np.count_nonzero(distances > FAR_OFF)
        corners = curves.as_curve(wall)
        drawn_turns = np.where(np.abs(corners[:, None] - outline) < 1.5, bending, 0).max(axis=1)
        horns = np.maximum(np.abs(curves.turns(corners)) - np.maximum(drawn_turns, np.pi / 2), 0)
        return float(straying + CORNER_COST * len(wall) + HORN_COST * horns.sum())

    depths = distances_to(ring)
    peaks = (depths >= np.roll(depths, 1)) & (depths > np.roll(depths, -1))
    # A straight wall between two grid lines is as far off, but has no corner.
    cuts = peaks & (depths > CUT) & (bending > CORNER)
    for corner, depth in zip(outline[cuts], depths[cuts], strict=True):
        tips = _within(grid, corner, TIP_REACH)
        seconds = _within(grid, corner, SECOND_REACH) if depth > DEEP_CUT else []
        paths = [*((tip,) for tip in tips), *product(tips, seconds), *product(seconds, tips)]
        rivals = [wall for wall in (ring, *_spliced(ring, corner, paths)) if len(wall) > 2]
        ring = next((wall for wall in sorted(rivals, key=cost) if _is_sound(wall, size)), ring)
    return ring


def _grid_points_along(outline: Curve, size: tuple[int, int]) -> Curve:
    """The board's grid points that are near an outline."""
    columns, rows = size
    grid = np.unique((outline[:, None] + np.array([0.3, -0.3, 0.3j, -0.3j])).round())
    on_board = (grid.real >= 0) & (grid.imag >= 0) & (grid.real <= columns) & (grid.imag <= rows)
    return np.asarray(grid[on_board])


def _within(grid: Curve, middle: complex, reach: float) -> list[Point]:
    """The grid points that are less than `reach` from the middle."""
    return [curves.grid_point(point) for point in grid[np.abs(grid - middle) < reach]]


def _spliced(ring: Ring, place: complex, paths: list[tuple[Point, ...]]) -> Iterator[Ring]:
    """Each ring that has one of the paths in place of a few of its corners near a place."""
    for first in np.flatnonzero(np.abs(curves.as_curve(ring) - place) < SPLICE_REACH).tolist():
        from_first = ring[first:] + ring[:first]
        for path, dropped in product(paths, range(MOST_DROPPED + 1)):
            rest = from_first[dropped:]
            all_differ = len({*path, *rest}) == len(path) + len(rest)
            if len(rest) > 2 and all_differ and has_allowed_slopes((rest[-1], *path, rest[0])):
                yield walls.only_corners((*path, *rest))


def _is_sound(wall: Ring, size: tuple[int, int]) -> bool:
    """Whether a wall keeps clear of itself, judged as a hole in a road that covers the board."""
    low, right, top = -9, size[0] + 9, size[1] + 9
    frame = (Point(low, low), Point(right, low), Point(right, top), Point(low, top))
    return walls.keeps_its_distances([frame, wall], width=1)
