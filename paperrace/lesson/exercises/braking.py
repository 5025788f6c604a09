"""Braking as hard as the rules allow, on open road."""

from paperrace.game.driving import moves_after
from paperrace.game.geometry import REST, Move
from paperrace.lesson.exercises.exercise import Exercise, added, by_parts, formula, say
from paperrace.lesson.exercises.setter import Setter, trail
from paperrace.lesson.phrase import Phrase


def slowing(setter: Setter, move: Move) -> list[Move]:
    """The moves that follow, if each is the shortest on offer."""
    moves, changes = [], setter.game.rules.changes
    while (move := min(moves_after(move, changes), key=lambda own: own.length)) != REST:
        moves.append(move)
    return moves


def straight(setter: Setter, speed: int) -> list[int]:
    return [move.across for move in slowing(setter, Move(speed, 0))]


def brakes(setter: Setter) -> Phrase:
    return say("brakes", most=setter.most)


def fast(setter: Setter) -> int:
    """A speed from which it takes at least three moves to stop."""
    return 3 * setter.most + setter.number(1, 6 if setter.young else 10)


def braking_distance(setter: Setter) -> Exercise:
    speed, spare = fast(setter), setter.number(2, 12)
    way = sum(moves := straight(setter, speed))
    return Exercise(
        say("braking_distance", speed=speed, gap=way + spare, brakes=brakes(setter)),
        [way, spare],
        [added(moves), added([way + spare, -way])],
        "last_move",
        way + speed,
    )


def safe_speed(setter: Setter) -> Exercise:
    speed = fast(setter)
    safe, unsafe = straight(setter, speed), straight(setter, speed + 1)
    gap = setter.number(sum(safe), sum(unsafe) - 1)
    return Exercise(
        say("safe_speed", gap=gap, brakes=brakes(setter)),
        [speed, gap - sum(safe)],
        [
            added(safe, f"v = {speed}: "),
            added(unsafe, f"v = {speed + 1}: "),
            added([gap, -sum(safe)]),
        ],
        "first_brake",
        safe[0],
    )


def stopping_point(setter: Setter) -> Exercise | None:
    point, move = setter.point(), setter.move(3 + 3 * setter.most)
    # Five choices brake along one axis at a time, so a slanting move has no one answer.
    if Move(1, 1) not in setter.game.rules.changes:
        move = setter.chance.pick((Move(move.across, 0), Move(0, move.up)))
    if len(moves := slowing(setter, move)) < 3:
        return None
    end = trail(point, moves)[-1]
    return Exercise(
        say("stopping_point", point=point, move=move, most=setter.most),
        [moves[0], end],
        [formula(" → ".join(["{}"] * (len(moves) + 1)), *moves, REST), *by_parts(point, *moves)],
        "last_move",
        end.after(move),
    )


def square_law(setter: Setter) -> Exercise:
    most = setter.most
    speed, factor = most * setter.number(6, 20), setter.number(2, 4)
    speeds = (speed, factor * speed)
    ways = [sum(straight(setter, own)) for own in speeds]
    return Exercise(
        say("square_law", slow=speed, fast=speeds[1], times=factor**2, brakes=brakes(setter)),
        ways,
        [
            formula(f"(v − {most}) + (v − {2 * most}) + … + {most} = v(v − {most}) ÷ {2 * most}"),
            *(
                formula("{} × {} ÷ {} = {}", own, own - most, 2 * most, way)
                for own, way in zip(speeds, ways, strict=True)
            ),
            say("why_square", factor=factor, times=factor**2),
        ],
        "linear",
        factor * ways[0],
    )
