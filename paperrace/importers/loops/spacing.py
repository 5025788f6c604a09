"""The room that a centre line needs, from itself and from the edge of the board."""

from collections.abc import Sequence

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.circuits.request import Request
from paperrace.circuits.road import taper


def start_length(request: Request) -> float:
    return 6 + taper(request.extra) * request.extra


def bulge_of(along: Floats, extra: int) -> Floats:
    """The extra room that each point needs on both sides, where the start is widened."""
    side = -(-extra // 2)
    return np.clip(side - (along - 3.5) / taper(side), 0, side)


def pushes(line: Curve, wanted: Floats) -> tuple[Curve, float]:
    """How each point should move away from those too near it, and the worst shortfall."""
    apart = line[:, None] - line
    ones, others = np.nonzero(apart.real**2 + apart.imag**2 < wanted**2)
    offsets = apart[ones, others]
    distances = np.abs(offsets) + 1e-9
    lacking = wanted[ones, others] - distances
    push = np.zeros_like(line)
    np.add.at(push, ones, offsets * (lacking / distances))
    crowds = np.maximum(np.bincount(ones, minlength=len(line)), 2)
    return (0.8 * push / crowds).astype(np.complex128), float(lacking.max(initial=0))


def within_room(line: Curve, request: Request, bulge: Floats) -> Curve:
    offsets = curves.as_pairs(line) - np.array(request.size) / 2
    reach = np.array(request.room) / 2 - bulge[:, None]
    return curves.as_curve(np.clip(offsets, -reach, reach) + np.array(request.size) / 2)


def limited(steps: Curve, most: float) -> Curve:
    return steps * np.minimum(most / (np.abs(steps) + 1e-12), 1)


def distances(
    between: Floats, pitch: float, bulge: Floats, crossings: Sequence[tuple[int, int]]
) -> Floats:
    """How far apart each two points must be, given the way `between` them along the line.

    To keep them as on a circle of diameter `pitch` serves for bends and neighbouring stretches.
    """
    chord = np.sin(np.minimum(between / pitch, np.pi / 2))
    wanted: Floats = chord * pitch + np.clip(between / pitch - 1.2, 0, 1) * (bulge[:, None] + bulge)
    for first, second in crossings:
        # Two stretches at a right angle are as far apart as Pythagoras says.
        square = np.hypot(between[first][:, None], between[second])
        wanted = np.minimum(wanted, 0.95 * np.minimum(square, square.T))
    return wanted
