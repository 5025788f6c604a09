"""The track file: JSON in, a checked track out, and back again."""

import json
import re
from typing import Any

import shapely

from paperrace.engine.geometry import Line, Point
from paperrace.engine.track import MOST_CHECKPOINTS, Ring, Track
from paperrace.errors import PaperraceError
from paperrace.files.text import LONGEST_NAME, one_line

FORMAT = "paperrace-track"
FORMAT_VERSION = 1
MOST_SQUARES = 200
MOST_CORNERS = 5_000


class _Flaw(Exception):
    """What is wrong with a track, in words that follow the file's name."""


def track_to_json(track: Track) -> dict[str, Any]:
    def pairs(points: tuple[Point, ...]) -> list[list[int]]:
        return [list(point) for point in points]

    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "name": track.name,
        "size": list(track.size),
        "outer": pairs(track.outer),
        "holes": [pairs(hole) for hole in track.holes],
        "start": pairs(track.start),
        "finish": pairs(track.finish),
        "starts": pairs(track.starts),
        "checkpoints": [pairs(line) for line in track.checkpoints],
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
        raise PaperraceError(
            f'{source} is not a track file: it lacks "format": "{FORMAT}". '
            "To use a picture or an outline, run paperrace import on it first."
        )
    try:
        _check_version(data.get("version"))
        track = _read(data)
        _check_road(track)
        _check_lines(track)
    except _Flaw as flaw:
        raise PaperraceError(f"{source}: {flaw}") from None
    return track


def _check_version(value: object) -> None:
    version = _whole(value)
    if version is None or version < 1:
        raise _Flaw(f'"version" is missing or wrong. Set it to {FORMAT_VERSION}.')
    if version > FORMAT_VERSION:
        raise _Flaw(
            f"its format version, {version}, is newer than this paperrace can read "
            f"({FORMAT_VERSION}). Upgrade paperrace."
        )


def _read(data: dict[str, object]) -> Track:
    for key in ("size", "outer", "start", "finish", "starts"):
        if key not in data:
            raise _Flaw(f'"{key}" is missing. Add it; a file from --save-track shows how.')
    size = _pair(data["size"], "size")
    if min(size) < 1 or max(size) > MOST_SQUARES:
        raise _Flaw(
            f"the board is {size.x} x {size.y} squares, and the limit is 1 to {MOST_SQUARES} "
            'each way. Change "size".'
        )
    holes = _list(data.get("holes") or [], "holes")
    checkpoints = _list(data.get("checkpoints") or [], "checkpoints")
    corners = len(_list(data["outer"], "outer")) + sum(len(_list(h, "holes")) for h in holes)
    if corners > MOST_CORNERS:
        raise _Flaw(f"it has {corners:,} corners, and the limit is {MOST_CORNERS:,}. Use fewer.")
    if len(checkpoints) > MOST_CHECKPOINTS:
        raise _Flaw(
            f"it has {len(checkpoints)} checkpoints, and the limit is {MOST_CHECKPOINTS}. "
            "Use fewer."
        )
    name = data.get("name") or ""
    if not isinstance(name, str):
        raise _Flaw('"name" must be text. Put it in double quotes.')
    if len(one_line(name)) > LONGEST_NAME:
        raise _Flaw(f'"name" is over the limit of {LONGEST_NAME} characters. Shorten it.')
    return Track(
        size=(size.x, size.y),
        outer=_ring(data["outer"], "outer", size),
        holes=tuple(_ring(hole, "holes", size) for hole in holes),
        start=_line(data["start"], "start", size),
        finish=_line(data["finish"], "finish", size),
        starts=_points(data["starts"], "starts", size),
        checkpoints=tuple(_line(line, "checkpoints", size) for line in checkpoints),
        name=one_line(name),
    )


def _whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise _Flaw(f'"{key}" has {value!r:.40} where a list belongs. Use square brackets.')
    return value


def _pair(value: object, key: str) -> Point:
    match [_whole(part) for part in value[:3]] if isinstance(value, list) else None:
        case [int(x), int(y)]:
            return Point(x, y)
    raise _Flaw(f'"{key}" has {value!r:.40} where two whole numbers belong, such as [3, 4].')


def _points(value: object, key: str, size: Point) -> tuple[Point, ...]:
    points = tuple(_pair(item, key) for item in _list(value, key))
    for x, y in points:
        if not (0 <= x <= size.x and 0 <= y <= size.y):
            raise _Flaw(
                f'"{key}" has the point ({x}, {y}), which is off the {size.x} x {size.y} board. '
                'Move it, or enlarge "size".'
            )
    return points


def _ring(value: object, key: str, size: Point) -> Ring:
    points = _points(value, key, size)
    # A repeated point, the closing one included, changes nothing, so it is dropped.
    ring = tuple(
        p for p, following in zip(points, points[1:] + points[:1], strict=True) if p != following
    )
    if len(ring) < 3:
        raise _Flaw(f'a ring in "{key}" has fewer than three corners. Add more.')
    return ring


def _line(value: object, key: str, size: Point) -> Line:
    points = _points(value, key, size)
    if len(points) != 2 or points[0] == points[1]:
        raise _Flaw(f'a line in "{key}" must be two different points, the left end first.')
    return Line(*points)


def _check_road(track: Track) -> None:
    road = shapely.Polygon(track.outer, track.holes)
    if not road.is_valid:
        reason = re.sub(r"\[(\S+) (\S+)\]", r" at (\1, \2)", shapely.is_valid_reason(road)).lower()
        raise _Flaw(f"the walls do not make a valid polygon: {reason}. Move the corners there.")


def _check_lines(track: Track) -> None:
    for key, line in (("start", track.start), ("finish", track.finish)):
        if all(line.span):
            raise _Flaw(f'the "{key}" line is slanted. Make it horizontal or vertical.')
    if not track.starts:
        raise _Flaw('"starts" is empty. List at least one road point on the start line.')
    on_start, on_finish = set(track.start.points()), set(track.finish.points())
    seen = set()
    for point in track.starts:
        flaws = {
            "is not on the start line": point not in on_start,
            "is not on the road": not track.on_road(point),
            "lies on the finish line": point in on_finish,
            "is listed twice": point in seen,
        }
        for flaw, found in flaws.items():
            if found:
                raise _Flaw(f"the start point ({point.x}, {point.y}) {flaw}. Move or remove it.")
        seen.add(point)
