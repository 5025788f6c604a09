"""One question for the whole class, large enough for the back of a room.

It stands at the top of its page, which is what a wide screen shows. Its foot has no command,
since the seed would lead to the answers of the test.
"""

from dataclasses import replace

from paperrace.lesson.exercises.exercise import Exercise
from paperrace.pages.parts import exercise_words
from paperrace.pages.parts.exercise_row import ExerciseRow, question_paragraphs, rule_across
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.maths import Passage
from paperrace.pages.parts.page import Page, PageSetup

SIZE, SIZE_BESIDE_PICTURE = 20, 17
GAP = 4


def question_page(setup: PageSetup, frame: Frame, exercise: Exercise) -> Page:
    """Return a page that gives nothing away."""
    page, _ = _asked(setup, frame, exercise.unanswered())
    return page


def example_page(setup: PageSetup, frame: Frame, exercise: Exercise) -> Page:
    """Return a page with the working and the answer under the question."""
    words, paper = setup.words, setup.paper
    page, top = _asked(setup, frame, exercise)
    rule_across(page, top)
    label, *steps = exercise_words.working(words, exercise)
    answers = exercise_words.answers(words, exercise, setup.style.accent)
    top += GAP
    for snippets in ([label], *([step] for step in steps), answers):
        passage = Passage(setup, snippets, SIZE * paper.scale, paper.inside)
        passage.draw(page, paper.left, top)
        top += passage.height + GAP / 2
    return page


def _asked(setup: PageSetup, frame: Frame, exercise: Exercise) -> tuple[Page, float]:
    """Return a page with the question on it, and where the question ends."""
    if exercise.calculator:
        frame = replace(frame, facts=setup.words("exercises.calculator"))
    page, box = frame.page(setup)
    size = SIZE_BESIDE_PICTURE if exercise.picture else SIZE
    paragraphs = question_paragraphs(setup, exercise, marks=False)
    row = ExerciseRow(setup, exercise, "", paragraphs, size * setup.paper.scale, solved=True)
    rule_across(page, box.top)
    row.draw(page, box.top + GAP / 2, row.height)
    return page, box.top + row.height + GAP
