"""The circuit in a drawing, as it looks: a line, the middle of a band, or the edge of a shape."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from paperrace.errors import PaperraceError
from paperrace.formats.outlines import areas
from paperrace.formats.outlines.bands import Band, find_band
from paperrace.formats.outlines.branches import evenly
from paperrace.formats.outlines.joining import BOLDER, LARGE, longest_loop
from paperrace.formats.outlines.laps import MOST_GAP
from paperrace.formats.outlines.lines import (
    Chart,
    Points,
    Polyline,
    Projection,
    area,
    as_line,
    direction_of,
    distances_from,
    end_gap,
    length,
    span,
)
from paperrace.formats.outlines.svg import Picture, Shape, read_picture
from paperrace.messages import Message

LEAST_FRAMED = 1 / 8  # of the largest line's span: the least that makes a frame of a box round it
LEAST_BOX_FILL = 0.97  # of its bounds, that a rectangle with round corners fills
BACKGROUND = 0.95  # of the canvas, that a background covers
LEAST_CIRCUIT = 1 / 5  # of the drawing's size
SLENDER_FILL, SLENDER_STROKE = 9, 30  # times as long as it is wide
MOSTLY = 0.6
MOST_WALLS = 12  # of the longest closed strokes, between which there may be a road
_DRAWN = Projection(drawn=True)


def from_svg(root: Element, source: str) -> Chart:
    """Return a chart of one line: the circuit, or an open line that is likeliest to be it."""
    picture = read_picture(root, source)
    notes = []
    shapes = _seen_shapes(picture)
    if not shapes:  # A web page may be meant to paint it, or to move it into view.
        shapes = [shape for shape in picture.shapes if not _is_background(shape, picture.canvas)]
        notes.append(Message("outline.unseen", file=source))
    lines = _without_frames(_distinct_lines(shapes), LEAST_FRAMED)
    if not lines:
        return Chart([])
    unframed = {line.points.tobytes() for line in lines}
    shapes = [
        shape for shape in shapes if any(line.points.tobytes() in unframed for line in shape.lines)
    ]
    circuit, remarks = _circuit_among(shapes, lines, source)
    return Chart([circuit], _DRAWN, (*notes, *remarks))


def _circuit_among(
    shapes: Sequence[Shape], lines: list[Polyline], source: str
) -> tuple[Polyline, list[Message]]:
    size = span(np.concatenate([line.points for line in lines]))
    if areas.is_tangled([line for shape in shapes for line in shape.lines], size):
        loop, notes = longest_loop(Chart(lines, _DRAWN), source)
        if loop.closed and loop.width > 0:  # Only a stroke is surely no band's edge.
            return loop, notes
        raise PaperraceError.of("outline.tangled", file=source)
    band = _find_road(shapes, lines, size, source)
    along, others = _split_by(band, lines) if band else ([], lines)
    lap = None
    if band and band.middle.closed:
        lap = _directed(band.middle, along or lines)
        others = _without_frames([lap, *others], LARGE)
    if not others:
        assert band
        raise _lost(band, source)
    loop, notes = longest_loop(Chart(others, _DRAWN), source)
    if band and lap and loop.points is lap.points:
        return loop, [*_notes_on(band, lap, source), *notes]
    if band and lap is None and not _outweighs(loop, band.middle, band.length):
        raise _lost(band, source)
    if loop.closed and loop.width == 0:
        loop = _checked_edge(loop, others, size, source)
    if loop.closed and _is_slender(loop):
        notes.append(Message("outline.edge", file=source))
    return loop, notes


def _find_road(
    shapes: Sequence[Shape], lines: Sequence[Polyline], size: float, source: str
) -> Band | None:
    """Return the band that is filled in, lies between two walls, or is stroked in loose pieces."""
    fills = [shape for shape in shapes if _is_filled_in(shape)]
    strokes = [line for line in lines if line.width > 0]
    filled = find_band(areas.filled_areas(fills, size), size)
    if filled and filled.middle.closed:
        return filled
    walls = sorted(filter(_is_closed, strokes), key=lambda line: -length(line.points))[:MOST_WALLS]
    hollow = find_band(areas.enclosed(walls, size, even_odd=True), size)
    if hollow and hollow.middle.closed:
        return hollow
    pieces = [line for line in strokes if not _is_closed(line)]
    if len(pieces) > 1 and not longest_loop(Chart(strokes, _DRAWN), source)[0].closed:
        stroked = find_band(areas.stroked_areas(pieces, size), size)
        if stroked and (stroked.middle.closed or not filled):
            return stroked
    return filled


def _split_by(band: Band, lines: Sequence[Polyline]) -> tuple[list[Polyline], list[Polyline]]:
    """Return the lines on a band's lap, or along its edge if it has no lap; and the others."""
    width = band.middle.width
    course: shapely.Geometry
    if band.middle.closed:
        course, reach = as_line(band.middle.points, closed=True), width
    else:
        course, reach = band.area.boundary, width / 4
    shapely.prepare(course)
    along, others = [], []
    for line in lines:
        points = evenly(line.points, max(length(line.points) / 40, width))
        if shapely.dwithin(course, shapely.points(points.real, points.imag), reach).mean() > MOSTLY:
            along.append(line)
        else:
            others.append(line)
    return along, others


def _directed(lap: Polyline, lines: Sequence[Polyline]) -> Polyline:
    """Return the lap with the direction, the start and the name that its lines have."""
    centre = lap.points.mean()
    swept = sum(
        ((line.points[:-1] - centre).conj() * np.diff(line.points)).imag.sum() for line in lines
    )
    points = lap.points if swept * area(lap.points) >= 0 else lap.points[::-1]
    longest = max(lines, key=lambda line: length(line.points))
    first = next(line for line in lines if length(line.points) >= length(longest.points) / 4)
    start = int(np.abs(points - first.points[0]).argmin())
    return lap._replace(points=np.roll(points, -start), name=longest.name)


