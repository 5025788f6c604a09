"""Exact par, by a breadth-first search backward from the finish over every car there can be."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Point
from paperrace.game.race import Lap
from paperrace.solver.bitboards import Flags, Pairs
from paperrace.solver.dense import DenseSearch
from paperrace.solver.masks import Masks
from paperrace.solver.sparse import SparseSearch

# A search that considers reversing over the finish line this often may be going in circles.
SUSPECT_PROGRESS = -3
MOST_DENSE_WORDS = 100_000
PATIENCES = (8, 24)  # in levels: those that `solve_for_par` tries before a full search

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
        self.game = masks.game
        self.masks = masks
        self._watcher = watcher
        start_of_opening, openings = self._openings(self.game.track.starts)
        self._search: DenseSearch | SparseSearch
        if _suits_dense_search(masks):
            self._search = DenseSearch(masks, openings)
        else:
            self._search = SparseSearch(masks, openings, patience)
        # Laps from different starts soon run together, so the same cars are asked about often.
        self._onward: dict[Car, list[Car]] = {}
        self._needed: dict[Car, int] = {}
        self.pars = self._find_pars(start_of_opening)

    def with_starts(self, chosen: Sequence[int]) -> "Solver":
        """This solver for the same track with only some of its start points, given by index."""
        track = self.game.track
        starts = tuple(track.starts[n] for n in chosen)
        narrowed = copy(self)
        narrowed.game = Game(replace(track, starts=starts), self.game.rules)
        narrowed.pars = tuple(self.pars[n] for n in chosen)
        return narrowed

    def _openings(self, starts: Sequence[Point]) -> tuple[list[int], Pairs]:
        """For every first move, the index of its start point; and those moves."""
        start_of_opening, words, bits = [], [], []
        for n, start in enumerate(starts):
            moves = self.game.offered(Car(start))
            start_of_opening += [n] * len(moves)
            words += [self.masks.space.word_of(start.x, start.y, move) for move in moves]
            bits += [1 << (start.x & 63)] * len(moves)
        return start_of_opening, (np.array(words, dtype=np.intp), np.array(bits, dtype=np.uint64))

    def _find_pars(self, start_of_opening: Sequence[int]) -> tuple[int | None, ...]:
        """Deepen the search until each start point has its par, or is known to have none."""
        search = self._search
        starts = self.game.track.starts
        pars: dict[int, int | None] = {}
        checked_for_laps = False
        while search.frontier and len(pars) < len(starts):
            for opening in search.deepen().tolist():
                pars.setdefault(start_of_opening[opening], search.depth)
            if self._watcher and isinstance(search, SparseSearch):
                done = len(pars) == len(starts) or not search.frontier
                self._watcher(1 if done else search.share_done)
            if not checked_for_laps and SUSPECT_PROGRESS in search.layers:
                checked_for_laps = True
                for n, start in enumerate(starts):
                    if n not in pars and not self._has_lap(start):
                        pars[n] = None
        return tuple(pars.get(n) for n in range(len(starts)))

    def _has_lap(self, start: Point) -> bool:
        """Whether a car can finish from `start`, by a search that always ends.

        It looks only at the cars that `start` can lead to. A search goes on for ever only round a
        loop that gains progress, and a car that can reach such a loop has a lap.
        """
        _, openings = self._openings([start])
        search = SparseSearch(self.masks, openings)
        while search.frontier:
            opened = search.deepen()
            if len(opened):
                return True
        return False

    def needed(self, car: Car, most: int, least: int = 0) -> int | None:
        """The fewest moves in which a car that has moved can finish, if that is at most `most`.

        It saves time to know that it is at least `least`.
        """
        needed = self._needed.get(car)
        if needed is None:
            needed = self._look_up(car, least, most)
            if needed is None:
                return None
            self._needed[car] = needed
        return needed if needed <= most else None

    def _look_up(self, car: Car, least: int, most: int) -> int | None:
        """Ask the search what a car needs, once it has gone deep enough to know."""
        if self.game.finished(car):
            return 0
        assert car.last is not None
        search = self._search
        while search.frontier and search.depth < most:
            search.deepen()
        word = self.masks.space.word_of(*car.point, car.last)
        return search.needed(car.progress, word, car.point.x & 63, range(least, most + 1))

    def onward(self, car: Car) -> list[Car]:
        """Where a car alone on the track can be after one move."""
        cars = self._onward.get(car)
        if cars is None:
            cars = []
            for move in self.game.offered(car):
                progress = self.masks.progress_after(car, move)
                if progress is not None:
                    cars.append(Car(car.point.after(move), move, progress))
            self._onward[car] = cars
        return cars

    def need_exactly(self, progress: int, cars: Pairs, moves: int) -> Flags:
        """Which of many cars need exactly this many moves, which is less than some par."""
        if progress not in self._search.layers:
            words, _ = cars
            return np.zeros(words.shape, dtype=np.bool_)
        return self._search.need_exactly(progress, cars, moves)

    def fastest_lap(self, start: int) -> Lap | None:
        """A lap in par from the start point with this index, or None if there is no lap."""
        par = self.pars[start]
        if par is None:
            return None
        cars = [Car(self.game.track.starts[start])]
        for moves_left in reversed(range(par)):
            for moved in self.onward(cars[-1]):
                if self.needed(moved, moves_left, moves_left) is not None:
                    cars.append(moved)
                    break
            else:  # The search was not patient enough.
                return None
        return tuple(car.point for car in cars)


def _suits_dense_search(masks: Masks) -> bool:
    """Whether the board is one word wide, and not very tall."""
    return len(masks.cars) == 1 and masks.cars.size <= MOST_DENSE_WORDS


def solve(game: Game) -> Solver:
    """A solver whose counts are all exact."""
    return Solver(Masks(game))


def solve_for_par(game: Game, watcher: Watcher | None = None) -> Solver:
    """The same pars as `solve`, sooner on a large board with gates. Other counts may be too low.

    A par that is a lower bound is exact once a lap of that length has been found.
    """
    masks = Masks(game)
    if game.gated and not _suits_dense_search(masks):
        for patience in PATIENCES:
            solver = Solver(masks, patience, watcher)
            if all(solver.fastest_lap(n) for n, par in enumerate(solver.pars) if par):
                return solver
            del solver  # Two tables may not fit in memory.
    return Solver(masks, watcher=watcher)
