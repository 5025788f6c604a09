"""One pupil's exercises, and the key to them: a row for each, with its picture at the side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from paperrace.lesson.exercises import PAGEFUL
from paperrace.lesson.exercises.exercise import Exercise, Picture
from paperrace.lesson.phrase import Phrase
from paperrace.pages.parts import figure, flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import DOT, Frame
from paperrace.pages.parts.maths import Passage, Snippet, answer_snippet, part_names, worded
from paperrace.pages.parts.page import LEFT, Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, Rich, joined, plain, rich

SIZE, KEY_SIZE, BRIEF_SIZE, NAME_SIZE = 10, 8.5, 7.5, 12
INDENT, PADDING, GUTTER = 6, 1.6, 5
WORKING, ANSWER = 6, 7  # heights at the least; rows share what is left of the page
PICTURE = 66  # the width that a picture may grow to fill
WIDEST_BLANK = 62
MOST_STRETCH = 22  # of a row


class Version(NamedTuple):
    """One pupil's exercises. With no name, the page has a line for one."""

    number: int
    name: str
    code: str
    exercises: Sequence[Exercise]

    @property
    def marks(self) -> int:
        return sum(exercise.marks for exercise in self.exercises)


def exercise_pages(setup: PageSetup, frame: Frame, version: Version) -> list[Page]:
    """Return a pupil's pages."""
    frame = replace(frame, blank="" if version.name else setup.words.text("exercises.name"))
    return _version_pages(setup, frame, version, solved=False)


def solution_pages(setup: PageSetup, frame: Frame, versions: Sequence[Version]) -> list[Page]:
    """Return the worked answers. Several versions share a page, without questions or pictures."""
    frame = replace(frame, blank="", facts=setup.words("exercises.scheme"))
    if len(versions) == 1:
        return _version_pages(setup, frame, versions[0], solved=True)
    blocks = [block for version in versions for block in _brief_solutions(setup, version)]
    return flow.further_pages(setup, frame, 1, blocks)


def _brief_solutions(setup: PageSetup, version: Version) -> list[Block]:
    """Return a version's heading, and a paragraph for each solution."""
    size = setup.size_for_paper(BRIEF_SIZE)
    width = setup.paper.inside
    whose = rich(version.name, bold=True) if version.name else _numbered(setup.words, version)
    heading = Passage(
        setup, [Snippet(joined((whose, version.code), DOT))], flow.HEADING * size, width
    )
    blocks = [Block(heading.height, partial(_draw_brief_heading, heading), 2.5, flow.AT_SECTION)]
    for number, exercise in enumerate(version.exercises, 1):
        snippets = [snippet for part in _solution(setup, exercise) for snippet in part]
        solution = Passage(setup, snippets, size, width - INDENT * setup.scale)
        draw = partial(_draw_brief_solution, number, solution)
        blocks.append(Block(solution.height, draw, 0.6, flow.AT_LINE if number > 1 else flow.NEVER))
    return blocks


def _numbered(words: Words, version: Version) -> Rich:
    """Return the words for a version's number. A paper with a name needs none."""
    return () if version.name else words("exercises.version", n=version.number)


def _draw_brief_heading(heading: Passage, page: Page, corner: complex) -> None:
    page.lines([(corner, corner + page.setup.paper.inside)], 0.25, page.setup.style.soft)
    heading.draw(page, corner.real, corner.imag + 0.4)


def _draw_brief_solution(number: int, solution: Passage, page: Page, corner: complex) -> None:
    setup = page.setup
    place = corner + 0.5j * solution.line_heights[0]
    page.as_read.label(place, str(number), solution.size, setup.style.accent, bold=True, align=LEFT)
    solution.draw(page, corner.real + INDENT * setup.scale, corner.imag)


def _solution(setup: PageSetup, exercise: Exercise) -> list[list[Snippet]]:
    """Return the answers, the working and the likely mistake."""
    words = setup.words
    answers = [Snippet(rich(words("exercises.answer"), bold=True))]
    names = part_names(words, len(exercise.answers))
    for name, answer in zip(names, exercise.answers, strict=True):
        if name:
            answers.append(Snippet(rich(name)))
        answers.append(answer_snippet(words, answer, setup.style.accent))
    working = [Snippet(words("exercises.working"))]
    for step in exercise.working:
        if isinstance(step, Phrase):
            working.append(Snippet(worded(words, step)))
        else:
            working.append(Snippet(worded(words, step), is_formula=True, gap=1.8))
    mistake = [words("exercises.mistake"), words(f"exercises.slip_{exercise.mistake}")]
    if exercise.wrong is not None:
        mistake.append(words("exercises.gives", wrong=exercise.wrong))
    return [answers, working, [Snippet(joined(mistake, " "))]]


def reported(words: Words, exercise: Exercise) -> dict[str, str | int]:
    """Return an exercise as it stands in JSON."""
    words = replace(words, notation="pair")  # Plain text has no columns.
    names = part_names(words, len(exercise.answers))
    parts = (
        joined((name, worded(words, answer)), " ")
        for name, answer in zip(names, exercise.answers, strict=True)
        if answer != ""
    )
    return {
        "kind": exercise.kind,
        "topic": exercise.topic,
        "marks": exercise.marks,
        "question": plain(worded(words, exercise.question)).replace("\u00a0", " "),
        "answer": plain(joined(parts, "  ")).replace("\u00a0", " "),
    }


