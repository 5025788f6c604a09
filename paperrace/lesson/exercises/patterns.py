"""Moves that change in the same way each time, and the sums that they make."""

from paperrace.game.geometry import REST
from paperrace.lesson.exercises.exercise import (
    PART_A,
    Exercise,
    QuestionPart,
    added,
    beginning,
    formula,
    say,
)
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
    working = [say("why_change", move=change)]
    return Exercise(question, parts, working, "same_move", moves[2], first_step=working)


def speeding_up(setter: Setter) -> Exercise:
    """Ask for the last speed and the distance of a car that gains the same on each move."""
    gain = setter.shared_number(1, setter.most_change)
    if setter.young:
        first = setter.number(*setter.for_level((1, 6), (2, 9), (10, 19)))
        count = setter.number(*setter.for_level((4, 4), (4, 5), (5, 6)))
    else:
        first = setter.number(*setter.for_level((10, 19), (11, 29), (31, 59)))
        count = setter.shared_number(*setter.for_level((4, 5), (6, 8), (8, 10)))
    speeds = [first + gain * n for n in range(count)]
    return Exercise(
        say("speeding_up", first=first, n=gain, count=count),
        [QuestionPart(speeds[-1]), QuestionPart(sum(speeds), "add_lengths", follows=PART_A)],
        [added(speeds)],
        "one_more",
        speeds[-1] + gain,
        first_step=[say("step_lengths", lengths=beginning(speeds[:2]))],
    )


def triangular_numbers(setter: Setter) -> Exercise:
    """Ask how far a car gets from rest in some moves, and how many a distance takes."""
    count = setter.size(14, 22) if setter.older else setter.size(10, 13)
    later = count + setter.number(4, 9)
    working = [formula("{} × {} ÷ 2 = {}", n, n + 1, triangle(n)) for n in (count, later)]
    series = formula("1 + 2 + … + n = n(n + 1) ÷ 2")
    return Exercise(
        say("triangular_numbers", count=count, far=triangle(later)),
        [QuestionPart(triangle(count), "series"), QuestionPart(later)],
        [series, *working],
        "no_half",
        2 * triangle(count),
        first_step=[series],
    )


def constant_acceleration(setter: Setter) -> Exercise:
    """Ask for the last move and the displacement of a car that repeats one change."""
    before = setter.slanting_move(6)
    change = setter.change()
    count = setter.size(6, 9)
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
        first_step=[formula("v = {} + {} × {} = …", before, count, change)],
    )
