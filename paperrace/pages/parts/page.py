"""A page, and the pens that add marks to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from paperrace.pages.parts.styles import Style
from paperrace.pages.parts.words import Words
from paperrace.paper import Paper
from paperrace.render import rich_text as texts
from paperrace.render.fonts import Fonts
from paperrace.render.marks import (
    BLACK,
    CAP_HEIGHT,
    POINT,
    Box,
    Clip,
    Colour,
    Fill,
    Mark,
    Path,
    Stroke,
    Text,
)
from paperrace.render.operators import Encoded, encoded
from paperrace.render.rich_text import BODY, COLUMN_BRACKET, SMALLEST, Rich, Span
from paperrace.render.svg import svg

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class PageSetup:
    """All that the pages of one job share."""

    paper: Paper
    style: Style
    words: Words
    fonts: Fonts
    scenery: bool = True

    @cached_property
    def scale(self) -> float:
        return self.paper.text_scale

    @cached_property
    def smallest(self) -> float:
        """The least size for words that must be read."""
        return BODY * self.scale if self.paper.large_print else SMALLEST * self.scale

    def across(self, x: float) -> float:
        """A place across the page as it lies for the language: mirrored, if that reads backward."""
        return self.paper.left + self.paper.right - x if self.words.backward else x

    def width(self, text: str | Rich, size: float, bold: bool = False) -> float:
        return texts.width(self.fonts, text, size, bold)

    def wrap(self, text: str | Rich, size: float, room: float) -> list[Rich]:
        return list(texts.wrap(self.fonts, texts.rich(text), size, room))


class Page:
    def __init__(self, setup: PageSetup) -> None:
        self.setup = setup
        self.marks: list[Mark] = []

    def for_pdf(self) -> Encoded:
        return encoded(self.marks)

    def as_svg(self, title: str = "", view: Box | None = None) -> bytes:
        paper = self.setup.paper
        return svg(
            self.marks, view or Box(0, 0, paper.width, paper.height), self.setup.fonts, title
        )

    def lines(
        self,
        paths: Iterable[Path],
        width: float,
        colour: Colour = BLACK,
        *,
        dash: Sequence[float] = (),
        closed: bool = False,
        round_ends: bool = True,
    ) -> None:
        if paths := list(paths):
            self.marks.append(Stroke(paths, width, colour, dash, closed, round_ends))

    def fill(self, rings: Iterable[Path], colour: Colour = BLACK) -> None:
        if rings := list(rings):
            self.marks.append(Fill(rings, colour))

    def dots(self, places: Iterable[complex], diameter: float, colour: Colour = BLACK) -> None:
        # A very short line with round ends takes a sixth of the bytes of four curves.
        self.lines(((place, place + 0.01) for place in places), diameter, colour)

    def rings(
        self, places: Path, diameter: float, width: float, colour: Colour, inside: Colour
    ) -> None:
        self.dots(places, diameter, colour)
        self.dots(places, diameter - 2 * width, inside)

    def arrows(
        self,
        arrows: Iterable[tuple[complex, complex]],
        width: float,
        head: float,
        colour: Colour = BLACK,
        *,
        dash: Sequence[float] = (),
    ) -> None:
        shafts, heads = [], []
        for tail, tip in arrows:
            if tail != tip:
                back = (tail - tip) / abs(tail - tip) * head
                shafts.append((tail, tip + 0.8 * back))
                heads.append((tip, tip + back * (1 + 0.38j), tip + back * (1 - 0.38j)))
        self.lines(shafts, width, colour, dash=dash, round_ends=not dash)
        self.fill(heads, colour)

    @contextmanager
    def clipped(self, rings: Iterable[Path]) -> Iterator[None]:
        """Keep the shapes that are drawn meanwhile to the inside of the rings."""
        first = len(self.marks)
        yield
        inner = self.marks[first:]
        clip = Clip(list(rings), [mark for mark in inner if not isinstance(mark, Text)])
        self.marks[first:] = [clip, *(mark for mark in inner if isinstance(mark, Text))]

    def write(
        self,
        place: complex,
        text: str | Rich,
        size: float = BODY,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = 0,
        upward: bool = False,
        backward: bool | None = None,
    ) -> float:
        """Write one line and return its width. `align` is the share of it before `place`."""
        fonts, marks = self.setup.fonts, self.marks
        total, onward = texts.width(fonts, text, size, bold), -1j if upward else 1
        place -= onward * total * align
        backward, parts = texts.typeset(fonts, text, bold, backward)
        first = len(marks)
        for part in parts:
            last = len(marks)
            if isinstance(part, Span):
                place += self._column(place, part, size, colour)
            else:
                marks.append(Text(place, size, colour, upward, part))
                place += onward * sum([run.width for run in part]) * size * POINT
            if backward:  # Marks go in reading order, so each part comes before the last.
                marks[first:] = marks[last:] + marks[first:last]
        return total

    def label(
        self,
        centre: complex,
        text: str | Rich,
        size: float,
        colour: Colour = BLACK,
        *,
        bold: bool = False,
        align: float = 0.5,
        upward: bool = False,
    ) -> None:
        """Write with the middle of the capitals at `centre`."""
        drop = CAP_HEIGHT * size * POINT / 2 * (1 if upward else 1j)
        self.write(centre + drop, text, size, colour, bold=bold, align=align, upward=upward)

    def _column(self, place: complex, vector: Span, size: float, colour: Colour) -> float:
        small = texts.column_size(size)
        em, total = small * POINT, self.setup.width((vector,), size)
        middle = place - 0.5j * CAP_HEIGHT * size * POINT
        for part, offset in ((vector.text, -0.47j), (vector.under or "", 0.47j)):
            right = middle + total - COLUMN_BRACKET * em + offset * em
            self.label(right, part, small, colour, bold=vector.bold, align=1)
        bow = [complex(0.1 + 0.24 * t * t, 0.92 * t) * em for t in (-1, -0.6, -0.2, 0.2, 0.6, 1)]
        brackets = ([middle + p for p in bow], [middle + total - p for p in bow])
        self.lines(brackets, max(0.07 * em, 0.18), colour)
        return total


def drawn_once(draw: Callable[Concatenate[Page, P], R]) -> Callable[Concatenate[Page, P], R]:
    """For a part that is the same on every sheet of a pack: the pages share its marks."""

    def alone(setup: PageSetup, /, *args: Any, **kwargs: Any) -> tuple[R, list[Mark]]:
        return draw(page := Page(setup), *args, **kwargs), page.marks

    kept: Callable[..., tuple[R, list[Mark]]] = lru_cache(maxsize=32)(alone)

    def again(page: Page, /, *args: P.args, **kwargs: P.kwargs) -> R:
        result, marks = kept(page.setup, *args, **kwargs)
        page.marks += marks
        return result

    return again
