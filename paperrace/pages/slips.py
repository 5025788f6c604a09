"""Feedback slips, several to a page, to be cut apart."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperrace.pages.parts import exercise_words
from paperrace.pages.parts.exercise_row import ExerciseRow, Paragraph, question_paragraphs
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

    heading: Passage
    rows: list[ExerciseRow]

    @property
    def height(self) -> float:
        return self.heading.height + sum(row.height for row in self.rows) + 2 * MARGIN


def slip_pages(setup: PageSetup, frame: Frame, scripts: Sequence[Script]) -> list[Page]:
    """Return the slips of these pupils. No slip is parted, unless it is taller than a page."""
    frame = replace(frame, facts=setup.words("feedback.cut"))
    box = frame.box(setup)
    slips_by_page: list[list[_Slip]] = []
    for script in scripts:
        for slip in _slips_of(setup, frame, script, box.height - 1):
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


def _heading(setup: PageSetup, frame: Frame, script: Script) -> Passage:
    """Return the pupil's name and marks, and what they should do now."""
    words = setup.words
    exercises = script.worksheet.exercises
    out_of = sum(exercise.marks for exercise in exercises)
    score = words("feedback.score", marks=script.total or 0, out_of=out_of)
    facts = joined((rich(script.name, bold=True), score, frame.name, script.worksheet.code), DOT)
    advice = words("feedback.lead" if script.missed else "feedback.all_right")
    snippets = [Snippet(facts, gap=1.5), Snippet(advice, colour=setup.style.soft)]
    return Passage(setup, snippets, setup.size_for_paper(SIZE + 1), setup.paper.inside)


def _rows_on(setup: PageSetup, script: Script, index: int) -> list[ExerciseRow]:
    """Return the working of a question if it was missed, and then the new question."""
    words = setup.words
    size = setup.size_for_paper(SIZE)
    retry = script.retries[index]
    lead, *parts = question_paragraphs(setup, retry, marks=False)
    asked = [Paragraph([Snippet(words("feedback.try")), *lead.snippets]), *parts]
    new_question = ExerciseRow(setup, retry, "", asked, size, compact=True)
    if not (script.marks and script.missed):
        return [new_question]
    done = replace(script.worksheet.exercises[index], picture=None)  # The pupil has that.
    name = Snippet(rich(exercise_words.kind_name(words, done.kind), bold=True))
    marks = Snippet(words("feedback.of", marks=script.marks[index], out_of=done.marks), gap=1.5)
    worked = [
        Paragraph([name, marks, *exercise_words.answers(words, done)]),
        Paragraph(exercise_words.working(words, done)),
        Paragraph(exercise_words.likely_mistake(words, done, "feedback.watch")),
    ]
    old_question = ExerciseRow(setup, done, str(index + 1), worked, size, solved=True, compact=True)
    return [old_question, new_question]


def _page_of(setup: PageSetup, frame: Frame, slips: Sequence[_Slip]) -> Page:
    page, box = frame.page(setup)
    top = box.top + 1
    cuts = [top]
    for slip in slips:
        slip.heading.draw(page, box.left, top + MARGIN)
        top += MARGIN + slip.heading.height
        for row in slip.rows:
            row.draw(page, top, row.height)
            top += row.height
        top += MARGIN
        cuts.append(top)
    lines = [(complex(box.left, y), complex(box.right, y)) for y in cuts]
    page.lines(lines, 0.25, setup.style.soft, dash=(2, 1.5), round_ends=False)
    return page
