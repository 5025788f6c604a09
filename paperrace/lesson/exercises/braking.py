"""Braking as hard as the rules allow, on open road."""

from paperrace.game.driving import moves_after
from paperrace.game.geometry import REST, Move
from paperrace.lesson.exercises.exercise import Exercise, added, by_parts, formula, say
from paperrace.lesson.exercises.setter import Setter, trail
from paperrace.lesson.phrase import Phrase


def braking_moves(setter: Setter, move: Move) -> list[Move]:
    """Return the moves that follow until the car stops, if each is the shortest on offer."""
    moves: list[Move] = []
    while True:
        move = min(moves_after(move, setter.rules.changes), key=lambda choice: choice.length)
        if move == REST:
            return moves
        moves.append(move)


def braking_speeds(setter: Setter, speed: int) -> list[int]:
    """Return the lengths of the moves of a car that brakes along a straight."""
    return [move.across for move in braking_moves(setter, Move(speed, 0))]


def braking_rule(setter: Setter) -> Phrase:
    """Return the words that say how hard a car can brake."""
    return say("brakes", most=setter.most_change)


def high_speed(setter: Setter) -> int:
    """Pick a speed from which it takes at least three moves to stop."""
    return 3 * setter.most_change + setter.number(1, 6 if setter.young else 10)


def braking_distance(setter: Setter) -> Exercise:
    """Ask how far a car goes while it stops, and how much room is left."""
    speed = high_speed(setter)
    spare = setter.number(2, 12)
    speeds = braking_speeds(setter, speed)
    distance = sum(speeds)
    return Exercise(
        say("braking_distance", speed=speed, gap=distance + spare, brakes=braking_rule(setter)),
        [distance, spare],
        [added(speeds), added([distance + spare, -distance])],
        "last_move",
        distance + speed,
    )


def safe_speed(setter: Setter) -> Exercise:
    """Ask for the highest speed from which a car can stop within a gap."""
    speed = high_speed(setter)
    safe = braking_speeds(setter, speed)
    unsafe = braking_speeds(setter, speed + 1)
    gap = setter.number(sum(safe), sum(unsafe) - 1)
    return Exercise(
        say("safe_speed", gap=gap, brakes=braking_rule(setter)),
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
    """Ask where a braking car comes to rest."""
    point = setter.point()
    move = setter.slanting_move(3 + 3 * setter.most_change)
    # Five choices brake along one axis at a time, so a slanting move has no one answer.
    if Move(1, 1) not in setter.rules.changes:
        move = setter.chance.pick((Move(move.across, 0), Move(0, move.up)))
    moves = braking_moves(setter, move)
    if len(moves) < 3:
        return None
    end = trail(point, moves)[-1]
    return Exercise(
        say("stopping_point", point=point, move=move, most=setter.most_change),
        [moves[0], end],
        [formula(" → ".join(["{}"] * (len(moves) + 1)), *moves, REST), *by_parts(point, *moves)],
        "last_move",
        end.after(move),
    )


def square_law(setter: Setter) -> Exercise:
    """Ask for the braking distances at two speeds, of which one is a multiple of the other."""
    most = setter.most_change
    slow = most * setter.number(6, 20)
    factor = setter.number(2, 4)
    fast = factor * slow
    distances = [sum(braking_speeds(setter, speed)) for speed in (slow, fast)]
    return Exercise(
        say("square_law", slow=slow, fast=fast, times=factor**2, brakes=braking_rule(setter)),
        distances,
        [
            formula(f"(v − {most}) + (v − {2 * most}) + … + {most} = v(v − {most}) ÷ {2 * most}"),
            formula("{} × {} ÷ {} = {}", slow, slow - most, 2 * most, distances[0]),
            formula("{} × {} ÷ {} = {}", fast, fast - most, 2 * most, distances[1]),
            say("why_square", factor=factor, times=factor**2),
        ],
        "linear",
        factor * distances[0],
    )
