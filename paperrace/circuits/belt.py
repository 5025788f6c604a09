"""A centre line as a belt round pulleys: each bend is an arc, and each straight a tangent."""

from cmath import phase, rect
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, copysign, pi, sqrt, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperrace.circuits.curves import Curve
from paperrace.circuits.slopes import nearest_heading

# A shorter straight is only the join of two bends, so its slope does not show.
SHORTEST_STRAIGHT = 1.5
WIDEST_TURN = 1.3 * pi


class Pulley(NamedTuple):
    """A bend. The radius is positive for a left turn; `wish` is the size it would like to be."""

    centre: complex
    radius: float
    wish: float

    def point(self, heading: complex) -> complex:
        """Where the belt runs in this direction."""
        return self.centre - 1j * heading * self.radius


class Straight(NamedTuple):
    heading: complex
    length: float


def tangent(before: Pulley, after: Pulley) -> Straight | None:
    apart = after.centre - before.centre
    offset = after.radius - before.radius
    square = apart.real**2 + apart.imag**2 - offset**2
    if square < 1e-9:
        return None
    length = sqrt(square)
    return Straight(apart / complex(length, offset), length)


def seat(before: Pulley, pulley: Pulley, after: Pulley) -> Pulley | None:
    """Shift a pulley so that the straights on both sides take slopes that a wall may take."""
    centre, radius, wish = pulley
    # Each straight asks that the centre's distance to its left be the radius.
    lines = []
    for straight, neighbour in ((tangent(before, pulley), before), (tangent(pulley, after), after)):
        if straight is None:
            return None
        if straight.length >= SHORTEST_STRAIGHT:
            left = 1j * nearest_heading(straight.heading)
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


class Belt(NamedTuple):
    """Straight n runs from pulley n to the next, and turn n is the angle round pulley n."""

    pulleys: Sequence[Pulley]
    straights: list[Straight]
    turns: list[float]
    length: float

    def points(self, spacing: float) -> Curve:
        """Points at equal distances along the belt."""
        count = ceil(self.length / spacing)
        spacing = self.length / count
        points = []
        place = 0.0
        for n, (centre, radius, _) in enumerate(self.pulleys):
            spoke = -1j * self.straights[n - 1].heading * radius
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
        for n, pulley in enumerate(self.pulleys):
            if pulley.radius < 0:
                continue
            entry = phase(self.straights[n - 1].heading) / (pi / 2)
            for quarter in range(ceil(entry - 1e-6), ceil(entry + self.turns[n] / (pi / 2) + 1e-6)):
                point = pulley.point(1j ** (quarter % 4))
                xs.append(point.real)
                ys.append(point.imag)
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def keeps_apart(self, pitch: float) -> bool:
        """Whether parts that are far apart along the belt are at least `pitch` apart on paper."""
        points = self.points(pitch / 4)
        apart = points[:, None] - points
        squares = apart.real**2 + apart.imag**2
        return bool((squares + _neighbours(len(points))).min() >= (pitch - 0.01) ** 2)


@lru_cache(maxsize=64)
def _neighbours(count: int) -> NDArray[np.float64]:
    """Infinite for pairs of points that lie within one tightest hairpin of each other."""
    along = np.abs(np.arange(count)[:, None] - np.arange(count))
    return np.where(np.minimum(along, count - along) <= 6, np.inf, 0)


def wrap(pulleys: Sequence[Pulley]) -> Belt | None:
    """The anticlockwise belt round the pulleys, unless it would loop or come off."""
    straights = []
    for pulley, following in zip(pulleys, (*pulleys[1:], pulleys[0]), strict=True):
        if (straight := tangent(pulley, following)) is None:
            return None
        straights.append(straight)
    turns = []
    total = length = 0.0
    for n, pulley in enumerate(pulleys):
        hand = copysign(1, pulley.radius)
        turn = hand * phase(straights[n].heading / straights[n - 1].heading) % tau
        if turn > WIDEST_TURN:
            return None
        turns.append(turn)
        total += hand * turn
        length += turn * abs(pulley.radius) + straights[n].length
    return Belt(pulleys, straights, turns, length) if abs(total - tau) < 1 else None
