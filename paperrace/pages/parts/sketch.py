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
LEAF, PINE, WOOD, SAND = (0.68, 0.88, 0.5), (0.5, 0.8, 0.58), (0.87, 0.7, 0.5), (1, 0.94, 0.76)
WATER, RED, SUN, STONE = (0.75, 0.92, 1), (1, 0.55, 0.5), (1, 0.9, 0.4), (0.9, 0.9, 0.93)


class Layer(NamedTuple):
    """A line if it has no paint, a shape if it has no girth, and else a tube with round ends."""

    paths: list[Path]
    paint: Colour | None
    girth: float = 0


def line(paths: str) -> Layer:
    return Layer(_parsed(paths), None)


def shape(paint: Colour, paths: str) -> Layer:
    return Layer(_parsed(paths), paint)


def tube(paint: Colour, girth: float, paths: str) -> Layer:
    """Tubes that meet share one outline, and a lone point is a ball."""
    return Layer(_parsed(paths), paint, girth)


def _parsed(paths: str) -> list[Path]:
    return [list(_points(path.split())) for path in paths.split(";")]


def _points(words: list[str]) -> Iterator[complex]:
    pairs = (word.lstrip("~").split(",") for word in words)
    places = [complex(float(x), -float(y)) for x, y in pairs]
    for n, word in enumerate(words):
        if word[0] == "~":
            a, b, c = places[n - 1 : n + 2]
            # As few corners as look round, since each takes room in the file.
            steps = max(round(2 * abs(a - 2 * b + c) ** 0.5), 2)
            for t in (step / steps for step in range(1, steps)):
                yield (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c
        else:
            yield places[n]


class Sketch:
    """Each layer covers those before it."""

    def __init__(self, *layers: Layer) -> None:
        self.layers = layers
        boxes = (bounds(path, layer.girth) for layer in layers for path in layer.paths)
        self.box: Box = bounds(corner for box in boxes for corner in box.corners)
        self._points = np.array([p for layer in layers for path in layer.paths for p in path])
        self.corners = len(self._points)

    def draw(self, page: Page, centre: complex, scale: float, pen: float) -> None:
        """Without colours it is left white, for crayons."""
        origin = centre - self.box.centre * scale
        # To a tenth of a millimetre, which packs far better than a hundredth.
        points = iter((origin + self._points * scale).round(1).tolist())
        for paths, paint, girth in self.layers:
            placed = [list(islice(points, len(path))) for path in paths]
            placed = [path if path[1:] else [*path, path[0] + 0.01] for path in placed]
            if paint not in (None, BLACK) and not page.setup.style.painted:
                paint = WHITE
            if paint is None:
                page.lines(placed, pen)
            elif not girth:
                page.fill(placed, paint)
                page.lines(placed if paint != BLACK else (), pen, closed=True)
            elif paint == BLACK:
                page.lines(placed, girth * scale)
            else:
                page.lines(placed, girth * scale + pen)
                page.lines(placed, max(girth * scale - pen, 0.1), paint)
