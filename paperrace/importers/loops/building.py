"""A loop as a circuit, with the generator's own walls and proof."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf
from operator import itemgetter

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.request import Request
from paperrace.circuits.road import SPACING, roads, with_lines
from paperrace.circuits.route import fully_gated, with_fewest_gates
from paperrace.game.track import Track
from paperrace.importers.loops.fitting import centre_lines
from paperrace.importers.placing import Placing

MOST_PROOFS = 40
MOST_UNFAIR = 5  # of those, which are proven to the end though their pars differ
LINES_A_ROAD = 5  # places for the start and finish


def circuit_along(
    loop: Curve, request: Request, name: str, *, upright: bool
) -> tuple[Circuit, Placing] | None:
    """The first fair circuit that the loop gives, or else the fairest; None if none fits."""
    best = None
    best_unfairness = (True, inf)
    tracks = islice(_tracks_along(loop, request, upright), MOST_PROOFS)
    for placing, proof in _proofs_fair_first(tracks, request, name):
        _, best_gap = best_unfairness
        if proof.gap and proof.gap >= best_gap:
            continue
        circuit = with_fewest_gates(proof).circuit()
        if circuit and _unfairness(circuit) < best_unfairness:
            best = circuit, placing
            best_unfairness = _unfairness(circuit)
            if circuit.fair and circuit.race:
                break
    return best


def _proofs_fair_first(
    tracks: Iterator[tuple[Placing, Track]], request: Request, name: str
) -> Iterator[tuple[Placing, Proof]]:
    """Proofs of the tracks that have fair starts, and then of the least unfair of the others.

    The rest of a proof is slow, so an unfair track waits until the fair ones have failed.
    """

    def proof_of(track: Track) -> Proof:
        return Proof(replace(track, name=name), request.rules, request.players, regate=track.gated)

    unfair = []
    for placing, track in tracks:
        proof = proof_of(track)
        if proof.gap == 0:
            yield placing, proof
        elif proof.gap is not None:
            unfair.append((proof.gap, placing, track))
    for _, placing, track in sorted(unfair, key=itemgetter(0))[:MOST_UNFAIR]:
        yield placing, proof_of(track)


def _unfairness(circuit: Circuit) -> tuple[bool, int]:
    """Whether it lacks a race for all, and by how much its pars differ."""
    return circuit.race is None, max(circuit.pars) - min(circuit.pars)


def _tracks_along(loop: Curve, request: Request, upright: bool) -> Iterator[tuple[Placing, Track]]:
    """Unproven tracks, those that keep best to the loop first."""
    for placing, line in centre_lines(loop, request, upright=upright):
        centre = curves.resample(line, SPACING)
        for road in roads(centre, request.size, request.width, request.players):
            for track in islice(with_lines(road, request.players), LINES_A_ROAD):
                if gated := fully_gated(track, road.centre, road.crossing, request.width):
                    yield placing, gated
