"""One group's race: what its pages are about."""

from dataclasses import dataclass, replace

from paperrace.lesson.course import Course
from paperrace.lesson.debrief import Debrief
from paperrace.pages.parts.frame import Frame, facts_of
from paperrace.pages.parts.instructions import Instructions
from paperrace.pages.parts.page import PageSetup


@dataclass(frozen=True)
class Heat:
    """`command` makes its sheet again."""

    course: Course
    told: Instructions
    command: str
    number: int | None = None
    names: tuple[str, ...] = ()
    logged: bool = False
    label: str = ""

    @property
    def debrief(self) -> Debrief:
        """Only a course that was proven for a key has one."""
        assert self.course.debrief
        return self.course.debrief

    def frame(self, setup: PageSetup, title: str) -> Frame:
        facts = facts_of(self.course, setup.words, self.logged)
        track = self.course.track
        frame = Frame(title, track.name, facts, self.number, command=self.command, label=self.label)
        return replace(frame, handwriting=track.handwriting)
