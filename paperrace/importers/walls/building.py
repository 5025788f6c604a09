"""A design as a proven circuit, with whatever its designer should hear."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import inf
from typing import NamedTuple

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.proof import Circuit, Proof
from paperrace.circuits.route import fully_gated, with_fewest_gates
from paperrace.game.geometry import Line, Point
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.importers.design import Design, Flaw
from paperrace.importers.midline import Midline, find_midline
from paperrace.importers.walls.mending import narrow_places, snapped_walls
from paperrace.importers.walls.starting import StartOffer, start_offers, without_islands
from paperrace.messages import Message

MOST_PROOFS = 16
LEEWAY = 1  # squares that a drawn start may move to be fair
OIL_RADIUS = 1.5


class Built(NamedTuple):
    """What came of a design. With no circuit, the flaws say why. Notices are about no one place."""

    circuit: Circuit | None
    flaws: list[Flaw]
    notices: list[Message]


class _Faults(NamedTuple):
    """What is wrong with a start, the gravest first, so that the least of these is the best."""

    cars_missing: int
    no_race: bool
    par_gap: int


def build(design: Design, rules: Rules, players: int, name: str, *, reverse: bool = False) -> Built:
    """Snap a design's walls, place its start, and prove it."""
    road = design.road
    if road is None or not road.interiors:
        no_infield = Flaw(complex(*design.size) / 2, Message("design.no_infield"))
        return Built(None, list(design.flaws) or [no_infield], [])
    midline = find_midline(road)
    narrow = narrow_places(road)
    centre = midline.points
    if design.runs_against(centre):
        centre = centre[::-1]
    if reverse:
        centre = centre[::-1]
    width = max(round(road.area / curves.length(centre)), 2)
    nowhere = Line(Point(0, 0), Point(0, 0))
    for outer, *holes in snapped_walls(road, midline, design.size):
        bare = Track(design.size, outer, tuple(holes), nowhere, nowhere, (), name=name)
        offers = start_offers(bare, midline, centre, design.start, players)
        offers = _with_oil_and_gates(offers, design.oil, midline, centre, width)
        if fairest := _fairest(offers, midline, rules, players):
            moved_by, circuit = fairest
            flaws = [*design.flaws, *narrow, *_start_flaws(circuit, players, moved_by)]
            return Built(circuit, flaws, _notices_of_choices(design, midline, reverse))
    if design.oil:
        dry = build(replace(design, oil=()), rules, players, name)
        if dry.circuit:
            return Built(None, [*dry.flaws, Flaw(design.oil[-1], Message("design.oil"))], [])
    start = complex(centre[0]) if design.start is None else design.start
    place = narrow[0].place if narrow else start
    return Built(None, [*design.flaws, Flaw(place, Message("design.no_lap")), *narrow[1:]], [])


def _with_oil_and_gates(
    offers: Iterable[StartOffer],
    oil: Sequence[complex],
    midline: Midline,
    centre: Curve,
    width: int,
) -> Iterator[StartOffer]:
    """The offers with their oil, which keeps off the start, and the gates of a figure of eight.

    One whose gates find no place is left out.
    """
    oily = [point for middle in oil for point in _oil_points(middle)]
    for moved_by, track in offers:
        on_road = frozenset(filter(track.on_road, oily))
        track = replace(track, oil=on_road - set(track.start.points()))
        gated = fully_gated(without_islands(track, midline), centre, midline.crossing, width)
        if gated:
            yield StartOffer(moved_by, replace(gated, holes=track.holes))


def _oil_points(middle: complex) -> list[Point]:
    """The grid points of a patch of oil."""
    x, y = curves.grid_point(middle)
    around = [Point(x + across, y + up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
    return [point for point in around if abs(complex(*point) - middle) <= OIL_RADIUS]


def _fairest(
    offers: Iterable[StartOffer], midline: Midline, rules: Rules, players: int
) -> tuple[float, Circuit] | None:
    """How far the best start is from the drawn one, and its circuit; None if none has a lap.

    A start that is drawn stays, fair or not, unless no race can begin there.
    """
    best = None
    least_faults = _Faults(players, no_race=True, par_gap=0)  # worse than any circuit
    farthest = inf
    for moved_by, proof in _proofs(offers, midline, rules, players):
        if moved_by > farthest:
            break
        cars_missing = players - proof.players
        if proof.gap is None or _Faults(cars_missing, False, proof.gap) >= least_faults:
            continue  # At its best, it would be no better.
        circuit = with_fewest_gates(proof).circuit()
        if circuit is None:
            continue
        faults = _Faults(cars_missing, circuit.race is None, max(circuit.pars) - min(circuit.pars))
        if faults < least_faults:
            best = moved_by, circuit
            least_faults = faults
            farthest = max(LEEWAY, moved_by) if circuit.race else inf
        if not any(faults):
            break
    return best


def _proofs(
    offers: Iterable[StartOffer], midline: Midline, rules: Rules, players: int
) -> Iterator[tuple[float, Proof]]:
    """How far each start has moved, and its proof. A line that is too short takes fewer cars."""
    for moved_by, track in islice(offers, MOST_PROOFS):
        cars = min(players, len(track.starts))
        proof = Proof(track, rules, cars, regate=track.gated)
        plain = without_islands(track, midline)
        if not rules.walls_crash and len(plain.holes) < len(track.holes):
            # The checkpoints are chosen as if there were no islands, so that they span them.
            circuit = proof.for_track(plain).circuit()
            if circuit is None:
                continue
            proof = Proof(replace(track, checkpoints=circuit.track.checkpoints), rules, cars)
        yield moved_by, proof


def _start_flaws(circuit: Circuit, players: int, moved_by: float) -> list[Flaw]:
    """What the designer should hear of the start: that it moved, is short, or is unfair."""
    notes = []
    if moved_by > 2 * LEEWAY:
        notes.append(Message("design.moved"))
    if len(circuit.pars) < players:
        notes.append(Message("design.few", n=len(circuit.pars), width=players + 1))
    if not circuit.fair:
        notes.append(Message("design.unfair", pars=circuit.pars))
    place = complex(curves.as_curve(circuit.track.starts).mean())
    return [Flaw(place, advice) for advice in notes]


def _notices_of_choices(design: Design, midline: Midline, reverse: bool) -> list[Message]:
    """What was chosen because the drawing left it open: the start, and the way round."""
    notices = []
    if design.start is None:
        notices.append(Message("design.no_start"))
    if design.heading is None:
        if midline.crossing is not None:
            notices.append(Message("design.eight"))
        elif reverse:
            notices.append(Message("design.clockwise"))
        else:
            notices.append(Message("design.anticlockwise"))
    return notices
