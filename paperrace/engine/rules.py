"""The two rule sets: what a car may choose, and what comes of its move."""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple

from paperrace.engine.geometry import CHANGES, REST, Move, Point
from paperrace.engine.track import Track


class Car(NamedTuple):
    """All that a car's future depends on. `last` is None until it has moved."""

    point: Point
    last: Move | None = None
    progress: int = 0


class Crash(NamedTuple):
    """Where a move ended a car's race: on a wall, or else on another car."""

    x: Fraction
    y: Fraction
    wall: bool


@dataclass(frozen=True)
class Rules(ABC):
    """A rule set on one track. `held` is always the points that other cars hold."""

    track: Track
    name: ClassVar[str]

    @property
    @abstractmethod
    def goal(self) -> int:
        """The progress at which a car has finished."""

    @abstractmethod
    def choices(self, car: Car, held: Container[Point] = ()) -> list[Move]:
        """The moves that the driver may pick, wise or not."""

    @abstractmethod
    def drive(self, car: Car, move: Move, held: Container[Point] = ()) -> Car | Crash:
        """Make a move that is among the choices."""

    @abstractmethod
    def margin(self, car: Car) -> int:
        """Of the cars that finish in one round, those with a greater margin rank higher."""

    def finished(self, car: Car) -> bool:
        return car.progress == self.goal

    def onward(self, car: Car) -> list[Car]:
        """Where a car alone on the track can be after one move."""
        results = (self.drive(car, move) for move in self.choices(car))
        return [result for result in results if isinstance(result, Car)]


@lru_cache(maxsize=2048)
def nine_choices(last: Move) -> tuple[Move, ...]:
    """The move to the principal point, and the eight around it (G3)."""
    return tuple(Move(last.across + across, last.up + up) for across, up in CHANGES)


class Classic(Rules):
    """Racetrack. Progress is forward crossings of the finish line minus backward ones."""

    name = "classic"

    @property
    def goal(self) -> int:
        return 1  # C4

    def choices(self, car: Car, held: Container[Point] = ()) -> list[Move]:
        return list(nine_choices(car.last or REST))  # C1

    def drive(self, car: Car, move: Move, held: Container[Point] = ()) -> Car | Crash:
        origin, end = car.point, car.point.after(move)
        touch = self.track.first_touch(origin, end)
        progress = car.progress
        if crossing := self.track.finish.crossing(origin, end):
            progress += 1 if crossing.forward else -1
            if progress == self.goal and (touch is None or touch > crossing.at):  # G6
                return Car(end, move, progress)
        if touch is not None:  # C2
            return Crash(origin.x + touch * move.across, origin.y + touch * move.up, wall=True)
        if end in held:  # C3
            return Crash(Fraction(end.x), Fraction(end.y), wall=False)
        return Car(end, move, progress)

    def margin(self, car: Car) -> int:
        return 0  # C5


class Vector(Rules):
    """Vector race. Progress is the lines crossed so far: the checkpoints, then the finish."""

    name = "vector"

    @property
    def goal(self) -> int:
        return len(self.track.checkpoints) + 1  # V5

    def choices(self, car: Car, held: Container[Point] = ()) -> list[Move]:
        if car.last is None:  # V1
            moves = [m for m in CHANGES if self.track.start.lead(car.point.after(m)) > 0]
        elif self.track.on_road(car.point):
            moves = list(nine_choices(car.last))
        else:  # V3
            moves = [move for move in CHANGES if move != REST]
        return [move for move in moves if self._may_take(car, move, held)]

    def _may_take(self, car: Car, move: Move, held: Container[Point]) -> bool:
        end = car.point.after(move)
        free = self.track.on_board(end) and end not in held  # V4
        return free or self.finished(self.drive(car, move))  # G6

    def drive(self, car: Car, move: Move, held: Container[Point] = ()) -> Car:
        end = car.point.after(move)  # V2
        progress, done = car.progress, Fraction(0)
        for line in (*self.track.checkpoints, self.track.finish)[progress:]:
            crossing = line.crossing(car.point, end)
            if not crossing or not crossing.forward or crossing.at < done:
                break
            progress, done = progress + 1, crossing.at
        return Car(end, move, progress)

    def margin(self, car: Car) -> int:
        return self.track.finish.lead(car.point)  # V6


RULE_SETS: dict[str, type[Classic | Vector]] = {"classic": Classic, "vector": Vector}
