"""A set: all that one run prints, as plain data. Every page, count and report is a view of it.

These records, and those within them, are also the stored form of a set. See `storing`.
"""

from dataclasses import dataclass, replace

from paperrace.formats.class_list.pupil import Needs, Pupil
from paperrace.lesson.course import Course
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.exercises.extras import Extra
from paperrace.lesson.puzzles import Puzzle
from paperrace.season.league import League
from paperrace.sets.spec import Spec


@dataclass(frozen=True)
class Group:
    """The pupils of one sheet, ring by ring, by their places in the roster.

    A lone sheet has no number.
    """

    number: int | None
    places: tuple[int, ...]
    label: str = ""  # the teacher's own name for it
    langs: tuple[str, ...] = ()  # in which its pupils need the rules
    large_print: bool = False  # whether one of them needs it

    @property
    def needs(self) -> Needs:
        """For a page that the group shares, which has room for one more language."""
        return Needs(next(iter(self.langs), None), self.large_print)


@dataclass(frozen=True)
class Roster:
    """Everyone, the absent too. With no class list, the pupils have numbers and no names."""

    pupils: tuple[Pupil, ...]
    groups: tuple[Group, ...] = ()

    @property
    def is_named(self) -> bool:
        return any(pupil.name for pupil in self.pupils)

    @property
    def is_levelled(self) -> bool:
        """Whether the teacher has given pupils levels. Then no pupil's page shows any grade."""
        return any(pupil.difficulty for pupil in self.pupils)

    @property
    def present_places(self) -> set[int]:
        return {place for place, pupil in enumerate(self.pupils) if pupil.is_present}

    def members(self, group: Group) -> list[Pupil]:
        return [self.pupils[place] for place in group.places]

    def present(self, group: Group) -> list[Pupil]:
        return [pupil for pupil in self.members(group) if pupil.is_present]

    def names(self, group: Group) -> tuple[str, ...]:
        """Return the names of those who race on a group's sheet, as they are printed."""
        return tuple(filter(None, self.rings(group)))

    def rings(self, group: Group) -> tuple[str, ...]:
        """Return the name on each ring. An absence leaves a ring free, so that nobody moves."""
        if not any(pupil.name for pupil in self.members(group)):
            return ()
        return tuple("" if pupil.absent else pupil.shown for pupil in self.members(group))


@dataclass(frozen=True)
class RaceSheet:
    """One group's race. A given track has no seed."""

    group: Group
    seed: str | None
    code: str
    course: Course


@dataclass(frozen=True)
class Worksheet:
    """One pupil's version of the exercises."""

    place: int
    version: int
    code: str
    exercises: tuple[Exercise, ...]
    extra: Extra | None = None

    def unanswered(self) -> "Worksheet":
        """Return only what the pupil's page shows."""
        exercises = tuple(exercise.unanswered() for exercise in self.exercises)
        extra = Extra(self.extra.question) if self.extra else None
        return replace(self, exercises=exercises, extra=extra)


@dataclass(frozen=True)
class PuzzlePage:
    """With no `place`, the page is the same for everyone."""

    place: int | None
    code: str
    puzzles: tuple[Puzzle, ...]

    def without_grades(self) -> "PuzzlePage":
        puzzles = (replace(puzzle, difficulty="") for puzzle in self.puzzles)
        return replace(self, puzzles=tuple(puzzles))


@dataclass(frozen=True)
class Projected:
    """A lesson's questions for the whole class. Only the teacher's file holds them."""

    starter: Exercise
    examples: tuple[Exercise, ...]
    exit_question: Exercise


@dataclass(frozen=True)
class Part:
    """Papers that share a spec: a lesson of a unit, a pupil's drawing, or else the whole set."""

    spec: Spec
    races: tuple[RaceSheet, ...] = ()
    worksheets: tuple[Worksheet, ...] = ()
    puzzle_pages: tuple[PuzzlePage, ...] = ()
    name: str = ""  # of its worksheets in a unit, such as lesson-2 or test
    unprinted: RaceSheet | None = (
        None  # No page of exercises shows a track, but their JSON has one.
    )
    projected: Projected | None = None


@dataclass(frozen=True)
class PaperSet:
    product: str  # whose module prints it
    name: str  # of its files, unless the teacher gives one
    spec: Spec
    roster: Roster
    parts: tuple[Part, ...]
    league: League | None = None
