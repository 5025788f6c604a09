"""A move's length, by Pythagoras."""

from paperrace.game.geometry import Point
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Material
from paperrace.lesson.phrase import Phrase


def exercise(material: Material) -> Exercise | None:
    slanting = [arrow for arrow in material.fastest if all(arrow.span)] or material.fastest
    if not slanting:
        return None
    tail, tip = arrow = material.chance.pick(slanting[1:8] or slanting)
    (across, up), length = map(abs, arrow.span), arrow.span.length
    working = f"√({across}² + {up}²) = √{across**2 + up**2} {'=' if length.is_integer() else '≈'} "
    legs = Drawing(dashed=(tail, Point(tip.x, tail.y), tip))
    return Exercise(
        Phrase("exercises.speed"), arrow, Drawing([arrow]), legs, [working, length], for_young=False
    )
