"""Any loop as a centre line: turned to fit the board, and eased apart where it is tight."""

from collections.abc import Iterator
from itertools import chain, islice, product

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Indices
from paperrace.circuits.request import GRASS, Request
from paperrace.circuits.slopes import nearest_heading
from paperrace.importers.loops.bends import Faith, faith
from paperrace.importers.loops.caricature import caricature
from paperrace.importers.loops.spacing import (
    bulge_of,
    distances,
    limited,
    pushes,
    start_length,
    within_room,
)
from paperrace.importers.placing import Placing

SPACING = 0.9
STAGES, ROUNDS = 40, 10
SETTLING = 27  # the stage from which straights keep to a slope
PULL = 0.05
GENTLE_TURN = np.radians(3.2)  # from one point to the next
MOST_STRAIGHTENING = 2.4  # squares
MOST_LACKING = 0.9
SAMPLES = 240
FINE = 0.1  # squares between the points of a source
BLURS = (0, 0.8)  # squares: a caricature with every bend, and one without the smallest
STRAYING = 5  # what it costs to stray by the board's side, against 2 for keeping every bend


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
    """The most faithful centre line first, and then ever smoother ones.

    An `upright` loop was drawn to size, so its bends are not enlarged.
    """
    ways = placings(loop, request, upright=upright)
    plain = (
        (placing, eased)
        for tension, count in ((0.0, 4), (0.1, 3), (0.3, 2), (0.6, 2))
        for placing in ways[:count]
        if (eased := _plain(_placed(loop, placing, SPACING), request, tension)) is not None
    )
    if not upright:
        yield from _with_most_bends(loop, request, ways, islice(plain, 1))
    yield from plain


def _with_most_bends(
    loop: Curve, request: Request, ways: list[Placing], plain: Iterator[tuple[Placing, Curve]]
) -> Iterator[tuple[Placing, Curve]]:
    """The plain line and the caricatures, the most faithful first; at once, if no bend is lost."""
    models = (
        (way, curves.resample(caricature(_placed(loop, way, FINE), request, blur), SPACING))
        for blur, way in product(BLURS, ways)
    )
    settled = ((way, _eased(model, request, 0, grown=True)) for way, model in models)
    waiting = []
    for way, line in chain(plain, settled):
        if line is not None:
            kept = faith(_placed(loop, way, FINE), line)
            if kept.kept == kept.bends:
                yield way, line
            else:
                waiting.append((_worth(kept, request), way, line))
    for _, way, line in sorted(waiting, key=lambda own: -own[0]):
        yield way, line


def _worth(own: Faith, request: Request) -> float:
    return own.kept / own.bends + own.share - STRAYING * own.distance / min(request.size)


def _placed(loop: Curve, placing: Placing, spacing: float) -> Curve:
    placed = curves.resample(loop * placing.turn + placing.shift, spacing)
    return np.roll(placed, -round(placing.home * len(placed)))


def _plain(placed: Curve, request: Request, tension: float) -> Curve | None:
    return _eased(curves.smooth(placed, 0.6 + tension * request.width), request, tension)


def _eased(model: Curve, request: Request, tension: float, *, grown: bool = False) -> Curve | None:
    """Push near parts apart and open the bends, against a weak pull back to the model.

    The first point is the middle of the start straight. A model that is `grown` has its room
    already, and is only settled.
    """
    pitch = request.width + GRASS
    ahead = model[2] - model[-2]
    level = 1 if abs(ahead.real) > abs(ahead.imag) else 1j
    line, crossed, ironing = model, request.crossing, 0.03 if grown else 0.5
    for stage in range(SETTLING - 1 if grown else 0, STAGES):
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
            bulge = growth * bulge_of(along, request.extra)
            if len(met := curves.crossings(line) if crossed else []) != crossed:
                return None
            between = along[(np.arange(len(line))[:, None] - np.arange(len(line))) % len(line)]
            wanted = distances(between, growth * pitch, bulge, met)
        for _ in range(ROUNDS):
            push, lacking = pushes(line, wanted)
            pull = (model - line) * PULL * (1 - done)
            line = line + limited(curves.smooth(push + pull, 1.2), 0.25)
            # Ironing out ripples does not shrink the bends; tension does.
            ripples = line - curves.smooth(line, 1)
            line = line - ironing * (ripples - curves.smooth(ripples, 1)) - tension * ripples
            for points, heading in straights:
                aside = (line[points] / heading).imag
                line[points] += (aside.mean() - aside) * 1j * heading * min(0.1 + 2 * done, 1)
            line = within_room(line, request, bulge)
    aside = (line[home] / level).imag
    line[home] += (aside.mean() - aside) * 1j * level
    sound = len(curves.crossings(line)) == 1 if crossed else curves.as_ring(line).is_simple
    return line if lacking < MOST_LACKING + crossed and sound else None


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


def _respaced(line: Curve, model: Curve) -> tuple[Curve, Curve]:
    """Even out the line's points, and keep each with its own point of the model."""
    along = np.concatenate([[0], np.abs(curves.steps(line)).cumsum()])
    places = np.linspace(0, along[-1], max(round(along[-1] / SPACING), 12), endpoint=False)
    line, model = (
        np.interp(places, along, np.append(c, c[0])).astype(np.complex128) for c in (line, model)
    )
    return line, model
