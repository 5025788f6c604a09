"""Pages of puzzles, and the same pages solved."""

from dataclasses import replace
from typing import NamedTuple

from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.sets.content import PuzzlePage


class DrawnPuzzles(NamedTuple):
    asked: Handout
    solved: Handout  # It is empty if there is no key.


def draw_puzzles(
    layout: Layout, medium: Medium, teachers_frame: Frame, framed: tuple[Frame, PuzzlePage]
) -> DrawnPuzzles:
    """Return the pupil's pages in their own frame, and the teacher's."""
    frame, page = framed
    frame = replace(frame, code=page.code)
    asked = medium.encode(puzzle_pages(layout.text_setup, frame, page.puzzles))
    if not layout.spec.key:
        return DrawnPuzzles(asked, [])
    frame = replace(teachers_frame, name=frame.name, number=frame.number, code=page.code)
    solved = puzzle_pages(layout.text_setup, frame, page.puzzles, solved=True)
    return DrawnPuzzles(asked, medium.encode(solved))
