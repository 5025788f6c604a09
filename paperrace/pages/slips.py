"""Feedback slips, several to a page, to be cut apart."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperrace.lesson.exercises.exercise import Exercise
from paperrace.pages.parts import exercise_words
from paperrace.pages.parts.exercise_row import (
    ExerciseRow,
    Paragraph,
    in_each_language,
    pupils_paragraphs,
)
from paperrace.pages.parts.frame import DOT, Frame
from paperrace.pages.parts.maths import Passage, Snippet
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.rich_text import joined, rich
from paperrace.sets.marking import Script

SIZE = 8.5
MARGIN = 2.5  # between a slip's words and the lines to cut along
PAGES_KEPT_OPEN = 8  # A short slip may fill a gap on so many earlier pages.


class _Slip(NamedTuple):
    """One pupil's slip, or as much of it as a page holds."""

    heading: list[Passage]  # one for each language
    rows: list[ExerciseRow]

    @property
    def height(self) -> float:
        rows = sum(row.height for row in self.rows)
        return sum(passage.height for passage in self.heading) + rows + 2 * MARGIN


def slip_pages(setup: PageSetup, frame: Frame, scripts: Sequence[Script]) -> list[Page]:
    """Return the slips of these pupils. No slip is parted, unless it is taller than a page."""
    frame = replace(frame, facts=setup.words("feedback.cut"))
    box = frame.box(setup)
    slips_by_page: list[list[_Slip]] = []
    for script in scripts:
        second_lang = None if script.needs.lang == setup.words.lang else script.needs.lang
        pupils_setup = replace(setup, second_lang=second_lang)
        for slip in _slips_of(pupils_setup, frame, script, box.height - 1):
            for slips in slips_by_page[-PAGES_KEPT_OPEN:]:
                if sum(other.height for other in slips) + slip.height <= box.height - 1:
                    slips.append(slip)
                    break
            else:
                slips_by_page.append([slip])
    return [_page_of(setup, frame, slips) for slips in slips_by_page]


def _slips_of(setup: PageSetup, frame: Frame, script: Script, room: float) -> list[_Slip]:
    heading = _heading(setup, frame, script)
    slips = [_Slip(heading, [])]
    for index in script.retries:
        rows = _rows_on(setup, script, index)
        if slips[-1].rows and slips[-1].height + sum(row.height for row in rows) > room:
            slips.append(_Slip(heading, []))
        slips[-1].rows.extend(rows)
    return slips


def _heading(setup: PageSetup, frame: Frame, script: Script) -> list[Passage]:
    """Return the pupil's name and marks, and what they should do now."""
    words = setup.words
    exercises = script.worksheet.exercises
    out_of = sum(exercise.marks for exercise in exercises)
    score = words("feedback.score", marks=script.total or 0, out_of=out_of)
    facts = joined((rich(script.name, bold=True), score, frame.name, script.worksheet.code), DOT)
    size = setup.size_for_paper(SIZE + 1)
    passages: list[Passage] = []
    for each in setup.in_each_language():
        advice = each.words("feedback.lead" if script.missed else "feedback.all_right")
        snippets = [] if passages else [Snippet(facts, gap=1.5)]
        snippets.append(Snippet(advice, colour=setup.style.soft))
        passages.append(Passage(each, snippets, size, setup.paper.inside))
    return passages


def _rows_on(setup: PageSetup, script: Script, index: int) -> list[ExerciseRow]:
    """Return the working of a question if it was missed, and then the new question."""
    size = setup.size_for_paper(SIZE)
    retry = script.retries[index]
    asked = in_each_language(setup, partial(_asked_anew, retry=retry))
    new_question = ExerciseRow(setup, retry, "", asked, size, compact=True)
    if not (script.marks and script.missed):
        return [new_question]
    done = replace(script.worksheet.exercises[index], picture=None)  # The pupil has that.
    worked = in_each_language(setup, partial(_worked, done=done, earned=script.marks[index]))
    old_question = ExerciseRow(setup, done, str(index + 1), worked, size, solved=True, compact=True)
    return [old_question, new_question]


def _asked_anew(setup: PageSetup, retry: Exercise) -> list[Paragraph]:
    lead, *parts = pupils_paragraphs(setup, retry, marks=False)
    return [Paragraph([Snippet(setup.words("feedback.try")), *lead.snippets]), *parts]


def _worked(setup: PageSetup, done: Exercise, earned: float) -> list[Paragraph]:
    words = setup.words
    name = Snippet(rich(exercise_words.kind_name(words, done.kind), bold=True))
    marks = Snippet(words("feedback.of", marks=earned, out_of=done.marks), gap=1.5)
    return [
        Paragraph([name, marks, *exercise_words.answers(words, done)]),
        Paragraph(exercise_words.working(words, done)),
        Paragraph(exercise_words.likely_mistake(words, done, "feedback.watch")),
    ]


def _page_of(setup: PageSetup, frame: Frame, slips: Sequence[_Slip]) -> Page:
    page, box = frame.page(setup)
    top = box.top + 1
    cuts = [top]
    for slip in slips:
        top += MARGIN
        for passage in slip.heading:
            passage.draw(page, box.left, top)
            top += passage.height
        for row in slip.rows:
            row.draw(page, top, row.height)
            top += row.height
        top += MARGIN
        cuts.append(top)
    lines = [(complex(box.left, y), complex(box.right, y)) for y in cuts]
    page.lines(lines, 0.25, setup.style.soft, dash=(2, 1.5), round_ends=False)
    return page
