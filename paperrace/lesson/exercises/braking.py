"""Braking as hard as the rules allow, on open road."""

from collections.abc import Sequence

from paperrace.game.driving import moves_after
from paperrace.game.geometry import REST, Move, Point
from paperrace.lesson.exercises.exercise import (
    PART_A,
    Exercise,
    QuestionPart,
    added,
    beginning,
    by_parts,
    formula,
    say,
)
from paperrace.lesson.exercises.setter import SUPPORT, Setter, trail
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


def first_braking_moves(speeds: Sequence[int]) -> Phrase:
    return say("step_braking", lengths=beginning(speeds[:2]))


def high_speed(setter: Setter) -> int:
    """Pick a speed. All have as many digits, and take about as many moves to stop."""
    if setter.young and setter.most_change == 1:
        return setter.number(*setter.for_level((4, 7), (5, 9), (10, 14)))
    gentle = (6, 9) if setter.most_change == 1 else (7, 12)
    return setter.number(*setter.for_level(gentle, (10, 13 + setter.most_change), (15, 20)))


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
        first_step=[first_braking_moves(speeds)],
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
        first_step=[say("why_speed", speed=speed - 1), added(braking_speeds(setter, speed - 1))],
    )


def stopping_point(setter: Setter) -> Exercise | None:
    """Ask where a braking car comes to rest."""
    most = setter.most_change
    point = setter.point()
    move = setter.slanting_move(4 + 2 * most, least=1 + most)
    if setter.level == SUPPORT:  # It stops in three moves or four, near the origin.
        point = Point(setter.number(1, 3), setter.number(1, 2))
        move = Move(3 * most + setter.number(1, 2), most + setter.number(1, 3))
    # Five choices brake along one axis at a time, so a slanting move has no one answer.
    if Move(1, 1) not in setter.rules.changes:
        move = setter.shared.pick((Move(move.across, 0), Move(0, move.up)))
    moves = braking_moves(setter, move)
    if len(moves) < 3:
        return None
    end = trail(point, moves)[-1]
    steps = by_parts(move, moves[0].change_from(move))
    return Exercise(
        say("stopping_point", point=point, move=move, most=most),
        [QuestionPart(moves[0]), QuestionPart(end, "braking_vectors", follows=PART_A)],
        [formula(" → ".join(["{}"] * (len(moves) + 1)), *moves, REST), *by_parts(point, *moves)],
        "last_move",
        end.after(move),
        first_step=[steps[0] if move.across else steps[1]],
    )


def square_law(setter: Setter) -> Exercise:
    """Ask for the braking distances at two speeds, of which one is a multiple of the other."""
    most = setter.most_change
    factor = setter.shared_number(*setter.for_level((2, 2), (2, 3), (3, 4)))
    slow = most * setter.number(*setter.for_level((15, 22), (15, 30), (31, 44)))
    fast = factor * slow
    short, long = (sum(braking_speeds(setter, speed)) for speed in (slow, fast))
    series = formula(f"(v − {most}) + (v − {2 * most}) + … + {most} = v(v − {most}) ÷ {2 * most}")
    return Exercise(
        say("square_law", slow=slow, fast=fast, times=factor**2, brakes=braking_rule(setter)),
        [QuestionPart(short, "braking_formula"), QuestionPart(long, reason="square")],
        [
            series,
            formula("{} × {} ÷ {} = {}", slow, slow - most, 2 * most, short),
            formula("{} × {} ÷ {} = {}", fast, fast - most, 2 * most, long),
            say("why_square", factor=factor, times=factor**2),
        ],
        "linear",
        factor * short,
        first_step=[series],
    )
