"""A set: all that one run prints, as plain data. Every page, count and report is a view of it."""

from dataclasses import dataclass

from paperrace.formats.class_list import Pupil
from paperrace.lesson.course import Course
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.puzzles import Puzzle
from paperrace.sets.spec import Spec


@dataclass(frozen=True)
class Group:
    """The pupils of one sheet, by their places in the roster. A lone sheet has no number."""

    number: int | None
    places: tuple[int, ...]
    label: str = ""  # the teacher's own name for it


@dataclass(frozen=True)
class Roster:
    """Everyone, the absent too. With no class list, the pupils have no names."""

    pupils: tuple[Pupil, ...]
    groups: tuple[Group, ...] = ()

    @property
    def is_named(self) -> bool:
        return any(pupil.name for pupil in self.pupils)

    def members(self, group: Group) -> list[Pupil]:
        return [self.pupils[place] for place in group.places]

    def present(self, group: Group) -> list[Pupil]:
        return [pupil for pupil in self.members(group) if not pupil.absent]

    def names(self, group: Group) -> tuple[str, ...]:
        """Return the names on a group's sheet."""
        return tuple(pupil.name for pupil in self.present(group) if pupil.name)


@dataclass(frozen=True)
class RaceSheet:
    """One group's race. A given track has no seed."""

    group: Group
    seed: str | None
    course: Course


@dataclass(frozen=True)
class Worksheet:
    """One pupil's version of the exercises."""

    place: int
    version: int
    exercises: tuple[Exercise, ...]


@dataclass(frozen=True)
class Practice:
    """The worksheets whose pictures are of one race's track."""

    race: RaceSheet
    worksheets: tuple[Worksheet, ...]


@dataclass(frozen=True)
class PuzzlePage:
    """With no `place`, the page is the same for everyone."""

    place: int | None
    difficulty: str
    puzzles: tuple[Puzzle, ...]


@dataclass(frozen=True)
class Part:
    """Papers that share a spec: a lesson of a unit, a pupil's drawing, or else the whole set."""

    spec: Spec
    races: tuple[RaceSheet, ...] = ()
    practices: tuple[Practice, ...] = ()
    puzzle_pages: tuple[PuzzlePage, ...] = ()


@dataclass(frozen=True)
class PaperSet:
    product: str
    spec: Spec
    roster: Roster
    parts: tuple[Part, ...]
