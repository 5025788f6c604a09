"""Read four moves, and work out the changes between them."""

from itertools import pairwise

from paperrace.game.race import moves_of
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Material, arrows_along
from paperrace.lesson.phrase import Phrase


def exercise(material: Material) -> Exercise | None:
    if not (points := material.first):
        return None
    moves, arrows = moves_of(points), arrows_along(points)
    changes = [move.change_from(last) for last, move in pairwise(moves)]
    given = Drawing(arrows, sides_tagged=arrows)
    return Exercise(
        Phrase("exercises.changes"),
        points,
        given,
        table={"move": moves, "change": ["–", *changes]},
        for_young=False,
    )
