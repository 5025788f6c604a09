"""The lie of any track: the middle of its road from start to finish, and its bends."""

from math import radians
from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.game.race import Lap
from paperrace.game.track import Track

LEAST_TURN = radians(40)
LOOSE_END = 3
_BATCH = 48


class Bend(NamedTuple):
    """Places on the middle line. Half of the turn is done at the apex; left is positive."""

    entry: int
    apex: int
    exit: int
    turn: float


class Survey(NamedTuple):
    """`middle` has a point about every square, and `headings` the unit tangent at each."""

    middle: Curve
    headings: Curve
    width: float
    bends: tuple[Bend, ...]

    @property
    def crossings(self) -> list[tuple[int, int]]:
        """The pairs of places at which the road crosses itself."""
        ends = curves.resample(self.middle[[-1, 0]], 1, closed=False)[1:-1]
        pairs = curves.crossings(np.append(self.middle, ends))
        return [
            (a, b) for a, b in pairs if 2 * self.width < b - a and b < len(self.middle) - LOOSE_END
        ]

    def places(self, lap: Lap) -> list[int]:
        """How far along the middle line each point of a lap is; never falling."""
        apart = np.abs(curves.as_curve(lap)[:, None] - self.middle)
        apart[0, 1:] = np.inf
        for n in range(1, len(lap)):
            apart[n] += np.minimum.accumulate(apart[n - 1])
        places = [len(self.middle) - 1]
        for totals in apart[-2::-1]:
            places.append(int(totals[: places[-1] + 1].argmin()))
        return places[::-1]


def survey(track: Track, lap: Lap) -> Survey:
    """Find the middle by drawing a lap away from the walls, so that any track file will do."""
    walls = np.concatenate([curves.resample(curves.as_curve(ring), 0.6) for ring in track.rings])
    path = curves.as_curve(lap)
    path[-1] = curves.as_curve(track.finish).mean() if len(lap) > 2 else path[-1]
    for _ in range(3):
        path = curves.resample(path, 1, closed=False)
        left, right = _beside(path, _headings(_blur(path, 1.5)), walls)
        path = _blur((left + right) / 2, 0.8)
    path = curves.resample(path, 1, closed=False)
    width = float(np.median(np.abs(left - right)))
    headings = _headings(_blur(path, 1.2))
    return Survey(path, headings, width, _bends(np.unwrap(np.angle(headings)), width))


def _blur(path: Curve, spread: float) -> Curve:
    """Smooth an open path, keeping its ends in place."""
    there_and_back = path - np.linspace(path[0], path[-1], len(path))
    mirrored = np.concatenate([there_and_back, -there_and_back[-2:0:-1]])
    return path - there_and_back + curves.smooth(mirrored, spread)[: len(path)]


def _headings(path: Curve) -> Curve:
    return np.asarray(np.exp(1j * np.angle(np.gradient(path))), dtype=np.complex128)


def _beside(path: Curve, headings: Curve, walls: Curve) -> tuple[Curve, Curve]:
    """The nearest wall point to the left of each point, and to its right."""
    sides = path.copy(), path.copy()
    for first in range(0, len(path), _BATCH):
        batch = slice(first, first + _BATCH)
        offsets = (walls - path[batch, None]) * headings[batch, None].conj()
        squares, slack = offsets.real**2 + offsets.imag**2, np.abs(offsets.real) - 0.2
        for side, sideways in zip(sides, (offsets.imag, -offsets.imag), strict=True):
            side[batch] = walls[np.where(sideways > slack, squares, np.inf).argmin(axis=1)]
    return sides


def _bends(angles: Floats, width: float) -> tuple[Bend, ...]:
    """The stretches that keep turning one way, no more gently than a very wide arc."""
    curvature = np.gradient(angles)
    bends = []
    for hand in (1, -1):
        turning = np.append(hand * curvature > 1 / (2 * width + 12), False)
        for first, points in curves.runs(turning):
            turned = (hand * curvature[first : first + points]).cumsum()
            apex = first + int(np.searchsorted(turned, turned[-1] / 2))
            # The middle line swings at its ends, where the lap begins and ends off centre.
            if turned[-1] >= LEAST_TURN and LOOSE_END < apex < len(angles) - LOOSE_END:
                bends.append(Bend(first, apex, first + points - 1, hand * float(turned[-1])))
    return tuple(sorted(bends))
