"""One pupil's exercises: which kinds suit an age, and how a page is dealt from them."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.driving import Game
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
MARKS = (2, 3, 4)
PAGEFUL = 6
TRIES = 600


class Kind(NamedTuple):
    """`draft` gives None if its chance numbers don't suit. A band with no marks skips the kind."""

    topic: str
    draft: Callable[[Setter], Exercise | None]
    marks: tuple[int, int, int]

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


def worksheet(
    game: Game,
    age: int,
    topics: Sequence[str],
    key: tuple[object, ...],
    count: int | None = None,
) -> list[Exercise]:
    """A version, easiest first. A third is of each difficulty, as far as the topics allow."""
    band, chance = BANDS.index(band_of(age)), Chance("exercises", *key)
    setter = Setter(game, chance, young=band == 0)
    kinds = [kind for kind in KINDS if kind.marks[band] and (kind.topic in topics or not topics)]
    count, dealt = PAGEFUL if count is None else count, list[Exercise]()
    kinds = _in_turn(kinds, band, key)
    for n in range(count):
        marks, used = MARKS[len(MARKS) * n // count], Counter(own.kind for own in dealt)
        ranked = sorted(kinds, key=lambda kind: (used[kind.name], abs(kind.marks[band] - marks)))
        # A track may have no room for a kind, and then the next takes its place.
        drafts = (_drafted(kind, band, setter) for kind in ranked for _ in range(TRIES))
        if fresh := next((own for own in drafts if own and own not in dealt), None):
            dealt.append(fresh)
    return sorted(dealt, key=lambda own: own.marks)


def _in_turn(kinds: Sequence[Kind], band: int, key: tuple[object, ...]) -> list[Kind]:
    """If the key ends in a pupil's number, the next pupil gets the next kinds, so none is rare."""
    pupil, shared = (key[-1], key[:-1]) if key and isinstance(key[-1], int) else (0, key)
    shuffled, ordered = Chance("kinds", *shared).shuffled(kinds), list[Kind]()
    for marks in MARKS:
        alike = deque(kind for kind in shuffled if kind.marks[band] == marks)
        alike.rotate(-pupil * (PAGEFUL // len(MARKS)))
        ordered += alike
    return ordered


def _drafted(kind: Kind, band: int, setter: Setter) -> Exercise | None:
    if not (own := kind.draft(setter)):
        return None
    wrong = None if own.wrong in own.answers else own.wrong
    return replace(own, kind=kind.name, topic=kind.topic, marks=kind.marks[band], wrong=wrong)
