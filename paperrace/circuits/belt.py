"""A centre line as a belt round pulleys: each bend is an arc, and each straight a tangent."""

from cmath import phase, rect
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, inf, pi, sqrt, tau
from typing import NamedTuple

import numpy as np

from paperrace.circuits.curves import Curve, Indices
from paperrace.circuits.slopes import nearest_heading

# A shorter straight is only the join of two bends, so its slope does not show.
SHORTEST_STRAIGHT = 1.5
WIDEST_TURN = 1.3 * pi
QUARTER = pi / 2
DENT = 0.29 * pi  # A slighter turn is only a wobble.
LEAST_SINE = 0.98  # at a crossing: within 12° of a right angle
_OUTWARD = (-1j, 1, 1j, -1)  # from the centre of a left turn, after each quarter of it


class Pulley(NamedTuple):
    """A bend. The radius is positive for a left turn; `wish` is the size it would like to be."""

    centre: complex
    radius: float
    wish: float

    def point(self, heading: complex) -> complex:
        """Where the belt runs in this direction."""
        return self.centre - 1j * heading * self.radius


# A heading and a length. Shaping makes thousands, so this is a plain tuple.
Straight = tuple[complex, float]


def tangent(before: Pulley, after: Pulley) -> Straight | None:
    apart = after[0] - before[0]
    offset = after[1] - before[1]
    square = apart.real * apart.real + apart.imag * apart.imag - offset * offset
    if square < 1e-9:
        return None
    length = sqrt(square)
    return apart / (length + 1j * offset), length


def seat(before: Pulley, pulley: Pulley, after: Pulley) -> Pulley | None:
    """Shift a pulley so that the straights on both sides take slopes that a wall may take."""
    centre, radius, wish = pulley
    # Each straight asks that the centre's distance to its left be the radius.
    lines = []
    for straight, neighbour in ((tangent(before, pulley), before), (tangent(pulley, after), after)):
        if straight is None:
            return None
        heading, length = straight
        if length >= SHORTEST_STRAIGHT:
            left = 1j * nearest_heading(heading)
            lines.append((left, (neighbour.centre / left).real - neighbour.radius))
    if len(lines) == 2:
        (one, first), (other, second) = lines
        sine = (other / one).imag
        if abs(sine) > 0.01:
            return Pulley(
                1j * (one * (second + radius) - other * (first + radius)) / sine, radius, wish
            )
        if (other / one).real > 0:
            return None
        radius = -(first + second) / 2  # a hairpin between parallel straights
    for left, offset in lines[:1]:
        centre += left * (offset + radius - (centre / left).real)
    return Pulley(centre, radius, wish)


def seat_first(pulleys: list[Pulley], count: int, tightest: float) -> bool:
    """Seat the first pulleys in place, and say whether all of them could be."""
    for n in range(count):
        seated = seat(pulleys[n - 1], pulleys[n], pulleys[n + 1])
        if seated is None or abs(seated.radius) < tightest - 0.01:
            return False
        pulleys[n] = seated
    return True


