"""One pupil's exercises: which kinds suit an age, and how a page is dealt from them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.rules import Rules
from paperrace.language import band_of
from paperrace.lesson.exercises import (
    braking,
    choices,
    coordinates,
    graphs,
    lengths,
    patterns,
    reasoning,
    vectors,
)
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.exercises.setter import Setter

BANDS = tuple(map(band_of, (7, 11, 15)))
MARKS = (2, 3, 4)  # for an easy, a medium and a hard exercise
PAGEFUL = 6  # exercises
TRIES = 20_000  # drafts of one kind


class Kind(NamedTuple):
    """A kind of exercise. `draft` makes one, or gives None if its chance numbers don't suit."""

    topic: str
    draft: Callable[[Setter], Exercise | None]
    marks: tuple[int, int, int]  # in each of the `BANDS`; with 0, that band skips the kind

    @property
    def name(self) -> str:
        return self.draft.__name__.replace("_", "-")


KINDS = (
    Kind("coordinates", coordinates.read_points, (2, 2, 0)),
    Kind("coordinates", coordinates.end_point, (3, 2, 0)),
    Kind("coordinates", coordinates.steady_drive, (0, 0, 2)),
    Kind("coordinates", choices.count_choices, (4, 3, 3)),
    Kind("vectors", vectors.read_moves, (2, 2, 0)),
    Kind("vectors", choices.safe_choice, (3, 0, 0)),
    Kind("vectors", vectors.sum_and_difference, (0, 2, 0)),
    Kind("vectors", vectors.changes, (0, 3, 3)),
    Kind("vectors", vectors.scalar_multiples, (0, 0, 2)),
    Kind("patterns", patterns.next_moves, (2, 2, 0)),
    Kind("patterns", patterns.speeding_up, (3, 3, 0)),
    Kind("patterns", patterns.triangular_numbers, (0, 4, 3)),
    Kind("patterns", patterns.constant_acceleration, (0, 0, 4)),
    Kind("lengths", lengths.count_moves, (2, 0, 0)),
    Kind("lengths", lengths.compare_drives, (3, 0, 0)),
    Kind("lengths", lengths.speed, (0, 3, 0)),
    Kind("lengths", lengths.magnitude_and_direction, (0, 0, 3)),
    Kind("lengths", lengths.distance_and_displacement, (0, 4, 3)),
    Kind("graphs", graphs.read_graph, (2, 2, 0)),
    Kind("graphs", graphs.graph_distance, (4, 0, 0)),
    Kind("graphs", graphs.average_speed, (0, 3, 0)),
    Kind("graphs", graphs.graph_acceleration, (0, 0, 2)),
    Kind("graphs", graphs.velocity_time, (0, 0, 4)),
    Kind("braking", braking.braking_distance, (3, 3, 2)),
    Kind("braking", braking.safe_speed, (4, 4, 0)),
    Kind("braking", braking.stopping_point, (0, 4, 3)),
    Kind("braking", braking.square_law, (0, 0, 4)),
    Kind("reasoning", reasoning.work_backward, (4, 3, 2)),
    Kind("reasoning", reasoning.find_the_mistake, (4, 4, 3)),
    Kind("reasoning", reasoning.explain_braking, (4, 4, 0)),
    Kind("reasoning", reasoning.par_bound, (0, 0, 4)),
)


_BY_NAME = {kind.name: kind for kind in KINDS}


def kinds_for(age: int, topics: Sequence[str], seed: str, count: int = PAGEFUL) -> list[str]:
    """Pick the kinds of a set's questions, easiest first.

    A third is of each difficulty, if the topics allow.
    """
    band = BANDS.index(band_of(age))
    suitable = [kind for kind in KINDS if kind.marks[band] and (kind.topic in topics or not topics)]
    suitable = Chance("kinds", seed).shuffled(suitable)
    picked: list[Kind] = []
    for n in range(count):
        marks = MARKS[len(MARKS) * n // count]
        picked.append(
            min(suitable, key=lambda kind: (picked.count(kind), abs(kind.marks[band] - marks)))
        )
    return [kind.name for kind in sorted(picked, key=lambda kind: kind.marks[band])]


def worksheet(kinds: Sequence[str], rules: Rules, age: int, *key: str) -> list[Exercise]:
    """Return an exercise of each kind, with the numbers that the key gives."""
    band = BANDS.index(band_of(age))
    setter = Setter(rules, Chance("exercises", *key), young=band == 0)
    exercises: list[Exercise] = []
    for name in kinds:
        drafts = _drafts(_BY_NAME[name], band, setter)
        exercises.append(next(draft for draft in drafts if draft not in exercises))
    return exercises


def _drafts(kind: Kind, band: int, setter: Setter) -> Iterator[Exercise]:
    for _ in range(TRIES):
        if draft := kind.draft(setter):
            wrong = None if draft.wrong in draft.answers else draft.wrong
            yield replace(
                draft, kind=kind.name, topic=kind.topic, marks=kind.marks[band], wrong=wrong
            )
