"""A circuit with all that is worked out about it, each part when it is first needed."""

from dataclasses import dataclass
from functools import cached_property

from paperrace.circuits.proof import Circuit
from paperrace.lesson.debrief import Debrief, debrief
from paperrace.lesson.exercises import exercises
from paperrace.lesson.exercises.exercise import Exercise


@dataclass(frozen=True)
class Study:
    circuit: Circuit

    @cached_property
    def debrief(self) -> Debrief:
        return debrief(self.circuit)

    @cached_property
    def exercises(self) -> list[Exercise]:
        return exercises(self.circuit.solver, self.debrief.lap)

    def exercises_for(self, young: bool) -> list[Exercise]:
        return [own for own in self.exercises if own.for_young or not young]
