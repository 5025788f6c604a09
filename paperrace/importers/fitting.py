"""Any loop as a centre line: turned to fit the board, and eased apart where it is tight."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats, Indices
from paperrace.circuits.request import GRASS, Request
from paperrace.circuits.road import taper
from paperrace.circuits.slopes import nearest_heading

SPACING = 0.9
STAGES, ROUNDS = 40, 10
SETTLING = 27  # the stage from which straights keep to a slope
PULL = 0.05
GENTLE_TURN = np.radians(3.2)  # from one point to the next
MOST_STRAIGHTENING = 2.4  # squares
MOST_LACKING = 0.9
SAMPLES = 240


class Placing(NamedTuple):
    """A point p of the loop goes to p * turn + shift. The start straight's middle is `home`."""

    turn: complex
    shift: complex
    home: float  # the share of the way round


def start_length(request: Request) -> float:
    return 6 + taper(request.extra) * request.extra


def placings(loop: Curve, request: Request, *, upright: bool) -> list[Placing]:
    """Ways to lay the loop on the board, each with another start straight, the best first.

    An `upright` loop, such as a drawing, is turned only if that gains much.
    """
    loop = curves.resample(loop, curves.length(loop) / SAMPLES)
    step, room = curves.length(loop) / len(loop), complex(*request.room)
    degrees = np.arange(-90, 90, 2.0)
    turned = loop * np.exp(1j * np.radians(degrees))[:, None]
    scales = np.minimum(
        room.real / np.ptp(turned.real, axis=1), room.imag / np.ptp(turned.imag, axis=1)
    )
    half = int(np.clip(start_length(request) / 2 / (step * scales.max()), 2, len(loop) // 6))

    # How far each stretch is from being straight and level, in squares, at each angle.
    around = (np.arange(len(loop))[:, None] + np.arange(-half - 1, half + 2)) % len(loop)
    stretches = turned[:, around]
    bending = np.minimum(np.ptp(stretches.real, axis=2), np.ptp(stretches.imag, axis=2))
    scores = (scales / scales.max())[:, None] - 0.09 * bending * scales[:, None]
    if upright:
        scores -= (0.1 * (degrees != 0) + 0.15 * np.abs(np.sin(np.radians(2 * degrees))))[:, None]
    else:
        # An outline begins at the circuit's own start line.
        scores += 0.025 * (np.minimum(np.arange(len(loop)), np.arange(len(loop))[::-1]) < 2 * half)
        scores -= 0.01 * np.abs(degrees / 90)[:, None]

    for place in (place for both in curves.crossings(loop) for place in both):
        scores[:, (place + np.arange(-3 * half, 3 * half + 1)) % len(loop)] -= 1

    found = []
    for _ in range(4):
        angle, home = np.unravel_index(scores.argmax(), scores.shape)
        scores[:, (home + np.arange(-2 * half, 2 * half + 1)) % len(loop)] = -np.inf
        points = turned[angle] * scales[angle]
        middle = (
            complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max())
            / 2
        )
        turn = complex(scales[angle] * np.exp(1j * np.radians(degrees[angle])))
        found.append(Placing(turn, complex(*request.size) / 2 - middle, int(home) / len(loop)))
    return found


def centre_lines(
    loop: Curve, request: Request, *, upright: bool
) -> Iterator[tuple[Placing, Curve]]:
    """The most faithful centre line first, and then ever smoother ones."""
    ways = placings(loop, request, upright=upright)
    for tension, count in ((0.0, 4), (0.1, 3), (0.3, 2), (0.6, 2)):
        for placing in ways[:count]:
            placed = curves.resample(loop * placing.turn + placing.shift, SPACING)
            placed = np.roll(placed, -round(placing.home * len(placed)))
            model = curves.smooth(placed, 0.6 + tension * request.width)
            if (eased := _eased(model, request, tension)) is not None:
                yield placing, eased


def _eased(model: Curve, request: Request, tension: float) -> Curve | None:
    """Push near parts apart and open the bends, against a weak pull back to the model.

    The first point is the middle of the start straight. Keeping two points as far apart as they
    would be on a circle of diameter `pitch` serves for both bends and neighbouring stretches.
    """
    pitch = request.width + GRASS
    ahead = model[2] - model[-2]
    level = 1 if abs(ahead.real) > abs(ahead.imag) else 1j
    line, crossed = model, request.crossing
    for stage in range(STAGES):
        done = stage / STAGES
        if stage <= SETTLING:
            line, model = _respaced(line, model)
            if len(line) * SPACING * pitch > 1.5 * request.size[0] * request.size[1]:
                return None
            along = np.minimum(np.arange(len(line)), np.arange(len(line), 0, -1)) * SPACING
            home = np.flatnonzero(along <= start_length(request) / 2 + SPACING)
            straights = [*(_straights(line, home) if stage == SETTLING else ()), (home, level)]
            # Growing slowly keeps one stretch from being pushed through another.
            growth = min(0.08 + 2 * done, 1)
            bulge = growth * _bulge(along, request.extra)
            wanted = _distances(along, growth * pitch, bulge)
            if len(met := curves.crossings(line) if crossed else []) != crossed:
                return None
            for first, second in met:
                # Two stretches at a right angle are as far apart as Pythagoras says.
                square = np.hypot(np.roll(along, first)[:, None], np.roll(along, second))
                wanted = np.minimum(wanted, 0.95 * np.minimum(square, square.T))
        for _ in range(ROUNDS):
            push, lacking = _pushes(line, wanted)
            pull = (model - line) * PULL * (1 - done)
            line = line + _limited(curves.smooth(push + pull, 1.2), 0.25)
            # Ironing out ripples does not shrink the bends; tension does.
            ripples = line - curves.smooth(line, 1)
            line = line - 0.5 * (ripples - curves.smooth(ripples, 1)) - tension * ripples
            for points, heading in straights:
                aside = (line[points] / heading).imag
                line[points] += (aside.mean() - aside) * 1j * heading * min(0.1 + 2 * done, 1)
            line = _within_room(line, request, bulge)
    aside = (line[home] / level).imag
    line[home] += (aside.mean() - aside) * 1j * level
    sound = len(curves.crossings(line)) == 1 if crossed else curves.as_ring(line).is_simple
    return line if lacking < MOST_LACKING + crossed and sound else None


def _pushes(line: Curve, wanted: Floats) -> tuple[Curve, float]:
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


def _straights(line: Curve, home: Indices) -> list[tuple[Indices, complex]]:
    """The stretches that are nearly straight, each with the nearest slope that a wall may take."""
    gentle = np.abs(curves.turns(curves.smooth(line, 1.5))) < GENTLE_TURN
    gentle[home] = False
    found = []
    for run in curves.runs(gentle):
        points = run.indices(len(line))
        heading = nearest_heading(line[points[-1]] - line[points[0]])
        if run.points >= 6 and np.ptp((line[points] / heading).imag) < MOST_STRAIGHTENING:
            found.append((points, heading))
    return found


def _within_room(line: Curve, request: Request, bulge: Floats) -> Curve:
    offsets = curves.as_pairs(line) - np.array(request.size) / 2
    reach = np.array(request.room) / 2 - bulge[:, None]
    return curves.as_curve(np.clip(offsets, -reach, reach) + np.array(request.size) / 2)


def _respaced(line: Curve, model: Curve) -> tuple[Curve, Curve]:
    """Even out the line's points, and keep each with its own point of the model."""
    along = np.concatenate([[0], np.abs(curves.steps(line)).cumsum()])
    places = np.linspace(0, along[-1], max(round(along[-1] / SPACING), 12), endpoint=False)
    line, model = (
        np.interp(places, along, np.append(c, c[0])).astype(np.complex128) for c in (line, model)
    )
    return line, model


def _bulge(along: Floats, extra: int) -> Floats:
    """The extra room that each point needs on both sides, where the start is widened."""
    side = -(-extra // 2)
    return np.clip(side - (along - 3.5) / taper(side), 0, side)


def _distances(along: Floats, pitch: float, bulge: Floats) -> Floats:
    between = along[(np.arange(len(along))[:, None] - np.arange(len(along))) % len(along)]
    chord = np.sin(np.minimum(between / pitch, np.pi / 2))
    wanted: Floats = chord * pitch + np.clip(between / pitch - 1.2, 0, 1) * (bulge[:, None] + bulge)
    return wanted


def _limited(steps: Curve, most: float) -> Curve:
    return steps * np.minimum(most / (np.abs(steps) + 1e-12), 1)
