"""The lines that an SVG drawing shows, with y turned to point up."""

import re
from collections.abc import Iterator
from math import cos, radians, sin, tan
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray
from svg.path import Close, Linear, Move, parse_path

from paperrace.errors import PaperraceError
from paperrace.formats.outlines.lines import (
    LARGEST,
    MOST_POINTS,
    Chart,
    Points,
    Polyline,
    Projection,
    area,
    check_count,
    span,
)
from paperrace.formats.outlines.markup import child_text, printable, tag

POINTS_A_CURVE = 12
ELEMENTS_A_LINE = 4  # with its groups, titles and the like
LEAST_FRAMED = 1 / 8  # of the largest line's span: the least that makes a frame of a box round it
LEAST_BOX_FILL = 0.97  # of its bounds, that a rectangle with round corners fills
GROUP_TAGS = ("svg", "g", "a", "switch")
SHAPE_TAGS = ("path", "polygon", "polyline", "line", "rect", "circle", "ellipse")
PIXELS_A_UNIT = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 4 / 3, "pc": 16}
_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_HIDING = re.compile(r"display:none|visibility:hidden")

Matrix = NDArray[np.float64]


class _PlacedPath(NamedTuple):
    data: str  # as in a path's attribute `d`
    matrix: Matrix
    name: str


def from_svg(root: Element, source: str) -> Chart:
    lines: list[Polyline] = []
    point_count = 0
    try:
        with np.errstate(all="raise", under="ignore"):
            paths = list(_visible_paths(root, source))
            _check_size(paths, source)
            for path in paths:
                for line in _path_lines(path, source):
                    lines.append(line)
                    point_count += len(line.points)
                    check_count(source, points=point_count, lines=len(lines))
    except (ArithmeticError, AssertionError, LookupError, ValueError):  # as the library fails
        raise PaperraceError.of("outline.shape", file=source) from None
    return Chart(_without_frames(lines), Projection(drawn=True))


def _without_frames(lines: list[Polyline]) -> list[Polyline]:
    """The lines, but for any rectangle round another line of some size."""
    spans = np.array([span(line.points) for line in lines])
    middles = np.array([line.points.mean() for line in lines])
    large = spans >= LEAST_FRAMED * spans.max(initial=0)
    return [
        line
        for line, size in zip(lines, spans, strict=True)
        if not (_is_box(line) and _holds_any(line, middles[large & (spans < size)]))
    ]


def _is_box(line: Polyline) -> bool:
    bounds_area = float(np.ptp(line.points.real) * np.ptp(line.points.imag))
    return bounds_area > 0 and abs(area(line.points)) > LEAST_BOX_FILL * bounds_area


def _holds_any(box: Polyline, points: Points) -> bool:
    x, y = box.points.real, box.points.imag
    within_width = (x.min() < points.real) & (points.real < x.max())
    within_height = (y.min() < points.imag) & (points.imag < y.max())
    return bool((within_width & within_height).any())


