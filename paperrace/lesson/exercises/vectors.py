"""Moves as vectors: reading them, adding them, and the changes between them."""

from itertools import pairwise

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise, formula, say, unbreakable
from paperrace.lesson.exercises.setter import Setter, pictured, times, total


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
    return Exercise(say("read_moves"), moves, [say("why_legs")], "points", wrong, picture)


def sum_and_difference(setter: Setter) -> Exercise | None:
    """Ask for u + v and u − v, where v has a negative part."""
    u = setter.slanting_move(7)
    v = setter.slanting_move(7)
    if min(v) > 0 or u == v:
        return None
    both = total((u, v))
    apart = u.change_from(v)
    working = [formula("{} + {} = {}", u, v, both), formula("{} − {} = {}", u, v, apart)]
    wrong = u.change_from(Move(*map(abs, v)))
    return Exercise(say("sum_and_difference", u=u, v=v), [both, apart], working, "minus", wrong)


def changes(setter: Setter) -> Exercise | None:
    """Ask for the first of three drawn moves, and for the changes that follow it."""
    moves = setter.drive(3)
    picture = pictured(moves)
    if not picture:
        return None
    steps = [(move, last, move.change_from(last)) for last, move in pairwise(moves)]
    answers = [moves[0], *(change for _, _, change in steps)]
    working = [formula("{} − {} = {}", *step) for step in steps]
    return Exercise(say("changes"), answers, working, "order", times(-1, answers[1]), picture)


def scalar_multiples(setter: Setter) -> Exercise:
    """Ask for pu − qv, and for the k that makes ku a given vector."""
    u = setter.slanting_move(5)
    v = setter.slanting_move(5)
    p = setter.number(2, 5)
    q = setter.number(2, 4)
    k = -setter.number(2, 9)
    mixed = times(p, u).change_from(times(q, v))
    parallel = times(k, u)
    return Exercise(
        say(
            "scalar_multiples",
            u=u,
            v=v,
            sum=unbreakable(f"w = {p}u − {q}v"),
            far=parallel,
        ),
        [mixed, k],
        [
            formula("{} − {} = {}", times(p, u), times(q, v), mixed),
            formula("{} = {} × {}", parallel, k, u),
        ],
        "one_part",
        Move(mixed.across, u.up - v.up),
    )
