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
TIMES = 17  # mm for the minutes of a step


class Run(NamedTuple):
    """Handouts of one kind, one after another in the pupils' file."""

    what: str
    first: int
    last: int
    pieces: int


class Prepared(NamedTuple):
    """`places` are the first pages of this lesson's parts in the teacher's file."""

    lesson: Lesson
    runs: Sequence[Run]
    places: Mapping[str, int]


def notes_pages(
    setup: PageSetup, command: str, facts: Rich, lessons: Sequence[Prepared]
) -> list[list[Page]]:
    notes, words = _Notes(setup), setup.words
    whole = Frame(words.text("unit.title"), words.text("unit.notes"), facts, command=command)
    pages = [flow.further_pages(setup, whole, 1, notes.overview(lessons))]
    for n, own in enumerate(lessons, 1):
        time = words("sheet.minutes", n=sum(own.lesson.minutes))
        frame = Frame(lesson_title(setup, n, own.lesson), facts=time, command=command)
        pages.append(flow.further_pages(setup, frame, 1, notes.plan(own)))
    return pages


def lesson_title(setup: PageSetup, number: int, lesson: Lesson) -> str:
    words = setup.words
    return words.text("unit.lesson", n=number, title=words.text(f"unit.{lesson.name}"))


class _Notes:
    def __init__(self, setup: PageSetup) -> None:
        self.setup, self.words, self.width = setup, setup.words, setup.paper.inside
        self.size = max(SIZE * setup.paper.scale, setup.smallest)

    def overview(self, lessons: Sequence[Prepared]) -> list[Block]:
        blocks = self._text(self.words("unit.about"))
        for n, own in enumerate(lessons, 1):
            title = lesson_title(self.setup, n, own.lesson)
            aims = self._text(joined(self._items(f"{own.lesson.name}_aims"), " "))
            blocks += self._section(title, aims + self._listed(self._printing(own)))
        return blocks + self._part("caveat", self._text(self.words("unit.caveat_text")))

    def plan(self, own: Prepared) -> list[Block]:
        lesson, words, name = own.lesson, self.words, own.lesson.name
        shown = words(f"unit.{name}_projector", **own.places)
        mistakes = [*self._items(f"{name}_mistakes"), words(f"unit.{name}_slip")]
        answers = [
            words(f"unit.answers_{part}", page=page)
            for part, page in own.places.items()
            if part != "show"
        ]
        return [
            *self._part("aims", self._listed(self._items(f"{name}_aims"))),
            *self._part("to_print", self._listed(self._printing(own))),
            *self._part("projector", self._text(shown)),
            *self._part("timings", self._steps(lesson)),
            *self._part("mistakes", self._listed(mistakes)),
            *self._part("answers", self._listed(answers)),
            *self._part("supports", self._listed([*map(rich, lesson.standards[words.band])])),
        ]

    def _steps(self, lesson: Lesson) -> list[Block]:
        spans = pairwise(accumulate(lesson.minutes, initial=0))
        indent = TIMES * self.size / SIZE
        return [
            block
            for (a, b), step in zip(spans, self._items(f"{lesson.name}_steps"), strict=True)
            for block in flow.paragraph(
                self.setup, step, self.size, self.width, mark=f"{a}–{b}", indent=indent
            )
        ]

    def _printing(self, own: Prepared) -> list[Rich]:
        def sides(pages: int, pieces: int) -> str:
            return "one_page" if pages == 1 else "one_side" if pieces == pages else "both_sides"

        return [
            self.words(
                f"unit.{sides(run.last - run.first + 1, run.pieces)}",
                what=self.words.text(f"unit.{own.lesson.name}_{run.what}"),
                pages=f"{run.first}–{run.last}" if run.last > run.first else run.first,
                n=run.pieces,
            )
            for run in own.runs
        ]

    def _items(self, key: str) -> list[Rich]:
        return [*map(marked, self.words.entry(for_band(f"unit.{key}", self.words.band)))]

    def _text(self, text: Rich) -> list[Block]:
        return flow.paragraph(self.setup, text, self.size, self.width)

    def _listed(self, items: Sequence[Rich]) -> list[Block]:
        return flow.listed(self.setup, items, self.size, self.width, numbered=False)

    def _part(self, key: str, body: list[Block]) -> list[Block]:
        return self._section(self.words.text(f"unit.{key}"), body)

    def _section(self, heading: str, body: list[Block]) -> list[Block]:
        first, *rest = flow.section(self.setup, heading, self.size, self.width, body)
        return [replace(first, lead=2 * first.lead), *rest]
