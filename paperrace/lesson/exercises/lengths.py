"""How long moves are, and how far cars go."""

from math import atan2, degrees

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import (
    WIDEST,
    Drawing,
    Exercise,
    Formula,
    Picture,
    added,
    formula,
    say,
    tied,
)
from paperrace.lesson.exercises.setter import ORIGIN, Setter, arrows_along, pictured, total, trail


def _square(move: Move) -> int:
    return move.across**2 + move.up**2


def _pythagoras(move: Move) -> Formula:
    sign = "=" if move.length.is_integer() else "≈"
    return formula(
        f"√({{}}² + {{}}²) = √{{}} {sign} {{}}", *map(abs, move), _square(move), move.length
    )


def count_moves(setter: Setter) -> Exercise | None:
    speeds = setter.speeds(setter.number(3, 8), 4)
    if not 5 <= sum(speeds) <= WIDEST or max(speeds) == 1:
        return None
    points = trail(Point((WIDEST - sum(speeds)) // 2, 2), (Move(speed, 0) for speed in speeds))
    picture = Picture(ORIGIN, Point(WIDEST, 4), Drawing(arrows_along(points)))
    answers = [len(speeds), sum(speeds)]
    return Exercise(
        say("count_moves"), answers, [added(speeds)], "points", sum(speeds) + 1, picture
    )


def compare_drives(setter: Setter) -> Exercise | None:
    """The car with fewer moves goes a little farther."""
    count, leads = setter.number(4, 5), (setter.number(2, 6), setter.number(0, 4))
    a, b = ([lead + n for n in setter.speeds(count + k, 6)] for k, lead in enumerate(leads))
    if not 0 < sum(a) - sum(b) < 13:
        return None
    first, second = (tied(f"{n}: {', '.join(map(str, own))}") for n, own in (("A", a), ("B", b)))
    return Exercise(
        say("compare_drives", first=first, second=second),
        [sum(a), sum(a) - sum(b)],
        [added(a, "A: "), added(b, "B: "), added([sum(a), -sum(b)])],
        "count_only",
    )


def speed(setter: Setter) -> Exercise | None:
    move = setter.move(9)
    if not (picture := pictured([move])):
        return None
    legs = Drawing(dashed=(ORIGIN, Point(move.across, 0), Point(*move)))
    return Exercise(
        say("speed"),
        [move, move.length],
        [_pythagoras(move)],
        "legs_added",
        sum(map(abs, move)),
        picture._replace(solved=legs),
    )


def distance_and_displacement(setter: Setter) -> Exercise | None:
    moves = setter.drive(3)
    way, distance = total(moves), sum(move.length for move in moves)
    if distance - way.length < 0.3 or not (picture := pictured(moves)):
        return None
    roots = " + ".join(f"√{_square(move)}" for move in moves)
    return Exercise(
        say("distance_and_displacement"),
        [distance, way, way.length],
        [
            formula(f"{roots} ≈ {{}}", distance),
            formula("{} + {} + {} = {}", *moves, way),
            _pythagoras(way),
        ],
        "distance",
        picture=picture._replace(solved=Drawing(dashed=(ORIGIN, Point(*way)))),
    )


def magnitude_and_direction(setter: Setter) -> Exercise | None:
    across, up = move = setter.move(9)
    if min(move) > 0:
        return None
    acute, angle = degrees(atan2(abs(up), abs(across))), degrees(atan2(up, across)) % 360
    turn = "360° −" if across > 0 else "180° −" if up > 0 else "180° +"
    return Exercise(
        say("magnitude_and_direction", move=move),
        [move.length, formula("{}°", round(angle))],
        [
            _pythagoras(move),
            formula("tan α = {}/{}, α ≈ {}°", abs(up), abs(across), round(acute)),
            formula(f"{turn} {{}}° = {{}}°", round(acute), round(angle)),
        ],
        "quadrant",
    )