def _version_pages(setup: PageSetup, frame: Frame, version: Version, *, solved: bool) -> list[Page]:
    """Return one version with its questions and pictures, on at least one page."""
    words = setup.words
    score = words("exercises.total" if solved else "exercises.score", marks=version.marks)
    facts = joined((_numbered(words, version), score, frame.facts), DOT)
    frame = replace(frame, facts=facts, code=version.code)
    name_size = NAME_SIZE * setup.scale
    name = Passage(setup, [Snippet(rich(version.name, bold=True))], name_size, setup.paper.inside)
    waiting = [
        _ExerciseRow(setup, exercise, number, solved)
        for number, exercise in enumerate(version.exercises, 1)
    ]
    pages: list[Page] = []
    while waiting or not pages:
        page, box = frame.page(setup)
        top = box.top
        if version.name:
            name.draw(page, box.left, top)
            top += name.height
        spare = box.bottom - top - 1
        rows: list[_ExerciseRow] = []
        while waiting and len(rows) < PAGEFUL and (waiting[0].height <= spare or not rows):
            spare -= waiting[0].height
            rows.append(waiting.pop(0))
        for row in rows:
            height = row.height + min(spare / len(rows), MOST_STRETCH * setup.scale)
            row.draw(page, top + 1, height)
            top += height
        pages.append(page)
    return pages


@dataclass(frozen=True)
class _ExerciseRow:
    """One exercise across the page: its number, its words and its picture. Places are as read."""

    setup: PageSetup
    exercise: Exercise
    number: int
    solved: bool

    @property
    def text_left(self) -> float:
        return self.setup.paper.left + INDENT * self.setup.scale

    @property
    def text_width(self) -> float:
        width = self.setup.paper.right - self.text_left
        if self.exercise.picture:
            width -= self.picture_room.real + GUTTER
        return width

    @property
    def size(self) -> float:
        return self.setup.size_for_paper(KEY_SIZE if self.solved else SIZE)

    @cached_property
    def picture_room(self) -> complex:
        """The picture's width and least height. It does not grow for large print."""
        if not self.exercise.picture:
            return 0
        least = figure.extent(self.setup, self.exercise.picture)
        return complex(max(least.real, PICTURE * self.setup.paper.scale), least.imag)

    @cached_property
    def passages(self) -> list[Passage]:
        """The question, and on a key the parts of its solution."""
        setup = self.setup
        question = Snippet(worded(setup.words, self.exercise.question))
        marks = setup.words("exercises.marks", n=self.exercise.marks)
        parts = [[question, Snippet(marks, colour=setup.style.soft)]]
        if self.solved:
            parts += _solution(setup, self.exercise)
        return [Passage(setup, snippets, self.size, self.text_width) for snippets in parts]

    @cached_property
    def height(self) -> float:
        """The least that it needs."""
        scale = self.setup.scale
        text_height = sum(passage.height for passage in self.passages)
        if not self.solved:  # An answer with more marks needs more room for its working.
            text_height += (WORKING + (self.exercise.marks - 2) + ANSWER) * scale
        return max(text_height, self.picture_room.imag) + 2 * PADDING * scale

    def draw(self, page: Page, top: float, height: float) -> None:
        setup = self.setup
        paper = setup.paper
        page.lines([(complex(paper.left, top), complex(paper.right, top))], 0.25, setup.style.soft)
        padding = PADDING * setup.scale
        box = Box(paper.left, top + padding, paper.inside, height - 2 * padding)
        self._write_text(page, box)
        if not self.solved:
            self._draw_blanks(page, box.bottom - 1.2 * setup.scale)
        if self.exercise.picture:
            self._draw_picture(page, self.exercise.picture, box)

    def _write_text(self, page: Page, box: Box) -> None:
        setup = self.setup
        digits = Snippet(rich(str(self.number), bold=True), colour=setup.style.accent)
        number = Passage(setup, [digits], self.size, box.width)
        first_line = self.passages[0].line_heights[0]
        number.draw(page, box.left, box.top + (first_line - number.height) / 2)
        spare = box.height - sum(passage.height for passage in self.passages)
        gap = min(spare / len(self.passages), 1.3 * setup.scale)
        top = box.top
        for passage in self.passages:
            passage.draw(page, self.text_left, top)
            top += passage.height + gap

    def _draw_blanks(self, page: Page, baseline: float) -> None:
        """Draw a named line for each part's answer."""
        setup = self.setup
        names = part_names(setup.words, len(self.exercise.answers))
        share = min(self.text_width / len(names), WIDEST_BLANK * setup.scale)
        for n, name in enumerate(names):
            left = self.text_left + n * share
            label = name or setup.words("exercises.answer")
            width = page.as_read.write(complex(left, baseline), label, BODY * setup.scale)
            page.as_read.line_to_write_on(left + width + 1.5, left + share - 3, baseline + 0.4)

    def _draw_picture(self, page: Page, picture: Picture, box: Box) -> None:
        """Draw the picture as large as it fits, at the end of the row."""
        setup = self.setup
        overhang = 1.5 * setup.scale  # of the last number of an axis
        room = complex(self.picture_room.real - overhang, box.height - 0.6 * setup.scale)
        square = figure.square_within(setup, picture, room)
        extent = figure.extent(setup, picture, square)
        left = setup.paper.right - extent.real - overhang
        top = box.top + (box.height - extent.imag) / 2 + 0.3 * setup.scale
        placed = page.as_read.box(Box(left, top, extent.real + overhang, extent.imag))
        corner = complex(placed.left, top)
        figure.draw_figure(page, picture, corner, square, solved=self.solved)
