"""A plan on no grid: an oval on the start straight, pulled out and pushed in at random."""

from cmath import rect
from math import copysign, radians

from paperrace.chance import Chance
from paperrace.circuits.belt import Belt, Pulley, seat_first, wrap
from paperrace.circuits.sketch import Sketch

MOST_CHANGES = 600
MOST_STALLED = 50  # After so many changes that add no square, a new oval is the better bet.
POSTS = 14  # The first changes throw a bend anywhere, which gives the lap its outline.
SLIGHTEST_TURN = radians(35)
# The shortest lap, against the room's length plus its height: with one dent, and with more.
LENGTH = (1.44, 1.56)
LAKES = (0.25, 0.65)  # their radii, against the room's shorter side
# The hands of the bends to put into a straight: a bay, a bulge, or a chicane.
FEATURES = ((-1,), (-1,), (1,), (-1, 1), (1, -1))
ROOM_A_BEND = 1.55  # the pitches of straight that each of them needs


def grown(sketch: Sketch, chance: Chance, shortest: float) -> Belt | None:
    """A belt that grew until it had its length and its bays; None if it stayed too short."""
    room, radius = sketch.room, sketch.pitch / 2
    free = room - 2 * complex(radius, radius)
    run = max(sketch.start, sketch.dash * free.real)
    # A low room has no two bays beside a straight run, so there the run may weave.
    cosine = 0.7 if room.real > 1.35 * room.imag else 0.93
    length = chance.between(run, max(free.real, run))
    up = 0 if sketch.at_bottom else max(chance.between(-0.25, 0.5), 0) * free.imag
    first = complex(radius + (free.real - length) * chance.share(), radius + up)
    belt = wrap([Pulley(c, radius, sketch.wish(chance)) for c in (first, first + length)], False)
    if belt is None or sketch.gaps(belt) is None:
        return None
    # Laps that reach into all four corners are much alike, so lakes keep bends out of some.
    lakes = [
        (corner, chance.between(*LAKES) * min(room.real, room.imag))
        for corner in chance.shuffled([0, room.real, room, 1j * room.imag])[:2]
    ]
    lakes = [(at, size) for at, size in lakes if all(abs(p[0] - at) > size for p in belt.pulleys)]

    def has_place(pulley: Pulley) -> bool:
        centre, own, _ = pulley
        return own < 0 or (
            own - 0.01 <= min(centre.real, centre.imag, (room - centre).real, (room - centre).imag)
            and all(abs(centre - at) > size for at, size in lakes)
        )

    shortest = max(shortest, LENGTH[sketch.dents > 1] * (room.real + room.imag))
    enough, best, stalled = shortest * chance.between(1.02, 1.14), 0.0, 0
    for n in range(MOST_CHANGES):
        if (stalled := stalled + 1) > MOST_STALLED:
            break
        if n < POSTS or len(belt.pulleys) < 3:
            pulleys, moved = _with_post(belt, sketch, chance), 1
        else:
            pulleys, moved = _changed(belt, sketch, chance)
        if (
            seat_first(pulleys, moved, radius)
            and all(map(has_place, pulleys[:moved]))
            and (trial := wrap(pulleys, False))
            and trial.length > belt.length + 0.01
            and min(trial.turns) > SLIGHTEST_TURN
            and trial.dash(cosine) >= run
            and trial.dents >= min(belt.dents, sketch.dents)
            and sketch.gaps(trial) is not None
            and trial.keeps_apart(sketch.pitch)
        ):
            belt = trial
            if belt.length > enough and sketch.has_bays(belt):
                break
            if belt.length > best + 1:
                best, stalled = belt.length, 0
    return belt if belt.length >= shortest else None


def _with_post(belt: Belt, sketch: Sketch, chance: Chance) -> list[Pulley]:
    """The pulleys with a new one at their head, beyond the straight that faces it best."""
    radius, room = sketch.pitch / 2, sketch.room
    post = complex(*(chance.between(radius, side - radius) for side in (room.real, room.imag)))
    lefts = [((post - p.centre) / way).imag for p, (way, _) in zip(*belt[:2], strict=True)]
    after = lefts.index(min(lefts)) + 1
    return [Pulley(post, radius, sketch.wish(chance)), *belt.pulleys[after:], *belt.pulleys[:after]]


def _changed(belt: Belt, sketch: Sketch, chance: Chance) -> tuple[list[Pulley], int]:
    """The pulleys after one random change, and how many at the head of the list it touched."""
    pitch, count = sketch.pitch, len(belt.pulleys)
    first, hands = chance.below(count), chance.pick(FEATURES) if chance.share() < 0.5 else ()
    if hands:  # A long straight is the likely place.
        tried = (first, chance.below(count), chance.below(count))
        first = max(tried, key=lambda n: belt.straights[n - 1][1])
    pulley, *others = *belt.pulleys[first:], *belt.pulleys[:first]
    heading, length = belt.straights[first - 1]
    if not hands or length < ROOM_A_BEND * pitch * len(hands):
        place, radius, wish = pulley
        hand = copysign(1, radius)
        way = hand * belt.turns[first] / 2 + chance.between(-1.1, 1.1)
        place -= 1j * hand * heading * rect(pitch * chance.between(0.15, 0.9), way)
        if radius > 0:  # It slides along the edge of the room.
            far = sketch.room - complex(radius, radius)
            x, y = min(place.real, far.real), min(place.imag, far.imag)
            place = complex(max(x, radius), max(y, radius))
        return [Pulley(place, radius, wish), *others], 1
    added = list[Pulley]()
    for n, hand in enumerate(hands):
        back = length * (n + chance.between(0.25, 0.75)) / len(hands)
        left = hand * pitch * chance.between(-0.05, 0.3)
        place = pulley.point(heading) + heading * complex(-back, left)
        added.insert(0, Pulley(place, hand * pitch / 2, sketch.wish(chance)))
    return [*added, pulley, *others], len(added)
