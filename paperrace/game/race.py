"""A whole race: cars take turns, and the classification follows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import Literal, NamedTuple

from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import REST, Move, Point
from paperrace.game.rules import MISSED_ROUNDS

Status = Literal["finished", "out", "running", "illegal"]
Lap = tuple[Point, ...]


class Entry(NamedTuple):
    """A driver's start point and moves."""

    player: str
    start: Point
    moves: tuple[Move, ...] = ()


class Turn(NamedTuple):
    """One move, with the car as it stood before. `held` names the others by their points."""

    round: int
    car: Car
    move: Move
    held: dict[Point, str]
    crash: Crash | None = None


def moves_of(lap: Sequence[Point]) -> tuple[Move, ...]:
    return tuple(origin.to(end) for origin, end in pairwise(lap))


@dataclass
class Result:
    """One car's race so far. `due` is the round of its next move, if it has one."""

    player: str
    car: Car
    status: Status = "running"
    due: int | None = 1
    log: list[Turn] = field(default_factory=list)
    refused: Turn | None = None  # the move that was no choice
    rank: int | None = None

    @property
    def turns(self) -> int:
        return self.log[-1].round if self.log else 0

    @property
    def trail(self) -> list[Car]:
        """The car before each move, and now."""
        return [*(turn.car for turn in self.log), self.car]

    @property
    def points(self) -> Lap:
        return tuple(car.point for car in self.trail)

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self.log]

    @property
    def crashes(self) -> list[Turn]:
        return [turn for turn in self.log if turn.crash]

    @property
    def speeds(self) -> list[float]:
        """One for each round. It is 0 where a move was taken back or a round missed (H1)."""
        made = {t.round: t.move.length for t in self.log if not t.crash or self.status == "out"}
        return [made.get(n + 1, 0.0) for n in range(self.turns)]

    @property
    def distance(self) -> float:
        return float(sum(self.speeds))

    @property
    def speed(self) -> float:
        return self.speeds[-1] if self.turns else 0.0

    @property
    def average_speed(self) -> float:
        return self.distance / self.turns if self.turns else 0.0

    @property
    def max_speed(self) -> float:
        return max(self.speeds, default=0.0)


class Race:
    """A race under way (G4). `mover` is the car whose turn it is, by index."""

    def __init__(self, game: Game, entries: Sequence[Entry]) -> None:
        self.game = game
        self.results = [Result(entry.player, Car(entry.start)) for entry in entries]
        self._pass_on()

    def move(self, move: Move | None) -> None:
        """With None, the car's moves have run out, and it stays where it is."""
        assert self.mover is not None
        result = self.results[self.mover]
        due, result.due = result.due or 0, None
        if move is not None:
            self._take(result, Turn(due, result.car, move, self.held))
        self._pass_on()

    def _take(self, result: Result, turn: Turn) -> None:
        if turn.move not in self.choices:
            result.status, result.refused = "illegal", turn
        elif isinstance(moved := self.game.drive(turn.car, turn.move, turn.held), Crash):
            result.log.append(turn._replace(crash=moved))
            if self.game.rules.restart:  # H1
                result.car, result.due = (
                    turn.car._replace(last=REST),
                    turn.round + MISSED_ROUNDS + 1,
                )
            else:
                result.status = "out"
        else:
            result.log.append(turn)
            result.car, result.due = moved, turn.round + 1
            if self.game.finished(moved):
                result.status, result.due = "finished", None
                self._rank()

    def _pass_on(self) -> None:
        self.mover: int | None = None
        self.choices: list[Move] = []
        for _, n in sorted((r.due, n) for n, r in enumerate(self.results) if r.due):
            result = self.results[n]
            others = (r for r in self.results if r.status == "running" and r is not result)
            self.held = {other.car.point: other.player for other in others}
            self.choices = self.game.choices(result.car, self.held)
            if self.choices:
                self.mover = n
                return
            result.status, result.due = "out", None  # V4

    def _rank(self) -> None:
        """Ranks run 1, 1, 3."""
        finishers = [result for result in self.results if result.status == "finished"]
        places = [(r.turns, -(self.game.margin(r.car) or 0)) for r in finishers]
        for result, place in zip(finishers, places, strict=True):
            result.rank = sorted(places).index(place) + 1


def play(game: Game, entries: Sequence[Entry]) -> list[Result]:
    """Replay a race. The results keep the order of the entries."""
    race, moves = Race(game, entries), [iter(entry.moves) for entry in entries]
    while race.mover is not None:
        race.move(next(moves[race.mover], None))
    return race.results


def ranking(results: Sequence[Result]) -> list[int]:
    """The cars by index as a classification lists them: by rank, then by how long they lasted."""
    return sorted(range(len(results)), key=lambda n: (results[n].rank or inf, -results[n].turns))


def finishes(game: Game, lap: Lap) -> bool:
    return play(game, [Entry("", lap[0], moves_of(lap))])[0].status == "finished"


def laps_of(game: Game, result: Result) -> list[range]:
    """The moves of each lap of a finished race, by their indices in its log."""
    progress = [car.progress for car in result.trail]
    ends = [
        next(n for n, own in enumerate(progress) if own >= len(game.lines) * (lap + 1))
        for lap in range(game.rules.laps)
    ]
    return [range(*both) for both in pairwise((0, *ends))]


def confirmed(game: Game, laps: Sequence[Lap]) -> list[Result]:
    """Race the solver's laps against each other, before anyone relies on them."""
    results = play(game, [Entry(str(n), lap[0], moves_of(lap)) for n, lap in enumerate(laps)])
    if any(r.status != "finished" or r.points != lap for r, lap in zip(results, laps, strict=True)):
        raise RuntimeError("the engine rejects a lap that the solver found")
    return results
