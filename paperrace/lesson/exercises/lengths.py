"""How long moves are, and how far cars go."""

from math import atan2, degrees

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import (
    PART_A,
    PART_B,
    WIDEST,
    Drawing,
    Exercise,
    Formula,
    Picture,
    QuestionPart,
    added,
    beginning,
    counted_across,
    formula,
    say,
    unbreakable,
)
from paperrace.lesson.exercises.setter import (
    ORIGIN,
    SUPPORT,
    Setter,
    arrows_along,
    pictured,
    total,
    trail,
)


def _length_squared(move: Move) -> int:
    return move.across**2 + move.up**2


def _pythagoras(move: Move) -> Formula:
    """Return the working for a move's length."""
    sign = "=" if move.length.is_integer() else "≈"
    return formula(
        f"√({{}}² + {{}}²) = √{{}} {sign} {{}}", *map(abs, move), _length_squared(move), move.length
    )


def _rounds_alike(lengths: list[float]) -> bool:
    """Return whether a sum comes to the same tenth, however early its terms are rounded."""
    sums = [sum(round(length, places) for length in lengths) for places in (1, 2, 9)]
    is_near_a_half = any(abs(10 * length_sum % 1 - 0.5) < 0.01 for length_sum in sums)
    return len({round(length_sum, 1) for length_sum in sums}) == 1 and not is_near_a_half


def count_moves(setter: Setter) -> Exercise | None:
    """Ask how many moves a straight drive has, and how far it goes."""
    speeds = setter.speeds(setter.size(4, 7), 4)
    if not 5 <= sum(speeds) <= WIDEST or max(speeds) == 1:
        return None
    points = trail(Point((WIDEST - sum(speeds)) // 2, 2), (Move(speed, 0) for speed in speeds))
    picture = Picture(ORIGIN, Point(WIDEST, 4), Drawing(arrows_along(points)))
    parts = [QuestionPart(len(speeds)), QuestionPart(sum(speeds))]
    return Exercise(
        say("count_moves"),
        parts,
        [added(speeds)],
        "points",
        sum(speeds) + 1,
        picture,
        first_step=[say("step_lengths", lengths=beginning(speeds[:2]))],
    )


def compare_drives(setter: Setter) -> Exercise | None:
    """Ask how far two cars go. A has one move fewer than B, but goes a little farther."""
    count = setter.scaled(setter.shared_number(4, 5))
    boost_a = setter.size(2, 4)
    boost_b = setter.size(0, 3)
    speeds_a = [boost_a + speed for speed in setter.speeds(count, 5)]
    speeds_b = [boost_b + speed for speed in setter.speeds(count + 1, 5)]
    lead = sum(speeds_a) - sum(speeds_b)
    if not 0 < lead < 10:
        return None
    first = unbreakable("A: " + ", ".join(map(str, speeds_a)))
    second = unbreakable("B: " + ", ".join(map(str, speeds_b)))
    return Exercise(
        say("compare_drives", first=first, second=second),
        [QuestionPart(sum(speeds_a)), QuestionPart(lead, "other_car", follows=PART_A)],
        [added(speeds_a, "A: "), added(speeds_b, "B: "), added([sum(speeds_a), -sum(speeds_b)])],
        "count_only",
        first_step=[formula("A: {} + {} + …", *speeds_a[:2])],
    )


def speed(setter: Setter) -> Exercise | None:
    """Ask for a drawn move and its length."""
    move = setter.slanting_move(9, least=2)
    picture = pictured([move])
    if not picture:
        return None
    legs = Drawing(dashed=(ORIGIN, Point(move.across, 0), Point(*move)))
    return Exercise(
        say("speed"),
        [QuestionPart(move), QuestionPart(move.length, "pythagoras", follows=PART_A)],
        [_pythagoras(move)],
        "legs_added",
        sum(map(abs, move)),
        picture._replace(solved=legs),
        first_step=[counted_across(move)],
    )


def distance_and_displacement(setter: Setter) -> Exercise | None:
    """Ask for the distance of a drive, and for its displacement with that vector's length."""
    moves = setter.drive(3)
    displacement = total(moves)
    distance = sum(move.length for move in moves)
    if distance - displacement.length < 0.15 or not _rounds_alike([move.length for move in moves]):
        return None
    picture = pictured(moves)
    if not picture:
        return None
    roots = " + ".join(f"√{_length_squared(move)}" for move in moves)
    return Exercise(
        say("distance_and_displacement"),
        [
            QuestionPart(distance, "each_length"),
            QuestionPart(displacement),
            QuestionPart(displacement.length, follows=PART_B),
        ],
        [
            formula(f"{roots} ≈ {{}}", distance),
            formula("{} + {} + {} = {}", *moves, displacement),
            _pythagoras(displacement),
        ],
        "distance",
        picture=picture._replace(solved=Drawing(dashed=(ORIGIN, Point(*displacement)))),
        first_step=[_pythagoras(moves[0])],
    )


def magnitude_and_direction(setter: Setter) -> Exercise | None:
    """Ask for the length and the angle of a move outside the first quadrant."""
    move = setter.slanting_move(9, least=2)
    if setter.level == SUPPORT:
        move = move._replace(across=-move.across)
    across, up = move
    acute = degrees(atan2(abs(up), abs(across)))
    # An angle near a half could round either way, if the tangent was rounded first.
    if (across > 0 and up > 0) or abs(across) == abs(up) or abs(acute % 1 - 0.5) < 0.2:
        return None
    angle = degrees(atan2(up, across)) % 360
    if across > 0:
        from_axis = "360° −"
    elif up > 0:
        from_axis = "180° −"
    else:
        from_axis = "180° +"
    return Exercise(
        say("magnitude_and_direction", move=move),
        [
            QuestionPart(move.length, "pythagoras"),
            QuestionPart(formula("{}°", round(angle)), "tangent"),
        ],
        [
            _pythagoras(move),
            formula("tan α = {}/{}, α ≈ {}°", abs(up), abs(across), round(acute)),
            formula(f"{from_axis} {{}}° = {{}}°", round(acute), round(angle)),
        ],
        "quadrant",
        first_step=[formula("√({}² + {}²) = …", abs(across), abs(up))],
    )
