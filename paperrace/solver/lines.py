"""The moves that touch a wall or cross a line, as bit boards."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from math import gcd

import numpy as np

from paperrace.game.geometry import Line, Point
from paperrace.game.track import Track
from paperrace.solver.bitboards import (
    FAR,
    Band,
    Bits,
    Ints,
    Space,
    Stencil,
    Words,
    region,
    stamp,
    vectors,
)


@lru_cache(maxsize=4)
def landing(space: Space) -> Bits:
    """The moves that end on the board."""
    bands = (
        Band(1, 0, -space.across, space.xs[-1] - space.across),
        Band(0, 1, -space.up, space.ys[-1] - space.up),
    )
    return region(bands, space.xs, space.ys)


@lru_cache(maxsize=1)  # The generator tries one road with its lines in several places.
def clear_of(space: Space, walls: Iterable[Line]) -> Bits:
    """The moves that end on the board and touch no wall (C2)."""
    reach, moves = space.reach, space.empty()
    rising = np.zeros(moves[:, :, reach:].shape, dtype=np.uint64)
    stamp(rising, _pieces(walls, reach, 0))
    # A falling move touches what the way back does.
    moves[:, :, reach::-1, ::-1] = rising
    moves = space.moves_to(moves)
    moves[:, :, reach:] = rising
    return landing(space) & ~moves


def touching_early(space: Space, track: Track, crossing: Words) -> Bits:
    """Of the moves `crossing` the finish line forward, those that touch a wall by then (G6)."""
    finish, reach = track.finish, space.reach
    (left, right), (bottom, top) = (
        (min(ends) - reach, max(ends) + reach) for ends in zip(*finish, strict=True)
    )
    early, before = space.empty(), []
    for wall in track.walls:
        (ax, ay), (bx, by) = wall
        if ax < left > bx or ax > right < bx or ay < bottom > by or ay > top < by:
            continue
        lead_a, lead_b = finish.lead(wall.a), finish.lead(wall.b)
        if lead_a > 0 < lead_b:
            continue
        first = wall.a if lead_a < lead_b else wall.b
        if lead_a <= 0 >= lead_b:
            before.append(wall)
        elif cut := next((p for p in wall.points() if p != first and not finish.lead(p)), None):
            before.append(Line(first, cut))
        else:
            touching = space.empty()
            stamp(touching, _pieces([wall], reach, -reach))
            if len((both := crossing.among(touching)).at):
                at, bits = space.within(both, partial(no_later, wall, finish))
                early.reshape(-1)[at] |= bits
    stamp(early, _pieces(before, reach, -reach))
    return early


def no_later(first: Line, second: Line, across: Ints, up: Ints) -> Band:
    """Of the moves that meet both lines, those that meet `first` no later than `second`."""
    # A move from P meets a line when the share -lead(P) / gain of it is done.
    gain1, gain2 = (line.span.across * up - line.span.up * across for line in (first, second))
    weight1, weight2 = np.sign(gain1) * np.abs(gain2), np.abs(gain1) * np.sign(gain2)
    a = second.span.up * weight2 - first.span.up * weight1
    b = first.span.across * weight1 - second.span.across * weight2
    origin = Point(0, 0)
    return Band(a, b, second.lead(origin) * weight2 - first.lead(origin) * weight1, FAR)


def crossing(space: Space, line: Line, *, forward: bool) -> Words:
    """The moves that cross a line (G5)."""
    # The stencil of a long line is large, and seldom needed again.
    stencil = _crossing if line.span.length > 32 else _short_crossing
    moves = space.empty()
    stamp(moves, [(stencil(*line.span, space.reach, forward), *line.a)])
    return Words.of(moves)


def _pieces(walls: Iterable[Line], reach: int, least_up: int) -> Iterator[tuple[Stencil, int, int]]:
    """The moves that touch the walls, in pieces of a few lengths so that stencils repeat."""
    for a, b in walls:
        (x, y), (end_x, end_y) = (a, b) if a < b else (b, a)
        steps = gcd(end_x - x, end_y - y)
        across, up = (end_x - x) // steps, (end_y - y) // steps
        while steps:
            piece = steps if steps < 8 else 1 << (steps.bit_length() - 1)
            yield _touching(across * piece, up * piece, reach, least_up), x, y
            x, y, steps = x + across * piece, y + up * piece, steps - piece


@lru_cache(maxsize=256)
def _touching(x: int, y: int, reach: int, least_up: int) -> Stencil:
    """The moves that touch the segment from the origin to (x, y)."""
    across, up = vectors(reach)
    up = up[least_up + reach :]
    gain = x * up - y * across
    bands = [
        Band(-y, x, np.minimum(-gain, 0), np.maximum(-gain, 0)),
        Band(up, -across, np.minimum(gain, 0), np.maximum(gain, 0)),
    ]
    # The two bands make a parallelogram. Its box ends it where move and segment are parallel.
    for a, b, part, extent in ((1, 0, across, x), (0, 1, up, y)):
        low, high = min(extent, 0) - np.maximum(part, 0), max(extent, 0) - np.minimum(part, 0)
        bands.insert(0, Band(a, b, low, high))  # first, while the arrays are small
    return _stencil(bands, x, y, reach, least_up)


def _crossing(x: int, y: int, reach: int, forward: bool) -> Stencil:
    """The moves that cross the line from the origin to (x, y)."""
    across, up = vectors(reach)
    gain = x * up - y * across
    if forward:
        bands = [Band(-y, x, 1 - gain, 0), Band(up, -across, 1, gain - 1)]
    else:
        bands = [Band(-y, x, 1, -gain), Band(up, -across, gain + 1, -1)]
    return _stencil(bands, x, y, reach, -reach)


_short_crossing = lru_cache(maxsize=64)(_crossing)


def _stencil(bands: list[Band], x: int, y: int, reach: int, least_up: int) -> Stencil:
    xs = range(min(x, 0) - reach, max(x, 0) + reach + 1)
    ys = range(min(y, 0) - reach, max(y, 0) - least_up + 1)
    return Stencil(tuple(region(bands, xs, ys)), xs.start, ys.start)
