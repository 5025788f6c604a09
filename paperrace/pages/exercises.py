"""One pupil's exercises, and the mark scheme that all pupils share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperrace.formats.class_list.pupil import Needs
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.lesson.exercises.extras import Extra
from paperrace.lesson.exercises.kinds import PAGEFUL
from paperrace.pages.parts import exercise_words
from paperrace.pages.parts.exercise_row import (
    ExerciseRow,
    Paragraph,
    in_each_language,
    pupils_paragraphs,
    question_paragraphs,
    rule_across,
)
from paperrace.pages.parts.frame import DOT, Frame
from paperrace.pages.parts.maths import Passage, Snippet, answer_snippet, worded
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.rich_text import joined, rich

# The usual size, and a smaller one that may save a page.
SIZES, SCHEME_SIZES = (10, 9), (8.5, 7.5)
NAME_SIZE = 12
EXTRA_SIGN = "+"  # in place of a number
MOST_STRETCH, MOST_SCHEME_STRETCH = 22, 4  # of a row


class Version(NamedTuple):
    """One pupil's exercises. With no name, the page has a line for one."""

    number: int
    name: str
    code: str
    exercises: Sequence[Exercise]
    is_numbered: bool = True  # A paper that is one pupil's alone goes by their name.
    extra: Extra | None = None
    needs: Needs = Needs()

    @property
    def marks(self) -> int:
        return sum(exercise.marks for exercise in self.exercises)

    @property
    def has_first_steps(self) -> bool:
        return any(exercise.first_step for exercise in self.exercises)


def exercise_pages(setup: PageSetup, frame: Frame, version: Version) -> list[Page]:
    """Return a pupil's pages."""
    words = setup.words
    facts = [words("exercises.score", marks=version.marks), frame.facts]
    if version.is_numbered:
        facts.insert(0, words("exercises.version", n=version.number))
    if any(exercise.calculator for exercise in version.exercises):
        facts += [each.words("exercises.calculator") for each in setup.in_each_language()]
    blank = "" if version.name else words.text("exercises.name")
    frame = replace(frame, facts=joined(facts, DOT), blank=blank, code=version.code)
    name = [Snippet(rich(version.name, bold=True))] if version.name else []
    heading = Passage(setup, name, NAME_SIZE * setup.scale, setup.paper.inside)

    def pages_at(size: float) -> list[Page]:
        rows = [
            ExerciseRow(
                setup,
                exercise,
                str(number),
                in_each_language(setup, partial(pupils_paragraphs, exercise=exercise, marks=True)),
                setup.size_for_paper(size),
            )
            for number, exercise in enumerate(version.exercises, 1)
        ]
        if version.extra:
            paragraphs = in_each_language(setup, partial(_extra_paragraphs, extra=version.extra))
            rows.append(
                ExerciseRow(setup, None, EXTRA_SIGN, paragraphs, setup.size_for_paper(size))
            )
        return _pages_of_rows(setup, frame, heading, rows, MOST_STRETCH)

    return _fewest_pages(pages_at, SIZES)


def _extra_paragraphs(setup: PageSetup, extra: Extra) -> list[Paragraph]:
    return [Paragraph(exercise_words.investigation(setup.words, extra))]


def _fewest_pages(
    pages_at: Callable[[float], list[Page]], sizes: tuple[float, float]
) -> list[Page]:
    """Return the pages at the usual size, unless the smaller one needs fewer."""
    usual, smaller = sizes
    pages = pages_at(usual)
    if len(pages) > 1:
        return min(pages, pages_at(smaller), key=len)
    return pages


def scheme_pages(setup: PageSetup, frame: Frame, versions: Sequence[Version]) -> list[Page]:
    """Return what every mark is for, with one version worked: a plain one, if there is one."""
    words = setup.words
    version = min(versions, key=lambda version: version.has_first_steps or bool(version.extra))
    extras = [version.extra for version in versions if version.extra]
    facts = (
        words("exercises.total", marks=version.marks),
        words("exercises.scheme_numbers", code=version.code),
    )
    frame = replace(frame, facts=joined(facts, DOT))
    lead = [Snippet(words("exercises.scheme_lead"))]
    if any(version.has_first_steps for version in versions):
        lead.append(Snippet(words("exercises.scheme_levels")))

    def pages_at(usual_size: float) -> list[Page]:
        size = setup.size_for_paper(usual_size)
        rows = [
            ExerciseRow(setup, exercise, str(n), _scheme_of(setup, exercise), size, solved=True)
            for n, exercise in enumerate(version.exercises, 1)
        ]
        if extras and extras[0].findings:
            found = Paragraph([Snippet(worded(words, extras[0].findings))], indented=True)
            paragraphs = [*_extra_paragraphs(setup, extras[0]), found]
            rows.append(ExerciseRow(setup, None, EXTRA_SIGN, paragraphs, size))
        heading = Passage(setup, lead, size, setup.paper.inside)
        return _pages_of_rows(setup, frame, heading, rows, MOST_SCHEME_STRETCH)

    return _fewest_pages(pages_at, SCHEME_SIZES)


def _scheme_of(setup: PageSetup, exercise: Exercise) -> list[Paragraph]:
    """Return the question, each part's answer with its marks, the working and the usual mistake."""
    words = setup.words
    lead, *asked = question_paragraphs(setup, exercise, marks=False)
    name = Snippet(rich(exercise_words.kind_name(words, exercise.kind), bold=True))
    paragraphs = [Paragraph([name, Snippet(words("exercises.marks", n=exercise.marks))]), lead]
    lone_part = Paragraph([Snippet(words("exercises.answer"))])
    for (snippets, letter, *_), part in zip(asked or [lone_part], exercise.parts, strict=True):
        answer = answer_snippet(words, part.answer, setup.style.accent)
        marks = (exercise_words.marks_of(words, part), exercise_words.accepted(words, part))
        note = Snippet(joined(marks, " "), colour=setup.style.soft)
        paragraphs += [Paragraph([*snippets, answer], letter), Paragraph([note], indented=True)]
    paragraphs.append(Paragraph(exercise_words.working(words, exercise)))
    paragraphs.append(Paragraph(exercise_words.likely_mistake(words, exercise)))
    return paragraphs


def _pages_of_rows(
    setup: PageSetup,
    frame: Frame,
    heading: Passage,
    all_rows: Sequence[ExerciseRow],
    most_stretch: float,
) -> list[Page]:
    """Return at least one page, each with the heading and as many rows as fit."""
    waiting = list(all_rows)
    pages: list[Page] = []
    while waiting or not pages:
        page, box = frame.page(setup)
        heading.draw(page, box.left, box.top)
        top = box.top + heading.height + 1
        spare = box.bottom - top
        rows: list[ExerciseRow] = []
        while waiting and (waiting[0].height <= spare or not rows):
            if len(rows) == PAGEFUL and waiting[0].exercise:
                break
            spare -= waiting[0].height
            rows.append(waiting.pop(0))
        for row in rows:
            height = row.height + min(spare / len(rows), most_stretch * setup.scale)
            rule_across(page, top)
            row.draw(page, top, height)
            top += height
        pages.append(page)
    return pages