def _outweighs(loop: Polyline, road: Polyline, road_length: float) -> bool:
    """Return whether a loop is the circuit, though there is a road of this length that is open."""
    if not loop.closed:
        return False
    inside = as_line(loop.points).convex_hull
    holds_road = shapely.contains_xy(inside, road.points.real, road.points.imag).all()
    is_fainter = loop.width < road.width / BOLDER
    if holds_road and is_fainter and span(road.points) > LARGE * span(loop.points):
        return False  # It is the road's ground, or its fence.
    if loop.width > 0:
        return span(loop.points) >= LARGE * span(road.points)
    return length(loop.points) >= 2 * road_length


def _checked_edge(edge: Polyline, lines: Sequence[Polyline], size: float, source: str) -> Polyline:
    """Return the edge of a filled shape, or else the open road for which it is only the ground."""
    ring = as_line(edge.points, closed=True)
    strokes = [line for line in lines if line.width > 0 and not _is_closed(line)]
    road = max(strokes, key=lambda line: length(line.points), default=None)
    is_apart = road and np.median(distances_from(ring, road.points)) > road.width
    if road and is_apart and not _outweighs(edge, road, length(road.points)):
        return road
    if span(edge.points) < LEAST_CIRCUIT * size:
        raise PaperraceError.of("outline.pieces", file=source)
    return edge


def _is_slender(loop: Polyline) -> bool:
    """Return whether a loop may be the edge of a band that was too blurred to follow."""
    least = SLENDER_STROKE if loop.width > 0 else SLENDER_FILL
    crosses_itself = not as_line(loop.points).is_simple  # Then its lobes' areas cancel out.
    return not crosses_itself and length(loop.points) ** 2 > 4 * least * abs(area(loop.points))


def _notes_on(band: Band, lap: Polyline, source: str) -> list[Message]:
    notes = [Message("outline.band", file=source, way=direction_of(lap.points))]
    for key, place in (("outline.left_out", band.left_out), ("outline.overlap", band.overlap)):
        if place is not None:
            notes.append(Message(key, file=source, place=_DRAWN.describe(place)))
    return notes


def _lost(band: Band, source: str) -> PaperraceError:
    place = _DRAWN.describe(band.middle.points[-1])
    return PaperraceError.of("outline.lost", file=source, place=place)


def _seen_shapes(picture: Picture) -> list[Shape]:
    """Return the painted shapes that lie mostly on the canvas, and are not its background."""
    return [
        shape
        for shape in picture.shapes
        if _is_painted(shape)
        and (not picture.has_edges or _is_on_canvas(shape, picture.canvas))
        and not _is_background(shape, picture.canvas)
    ]


def _is_painted(shape: Shape) -> bool:
    return any(shape.filled or line.width > 0 for line in shape.lines)


def _is_on_canvas(shape: Shape, canvas: shapely.Polygon) -> bool:
    left, bottom, right, top = canvas.bounds
    margin = (right - left + top - bottom) / 1000  # for a line along the very edge
    lines = shapely.MultiLineString([as_line(line.points) for line in shape.lines])
    seen = shapely.clip_by_rect(lines, left - margin, bottom - margin, right + margin, top + margin)
    return seen.length >= lines.length / 2


def _is_background(shape: Shape, canvas: shapely.Polygon) -> bool:
    if len(shape.lines) != 1:
        return False
    [line] = shape.lines
    return line.width == 0 and _is_box(line) and abs(area(line.points)) >= BACKGROUND * canvas.area


def _is_filled_in(shape: Shape) -> bool:
    """Return whether its fill is meant. An open stroke is often filled by oversight."""
    return shape.filled and all(line.width == 0 or _is_closed(line) for line in shape.lines)


def _is_closed(line: Polyline) -> bool:
    return line.closed or end_gap(line.points) <= MOST_GAP * length(line.points)


def _distinct_lines(shapes: Sequence[Shape]) -> list[Polyline]:
    """Return the lines that have a length. Of one that is drawn twice, the bolder counts."""
    by_points: dict[bytes, Polyline] = {}
    for shape in shapes:
        for line in shape.lines:
            earlier = by_points.get(line.points.tobytes())
            if span(line.points) > 0 and (earlier is None or line.width > earlier.width):
                by_points[line.points.tobytes()] = line
    return list(by_points.values())


def _without_frames(lines: list[Polyline], least_framed: float) -> list[Polyline]:
    """Return the lines, but for any rectangle round one that spans this share of the largest."""
    spans = np.array([span(line.points) for line in lines])
    middles = np.array([line.points.mean() for line in lines])
    large = spans >= least_framed * spans.max(initial=0)
    return [
        line
        for line, size in zip(lines, spans, strict=True)
        if not (_is_box(line) and _holds_any(line, middles[large & (spans < size)]))
    ]


def _is_box(line: Polyline) -> bool:
    width, height = np.ptp(line.points.real), np.ptp(line.points.imag)
    if length(line.points) > 3 * (width + height):  # It winds about, or goes round twice.
        return False
    return bool(abs(area(line.points)) > LEAST_BOX_FILL * width * height > 0)


def _holds_any(box: Polyline, points: Points) -> bool:
    x, y = box.points.real, box.points.imag
    within_width = (x.min() < points.real) & (points.real < x.max())
    within_height = (y.min() < points.imag) & (points.imag < y.max())
    return bool((within_width & within_height).any())
