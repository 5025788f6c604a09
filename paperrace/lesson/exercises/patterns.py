"""Moves that change in the same way each time, and the sums that they make."""

from paperrace.game.geometry import REST
from paperrace.lesson.exercises.exercise import PART_A, Exercise, QuestionPart, added, formula, say
from paperrace.lesson.exercises.setter import Setter, times, total


def triangle(n: int) -> int:
    """Return 1 + 2 + … + n."""
    return n * (n + 1) // 2


def next_moves(setter: Setter) -> Exercise | None:
    """Ask for the next two moves of a pattern."""
    first = setter.slanting_move(8)
    change = setter.change()
    moves = [total((first, times(n, change))) for n in range(5)]
    turns_back = first.across * moves[-1].across <= 0 or first.up * moves[-1].up <= 0
    if REST in moves or (setter.young and turns_back):
        return None
    question = say("next_moves", first=first, second=moves[1], third=moves[2])
    parts = [QuestionPart(moves[3]), QuestionPart(moves[4], follows=PART_A)]
    return Exercise(question, parts, [say("why_change", move=change)], "same_move", moves[2])


def speeding_up(setter: Setter) -> Exercise:
    """Ask for the last speed and the distance of a car that gains the same on each move."""
    first = setter.number(2, 9) if setter.young else setter.number(11, 29)
    gain = setter.shared_number(1, setter.most_change)
    count = setter.number(4, 5) if setter.young else setter.shared_number(6, 8)
    speeds = [first + gain * n for n in range(count)]
    return Exercise(
        say("speeding_up", first=first, n=gain, count=count),
        [QuestionPart(speeds[-1]), QuestionPart(sum(speeds), "add_lengths", follows=PART_A)],
        [added(speeds)],
        "one_more",
        speeds[-1] + gain,
    )


def triangular_numbers(setter: Setter) -> Exercise:
    """Ask how far a car gets from rest in some moves, and how many a distance takes."""
    count = setter.number(14, 22) if setter.older else setter.number(10, 13)
    later = count + setter.number(4, 9)
    working = [formula("{} × {} ÷ 2 = {}", n, n + 1, triangle(n)) for n in (count, later)]
    return Exercise(
        say("triangular_numbers", count=count, far=triangle(later)),
        [QuestionPart(triangle(count), "series"), QuestionPart(later)],
        [formula("1 + 2 + … + n = n(n + 1) ÷ 2"), *working],
        "no_half",
        2 * triangle(count),
    )


def constant_acceleration(setter: Setter) -> Exercise:
    """Ask for the last move and the displacement of a car that repeats one change."""
    before = setter.slanting_move(6)
    change = setter.change()
    count = setter.number(6, 9)
    last = total((before, times(count, change)))
    displacement = total((times(count, before), times(triangle(count), change)))
    return Exercise(
        say("constant_acceleration", move=before, change=change, count=count),
        [QuestionPart(last, "multiple"), QuestionPart(displacement, "all_velocities")],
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
