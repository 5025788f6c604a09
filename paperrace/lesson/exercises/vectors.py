"""Moves as vectors: reading them, adding them, and the changes between them."""

from itertools import pairwise

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise, formula, say, tied
from paperrace.lesson.exercises.setter import Setter, pictured, times, total


def read_moves(setter: Setter) -> Exercise | None:
    moves = setter.drive(2, 5)
    if not (picture := pictured(moves)):
        return None
    (a, b), (_, c) = picture.given.arrows
    legs = Drawing(dashed=(a, Point(b.x, a.y), b, Point(c.x, b.y), c))
    wrong = Move(*(part + (1 if part > 0 else -1) for part in moves[0]))
    picture = picture._replace(solved=legs)
    return Exercise(say("read_moves"), moves, [say("why_legs")], "points", wrong, picture)


def sum_and_difference(setter: Setter) -> Exercise | None:
    u, v = setter.move(7), setter.move(7)
    if min(v) > 0 or u == v:
        return None
    both, apart = total((u, v)), u.change_from(v)
    working = [formula("{} + {} = {}", u, v, both), formula("{} − {} = {}", u, v, apart)]
    wrong = u.change_from(Move(*map(abs, v)))
    return Exercise(say("sum_and_difference", u=u, v=v), [both, apart], working, "minus", wrong)


def changes(setter: Setter) -> Exercise | None:
    moves = setter.drive(3)
    if not (picture := pictured(moves)):
        return None
    steps = [(move, last, move.change_from(last)) for last, move in pairwise(moves)]
    answers = [moves[0], *(change for _, _, change in steps)]
    working = [formula("{} − {} = {}", *step) for step in steps]
    return Exercise(say("changes"), answers, working, "order", times(-1, answers[1]), picture)


def scalar_multiples(setter: Setter) -> Exercise:
    u, v = setter.move(5), setter.move(5)
    p, q, k = setter.number(2, 5), setter.number(2, 4), -setter.number(2, 9)
    mixed, parallel = times(p, u).change_from(times(q, v)), times(k, u)
    return Exercise(
        say(
            "scalar_multiples",
            u=u,
            v=v,
            sum=tied(f"w = {p}u − {q}v"),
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
