"""The teacher's notes for a unit: a page about the whole, and one for each lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from paperrace.language import for_band
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.unit import STANDARDS, Lesson, Plan
from paperrace.pages.parts import exercise_words, flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.maths import Passage, Snippet
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.rich_text import Rich, joined, marked
from paperrace.sets.content import Part
from paperrace.sets.lessons import race_slot

SIZE = 10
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
    part: Part
    runs: Sequence[Run]
    places: Mapping[str, int]  # the first page of each of its parts in the teacher's file

    @property
    def plan(self) -> Plan:
        return self.lesson.plan_at(self.part.spec.age)

    @property
    def exercises(self) -> dict[str, Sequence[Exercise]]:
        """What the class is asked, by the step. One pupil's paper stands for all."""
        projected = self.part.projected
        assert projected
        asked: dict[str, Sequence[Exercise]] = {
            "starter": [projected.starter],
            "examples": projected.examples,
            "exit": [projected.exit_question],
        }
        if self.part.worksheets:
            step = "test" if "test" in self.plan.steps else "practise"
            asked[step] = self.part.worksheets[0].exercises
        return asked


def notes_pages(setup: PageSetup, frame: Frame, lessons: Sequence[Prepared]) -> list[list[Page]]:
    """Return the pages of the overview, in this frame, and then those of each lesson."""
    words = setup.words
    notes = _Notes(setup, test=lessons[-1].exercises["test"])
    pages = [flow.further_pages(setup, frame, 1, notes.overview(lessons))]
    for number, prepared in enumerate(lessons, 1):
        time = words("sheet.minutes", n=sum(prepared.plan.steps.values()))
        title = lesson_title(setup, number, prepared.lesson)
        frame = replace(frame, title=title, name="", facts=time)
        pages.append(flow.further_pages(setup, frame, 1, notes.plan(prepared)))
    return pages


def lesson_title(setup: PageSetup, number: int, lesson: Lesson) -> str:
    words = setup.words
    return words.text("unit.lesson", n=number, title=words.text(f"unit.{lesson.name}"))


def _need_calculator(exercises: Sequence[Exercise]) -> bool:
    return any(exercise.calculator for exercise in exercises)


class _Notes:
    """Sets the words of `unit.toml` in one column."""

    def __init__(self, setup: PageSetup, test: Sequence[Exercise]) -> None:
        self.setup = setup
        self.test_numbers = {exercise.kind: number for number, exercise in enumerate(test, 1)}
        self.words = setup.words
        self.width = setup.paper.inside
        self.size = setup.size_for_paper(SIZE)

    def overview(self, lessons: Sequence[Prepared]) -> list[Block]:
        """Return what the unit is about, and each lesson's aims and handouts."""
        blocks = self._paragraph(self.words("unit.about"))
        for number, prepared in enumerate(lessons, 1):
            title = lesson_title(self.setup, number, prepared.lesson)
            aims = self._paragraph(joined(self._items(f"{prepared.lesson.name}_aims"), " "))
            needs = self._what_to_print(prepared)
            if any(map(_need_calculator, prepared.exercises.values())):
                needs.append(self.words("unit.calculator"))
            blocks += self._section(title, aims + self._listed(needs))
        caveat = self._paragraph(self.words("unit.caveat_text"))
        return blocks + self._section(self.words.text("unit.caveat"), caveat)

    def plan(self, prepared: Prepared) -> list[Block]:
        """Return the plan of one lesson."""
        words = self.words
        lesson = prepared.lesson
        mistakes = [*self._items(f"{lesson.name}_mistakes"), words(f"unit.{lesson.name}_slip")]
        standards = [
            words("unit.standard", code=STANDARDS[name], says=words.text(f"unit.standard_{name}"))
            for name in prepared.plan.standards
        ]
        sections = {
            "aims": self._listed(self._aims(prepared)),
            "to_print": self._listed(self._what_to_print(prepared)),
            "projector": self._paragraph(words(f"unit.{lesson.name}_projector", **prepared.places)),
            "timings": self._timed_steps(prepared),
            "mistakes": self._listed(mistakes),
            "answers": self._answers(prepared),
            "supports": self._listed(standards),
        }
        blocks = []
        for key, body in sections.items():
            blocks += self._section(words.text(f"unit.{key}"), body)
        return blocks

    def _aims(self, prepared: Prepared) -> list[Rich]:
        """Return each aim, with the question of the test that checks it."""
        aims = self._items(f"{prepared.lesson.name}_aims")
        return [
            joined((aim, self.words("unit.checked", number=self.test_numbers[kind])), " ")
            for aim, kind in zip(aims, prepared.plan.checks, strict=True)
        ]

    def _timed_steps(self, prepared: Prepared) -> list[Block]:
        """Return each step after the minutes at which it begins and ends."""
        steps = prepared.plan.steps
        times = pairwise(accumulate(steps.values(), initial=0))
        indent = MINUTES_WIDTH * self.size / SIZE
        blocks = []
        for (begin, end), step in zip(times, steps, strict=True):
            text = self._step(prepared, step)
            blocks += flow.paragraph(
                self.setup, text, self.size, self.width, bullet=f"{begin}–{end}", indent=indent
            )
        return blocks

    def _step(self, prepared: Prepared, step: str) -> Rich:
        """Return what happens in a step, and what it needs."""
        words = self.words
        exercises = prepared.exercises.get(step, ())
        if step in ("starter", "examples", "exit"):
            pages = [
                words.text("unit.on_page", what=exercise_words.kind_name(words, own.kind), page=n)
                for n, own in enumerate(exercises, prepared.places[step])
            ]
            sentences = [words(f"unit.step_{step}", pages=" ".join(pages))]
        else:
            sentences = [words(f"unit.{prepared.lesson.name}_{step}")]
        if step == "race":
            sentences += self._pace(prepared)
        if step == "pythagoras" or _need_calculator(exercises):
            sentences.append(words("unit.calculator"))
        return joined(sentences, " ")

    def _pace(self, prepared: Prepared) -> list[Rich]:
        """Return how long the race takes, and what to do with a group that is too large for it."""
        slot = race_slot(prepared.part.spec, prepared.plan)
        course = prepared.part.races[0].course
        minutes = course.time(logged=False)
        sentences = [self.words("unit.pace", seconds=slot.seconds_a_move, minutes=minutes)]
        rings = len(course.pars)
        cars = slot.cars(max(course.pars), rings)
        if cars < rings:
            sentences.append(self.words("unit.share_cars", cars=cars))
        return sentences

    def _answers(self, prepared: Prepared) -> list[Block]:
        """Return the answers to the starter and the exit question, and where all others are."""
        words = self.words
        blocks = [self._answer(step, *prepared.exercises[step]) for step in ("starter", "exit")]
        pointers = [
            words(f"unit.answers_{name}", page=prepared.places[name])
            for name in ("race", "exercises", "test", "puzzles")
            if name in prepared.places
        ]
        if prepared.part.worksheets:
            pointers.append(words("unit.feedback", part=prepared.part.name))
        return blocks + self._listed(pointers)

    def _answer(self, step: str, exercise: Exercise) -> Block:
        _, *answers = exercise_words.answers(self.words, exercise)
        label = Snippet(self.words("unit.answer_to", what=self.words.text(f"unit.{step}")))
        passage = Passage(self.setup, [label, *answers], self.size, self.width)
        return Block(passage.height, lambda page, at: passage.draw(page, at.real, at.imag))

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
