"""A loop's bends, and how well a centre line keeps them."""

from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats, Indices

POINTS = 600
BLUR = 1.2  # points
LEAST_ANGLE = np.radians(35)
WIDEST = 0.07  # of the lap: the radius past which a stretch is no bend
SQUARES_A_RADIAN = 6  # in matching two lines, what a wrong heading weighs against a wrong place


class Faith(NamedTuple):
    bends: int
    kept: int  # those that turn the same way in the same order, by half their angle or more
    share: float  # of all the bends' turning, that which is kept
    distance: float  # the mean, in squares, between matching points


def evened(loop: Curve) -> Curve:
    return curves.smooth(curves.resample(loop, curves.length(loop) / POINTS), BLUR)


def bends(even: Curve) -> list[Indices]:
    """The stretches of an evened loop that turn one way, sharply enough and far enough."""
    turns = curves.turns(even)
    # A bend that is drawn as a few corners is still one bend.
    broad, least = curves.turns(curves.smooth(even, 4 * BLUR)), 1 / WIDEST / len(even)
    bending = (
        (hand * turns > least) | ((hand * broad > least) & (hand * turns > -least / 10))
        for hand in (1, -1)
    )
    runs = (run for flags in bending for run in curves.runs(flags))
    stretches = (run.indices(len(even)) for run in runs)
    return [own for own in stretches if abs(turns[own].sum()) >= LEAST_ANGLE]


def faith(source: Curve, line: Curve) -> Faith:
    """Both lie on the board, and begin at about the same place."""
    source, line = evened(source), curves.resample(line, 0.5)
    firsts, lasts = _matches(source, line)
    turns, total = curves.turns(source), curves.turns(line)
    shares, angles = [], []
    for bend in bends(source):
        begin, end = firsts[bend[0] - 1], lasts[(bend[-1] + 1) % len(source)]
        angles.append(turns[bend].sum())
        shares.append(np.roll(total, -begin)[: (end - begin) % len(line) + 1].sum() / angles[-1])
    share = np.average(np.clip(shares, 0, 1), weights=np.abs(angles)) if angles else 1
    distance = np.abs(source - line[(firsts + lasts) // 2]).mean()
    return Faith(len(shares), sum(int(own >= 0.5) for own in shares), float(share), float(distance))


def _matches(source: Curve, line: Curve) -> tuple[Indices, Indices]:
    """The first and last of the line's points that go with each of the source's: a time warp."""
    askew = np.abs(np.angle(curves.headings(source)[:, None] * curves.headings(line).conj()))
    costs = np.abs(source[:, None] - line) + SQUARES_A_RADIAN * askew
    sums = costs.cumsum(axis=1)
    best: Floats = np.where(np.arange(len(line)) == 0, 0, np.inf)
    entries = []
    for cost, along in zip(costs, sums, strict=True):
        entries.append(best + cost - along)
        best = np.minimum.accumulate(entries[-1]) + along
    places = [len(line) - 1]
    for entry in reversed(entries):
        places.append(int(entry[: places[-1] + 1].argmin()))
    return np.array(places[:0:-1]), np.array(places[-2::-1])
