"""A centre line as a belt round pulleys: each bend is an arc, and each straight a tangent.

Points are complex numbers, and a heading is one of length 1. To multiply by 1j turns it to the
left, and to divide a vector by a heading gives its parts along that heading and to the left of it.
A bend's hand is 1 if it turns left, and -1 if it turns right.
"""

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
CROSSING_SINE = 0.98  # The straights of a crossing meet within 12° of a right angle,
CROSSING_LENGTH = 4  # and are longer than this.
PARALLEL_SINE = 0.01
TOLERANCE = 0.01  # squares by which a length may miss its limit
_OUTWARD = (-1j, 1, 1j, -1)  # from the centre of a left turn, after each quarter of it
_POINTS_A_PITCH = 4
_POINTS_A_HAIRPIN = 6  # half a circle that is one pitch across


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
    """The straight from one pulley to the next, or None if they overlap too far to have one."""
    apart = after.centre - before.centre
    offset = after.radius - before.radius
    length_squared = apart.real * apart.real + apart.imag * apart.imag - offset * offset
    if length_squared < 1e-9:
        return None
    length = sqrt(length_squared)
    return apart / (length + 1j * offset), length


def _seated(before: Pulley, pulley: Pulley, after: Pulley) -> Pulley | None:
    """The pulley, shifted so that both its straights take slopes that a wall may take."""
    centre, radius, wish = pulley
    # Each straight, at its new slope, is a line: a unit vector to its left, and its offset along
    # that vector. The centre must lie one radius to the left of each line.
    lines = []
    for straight, neighbour in ((tangent(before, pulley), before), (tangent(pulley, after), after)):
        if straight is None:
            return None
        heading, length = straight
        if length >= SHORTEST_STRAIGHT:
            left = 1j * nearest_heading(heading)
            lines.append((left, (neighbour.centre / left).real - neighbour.radius))
    if len(lines) == 2:
        (left_in, offset_in), (left_out, offset_out) = lines
        turn = left_out / left_in
        if abs(turn.imag) > PARALLEL_SINE:
            mixed = left_in * (offset_out + radius) - left_out * (offset_in + radius)
            return Pulley(1j * mixed / turn.imag, radius, wish)
        if turn.real > 0:  # Both run the same way.
            return None
        radius = -(offset_in + offset_out) / 2  # a hairpin between parallel straights
    if lines:
        left, offset = lines[0]
        centre += left * (offset + radius - (centre / left).real)
    return Pulley(centre, radius, wish)


def seat_first(pulleys: list[Pulley], count: int, least_radius: float) -> bool:
    """Shift the first pulleys in place to give allowed slopes. Return whether all could be."""
    for n in range(count):
        seated = _seated(pulleys[n - 1], pulleys[n], pulleys[n + 1])
        if seated is None or abs(seated.radius) < least_radius - TOLERANCE:
            return False
        pulleys[n] = seated
    return True


