"""Pages of puzzles, and the same pages solved."""

from dataclasses import replace
from typing import NamedTuple

from paperrace.formats.class_list.pupil import Needs
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.sets.content import PuzzlePage


class PuzzlePaper(NamedTuple):
    """A page of puzzles, as one pupil or group gets it."""

    frame: Frame
    page: PuzzlePage
    needs: Needs = Needs()
    is_levelled: bool = False  # whether its stars could give away a pupil's level


class DrawnPuzzles(NamedTuple):
    asked: Handout
    solved: Handout  # It is empty if there is no key.


def draw_asked(layout: Layout, medium: Medium, paper: PuzzlePaper) -> Handout:
    page = paper.page.without_grades() if paper.is_levelled else paper.page
    frame = replace(paper.frame, code=page.code)
    return medium.encode(puzzle_pages(layout.meeting(paper.needs).text_setup, frame, page.puzzles))


def draw_puzzles(
    layout: Layout, medium: Medium, teachers_frame: Frame, paper: PuzzlePaper
) -> DrawnPuzzles:
    """Return the pupil's pages in their own frame, and the teacher's."""
    asked = draw_asked(layout, medium, paper)
    if not layout.spec.key:
        return DrawnPuzzles(asked, [])
    page = paper.page
    frame = replace(
        teachers_frame, name=paper.frame.name, number=paper.frame.number, code=page.code
    )
    solved = puzzle_pages(layout.text_setup, frame, page.puzzles, solved=True)
    return DrawnPuzzles(asked, medium.encode(solved))
