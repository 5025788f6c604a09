"""Braking as hard as the rules allow, on open road."""

from paperrace.game.driving import moves_after
from paperrace.game.geometry import REST, Move
from paperrace.lesson.exercises.exercise import (
    PART_A,
    Exercise,
    QuestionPart,
    added,
    by_parts,
    formula,
    say,
)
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
    return list(range(speed - setter.most_change, 0, -setter.most_change))


def braking_rule(setter: Setter) -> Phrase:
    """Return the words that say how hard a car can brake."""
    return say("brakes", n=setter.most_change)


def high_speed(setter: Setter) -> int:
    """Pick a speed. All have as many digits, and take about as many moves to stop."""
    if setter.young and setter.most_change == 1:
        return setter.number(5, 9)
    return setter.number(10, 13 + setter.most_change)


def braking_distance(setter: Setter) -> Exercise:
    """Ask how far a car goes while it brakes, and how much room is left."""
    speed = high_speed(setter)
    spare = setter.number(2, 9)
    speeds = braking_speeds(setter, speed)
    distance = sum(speeds)
    return Exercise(
        say("braking_distance", speed=speed, gap=distance + spare, brakes=braking_rule(setter)),
        [QuestionPart(distance, "braking_moves"), QuestionPart(spare, follows=PART_A)],
        [added(speeds), added([distance + spare, -distance])],
        "last_move",
        distance + speed,
    )


def safe_speed(setter: Setter) -> Exercise | None:
    """Ask for the highest speed from which a car can stop within a gap."""
    speed = high_speed(setter)
    safe = braking_speeds(setter, speed)
    unsafe = braking_speeds(setter, speed + 1)
    gap = setter.number(sum(safe) + 1, sum(unsafe))
    if gap == sum(unsafe):
        return None
    return Exercise(
        say("safe_speed", gap=gap, brakes=braking_rule(setter)),
        [QuestionPart(speed, "trial"), QuestionPart(gap - sum(safe), follows=PART_A)],
        [
            say("why_speed", speed=speed),
            added(safe),
            say("why_too_fast", speed=speed + 1),
            added(unsafe),
            added([gap, -sum(safe)]),
        ],
        "first_brake",
        safe[0],
    )


def stopping_point(setter: Setter) -> Exercise | None:
    """Ask where a braking car comes to rest."""
    most = setter.most_change
    point = setter.point()
    move = setter.slanting_move(4 + 2 * most, least=1 + most)
    # Five choices brake along one axis at a time, so a slanting move has no one answer.
    if Move(1, 1) not in setter.rules.changes:
        move = setter.shared.pick((Move(move.across, 0), Move(0, move.up)))
    moves = braking_moves(setter, move)
    if len(moves) < 3:
        return None
    end = trail(point, moves)[-1]
    return Exercise(
        say("stopping_point", point=point, move=move, most=most),
        [QuestionPart(moves[0]), QuestionPart(end, "braking_vectors", follows=PART_A)],
        [formula(" → ".join(["{}"] * (len(moves) + 1)), *moves, REST), *by_parts(point, *moves)],
        "last_move",
        end.after(move),
    )


def square_law(setter: Setter) -> Exercise:
    """Ask for the braking distances at two speeds, of which one is a multiple of the other."""
    most = setter.most_change
    factor = setter.shared_number(2, 3)
    slow = most * setter.number(15, 30)
    fast = factor * slow
    short, long = (sum(braking_speeds(setter, speed)) for speed in (slow, fast))
    return Exercise(
        say("square_law", slow=slow, fast=fast, times=factor**2, brakes=braking_rule(setter)),
        [QuestionPart(short, "braking_formula"), QuestionPart(long, reason="square")],
        [
            formula(f"(v − {most}) + (v − {2 * most}) + … + {most} = v(v − {most}) ÷ {2 * most}"),
            formula("{} × {} ÷ {} = {}", slow, slow - most, 2 * most, short),
            formula("{} × {} ÷ {} = {}", fast, fast - most, 2 * most, long),
            say("why_square", factor=factor, times=factor**2),
        ],
        "linear",
        factor * short,
    )