class Belt(NamedTuple):
    """A closed centre line. Straight n leaves pulley n, and turn n is the angle round it."""

    pulleys: Sequence[Pulley]
    straights: list[Straight]
    turns: list[float]
    length: float
    crossed: bool  # a figure of eight turns as far right as left

    def heading_into(self, n: int) -> complex:
        """The heading with which the belt comes to pulley n."""
        heading, _ = self.straights[n - 1]
        return heading

    def length_into(self, n: int) -> float:
        """The length of the straight that comes to pulley n."""
        _, length = self.straights[n - 1]
        return length

    @property
    def counter_turn(self) -> float:
        """The angle turned against the way of the lap, which is what bays and S-bends add."""
        plainest = 1.5 * tau if self.crossed else tau  # Each loop of an eight turns 270°.
        return (sum(self.turns) - plainest) / 2

    @property
    def dents(self) -> int:
        """In how many separate places the belt clearly turns right."""
        turns_right = [
            pulley.radius < 0 and turn > DENT
            for pulley, turn in zip(self.pulleys, self.turns, strict=True)
        ]
        return sum(1 for n, right in enumerate(turns_right) if right and not turns_right[n - 1])

    def longest_dash(self, cosine: float) -> float:
        """The farthest that the belt runs across, on straights that slant within `cosine`."""
        pulleys = self.pulleys
        longest = dash = 0.0
        for n in range(-len(pulleys), len(pulleys) - 1):  # twice round, as a dash may wrap
            heading, _ = self.straights[n]
            step = (pulleys[n + 1].centre - pulleys[n].centre).real
            if abs(heading.real) < cosine:
                dash = 0
            elif step * dash > 0:  # It goes on the same way.
                dash += step
            else:
                dash = step
            longest = max(longest, abs(dash))
        return longest

    def points(self, spacing: float) -> Curve:
        """Points at equal distances along the belt."""
        count = ceil(self.length / spacing)
        spacing = self.length / count
        points = []
        along = 0.0  # from the beginning of the arc or the straight in hand
        for n, (centre, radius, _) in enumerate(self.pulleys):
            spoke = -1j * self.heading_into(n) * radius
            arc = self.turns[n] * abs(radius)
            while along < arc:
                points.append(centre + spoke * rect(1, along / radius))
                along += spacing
            along -= arc
            heading, length = self.straights[n]
            origin = centre - 1j * heading * radius
            while along < length:
                points.append(origin + heading * along)
                along += spacing
            along -= length
        return np.array(points[:count], dtype=np.complex128)

    def box(self) -> tuple[complex, complex]:
        """The lower left and upper right corners of the box round the belt."""
        xs, ys = [], []
        for n, (centre, radius, _) in enumerate(self.pulleys):
            if radius > 0:
                heading, _ = self.straights[n - 1]
            elif self.crossed:  # A right turn is followed backward, from its exit.
                heading, _ = self.straights[n]
            else:  # In a plain loop, it lies inside the box.
                continue
            # The belt can touch its box only where its heading is a whole number of quarters.
            first = phase(heading) / QUARTER
            last = first + self.turns[n] / QUARTER
            for quarter in range(ceil(first - 1e-6), ceil(last + 1e-6)):
                point = centre + _OUTWARD[quarter % 4] * radius
                xs.append(point.real)
                ys.append(point.imag)
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def keeps_apart(self, pitch: float) -> bool:
        """Whether parts that are far apart along the belt are at least `pitch` apart on paper."""
        points = self.points(pitch / _POINTS_A_PITCH)
        ones, others = _far_pairs(len(points))
        apart = np.abs(points.take(ones) - points.take(others))
        if self.crossed:
            _, crossing = self.crossing()
            at_crossing = np.abs(points - crossing) < pitch
            apart[at_crossing.take(ones) & at_crossing.take(others)] = inf
        return bool(apart.min(initial=inf) >= pitch - TOLERANCE)

    def crossing(self) -> tuple[float, complex]:
        """Where two straights cross at a near right angle: the shortest arm, and the point.

        Both are 0 if there is no such place.
        """
        long = [
            (pulley.point(heading), heading, length)
            for pulley, (heading, length) in zip(self.pulleys, self.straights, strict=True)
            if length > CROSSING_LENGTH
        ]
        for (origin1, heading1, length1), (origin2, heading2, length2) in combinations(long, 2):
            sine = (heading2 / heading1).imag
            if abs(sine) > CROSSING_SINE:
                along1 = ((origin1 - origin2) / heading2).imag / sine
                along2 = ((origin1 - origin2) / heading1).imag / sine
                arm = min(along1, length1 - along1, along2, length2 - along2)
                if arm > 0:
                    return arm, origin1 + heading1 * along1
        return 0, 0j


@lru_cache(maxsize=64)
def _far_pairs(count: int) -> tuple[Indices, Indices]:
    """The pairs of points that lie more than one tightest hairpin apart along the belt."""
    along = np.arange(count)[:, None] - np.arange(count)
    ones, others = np.nonzero((along > _POINTS_A_HAIRPIN) & (count - along > _POINTS_A_HAIRPIN))
    return ones, others


def belt_round(pulleys: Sequence[Pulley], *, crossed: bool) -> Belt | None:
    """The anticlockwise or crossed belt round the pulleys, unless it would loop or come off."""
    closing = tangent(pulleys[-1], pulleys[0])
    if closing is None:
        return None
    heading_in, _ = closing
    straights, turns = [], []
    net_turn = belt_length = 0.0
    for pulley, following in zip(pulleys, (*pulleys[1:], pulleys[0]), strict=True):
        straight = tangent(pulley, following)
        if straight is None:
            return None
        heading_out, length = straight
        hand = 1 if pulley.radius > 0 else -1
        turn = hand * phase(heading_out / heading_in) % tau
        if turn > WIDEST_TURN:
            return None
        straights.append(straight)
        turns.append(turn)
        net_turn += hand * turn
        belt_length += turn * hand * pulley.radius + length
        heading_in = heading_out
    times_round = round(net_turn / tau)
    if times_round != (0 if crossed else 1):
        return None
    return Belt(pulleys, straights, turns, belt_length, crossed)
