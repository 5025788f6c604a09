"""Exact par, by a breadth-first search backward from the finish over every car there can be."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Point
from paperrace.game.race import Lap
from paperrace.solver.bitboards import Bits, Flags, Ints, holds
from paperrace.solver.masks import Masks

# A search that considers reversing over the finish line this often may be going in circles.
SUSPECT_PROGRESS = -3


def _gray(number: int) -> int:
    return number ^ (number >> 1)


class _Layer:
    """The moves still needed by the cars of one progress.

    Each car's count is kept in Gray code, one bit board for each digit. Only one digit changes
    from a depth to the next, so a level costs one XOR and the table stays small.
    """

    def __init__(self, cars: Bits, depth: int) -> None:
        self.unseen = cars.copy()
        self.first_depth = self.depth = depth
        self.digits: list[Bits] = []

    def add(self, cars: Bits, depth: int) -> bool:
        """Record `cars` at this depth, and leave only the new ones in it. Were there any?"""
        cars &= self.unseen
        if not cars.max():
            return False
        changed = _gray(self.depth - self.first_depth) ^ _gray(depth - self.first_depth)
        for digit in range(changed.bit_length()):
            if digit == len(self.digits):
                self.digits.append(np.zeros_like(cars))
            if changed >> digit & 1:
                self.digits[digit] ^= self.unseen
        self.unseen ^= cars
        self.depth = depth
        return True

    def needed(self, index: tuple[int, int, int, int], bit: int) -> int | None:
        if self.unseen.item(index) >> bit & 1:
            return None
        number = 0
        for digit in reversed(self.digits):
            number = number << 1 | (number ^ digit.item(index) >> bit) & 1
        return self.first_depth + number

    def need_exactly(self, place: tuple[Ints, Bits], depth: int) -> Flags:
        code = _gray(depth - self.first_depth)
        found = ~holds(self.unseen, place) & (self.first_depth <= depth <= self.depth)
        for n, digit in enumerate(self.digits):
            found &= holds(digit, place) == bool(code >> n & 1)
        return found


class _Search:
    """The search itself, confined to `cars`."""

    def __init__(self, masks: Masks, cars: Bits) -> None:
        self.masks, self.cars, goal = masks, cars, masks.game.goal
        self.depth = 0
        self.layers: dict[int, _Layer] = {}
        # By progress, the moves after which `depth` more are needed.
        self.moves = {
            source: exits[goal]
            for source in masks.sources(goal)
            if goal in (exits := masks.exits(source))
        }

    def deepen(self) -> None:
        self.depth += 1
        earlier: dict[int, Bits] = {}
        for progress, moves in self.moves.items():
            cars = self.masks.cars_choosing(moves)
            if progress not in self.layers:
                self.layers[progress] = _Layer(self.cars, self.depth)
            if not self.layers[progress].add(cars, self.depth):
                continue
            arriving = self.masks.space.moves_to(cars)
            for source in self.masks.sources(progress):
                if (mask := self.masks.exits(source).get(progress)) is None:
                    continue
                found = arriving & mask
                if source in earlier:
                    earlier[source] |= found
                elif source == progress or found.max():
                    earlier[source] = found
        self.moves = earlier


class Solver:
    """The moves that any car still needs, and so par and the fastest laps (G7).

    The search goes only as deep as the questions asked of it.
    """

    def __init__(self, masks: Masks) -> None:
        self.game, self.masks = masks.game, masks
        self._search = _Search(masks, masks.cars)
        # Laps from different starts soon run together, so the same cars are asked about often.
        self._onward: dict[Car, list[Car]] = {}
        self._needed: dict[Car, int] = {}
        self.pars = self._find_pars(self._search, self.game.track.starts, wary=True)

    def with_starts(self, chosen: Sequence[int]) -> "Solver":
        """This solver for the same track with only some of its start points, given by index."""
        track = self.game.track
        narrowed = copy(self)
        narrowed.game = Game(
            replace(track, starts=tuple(track.starts[n] for n in chosen)), self.game.rules
        )
        narrowed.pars = tuple(self.pars[n] for n in chosen)
        return narrowed

    def _find_pars(
        self, search: _Search, starts: Sequence[Point], *, wary: bool
    ) -> tuple[int | None, ...]:
        openings = [
            (n, *start, *move)
            for n, start in enumerate(starts)
            for move in self.game.choices(Car(start))
        ]
        owners, *pairs = np.array(openings, dtype=np.int64).reshape(-1, 5).T
        place = self.masks.space.locate(*pairs)
        pars: dict[int, int | None] = {}
        while search.moves and len(pars) < len(starts):
            if 0 in search.moves:
                for n in owners[holds(search.moves[0], place)].tolist():
                    pars.setdefault(n, search.depth + 1)
            search.deepen()
            if wary and SUSPECT_PROGRESS in search.layers:
                wary = False
                waiting = [n for n in range(len(starts)) if n not in pars]
                pars |= {n: None for n in waiting if not self._has_lap(starts[n])}
        return tuple(pars.get(n) for n in range(len(starts)))

    def _has_lap(self, start: Point) -> bool:
        """Search only among the cars that `start` can become, which always ends.

        A search goes on for ever only round a loop that gains progress, and a car that can
        reach such a loop has a lap.
        """
        space = self.masks.space
        reached, moves = space.empty(), space.empty()
        for across, up in self.game.choices(Car(start)):
            moves[start.x >> 6, start.y, up + space.reach, across + space.reach] = 1 << start.x % 64
        while (new := space.cars_after(moves & self.masks.sound) & ~reached).any():
            reached |= new
            moves = self.masks.moves_chosen(new)
        search = _Search(self.masks, reached)
        return self._find_pars(search, [start], wary=False) != (None,)

    def needed(self, car: Car, most: int) -> int | None:
        """The fewest moves in which a car that has moved can finish, if that is at most `most`."""
        needed = self._needed.get(car)
        if needed is None and (needed := self._look_up(car, most)) is not None:
            self._needed[car] = needed
        return needed if needed is not None and needed <= most else None

    def _look_up(self, car: Car, most: int) -> int | None:
        if self.game.finished(car):
            return 0
        search, reach = self._search, self.masks.space.reach
        while search.moves and search.depth < most:
            search.deepen()
        if (layer := search.layers.get(car.progress)) is None:
            return None
        assert car.last is not None
        (x, y), (across, up) = car.point, car.last
        return layer.needed((x >> 6, y, up + reach, across + reach), x & 63)

    def onward(self, car: Car) -> list[Car]:
        """Where a car alone on the track can be after one move."""
        if (cars := self._onward.get(car)) is None:
            (x, y), reach = car.point, self.masks.space.reach
            exits = self.masks.exits(car.progress).items()
            cars = self._onward[car] = [
                Car(car.point.after(move), move, progress)
                for move in self.game.offered(car)
                for progress, moves in exits
                if moves.item(x >> 6, y, move.up + reach, move.across + reach) >> (x & 63) & 1
            ]
        return cars

    def need_exactly(self, progress: int, place: tuple[Ints, Bits], moves: int) -> Flags:
        """Which of many cars need exactly this many moves, which is less than some par."""
        layer = self._search.layers.get(progress)
        return (
            layer.need_exactly(place, moves) if layer else np.zeros(place[0].shape, dtype=np.bool_)
        )

    def fastest_lap(self, start: int) -> Lap | None:
        """A lap in par from the start point with this index, or None if there is no lap."""
        par = self.pars[start]
        if par is None:
            return None
        cars = [Car(self.game.track.starts[start])]
        for left in reversed(range(par)):
            cars.append(next(c for c in self.onward(cars[-1]) if self.needed(c, left) is not None))
        return tuple(car.point for car in cars)


def solve(game: Game) -> Solver:
    return Solver(Masks(game))
