"""The teacher's notes for a unit: a page about the whole, and one for each lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from paperrace.language import for_band
from paperrace.lesson.unit import Lesson
from paperrace.pages.parts import flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.rich_text import Rich, joined, marked, rich

SIZE = 10.5
MINUTES_WIDTH = 17  # before each step


class Run(NamedTuple):
    """Handouts of one kind, one after another in the pupils' file."""

    what: str
    first: int  # page
    last: int
    pieces: int  # of paper
    both_sides: Sequence[tuple[int, int]]  # the first and last pages that are printed so


class Prepared(NamedTuple):
    """A lesson, with where its pages are in the two files."""

    lesson: Lesson
    runs: Sequence[Run]
    places: Mapping[str, int]  # the first page of each of its parts in the teacher's file


def notes_pages(setup: PageSetup, frame: Frame, lessons: Sequence[Prepared]) -> list[list[Page]]:
    """Return the pages of the overview, in this frame, and then those of each lesson."""
    words = setup.words
    notes = _Notes(setup)
    pages = [flow.further_pages(setup, frame, 1, notes.overview(lessons))]
    for number, prepared in enumerate(lessons, 1):
        time = words("sheet.minutes", n=sum(prepared.lesson.minutes))
        title = lesson_title(setup, number, prepared.lesson)
        frame = replace(frame, title=title, name="", facts=time)
        pages.append(flow.further_pages(setup, frame, 1, notes.plan(prepared)))
    return pages


def lesson_title(setup: PageSetup, number: int, lesson: Lesson) -> str:
    words = setup.words
    return words.text("unit.lesson", n=number, title=words.text(f"unit.{lesson.name}"))


class _Notes:
    """Sets the words of `unit.toml` in one column."""

    def __init__(self, setup: PageSetup) -> None:
        self.setup = setup
        self.words = setup.words
        self.width = setup.paper.inside
        self.size = setup.size_for_paper(SIZE)

    def overview(self, lessons: Sequence[Prepared]) -> list[Block]:
        """Return what the unit is about, and each lesson's aims and handouts."""
        blocks = self._paragraph(self.words("unit.about"))
        for number, prepared in enumerate(lessons, 1):
            title = lesson_title(self.setup, number, prepared.lesson)
            aims = self._paragraph(joined(self._items(f"{prepared.lesson.name}_aims"), " "))
            blocks += self._section(title, aims + self._listed(self._what_to_print(prepared)))
        caveat = self._paragraph(self.words("unit.caveat_text"))
        return blocks + self._section(self.words.text("unit.caveat"), caveat)

    def plan(self, prepared: Prepared) -> list[Block]:
        """Return the plan of one lesson."""
        words = self.words
        lesson = prepared.lesson
        mistakes = [*self._items(f"{lesson.name}_mistakes"), words(f"unit.{lesson.name}_slip")]
        answers = [
            words(f"unit.answers_{part}", page=page)
            for part, page in prepared.places.items()
            if part != "show"  # which is for the projector
        ]
        sections = {
            "aims": self._listed(self._items(f"{lesson.name}_aims")),
            "to_print": self._listed(self._what_to_print(prepared)),
            "projector": self._paragraph(words(f"unit.{lesson.name}_projector", **prepared.places)),
            "timings": self._timed_steps(lesson),
            "mistakes": self._listed(mistakes),
            "answers": self._listed(answers),
            "supports": self._listed([rich(name) for name in lesson.standards[words.band]]),
        }
        blocks = []
        for key, body in sections.items():
            blocks += self._section(words.text(f"unit.{key}"), body)
        return blocks

    def _timed_steps(self, lesson: Lesson) -> list[Block]:
        """Return each step after the minutes at which it begins and ends."""
        times = pairwise(accumulate(lesson.minutes, initial=0))
        indent = MINUTES_WIDTH * self.size / SIZE
        blocks = []
        for (begin, end), step in zip(times, self._items(f"{lesson.name}_steps"), strict=True):
            blocks += flow.paragraph(
                self.setup, step, self.size, self.width, bullet=f"{begin}–{end}", indent=indent
            )
        return blocks

    def _what_to_print(self, prepared: Prepared) -> list[Rich]:
        """Return for each kind of handout which pages to print, and on how many sides."""
        sentences = []
        for run in prepared.runs:
            page_count = run.last - run.first + 1
            if page_count == 1:
                key = "unit.one_page"
            elif page_count == run.pieces:
                key = "unit.one_side"
            elif page_count == 2 * run.pieces:
                key = "unit.both_sides"
            else:
                key = "unit.some_sides"
            runs = ", ".join(f"{first}–{last}" for first, last in run.both_sides)
            what = self.words.text(f"unit.{prepared.lesson.name}_{run.what}")
            pages = f"{run.first}–{run.last}" if page_count > 1 else run.first
            sentences.append(self.words(key, what=what, pages=pages, runs=runs, n=run.pieces))
        return sentences

    def _items(self, key: str) -> list[Rich]:
        """Return the list of texts under a key, as written for the pupils' age."""
        return [marked(item) for item in self.words.entry(for_band(f"unit.{key}", self.words.band))]

    def _paragraph(self, text: Rich) -> list[Block]:
        return flow.paragraph(self.setup, text, self.size, self.width)

    def _listed(self, items: Sequence[Rich]) -> list[Block]:
        return flow.listed(self.setup, items, self.size, self.width, numbered=False)

    def _section(self, heading: str, body: list[Block]) -> list[Block]:
        return flow.set_apart(flow.section(self.setup, heading, self.size, self.width, body))
