"""Any loop as a centre line: laid on the board, and eased apart where it is tight.

Easing treats the line as a string of beads. Round by round, beads that are too near push each other
away, a weak pull draws each back to its place in the model, and ripples are ironed out. The room
that they ask for grows stage by stage. At last, what is nearly straight is made straight.
"""

from collections.abc import Iterator
from itertools import chain, islice, product
from operator import itemgetter

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Indices
from paperrace.circuits.request import GRASS, Request
from paperrace.circuits.slopes import nearest_heading
from paperrace.importers.loops import spacing
from paperrace.importers.loops.bends import Fidelity, fidelity
from paperrace.importers.loops.caricature import caricature
from paperrace.importers.loops.laying import best_placings
from paperrace.importers.placing import Placing

STEP = 0.9  # squares between the points of a line that is eased
FINE_STEP = 0.1  # and of a source
# Tension smooths a line, and shrinks its bends. Each is tried with so many placings.
TENSIONS = ((0.0, 4), (0.1, 3), (0.3, 2), (0.6, 2))
BLURS = (0, 0.8)  # squares: a caricature with every bend, and one without the smallest
STRAYING = 5  # what it costs to stray by the board's side, against 2 for keeping every bend
STAGES = 40
ROUNDS = 10  # in each stage
SETTLING = 27  # the stage from which straights keep to a slope
PULL = 0.05  # the share of the way back to the model, in a round
LONGEST_SHIFT = 0.25  # squares in a round
IRONING = 0.5  # the share of the ripples that a round takes out
CARICATURE_IRONING = 0.03
GENTLE_TURN = np.radians(3.2)  # from one point to the next
FEWEST_IN_A_STRAIGHT = 6  # points
MOST_STRAIGHTENING = 2.4  # squares
MOST_LACKING = 0.9  # squares by which two points may still be too near at the end
MOST_LACKING_IN_AN_EIGHT = MOST_LACKING + 1
MOST_BOARDS = 1.5  # the ground that a line's lane would cover, beyond which it is hopeless

PlacedLine = tuple[Placing, Curve]


def centre_lines(loop: Curve, request: Request, *, upright: bool) -> Iterator[PlacedLine]:
    """The most faithful centre line first, and then ever smoother ones.

    An `upright` loop was drawn to size, so its bends are not enlarged.
    """
    placings = best_placings(loop, request, upright=upright)
    plain = _plain_lines(loop, request, placings)
    if not upright:
        rivals = chain(islice(plain, 1), _caricatures(loop, request, placings))
        yield from _most_faithful_first(rivals, loop, request)
    yield from plain


def _plain_lines(loop: Curve, request: Request, placings: list[Placing]) -> Iterator[PlacedLine]:
    """The loop as it is, eased under ever more tension."""
    for tension, count in TENSIONS:
        for placing in placings[:count]:
            model = curves.smooth(_placed(loop, placing, STEP), 0.6 + tension * request.width)
            line = _eased(model, request, tension)
            if line is not None:
                yield placing, line


def _caricatures(loop: Curve, request: Request, placings: list[Placing]) -> Iterator[PlacedLine]:
    """The loop with its small bends enlarged, and then settled."""
    for blur, placing in product(BLURS, placings):
        model = caricature(_placed(loop, placing, FINE_STEP), request, blur)
        line = _eased(curves.resample(model, STEP), request, tension=0, has_room=True)
        if line is not None:
            yield placing, line


def _most_faithful_first(
    lines: Iterator[PlacedLine], loop: Curve, request: Request
) -> Iterator[PlacedLine]:
    """The lines by how well they keep to the loop. One that loses no bend comes at once."""
    waiting = []
    for placing, line in lines:
        measured = fidelity(_placed(loop, placing, FINE_STEP), line)
        if measured.kept == measured.bends:
            yield placing, line
        else:
            waiting.append((_worth(measured, request), placing, line))
    for _, placing, line in sorted(waiting, key=itemgetter(0), reverse=True):
        yield placing, line


def _worth(measured: Fidelity, request: Request) -> float:
    """A line's fidelity as one number, where more is better."""
    straying = STRAYING * measured.distance / min(request.size)
    return measured.kept / measured.bends + measured.share - straying


