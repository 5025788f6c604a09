"""One group's race: what its pages are about."""

from dataclasses import dataclass, replace

from paperrace.circuits.proof import Circuit
from paperrace.lesson.study import Study
from paperrace.pages.parts.frame import Frame, facts_of
from paperrace.pages.parts.instructions import Instructions
from paperrace.pages.parts.page import PageSetup


@dataclass(frozen=True)
class Heat:
    """`command` makes its sheet again."""

    study: Study
    told: Instructions
    command: str
    number: int | None = None
    names: tuple[str, ...] = ()
    logged: bool = False
    label: str = ""

    @property
    def circuit(self) -> Circuit:
        return self.study.circuit

    def frame(self, setup: PageSetup, title: str) -> Frame:
        facts = facts_of(self.circuit, setup.words, self.logged)
        track = self.circuit.track
        frame = Frame(title, track.name, facts, self.number, command=self.command, label=self.label)
        return replace(frame, handwriting=track.handwriting)
