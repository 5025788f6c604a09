"""Moves that change in the same way each time, and the sums that they make."""

from paperrace.game.geometry import REST
from paperrace.lesson.exercises.exercise import Exercise, added, formula, say
from paperrace.lesson.exercises.setter import Setter, times, total


def triangle(n: int) -> int:
    return n * (n + 1) // 2


def next_moves(setter: Setter) -> Exercise | None:
    first, change = setter.move(6), setter.change()
    moves = [total((first, times(n, change))) for n in range(5)]
    # For the young, neither part passes through nought.
    turns = min(a * b for a, b in zip(first, moves[-1], strict=True)) <= 0
    if REST in moves or turns == setter.young:
        return None
    question = say("next_moves", first=first, second=moves[1], third=moves[2])
    return Exercise(question, moves[3:], [say("why_change", move=change)], "same_move", moves[2])


def speeding_up(setter: Setter) -> Exercise:
    first, gain = setter.number(2, 7), setter.number(1, setter.most)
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
    count, later = setter.number(7, 14), setter.number(15, 24)
    working = [formula("{} × {} ÷ 2 = {}", n, n + 1, triangle(n)) for n in (count, later)]
    return Exercise(
        say("triangular_numbers", count=count, far=triangle(later)),
        [triangle(count), later],
        [formula("1 + 2 + … + n = n(n + 1) ÷ 2"), *working],
        "no_half",
        2 * triangle(count),
    )


def constant_acceleration(setter: Setter) -> Exercise:
    before, change, count = setter.move(6), setter.change(), setter.number(6, 12)
    last = total((before, times(count, change)))
    way = total((times(count, before), times(triangle(count), change)))
    return Exercise(
        say("constant_acceleration", move=before, change=change, count=count),
        [last, way],
        [
            formula("v = {} + {} × {} = {}", before, count, change, last),
            formula("1 + 2 + … + {} = {}", count, triangle(count)),
            formula("s = {} × {} + {} × {} = {}", count, before, triangle(count), change, way),
        ],
        "top_speed",
        times(count, last),
    )
