"""Moves that change in the same way each time, and the sums that they make."""

from paperrace.game.geometry import REST
from paperrace.lesson.exercises.exercise import Exercise, added, formula, say
from paperrace.lesson.exercises.setter import Setter, times, total


def triangle(n: int) -> int:
    """Return 1 + 2 + … + n."""
    return n * (n + 1) // 2


def next_moves(setter: Setter) -> Exercise | None:
    """Ask for the next two moves of a pattern."""
    first = setter.slanting_move(6)
    change = setter.change()
    moves = [total((first, times(n, change))) for n in range(5)]
    reaches_nought = first.across * moves[-1].across <= 0 or first.up * moves[-1].up <= 0
    suits_age = not reaches_nought if setter.young else reaches_nought
    if REST in moves or not suits_age:
        return None
    question = say("next_moves", first=first, second=moves[1], third=moves[2])
    return Exercise(question, moves[3:], [say("why_change", move=change)], "same_move", moves[2])


def speeding_up(setter: Setter) -> Exercise:
    """Ask for the last speed and the distance of a car that gains the same on each move."""
    first = setter.number(2, 7)
    gain = setter.number(1, setter.most_change)
    count = setter.number(4, 6) if setter.young else setter.number(6, 10)
    speeds = [first + gain * n for n in range(count)]
    return Exercise(
        say("speeding_up", first=first, gain=gain, count=count),
        [speeds[-1], sum(speeds)],
        [added(speeds)],
        "one_more",
        speeds[-1] + gain,
    )


def triangular_numbers(setter: Setter) -> Exercise:
    """Ask how far a car gets from rest in some moves, and how many a distance takes."""
    count = setter.number(7, 14)
    later = setter.number(15, 24)
    working = [formula("{} × {} ÷ 2 = {}", n, n + 1, triangle(n)) for n in (count, later)]
    return Exercise(
        say("triangular_numbers", count=count, far=triangle(later)),
        [triangle(count), later],
        [formula("1 + 2 + … + n = n(n + 1) ÷ 2"), *working],
        "no_half",
        2 * triangle(count),
    )


def constant_acceleration(setter: Setter) -> Exercise:
    """Ask for the last move and the displacement of a car that repeats one change."""
    before = setter.slanting_move(6)
    change = setter.change()
    count = setter.number(6, 12)
    last = total((before, times(count, change)))
    displacement = total((times(count, before), times(triangle(count), change)))
    return Exercise(
        say("constant_acceleration", move=before, change=change, count=count),
        [last, displacement],
        [
            formula("v = {} + {} × {} = {}", before, count, change, last),
            formula("1 + 2 + … + {} = {}", count, triangle(count)),
            formula(
                "s = {} × {} + {} × {} = {}", count, before, triangle(count), change, displacement
            ),
        ],
        "top_speed",
        times(count, last),
    )
