"""Shapes as PDF operators. This is the part of the writing that a worker can do."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from paperrace.render.marks import Colour, Fill, Mark, Path, Shape, Stroke, Text, decimal

Encoded = list[str | Text]  # Text has to wait for its document, which numbers the glyphs.


def encoded(marks: Iterable[Mark]) -> Encoded:
    """The marks with each shape turned into its operators."""
    return [mark if isinstance(mark, Text) else _draw_shape(mark) for mark in marks]


@lru_cache(maxsize=256)
def set_fill_colour(colour: Colour) -> str:
    operator = "g" if len(colour) == 1 else "rg"  # grey, or red, green and blue
    return " ".join([*map(decimal, colour), operator])


def _draw_shape(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        pen = _set_pen(shape.width, shape.colour, tuple(shape.dash), shape.round_ends)
        return f"{pen}\n{_trace(shape.paths, shape.closed)} S"
    rings = _trace(shape.rings, closed=True)
    if isinstance(shape, Fill):
        return f"{set_fill_colour(shape.colour)}\n{rings} f*"
    return "\n".join([f"q {rings} W* n", *map(_draw_shape, shape.shapes), "Q"])


@lru_cache(maxsize=1024)
def _set_pen(width: float, colour: Colour, dash: tuple[float, ...], round_ends: bool) -> str:
    stroke_colour = set_fill_colour(colour).upper()  # The same operator in capitals is the pen's.
    cap = "1 J" if round_ends else "0 J"
    pattern = " ".join(f"{length:.5g}" for length in dash)
    return f"{decimal(width)} w {stroke_colour} {cap} [{pattern}] 0 d"


def _trace(paths: Sequence[Path], closed: bool) -> str:
    """The operators that move (m) to each path's start, draw its lines (l) and close it (h)."""
    ending = " l h" if closed else " l"
    return "\n".join(
        [" l ".join(map(_coordinates, path)).replace("l", "m", 1) + ending for path in paths]
    )


@lru_cache(maxsize=8192)
def _coordinates(place: complex) -> str:
    return f"{decimal(place.real)} {decimal(place.imag)}"
