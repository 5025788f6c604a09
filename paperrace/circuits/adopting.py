"""A given centre line's way to a proven circuit, which is the generator's own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from paperrace.circuits import curves, grading
from paperrace.circuits.curves import Curve
from paperrace.circuits.easing import Placing, centre_lines
from paperrace.circuits.proof import Circuit, prove, spread
from paperrace.circuits.request import Request
from paperrace.circuits.road import SPACING, roads, with_lines
from paperrace.engine.masks import ClassicMasks
from paperrace.engine.rules import Classic
from paperrace.engine.solver import Solver
from paperrace.engine.track import Track

MOST_PROOFS = 40
LINES_A_ROAD = 5


def adopt(
    loop: Curve, request: Request, name: str, *, upright: bool
) -> tuple[Circuit, Placing] | None:
    """The first fair circuit that the loop gives, or else the fairest; None if none fits."""
    best: tuple[Circuit, Placing] | None = None
    for placing, track in islice(_tracks(loop, request, upright), MOST_PROOFS):
        track = replace(track, name=name)
        masks = ClassicMasks(Classic(track))
        classic = Solver(Classic(track), masks)
        gap = spread(classic.pars, request.players)
        if gap is None or (best and gap and gap >= _unfairness(best[0])[1]):
            continue
        circuit = prove(classic, request.rules, request.players, grading.crash_rate(track, masks))
        if circuit and (best is None or _unfairness(circuit) < _unfairness(best[0])):
            best = circuit, placing
            if circuit.fair and circuit.race:
                break
    return best


def _unfairness(circuit: Circuit) -> tuple[bool, int]:
    return circuit.race is None, max(circuit.pars) - min(circuit.pars)


def _tracks(loop: Curve, request: Request, upright: bool) -> Iterator[tuple[Placing, Track]]:
    for placing, centre in centre_lines(loop, request, upright=upright):
        for road in roads(
            curves.resample(centre, SPACING), request.size, request.width, request.players
        ):
            for track in islice(with_lines(road, request.players), LINES_A_ROAD):
                yield placing, track
