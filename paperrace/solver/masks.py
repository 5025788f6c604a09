"""The rules as bit boards: every move of a track at once, sorted by the progress it makes."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import count
from math import gcd

import numpy as np

from paperrace.game.driving import Game
from paperrace.game.geometry import NINE, Line, Move, Point
from paperrace.game.rules import Surface
from paperrace.game.track import Track
from paperrace.solver.bitboards import FAR, Band, Bits, Flags, Ints, Space, Stencil, region, vectors

_SURFACES: tuple[Surface, ...] = ("grass", "road", "oil")


@lru_cache(maxsize=8)
def _space(size: tuple[int, int], room: int, most_change: int) -> Space:
    """No car gets faster along an axis than by speeding up all the way across the room."""
    top = next(speed for speed in count() if sum(range(speed + 1, 0, -most_change)) > room)
    return Space(size, max(top, 1), most_change)


class Masks:
    """What the solver needs to know of a game. `cars` holds every car that there could be."""

    def __init__(self, game: Game) -> None:
        self.game, track, rules = game, game.track, game.rules
        room = max(track.size)
        if rules.walls_crash:  # Road points lie strictly inside the outer wall.
            room = max(max(parts) - min(parts) for parts in zip(*track.outer, strict=True)) - 2
        self.space = space = _space(track.size, room, rules.most_change)
        self._road = ground = space.points(track.road)
        self._grass = self._oil = None
        if not (rules.walls_crash or rules.clean):
            ground = space.points([(1 << len(space.xs)) - 1] * len(space.ys))
            self._grass = (ground & ~self._road)[..., :1, :1].copy()
        if track.oil:
            self._oil = space.points(
                [sum(1 << p.x for p in track.oil if p.y == y) for y in space.ys]
            )
            self._oil[..., space.reach, space.reach] = 0  # A car at rest does not slide (H4).
        self.cars = ground & space.within_reach

        # `sound` moves end a turn well, and `finishing` ones reach the finish line well (G6).
        self._finishing = ground
        if rules.walls_crash:  # C2
            self.sound = self.cars & ~_touching_road(space, track.walls)
            self._finishing = ground & ~_touching_early(space, track)
        else:  # V4, V7
            self.sound = self.cars & _landing(space)
            self.sound &= space.moves_to(self.cars) if rules.clean else self.sound
        self._passing = _passing(space, game.lines, game.goal)
        self._backward = None if game.gated else _crossing(space, track.finish, forward=False)
        self._exits: dict[int, dict[int, Bits]] = {}

    def exits(self, progress: int) -> dict[int, Bits]:
        """The moves of a car with this progress, by its progress afterwards."""
        if progress not in self._exits:
            exits, moves = {}, self.sound
            if self._backward is not None:  # C4
                exits[progress - 1], moves = moves & self._backward, moves & ~self._backward
            for reached, passing in enumerate(
                self._passing[progress % len(self._passing)], progress
            ):
                exits[reached], moves = moves & ~passing, moves & passing
                if reached + 1 == self.game.goal:
                    moves = self._finishing & passing
                    break
            self._exits[progress] = exits | {reached + 1: moves}
        return self._exits[progress]

    def sources(self, progress: int) -> Iterable[int]:
        """Every progress from which one move might lead to this one."""
        least = progress - len(self.game.lines)
        if self.game.gated:
            return range(max(least, 0), min(progress + 1, self.game.goal))
        return range(least, min(progress + 2, self.game.goal))

    def cars_choosing(self, moves: Bits) -> Bits:
        """The cars that have one of `moves` among their choices, and some that are no `cars`."""
        cars = self.space.spread(moves, self.game.rules.changes)
        if self._oil is not None:  # H4
            cars ^= (cars ^ moves) & self._oil
        if self._grass is not None:  # V3
            cars &= self._road
            across, up = np.array(self.game.rules.grip("grass").changes).T + self.space.reach
            cars |= (
                np.bitwise_or.reduce(moves[..., up, across], axis=2)[..., None, None] & self._grass
            )
        return cars

    def moves_chosen(self, cars: Bits) -> Bits:
        """The moves that are among the choices of `cars`."""
        sliding = self.space.empty() if self._oil is None else cars & self._oil
        moves = self.space.spread(cars ^ sliding, self.game.rules.changes) | sliding
        if self._grass is not None:
            moves &= self._road
            across, up = np.array(self.game.rules.grip("grass").changes).T + self.space.reach
            stopped = np.bitwise_or.reduce(cars & self._grass, axis=(2, 3))
            moves[..., up, across] |= stopped[..., None]
        return moves

    @cached_property
    def changes(self) -> Ints:
        """The parts across and up of every change that some surface allows."""
        changes = sorted({*NINE, *self.game.rules.changes}, key=lambda change: change[::-1])
        return np.array(changes, dtype=np.int64).T

    def grip(self, points: Ints, moving: Flags) -> tuple[Flags, Flags]:
        """For cars on points that count row by row: who keeps speed, and their open `changes`."""
        surfaces, keeps_speed, allowed = self._grips
        under = surfaces.take(points, mode="clip")
        under -= (under == _SURFACES.index("oil")) & ~moving
        return keeps_speed.take(under), allowed.take(under, axis=0)

    @cached_property
    def _grips(self) -> tuple[Ints, Flags, Flags]:
        track, grips = self.game.track, [self.game.rules.grip(surface) for surface in _SURFACES]
        surfaces = np.array([[row >> x & 1 for x in self.space.xs] for row in track.road])
        for x, y in track.oil:
            surfaces[y, x] = _SURFACES.index("oil")
        allowed = [[tuple(c) in grip.changes for c in self.changes.T.tolist()] for grip in grips]
        return surfaces, np.array([grip.keeps_speed for grip in grips]), np.array(allowed)


def _passing(space: Space, lines: tuple[Line, ...], goal: int) -> list[list[Bits]]:
    """For each line: the moves that cross it, those that cross the next too, and so on (V5)."""
    crossing = [_crossing(space, line, forward=True) for line in lines]
    chains = [[moves] for moves in crossing]
    for first, chain in enumerate(chains):
        for n in range(first + 1, min(first + len(lines), goal)):
            if not (both := chain[-1] & crossing[n % len(lines)]).any():
                break
            order = _no_later(space, lines[(n - 1) % len(lines)], lines[n % len(lines)])
            chain.append(both & space.region(order))
    return chains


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
