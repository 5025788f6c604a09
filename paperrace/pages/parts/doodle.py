"""Outline drawings to colour in, and the one pen that draws them all.

A drawing is written in millimetres, with y up. Paths are parted by `;` and points by spaces. A
point after `~` is not on the path, but pulls it into a curve.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from paperrace.pages.parts.page import Page
from paperrace.render.marks import BLACK, WHITE, Box, Colour, Path, bounds

# Pale, like crayon, which also spares the toner.
LEAF = (0.68, 0.88, 0.5)
PINE = (0.5, 0.8, 0.58)
WOOD = (0.87, 0.7, 0.5)
SAND = (1, 0.94, 0.76)
WATER = (0.75, 0.92, 1)
RED = (1, 0.55, 0.5)
SUN = (1, 0.9, 0.4)
STONE = (0.9, 0.9, 0.93)


class DoodleLayer(NamedTuple):
    """A line if it has no paint, a shape if it has no girth, and else a tube with round ends."""

    paths: list[Path]
    paint: Colour | None
    girth: float = 0


def line(paths: str) -> DoodleLayer:
    return DoodleLayer(_parse_paths(paths), None)


def shape(paint: Colour, paths: str) -> DoodleLayer:
    return DoodleLayer(_parse_paths(paths), paint)


def tube(paint: Colour, girth: float, paths: str) -> DoodleLayer:
    """Return thick lines. Those that meet share one outline, and a lone point is a ball."""
    return DoodleLayer(_parse_paths(paths), paint, girth)


def _parse_paths(paths: str) -> list[Path]:
    return [list(_trace(path.split())) for path in paths.split(";")]


def _trace(words: list[str]) -> Iterator[complex]:
    """Yield the places along one path, with its curves as short straight pieces."""
    pairs = (word.lstrip("~").split(",") for word in words)
    places = [complex(float(x), -float(y)) for x, y in pairs]
    for n, word in enumerate(words):
        if word.startswith("~"):
            yield from _curve(places[n - 1], places[n], places[n + 1])
        else:
            yield places[n]


def _curve(start: complex, pull: complex, end: complex) -> Iterator[complex]:
    """Yield places on a quadratic Bézier curve, without its ends."""
    # As few as look round, since each takes room in the file.
    steps = max(round(2 * abs(start - 2 * pull + end) ** 0.5), 2)
    for step in range(1, steps):
        t = step / steps
        yield (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end


class Doodle:
    """A drawing in layers, each of which covers those before it."""

    def __init__(self, *layers: DoodleLayer) -> None:
        self.layers = layers
        boxes = (bounds(path, layer.girth) for layer in layers for path in layer.paths)
        self.box: Box = bounds(corner for box in boxes for corner in box.corners)
        paths = (path for layer in layers for path in layer.paths)
        self._places = np.array([place for path in paths for place in path])
        self.weight = len(self._places)  # a measure of the room that it takes in a file

    def draw(self, page: Page, centre: complex, scale: float, line_width: float) -> None:
        """Draw it round `centre`. In a style without colours it is left white, for crayons."""
        origin = centre - self.box.centre * scale
        # To a tenth of a millimetre, which packs far better than a hundredth.
        places = iter((origin + self._places * scale).round(1).tolist())
        for paths, paint, girth in self.layers:
            placed = [list(islice(places, len(path))) for path in paths]
            for path in placed:
                if len(path) == 1:  # A ball is a very short line with round ends.
                    path.append(path[0] + 0.01)
            if paint not in (None, BLACK) and not page.setup.style.painted:
                paint = WHITE
            if paint is None:
                page.lines(placed, line_width)
            elif not girth:
                page.fill(placed, paint)
                if paint != BLACK:
                    page.lines(placed, line_width, closed=True)
            elif paint == BLACK:
                page.lines(placed, girth * scale)
            else:
                page.lines(placed, girth * scale + line_width)
                page.lines(placed, max(girth * scale - line_width, 0.1), paint)
