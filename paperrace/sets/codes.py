"""The code on a paper. It comes from the track or the questions, and from nothing else."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.chance import SEED_LETTERS, Chance
from paperrace.formats.plain_data import to_plain
from paperrace.lesson.course import Course
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.puzzles import Puzzle
from paperrace.sets.content import PaperSet, Part, Roster
from paperrace.sets.spec import Spec

CODE_LENGTH = 6


def race_code(course: Course) -> str:
    return _code([replace(course.track, name="", handwriting=()), course.rules])


def exercises_code(exercises: Sequence[Exercise]) -> str:
    """Return the code of the questions alone, so that it cannot be used to check a guess."""
    return _code([exercise.unanswered() for exercise in exercises])


def puzzles_code(puzzles: Sequence[Puzzle]) -> str:
    return _code([puzzle.unsolved() for puzzle in puzzles])


def named_set(product: str, spec: Spec, roster: Roster, parts: Sequence[Part]) -> PaperSet:
    """Return a set that is named after its seed, or after its codes if the seed is a secret."""
    mark = spec.seed
    if spec.assessed:
        codes = [race.code for part in parts for race in part.races]
        codes += [worksheet.code for part in parts for worksheet in part.worksheets]
        codes += [page.code for part in parts for page in part.puzzle_pages]
        mark = _code(codes)
    name = f"racetrack {mark}" if product == "make" else f"racetrack {product} {mark}"
    return PaperSet(product, name, spec, roster, tuple(parts))


def _code(values: Sequence[Any]) -> str:
    chance = Chance(json.dumps([to_plain(value, type(value)) for value in values]))
    return "".join(chance.pick(SEED_LETTERS) for _ in range(CODE_LENGTH)).upper()
