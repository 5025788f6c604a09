"""The gates of a figure of eight: as few as keep a car from turning off at the crossing (H5)."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.checkpoints import gate_sites
from paperrace.circuits.curves import Curve
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.road import FINISH_GAP
from paperrace.circuits.survey import Survey
from paperrace.game.geometry import Line
from paperrace.game.race import finishes
from paperrace.game.track import Track

FAR_LOOP = (0.2, 0.5, 0.8)  # the shares of the way round it at which gates may stand
CLEAR_OF_LINES = 4  # squares along the road between a gate and the start or finish
LONG_LEG = 28  # squares between the start and the crossing
SAME_RATE = 0.05  # Crash rates that differ by less show that drivers take the same route.


def fully_gated(track: Track, centre: Curve, crossing: complex | None, width: int) -> Track | None:
    """The track with gates all along its route, if it crosses itself; None if they do not fit."""
    if crossing is None:
        return track
    start = complex(curves.as_curve(track.start).mean())
    centre = curves.starting_near(curves.resample(centre, 1), start)
    crossings = curves.crossings(centre)
    if len(crossings) != 1:
        return None
    first_pass, second_pass = crossings[0]
    survey = Survey(centre[:-FINISH_GAP], curves.headings(centre)[:-FINISH_GAP], width, bends=())
    sites = gate_sites(track, survey, [crossing], CLEAR_OF_LINES)
    # Each gate aims at a share of the way between two places.
    aims = [
        (0, first_pass, 1),
        *((first_pass, second_pass, share) for share in FAR_LOOP),
        (second_pass, len(centre), 0),
    ]
    # A long leg has one half way too, or a car could reach the gate at its far end by reversing.
    for low, high in ((0, first_pass), (second_pass, len(centre))):
        if high - low > LONG_LEG:
            aims.append((low, high, 0.5))
    gates = set()
    for low, high, share in aims:
        if between := [site for site in sites if low < site.place < high]:
            gates.add(min(between, key=lambda site: abs(site.place - low - share * (high - low))))
    if not any(first_pass < gate.place < second_pass for gate in gates):
        return None
    return replace(track, checkpoints=tuple(gate.line for gate in sorted(gates)), gated=True)


def keeps_to_the_route(circuit: Circuit) -> bool:
    """Whether fast laps go round both infields, and do not just touch a gate and turn back."""
    track, rules = circuit.track, circuit.game.rules
    if not (track.gated and rules.walls_crash):
        return True
    in_infields = curves.as_curve(
        [shapely.Polygon(hole).point_on_surface().coords[0] for hole in track.holes]
    )
    for lap in circuit.laps:
        spokes = curves.as_curve(lap)[:, None] - in_infields
        angles = np.angle(np.roll(spokes, -1, axis=0) * spokes.conj())
        times_round = (angles.sum(axis=0) / (2 * np.pi)).round()
        if sorted(times_round) != [-rules.laps, rules.laps]:
            return False
    return True


def with_fewest_gates(full: Proof) -> Proof:
    """The proof with the fewest gates under which fast laps and drivers keep to the route."""
    gates = full.track.checkpoints
    if not (full.track.gated and full.rules.walls_crash):
        return full
    too_few: list[set[Line]] = []

    @cache
    def proof_if_enough(chosen: tuple[Line, ...]) -> Proof | None:
        if any(failed.issuperset(chosen) for failed in too_few):
            return None
        proof = full.for_track(replace(full.track, checkpoints=chosen))
        if _drives_the_same(proof, full):
            return proof
        too_few.append(set(chosen))
        return None

    # A gate that cannot be spared rules out all the smaller sets without it, so find those first.
    for chosen in combinations(gates, len(gates) - 1):
        proof_if_enough(chosen)
    for count in range(1, len(gates)):
        for chosen in combinations(gates, count):
            if proof := proof_if_enough(chosen):
                return proof
    return full


def _drives_the_same(fewer: Proof, full: Proof) -> bool:
    """Whether fewer gates give the same grade and pars, by laps that would pass all the gates."""
    if abs(fewer.crash_rate - full.crash_rate) >= SAME_RATE:
        return False
    if fewer.walled.pars != full.walled.pars:
        return False
    laps = (fewer.walled.fastest_lap(n) for n in range(len(fewer.walled.pars)))
    return all(finishes(full.walled.game, lap) for lap in laps if lap)