def _check_size(paths: list[_PlacedPath], source: str) -> None:
    """Refuse too many points by counting the numbers, since the library is slow to read them."""
    data = " ".join(path.data for path in paths)
    _, numbers = _NUMBER.subn("", data, count=2 * (MOST_POINTS + 1))
    check_count(source, points=numbers // 2, lines=data.lower().count("z"))


def _visible_paths(root: Element, source: str) -> Iterator[_PlacedPath]:
    """Each shape that is seen, as a path. One without a name takes the drawing's title."""
    title = child_text(root, "title")
    y_up = np.diag([1.0, -1.0, 1.0])
    waiting = [(root, y_up)]
    element_count = 0
    while waiting:
        element, matrix = waiting.pop()
        kind = tag(element)
        if kind not in GROUP_TAGS + SHAPE_TAGS or _is_hidden(element):
            continue
        if transform := element.get("transform"):
            matrix = matrix @ _transform_matrix(transform, source)
        if kind in GROUP_TAGS:
            element_count += len(element)
            check_count(source, lines=element_count // ELEMENTS_A_LINE)
            waiting += [(child, matrix) for child in reversed(element)]
        else:
            name = child_text(element, "title") or printable(element.get("inkscape:label"))
            yield _PlacedPath(_path_data(kind, element), matrix, name or title)


def _is_hidden(element: Element) -> bool:
    attributes = [f"{key}:{element.get(key)}" for key in ("display", "visibility")]
    style = ";".join([*attributes, element.get("style", "")])
    return bool(_HIDING.search(style.replace(" ", "")))


def _path_data(kind: str, element: Element) -> str:
    """The path that draws a shape."""
    if kind == "path":
        return element.get("d", "")
    if kind in ("polygon", "polyline"):
        points = element.get("points", "").strip()
        if not points:
            return ""
        return f"M{points}Z" if kind == "polygon" else f"M{points}"
    if kind == "line":
        x1, y1, x2, y2 = (_pixels(element, key) for key in ("x1", "y1", "x2", "y2"))
        return f"M{x1},{y1} {x2},{y2}"
    rx = _pixels(element, "r", "rx", "ry")
    ry = _pixels(element, "r", "ry", "rx")
    if kind == "rect":
        x, y, width, height = (_pixels(element, key) for key in ("x", "y", "width", "height"))
        return _rounded_rectangle(x, y, width, height, min(rx, width / 2), min(ry, height / 2))
    # An ellipse is a rectangle that is all corners.
    x, y = _pixels(element, "cx") - rx, _pixels(element, "cy") - ry
    return _rounded_rectangle(x, y, 2 * rx, 2 * ry, rx, ry)


def _pixels(element: Element, *keys: str) -> float:
    """The length in the first of these attributes that is there, or 0."""
    text = next((element.attrib[key] for key in keys if key in element.attrib), "").strip()
    number = _NUMBER.match(text)
    if not number or text.endswith("%"):  # A size in per cent is a background's.
        return 0
    return float(number[0]) * PIXELS_A_UNIT.get(text[-2:], 1)


def _rounded_rectangle(
    x: float, y: float, width: float, height: float, rx: float, ry: float
) -> str:
    """Its path, clockwise from the top left."""
    if width <= 0 or height <= 0:
        return ""
    arc = f"a{rx},{ry} 0 0 1"
    return (
        f"M{x + rx},{y} "
        f"h{width - 2 * rx} {arc} {rx},{ry} v{height - 2 * ry} {arc} {-rx},{ry} "
        f"h{2 * rx - width} {arc} {-rx},{-ry} v{2 * ry - height} {arc} {rx},{-ry} Z"
    )


def _transform_matrix(transform: str, source: str) -> Matrix:
    check_count(source, lines=transform.count(")"))  # A step costs about as much as a line.
    matrix = np.eye(3)
    for step in transform.split(")")[:-1]:
        name, _, numbers = step.partition("(")
        match name.strip(" ,"), [float(number) for number in _NUMBER.findall(numbers)]:
            case "matrix", [a, b, c, d, e, f]:
                rows = [[a, c, e], [b, d, f]]
            case "translate", [x, *rest]:
                rows = [[1, 0, x], [0, 1, sum(rest)]]
            case "scale", [x, *rest]:
                rows = [[x, 0, 0], [0, rest[0] if rest else x, 0]]
            case "rotate", [angle, *centre]:
                x, y = centre or (0, 0)
                cosine, sine = cos(radians(angle)), sin(radians(angle))
                rows = [
                    [cosine, -sine, x - cosine * x + sine * y],
                    [sine, cosine, y - sine * x - cosine * y],
                ]
            case "skewX", [angle]:
                rows = [[1, tan(radians(angle)), 0], [0, 1, 0]]
            case "skewY", [angle]:
                rows = [[1, 0, 0], [tan(radians(angle)), 1, 0]]
            case _:
                raise ValueError(step)
        matrix = matrix @ np.array([*rows, [0, 0, 1]])
    return matrix


def _path_lines(path: _PlacedPath, source: str) -> Iterator[Polyline]:
    """A line for each unbroken part of a path."""
    points: list[complex] = []
    for segment in [*parse_path(path.data), Move(0j)]:  # The last move ends the last line.
        if isinstance(segment, Move | Close):
            if len(points) > 1:
                closed = isinstance(segment, Close)
                yield Polyline(_transformed(points, path.matrix), path.name, closed)
            points = [segment.end]
        else:
            count = 1 if isinstance(segment, Linear) else POINTS_A_CURVE
            points += [segment.point(n / count) for n in range(1, count + 1)]
            check_count(source, points=len(points))


def _transformed(points: list[complex], matrix: Matrix) -> Points:
    x, y, _ = matrix @ [np.real(points), np.imag(points), np.ones(len(points))]
    if not np.hypot(x, y).max() < LARGEST:  # which a NaN is not, either
        raise ValueError("out of range")
    placed: Points = x + 1j * y
    return placed
