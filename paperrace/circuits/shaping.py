"""A random centre line: a blocky or a grown plan, worked by small changes into a circuit.

The work is simulated annealing. Each step shifts, resizes, removes or adds a bend, and scores the
new belt by how designed it looks. A better belt is always kept. A worse one is kept by chance:
often at first, while the heat is high, and at last never. So a poor plan can still be undone.
"""

from cmath import rect
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import copysign, cos, inf, log, radians, tau

from paperrace.chance import Chance
from paperrace.circuits.belt import SHORTEST_STRAIGHT, Belt, Pulley, belt_round, seat_first
from paperrace.circuits.blueprint import Blueprint
from paperrace.circuits.curves import Curve
from paperrace.circuits.families import FAMILIES, corners, figure_of_eight
from paperrace.circuits.growth import grown_plan
from paperrace.circuits.road import SPACING

MOST_PLANS = 8
CHANGES_PER_BEND = 27
GROWN_CHANGES_PER_BEND = 12  # A grown plan needs only its bends eased.
MOST_CHANGES = 1200
FIRST_HEAT = 0.9  # in points of score
# A number from 0 to 1 picks the first kind of change that it is below, or else adds a bend.
SHIFT, RESIZE_FROM_CORNER, RESIZE_FROM_APEX, REMOVE = 0.45, 0.62, 0.72, 0.9
HAIRPIN = 2.3  # radians. The straights of such a bend meet too far away to resize it from there.

SLANTING_SHARES = (0.45, 0.9)  # of the straights' length, between which an aim is picked
KINK = radians(45)  # A slighter bend looks like a mistake.
SHORTEST_ARC = 1.15  # in pitches
AMPLE_ARM = 1.15  # in pitches
# What a belt's score loses or gains:
BEND_COST = 0.6  # for each bend
RADIUS_COST = 2.8  # for the logarithm of each radius against its wish
KINK_COST = 3.5  # for a bend that does not turn at all
LENGTH_COST = 2.5  # for each pitch that it is too short
SURPLUS_SHARE = 0.3  # of that cost, for each pitch that it is too long
COUNTER_TURN_COST = 2.2  # for each radian of bays that it has lost
SLANT_COST = 0.5  # for each bend, times the miss in the share of slanting straights
SPARE_ROOM_COST = 3  # for each pitch of room that it leaves unused
ARM_GAIN = 14  # for each pitch of a crossing's shortest arm


def shape_centre_line(blueprint: Blueprint, chance: Chance, shortest: float) -> Curve | None:
    """An anticlockwise centre line, or None if no plan is long enough and has a start straight."""
    slanting_share = chance.between(*SLANTING_SHARES)
    for _ in range(MOST_PLANS):
        if blueprint.family:
            belt = _family_plan(blueprint, chance)
        else:
            belt = grown_plan(blueprint, chance, shortest)
        if belt is None or not blueprint.has_bays(belt):
            continue
        length = belt.length * blueprint.kept_share
        if length < shortest:
            continue
        ideal = _Ideal(blueprint, length, belt.counter_turn * blueprint.kept_share, slanting_share)
        score = ideal.score(belt)
        if score is not None:
            return _annealed(belt, score, ideal, chance, shortest).points(SPACING)
    return None


def _annealed(belt: Belt, score: float, ideal: "_Ideal", chance: Chance, shortest: float) -> Belt:
    """The belt after many random changes, each kept unless it made the belt much worse."""
    blueprint = ideal.blueprint
    crossed = blueprint.crossed
    per_bend = CHANGES_PER_BEND if blueprint.family else GROWN_CHANGES_PER_BEND
    changes = min(per_bend * len(belt.pulleys), MOST_CHANGES)
    for n in range(changes):
        pulleys = _randomly_changed(belt, blueprint, chance)
        if pulleys is None:
            continue
        trial = belt_round(pulleys, crossed=crossed)
        if trial is None or trial.length < shortest:
            continue
        heat = FIRST_HEAT * (1 - n / changes) ** 2
        allowed_loss = -heat * log(1 - chance.share())
        trial_score = ideal.score(trial, least=score - allowed_loss)
        if trial_score is not None and trial.keeps_apart(blueprint.pitch):
            belt, score = trial, trial_score
    return belt


def _family_plan(blueprint: Blueprint, chance: Chance) -> Belt | None:
    """The family's plan on lanes of uneven spacing, with the tightest bend at every corner."""
    assert blueprint.family
    if blueprint.crossed:
        plan = figure_of_eight(chance, *blueprint.cells)
    else:
        plan = corners(FAMILIES[blueprint.family](chance, *blueprint.cells))
    room, pitch = blueprint.room, blueprint.pitch
    xs = _space_lanes({corner.real for corner in plan}, room.real, pitch, chance)
    ys = _space_lanes({corner.imag for corner in plan}, room.imag, pitch, chance)
    points = [complex(xs[corner.real], ys[corner.imag]) for corner in plan]
    radius = pitch / 2 - 0.001  # a hair less, so that neighbouring bends keep a tangent
    pulleys = []
    for n, point in enumerate(points):
        heading_in = point - points[n - 1]
        heading_in /= abs(heading_in)
        heading_out = points[(n + 1) % len(points)] - point
        heading_out /= abs(heading_out)
        hand = (heading_out / heading_in).imag
        centre = point + (heading_out - heading_in) * radius
        pulleys.append(Pulley(centre, hand * radius, blueprint.pick_wish(chance)))
    return belt_round(pulleys, crossed=blueprint.crossed)


