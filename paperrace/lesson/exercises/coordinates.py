"""Where cars stand."""

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Picture, by_parts, formula, say
from paperrace.lesson.exercises.setter import Setter, arrows_along, times, total, trail


def read_points(setter: Setter) -> Exercise | None:
    a, b = setter.point(), setter.point()
    if a.x == a.y or a.to(b).length < 3 or not (setter.young or min(a) < 0 > min(b)):
        return None
    working = [formula(f"{n}: x = {{}}, y = {{}}", *p) for n, p in (("A", a), ("B", b))]
    picture = Picture(*setter.plane, Drawing(lettered=(a, b)), axes="plane")
    return Exercise(say("read_points"), [a, b], working, "swapped", Point(a.y, a.x), picture)


def journey(setter: Setter) -> tuple[list[Point], dict[str, Move]] | None:
    """Three moves that stay on the grid of coordinates, by their names in a question."""
    moves, (low, high) = setter.drive(3), setter.plane
    points = trail(setter.point(), moves)
    if not all(low.x <= x <= high.x and low.y <= y <= high.y for x, y in points):
        return None
    return points, dict(zip(("first", "second", "third"), moves, strict=True))


def end_point(setter: Setter) -> Exercise | None:
    if not (found := journey(setter)):
        return None
    points, moves = found
    drawn = Drawing(spots=points[:1]), Drawing(arrows_along(points))
    return Exercise(
        say("end_point", point=points[0], **moves),
        points[-1:],
        by_parts(points[0], *moves.values()),
        "from_start",
        points[0].after(moves["third"]),
        Picture(*setter.plane, *drawn, axes="plane"),
    )


def steady_drive(setter: Setter) -> Exercise:
    start, move = setter.point(), setter.move(5)
    count, later = setter.number(3, 7), setter.number(9, 19)
    end, goal = (start.after(times(n, move)) for n in (count, later))
    return Exercise(
        say("steady_drive", point=start, move=move, count=count, goal=goal),
        [end, later],
        [
            formula("{} + {} × {} = {}", start, count, move, end),
            formula("{} − {} = {} = {} × {}", goal, start, start.to(goal), later, move),
        ],
        "no_start",
        Point(*total([move] * count)),
    )
