"""Words and formulas, set in lines. A formula reads from the left, whatever the language."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from paperrace.lesson.exercises.exercise import Formula
from paperrace.lesson.phrase import Phrase, Value
from paperrace.pages.parts.flow import ARABIC_LEADING, LEADING
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.parts.words import Words
from paperrace.render.marks import BLACK, POINT, Colour
from paperrace.render.rich_text import Rich, Span, has_column, rich


def worded(words: Words, said: Value | Formula | Phrase) -> Rich:
    if isinstance(said, Phrase):
        return words(said.key, **said.values)
    if not isinstance(said, Formula):
        return (words.value(said),)
    texts, values = map(Span, said.text.split("{}")), map(words.value, said.values)
    return tuple(span for pair in zip_longest(texts, values) for span in pair if span and span.text)


class Piece(NamedTuple):
    """Text of one direction. `gap` is the space after it, in font sizes."""

    text: Rich
    prose: bool = True
    gap: float = 0.4
    colour: Colour = BLACK


class Lines:
    """Pieces that follow each other the way the language reads, each kept whole if it can be."""

    def __init__(self, setup: PageSetup, pieces: Iterable[Piece], size: float, room: float) -> None:
        self.setup, self.size = setup, size
        self.rows: list[list[tuple[float, Piece]]] = []
        used = room
        for piece in pieces:
            for line in setup.wrap(piece.text, size, room):
                width = setup.width(line, size)
                if used + width > room or not self.rows:
                    self.rows.append([])
                    used = 0
                self.rows[-1].append((used, piece._replace(text=line)))
                used += width + piece.gap * size * POINT
        leading = ARABIC_LEADING if setup.words.backward else LEADING + 0.04
        self.heights = [
            size * POINT * (leading + 0.65 * any(has_column(piece.text) for _, piece in row))
            for row in self.rows
        ]
        self.height = sum(self.heights)

    def draw(self, page: Page, left: float, top: float) -> None:
        """`left` is as a language that reads forward has it."""
        backward = self.setup.words.backward
        for row, height in zip(self.rows, self.heights, strict=True):
            y = top + height / 2 + 0.3 * self.size * POINT
            for x, (text, prose, _, colour) in row:
                place = complex(self.setup.across(left + x), y)
                page.write(
                    place, text, self.size, colour, align=backward, backward=backward and prose
                )
            top += height


def part_names(words: Words, count: int) -> list[str]:
    """A lone answer needs no letter."""
    return list(words.entry("exercises.parts")[:count]) if count > 1 else [""]


def answer_piece(words: Words, answer: Value | Formula, colour: Colour = BLACK) -> Piece:
    return Piece(rich(worded(words, answer), bold=True), False, 1.4, colour)
