"""Every drive on a little road, as a child with a ruler would judge it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, Move, Point
from paperrace.game.track import Track
from paperrace.lesson.puzzles.puzzle import Puzzle

DOUBT = 0.3  # squares: a move that misses or cuts a wall by less is too close to call

Car = tuple[Point, Move]
State = tuple[Car, int]  # with a bit for each goal that is still to be landed on
# For each state that is first reached by this move: how many drives do so, and one of them.
Level = dict[State, tuple[int, tuple[Move, ...]]]


class Road:
    """The search gives every graze the benefit of the doubt, and a solution must need none.

    So a puzzle has the same one answer however its close calls are judged.
    """

    def __init__(self, track: Track) -> None:
        self.track = track
        columns, rows = track.size
        board = (Point(x, y) for x in range(columns) for y in range(rows))
        self.points = [point for point in board if track.on_road(point)]
        self.number: dict[tuple[int, int], int] = {point: n for n, point in enumerate(self.points)}
        shape = shapely.Polygon(track.outer, track.holes)
        self._walls, wide = shape.boundary, shape.buffer(DOUBT + 0.005)  # its arcs are chords
        shapely.prepare(wide)
        self._places = np.array(self.points)
        self._rooms = np.asarray(self._walls.distance(shapely.points(self._places)))
        pairs = np.triu_indices(len(self.points), 1)
        lines = shapely.linestrings(self._places[np.transpose(pairs)])
        self._open = np.eye(len(self.points), dtype=bool)
        self._open[pairs] = self._open[pairs[::-1]] = shapely.covers(wide, lines)
        self._seen_from = self._open.tolist()
        self._onward: dict[Car, list[Car]] = {}

    def onward(self, car: Car) -> list[Car]:
        """The choices (G3) that are not plainly a crash."""
        if car not in self._onward:
            (x, y), last = car
            seen = self._seen_from[self.number[car[0]]]
            self._onward[car] = [
                (self.points[n], move)
                for move in moves_after(last, NINE)
                if (n := self.number.get((x + move[0], y + move[1]))) is not None and seen[n]
            ]
        return self._onward[car]

    def is_clear(self, trail: Sequence[Point]) -> bool:
        """Whether the game allows these moves (C2), and with room to spare."""
        return (
            self.track.on_road(trail[0])
            and all(self.track.first_touch(a, b) is None for a, b in pairwise(trail))
            and self._walls.distance(shapely.LineString(trail)) >= DOUBT
        )

    def room_at(self, point: Point) -> float:
        return float(self._rooms[self.number[point]])

    @cached_property
    def distances(self) -> list[list[list[float]]]:
        """Between points, by their numbers: as the crow flies, and along the road."""
        crow = np.sqrt(((self._places[:, None] - self._places) ** 2).sum(axis=2))
        along = np.where(self._open, crow, np.inf)
        for n in range(len(along)):
            along = np.minimum(along, along[:, n, None] + along[n])
        return [crow.round(6).tolist(), along.round(6).tolist()]

    def levels(self, car: Car, moves: int, goals: Sequence[Point] = ()) -> Iterator[Level]:
        """Breadth first, with one level for each move."""
        bits = {goal: 1 << n for n, goal in enumerate(goals)}
        level: Level = {(car, sum(bits.values())): (1, ())}
        seen = set(level)
        for _ in range(moves):
            before, level = level, {}
            for (own, left), (count, drive) in before.items():
                for moved in self.onward(own):
                    state = (moved, left & ~bits.get(moved[0], 0))
                    if state in level:
                        level[state] = (level[state][0] + count, level[state][1])
                    elif state not in seen:
                        level[state] = (count, (*drive, moved[1]))
            seen.update(level)
            yield level

    def has_one_answer(self, puzzle: Puzzle) -> bool:
        """Whether its solution is the only drive that wins in so few moves."""
        levels = self.levels((puzzle.point, puzzle.last), len(puzzle.solution), puzzle.goals)
        wins = [way for level in levels for state, way in level.items() if is_won(puzzle, state)]
        return wins == [(1, puzzle.solution)]


def is_won(puzzle: Puzzle, state: State) -> bool:
    (point, last), left = state
    if puzzle.onward:
        return not left and last == puzzle.onward and point == puzzle.goals[0].after(last)
    return not left
