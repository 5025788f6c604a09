"""A plan on no grid: an oval on the start straight, pulled out and pushed in at random.

A change is kept only if it makes the lap longer, so the belt grows until it fills its room.
"""

from cmath import rect
from math import copysign, radians
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.circuits.belt import TOLERANCE, Belt, Pulley, belt_round, seat_first
from paperrace.circuits.blueprint import Blueprint

MOST_CHANGES = 600
MOST_STALLED = 50  # After so many changes that add no square, a new oval is the better bet.
POSTS = 14  # The first changes throw a bend anywhere, which gives the lap its outline.
SLIGHTEST_TURN = radians(35)
# The shortest lap, against the room's length plus its height.
LENGTH_WITH_ONE_DENT = 1.44
LENGTH_WITH_MORE_DENTS = 1.56
LONG_ENOUGH = (1.02, 1.14)  # the lengths at which growth may stop, against the shortest
# A low room has no two bays beside a straight dash, so there the dash may weave.
LOW_ROOM = 1.35  # its length against its height
WEAVING_COSINE = 0.7
STRAIGHT_COSINE = 0.93
LAKE_RADII = (0.25, 0.65)  # against the room's shorter side
# The hands of the bends to put into a straight: a bay, a bulge, or a chicane.
FEATURES = ((-1,), (-1,), (1,), (-1, 1), (1, -1))
ROOM_A_BEND = 1.55  # the pitches of straight that each of them needs
PULL = (0.15, 0.9)  # the pitches by which a bend is pulled out
PULL_ASKEW = 1.1  # the most radians by which a pull misses the way that the apex faces


class _Lake(NamedTuple):
    """A circle that left turns keep out of. Laps that reach into all four corners look alike."""

    centre: complex
    radius: float


def grown_plan(blueprint: Blueprint, chance: Chance, shortest: float) -> Belt | None:
    """A belt that grew until it had its length and its bays; None if it stayed too short."""
    room, pitch = blueprint.room, blueprint.pitch
    least_dash = max(blueprint.start_length, blueprint.dash_share * (room.real - pitch))
    belt = _oval(blueprint, chance, least_dash)
    if belt is None or blueprint.spare_room(belt) is None:
        return None
    lakes = _lakes_beside(belt, room, chance)
    dash_cosine = WEAVING_COSINE if room.real > LOW_ROOM * room.imag else STRAIGHT_COSINE
    length_share = LENGTH_WITH_MORE_DENTS if blueprint.least_dents > 1 else LENGTH_WITH_ONE_DENT
    shortest = max(shortest, length_share * (room.real + room.imag))
    long_enough = shortest * chance.between(*LONG_ENOUGH)
    length_at_last_gain = 0.0  # of a whole square
    changes_since_gain = 0
    for change in range(MOST_CHANGES):
        changes_since_gain += 1
        if changes_since_gain > MOST_STALLED:
            break
        if change < POSTS or len(belt.pulleys) < 3:
            pulleys = _with_post(belt, blueprint, chance)
            moved_count = 1
        else:
            pulleys, moved_count = _with_feature_or_pull(belt, blueprint, chance)
        if not seat_first(pulleys, moved_count, pitch / 2):
            continue
        if not all(_has_place(pulley, room, lakes) for pulley in pulleys[:moved_count]):
            continue
        trial = belt_round(pulleys, crossed=False)
        if (
            trial is not None
            and trial.length > belt.length + TOLERANCE
            and min(trial.turns) > SLIGHTEST_TURN
            and trial.longest_dash(dash_cosine) >= least_dash
            and trial.dents >= min(belt.dents, blueprint.least_dents)
            and blueprint.spare_room(trial) is not None
            and trial.keeps_apart(pitch)
        ):
            belt = trial
            if belt.length > long_enough and blueprint.has_bays(belt):
                break
            if belt.length > length_at_last_gain + 1:
                length_at_last_gain = belt.length
                changes_since_gain = 0
    return belt if belt.length >= shortest else None


def _oval(blueprint: Blueprint, chance: Chance, least_length: float) -> Belt | None:
    """Two hairpins at the ends of the start straight, somewhere in the lower half of the room."""
    radius = blueprint.pitch / 2
    free = blueprint.room - 2 * complex(radius, radius)  # the box in which a centre can lie
    length = chance.between(least_length, max(free.real, least_length))
    up = 0 if blueprint.start_at_bottom else max(chance.between(-0.25, 0.5), 0) * free.imag
    left = complex(radius + (free.real - length) * chance.share(), radius + up)
    ends = [Pulley(centre, radius, blueprint.pick_wish(chance)) for centre in (left, left + length)]
    return belt_round(ends, crossed=False)


