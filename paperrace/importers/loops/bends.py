"""A loop's bends, and how well a centre line keeps them."""

from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats, Indices

POINTS = 600
BLUR = 1.2  # points
LEAST_ANGLE = np.radians(35)
WIDEST = 0.07  # of the lap: the radius past which a stretch is no bend
KEPT_SHARE = 0.5  # of its angle, by which a bend must still turn to count as kept
SQUARES_A_RADIAN = 6  # in matching two lines, what a wrong heading weighs against a wrong place


class Fidelity(NamedTuple):
    """How well a centre line keeps to the loop that it was made from."""

    bends: int  # in the loop
    kept: int  # those that the line has too, turning the same way and in the same order
    share: float  # of all the bends' turning, that which is kept
    distance: float  # the mean, in squares, between matching points


def evened(loop: Curve) -> Curve:
    """The loop with a set number of evenly spaced points, and slightly blurred."""
    return curves.smooth(curves.resample(loop, curves.length(loop) / POINTS), BLUR)


def find_bends(even: Curve) -> list[Indices]:
    """The stretches of an evened loop that turn one way, sharply enough and far enough."""
    turns = curves.turns(even)
    broad_turns = curves.turns(curves.smooth(even, 4 * BLUR))
    least = 1 / WIDEST / len(even)  # the turn at each point of the widest bend
    bends = []
    for hand in (1, -1):
        # A bend that is drawn as a few corners is still one bend.
        between_corners = (hand * broad_turns > least) & (hand * turns > -least / 10)
        for stretch in curves.runs((hand * turns > least) | between_corners):
            points = stretch.indices(len(even))
            if abs(turns[points].sum()) >= LEAST_ANGLE:
                bends.append(points)
    return bends


def fidelity(source: Curve, line: Curve) -> Fidelity:
    """Compare a line with its source. Both lie on the board, and begin at about the same place."""
    source = evened(source)
    line = curves.resample(line, 0.5)
    firsts, lasts = _matching_points(source, line)
    source_turns, line_turns = curves.turns(source), curves.turns(line)
    angles, shares = [], []
    for bend in find_bends(source):
        begin = firsts[bend[0] - 1]
        end = lasts[(bend[-1] + 1) % len(source)]
        angle = source_turns[bend].sum()
        angle_in_line = np.roll(line_turns, -begin)[: (end - begin) % len(line) + 1].sum()
        angles.append(angle)
        shares.append(angle_in_line / angle)
    kept = sum(1 for share in shares if share >= KEPT_SHARE)
    overall = np.average(np.clip(shares, 0, 1), weights=np.abs(angles)) if angles else 1
    distance = np.abs(source - line[(firsts + lasts) // 2]).mean()
    return Fidelity(len(shares), kept, float(overall), float(distance))


def _matching_points(source: Curve, line: Curve) -> tuple[Indices, Indices]:
    """The first and the last of the line's points that go with each of the source's.

    This is dynamic time warping: the cheapest walk along both at once that never goes back.
    """
    askew = np.abs(np.angle(curves.headings(source)[:, None] * curves.headings(line).conj()))
    costs = np.abs(source[:, None] - line) + SQUARES_A_RADIAN * askew
    # The least cost of reaching each point of the line, at the source's point in hand.
    cheapest: Floats = np.where(np.arange(len(line)) == 0, 0, np.inf)
    # For each point of the source: the cost of coming to it at each point of the line, less the
    # running sum, so that a running minimum finds the best place to have come in.
    entries = []
    for row, running_sum in zip(costs, costs.cumsum(axis=1), strict=True):
        entry = cheapest + row - running_sum
        entries.append(entry)
        cheapest = np.minimum.accumulate(entry) + running_sum
    backward = [len(line) - 1]
    for entry in reversed(entries):
        backward.append(int(entry[: backward[-1] + 1].argmin()))
    bounds = np.array(backward[::-1])
    return bounds[:-1], bounds[1:]
