"""Lines in longitude and latitude: GeoJSON, GPX and KML."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from paperrace.errors import PaperraceError
from paperrace.formats.outlines.lines import (
    Chart,
    Points,
    Polyline,
    check_count,
    length,
    position_error,
    projected,
)
from paperrace.formats.outlines.markup import child_text, children, tag
from paperrace.formats.text import one_line

LONGEST_PAUSE = 0.12  # of a recording's length: a longer gap parts two lines
_DEEPEST_GEOMETRY = 5  # within features and collections
_KML_LINES = ("LineString", "LinearRing", "Track")


class _UnreadLine(NamedTuple):
    """A line as the file has it, so that it can be counted before it is read."""

    positions: Sequence[object]
    name: str
    closed: bool = False


def from_geojson(data: object, source: str) -> Chart:
    return _chart_of(list(_geojson_lines(data, name="", depth=0)), source)


def _geojson_lines(data: object, name: str, depth: int) -> Iterator[_UnreadLine]:
    """The lines in an object and in those within it. `name` is that of the object round it."""
    if not isinstance(data, dict) or depth > _DEEPEST_GEOMETRY:
        return
    properties = data.get("properties")
    if isinstance(properties, dict):
        names = (value for key, value in properties.items() if key.lower() == "name")
        name = next((one_line(value) for value in names if isinstance(value, str)), name)
    yield from _geometry_lines(str(data.get("type")), data.get("coordinates"), name)
    for key in ("features", "geometries", "geometry"):
        inner = data.get(key)
        for item in inner if isinstance(inner, list) else [inner]:
            yield from _geojson_lines(item, name, depth + 1)


def _geometry_lines(kind: str, coordinates: object, name: str) -> Iterator[_UnreadLine]:
    if not isinstance(coordinates, list):
        return
    if kind in ("MultiLineString", "MultiPolygon"):
        for part in coordinates:
            yield from _geometry_lines(kind.removeprefix("Multi"), part, name)
    elif kind == "LineString":
        yield _UnreadLine(coordinates, name)
    elif kind == "Polygon":
        outer_ring = coordinates[0] if coordinates else []
        if isinstance(outer_ring, list):
            yield _UnreadLine(outer_ring, name, closed=True)


def from_gpx(root: Element, source: str) -> Chart:
    """The tracks, or else the routes, or else the waypoints in their order."""
    title = next((child_text(metadata, "name") for metadata in children(root, "metadata")), "")

    def line_of(parent: Element, point_tag: str, named: Element) -> _UnreadLine:
        positions = [[point.get("lon"), point.get("lat")] for point in children(parent, point_tag)]
        return _UnreadLine(positions, child_text(named, "name") or title)

    segments = [
        line_of(segment, "trkpt", track)
        for track in children(root, "trk")
        for segment in children(track, "trkseg")
    ]
    routes = [line_of(route, "rtept", route) for route in children(root, "rte")]
    waypoints = [line_of(root, "wpt", root)]
    for lines in (segments, routes, waypoints):
        if any(len(line.positions) > 1 for line in lines):
            return _join_across_pauses(_chart_of(lines, source))
    return Chart([])


def _join_across_pauses(chart: Chart) -> Chart:
    """Join each segment to the last, where a recording goes on after a pause or a lost signal."""
    longest_gap = LONGEST_PAUSE * sum(length(line.points) for line in chart.lines)

    def goes_on(earlier: Polyline, later: Polyline) -> bool:
        gap = abs(later.points[0] - earlier.points[-1])
        return earlier.name == later.name and bool(gap <= longest_gap)

    recordings: list[list[Polyline]] = []
    for segment in chart.lines:
        if recordings and goes_on(recordings[-1][-1], segment):
            recordings[-1].append(segment)
        else:
            recordings.append([segment])
    lines = [
        Polyline(np.concatenate([segment.points for segment in segments]), segments[0].name)
        for segments in recordings
    ]
    return chart._replace(lines=lines)


def from_kml(root: Element, source: str) -> Chart:
    """Every shown line, ring and track but polygons' holes, each with the nearest name above it."""
    lines = []
    hides_lines = False
    point_count = 0
    waiting = [(root, "")]
    while waiting:
        element, name = waiting.pop()
        kind = tag(element)
        if kind in ("LineString", "LinearRing"):
            text = " ".join(child.text or "" for child in children(element, "coordinates"))
            # A position has two commas at most, so too many are refused before they are split.
            check_count(source, points=point_count + text.count(",") // 2)
            positions = re.sub(" ?, ?", ",", " ".join(text.split())).split()
            point_count += len(positions)
            check_count(source, points=point_count)
            numbers = [position.split(",") for position in positions]
            lines.append(_UnreadLine(numbers, name, closed=kind == "LinearRing"))
        elif kind == "Track":
            numbers = [(child.text or "").split() for child in children(element, "coord")]
            lines.append(_UnreadLine(numbers, name))
        elif child_text(element, "visibility") in ("0", "false"):
            hides_lines |= any(tag(inner) in _KML_LINES for inner in element.iter())
        elif kind != "innerBoundaryIs" and len(element) > 0:
            name = child_text(element, "name") or name
            waiting += [(child, name) for child in reversed(element)]
    if hides_lines and not lines:
        raise PaperraceError.of("outline.hidden", file=source)
    return _chart_of(lines, source)


def _chart_of(unread: Sequence[_UnreadLine], source: str) -> Chart:
    check_count(source, points=sum(len(line.positions) for line in unread), lines=len(unread))
    lines = [
        Polyline(_read_degrees(line.positions, source), line.name, line.closed)
        for line in unread
        if len(line.positions) > 1
    ]
    return projected(lines, source)


def _read_degrees(positions: Sequence[object], source: str) -> Points:
    points = []
    for position in positions:
        if not isinstance(position, list):
            raise position_error(position, source)
        try:
            east, north = position[:2]
            points.append(complex(float(east), float(north)))
        except (ArithmeticError, TypeError, ValueError):
            raise position_error(position, source) from None
    return np.array(points)
