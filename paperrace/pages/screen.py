"""Parts of a page alone, for a screen: the board of a race, and one question."""

from paperrace.circuits.proof import Circuit
from paperrace.lesson.exercises.exercise import Exercise
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.exercise_row import ExerciseRow, question_paragraphs
from paperrace.pages.parts.layers import mark_up
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY

UNIT = 5.0
MARGIN = 1  # squares round the board, for the numbers of the axes


def screen_board(setup: PageSetup, circuit: Circuit) -> bytes:
    """Return the board as SVG, without cars, which the browser draws."""
    left = setup.paper.left + 1
    board = Board(Page(setup), circuit.track, complex(left, MARGIN * UNIT), UNIT)
    board.ground()
    mark_up(board, circuit.game, circuit.lie, dots=True)
    width, height = ((side + 2 * MARGIN) * UNIT for side in circuit.track.size)
    return board.page.as_svg(circuit.track.name, Box(left - MARGIN * UNIT, 0, width, height))


def screen_question(setup: PageSetup, exercise: Exercise) -> bytes:
    """Return an exercise as SVG, as a pupil's page has it."""
    paragraphs = question_paragraphs(setup, exercise, marks=True)
    row = ExerciseRow(setup, exercise, "", paragraphs, setup.size_for_paper(BODY))
    page = Page(setup)
    row.draw(page, 0, row.height)
    return page.as_svg(exercise.kind, Box(setup.paper.left, 0, setup.paper.inside, row.height))
