"""Finding a mistake, working backward, explaining and proving."""

from itertools import count

from paperrace.game.driving import moves_after
from paperrace.game.geometry import Move
from paperrace.lesson.exercises.braking import (
    braking_rule,
    braking_speeds,
    first_braking_moves,
    high_speed,
)
from paperrace.lesson.exercises.coordinates import try_journey
from paperrace.lesson.exercises.exercise import (
    PART_A,
    Drawing,
    Exercise,
    Picture,
    QuestionPart,
    added,
    beginning,
    by_parts,
    formula,
    say,
)
from paperrace.lesson.exercises.patterns import triangle
from paperrace.lesson.exercises.setter import (
    ORIGIN,
    SUPPORT,
    Setter,
    arrows_along,
    pictured,
    times,
    total,
)


def find_the_mistake(setter: Setter) -> Exercise | None:
    """Ask which of four drawn moves breaks the rules, and by what change."""
    changes = setter.rules.changes
    moves = [setter.drawn_move(3)]
    bad_turn = setter.number(2, 4)
    reach = setter.most_change + 1
    bad_change = Move(setter.number(-reach, reach), setter.number(-reach, reach))
    if bad_change in changes:
        return None
    for turn in (2, 3, 4):
        if turn == bad_turn:
            moves.append(total((moves[-1], bad_change)))
        else:
            moves.append(setter.chance.pick(moves_after(moves[-1], changes)))
    last, move = moves[bad_turn - 2 : bad_turn]
    principal = ORIGIN.after(total(moves[: bad_turn - 1])).after(last)
    picture = pictured(moves, room_for=[principal])
    if not picture:
        return None
    rule = say("rule_each" if Move(1, 1) in changes else "rule_one", most=setter.most_change)
    return Exercise(
        say("find_the_mistake", rule=rule),
        [QuestionPart(bad_turn), QuestionPart(bad_change, "two_moves", follows=PART_A)],
        [say("why_illegal", last=last, move=move, change=bad_change)],
        "longest",
        picture=picture._replace(solved=Drawing(rings=[principal])),
        first_step=[say("step_first_move", move=moves[0])],
    )


def work_backward(setter: Setter) -> Exercise | None:
    """Ask where a car began, given its three moves and where it ended."""
    journey = try_journey(setter)
    if not journey:
        return None
    points, moves = journey
    end = points[-1]
    given = Drawing(spots=[end])
    solved = Drawing(arrows_along(points))
    return Exercise(
        say("work_backward", point=end, **moves),
        [QuestionPart(points[0], "undo_moves")],
        by_parts(end, *(times(-1, move) for move in reversed(moves.values()))),
        "forward",
        None if setter.young else end.after(total(moves.values())),
        Picture(*setter.plane, given, solved, axes="plane"),
        first_step=[say("step_before_last", point=points[-2])],
    )


def explain_braking(setter: Setter) -> Exercise | None:
    """Ask why a driver who claims to have room cannot stop in time."""
    speed = high_speed(setter)
    if setter.young and setter.level == SUPPORT:
        speed += 2  # From less, a car stops too soon for any claim to be tempting.
    speeds = braking_speeds(setter, speed)
    distance = sum(speeds)
    gap = distance - setter.number(*setter.for_level((1, 5), (1, 9), (1, 9)))
    # Farther than one move, so that the driver's claim is tempting.
    if gap <= speed:
        return None
    return Exercise(
        say("explain_braking", speed=speed, gap=gap, brakes=braking_rule(setter)),
        [
            QuestionPart(distance, "braking_moves"),
            QuestionPart(distance - gap, reason="slow", follows=PART_A),
        ],
        [added(speeds), added([distance, -gap]), say("why_slow")],
        "at_once",
        first_step=[first_braking_moves(speeds)],
    )


def par_bound(setter: Setter) -> Exercise:
    """Ask how far a car can get in some moves, and so for the fewest that a distance needs.

    The bound also holds for a first step, for oil and for grass, which all gain less.
    """
    most = setter.most_change
    early = setter.size(5, 9)
    far = most * setter.size(100, 300)
    least = next(n for n in count() if most * triangle(n) > far)
    factor = "" if most == 1 else f"{most} × "
    return Exercise(
        say("par_bound", most=most, count=early, far=far),
        [QuestionPart(most * triangle(early)), QuestionPart(least, "bound", reason="bound")],
        [
            say("why_bound", reach="n" if most == 1 else f"{most}n"),
            formula(f"s ≤ {factor}(1 + 2 + … + n) = {factor}n(n + 1) ÷ 2"),
            formula("n = {}: s ≤ {}", early, most * triangle(early)),
            formula("n = {}: s ≤ {} ≤ {}", least - 1, most * triangle(least - 1), far),
            formula("n = {}: s ≤ {}", least, most * triangle(least)),
        ],
        "bound",
        first_step=[say("step_longest", lengths=beginning([most, 2 * most, 3 * most]))],
    )
