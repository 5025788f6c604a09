"""Where cars stand."""

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import (
    Drawing,
    Exercise,
    Picture,
    QuestionPart,
    by_parts,
    formula,
    say,
)
from paperrace.lesson.exercises.setter import SUPPORT, Setter, arrows_along, times, trail


def read_points(setter: Setter) -> Exercise | None:
    """Ask for the coordinates of two points, A and B."""
    a = setter.point()
    b = setter.point()
    needs_a_minus = not setter.young and setter.level != SUPPORT
    if a.x == a.y or a.to(b).length < 3 or (needs_a_minus and max(min(a), min(b)) > 0):
        return None
    working = [formula("A: x = {}, y = {}", *a), formula("B: x = {}, y = {}", *b)]
    picture = Picture(*setter.plane, Drawing(lettered=(a, b)), axes="plane")
    return Exercise(
        say("read_points"),
        [QuestionPart(a), QuestionPart(b)],
        working,
        "swapped",
        Point(a.y, a.x),
        picture,
        first_step=[formula("A: x = {}, y = …", a.x)],
    )


def try_journey(setter: Setter) -> tuple[list[Point], dict[str, Move]] | None:
    """Drive three moves. If they stay on the plane, return the points and the named moves."""
    start = setter.point()
    moves = setter.drive(3)
    points = trail(start, moves)
    low, high = setter.plane
    if not all(low.x <= x <= high.x and low.y <= y <= high.y for x, y in points):
        return None
    return points, dict(zip(("first", "second", "third"), moves, strict=True))


def end_point(setter: Setter) -> Exercise | None:
    """Ask where a car is after three moves."""
    journey = try_journey(setter)
    if not journey:
        return None
    points, moves = journey
    given = Drawing(spots=[points[0]])
    solved = Drawing(arrows_along(points))
    return Exercise(
        say("end_point", point=points[0], **moves),
        [QuestionPart(points[-1], "add_moves")],
        by_parts(points[0], *moves.values()),
        "from_start",
        points[0].after(moves["third"]),
        Picture(*setter.plane, given, solved, axes="plane"),
        first_step=[say("step_after_first", point=points[1])],
    )


def steady_drive(setter: Setter) -> Exercise:
    """Ask where a car that repeats one move gets to, and when it reaches a goal."""
    start = setter.point()
    move = setter.slanting_move(5, least=2)
    count = setter.size(3, 7)
    later = setter.size(11, 19)
    end = start.after(times(count, move))
    goal = start.after(times(later, move))
    return Exercise(
        say("steady_drive", point=start, move=move, count=count, goal=goal),
        [QuestionPart(end, "multiple"), QuestionPart(later)],
        [
            formula("{} + {} × {} = {}", start, count, move, end),
            formula("{} − {} = {} = {} × {}", goal, start, start.to(goal), later, move),
        ],
        "no_start",
        Point(*times(count, move)),
        first_step=[formula("{} × {} = {}", count, move, times(count, move))],
    )
