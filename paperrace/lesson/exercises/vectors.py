"""Moves as vectors: reading them, adding them, and the changes between them."""

from itertools import pairwise

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import (
    PART_A,
    Drawing,
    Exercise,
    QuestionPart,
    by_parts,
    counted_across,
    formula,
    say,
)
from paperrace.lesson.exercises.setter import SUPPORT, Setter, pictured, times, total


def read_moves(setter: Setter) -> Exercise | None:
    """Ask for two drawn moves as vectors."""
    moves = setter.drive(2, 5)
    picture = pictured(moves)
    if not picture:
        return None
    (start, middle), (_, end) = picture.given.arrows
    legs = Drawing(dashed=(start, Point(middle.x, start.y), middle, Point(end.x, middle.y), end))
    wrong = Move(*(part + (1 if part > 0 else -1) for part in moves[0]))
    picture = picture._replace(solved=legs)
    parts = [QuestionPart(move) for move in moves]
    working = [say("why_legs")]
    first_step = [counted_across(moves[0])]
    return Exercise(
        say("read_moves"), parts, working, "points", wrong, picture, first_step=first_step
    )


def sum_and_difference(setter: Setter) -> Exercise | None:
    """Ask for u + v and u − v, where v has a negative part."""
    u = setter.slanting_move(7)
    v = setter.slanting_move(7)
    if setter.level == SUPPORT:
        v = v._replace(up=-v.up)
    if min(v) > 0 or u == v:
        return None
    both = total((u, v))
    apart = u.change_from(v)
    working = [formula("{} + {} = {}", u, v, both), formula("{} − {} = {}", u, v, apart)]
    wrong = u.change_from(Move(*map(abs, v)))
    parts = [QuestionPart(both), QuestionPart(apart)]
    question = say("sum_and_difference", u=u, v=v)
    return Exercise(question, parts, working, "minus", wrong, first_step=by_parts(u, v)[:1])


def changes(setter: Setter) -> Exercise | None:
    """Ask for the first of three drawn moves, and for the changes that follow it."""
    moves = setter.drive(3)
    picture = pictured(moves)
    if not picture:
        return None
    steps = [(move, last, move.change_from(last)) for last, move in pairwise(moves)]
    first_change, second_change = (change for _, _, change in steps)
    parts = [
        QuestionPart(moves[0]),
        QuestionPart(first_change, follows=PART_A),
        QuestionPart(second_change),
    ]
    working = [formula("{} − {} = {}", *step) for step in steps]
    wrong = times(-1, first_change)
    first_step = [counted_across(moves[0])]
    return Exercise(say("changes"), parts, working, "order", wrong, picture, first_step=first_step)


def scalar_multiples(setter: Setter) -> Exercise | None:
    """Ask for pu − qv, and for the k that makes ku a given vector."""
    u = setter.slanting_move(5)
    v = setter.slanting_move(5)
    p = setter.number(2, 5)
    q = setter.number(2, 4)
    k = -setter.size(2, 9)
    if p == q:
        return None
    mixed = times(p, u).change_from(times(q, v))
    parallel = times(k, u)
    return Exercise(
        say("scalar_multiples", u=u, v=v, p=p, q=q, far=parallel),
        [QuestionPart(mixed, "both_multiples"), QuestionPart(k)],
        [
            formula("{} − {} = {}", times(p, u), times(q, v), mixed),
            formula("{} = {} × {}", parallel, k, u),
        ],
        "one_part",
        Move(mixed.across, u.up - v.up),
        first_step=[formula("{} × {} = {}", p, u, times(p, u))],
    )
