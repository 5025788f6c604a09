"""How a class did in each question."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from paperrace.lesson.exercises.exercise import Exercise
from paperrace.sets.marking import Script


class QuestionResult(NamedTuple):
    number: int
    exercise: Exercise  # one version of it
    marks: Sequence[float]  # of each pupil who sat it
    struggling: Sequence[str]  # the names of those with half of its marks or less

    @property
    def mean(self) -> float:
        return fmean(self.marks)

    @property
    def is_for_whole_class(self) -> bool:
        """Whether those who struggled are too many for a small group."""
        return len(self.struggling) > max(len(self.marks) / 3, 1)


def question_results(scripts: Sequence[Script]) -> list[QuestionResult]:
    """Return the result of each question. The absent do not count."""
    marked = [(script.name, script.marks) for script in scripts if script.marks is not None]
    results = []
    for n, exercise in enumerate(scripts[0].worksheet.exercises):
        struggling = [name for name, marks in marked if 2 * marks[n] <= exercise.marks]
        results.append(
            QuestionResult(n + 1, exercise, [marks[n] for _, marks in marked], struggling)
        )
    return results
