"""A loop as a circuit, with the generator's own walls and proof."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.request import Request
from paperrace.circuits.road import SPACING, roads, with_lines
from paperrace.circuits.route import fully_gated, with_fewest_gates
from paperrace.game.track import Track
from paperrace.importers.loops.fitting import centre_lines
from paperrace.importers.placing import Placing

MOST_PROOFS, MOST_UNFAIR = 40, 5
LINES_A_ROAD = 5


def circuit_along(
    loop: Curve, request: Request, name: str, *, upright: bool
) -> tuple[Circuit, Placing] | None:
    """The first fair circuit that the loop gives, or else the fairest; None if none fits."""
    best: tuple[Circuit, Placing] | None = None
    for placing, proof in _fair_first(
        islice(_tracks(loop, request, upright), MOST_PROOFS), request, name
    ):
        if best and proof.gap and proof.gap >= _unfairness(best[0])[1]:
            continue
        circuit = with_fewest_gates(proof).circuit()
        if circuit and (best is None or _unfairness(circuit) < _unfairness(best[0])):
            best = circuit, placing
            if circuit.fair and circuit.race:
                break
    return best


def _fair_first(
    tracks: Iterator[tuple[Placing, Track]], request: Request, name: str
) -> Iterator[tuple[Placing, Proof]]:
    """The rest of a proof is slow, so an unfair track waits until the fair ones have failed."""

    def proof(track: Track) -> Proof:
        return Proof(replace(track, name=name), request.rules, request.players, regate=track.gated)

    unfair = []
    for placing, track in tracks:
        if (own := proof(track)).gap == 0:
            yield placing, own
        elif own.gap:
            unfair.append((own.gap, placing, track))
    for _, placing, track in sorted(unfair, key=lambda own: own[0])[:MOST_UNFAIR]:
        yield placing, proof(track)


def _unfairness(circuit: Circuit) -> tuple[bool, int]:
    return circuit.race is None, max(circuit.pars) - min(circuit.pars)


def _tracks(loop: Curve, request: Request, upright: bool) -> Iterator[tuple[Placing, Track]]:
    for placing, centre in centre_lines(loop, request, upright=upright):
        for road in roads(
            curves.resample(centre, SPACING), request.size, request.width, request.players
        ):
            for track in islice(with_lines(road, request.players), LINES_A_ROAD):
                if gated := fully_gated(track, road, request.width):
                    yield placing, gated
