"""Exercises: one paper for a class, with other numbers for each pupil.

`kinds` lists what can be asked, `pools` makes equally hard versions of a question, and each of the
other modules drafts the kinds of one topic.
"""

from collections.abc import Sequence

from paperrace.chance import Chance
from paperrace.game.rules import Rules
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.exercises.pools import Question, pool_of
from paperrace.lesson.exercises.setter import CORE


def questions_of(
    kinds: Sequence[str], rules: Rules, age: int, seed: str, level: str | None = None
) -> list[Question]:
    """Return the questions of a paper, which do not have their numbers yet."""
    return [
        Question(kind, rules, age, seed, kinds[:n].count(kind), level or CORE)
        for n, kind in enumerate(kinds)
    ]


def dealt(question: Question, whose: str | int) -> Exercise:
    """Return a question with the numbers of a pupil's name, or of a version.

    Versions go round the whole pool before any numbers come again.
    """
    pool = pool_of(question)
    if isinstance(whose, str):
        return Chance("dealt", question.key, whose).pick(pool)
    times_round, place = divmod(whose - 1, len(pool))
    return Chance("dealt", question.key, times_round).shuffled(pool)[place]


def another(question: Question, done: Exercise, whose: str) -> Exercise:
    """Return the question with other numbers and other answers than a pupil has had."""
    pool = pool_of(question)
    fresh = [exercise for exercise in pool if set(exercise.answers).isdisjoint(done.answers)]
    others = fresh or [exercise for exercise in pool if exercise.answers != done.answers]
    return Chance("another", question.key, whose).pick(others)
