"""Brake as hard as can be, on open paper."""

from paperrace.game.driving import moves_after
from paperrace.game.geometry import REST, Line, Move, Point
from paperrace.game.rules import Rules
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Material, arrows_along
from paperrace.lesson.phrase import Phrase


def exercise(material: Material) -> Exercise | None:
    game = material.game
    ways = [(arrow, braking(arrow, game.rules)) for arrow in material.fastest]
    ways = [(arrow, points) for arrow, points in ways if game.track.on_board(points[-1])]
    # Five choices brake along one axis at a time, so a slanting move has no one answer.
    both = Move(1, 1) in game.rules.changes
    ways = [w for w in ways if (both or not all(w[0].span)) and game.track.oil.isdisjoint(w[1])]
    if not ways:
        return None
    arrow, points = min(ways, key=lambda way: way[0].b in material.second)
    question = Phrase("exercises.stopping", {"point": arrow.b, "move": arrow.span})
    solved = Drawing(arrows_along(points))
    return Exercise(question, [*arrow, *points], Drawing([arrow]), solved, points[-1:], axes=True)


def braking(arrow: Line, rules: Rules) -> list[Point]:
    points, move = [arrow.b], arrow.span
    while (move := min(moves_after(move, rules.changes), key=lambda m: m.length)) != REST:
        points.append(points[-1].after(move))
    return points
