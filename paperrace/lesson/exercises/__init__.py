"""Exercises drawn from a track's model lap. The engine gives the answers."""

from paperrace.game.race import Result
from paperrace.lesson.exercises import changes, choices, position, speed, stopping, three_cars
from paperrace.lesson.exercises.exercise import Exercise, Material
from paperrace.solver.search import Solver

# The easiest first. A new kind is a module with a function `exercise`, and a line here.
KINDS = (
    choices.exercise,
    changes.exercise,
    position.exercise,
    speed.exercise,
    stopping.exercise,
    three_cars.exercise,
)


def exercises(solver: Solver, lap: Result) -> list[Exercise]:
    """One of each kind; fewer only on a track too small to set them."""
    material = Material(solver, lap)
    return [exercise for kind in KINDS if (exercise := kind(material))]
