"""The shapes of an SVG drawing and their paint, with y turned to point up."""

import io
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
import svgelements

from paperrace.errors import PaperraceError
from paperrace.formats.outlines.lines import LARGEST, Points, Polyline, check_count
from paperrace.formats.outlines.plain_svg import NAME, has_edges, plain_copy

POINTS_A_CURVE, POINTS_AN_ARC = 12, 24
FAINTEST = 0.04  # the least opacity that is seen


class Shape(NamedTuple):
    """The `width` of its lines is that of its stroke, or 0."""

    lines: list[Polyline]
    filled: bool
    even_odd: bool  # whether ground that its lines enclose twice is left bare


class Picture(NamedTuple):
    """`shapes` run from the bottom to the top. Some may be unpainted, or off the `canvas`."""

    shapes: list[Shape]
    canvas: shapely.Polygon
    has_edges: bool  # If not, the canvas only says what a size in per cent means.


def read_picture(root: Element, source: str) -> Picture:
    try:
        with np.errstate(all="raise", under="ignore"):
            return _read_picture(root, source)
    except PaperraceError:
        raise
    except Exception:  # The library fails in many ways, and a `use` may lead back to itself.
        raise PaperraceError.of("outline.shape", file=source) from None


def _read_picture(root: Element, source: str) -> Picture:
    copy = plain_copy(root, source)
    copy.set("data-root", "yes")
    drawing = svgelements.SVG.parse(io.BytesIO(tostring(copy)), reify=False, on_error="raise")
    if drawing is None:  # It is hidden as a whole.
        return Picture([], shapely.Polygon(), has_edges=False)
    if "data-root" not in drawing.values["attributes"]:
        raise ValueError("The library stopped at an inner view box of no size.")
    # Places are told in the numbers of the view box, which the library moves to 0, 0.
    corner = complex(drawing.viewbox.x, drawing.viewbox.y) if drawing.viewbox else 0j
    shapes = []
    point_count = line_count = 0
    for element, opacity in _shown_elements(drawing, 1):
        shape = _shape_of(element, opacity, corner, source)
        shapes.append(shape)
        point_count += sum(len(line.points) for line in shape.lines)
        line_count += len(shape.lines)
        check_count(source, points=point_count, lines=line_count)
    left, top = corner.real, -corner.imag
    canvas = shapely.box(left, top - drawing.height, left + drawing.width, top)
    # The library ignores a transform's origin, which moves a shape but leaves its form.
    is_misplaced = any("transform-origin" in element.values for element in drawing.elements())
    return Picture(shapes, canvas, has_edges(root) and not is_misplaced)


def _shown_elements(element: Any, opacity: float) -> Iterator[tuple[Any, float]]:
    """Yield each shape that is not hidden, with its own opacity times that of its groups."""
    opacity *= _share(element.values.get("attributes", {}).get("opacity", "1"))
    if isinstance(element, svgelements.Shape):
        if element.values.get("visibility") not in ("hidden", "collapse"):
            yield element, opacity
    elif isinstance(element, svgelements.Group | svgelements.Use):
        for child in element:
            yield from _shown_elements(child, opacity)


def _share(text: str) -> float:
    """Return 0.5 for "0.5" or "50%", and 1 for a word such as "inherit"."""
    if not any(map(str.isdigit, text)):
        return 1
    return float(svgelements.Length(text).value(relative_length=1))


def _shape_of(element: Any, opacity: float, corner: complex, source: str) -> Shape:
    def is_painted(part: str) -> bool:
        colour = svgelements.Color(element.values[part].lower())
        own_opacity = _share(element.values.get(f"{part}-opacity", "1"))
        return colour.value is not None and colour.opacity * own_opacity * opacity >= FAINTEST

    width = 0.0
    if is_painted("stroke"):
        width = float(np.clip(element.implicit_stroke_width, 0, LARGEST))
    lines = [
        Polyline(_placed(points, element.transform, corner), element.values[NAME], closed, width)
        for points, closed in _unbroken_parts(element, source)
    ]
    return Shape(lines, is_painted("fill"), element.values.get("fill-rule") == "evenodd")


def _unbroken_parts(element: Any, source: str) -> Iterator[tuple[list[complex], bool]]:
    """Yield the points of each part, before any transform, and whether it is closed."""
    points: list[complex] = []
    for segment in element.segments(transformed=False):
        if isinstance(segment, svgelements.Move | svgelements.Close):
            if len(points) > 1:
                yield points, isinstance(segment, svgelements.Close)
            points = [complex(segment.end)]
        elif isinstance(segment, svgelements.Line):
            points.append(complex(segment.end))
        else:
            count = POINTS_AN_ARC if isinstance(segment, svgelements.Arc) else POINTS_A_CURVE
            pairs = segment.npoint(np.arange(1, count + 1) / count)
            points += (np.asarray(pairs) @ [1, 1j]).tolist()
            check_count(source, points=len(points))
    if len(points) > 1:
        yield points, False


def _placed(points: list[complex], matrix: Any, corner: complex) -> Points:
    across, down = complex(matrix.a, matrix.b), complex(matrix.c, matrix.d)
    origin = complex(matrix.e, matrix.f) + corner
    placed: Points = across * np.real(points) + down * np.imag(points) + origin
    if not np.abs(placed).max() < LARGEST:  # which a NaN is not, either
        raise ValueError("out of range")
    return placed.conj()
