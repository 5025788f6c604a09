"""The lie of any track: the middle of its road from start to finish, and its bends."""

from math import radians
from statistics import median
from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.game.race import Lap
from paperrace.game.track import Track

LEAST_TURN = radians(40)  # of a bend
LOOSE_END = 3  # squares at each end of the middle line, where it swings about
WALL_SPACING = 0.6  # squares between the points that stand for a wall
CENTRING_PASSES = 3
_BATCH = 48  # points that are compared with all walls at once


class Bend(NamedTuple):
    """A bend, by its places. Half of the turn is done at the apex; left is positive."""

    entry: int
    apex: int
    exit: int
    turn: float


class Survey(NamedTuple):
    """The course of a road. A place is an index into `middle`.

    `middle` has a point about every square, and `headings` the unit tangent at each.
    """

    middle: Curve
    headings: Curve
    width: float
    bends: tuple[Bend, ...]

    @property
    def crossings(self) -> list[tuple[int, int]]:
        """The pairs of places at which the road crosses itself."""
        finish_to_start = curves.resample(self.middle[[-1, 0]], 1, closed=False)[1:-1]
        pairs = curves.crossings(np.append(self.middle, finish_to_start))
        return [
            (first, second)
            for first, second in pairs
            if second - first > 2 * self.width and second < len(self.middle) - LOOSE_END
        ]

    def places(self, lap: Lap) -> list[int]:
        """The place of each point of a lap: never falling, and as near as can be over all."""
        # For point n at each place: the least sum of distances for the points up to n.
        totals = np.abs(curves.as_curve(lap)[:, None] - self.middle)
        totals[0, 1:] = np.inf
        for n in range(1, len(lap)):
            totals[n] += np.minimum.accumulate(totals[n - 1])
        backward = [len(self.middle) - 1]
        for row in reversed(totals[:-1]):
            backward.append(int(row[: backward[-1] + 1].argmin()))
        return backward[::-1]


def survey_road(track: Track, lap: Lap) -> Survey:
    """Find the middle by drawing a lap away from the walls, so that any track file will do."""
    walls = np.concatenate(
        [curves.resample(curves.as_curve(ring), WALL_SPACING) for ring in track.rings]
    )
    path = curves.as_curve(lap)
    if len(lap) > 2:  # The finishing move may end anywhere.
        path[-1] = curves.as_curve(track.finish).mean()
    for _ in range(CENTRING_PASSES):
        path = curves.resample(path, 1, closed=False)
        left, right = _walls_beside(path, _open_headings(_blurred(path, spread=1.5)), walls)
        path = _blurred((left + right) / 2, spread=0.8)
    path = curves.resample(path, 1, closed=False)
    width = median(np.abs(left - right).tolist())  # numpy's own is slow to load
    headings = headings_along(path)
    return Survey(path, headings, width, _find_bends(np.unwrap(np.angle(headings)), width))


def headings_along(middle: Curve) -> Curve:
    """Return the way that a road runs at each point of its middle."""
    return _open_headings(_blurred(middle, spread=1.2))


def _blurred(path: Curve, spread: float) -> Curve:
    """An open path made smooth, with its ends kept in place."""
    # Less its chord, and followed by its mirror image, the path is a closed curve with no corner.
    off_chord = path - np.linspace(path[0], path[-1], len(path))
    closed = np.concatenate([off_chord, -off_chord[-2:0:-1]])
    return path - off_chord + curves.smooth(closed, spread)[: len(path)]


def _open_headings(path: Curve) -> Curve:
    """The unit tangent at each point of an open path."""
    return np.asarray(np.exp(1j * np.angle(np.gradient(path))), dtype=np.complex128)


def _walls_beside(path: Curve, headings: Curve, walls: Curve) -> tuple[Curve, Curve]:
    """The nearest wall point to the left of each point, and to its right."""
    left, right = path.copy(), path.copy()
    for first in range(0, len(path), _BATCH):
        batch = slice(first, first + _BATCH)
        offsets = (walls - path[batch, None]) * headings[batch, None].conj()
        squared = offsets.real**2 + offsets.imag**2
        # A wall point is beside the path if it lies further to the side than ahead or behind.
        lengthwise = np.abs(offsets.real) - 0.2
        left[batch] = walls[np.where(offsets.imag > lengthwise, squared, np.inf).argmin(axis=1)]
        right[batch] = walls[np.where(-offsets.imag > lengthwise, squared, np.inf).argmin(axis=1)]
    return left, right


def _find_bends(angles: Floats, width: float) -> tuple[Bend, ...]:
    """The stretches that keep turning one way, no more gently than a very wide arc."""
    curvature = np.gradient(angles)
    widest_radius = 2 * width + 12
    bends = []
    for hand in (1, -1):
        # The last flag keeps a stretch from wrapping round.
        turning = np.append(hand * curvature > 1 / widest_radius, False)
        for first, points in curves.runs(turning):
            turned = (hand * curvature[first : first + points]).cumsum()
            apex = first + int(np.searchsorted(turned, turned[-1] / 2))
            # The middle line swings at its ends, where the lap begins and ends off centre.
            if turned[-1] >= LEAST_TURN and LOOSE_END < apex < len(angles) - LOOSE_END:
                bends.append(Bend(first, apex, first + points - 1, hand * float(turned[-1])))
    return tuple(sorted(bends))
