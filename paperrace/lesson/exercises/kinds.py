"""The kinds of exercise, and which of them make a paper for an age."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from paperrace.chance import Chance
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
STEPS = (1, 2, 3)  # from an easy exercise to a hard one
PAGEFUL = 6  # exercises


class Kind(NamedTuple):
    """A kind of exercise. `draft` makes one, or gives None if its chance numbers don't suit."""

    topic: str
    skill: str  # Two kinds with one skill would give marks for the same thing twice.
    draft: Callable[[Setter], Exercise | None]
    steps: tuple[int, int, int]  # how hard it is in each of the `BANDS`; 0 if it does not suit
    calculator: bool = False
    asks_for_signs: bool = False  # Its answers would be given away if all had the same signs.

    @property
    def name(self) -> str:
        return self.draft.__name__.replace("_", "-")

    def step_at(self, age: int) -> int:
        return self.steps[BANDS.index(band_of(age))]


_LIST = (
    Kind("coordinates", "reading points", coordinates.read_points, (1, 1, 0)),
    Kind("coordinates", "following moves", coordinates.end_point, (2, 1, 0)),
    Kind("coordinates", "multiples", coordinates.steady_drive, (0, 0, 1)),
    Kind("coordinates", "choices", choices.count_choices, (3, 2, 2)),
    Kind("vectors", "reading moves", vectors.read_moves, (1, 1, 0)),
    Kind("vectors", "choices", choices.safe_choice, (2, 0, 0)),
    Kind("vectors", "adding vectors", vectors.sum_and_difference, (0, 1, 0)),
    Kind("vectors", "changes", vectors.changes, (0, 2, 2), asks_for_signs=True),
    Kind("vectors", "multiples", vectors.scalar_multiples, (0, 0, 1)),
    Kind("patterns", "going on", patterns.next_moves, (1, 1, 0)),
    Kind("patterns", "series", patterns.speeding_up, (2, 2, 0)),
    Kind("patterns", "series", patterns.triangular_numbers, (0, 3, 2)),
    Kind("patterns", "series", patterns.constant_acceleration, (0, 0, 3)),
    Kind("lengths", "counting", lengths.count_moves, (1, 0, 0)),
    Kind("lengths", "adding lengths", lengths.compare_drives, (2, 0, 0)),
    Kind("lengths", "Pythagoras", lengths.speed, (0, 2, 0), calculator=True),
    Kind("lengths", "Pythagoras", lengths.magnitude_and_direction, (0, 0, 2), calculator=True),
    Kind("lengths", "Pythagoras", lengths.distance_and_displacement, (0, 3, 2), calculator=True),
    Kind("graphs", "bar charts", graphs.read_graph, (1, 1, 0)),
    Kind("graphs", "bar charts", graphs.graph_distance, (3, 0, 0)),
    Kind("graphs", "bar charts", graphs.average_speed, (0, 2, 0), calculator=True),
    Kind("graphs", "time graphs", graphs.graph_acceleration, (0, 0, 1)),
    Kind("graphs", "time graphs", graphs.velocity_time, (0, 0, 3)),
    Kind("braking", "braking", braking.braking_distance, (2, 2, 1)),
    Kind("braking", "braking", braking.safe_speed, (3, 3, 0)),
    Kind("braking", "braking", braking.stopping_point, (0, 3, 2)),
    Kind("braking", "braking", braking.square_law, (0, 0, 3), calculator=True),
    Kind("reasoning", "following moves", reasoning.work_backward, (3, 2, 1)),
    Kind("reasoning", "changes", reasoning.find_the_mistake, (3, 3, 2), asks_for_signs=True),
    Kind("reasoning", "braking", reasoning.explain_braking, (3, 3, 0)),
    Kind("reasoning", "series", reasoning.par_bound, (0, 0, 3)),
)
KINDS = {kind.name: kind for kind in _LIST}


def kinds_for(age: int, topics: Sequence[str], seed: str) -> list[str]:
    """Pick the kinds of a paper, easiest first, with a third of them at each step.

    No skill and no topic comes twice, unless the topics that were asked for leave no other.
    """
    suitable = [
        kind for kind in _LIST if kind.step_at(age) and (kind.topic in topics or not topics)
    ]
    suitable = Chance("kinds", seed).shuffled(suitable)
    picked: list[Kind] = []

    def drawbacks(kind: Kind, step: int) -> tuple[int, ...]:
        return (
            picked.count(kind),
            sum(other.skill == kind.skill for other in picked),
            sum(other.topic == kind.topic for other in picked),
            abs(kind.step_at(age) - step),
        )

    for n in reversed(range(PAGEFUL)):  # Hard kinds are scarcer, so they choose first.
        step = STEPS[len(STEPS) * n // PAGEFUL]
        picked.append(min(suitable, key=lambda kind: drawbacks(kind, step)))
    return [kind.name for kind in sorted(picked, key=lambda kind: kind.step_at(age))]
