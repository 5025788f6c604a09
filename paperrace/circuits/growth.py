"""A plan on no grid: an oval on the start straight, pulled out and pushed in at random."""

from cmath import rect
from math import copysign, radians

from paperrace.chance import Chance
from paperrace.circuits.belt import Belt, Pulley, seat_first, wrap
from paperrace.circuits.sketch import Sketch

MOST_CHANGES = 600
POSTS = 20  # The first changes throw a bend anywhere, which gives the lap its outline.
SLIGHTEST_TURN = radians(29)
# The shortest lap, against the room's length plus its height: with one dent, and with more.
LENGTH = (1.5, 1.62)
SLACK = 1.5  # squares by which one change may shorten the lap
NEARLY = 0.96  # A twisting lap takes as many moves as a longer one.
LAKES = (0.25, 0.65)  # their radii, against the room's shorter side
# The hands of the bends to put into a straight: a bay, a bulge, or a chicane.
FEATURES = ((-1,), (-1,), (1,), (-1, 1), (1, -1))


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
    enough = shortest * chance.between(1, 1.12)
    for n in range(MOST_CHANGES):
        pulleys, moved = _changed(belt, sketch, chance, post=n < POSTS or len(belt.pulleys) < 3)
        if (
            has_place(pulleys[0])  # Most changes fail here, where it is cheap.
            and seat_first(pulleys, moved, radius)
            and all(map(has_place, pulleys[:moved]))
            and (trial := wrap(pulleys, False))
            and trial.length > belt.length - SLACK
            and min(trial.turns) > SLIGHTEST_TURN
            and trial.dash(cosine) >= run
            and trial.dents >= min(belt.dents, sketch.dents)
            and sketch.gaps(trial) is not None
            and trial.keeps_apart(sketch.pitch)
        ):
            belt = trial
            if belt.length > enough and sketch.has_bays(belt):
                break
    return belt if belt.length >= NEARLY * shortest else None


def _changed(belt: Belt, sketch: Sketch, chance: Chance, *, post: bool) -> tuple[list[Pulley], int]:
    """The pulleys after one random change, and how many at the head of the list it touched."""
    first, pitch = chance.below(len(belt.pulleys)), sketch.pitch
    pulley, *others = *belt.pulleys[first:], *belt.pulleys[:first]
    heading, length = belt.straights[first - 1]
    if post:
        x, y = (
            chance.between(pitch / 2, n - pitch / 2) for n in (sketch.room.real, sketch.room.imag)
        )
        return [Pulley(complex(x, y), pitch / 2, sketch.wish(chance)), pulley, *others], 1
    # A bay that deepened at once would leave no room for the next.
    waits = pulley.radius < 0 and belt.dents < sketch.dents
    if not waits and (length < 4 or chance.share() < 0.6):
        hand = copysign(1, pulley.radius)
        way = hand * belt.turns[first] / 2 + chance.between(-1.7, 1.7)
        outward = -1j * hand * heading * rect(pitch * chance.between(0.15, 0.9), way)
        return [Pulley(pulley.centre + outward, pulley.radius, pulley.wish), *others], 1
    hands, added = chance.pick(FEATURES), list[Pulley]()
    for n, hand in enumerate(hands):
        back = length * (n + chance.between(0.25, 0.75)) / len(hands)
        wish = sketch.wish(chance)
        radius = chance.pick((wish, pitch / 2))
        left = hand * (radius - pitch * chance.between(0.2, 0.7))
        place = pulley.point(heading) + heading * complex(-back, left)
        added.insert(0, Pulley(place, hand * radius, wish))
    return [*added, pulley, *others], len(added)
