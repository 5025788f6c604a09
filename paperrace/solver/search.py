"""Exact par, by a breadth-first search backward from the finish over every car there can be."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Point
from paperrace.game.race import Lap
from paperrace.solver.bitboards import Flags, Place
from paperrace.solver.dense import DenseSearch
from paperrace.solver.masks import Masks
from paperrace.solver.sparse import SparseSearch

# A search that considers reversing over the finish line this often may be going in circles.
SUSPECT_PROGRESS = -3
MOST_DENSE_WORDS = 100_000
PATIENCES = (8, 24)  # levels

Watcher = Callable[[float], None]  # is told the share of a long search that is done


class Solver:
    """The moves that any car still needs, and so par and the fastest laps (G7).

    The search goes only as deep as the questions asked of it. It answers for the cars that can
    come from a start point.
    """

    def __init__(
        self, masks: Masks, patience: int | None = None, watcher: Watcher | None = None
    ) -> None:
        """With `patience`, a par is proven only by its `fastest_lap`: see `SparseSearch`."""
        self.game, self.masks, self._watcher = masks.game, masks, watcher
        owners, openings = self._openings(self.game.track.starts)
        self._search = (
            DenseSearch(masks, openings)
            if _is_small(masks)
            else SparseSearch(masks, openings, patience)
        )
        # Laps from different starts soon run together, so the same cars are asked about often.
        self._onward: dict[Car, list[Car]] = {}
        self._needed: dict[Car, int] = {}
        self.pars = self._find_pars(owners)

    def with_starts(self, chosen: Sequence[int]) -> "Solver":
        """This solver for the same track with only some of its start points, given by index."""
        track = self.game.track
        narrowed = copy(self)
        narrowed.game = Game(
            replace(track, starts=tuple(track.starts[n] for n in chosen)), self.game.rules
        )
        narrowed.pars = tuple(self.pars[n] for n in chosen)
        return narrowed

    def _openings(self, starts: Sequence[Point]) -> tuple[list[int], Place]:
        """Every first move, and the index of its start point."""
        owners, words, bits = [], [], []
        for n, (x, y) in enumerate(starts):
            moves = self.game.offered(Car(starts[n]))
            owners += [n] * len(moves)
            words += [self.masks.space.word_of(x, y, move) for move in moves]
            bits += [1 << x % 64] * len(moves)
        return owners, (np.array(words, dtype=np.intp), np.array(bits, dtype=np.uint64))

    def _find_pars(self, owners: Sequence[int]) -> tuple[int | None, ...]:
        search, starts, wary = self._search, self.game.track.starts, True
        pars: dict[int, int | None] = {}
        while search.frontier and len(pars) < len(starts):
            for opening in search.deepen().tolist():
                pars.setdefault(owners[opening], search.depth)
            if self._watcher and isinstance(search, SparseSearch):
                done = len(pars) == len(starts) or not search.frontier
                self._watcher(1 if done else search.share_done)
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
        search = SparseSearch(self.masks, self._openings([start])[1])
        while search.frontier:
            if len(search.deepen()):
                return True
        return False

    def needed(self, car: Car, most: int, least: int = 0) -> int | None:
        """The fewest moves in which a car that has moved can finish, if that is at most `most`.

        It saves time to know that it is at least `least`.
        """
        needed = self._needed.get(car)
        if needed is None and (needed := self._look_up(car, least, most)) is not None:
            self._needed[car] = needed
        return needed if needed is not None and needed <= most else None

    def _look_up(self, car: Car, least: int, most: int) -> int | None:
        if self.game.finished(car):
            return 0
        assert car.last is not None
        search, word = self._search, self.masks.space.word_of(*car.point, car.last)
        while search.frontier and search.depth < most:
            search.deepen()
        return search.needed(car.progress, word, car.point.x & 63, range(least, most + 1))

    def onward(self, car: Car) -> list[Car]:
        """Where a car alone on the track can be after one move."""
        if (cars := self._onward.get(car)) is None:
            cars = self._onward[car] = [
                Car(car.point.after(move), move, progress)
                for move in self.game.offered(car)
                if (progress := self.masks.progress_after(car, move)) is not None
            ]
        return cars

    def need_exactly(self, progress: int, place: Place, moves: int) -> Flags:
        """Which of many cars need exactly this many moves, which is less than some par."""
        if progress not in self._search.layers:
            return np.zeros(place[0].shape, dtype=np.bool_)
        return self._search.need_exactly(progress, place, moves)

    def fastest_lap(self, start: int) -> Lap | None:
        """A lap in par from the start point with this index, or None if there is no lap."""
        par = self.pars[start]
        if par is None:
            return None
        cars = [Car(self.game.track.starts[start])]
        for left in reversed(range(par)):
            onward = (c for c in self.onward(cars[-1]) if self.needed(c, left, left) is not None)
            if (car := next(onward, None)) is None:  # The search was not patient enough.
                return None
            cars.append(car)
        return tuple(car.point for car in cars)


def _is_small(masks: Masks) -> bool:
    return len(masks.cars) == 1 and masks.cars.size <= MOST_DENSE_WORDS


def solve(game: Game) -> Solver:
    return Solver(Masks(game))


def solve_for_par(game: Game, watcher: Watcher | None = None) -> Solver:
    """The same pars as `solve`, sooner on a large board with gates. Other counts may be too low.

    A par that is a lower bound is exact once a lap of that length has been found.
    """
    masks = Masks(game)
    for patience in PATIENCES if game.gated and not _is_small(masks) else ():
        solver = Solver(masks, patience, watcher)
        if all(solver.fastest_lap(n) for n, par in enumerate(solver.pars) if par):
            return solver
        del solver  # Two tables may not fit.
    return Solver(masks, None, watcher)
