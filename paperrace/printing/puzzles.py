"""Pages of puzzles, and the same pages solved."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.lesson.puzzles import Puzzle
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages
from paperrace.printing import remake
from paperrace.printing.document import Handout, Medium
from paperrace.printing.layout import Layout
from paperrace.sets.spec import FITTING


def puzzle_frame(layout: Layout, difficulty: str, count: int) -> Frame:
    """Return the heading of a page, whose command makes `count` pages again."""
    stated = {
        "seed": layout.spec.seed,
        "count": count if count > 1 else None,
        "difficulty": None if difficulty == FITTING else difficulty,
    }
    command = remake.command(layout, "puzzles", stated)
    return Frame(layout.words.text("puzzles.title"), command=command)


def draw_puzzles(
    layout: Layout, medium: Medium, page: tuple[Frame, Sequence[Puzzle]]
) -> tuple[Handout, Handout]:
    """Return the pupil's pages, and the teacher's if there is a key."""
    frame, puzzles = page
    asked = medium.encode(puzzle_pages(layout.setup, frame, puzzles))
    if not layout.spec.key:
        return asked, []
    frame = replace(frame, title=layout.words.text("puzzles.answers"), blank="")
    return asked, medium.encode(puzzle_pages(layout.setup, frame, puzzles, solved=True))
