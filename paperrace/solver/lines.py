"""The moves that touch a wall or cross a line, as bit boards.

For one vector, the points from which a move meets a segment fill a parallelogram: where two bands
overlap. A stencil holds those for all vectors. It depends only on the segment's span, so it is
made once, and stamped wherever a wall has that span. A move's `gain` is what it adds to a point's
lead over the line.
"""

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
    ThinSet,
    moves_in_bands,
    stamp,
    vectors,
)

LONG_LINE = 32  # squares. The stencil of a longer line is large, and seldom needed again.
LONG_WALL = 8  # grid steps. From here on, a wall is cut into pieces whose lengths are powers of 2.


@lru_cache(maxsize=4)
def ending_on_board(space: Space) -> Bits:
    """The moves that end on the board."""
    bands = (
        Band(1, 0, -space.across, space.xs[-1] - space.across),
        Band(0, 1, -space.up, space.ys[-1] - space.up),
    )
    return moves_in_bands(bands, space.xs, space.ys)


@lru_cache(maxsize=1)  # The generator tries one road with its lines in several places.
def clear_of(space: Space, walls: Iterable[Line]) -> Bits:
    """The moves that end on the board and touch no wall (C2)."""
    reach = space.reach
    touching = space.empty()
    rising = np.zeros(touching[:, :, reach:].shape, dtype=np.uint64)
    stamp(rising, _wall_stencils(walls, reach, least_up=0))
    # A falling move touches what the way back does.
    touching[:, :, reach::-1, ::-1] = rising
    touching = space.moves_to(touching)
    touching[:, :, reach:] = rising
    return ending_on_board(space) & ~touching


def touching_early(space: Space, track: Track, finishing: ThinSet) -> Bits:
    """Of the moves that cross the finish line forward, those that touch a wall by then (G6).

    The board holds other moves too.
    """
    finish, reach = track.finish, space.reach
    xs, ys = zip(*finish, strict=True)
    lower_left = Point(min(xs) - reach, min(ys) - reach)
    upper_right = Point(max(xs) + reach, max(ys) + reach)
    early = space.empty()
    behind = []  # the walls, or their parts, that are not beyond the line
    for wall in track.walls_near(lower_left, upper_right):
        lead_a, lead_b = finish.lead(wall.a), finish.lead(wall.b)
        if lead_a > 0 and lead_b > 0:
            continue
        if lead_a <= 0 and lead_b <= 0:
            behind.append(wall)
            continue
        rear = wall.a if lead_a < lead_b else wall.b
        level = [point for point in wall.points() if point != rear and finish.lead(point) == 0]
        if level:
            behind.append(Line(rear, level[0]))
            continue
        # The wall cannot be cut at a grid point, so ask which of the two each move meets first.
        touching = space.empty()
        stamp(touching, _wall_stencils([wall], reach, least_up=-reach))
        meeting_both = finishing.among(touching)
        if len(meeting_both.at):
            at, bits = space.within(meeting_both, partial(no_later, wall, finish))
            early.reshape(-1)[at] |= bits
    stamp(early, _wall_stencils(behind, reach, least_up=-reach))
    return early


def no_later(first: Line, second: Line, across: Ints, up: Ints) -> Band:
    """Of the moves that meet both lines, those that meet `first` no later than `second`."""
    # A move from P meets a line when the share -lead(P) / gain of it is done. The weights bring
    # the two shares to one denominator.
    gain1, gain2 = (line.span.across * up - line.span.up * across for line in (first, second))
    weight1 = np.sign(gain1) * np.abs(gain2)
    weight2 = np.sign(gain2) * np.abs(gain1)
    a = second.span.up * weight2 - first.span.up * weight1
    b = first.span.across * weight1 - second.span.across * weight2
    origin = Point(0, 0)
    return Band(a, b, second.lead(origin) * weight2 - first.lead(origin) * weight1, FAR)


def moves_crossing(space: Space, line: Line, *, forward: bool) -> ThinSet:
    """The moves that cross a line (G5)."""
    make_stencil = _crossing_stencil if line.span.length > LONG_LINE else _cached_crossing_stencil
    stencil = make_stencil(*line.span, space.reach, forward)
    moves = space.empty()
    stamp(moves, [(stencil, line.a.x, line.a.y)])
    return ThinSet.of(moves)


def _wall_stencils(
    walls: Iterable[Line], reach: int, least_up: int
) -> Iterator[tuple[Stencil, int, int]]:
    """The moves that touch the walls, in pieces of a few lengths so that stencils repeat."""
    for a, b in walls:
        (x, y), (end_x, end_y) = (a, b) if a < b else (b, a)
        steps = gcd(end_x - x, end_y - y)
        across, up = (end_x - x) // steps, (end_y - y) // steps
        while steps:
            piece = steps if steps < LONG_WALL else 1 << (steps.bit_length() - 1)
            yield _touching_stencil(across * piece, up * piece, reach, least_up), x, y
            x += across * piece
            y += up * piece
            steps -= piece


@lru_cache(maxsize=256)
def _touching_stencil(x: int, y: int, reach: int, least_up: int) -> Stencil:
    """The moves that rise by `least_up` or more, and touch the segment from (0, 0) to (x, y)."""
    across, up = vectors(reach)
    up = up[least_up + reach :]
    gain = x * up - y * across
    bands = [
        # The parallelogram's box ends it where move and segment are parallel. It comes first,
        # while the arrays are small.
        Band(0, 1, min(y, 0) - np.maximum(up, 0), max(y, 0) - np.minimum(up, 0)),
        Band(1, 0, min(x, 0) - np.maximum(across, 0), max(x, 0) - np.minimum(across, 0)),
        Band(-y, x, np.minimum(-gain, 0), np.maximum(-gain, 0)),
        Band(up, -across, np.minimum(gain, 0), np.maximum(gain, 0)),
    ]
    return _stencil(bands, x, y, reach, least_up)


def _crossing_stencil(x: int, y: int, reach: int, forward: bool) -> Stencil:
    """The moves that cross the line from (0, 0) to (x, y)."""
    across, up = vectors(reach)
    gain = x * up - y * across
    # In the first band a move changes sides, and in the second it passes between the line's ends.
    if forward:
        bands = [Band(-y, x, 1 - gain, 0), Band(up, -across, 1, gain - 1)]
    else:
        bands = [Band(-y, x, 1, -gain), Band(up, -across, gain + 1, -1)]
    return _stencil(bands, x, y, reach, least_up=-reach)


_cached_crossing_stencil = lru_cache(maxsize=64)(_crossing_stencil)


def _stencil(bands: list[Band], x: int, y: int, reach: int, least_up: int) -> Stencil:
    """The moves in the bands, from the points within reach of the segment from (0, 0) to (x, y)."""
    xs = range(min(x, 0) - reach, max(x, 0) + reach + 1)
    ys = range(min(y, 0) - reach, max(y, 0) - least_up + 1)
    return Stencil(tuple(moves_in_bands(bands, xs, ys)), xs.start, ys.start)
