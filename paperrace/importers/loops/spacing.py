"""The room that a centre line needs, from itself and from the edge of the board."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.circuits.request import Request
from paperrace.circuits.road import LEAST_FLAT, taper

FEWEST_POINTS = 12  # in a line that is eased
# The share of its room that a line first asks for. Growing slowly from there keeps one stretch
# from being pushed through another.
FIRST_GROWTH = 0.08
PUSH = 0.8  # the share of its mean shortfall by which a point is moved


def start_length(request: Request) -> float:
    """The squares of straight to keep for the start."""
    return 2 * LEAST_FLAT + taper(request.extra) * request.extra


def start_bulge(from_start: Floats, extra: int) -> Floats:
    """The extra room that each point needs on both sides, where the start is widened."""
    each_side = ceil(extra / 2)
    past_flat = from_start - (LEAST_FLAT + 0.5)
    return np.clip(each_side - past_flat / taper(each_side), 0, each_side)


def pushes(line: Curve, wanted: Floats) -> tuple[Curve, float]:
    """How each point should move away from those too near it, and the worst shortfall."""
    apart = line[:, None] - line
    ones, others = np.nonzero(apart.real**2 + apart.imag**2 < wanted**2)
    offsets = apart[ones, others]
    distances = np.abs(offsets) + 1e-9
    lacking = wanted[ones, others] - distances
    push = np.zeros_like(line)
    np.add.at(push, ones, offsets * (lacking / distances))
    pushers = np.maximum(np.bincount(ones, minlength=len(line)), 2)
    return (PUSH * push / pushers).astype(np.complex128), float(lacking.max(initial=0))


def within_room(line: Curve, request: Request, bulge: Floats) -> Curve:
    """The line with each point moved in, as far as the road needs to stay on the board."""
    middle = np.array(request.size) / 2
    reach = np.array(request.room) / 2 - bulge[:, None]
    return curves.as_curve(np.clip(curves.as_pairs(line) - middle, -reach, reach) + middle)


def shortened(shifts: Curve, longest: float) -> Curve:
    """The same vectors, with any that is longer than `longest` cut to that length."""
    return shifts * np.minimum(longest / (np.abs(shifts) + 1e-12), 1)


def least_distances(
    ways_round: Floats, pitch: float, bulge: Floats, crossings: Sequence[tuple[int, int]]
) -> Floats:
    """How far apart each two points must be, given the way between them along the line.

    To keep them as on a circle of diameter `pitch` serves for bends and neighbouring stretches.
    """
    chord = np.sin(np.minimum(ways_round / pitch, np.pi / 2))
    other_stretch = np.clip(ways_round / pitch - 1.2, 0, 1)  # 0 within a bend, rising to 1
    wanted: Floats = chord * pitch + other_stretch * (bulge[:, None] + bulge)
    for first, second in crossings:
        # Two stretches at a right angle are about as far apart as Pythagoras says.
        diagonal = np.hypot(ways_round[first][:, None], ways_round[second])
        wanted = np.minimum(wanted, 0.95 * np.minimum(diagonal, diagonal.T))
    return wanted