def _lakes_beside(belt: Belt, room: complex, chance: Chance) -> list[_Lake]:
    """Lakes in two random corners of the room, less any that the belt is already in."""
    corners = chance.shuffled([0, room.real, room, 1j * room.imag])[:2]
    shorter_side = min(room.real, room.imag)
    lakes = [_Lake(corner, chance.between(*LAKE_RADII) * shorter_side) for corner in corners]
    return [
        lake
        for lake in lakes
        if all(abs(pulley.centre - lake.centre) > lake.radius for pulley in belt.pulleys)
    ]


def _has_place(pulley: Pulley, room: complex, lakes: list[_Lake]) -> bool:
    """Whether a left turn is inside the room and clear of the lakes. A right turn always is."""
    centre, radius, _ = pulley
    if radius < 0:
        return True
    to_edge = min(centre.real, centre.imag, room.real - centre.real, room.imag - centre.imag)
    if to_edge < radius - TOLERANCE:
        return False
    return all(abs(centre - lake.centre) > lake.radius for lake in lakes)


def _with_post(belt: Belt, blueprint: Blueprint, chance: Chance) -> list[Pulley]:
    """The pulleys, led by a new one at a random place.

    It goes into the straight that it lies farthest outside, which is to the right.
    """
    radius = blueprint.pitch / 2
    x = chance.between(radius, blueprint.room.real - radius)
    y = chance.between(radius, blueprint.room.imag - radius)
    post = Pulley(complex(x, y), radius, blueprint.pick_wish(chance))
    leftward_offsets = [
        ((post.centre - pulley.centre) / heading).imag
        for pulley, (heading, _) in zip(belt.pulleys, belt.straights, strict=True)
    ]
    following = leftward_offsets.index(min(leftward_offsets)) + 1
    return [post, *belt.pulleys[following:], *belt.pulleys[:following]]


def _with_feature_or_pull(
    belt: Belt, blueprint: Blueprint, chance: Chance
) -> tuple[list[Pulley], int]:
    """The pulleys after one random change, and how many at the head of the list it touched."""
    count = len(belt.pulleys)
    n = chance.below(count)
    if chance.share() < 0.5:
        hands = chance.pick(FEATURES)
        # A long straight is the likely place.
        n = max(n, chance.below(count), chance.below(count), key=belt.length_into)
        if belt.length_into(n) >= ROOM_A_BEND * blueprint.pitch * len(hands):
            added = _feature_before(belt, n, hands, blueprint, chance)
            return [*added, *belt.pulleys[n:], *belt.pulleys[:n]], len(added)
    pulled = _pulled_out(belt, n, blueprint, chance)
    return [pulled, *belt.pulleys[n + 1 :], *belt.pulleys[:n]], 1


def _pulled_out(belt: Belt, n: int, blueprint: Blueprint, chance: Chance) -> Pulley:
    """Pulley n, moved in roughly the direction that its apex faces."""
    centre, radius, wish = belt.pulleys[n]
    hand = copysign(1, radius)
    entry_to_apex = hand * belt.turns[n] / 2
    angle = entry_to_apex + chance.between(-PULL_ASKEW, PULL_ASKEW)
    pull = rect(blueprint.pitch * chance.between(*PULL), angle)
    outward_at_entry = -1j * hand * belt.heading_into(n)
    centre += outward_at_entry * pull
    if radius > 0:  # It slides along the edge of the room.
        x = max(min(centre.real, blueprint.room.real - radius), radius)
        y = max(min(centre.imag, blueprint.room.imag - radius), radius)
        centre = complex(x, y)
    return Pulley(centre, radius, wish)


def _feature_before(
    belt: Belt, n: int, hands: tuple[int, ...], blueprint: Blueprint, chance: Chance
) -> list[Pulley]:
    """New pulleys along the straight that comes to pulley n. `hands` counts back from its end."""
    pitch = blueprint.pitch
    heading, length = belt.straights[n - 1]
    end = belt.pulleys[n].point(heading)
    added = []
    for nth, hand in enumerate(hands):
        back = length * (nth + chance.between(0.25, 0.75)) / len(hands)
        left = hand * pitch * chance.between(-0.05, 0.3)
        centre = end + heading * complex(-back, left)
        added.append(Pulley(centre, hand * pitch / 2, blueprint.pick_wish(chance)))
    return added[::-1]
