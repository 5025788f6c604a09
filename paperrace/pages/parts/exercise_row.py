"""One exercise across a page: its number, its words, and its picture at the side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from paperrace.lesson.exercises.exercise import Exercise, Picture
from paperrace.pages.parts import exercise_words, figure
from paperrace.pages.parts.maths import Passage, Snippet, part_names, worded
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.render.marks import Box
from paperrace.render.rich_text import BODY, rich

INDENT, PART_INDENT, PADDING, GUTTER = 6, 5.6, 1.4, 5
ANSWER, WORKING = 6.5, 5  # heights at the least; rows share what is left of the page
PICTURE = 62  # the width that a picture may grow to fill
COMPACT_SQUARE, COMPACT_PADDING = 3.2, 0.5
WIDEST_BLANK = 62
BETWEEN_PASSAGES = 0.5
BESIDE_BAR = 1.8  # which marks a translation


class Paragraph(NamedTuple):
    """Words that begin a line, after the letter of a part if they belong to one."""

    snippets: Sequence[Snippet]
    letter: str = ""
    indented: bool = False  # as far as if it had a letter
    is_translation: bool = False  # of the paragraph before, into the second language


def in_each_language(
    setup: PageSetup, paragraphs_in: Callable[[PageSetup], Sequence[Paragraph]]
) -> list[Paragraph]:
    """Return some paragraphs, each with its translation if the paper has a second language."""
    paragraphs = []
    for first, *others in zip(*map(paragraphs_in, setup.in_each_language()), strict=True):
        paragraphs.append(first)
        indented = first.indented or bool(first.letter)
        for other in others:
            paragraphs.append(Paragraph(other.snippets, "", indented, is_translation=True))
    return paragraphs


def question_paragraphs(setup: PageSetup, exercise: Exercise, *, marks: bool) -> list[Paragraph]:
    """Return the question, with each part on a line of its own."""
    words = setup.words
    lead = [Snippet(worded(words, exercise.question))]
    if marks:
        lead.append(Snippet(exercise_words.marks_note(words, exercise), colour=setup.style.soft))
    parts = exercise_words.part_questions(words, exercise)
    return [Paragraph(lead), *(Paragraph([Snippet(text)], letter) for letter, text in parts)]


def pupils_paragraphs(setup: PageSetup, exercise: Exercise, *, marks: bool) -> list[Paragraph]:
    """Return the question, and its first step if that is worked."""
    paragraphs = question_paragraphs(setup, exercise, marks=marks)
    if exercise.first_step:
        paragraphs.append(Paragraph(exercise_words.first_step(setup.words, exercise)))
    return paragraphs


@dataclass(frozen=True)
class ExerciseRow:
    """Places are as read. A row that is `solved` has no lines to write on."""

    setup: PageSetup
    exercise: Exercise | None  # With none, the row has only words.
    number: str
    paragraphs: Sequence[Paragraph]
    size: float
    solved: bool = False
    compact: bool = False  # with a smaller picture, and no room for working

    @property
    def _padding(self) -> float:
        return (COMPACT_PADDING if self.compact else PADDING) * self.setup.scale

    @property
    def _picture(self) -> Picture | None:
        return self.exercise.picture if self.exercise else None

    @property
    def _text_left(self) -> float:
        return self.setup.paper.left + INDENT * self.setup.scale

    @property
    def _text_width(self) -> float:
        width = self.setup.paper.right - self._text_left
        if self._picture:
            width -= self._picture_room.real + GUTTER
        return width

    @cached_property
    def _picture_room(self) -> complex:
        """The picture's width and least height. It does not grow for large print."""
        if not self._picture:
            return 0
        if self.compact:
            return figure.extent(self.setup, self._picture, COMPACT_SQUARE) + 2
        least = figure.extent(self.setup, self._picture)
        return complex(max(least.real, PICTURE * self.setup.paper.scale), least.imag)

    def _indent_of(self, paragraph: Paragraph) -> float:
        indent = PART_INDENT if paragraph.letter or paragraph.indented else 0
        if paragraph.is_translation:
            indent += BESIDE_BAR
        return indent * self.setup.scale

    @cached_property
    def _passages(self) -> list[Passage]:
        passages = []
        for paragraph in self.paragraphs:
            width = self._text_width - self._indent_of(paragraph)
            if paragraph.is_translation:
                width -= BESIDE_BAR * self.setup.scale
            setup = self.setup.in_each_language()[-1] if paragraph.is_translation else self.setup
            passages.append(Passage(setup, paragraph.snippets, self.size, width))
        return passages

    @cached_property
    def height(self) -> float:
        """The least that it needs."""
        scale = self.setup.scale
        text_height = sum(passage.height + BETWEEN_PASSAGES * scale for passage in self._passages)
        if self.exercise and not self.solved:
            text_height += ANSWER * scale
            if self.exercise.has_method_marks and not self.compact:
                text_height += WORKING * scale
        return max(text_height, self._picture_room.imag) + 2 * self._padding

    def draw(self, page: Page, top: float, height: float) -> None:
        setup = self.setup
        paper = setup.paper
        padding = self._padding
        box = Box(paper.left, top + padding, paper.inside, height - 2 * padding)
        self._write_text(page, box)
        if self.exercise and not self.solved:
            self._draw_blanks(page, len(self.exercise.parts), box.bottom - 1.2 * setup.scale)
        if self._picture:
            self._draw_picture(page, self._picture, box)

    def _write_text(self, page: Page, box: Box) -> None:
        top = box.top
        self._write_label(page, self.number, complex(box.left, top), self._passages[0])
        for paragraph, passage in zip(self.paragraphs, self._passages, strict=True):
            self._write_label(page, paragraph.letter, complex(self._text_left, top), passage)
            left = self._text_left + self._indent_of(paragraph)
            passage.draw(page, left, top)
            if paragraph.is_translation:
                self._draw_bar(page, passage, left, top)
            top += passage.height + BETWEEN_PASSAGES * self.setup.scale

    def _draw_bar(self, page: Page, passage: Passage, left: float, top: float) -> None:
        """Draw a line down the side at which a translation begins."""
        gap = (BESIDE_BAR - 0.4) * self.setup.scale
        if passage.backward == self.setup.words.backward:
            x = left - gap
        else:
            x = left + passage.room + gap
        ends = (complex(x, top + 0.6), complex(x, top + passage.height - 0.6))
        page.as_read.lines([ends], 0.35, self.setup.style.soft)

    def _write_label(self, page: Page, text: str, corner: complex, beside: Passage) -> None:
        """Write a number or a letter, level with the first line of a passage."""
        if not text:
            return
        snippet = Snippet(rich(text, bold=True), colour=self.setup.style.accent)
        label = Passage(self.setup, [snippet], self.size, self._text_width)
        label.draw(page, corner.real, corner.imag + (beside.line_heights[0] - label.height) / 2)

    def _draw_blanks(self, page: Page, count: int, baseline: float) -> None:
        """Draw a named line for each part's answer."""
        setup = self.setup
        letters = part_names(setup.words, count)
        share = min(self._text_width / len(letters), WIDEST_BLANK * setup.scale)
        for n, letter in enumerate(letters):
            left = self._text_left + n * share
            label = letter or setup.words("exercises.answer")
            width = page.as_read.write(complex(left, baseline), label, BODY * setup.scale)
            page.as_read.line_to_write_on(left + width + 1.5, left + share - 3, baseline + 0.4)

    def _draw_picture(self, page: Page, picture: Picture, box: Box) -> None:
        """Draw the picture as large as it fits, at the end of the row."""
        setup = self.setup
        overhang = 1.5 * setup.scale  # of the last number of an axis
        room = complex(self._picture_room.real - overhang, box.height - 0.6 * setup.scale)
        square = COMPACT_SQUARE if self.compact else figure.square_within(setup, picture, room)
        extent = figure.extent(setup, picture, square)
        left = setup.paper.right - extent.real - overhang
        top = box.top + (box.height - extent.imag) / 2 + 0.3 * setup.scale
        placed = page.as_read.box(Box(left, top, extent.real + overhang, extent.imag))
        figure.draw_figure(page, picture, complex(placed.left, top), square, solved=self.solved)


def rule_across(page: Page, y: float) -> None:
    paper = page.setup.paper
    page.lines([(complex(paper.left, y), complex(paper.right, y))], 0.25, page.setup.style.soft)
