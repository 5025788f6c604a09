"""The gates of a figure of eight: as few as keep a car from turning off at the crossing (H5)."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.checkpoints import gate_sites
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.road import Road
from paperrace.circuits.survey import Survey
from paperrace.game.geometry import Line
from paperrace.game.race import finishes
from paperrace.game.track import Track

FAR_LOOP = (0.2, 0.5, 0.8)  # the shares of the way round it at which gates may stand
CLEAR_OF_LINES = 4
LONG_LEG = 28  # squares between the start and the crossing


def fully_gated(track: Track, road: Road, width: int) -> Track | None:
    """With gates all along the route, which leave no other way; None if they find no place."""
    if road.crossing is None:
        return track
    centre = curves.resample(road.centre, 1)
    centre = np.roll(centre, -int(np.abs(centre - curves.as_curve(track.start).mean()).argmin()))
    if len(met := curves.crossings(centre)) != 1:
        return None
    (first, second), lie = met[0], Survey(centre[:-2], curves.headings(centre)[:-2], width, ())
    sites = gate_sites(track, lie, [road.crossing], CLEAR_OF_LINES)
    aims = [
        (0, first, 1),
        *((first, second, share) for share in FAR_LOOP),
        (second, len(centre), 0),
    ]
    # Or a car could reach the gate at the far end of a long leg by reversing.
    legs = ((0, first), (second, len(centre)))
    aims += [(low, high, 0.5) for low, high in legs if high - low > LONG_LEG]
    gates = []
    for low, high, share in aims:
        if near := [site for site in sites if low < site.place < high]:
            gates.append(min(near, key=lambda site: abs(site.place - low - share * (high - low))))
    if not any(first < gate.place < second for gate in gates):
        return None
    return replace(track, checkpoints=tuple(gate.line for gate in sorted(set(gates))), gated=True)


def keeps_to_the_route(circuit: Circuit) -> bool:
    """Whether fast laps go round both infields, and do not just touch a gate and turn back."""
    track, rules = circuit.track, circuit.game.rules
    if not (track.gated and rules.walls_crash):
        return True
    inside = curves.as_curve([shapely.Polygon(h).point_on_surface().coords[0] for h in track.holes])
    for lap in circuit.laps:
        spokes = curves.as_curve(lap)[:, None] - inside
        turns = np.angle(np.roll(spokes, -1, axis=0) * spokes.conj()).sum(axis=0) / (2 * np.pi)
        if sorted(turns.round()) != [-rules.laps, rules.laps]:
            return False
    return True


def with_fewest_gates(full: Proof) -> Proof:
    """The fewest of its gates under which fast laps and simulated drivers keep to the route."""
    gates = full.track.checkpoints
    if not (full.track.gated and full.rules.walls_crash):
        return full
    too_few: list[set[Line]] = []

    @cache
    def honest(chosen: tuple[Line, ...]) -> Proof | None:
        if any(set(chosen) <= own for own in too_few):
            return None
        proof = full.on(replace(full.track, checkpoints=chosen))
        if abs(proof.crash_rate - full.crash_rate) < 0.05 and proof.walled.pars == full.walled.pars:
            laps = filter(None, map(proof.walled.fastest_lap, range(len(full.walled.pars))))
            if all(finishes(full.walled.game, lap) for lap in laps):
                return proof
        too_few.append(set(chosen))
        return None

    # A gate that cannot be spared rules out all the smaller sets without it.
    for chosen in combinations(gates, len(gates) - 1):
        honest(chosen)
    sets = (own for count in range(1, len(gates)) for own in combinations(gates, count))
    return next(filter(None, map(honest, sets)), full)
