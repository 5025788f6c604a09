"""A design as a proven circuit, with whatever its designer should hear."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.road import Road
from paperrace.circuits.route import fully_gated, with_fewest_gates
from paperrace.game.geometry import REST, Line, Point
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.importers.design import Design, Flaw
from paperrace.importers.midline import Midline, midline
from paperrace.importers.walls.mending import narrow_places, snapped
from paperrace.importers.walls.starting import with_starts, without_islands
from paperrace.messages import Message

MOST_PROOFS = 16
LEEWAY = 1  # squares that a drawn start may move to be fair
PATCH = 1.5  # the radius of a patch of oil


class Built(NamedTuple):
    """With no circuit, the flaws say why. Notices are about no one place."""

    circuit: Circuit | None
    flaws: list[Flaw]
    notices: list[Message]


def build(design: Design, rules: Rules, players: int, name: str, *, reverse: bool = False) -> Built:
    road, flaws = design.road, list(design.flaws)
    middle = complex(*design.size) / 2
    if road is None or not road.interiors:
        return Built(None, flaws or [Flaw(middle, Message("design.no_infield"))], [])
    way, narrow = midline(road), narrow_places(road)
    centre = way.points[::-1] if design.runs_against(way.points) != reverse else way.points
    nowhere = Line(Point(0, 0), Point(0, 0))
    for outer, *holes in snapped(road, way, design.size):
        bare = Track(design.size, outer, tuple(holes), nowhere, nowhere, (), name=name)
        tracks = with_starts(bare, way, centre, design.start, players)
        width = max(round(road.area / curves.length(centre)), 2)
        ready = ((off, _finished(own, design, way, centre, width)) for off, own in tracks)
        if found := _fairest(((off, own) for off, own in ready if own), way, rules, players):
            off, circuit = found
            at_start = _about_the_start(circuit, players, off)
            return Built(circuit, [*flaws, *narrow, *at_start], _chosen(design, way, reverse))
    if design.oil and (plain := build(replace(design, oil=()), rules, players, name)).circuit:
        return Built(None, [*plain.flaws, Flaw(design.oil[-1], Message("design.oil"))], [])
    place = narrow[0].place if narrow else design.start or complex(centre[0])
    return Built(None, [*flaws, Flaw(place, Message("design.no_lap")), *narrow[1:]], [])


def _finished(
    track: Track, design: Design, way: Midline, centre: Curve, width: int
) -> Track | None:
    """With its oil, which keeps off the start, and the gates of a figure of eight."""
    near = (
        point
        for patch in design.oil
        for x, y in product((-1, 0, 1), repeat=2)
        if abs(complex(*(point := Point(round(patch.real) + x, round(patch.imag) + y))) - patch)
        <= PATCH
    )
    track = replace(track, oil=frozenset(filter(track.on_road, near)) - set(track.start.points()))
    plain = without_islands(track, way)
    road = Road(track.size, track.outer, plain.holes, 0j, REST, 0, centre, way.crossing)
    gated = fully_gated(plain, road, width)
    return gated and replace(gated, holes=track.holes)


def _fairest(
    tracks: Iterable[tuple[float, Track]], way: Midline, rules: Rules, players: int
) -> tuple[float, Circuit] | None:
    """A start that is drawn stays, fair or not, unless no race can begin there."""
    best: tuple[tuple[int, bool, int], float, Circuit] | None = None
    for off, proof in _proofs(tracks, way, rules, players):
        if best and best[2].race and off > max(LEEWAY, best[1]):
            break
        if proof.gap is None or (best and (-proof.players, False, proof.gap) >= best[0]):
            continue
        if circuit := with_fewest_gates(proof).circuit():
            pars = circuit.pars
            rank = (-len(pars), circuit.race is None, max(pars) - min(pars))
            best = (rank, off, circuit) if not best or rank < best[0] else best
            if rank == (-players, False, 0):
                break
    return best and best[1:]


def _proofs(
    tracks: Iterable[tuple[float, Track]], way: Midline, rules: Rules, players: int
) -> Iterator[tuple[float, Proof]]:
    """A start line that is too short takes fewer cars."""
    for off, track in islice(tracks, MOST_PROOFS):
        cars = min(players, len(track.starts))
        proof, plain = Proof(track, rules, cars, regate=track.gated), without_islands(track, way)
        if not rules.walls_crash and len(plain.holes) < len(track.holes):
            if not (gated := proof.on(plain).circuit()):
                continue
            proof = Proof(replace(track, checkpoints=gated.track.checkpoints), rules, cars)
        yield off, proof


def _about_the_start(circuit: Circuit, players: int, off: float) -> list[Flaw]:
    place, pars = complex(curves.as_curve(circuit.track.starts).mean()), circuit.pars
    found = {
        Message("design.moved"): off > 2 * LEEWAY,
        Message("design.few", n=len(pars), width=players + 1): len(pars) < players,
        Message("design.unfair", pars=pars): not circuit.fair,
    }
    return [Flaw(place, advice) for advice, holds in found.items() if holds]


def _chosen(design: Design, way: Midline, reverse: bool) -> list[Message]:
    """What the drawing left open."""
    notices = [Message("design.no_start")] * (design.start is None)
    if design.heading is None:
        sense = Message("design.clockwise") if reverse else Message("design.anticlockwise")
        notices.append(sense if way.crossing is None else Message("design.eight"))
    return notices
