"""What a page is made of. Every mark knows the box that it lies in.

A place is a complex number: millimetres from the left edge, plus i times those from the top.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from paperrace.render.fonts import GlyphRun

POINT = 25.4 / 72  # in millimetres
CAP_HEIGHT, DESCENT = 0.69, 0.2  # in font sizes

Path = Sequence[complex]
Colour = tuple[float, ...]  # one grey level, or red, green and blue, from 0 to 1
BLACK: Colour = (0,)
WHITE: Colour = (1,)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> complex:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    @property
    def corners(self) -> Path:
        """The four corners, clockwise from the top left."""
        return (
            complex(self.left, self.top),
            complex(self.right, self.top),
            complex(self.right, self.bottom),
            complex(self.left, self.bottom),
        )

    def below(self, top: float) -> "Box":
        """The part of this box from `top` down."""
        return Box(self.left, top, self.width, self.bottom - top)

    def overlaps(self, other: "Box") -> bool:
        return self.overlaps_any((other,))

    def overlaps_any(self, others: Iterable["Box"]) -> bool:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        for x, y, width, height in others:
            if x < right and left < x + width and y < bottom and top < y + height:
                return True
        return False


def around(centre: complex, width: float, height: float) -> Box:
    """The box of this size that has this centre."""
    return Box(centre.real - width / 2, centre.imag - height / 2, width, height)


def bounds(places: Iterable[complex], pen: float = 0) -> Box:
    """The smallest box that holds the places, if they are drawn with a pen of this width."""
    places = list(places)
    xs = [place.real for place in places]
    ys = [place.imag for place in places]
    left, top = min(xs) - pen / 2, min(ys) - pen / 2
    return Box(left, top, max(xs) + pen / 2 - left, max(ys) + pen / 2 - top)


class Stroke(NamedTuple):
    """Lines drawn with one pen. `dash` gives the lengths of dashes and gaps in turn."""

    paths: Sequence[Path]
    width: float
    colour: Colour
    dash: Sequence[float] = ()
    closed: bool = False
    round_ends: bool = True

    @property
    def box(self) -> Box:
        return bounds(chain(*self.paths), self.width)


class Fill(NamedTuple):
    """An area of one colour. A ring within a ring is a hole."""

    rings: Sequence[Path]
    colour: Colour

    @property
    def box(self) -> Box:
        return bounds(chain(*self.rings))


class Clip(NamedTuple):
    """Shapes of which only the part inside the rings shows."""

    rings: Sequence[Path]
    shapes: Sequence["Shape"]

    @property
    def box(self) -> Box:
        return bounds(chain(*self.rings))


class Text(NamedTuple):
    """Runs of glyphs that follow each other from a place on the baseline. `size` is in points.

    With `copied`, the runs are only a picture, and that text copies out in their place.
    """

    place: complex
    size: float
    colour: Colour
    upward: bool
    runs: tuple[GlyphRun, ...]
    copied: str | None = None

    @property
    def text(self) -> str:
        """The words, in reading order."""
        if self.copied is not None:
            return self.copied
        return "".join(run.text for run in sorted(self.runs, key=lambda run: run.reading_order))

    @property
    def box(self) -> Box:
        onward = -1j if self.upward else 1
        em = self.size * POINT * onward
        top_left = -1j * CAP_HEIGHT
        bottom_right = sum(run.width for run in self.runs) + 1j * DESCENT
        return bounds([self.place + top_left * em, self.place + bottom_right * em])


Shape = Stroke | Fill | Clip
Mark = Shape | Text


@lru_cache(maxsize=8192)
def decimal(value: float) -> str:
    """A length as the writers spell it: to two places, with no noughts at the end."""
    return f"{value:.2f}".rstrip("0").rstrip(".")
