"""The track file: JSON in, a checked track out, and back again."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import shapely

from paperrace.errors import PaperraceError
from paperrace.formats.text import one_line
from paperrace.game.geometry import Line, Point
from paperrace.game.track import MOST_CHECKPOINTS, Handwriting, Ring, Track
from paperrace.options import LONGEST_NAME

FORMAT = "paperrace-track"
FORMAT_VERSION = 2
MOST_SQUARES = 200
MOST_CORNERS = 5_000
MOST_POINTS = MOST_SQUARES**2  # under one key, which is more than any road has
MOST_HANDWRITING = 20_000  # points
TITLE_FIELD = Point(5_000, 1_000)  # the room for handwriting, in tenths of a mm


def track_to_json(track: Track) -> dict[str, Any]:
    """The track file's keys. It has version 1 where that will do, which older releases read."""
    data = {
        "format": FORMAT,
        "version": FORMAT_VERSION if track.oil or track.gated else 1,
        "name": track.name,
        "size": list(track.size),
        "outer": _as_lists(track.outer),
        "holes": [_as_lists(hole) for hole in track.holes],
        "start": _as_lists(track.start),
        "finish": _as_lists(track.finish),
        "starts": _as_lists(track.starts),
        "checkpoints": [_as_lists(line) for line in track.checkpoints],
    }
    if track.oil:
        data["oil"] = _as_lists(sorted(track.oil))
    if track.gated:
        data["gated"] = track.gated
    if track.handwriting:
        data["handwriting"] = [_as_lists(ring) for ring in track.handwriting]
    return data


def _as_lists(points: Iterable[Iterable[int]]) -> list[list[int]]:
    return [list(point) for point in points]


def track_bytes(track: Track, **extra: object) -> bytes:
    """The track file, one key to a line so that it can be edited by hand."""
    lines = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
        for key, value in (track_to_json(track) | extra).items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def track_from_json(data: object, source: str) -> Track:
    """The checked track that parsed JSON describes. `source` names its file in errors."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise PaperraceError.of("track.other", file=source, format=FORMAT)
    try:
        _check_version(data.get("version"))
        track = _read_version_1(data)
        if data["version"] != 1:
            track = _with_oil_and_gates(track, data)
        _check_road(track)
        _check_lines(track)
    except PaperraceError as error:
        raise PaperraceError.of("track.flaw", file=source, flaw=error.args[0]) from None
    return track


def _check_version(value: object) -> None:
    version = _whole_number(value)
    if version is None or version < 1:
        raise PaperraceError.of("track.version", known=FORMAT_VERSION)
    if version > FORMAT_VERSION:
        raise PaperraceError.of("track.newer", version=version, known=FORMAT_VERSION)


def _read_version_1(data: dict[str, object]) -> Track:
    for key in ("size", "outer", "start", "finish", "starts"):
        if key not in data:
            raise PaperraceError.of("track.missing", key=key)
    size = _read_pair(data["size"], "size")
    if min(size) < 1 or max(size) > MOST_SQUARES:
        raise PaperraceError.of("track.size", columns=size.x, rows=size.y, most=MOST_SQUARES)
    holes = _read_list(data.get("holes") or [], "holes")
    checkpoints = _read_list(data.get("checkpoints") or [], "checkpoints")
    corners = len(_read_list(data["outer"], "outer"))
    corners += sum(len(_read_list(hole, "holes")) for hole in holes)
    if corners > MOST_CORNERS:
        raise PaperraceError.of("track.corners", corners=corners, most=MOST_CORNERS)
    if len(checkpoints) > MOST_CHECKPOINTS:
        raise PaperraceError.of("track.checkpoints", count=len(checkpoints), most=MOST_CHECKPOINTS)
    name = data.get("name") or ""
    if not isinstance(name, str):
        raise PaperraceError.of("track.name")
    if len(one_line(name)) > LONGEST_NAME:
        raise PaperraceError.of("track.long_name", most=LONGEST_NAME)
    return Track(
        size=(size.x, size.y),
        outer=_read_ring(data["outer"], "outer", size),
        holes=tuple(_read_ring(hole, "holes", size) for hole in holes),
        start=_read_line(data["start"], "start", size),
        finish=_read_line(data["finish"], "finish", size),
        starts=_read_points(data["starts"], "starts", size),
        checkpoints=tuple(_read_line(line, "checkpoints", size) for line in checkpoints),
        name=one_line(name),
        handwriting=_read_handwriting(data.get("handwriting") or []),
    )


def _read_handwriting(value: object) -> Handwriting:
    rings = [_read_list(ring, "handwriting") for ring in _read_list(value, "handwriting")]
    if sum(map(len, rings)) > MOST_HANDWRITING:
        raise PaperraceError.of("track.handwriting", most=MOST_HANDWRITING)
    return tuple(_read_ring(ring, "handwriting", TITLE_FIELD) for ring in rings)


def _with_oil_and_gates(track: Track, data: dict[str, object]) -> Track:
    oil = _read_points(data.get("oil") or [], "oil", Point(*track.size))
    gated = data.get("gated", False)
    if not isinstance(gated, bool):
        raise PaperraceError.of("track.gated")
    for point in oil:
        if not track.on_road(point):
            raise PaperraceError.of("track.oil", x=point.x, y=point.y)
    return replace(track, oil=frozenset(oil), gated=gated)


def _whole_number(value: object) -> int | None:
    """3 for 3 or 3.0, and None for anything else, such as 3.5, "3" or true."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _read_list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise PaperraceError.of("track.list", key=key, value=value)
    return value


