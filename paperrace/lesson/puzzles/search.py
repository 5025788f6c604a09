"""Every drive on a little road, as a child with a ruler would judge it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from paperrace.game.driving import moves_after
from paperrace.game.geometry import NINE, Move, Point
from paperrace.game.track import Track
from paperrace.lesson.puzzles.puzzle import Puzzle

DOUBT = 0.3  # squares: a move that misses or cuts a wall by less is too close to call

# These are plain tuples, since the search makes very many.
Motion = tuple[Point, Move]  # a car's point and its last move
State = tuple[Motion, int]  # with a bit for each goal that is still to be landed on
Drive = tuple[Move, ...]
# For each state that is first reached on one turn: how many drives do so, and one of them.
Level = dict[State, tuple[int, Drive]]
Distances = list[list[float]]  # between points, by their indices


class RoadSearch:
    """The drives on one road.

    The search gives every graze the benefit of the doubt, and a solution must need none. So a
    puzzle has the same one answer however its close calls are judged.
    """

    def __init__(self, track: Track) -> None:
        self.track = track
        columns, rows = track.size
        board = (Point(x, y) for x in range(columns) for y in range(rows))
        self.points = [point for point in board if track.on_road(point)]
        self.index: dict[tuple[int, int], int] = {point: n for n, point in enumerate(self.points)}
        road = shapely.Polygon(track.outer, track.holes)
        self._walls = road.boundary
        self._places = np.array(self.points)
        self._wall_distances = np.asarray(self._walls.distance(shapely.points(self._places)))
        self._in_sight = _in_sight(road, self._places)
        self._in_sight_lists = self._in_sight.tolist()  # quicker to read one by one
        self._choices: dict[Motion, list[Motion]] = {}

    def choices(self, motion: Motion) -> list[Motion]:
        """Return the car after each of its choices (G3) that is not plainly a crash."""
        if motion not in self._choices:
            (x, y), last = motion
            in_sight = self._in_sight_lists[self.index[x, y]]
            choices = []
            for move in moves_after(last, NINE):
                end = self.index.get((x + move.across, y + move.up))
                if end is not None and in_sight[end]:
                    choices.append((self.points[end], move))
            self._choices[motion] = choices
        return self._choices[motion]

    def is_clear(self, trail: Sequence[Point]) -> bool:
        """Whether the game allows these moves (C2), and with room to spare."""
        return (
            self.track.on_road(trail[0])
            and all(self.track.first_touch(tail, tip) is None for tail, tip in pairwise(trail))
            and self._walls.distance(shapely.LineString(trail)) >= DOUBT
        )

    def distance_to_wall(self, point: Point) -> float:
        return float(self._wall_distances[self.index[point]])

    @cached_property
    def straight_distances(self) -> Distances:
        """As the crow flies."""
        distances: Distances = self._straight.round(6).tolist()
        return distances

    @cached_property
    def road_distances(self) -> Distances:
        """By the shortest way along the road."""
        shortest = np.where(self._in_sight, self._straight, np.inf)
        for via in range(len(shortest)):
            shortest = np.minimum(shortest, shortest[:, via, None] + shortest[via])
        distances: Distances = shortest.round(6).tolist()
        return distances

    @cached_property
    def _straight(self) -> NDArray[np.float64]:
        return np.asarray(np.sqrt(((self._places[:, None] - self._places) ** 2).sum(axis=2)))

    def levels(self, start: Motion, moves: int, goals: Sequence[Point] = ()) -> Iterator[Level]:
        """Search breadth first, and yield one level for each move."""
        bits = goal_bits(goals)
        level: Level = {(start, sum(bits.values())): (1, ())}
        seen = set(level)
        for _ in range(moves):
            last_level = level
            level = {}
            for (motion, goals_left), (count, drive) in last_level.items():
                for moved in self.choices(motion):
                    point, move = moved
                    state = (moved, goals_left & ~bits.get(point, 0))
                    if state in level:
                        known_count, known_drive = level[state]
                        level[state] = (known_count + count, known_drive)
                    elif state not in seen:
                        level[state] = (count, (*drive, move))
            seen.update(level)
            yield level

    def has_one_answer(self, puzzle: Puzzle) -> bool:
        """Whether its solution is the only drive that wins in so few moves."""
        levels = self.levels((puzzle.point, puzzle.last), len(puzzle.solution), puzzle.goals)
        wins = [ways for level in levels for state, ways in level.items() if is_won(puzzle, state)]
        return wins == [(1, puzzle.solution)]


def goal_bits(goals: Sequence[Point]) -> dict[Point, int]:
    """Return the bit that stands for each goal in a `State`."""
    return {goal: 1 << n for n, goal in enumerate(goals)}


def is_won(puzzle: Puzzle, state: State) -> bool:
    (point, last), goals_left = state
    if goals_left:
        return False
    if puzzle.onward is None:
        return True
    return last == puzzle.onward and point == puzzle.goals[0].after(last)


def _in_sight(road: shapely.Polygon, places: NDArray[np.int_]) -> NDArray[np.bool_]:
    """Return for each pair of places whether a move between them is not plainly a crash."""
    widened = road.buffer(DOUBT + 0.005)  # a little more, since its arcs are chords
    shapely.prepare(widened)
    tails, tips = np.triu_indices(len(places), 1)
    covered = shapely.covers(widened, shapely.linestrings(places[np.transpose((tails, tips))]))
    in_sight = np.eye(len(places), dtype=bool)
    in_sight[tails, tips] = covered
    in_sight[tips, tails] = covered
    return in_sight
