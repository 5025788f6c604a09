"""Finding a mistake, working backward, explaining and proving."""

from itertools import count

from paperrace.game.driving import moves_after
from paperrace.game.geometry import Move
from paperrace.lesson.exercises.braking import brakes, fast, straight
from paperrace.lesson.exercises.coordinates import journey
from paperrace.lesson.exercises.exercise import (
    Drawing,
    Exercise,
    Picture,
    added,
    by_parts,
    formula,
    say,
)
from paperrace.lesson.exercises.patterns import triangle
from paperrace.lesson.exercises.setter import Setter, arrows_along, pictured, times, total


def find_the_mistake(setter: Setter) -> Exercise | None:
    rules, reach = setter.game.rules, setter.most + 1
    moves, turn = [setter.move(3)], setter.number(2, 4)
    change = Move(setter.number(-reach, reach), setter.number(-reach, reach))
    if change in rules.changes:
        return None
    for n in range(2, 5):
        offered = moves_after(moves[-1], rules.changes)
        moves.append(total((moves[-1], change)) if n == turn else setter.chance.pick(offered))
    if not (picture := pictured(moves)):
        return None
    last, move = moves[turn - 2 : turn]
    rule = say(f"rule_{'one' if Move(1, 1) not in rules.changes else 'each'}", most=setter.most)
    working = [say("why_illegal", last=last, move=move), rule]
    return Exercise(say("find_the_mistake"), [turn, change], working, "longest", picture=picture)


def work_backward(setter: Setter) -> Exercise | None:
    if not (found := journey(setter)):
        return None
    points, moves = found
    end, drawn = points[-1], (Drawing(spots=points[-1:]), Drawing(arrows_along(points)))
    wrong = end.after(total(moves.values()))
    return Exercise(
        say("work_backward", point=end, **moves),
        points[:1],
        by_parts(end, *(times(-1, move) for move in reversed(moves.values()))),
        "forward",
        None if setter.young else wrong,
        Picture(*setter.plane, *drawn, axes="plane"),
    )


def explain_braking(setter: Setter) -> Exercise | None:
    way = sum(moves := straight(setter, speed := fast(setter)))
    # Farther than one move, so that the driver's claim is tempting.
    if (gap := way - setter.number(1, 9)) <= speed:
        return None
    return Exercise(
        say("explain_braking", speed=speed, gap=gap, brakes=brakes(setter)),
        [way, way - gap],
        [added(moves), added([way, -gap]), say("why_slow")],
        "at_once",
    )


def par_bound(setter: Setter) -> Exercise:
    """The bound also holds for a first step, for oil and for grass, which all gain less."""
    most, early, far = setter.most, setter.number(4, 7), setter.most * setter.number(30, 200)
    least = next(n for n in count() if most * triangle(n) > far)
    factor = "" if most == 1 else f"{most} × "
    return Exercise(
        say("par_bound", most=most, count=early, far=far),
        [most * triangle(early), least],
        [
            say("why_bound", most=most),
            formula(f"s ≤ {factor}(1 + 2 + … + n) = {factor}n(n + 1) ÷ 2"),
            formula("n = {}: s ≤ {}", early, most * triangle(early)),
            formula("n = {}: s ≤ {} ≤ {}", least - 1, most * triangle(least - 1), far),
            formula("n = {}: s ≤ {}", least, most * triangle(least)),
        ],
        "bound",
    )
