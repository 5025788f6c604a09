"""The versions of one question: all equally hard, and with answers that differ."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.rules import Rules
from paperrace.lesson.exercises.exercise import Exercise, Formula
from paperrace.lesson.exercises.kinds import KINDS, Kind
from paperrace.lesson.exercises.setter import CORE, SUPPORT, Setter
from paperrace.lesson.phrase import Phrase

FULL_POOL, GOOD_POOL, LEAST_POOL = 36, 12, 6  # versions
DRAFTS = 700  # for one pattern
PATIENCE = 100  # drafts in a row that bring nothing new
PATTERNS, PATTERNS_FOR_LEVEL, PATTERNS_FOR_GOOD_POOL = 200, 12, 3
MOST_SHARE = 0.34  # of a pool, that may have one answer to a part


class Question(NamedTuple):
    """One place on a set's papers. `repeat` counts the earlier questions of its kind."""

    kind: str
    rules: Rules
    age: int
    seed: str
    repeat: int = 0
    level: str = CORE

    @property
    def key(self) -> str:
        return f"{self.seed}\n{self.kind}\n{self.repeat}"


@lru_cache(maxsize=256)
def pool_of(question: Question) -> Sequence[Exercise]:
    """Return the versions of a question.

    A pattern fixes the signs and the counts. Of its drafts, the most that are equally hard stay.
    """
    kind = KINDS[question.kind]
    pool: list[Exercise] = []
    for pattern in range(PATTERNS):
        # Under some rules, a level's ranges leave too few versions.
        level = question.level if pattern < PATTERNS_FOR_LEVEL else CORE
        drafts = _most_alike(kind, question._replace(level=level), pattern)
        pool = max(pool, _varied(drafts), key=len)
        if len(pool) >= (GOOD_POOL if pattern < PATTERNS_FOR_GOOD_POOL else LEAST_POOL):
            return [_labelled(exercise, kind, question.level) for exercise in pool]
    raise RuntimeError(f"no pattern gives versions of {kind.name}")


def _most_alike(kind: Kind, question: Question, pattern: int) -> list[Exercise]:
    """Return the largest group of different drafts that are equally hard."""
    chance = Chance("numbers", question.key, pattern)
    groups = defaultdict[Hashable, list[Exercise]](list)
    last_new = 0
    for tried in range(DRAFTS):
        shared = Chance("pattern", question.key, pattern)
        setter = Setter(question.rules, question.age, chance, shared, question.level)
        if draft := kind.draft(setter):
            group = groups[_hardness(draft, kind)]
            if draft not in group:
                group.append(draft)
                last_new = tried
            if len(group) == FULL_POOL:
                break
        if tried > last_new + PATIENCE:
            break
    return max(groups.values(), key=len, default=[])


def _hardness(exercise: Exercise, kind: Kind) -> Hashable:
    """Return what makes numbers easy or hard: their signs, their digits and the carries."""
    given = list(_numbers_in(exercise.question))
    if picture := exercise.picture:
        given += _numbers_in([arrow.span for arrow in picture.given.arrows[:1]])
    answers = [_look_of_each(_numbers_in(answer)) for answer in exercise.answers]
    if kind.asks_for_signs:
        answers = [
            tuple(sorted(_look_of_each(map(abs, _numbers_in(answer)))))
            for answer in exercise.answers
        ]
    carries = [step.carries for step in exercise.working if isinstance(step, Formula)]
    return _look_of_each(given), tuple(answers), tuple(carries)


def _look_of_each(numbers: Iterable[float]) -> tuple[str, ...]:
    """Return each number with its digits hidden, as in -##.#; nought stays 0."""
    texts = (f"{round(number, 1):g}" for number in numbers)
    return tuple(text if text == "0" else re.sub(r"\d", "#", text) for text in texts)


def _numbers_in(said: object) -> Iterator[float]:
    if isinstance(said, int | float):
        yield said
    elif isinstance(said, Phrase):
        yield from _numbers_in(list(said.values.values()))
    elif isinstance(said, Formula):
        yield from _numbers_in(said.values)
    elif isinstance(said, tuple | list):
        for part in said:
            yield from _numbers_in(part)


def _varied(drafts: list[Exercise]) -> list[Exercise]:
    """Return the drafts without those that would make one answer a good guess."""
    pool = list(drafts)
    while pool:
        counts = Counter(answer for draft in pool for answer in _shown_answers(draft))
        ((commonest, count),) = counts.most_common(1)
        if count <= MOST_SHARE * len(pool):
            break
        pool.remove(next(draft for draft in pool if commonest in _shown_answers(draft)))
    return pool


def _shown_answers(draft: Exercise) -> list[Hashable]:
    """Return each part's number with its answer, as a key would print it."""
    rounded = (
        round(answer, 1) if isinstance(answer, float) else answer for answer in draft.answers
    )
    return list(enumerate(rounded))


def _labelled(draft: Exercise, kind: Kind, level: str) -> Exercise:
    if level != SUPPORT:
        draft = replace(draft, first_step=())
    wrong = None if draft.wrong in draft.answers else draft.wrong
    return replace(draft, kind=kind.name, topic=kind.topic, calculator=kind.calculator, wrong=wrong)
