"""Ways to lay a loop on the board: as large as can be, with a level straight for the start."""

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Indices
from paperrace.circuits.request import Request
from paperrace.importers.loops.spacing import start_length
from paperrace.importers.placing import Placing

SAMPLES = 240
PLACINGS = 4
DEGREES = np.arange(-90, 90, 2.0)  # the turns that are tried
# A placing scores 1 at the largest scale. What it loses or gains:
BENDING_COST = 0.09  # for each square by which its start is not straight and level
TURNING_COST = 0.1  # for turning an upright loop at all
SLANTING_COST = 0.15  # and for turning it by 45°
QUARTER_TURN_COST = 0.01  # for any other loop
FIRST_POINT_GAIN = 0.025  # An outline begins at the real circuit's start line.
CROSSING_COST = 1  # for a start near a crossing


def best_placings(loop: Curve, request: Request, *, upright: bool) -> list[Placing]:
    """Ways to lay the loop on the board, each with another start straight, the best first.

    An `upright` loop, such as a drawing, is turned only if that gains much.
    """
    loop = curves.resample(loop, curves.length(loop) / SAMPLES)
    count = len(loop)
    step = curves.length(loop) / count
    columns, rows = request.room
    turned = loop * np.exp(1j * np.radians(DEGREES))[:, None]
    scales = np.minimum(columns / np.ptp(turned.real, axis=1), rows / np.ptp(turned.imag, axis=1))
    half_start = int(np.clip(start_length(request) / 2 / (step * scales.max()), 2, count // 6))

    def points_round(middle: int | np.intp | Indices, reach: int) -> Indices:
        return (middle + np.arange(-reach, reach + 1)) % count

    # There is a score for each turn, and each point as the middle of the start straight.
    points = np.arange(count)
    starts = turned[:, points_round(points[:, None], half_start + 1)]
    bending = np.minimum(np.ptp(starts.real, axis=2), np.ptp(starts.imag, axis=2))
    scores = (scales / scales.max())[:, None] - BENDING_COST * bending * scales[:, None]
    if upright:
        slant = np.abs(np.sin(np.radians(2 * DEGREES)))
        scores -= (np.where(DEGREES == 0, 0, TURNING_COST) + SLANTING_COST * slant)[:, None]
    else:
        near_first_point = np.minimum(points, points[::-1]) < 2 * half_start
        scores[:, near_first_point] += FIRST_POINT_GAIN
        scores -= QUARTER_TURN_COST * np.abs(DEGREES / 90)[:, None]
    for pair in curves.crossings(loop):
        for point in pair:
            scores[:, points_round(point, 3 * half_start)] -= CROSSING_COST

    placings = []
    for _ in range(PLACINGS):
        angle, home = np.unravel_index(scores.argmax(), scores.shape)
        scores[:, points_round(home, 2 * half_start)] = -np.inf  # This straight is now used.
        laid = turned[angle] * scales[angle]
        middle = complex(laid.real.min() + laid.real.max(), laid.imag.min() + laid.imag.max()) / 2
        turn = complex(scales[angle] * np.exp(1j * np.radians(DEGREES[angle])))
        placings.append(Placing(turn, complex(*request.size) / 2 - middle, int(home) / count))
    return placings
