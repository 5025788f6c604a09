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


def missed_after(crash: Turn) -> range:
    """The rounds that a crash costs a car that restarts (H1)."""
    return range(crash.round + 1, crash.round + 1 + MISSED_ROUNDS)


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
        """The round of the car's last move."""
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
    def restarting(self) -> bool:
        """Whether the car's last move was a crash that it outlived (H1)."""
        return self.status != "out" and bool(self.log and self.log[-1].crash)

    def number_of(self, in_round: int) -> int:
        """Which of the car's moves is that of this round. Missed rounds make the two differ."""
        return 1 + sum(turn.round < in_round for turn in self.log)

    @property
    def speeds(self) -> list[float]:
        """The speed in each round: 0 where a move was taken back or a round missed (H1)."""
        by_round = {
            turn.round: turn.move.length
            for turn in self.log
            if not turn.crash or self.status == "out"
        }
        return [by_round.get(n, 0.0) for n in range(1, self.turns + 1)]

    @property
    def distance(self) -> float:
        return float(sum(self.speeds))

    @property
    def speed(self) -> float:
        """The length of the last move."""
        return self.speeds[-1] if self.turns else 0.0

    @property
    def average_speed(self) -> float:
        return self.distance / self.turns if self.turns else 0.0

    @property
    def max_speed(self) -> float:
        return max(self.speeds, default=0.0)


class Race:
    """A race under way (G4).

    `mover` is the index of the car whose turn it is, or None when the race is over. That car has
    these `choices`, and `held` names the other drivers by their points.
    """

    def __init__(self, game: Game, entries: Sequence[Entry]) -> None:
        self.game = game
        self.results = [Result(entry.player, Car(entry.start)) for entry in entries]
        self._pass_turn()

    def move(self, move: Move | None) -> None:
        """Play the mover's turn. With None, its moves have run out, and it stays where it is."""
        assert self.mover is not None
        result = self.results[self.mover]
        this_round = result.due
        assert this_round is not None
        result.due = None
        if move is not None:
            self._play_turn(result, Turn(this_round, result.car, move, self.held))
        self._pass_turn()

    def _play_turn(self, result: Result, turn: Turn) -> None:
        """Write into a car's result what comes of its move."""
        if turn.move not in self.choices:
            result.status = "illegal"
            result.refused = turn
            return
        outcome = self.game.drive(turn.car, turn.move, turn.held)
        if isinstance(outcome, Crash):
            result.log.append(turn._replace(crash=outcome))
            if self.game.rules.restart:  # H1
                result.car = turn.car._replace(last=REST)
                result.due = missed_after(turn).stop
            else:
                result.status = "out"
            return
        result.log.append(turn)
        result.car = outcome
        if self.game.finished(outcome):
            result.status = "finished"
            self._rank_finishers()
        else:
            result.due = turn.round + 1

    def _pass_turn(self) -> None:
        """Make the next car that has a choice the mover. One that has none is out."""
        self.mover: int | None = None
        self.choices: list[Move] = []
        waiting = sorted((result.due, n) for n, result in enumerate(self.results) if result.due)
        for _, n in waiting:
            result = self.results[n]
            self.held = {
                other.car.point: other.player
                for other in self.results
                if other.status == "running" and other is not result
            }
            self.choices = self.game.choices(result.car, self.held)
            if self.choices:
                self.mover = n
                return
            result.status = "out"  # V4
            result.due = None

    def _rank_finishers(self) -> None:
        """Rank by the fewest turns, and then by the greatest margin. Ranks run 1, 1, 3."""
        finishers = [result for result in self.results if result.status == "finished"]
        scores = [(result.turns, -(self.game.margin(result.car) or 0)) for result in finishers]
        for result, score in zip(finishers, scores, strict=True):
            result.rank = sorted(scores).index(score) + 1


def play(game: Game, entries: Sequence[Entry]) -> list[Result]:
    """Replay a race. The results keep the order of the entries."""
    race = Race(game, entries)
    moves = [iter(entry.moves) for entry in entries]
    while race.mover is not None:
        race.move(next(moves[race.mover], None))
    return race.results


def ranking(results: Sequence[Result]) -> list[int]:
    """The cars by index as a classification lists them: by rank, then by how long they lasted."""
    return sorted(range(len(results)), key=lambda n: (results[n].rank or inf, -results[n].turns))


def last_out(results: Sequence[Result]) -> list[Result]:
    """The cars that win at the table because nobody is left (T3). They still have no rank."""
    if any(result.status != "out" for result in results):
        return []
    # A car with no choice left goes out in the round after its last move.
    rounds = [result.turns + (0 if result.crashes else 1) for result in results]
    return [result for result, out_in in zip(results, rounds, strict=True) if out_in == max(rounds)]


def finishes(game: Game, lap: Lap) -> bool:
    """Whether a car alone on the track finishes by driving through these points."""
    (result,) = play(game, [Entry("", lap[0], moves_of(lap))])
    return result.status == "finished"


def laps_of(game: Game, result: Result) -> list[range]:
    """The moves of each lap of a finished race, by their indices in its log."""
    trail = result.trail
    ends = [
        next(n for n, car in enumerate(trail) if game.lap_of(car.progress) > lap)
        for lap in range(1, game.rules.laps + 1)
    ]
    return [range(first, end) for first, end in pairwise((0, *ends))]


def confirmed(game: Game, laps: Sequence[Lap]) -> list[Result]:
    """Race the solver's laps against each other, and return the results. All must finish."""
    results = play(game, [Entry(str(n), lap[0], moves_of(lap)) for n, lap in enumerate(laps)])
    for result, lap in zip(results, laps, strict=True):
        if result.status != "finished" or result.points != lap:
            raise RuntimeError("the engine rejects a lap that the solver found")
    return results
