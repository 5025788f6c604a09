"""A whole race: cars take turns, and the classification follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from math import inf
from typing import Literal, NamedTuple

from paperrace.engine.geometry import Move, Point
from paperrace.engine.rules import Car, Crash, Rules

Status = Literal["finished", "out", "running", "illegal"]
Lap = tuple[Point, ...]


class Entry(NamedTuple):
    """A driver's start point and moves."""

    player: str
    start: Point
    moves: tuple[Move, ...]


def moves_of(lap: Sequence[Point]) -> tuple[Move, ...]:
    return tuple(origin.to(end) for origin, end in pairwise(lap))


@dataclass(frozen=True)
class Result:
    """One car's race. `trail` holds the car as it stood before each move that counted."""

    entry: Entry
    trail: tuple[Car, ...]
    status: Status
    rank: int | None = None
    crash: Crash | None = None
    held: tuple[frozenset[Point], ...] = ()  # by the other cars, at each of this car's turns
    hit: str | None = None  # the player whose car was in the way
    choices: tuple[Move, ...] = ()  # what was open instead of an illegal move

    @property
    def turns(self) -> int:
        return len(self.trail) - (self.crash is None)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.entry.moves[: self.turns]

    @property
    def points(self) -> Lap:
        points = tuple(car.point for car in self.trail)
        return (*points, points[-1].after(self.moves[-1])) if self.crash else points

    @property
    def speeds(self) -> list[float]:
        return [move.length for move in self.moves]

    @property
    def distance(self) -> float:
        return float(sum(self.speeds))

    @property
    def speed(self) -> float:
        return self.moves[-1].length if self.turns else 0.0

    @property
    def average_speed(self) -> float:
        return self.distance / self.turns if self.turns else 0.0

    @property
    def max_speed(self) -> float:
        return max(self.speeds, default=0.0)


def play(rules: Rules, entries: Sequence[Entry]) -> list[Result]:
    """Replay a race in turn order (G4). The results keep the order of the entries."""
    trails = [[Car(entry.start)] for entry in entries]
    held = {entry.start: entry.player for entry in entries}
    traffic: list[list[frozenset[Point]]] = [[] for _ in entries]
    results: dict[int, Result] = {}
    for turn in count():
        for n, entry in enumerate(entries):
            if n not in results:
                traffic[n].append(frozenset(held.keys() - {trails[n][-1].point}))
                if result := _take_turn(rules, entry, trails[n], held, turn):
                    results[n] = replace(result, held=tuple(traffic[n]))
        if len(results) == len(entries):
            break
    return _ranked(rules, [results[n] for n in range(len(entries))])


def _take_turn(
    rules: Rules, entry: Entry, trail: list[Car], held: dict[Point, str], turn: int
) -> Result | None:
    """Move one car, updating `trail` and `held`. Return its result if its race is over."""
    car = trail[-1]
    del held[car.point]
    choices = rules.choices(car, held)
    if not choices:  # V4
        return Result(entry, tuple(trail), "out")
    if turn == len(entry.moves):
        held[car.point] = entry.player
        return Result(entry, tuple(trail), "running")
    move = entry.moves[turn]
    if move not in choices:
        return Result(entry, tuple(trail), "illegal", choices=tuple(choices))
    moved = rules.drive(car, move, held)
    if isinstance(moved, Crash):
        hit = None if moved.wall else held[car.point.after(move)]
        return Result(entry, tuple(trail), "out", crash=moved, hit=hit)
    trail.append(moved)
    if rules.finished(moved):
        return Result(entry, tuple(trail), "finished")
    held[moved.point] = entry.player
    return None


def _ranked(rules: Rules, results: list[Result]) -> list[Result]:
    """Give the finishers ranks that run 1, 1, 3."""

    def place(result: Result) -> tuple[int, int]:
        return result.turns, -rules.margin(result.trail[-1])

    places = sorted(place(result) for result in results if result.status == "finished")
    return [
        replace(result, rank=places.index(place(result)) + 1)
        if result.status == "finished"
        else result
        for result in results
    ]


def ranking(results: Sequence[Result]) -> list[int]:
    """The cars by index as a classification lists them: by rank, then by how long they lasted."""
    return sorted(range(len(results)), key=lambda n: (results[n].rank or inf, -results[n].turns))


def confirm(rules: Rules, laps: Sequence[Lap], race: Sequence[Lap] | None) -> None:
    """Replay each lap alone and then the race, before anyone relies on them."""
    for field in (*([lap] for lap in laps), race or ()):
        for result, lap in zip(replay(rules, field), field, strict=True):
            if result.status != "finished" or result.points != lap:
                raise RuntimeError("the engine rejects a lap that the solver found")


def replay(rules: Rules, laps: Sequence[Lap]) -> list[Result]:
    """Race laps against each other, each given as the points that it visits."""
    return play(rules, [Entry(str(n), lap[0], moves_of(lap)) for n, lap in enumerate(laps, 1)])
