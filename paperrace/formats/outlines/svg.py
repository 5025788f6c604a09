"""The lines that an SVG drawing shows, with y turned to point up."""

import re
from collections.abc import Iterator
from math import cos, radians, sin, tan
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray
from svg.path import Close, Linear, Move, parse_path

from paperrace.errors import PaperraceError
from paperrace.formats.outlines.lines import (
    LARGEST,
    MOST_POINTS,
    Chart,
    Polyline,
    Projection,
    area,
    check_count,
    span,
)
from paperrace.formats.outlines.markup import tag, text_of, words

POINTS_A_CURVE = 12
GROUPS = ("svg", "g", "a", "switch")
SHAPES = ("path", "polygon", "polyline", "line", "rect", "circle", "ellipse")
PIXELS = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 4 / 3, "pc": 16}
_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_HIDING = re.compile(r"display:none|visibility:hidden")

Matrix = NDArray[np.float64]


def from_svg(root: Element, source: str) -> Chart:
    lines: list[Polyline] = []
    points, title = 0, text_of(root, "title")
    try:
        with np.errstate(all="raise", under="ignore"):
            shapes = list(_shapes(root, source))
            _check_size([path for path, _, _ in shapes], source)
            for path, matrix, name in shapes:
                for line in _lines(path, matrix, source, name or title):
                    lines.append(line)
                    check_count(points := points + len(line.points), source, len(lines))
    except (ArithmeticError, AssertionError, LookupError, ValueError):  # as the library fails
        raise PaperraceError.of("outline.shape", file=source) from None
    return Chart(_unframed(lines), Projection(drawn=True))


def _unframed(lines: list[Polyline]) -> list[Polyline]:
    """A frame is a rectangle round another line of some size."""
    spans = np.array([span(line.points) for line in lines])
    middles = np.array([line.points.mean() for line in lines])
    large = spans >= spans.max(initial=0) / 8
    return [
        line
        for line, size in zip(lines, spans, strict=True)
        if not (_is_box(line) and _holds(line, middles[large & (spans < size)]))
    ]


def _is_box(line: Polyline) -> bool:
    box = float(np.ptp(line.points.real) * np.ptp(line.points.imag))
    return abs(area(line.points)) > 0.97 * box > 0


def _holds(box: Polyline, points: NDArray[np.complex128]) -> bool:
    x, y = box.points.real, box.points.imag
    across = (x.min() < points.real) & (points.real < x.max())
    return bool((across & (y.min() < points.imag) & (points.imag < y.max())).any())


def _check_size(paths: list[str], source: str) -> None:
    """Count the numbers first, since the library is slow to read them."""
    text = " ".join(paths)
    numbers = _NUMBER.subn("", text, count=2 * MOST_POINTS + 2)[1]
    check_count(numbers // 2, source, text.lower().count("z"))


def _shapes(root: Element, source: str) -> Iterator[tuple[str, Matrix, str]]:
    """Each shape that is seen, as a path, with its transform and its name."""
    waiting, seen = [(root, np.diag([1.0, -1.0, 1.0]))], 0
    while waiting:
        element, matrix = waiting.pop()
        kind = tag(element)
        if kind not in GROUPS + SHAPES or _is_hidden(element):
            continue
        if transform := element.get("transform"):
            matrix = matrix @ _matrix(transform, source)
        if kind in GROUPS:
            check_count(0, source, (seen := seen + len(element)) // 4)
            waiting += [(child, matrix) for child in reversed(element)]
        else:
            name = text_of(element, "title") or words(element.get("inkscape:label"))
            yield _path(kind, element), matrix, name


def _is_hidden(element: Element) -> bool:
    style = [f"{key}:{element.get(key)}" for key in ("display", "visibility")]
    return bool(_HIDING.search(";".join([*style, element.get("style", "")]).replace(" ", "")))


def _path(kind: str, element: Element) -> str:
    def size(*keys: str) -> float:
        text = next((element.attrib[key] for key in keys if key in element.attrib), "").strip()
        # A size in per cent is a background's.
        found = None if text.endswith("%") else _NUMBER.match(text)
        return float(found[0]) * PIXELS.get(text[-2:], 1) if found else 0

    if kind == "path":
        return element.get("d", "")
    if kind in ("polygon", "polyline"):
        points = element.get("points", "").strip()
        return points and f"M{points}" + "Z" * (kind == "polygon")
    if kind == "line":
        return f"M{size('x1')},{size('y1')} {size('x2')},{size('y2')}"
    a, b = size("r", "rx", "ry"), size("r", "ry", "rx")
    if kind == "rect":
        x, y, wide, high = map(size, ("x", "y", "width", "height"))
        a, b = min(a, wide / 2), min(b, high / 2)
    else:  # An ellipse is a rectangle that is all corners.
        x, y, wide, high = size("cx") - a, size("cy") - b, 2 * a, 2 * b
    arc = f"a{a},{b} 0 0 1"
    return (wide > 0 and high > 0) * (
        f"M{x + a},{y} h{wide - 2 * a} {arc} {a},{b} v{high - 2 * b} {arc} {-a},{b}"
        f"h{2 * a - wide} {arc} {-a},{-b} v{2 * b - high} {arc} {a},{-b} Z"
    )


def _matrix(transform: str, source: str) -> Matrix:
    matrix = np.eye(3)
    check_count(0, source, transform.count(")"))
    for step in transform.split(")")[:-1]:
        name, _, numbers = step.partition("(")
        match name.strip(" ,"), [float(number) for number in _NUMBER.findall(numbers)]:
            case "matrix", [a, b, c, d, e, f]:
                rows = [[a, c, e], [b, d, f]]
            case "translate", [x, *rest]:
                rows = [[1, 0, x], [0, 1, sum(rest)]]
            case "scale", [x, *rest]:
                rows = [[x, 0, 0], [0, rest[0] if rest else x, 0]]
            case "rotate", [angle, *rest]:
                (x, y), c, s = rest or (0, 0), cos(radians(angle)), sin(radians(angle))
                rows = [[c, -s, x - c * x + s * y], [s, c, y - s * x - c * y]]
            case "skewX", [angle]:
                rows = [[1, tan(radians(angle)), 0], [0, 1, 0]]
            case "skewY", [angle]:
                rows = [[1, 0, 0], [tan(radians(angle)), 1, 0]]
            case _:
                raise ValueError(step)
        matrix = matrix @ np.array([*rows, [0, 0, 1]])
    return matrix


def _lines(path: str, matrix: Matrix, source: str, name: str) -> Iterator[Polyline]:
    points: list[complex] = []
    for piece in [*parse_path(path), Move(0j)]:
        if isinstance(piece, Move | Close):
            if len(points) > 1:
                x, y, _ = matrix @ [np.real(points), np.imag(points), np.ones(len(points))]
                if not np.hypot(x, y).max() < LARGEST:
                    raise ValueError(path)
                yield Polyline(x + 1j * y, name, isinstance(piece, Close))
            points = [piece.end]
        else:
            count = 1 if isinstance(piece, Linear) else POINTS_A_CURVE
            points += [piece.point(n / count) for n in range(1, count + 1)]
            check_count(len(points), source)