def _placed(loop: Curve, placing: Placing, step: float) -> Curve:
    """The loop on the board, beginning in the middle of its start straight."""
    placed = curves.resample(loop * placing.turn + placing.shift, step)
    return np.roll(placed, -round(placing.home * len(placed)))


def _eased(
    model: Curve, request: Request, tension: float, *, has_room: bool = False
) -> Curve | None:
    """The model with its near parts pushed apart and its bends opened; None if it finds no room.

    The first point is the middle of the start straight. A model that `has_room` is only settled.
    """
    pitch = request.width + GRASS
    columns, rows = request.size
    ahead = model[2] - model[-2]
    start_axis = 1 if abs(ahead.real) > abs(ahead.imag) else 1j
    ironing = CARICATURE_IRONING if has_room else IRONING
    line = model
    for stage in range(SETTLING - 1 if has_room else 0, STAGES):
        done = stage / STAGES
        if stage <= SETTLING:  # After that, the points keep their roles.
            line, model = _respaced(line, model)
            if len(line) * STEP * pitch > MOST_BOARDS * columns * rows:
                return None
            crossings = curves.crossings(line) if request.crossing else []
            if request.crossing and len(crossings) != 1:
                return None
            points = np.arange(len(line))
            from_start = np.minimum(points, len(line) - points) * STEP
            on_start = np.flatnonzero(from_start <= spacing.start_length(request) / 2 + STEP)
            straights = _near_straights(line, on_start) if stage == SETTLING else []
            straights.append((on_start, start_axis))
            growth = min(spacing.FIRST_GROWTH + 2 * done, 1)
            bulge = growth * spacing.start_bulge(from_start, request.extra)
            ways_round = from_start[(points[:, None] - points) % len(line)]
            wanted = spacing.least_distances(ways_round, growth * pitch, bulge, crossings)
        for _ in range(ROUNDS):
            push, lacking = spacing.pushes(line, wanted)
            pull = (model - line) * PULL * (1 - done)
            line = line + spacing.shortened(curves.smooth(push + pull, spread=1.2), LONGEST_SHIFT)
            # Ironing out ripples does not shrink the bends; tension does.
            ripples = line - curves.smooth(line, spread=1)
            line = line - ironing * (ripples - curves.smooth(ripples, spread=1)) - tension * ripples
            for straight, heading in straights:
                _straighten(line, straight, heading, share=min(0.1 + 2 * done, 1))
            line = spacing.within_room(line, request, bulge)
    _straighten(line, on_start, start_axis, share=1)
    if request.crossing:
        sound = lacking < MOST_LACKING_IN_AN_EIGHT and len(curves.crossings(line)) == 1
    else:
        sound = lacking < MOST_LACKING and curves.as_ring(line).is_simple
    return line if sound else None


def _straighten(line: Curve, points: Indices, heading: complex, share: float) -> None:
    """Move some points of a line in place, a share of the way to a straight with this heading."""
    aside = (line[points] / heading).imag
    line[points] += (aside.mean() - aside) * 1j * heading * share


def _near_straights(line: Curve, on_start: Indices) -> list[tuple[Indices, complex]]:
    """The stretches that are nearly straight, each with the nearest slope that a wall may take."""
    gentle = np.abs(curves.turns(curves.smooth(line, spread=1.5))) < GENTLE_TURN
    gentle[on_start] = False
    straights = []
    for stretch in curves.runs(gentle):
        points = stretch.indices(len(line))
        heading = nearest_heading(line[points[-1]] - line[points[0]])
        sideways = np.ptp((line[points] / heading).imag)
        if len(points) >= FEWEST_IN_A_STRAIGHT and sideways < MOST_STRAIGHTENING:
            straights.append((points, heading))
    return straights


def _respaced(line: Curve, model: Curve) -> tuple[Curve, Curve]:
    """The line with evenly spaced points, and the point of the model that goes with each."""
    along = np.concatenate([[0], np.abs(curves.steps(line)).cumsum()])
    count = max(round(along[-1] / STEP), spacing.FEWEST_POINTS)
    places = np.linspace(0, along[-1], count, endpoint=False)

    def at_places(curve: Curve) -> Curve:
        return np.interp(places, along, np.append(curve, curve[0])).astype(np.complex128)

    return at_places(line), at_places(model)
