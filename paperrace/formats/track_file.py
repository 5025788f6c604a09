"""The track file: JSON in, a checked track out, and back again."""

import json
import re
from dataclasses import replace
from itertools import filterfalse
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
TITLE_FIELD = Point(5_000, 1_000)  # tenths of a mm


def track_to_json(track: Track) -> dict[str, Any]:
    def pairs(points: tuple[Point, ...]) -> list[list[int]]:
        return [list(point) for point in points]

    # Version 1 where that will do, so that an older paperrace can still read the file.
    newer = {"oil": pairs(tuple(sorted(track.oil))), "gated": track.gated}
    newer = {key: value for key, value in newer.items() if value}
    title = [[list(place) for place in ring] for ring in track.handwriting]
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION if newer else 1,
        "name": track.name,
        "size": list(track.size),
        "outer": pairs(track.outer),
        "holes": [pairs(hole) for hole in track.holes],
        "start": pairs(track.start),
        "finish": pairs(track.finish),
        "starts": pairs(track.starts),
        "checkpoints": [pairs(line) for line in track.checkpoints],
        **newer,
        **({"handwriting": title} if title else {}),
    }


def track_bytes(track: Track, **extra: object) -> bytes:
    """The track file, one key to a line so that it can be edited by hand."""
    lines = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
        for key, value in (track_to_json(track) | extra).items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def track_from_json(data: object, source: str) -> Track:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise PaperraceError.of("track.other", file=source, format=FORMAT)
    try:
        _check_version(data.get("version"))
        track = _read(data)
        track = track if data["version"] == 1 else _with_oil_and_gates(track, data)
        _check_road(track)
        _check_lines(track)
    except PaperraceError as error:
        raise PaperraceError.of("track.flaw", file=source, flaw=error.args[0]) from None
    return track


def _check_version(value: object) -> None:
    version = _whole(value)
    if version is None or version < 1:
        raise PaperraceError.of("track.version", known=FORMAT_VERSION)
    if version > FORMAT_VERSION:
        raise PaperraceError.of("track.newer", version=version, known=FORMAT_VERSION)


def _read(data: dict[str, object]) -> Track:
    for key in ("size", "outer", "start", "finish", "starts"):
        if key not in data:
            raise PaperraceError.of("track.missing", key=key)
    size = _pair(data["size"], "size")
    if min(size) < 1 or max(size) > MOST_SQUARES:
        raise PaperraceError.of("track.size", columns=size.x, rows=size.y, most=MOST_SQUARES)
    holes = _list(data.get("holes") or [], "holes")
    checkpoints = _list(data.get("checkpoints") or [], "checkpoints")
    corners = len(_list(data["outer"], "outer")) + sum(len(_list(h, "holes")) for h in holes)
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
        outer=_ring(data["outer"], "outer", size),
        holes=tuple(_ring(hole, "holes", size) for hole in holes),
        start=_line(data["start"], "start", size),
        finish=_line(data["finish"], "finish", size),
        starts=_points(data["starts"], "starts", size),
        checkpoints=tuple(_line(line, "checkpoints", size) for line in checkpoints),
        name=one_line(name),
        handwriting=_handwriting(data.get("handwriting") or []),
    )


def _handwriting(value: object) -> Handwriting:
    rings = [_list(ring, "handwriting") for ring in _list(value, "handwriting")]
    if sum(map(len, rings)) > MOST_HANDWRITING:
        raise PaperraceError.of("track.handwriting", most=MOST_HANDWRITING)
    return tuple(_ring(ring, "handwriting", TITLE_FIELD) for ring in rings)


def _with_oil_and_gates(track: Track, data: dict[str, object]) -> Track:
    oil, gated = _points(data.get("oil") or [], "oil", Point(*track.size)), data.get("gated", False)
    if not isinstance(gated, bool):
        raise PaperraceError.of("track.gated")
    for x, y in filterfalse(track.on_road, oil):
        raise PaperraceError.of("track.oil", x=x, y=y)
    return replace(track, oil=frozenset(oil), gated=gated)


def _whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise PaperraceError.of("track.list", key=key, value=value)
    return value


def _pair(value: object, key: str) -> Point:
    match [_whole(part) for part in value[:3]] if isinstance(value, list) else None:
        case [int(x), int(y)]:
            return Point(x, y)
    raise PaperraceError.of("track.pair", key=key, value=value)


def _points(value: object, key: str, size: Point) -> tuple[Point, ...]:
    if len(items := _list(value, key)) > MOST_POINTS:
        raise PaperraceError.of("track.points", key=key, most=MOST_POINTS)
    points = tuple(_pair(item, key) for item in items)
    for x, y in points:
        if not (0 <= x <= size.x and 0 <= y <= size.y):
            raise PaperraceError.of(
                "track.off_board", key=key, x=x, y=y, columns=size.x, rows=size.y
            )
    return points


def _ring(value: object, key: str, size: Point) -> Ring:
    points = _points(value, key, size)
    # A repeated point, the closing one included, changes nothing, so it is dropped.
    ring = tuple(
        p for p, following in zip(points, points[1:] + points[:1], strict=True) if p != following
    )
    if len(ring) < 3:
        raise PaperraceError.of("track.ring", key=key)
    return ring


def _line(value: object, key: str, size: Point) -> Line:
    points = _points(value, key, size)
    if len(points) != 2 or points[0] == points[1]:
        raise PaperraceError.of("track.line", key=key)
    return Line(*points)


def _check_road(track: Track) -> None:
    road = shapely.Polygon(track.outer, track.holes)
    if not road.is_valid:
        reason = re.sub(r"\[(\S+) (\S+)\]", r" at (\1, \2)", shapely.is_valid_reason(road)).lower()
        raise PaperraceError.of("track.polygon", reason=reason)


def _check_lines(track: Track) -> None:
    for key, line in (("start", track.start), ("finish", track.finish)):
        if all(line.span):
            raise PaperraceError.of("track.slanted", key=key)
    if not track.starts:
        raise PaperraceError.of("track.no_starts")
    on_start, on_finish = set(track.start.points()), set(track.finish.points())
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
