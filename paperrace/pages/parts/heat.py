"""One group's race: what its pages are about."""

from dataclasses import dataclass

from paperrace.circuits import grading
from paperrace.lesson.course import Course
from paperrace.lesson.debrief import Debrief
from paperrace.lesson.phrase import Phrase
from paperrace.pages.parts.frame import DOT, Frame, par_of
from paperrace.pages.parts.instructions import Instructions
from paperrace.pages.parts.page import PageSetup
from paperrace.pages.parts.words import Words
from paperrace.render.rich_text import Rich, joined

MOST_CLEAN_PARS = 4  # that are listed one by one; more are given as a range


@dataclass(frozen=True)
class Heat:
    """A course, with its drivers and the words that they are given."""

    course: Course
    told: Instructions
    code: str
    command: str  # which makes its sheet again
    number: int | None = None  # of its sheet in a pack
    names: tuple[str, ...] = ()  # ring by ring; a free one has ""
    logged: bool = False  # whether the drivers keep a log, which takes time
    label: str | Phrase = ""  # what its sheet is called, besides its number
    large_print: bool = False  # whether one of the drivers needs it
    is_levelled: bool = False  # whether its grade could give away the drivers' level

    @property
    def debrief(self) -> Debrief:
        return self.course.debrief

    def frame(self, setup: PageSetup, title: str) -> Frame:
        """Return the head and foot of one of its pages."""
        track = self.course.track
        return Frame(
            title,
            name=track.name,
            facts=self._facts(setup.words),
            number=self.number,
            code=self.code,
            command=self.command,
            label=self.label,
            handwriting=track.handwriting,
        )

    def pace_note(self, words: Words) -> str:
        """Return the small print that says what the playing time assumes."""
        if self.course.pace:
            return words.text("sheet.pace", seconds=self.course.pace.seconds_a_move)
        key = "sheet.pace_logged" if self.logged else "sheet.pace"
        return words.text(key, seconds=grading.SECONDS_A_MOVE, row=grading.SECONDS_A_ROW)

    def _facts(self, words: Words) -> Rich:
        """Return the grade, par and playing time."""
        course = self.course
        facts = []
        if len(course.pars) == 1:
            facts.append(words("sheet.trial"))
        if course.grade:
            facts.append(words(f"grade.{course.grade}"))
        facts.append(par_of(course.pars, course.game.rules, words))
        if course.clean_pars and all(course.clean_pars):
            facts.append(_clean_par(words, [par for par in course.clean_pars if par]))
        facts.append(words("sheet.minutes", n=course.time(logged=self.logged)))
        return joined(facts, DOT)


def _clean_par(words: Words, pars: list[int]) -> Rich:
    if min(pars) == max(pars):
        text = str(pars[0])
    elif len(pars) > MOST_CLEAN_PARS:
        text = f"{min(pars)}–{max(pars)}"
    else:
        text = "/".join(map(str, pars))
    return words("sheet.clean", pars=text)
