"""Tracks at the limits of a track file, for the benchmark. Each function gives a file's content."""

from math import cos, sin, tau
from typing import Any

import shapely

SIDE = 200
GATES = 50


def _track(outer: list[Any], start: list[Any], finish: list[Any], **more: Any) -> dict[str, Any]:
    """The start line is upright, and has up to 8 start points."""
    (x, high), (_, low) = start
    return {
        "format": "paperrace-track",
        "version": 1,
        "size": [SIDE, SIDE],
        "outer": outer,
        "start": start,
        "finish": finish,
        "starts": [[x, y] for y in range(low + 1, high)][:8],
        **more,
    }


def _lane(centre: list[tuple[int, int]], half: int) -> dict[str, Any]:
    """A road from A to B, whose first straight runs to the right and whose last one is level."""
    road = shapely.LineString(centre).buffer(half, cap_style="flat", join_style="mitre")
    (x, y), (before, _), (end, level) = centre[0], *centre[-2:]
    way = 1 if end > before else -1
    return _track(
        [[round(x), round(y)] for x, y in road.exterior.coords],
        [[x + 1, y + half], [x + 1, y - half]],
        [[end - way, level + way * half], [end - way, level - way * half]],
    )


def snake(width: int = 4) -> dict[str, Any]:
    """To and fro across the board, on a road of even width."""
    half = width // 2
    rows = enumerate(range(half, SIDE - half + 1, width + 1))
    return _lane([(x, y) for n, y in rows for x in (half, SIDE - half)[:: (-1) ** n]], half)


def spiral(width: int = 4) -> dict[str, Any]:
    """From a corner to the middle, on a road of even width."""
    half, pitch = width // 2, width + 1
    centre = [(0, half)]
    for low in range(half, SIDE // 2 - pitch, pitch):
        high = SIDE - low
        centre += [(high, low), (high, high), (low, high), (low, low + pitch)]
    return _lane(centre[:-1], half)


def ring(width: int = 10, step: int = 1) -> dict[str, Any]:
    """A round road with gates. Each lies `step` places after the last: 25 is the far side."""
    middle, places = SIDE // 2, GATES + 1

    def at(place: int, radius: int) -> list[int]:
        angle = tau * place / places
        return [round(middle + radius * sin(angle)), round(middle - radius * cos(angle))]

    outer, inner = ([at(n, radius) for n in range(places)] for radius in (middle, middle - width))
    return _track(
        outer,
        [[middle + 1, width], [middle + 1, 0]],
        [inner[0], outer[0]],
        holes=[inner],
        checkpoints=[
            [inner[n * step % places], outer[n * step % places]] for n in range(1, places)
        ],
    )


def arena(step: int = 25) -> dict[str, Any]:
    """The gates of a ring on a board that is nearly all road, where the most cars can be."""
    return ring(step=step) | {
        "outer": [[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]],
        "holes": [[[99, 99], [101, 99], [101, 101], [99, 101]]],
    }
