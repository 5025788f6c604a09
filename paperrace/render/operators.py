"""Shapes as PDF operators. This is the part of the writing that a worker can do."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from paperrace.render.marks import Colour, Fill, Mark, Path, Shape, Stroke, Text, number

Encoded = list[str | Text]  # Text has to wait for its document, which numbers the glyphs.


def encoded(marks: Iterable[Mark]) -> Encoded:
    return [mark if isinstance(mark, Text) else _shape(mark) for mark in marks]


@lru_cache(maxsize=256)
def ink(colour: Colour) -> str:
    return " ".join([*map(number, colour), "g" if len(colour) == 1 else "rg"])


def _shape(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        pen = _pen(shape.width, shape.colour, tuple(shape.dash), shape.round_ends)
        return f"{pen}\n{_traced(shape.paths, shape.closed)} S"
    if isinstance(shape, Fill):
        return f"{ink(shape.colour)}\n{_traced(shape.rings, True)} f*"
    return "\n".join((f"q {_traced(shape.rings, True)} W* n", *map(_shape, shape.shapes), "Q"))


@lru_cache(maxsize=1024)
def _pen(width: float, colour: Colour, dash: tuple[float, ...], round_ends: bool) -> str:
    pattern = " ".join(f"{length:.5g}" for length in dash)
    return f"{number(width)} w {ink(colour).upper()} {int(round_ends)} J [{pattern}] 0 d"


def _traced(paths: Sequence[Path], closed: bool) -> str:
    end = " l h" if closed else " l"
    return "\n".join([" l ".join(map(_place, path)).replace("l", "m", 1) + end for path in paths])


@lru_cache(maxsize=8192)
def _place(place: complex) -> str:
    return f"{number(place.real)} {number(place.imag)}"
