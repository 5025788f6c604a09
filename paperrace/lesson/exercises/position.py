"""Add three moves to a position."""

from paperrace.game.race import moves_of
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Material, arrows_along
from paperrace.lesson.phrase import Phrase


def exercise(material: Material) -> Exercise | None:
    if not (points := material.second[:4]):
        return None
    moves = dict(zip(("first", "second", "third"), moves_of(points), strict=True))
    question = Phrase("exercises.sum", {"point": points[0], **moves})
    solved = Drawing(arrows_along(points))
    return Exercise(question, points, Drawing(spots=points[:1]), solved, points[-1:], axes=True)