class Belt(NamedTuple):
    """Straight n runs from pulley n to the next, and turn n is the angle round pulley n."""

    pulleys: Sequence[Pulley]
    straights: list[Straight]
    turns: list[float]
    length: float
    crossed: bool  # a figure of eight turns as far right as left

    def entry(self, n: int) -> complex:
        """The heading with which the belt comes to pulley n."""
        return self.straights[n - 1][0]

    @property
    def counter_turn(self) -> float:
        """The angle turned against the way of the lap, which is what bays and S-bends add."""
        return (sum(self.turns) - tau * (1.5 if self.crossed else 1)) / 2

    @property
    def dents(self) -> int:
        """In how many separate places the belt clearly turns right."""
        right = [p[1] < 0 and turn > DENT for p, turn in zip(self.pulleys, self.turns, strict=True)]
        return sum(own and not right[n - 1] for n, own in enumerate(right))

    def dash(self, cosine: float) -> float:
        """The farthest that the belt runs across, on straights that slant within `cosine`."""
        pulleys, longest, run = self.pulleys, 0.0, 0.0
        for n in range(-len(pulleys), len(pulleys) - 1):
            step = (pulleys[n + 1][0] - pulleys[n][0]).real
            run = 0 if abs(self.straights[n][0].real) < cosine else step + run * (step * run > 0)
            longest = max(longest, abs(run))
        return longest

    def points(self, spacing: float) -> Curve:
        """Points at equal distances along the belt."""
        count = ceil(self.length / spacing)
        spacing = self.length / count
        points = []
        place = 0.0
        for n, (centre, radius, _) in enumerate(self.pulleys):
            spoke = -1j * self.entry(n) * radius
            arc = self.turns[n] * abs(radius)
            while place < arc:
                points.append(centre + spoke * rect(1, place / radius))
                place += spacing
            place -= arc
            heading, length = self.straights[n]
            origin = centre - 1j * heading * radius
            while place < length:
                points.append(origin + heading * place)
                place += spacing
            place -= length
        return np.array(points[:count], dtype=np.complex128)

    def box(self) -> tuple[complex, complex]:
        """The lower left and upper right corners of the box round the belt."""
        xs, ys = [], []
        for n, (centre, radius, _) in enumerate(self.pulleys):
            if radius < 0 and not self.crossed:
                continue
            entry = phase(self.straights[n - (radius > 0)][0]) / QUARTER
            for quarter in range(ceil(entry - 1e-6), ceil(entry + self.turns[n] / QUARTER + 1e-6)):
                point = centre + _OUTWARD[quarter % 4] * radius
                xs.append(point.real)
                ys.append(point.imag)
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def keeps_apart(self, pitch: float) -> bool:
        """Whether parts that are far apart along the belt are at least `pitch` apart on paper."""
        points = self.points(pitch / 4)
        ones, others = _far_pairs(len(points))
        apart = np.abs(points.take(ones) - points.take(others))
        if self.crossed:
            crossing = self.crossing()[1]
            near = np.abs(points - crossing) < pitch
            apart[near.take(ones) & near.take(others)] = inf
        return bool(apart.min(initial=inf) >= pitch - 0.01)

    def crossing(self) -> tuple[float, complex]:
        """Where two straights meet at a near right angle: the shortest arm, and the point."""
        pairs = zip(self.pulleys, self.straights, strict=True)
        long = [(pulley.point(way), way, length) for pulley, (way, length) in pairs if length > 4]
        for (origin, way, length), (other, other_way, other_length) in combinations(long, 2):
            if abs(sine := (other_way / way).imag) > LEAST_SINE:
                one, two = (((origin - other) / own).imag / sine for own in (other_way, way))
                if (arm := min(one, length - one, two, other_length - two)) > 0:
                    return arm, origin + way * one
        return 0, 0j


@lru_cache(maxsize=64)
def _far_pairs(count: int) -> tuple[Indices, Indices]:
    """The pairs of points that lie more than one tightest hairpin apart along the belt."""
    along = np.arange(count)[:, None] - np.arange(count)
    ones, others = np.nonzero((along > 6) & (count - along > 6))
    return ones, others


def wrap(pulleys: Sequence[Pulley], crossed: bool) -> Belt | None:
    """The anticlockwise or crossed belt round the pulleys, unless it would loop or come off."""
    straights, turns = [], []
    total = length = 0.0
    before = tangent(pulleys[-1], pulleys[0])
    for pulley, following in zip(pulleys, (*pulleys[1:], pulleys[0]), strict=True):
        if before is None or (straight := tangent(pulley, following)) is None:
            return None
        hand = 1 if pulley[1] > 0 else -1
        turn = hand * phase(straight[0] / before[0]) % tau
        if turn > WIDEST_TURN:
            return None
        straights.append(before := straight)
        turns.append(turn)
        total += hand * turn
        length += turn * hand * pulley[1] + straight[1]
    return (
        Belt(pulleys, straights, turns, length, crossed)
        if abs(total - tau * (not crossed)) < 1
        else None
    )
