"""Lines in longitude and latitude: GeoJSON, GPX and KML."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from paperrace.formats.outlines.lines import (
    Chart,
    Points,
    Polyline,
    check_count,
    length,
    misplaced,
    projected,
)
from paperrace.formats.outlines.markup import children, tag, text_of
from paperrace.formats.text import one_line

LONGEST_PAUSE = 0.12  # of a recording's length: a longer gap parts two lines


class Found(NamedTuple):
    """A line as the file has it, so that it can be counted before it is read."""

    positions: Sequence[object]
    name: str
    closed: bool = False


def from_geojson(data: object, source: str) -> Chart:
    return projected(_lines(list(_geojson_lines(data, "", 0)), source), source)


def _geojson_lines(data: object, name: str, depth: int) -> Iterator[Found]:
    if not isinstance(data, dict) or depth > 5:
        return
    if isinstance(properties := data.get("properties"), dict):
        names = (value for key, value in properties.items() if key.lower() == "name")
        name = next((one_line(value) for value in names if isinstance(value, str)), name)
    kind, parts = str(data.get("type")), data.get("coordinates")
    if kind.removeprefix("Multi") in ("LineString", "Polygon") and isinstance(parts, list):
        for part in parts if kind.startswith("Multi") else [parts]:
            ring = kind.endswith("Polygon")
            positions = part[0] if ring and isinstance(part, list) and part else part
            if isinstance(positions, list):
                yield Found(positions, name, ring)
    for key in ("features", "geometries", "geometry"):
        inner = data.get(key)
        for item in inner if isinstance(inner, list) else [inner]:
            yield from _geojson_lines(item, name, depth + 1)


def from_gpx(root: Element, source: str) -> Chart:
    """Tracks, or else routes, or else the waypoints in their order."""
    title = next((text_of(about, "name") for about in children(root, "metadata")), "")

    def found(parent: Element, kind: str, named: Element) -> Found:
        positions = [[point.get("lon"), point.get("lat")] for point in children(parent, kind)]
        return Found(positions, text_of(named, "name") or title)

    kinds = (
        [
            found(part, "trkpt", own)
            for own in children(root, "trk")
            for part in children(own, "trkseg")
        ],
        [found(route, "rtept", route) for route in children(root, "rte")],
        [found(root, "wpt", root)],
    )
    best = next((kind for kind in kinds if any(len(own.positions) > 1 for own in kind)), [])
    return _resumed(projected(_lines(best, source), source))


def _resumed(chart: Chart) -> Chart:
    """A recording goes on in its next segment after a pause or a lost signal."""
    longest = LONGEST_PAUSE * sum(length(line.points) for line in chart.lines)
    groups: list[list[Polyline]] = []
    for before, line in zip([None, *chart.lines], chart.lines, strict=False):
        if (
            before
            and before.name == line.name
            and abs(line.points[0] - before.points[-1]) <= longest
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    lines = [
        Polyline(np.concatenate([own.points for own in group]), group[0].name) for group in groups
    ]
    return chart._replace(lines=lines)


def from_kml(root: Element, source: str) -> Chart:
    found, count = [], 0
    waiting = [(root, "")]
    while waiting:
        element, name = waiting.pop()
        if (kind := tag(element)) in ("LineString", "LinearRing"):
            text = " ".join(own.text or "" for own in children(element, "coordinates"))
            check_count(count + text.count(",") // 2, source)
            tuples = re.sub(" ?, ?", ",", " ".join(text.split())).split()
            check_count(count := count + len(tuples), source)
            found.append(Found([own.split(",") for own in tuples], name, kind == "LinearRing"))
        elif kind == "Track":
            found.append(
                Found([(own.text or "").split() for own in children(element, "coord")], name)
            )
        elif kind != "innerBoundaryIs" and len(element):
            name = text_of(element, "name") or name
            waiting += [(child, name) for child in reversed(element)]
    return projected(_lines(found, source), source)


def _lines(found: Sequence[Found], source: str) -> list[Polyline]:
    check_count(sum(len(own.positions) for own in found), source, len(found))
    return [
        Polyline(_degrees(own.positions, source), own.name, own.closed)
        for own in found
        if len(own.positions) > 1
    ]


def _degrees(positions: Sequence[object], source: str) -> Points:
    points = []
    for position in positions:
        try:
            east, north = position[:2] if isinstance(position, list) else []
            points.append(complex(float(east), float(north)))
        except (ArithmeticError, TypeError, ValueError):
            raise misplaced(position, source) from None
    return np.array(points)