def _read_pair(value: object, key: str) -> Point:
    if isinstance(value, list) and len(value) == 2:
        x, y = map(_whole_number, value)
        if x is not None and y is not None:
            return Point(x, y)
    raise PaperraceError.of("track.pair", key=key, value=value)


def _read_points(value: object, key: str, size: Point) -> tuple[Point, ...]:
    items = _read_list(value, key)
    if len(items) > MOST_POINTS:
        raise PaperraceError.of("track.points", key=key, most=MOST_POINTS)
    points = tuple(_read_pair(item, key) for item in items)
    for x, y in points:
        if not (0 <= x <= size.x and 0 <= y <= size.y):
            raise PaperraceError.of(
                "track.off_board", key=key, x=x, y=y, columns=size.x, rows=size.y
            )
    return points


def _read_ring(value: object, key: str, size: Point) -> Ring:
    points = _read_points(value, key, size)
    # A repeated point, the closing one included, changes nothing, so it is dropped.
    sides = zip(points, points[1:] + points[:1], strict=True)
    ring = tuple(point for point, following in sides if point != following)
    if len(ring) < 3:
        raise PaperraceError.of("track.ring", key=key)
    return ring


def _read_line(value: object, key: str, size: Point) -> Line:
    points = _read_points(value, key, size)
    if len(points) != 2 or points[0] == points[1]:
        raise PaperraceError.of("track.line", key=key)
    return Line(*points)


def _check_road(track: Track) -> None:
    road = shapely.Polygon(track.outer, track.holes)
    if not road.is_valid:
        reason = re.sub(r"\[(\S+) (\S+)\]", r" at (\1, \2)", shapely.is_valid_reason(road)).lower()
        raise PaperraceError.of("track.polygon", reason=reason)


def _check_lines(track: Track) -> None:
    """Check the start and finish lines, and the start points."""
    for key, line in (("start", track.start), ("finish", track.finish)):
        if 0 not in line.span:  # It is neither level nor upright.
            raise PaperraceError.of("track.slanted", key=key)
    if not track.starts:
        raise PaperraceError.of("track.no_starts")
    on_start = set(track.start.points())
    on_finish = set(track.finish.points())
    seen = set()
    for point in track.starts:
        flaws = {
            "track.off_line": point not in on_start,
            "track.off_road": not track.on_road(point),
            "track.on_finish": point in on_finish,
            "track.twice": point in seen,
        }
        for flaw, found in flaws.items():
            if found:
                raise PaperraceError.of(flaw, x=point.x, y=point.y)
        seen.add(point)
