"""A circuit with all that is worked out about it, each part when it is first needed."""

from dataclasses import dataclass
from functools import cached_property

from paperrace.circuits.proof import Circuit
from paperrace.lesson.debrief import Debrief, debrief


@dataclass(frozen=True)
class Study:
    circuit: Circuit

    @cached_property
    def debrief(self) -> Debrief:
        return debrief(self.circuit)