def _space_lanes(used: set[float], room: float, pitch: float, chance: Chance) -> dict[float, float]:
    """A place for each lane that the plan uses, from one edge of the room to the other."""
    lanes = sorted(used)
    weights = [(high - low) ** 2 * chance.between(0.2, 1) for low, high in pairwise(lanes)]
    spare = room - pitch * len(weights)
    gaps = (pitch + spare * weight / sum(weights) for weight in weights)
    return dict(zip(lanes, accumulate(gaps, initial=0.0), strict=True))


def _randomly_changed(belt: Belt, blueprint: Blueprint, chance: Chance) -> list[Pulley] | None:
    """The pulleys after one random change, or None if they then have no allowed slopes."""
    n = chance.below(len(belt.pulleys))
    pulleys = [*belt.pulleys[n:], *belt.pulleys[:n]]  # The change is made at the head of the list.
    least_radius = blueprint.pitch / 2
    shift = rect(least_radius * chance.between(0.1, 1.1), tau * chance.share())
    kind = chance.share()
    moved = 1
    if kind < SHIFT:
        moved = min(chance.pick((1, 1, 2, 2, 3, 4)), len(pulleys) - 1)
        pulleys[:moved] = [
            Pulley(pulley.centre + shift, pulley.radius, pulley.wish) for pulley in pulleys[:moved]
        ]
    elif kind < RESIZE_FROM_APEX:
        size = max(abs(pulleys[0].radius) * chance.between(0.7, 1.6), least_radius)
        pulleys[0] = _resized(belt, n, size, from_corner=kind < RESIZE_FROM_CORNER)
    elif kind < REMOVE:
        if len(pulleys) < 4:
            return None
        removed = pulleys.pop(0)
        centre, radius, wish = pulleys[0]
        if radius * removed.radius > 0:  # Two bends of one hand merge.
            share = chance.share()
            pulleys[0] = Pulley(removed.centre * share + centre * (1 - share), radius, wish)
    else:
        pulleys.insert(0, _new_bend_before(belt, n, abs(shift) * 1.5, blueprint, chance))
    return pulleys if seat_first(pulleys, moved, least_radius) else None


def _resized(belt: Belt, n: int, size: float, *, from_corner: bool) -> Pulley:
    """Pulley n at another size.

    To grow from the corner of its straights keeps them; to grow from its apex turns them.
    """
    centre, radius, wish = belt.pulleys[n]
    turn = belt.turns[n]
    new_radius = copysign(size, radius)
    heading_at_apex = belt.heading_into(n) * rect(1, copysign(turn, radius) / 2)
    lever = 1 / cos(turn / 2) if from_corner and turn < HAIRPIN else 1
    return Pulley(centre + 1j * heading_at_apex * lever * (new_radius - radius), new_radius, wish)


def _new_bend_before(
    belt: Belt, n: int, depth: float, blueprint: Blueprint, chance: Chance
) -> Pulley:
    """A pulley that pushes the straight before pulley n aside by `depth`, most often inward."""
    heading, length = belt.straights[n - 1]
    wish = blueprint.pick_wish(chance)
    radius = chance.pick((-wish, -wish, wish))
    on_straight = belt.pulleys[n].point(heading) - heading * length * chance.between(0.25, 0.75)
    to_centre = 1j * heading * (radius - copysign(depth, radius))
    return Pulley(on_straight + to_centre, radius, wish)


@dataclass(frozen=True)
class _Ideal:
    """What makes a belt look designed."""

    blueprint: Blueprint
    length: float
    counter_turn: float
    slanting_share: float  # of the straights' length

    def score(self, belt: Belt, least: float = -inf) -> float | None:
        """How near a belt comes, where more is better; None if it is unsound or below `least`."""
        blueprint = self.blueprint
        pitch = blueprint.pitch
        shortest_arc = SHORTEST_ARC * pitch
        level = slanting = score = 0.0
        bends = zip(belt.pulleys, belt.straights, belt.turns, strict=True)
        for (_, radius, wish), (heading, length), turn in bends:
            if abs(heading.real * heading.imag) < 1e-6:
                level += length
            elif length >= SHORTEST_STRAIGHT:
                slanting += length
            # A slight bend must be a wide one, or it looks like a dent.
            wide_enough = shortest_arc / (turn if turn > 0.1 else 0.1)
            best_radius = wish if wish > wide_enough else wide_enough  # quicker than max()
            score -= BEND_COST + RADIUS_COST * abs(log(abs(radius) / best_radius))
            if turn < KINK:
                score -= KINK_COST * (1 - turn / KINK)
        if level == 0:
            return None
        shortfall = self.length - belt.length
        score -= LENGTH_COST * max(shortfall, SURPLUS_SHARE * -shortfall) / pitch
        score -= COUNTER_TURN_COST * max(self.counter_turn - belt.counter_turn, 0)
        slant_miss = abs(slanting / (level + slanting) - self.slanting_share)
        score -= SLANT_COST * len(belt.pulleys) * slant_miss
        if belt.crossed:  # Long arms make a crossing that is clear at a glance.
            arm, _ = belt.crossing()
            if arm / pitch < blueprint.least_arm:
                return None
            score += ARM_GAIN * min(arm / pitch, AMPLE_ARM)
        if score < least or not blueprint.has_bays(belt):
            return None
        spare_room = blueprint.spare_room(belt)
        if spare_room is None:
            return None
        score -= SPARE_ROOM_COST * spare_room / pitch
        return score if score >= least else None
