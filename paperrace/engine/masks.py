"""The rules as bit boards: every move of a track at once, sorted by the progress it makes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from math import gcd, isqrt

import numpy as np

from paperrace.engine.bitboards import FAR, Band, Bits, Space, Stencil, region, vectors
from paperrace.engine.geometry import Line, Move, Point
from paperrace.engine.rules import Classic, Rules
from paperrace.engine.track import Track


def top_speed(room: int) -> int:
    """The greatest v with 1 + 2 + ... + v <= room: no car gets faster along one axis."""
    return (isqrt(8 * room + 1) - 1) // 2


@lru_cache(maxsize=8)
def _space(size: tuple[int, int], room: int) -> Space:
    # The finishing move needs no room to land in (G6), so it may be one faster.
    return Space(size, top_speed(room) + 1)


class Masks(ABC):
    """What the solver needs to know of a rule set on a track."""

    space: Space
    cars: Bits  # every car that could stand on the board

    @abstractmethod
    def exits(self, progress: int) -> dict[int, Bits]:
        """The moves of a car with this progress, by its progress afterwards."""

    @abstractmethod
    def sources(self, progress: int) -> Iterable[int]:
        """Every progress from which one move might lead to this one."""

    def cars_choosing(self, moves: Bits) -> Bits:
        """The cars that have one of `moves` among their choices."""
        return self.space.spread(moves)


class ClassicMasks(Masks):
    """Racetrack. `clear` holds the moves that touch no wall, and `finishing` those of G6."""

    def __init__(self, rules: Rules) -> None:
        track = rules.track
        xs, ys = zip(*track.outer, strict=True)
        # Road points lie strictly inside the outer wall.
        room = max(max(xs) - min(xs), max(ys) - min(ys), 2) - 2
        self.space = space = _space(track.size, room)
        road = space.points(track.road)
        self.cars = road & space.within_reach

        forward = _crossing(space, track.finish, forward=True)
        backward = _crossing(space, track.finish, forward=False)
        self.finishing = road & forward & ~_touching_early(space, track)
        self.clear = self.cars & ~_touching_road(space, track.walls)
        self._staying = self.clear & ~(forward | backward)
        self._forward, self._backward = self.clear & forward, self.clear & backward

    def exits(self, progress: int) -> dict[int, Bits]:
        return {
            progress - 1: self._backward,
            progress: self._staying,
            progress + 1: self._forward if progress < 0 else self.finishing,
        }

    def sources(self, progress: int) -> Iterable[int]:
        return range(progress - 1, min(progress + 1, 0) + 1)


class VectorMasks(Masks):
    """Vector race."""

    def __init__(self, rules: Rules) -> None:
        track = rules.track
        self.space = space = _space(track.size, max(track.size))
        board = space.points([(1 << len(space.xs)) - 1] * len(space.ys))
        self.cars = board & space.within_reach
        self._road = space.points(track.road)
        self._grass = (board & ~self._road)[..., :1, :1].copy()
        landing = self.cars & _landing(space)  # V4

        lines = (*track.checkpoints, track.finish)
        self._exits: dict[int, dict[int, Bits]] = {}
        # Working backward: `onward` splits the moves that cross a line by how far they then get.
        onward: dict[int, Bits] = {}
        for progress, line in reversed(list(enumerate(lines))):
            crossing = board & _crossing(space, line, forward=True)
            further = {n: both for n, moves in onward.items() if (both := moves & crossing).any()}
            onward = {progress + 1: crossing.copy()}
            if further:
                in_order = space.region(_no_later(space, line, lines[progress + 1]))  # V5
                for n, moves in further.items():
                    onward[n] = moves & in_order
                    onward[progress + 1] &= ~onward[n]
            self._exits[progress] = {progress: landing & ~crossing} | {
                n: moves if n == rules.goal else moves & landing for n, moves in onward.items()
            }

    def exits(self, progress: int) -> dict[int, Bits]:
        return self._exits[progress]

    def sources(self, progress: int) -> Iterable[int]:
        return range(min(progress + 1, len(self._exits)))

    def cars_choosing(self, moves: Bits) -> Bits:
        cars = self.space.spread(moves)
        cars &= self._road
        middle = self.space.reach
        steps = moves[..., middle - 1 : middle + 2, middle - 1 : middle + 2].copy()
        steps[..., 1, 1] = 0
        cars |= np.bitwise_or.reduce(steps, axis=(2, 3), keepdims=True) & self._grass  # V3
        return cars


def masks_for(rules: Rules) -> Masks:
    return ClassicMasks(rules) if isinstance(rules, Classic) else VectorMasks(rules)


@lru_cache(maxsize=2)
def _landing(space: Space) -> Bits:
    """The moves that end on the board."""
    return space.region(
        Band(1, 0, -space.across, space.xs[-1] - space.across),
        Band(0, 1, -space.up, space.ys[-1] - space.up),
    )


def _touching_any(space: Space, walls: Iterable[Line]) -> Bits:
    moves = space.empty()
    for wall in walls:
        _stamp_wall(space, moves, wall)
    return moves


# The generator tries one road with its lines in several places.
_touching_road = lru_cache(maxsize=1)(_touching_any)


def _touching_early(space: Space, track: Track) -> Bits:
    """Of the moves that cross the finish line forward, those that touch a wall by then (G6)."""
    finish, reach = track.finish, space.reach
    low, high = min(finish).after(Move(-reach, -reach)), max(finish).after(Move(reach, reach))
    early = space.empty()
    for wall in track.walls_near(low, high):
        first, last = sorted(wall, key=finish.lead)
        if finish.lead(last) <= 0:
            _stamp_wall(space, early, wall)
        elif finish.lead(first) > 0:
            continue
        elif cut := next((p for p in wall.points() if p != first and not finish.lead(p)), None):
            _stamp_wall(space, early, Line(first, cut))
        else:
            early |= _touching_any(space, [wall]) & space.region(_no_later(space, wall, finish))
    return early


def _no_later(space: Space, first: Line, second: Line) -> Band:
    """Of the moves that meet both lines, those that meet `first` no later than `second`."""
    # A move from P meets a line when the share -lead(P) / gain of it is done.
    gain1, gain2 = (
        line.span.across * space.up - line.span.up * space.across for line in (first, second)
    )
    weight1, weight2 = np.sign(gain1) * np.abs(gain2), np.abs(gain1) * np.sign(gain2)
    a = second.span.up * weight2 - first.span.up * weight1
    b = first.span.across * weight1 - second.span.across * weight2
    origin = Point(0, 0)
    return Band(a, b, second.lead(origin) * weight2 - first.lead(origin) * weight1, FAR)


def _stamp_wall(space: Space, target: Bits, wall: Line) -> None:
    """Add the moves that touch a wall, in pieces of a few lengths so that stencils repeat."""
    (x, y), end = sorted(wall)
    across, up = end.x - x, end.y - y
    steps = gcd(across, up)
    across, up = across // steps, up // steps
    while steps:
        piece = 1 << (steps.bit_length() - 1)
        space.stamp(target, _touching(Move(across * piece, up * piece), space.reach), x, y)
        x, y, steps = x + across * piece, y + up * piece, steps - piece


def _crossing(space: Space, line: Line, *, forward: bool) -> Bits:
    moves = space.empty()
    space.stamp(moves, _crossing_stencil(line.span, space.reach, forward), *line.a)
    return moves


@lru_cache(maxsize=128)
def _touching(span: Move, reach: int) -> Stencil:
    """The moves that touch the segment from the origin to `span` (C2)."""
    across, up = vectors(reach)
    gain = span.across * up - span.up * across
    bands = [
        Band(-span.up, span.across, np.minimum(-gain, 0), np.maximum(-gain, 0)),
        Band(up, -across, np.minimum(gain, 0), np.maximum(gain, 0)),
    ]
    # The two bands make a parallelogram. Its box ends it where move and segment are parallel.
    for a, b, part, extent in ((1, 0, across, span.across), (0, 1, up, span.up)):
        low, high = min(extent, 0) - np.maximum(part, 0), max(extent, 0) - np.minimum(part, 0)
        bands.append(Band(a, b, low, high))
    return _stencil(bands, span, reach)


@lru_cache(maxsize=64)
def _crossing_stencil(span: Move, reach: int, forward: bool) -> Stencil:
    """The moves that cross the line from the origin to `span` (G5)."""
    across, up = vectors(reach)
    gain = span.across * up - span.up * across
    if forward:
        bands = [Band(-span.up, span.across, 1 - gain, 0), Band(up, -across, 1, gain - 1)]
    else:
        bands = [Band(-span.up, span.across, 1, -gain), Band(up, -across, gain + 1, -1)]
    return _stencil(bands, span, reach)


def _stencil(bands: list[Band], span: Move, reach: int) -> Stencil:
    xs, ys = (range(min(extent, 0) - reach, max(extent, 0) + reach + 1) for extent in span)
    return Stencil(region(bands, xs, ys, reach), xs.start, ys.start)
