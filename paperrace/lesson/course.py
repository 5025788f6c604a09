"""A proven track as plain data: all that its pages show, with no solver behind it."""

from dataclasses import dataclass, replace
from functools import cached_property

from paperrace.circuits import grading
from paperrace.circuits.proof import Circuit
from paperrace.circuits.survey import Survey
from paperrace.game.driving import Game
from paperrace.game.race import Lap
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.lesson.debrief import Debrief


@dataclass(frozen=True)
class Course:
    """A track under its rules, with what was proven of it. Only a key needs the `debrief`."""

    track: Track
    rules: Rules
    grade: str
    laps: tuple[Lap, ...]  # a fastest one from each start point
    clean_pars: list[int | None] | None
    lie: Survey
    debrief: Debrief | None

    @cached_property
    def game(self) -> Game:
        return Game(self.track, self.rules)

    @property
    def pars(self) -> list[int]:
        return [len(lap) - 1 for lap in self.laps]

    def time(self, *, logged: bool) -> int:
        """Return the minutes that a game takes."""
        minutes = grading.minutes(max(self.pars), len(self.pars), self.rules, logged)
        return max(round(minutes), 1)


def course_of(circuit: Circuit, debrief: Debrief | None = None) -> Course:
    """Return what the pages need of a circuit."""
    track = replace(circuit.track)  # a copy without its caches, which are large
    rules = circuit.game.rules
    return Course(
        track, rules, circuit.grade, circuit.laps, circuit.clean_pars, circuit.lie, debrief
    )
