"""The rules on one track: what a car may choose, and what comes of its move."""

from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, final

from paperrace.game.geometry import NINE, REST, Line, Move, Point
from paperrace.game.rules import Rules, Surface
from paperrace.game.track import Track

_AT_ONCE = Fraction(0)


class Car(NamedTuple):
    """All that a car's future depends on. `last` is None until it has moved."""

    point: Point
    last: Move | None = None
    progress: int = 0


class Crash(NamedTuple):
    """Where a move went wrong: on a wall, or else on another car."""

    x: Fraction
    y: Fraction
    wall: bool


@lru_cache(maxsize=2048)
def moves_after(last: Move, changes: tuple[Move, ...]) -> tuple[Move, ...]:
    """The move to the principal point, and those around it (G3)."""
    return tuple(Move(last.across + across, last.up + up) for across, up in changes)


@final
@dataclass(frozen=True)
class Game:
    """A track under a set of rules. In its methods, `held` is the points that other cars hold."""

    track: Track
    rules: Rules

    def __init_subclass__(cls) -> None:
        raise TypeError("the solver would not see a subclass; add a field to Rules")

    @property
    def gated(self) -> bool:
        """Whether progress counts lines passed in order (V5, H5), or else net laps (C4)."""
        return self.rules.gates or self.track.gated

    @property
    def gates(self) -> tuple[Line, ...]:
        """The checkpoints that count under these rules."""
        return self.track.checkpoints if self.gated else ()

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """What one lap must cross."""
        return (*self.gates, self.track.finish)

    @cached_property
    def goal(self) -> int:
        """The progress at which a car has finished (H3)."""
        return len(self.lines) * self.rules.laps

    def finished(self, car: Car) -> bool:
        return car.progress == self.goal

    def lap_of(self, progress: int) -> int:
        """The lap that a car with this progress is on, counting from 1."""
        return max(progress, 0) // len(self.lines) + 1

    def surface(self, car: Car) -> Surface:
        """What the car stands on. To a car at rest, oil is road (H4)."""
        if not self.track.on_road(car.point):
            return "grass"
        if car.point in self.track.oil and car.last not in (None, REST):
            return "oil"
        return "road"

    def momentum(self, car: Car) -> Move:
        """The move to the principal point."""
        if car.last is not None and self.rules.grip(self.surface(car)).keeps_speed:
            return car.last
        return REST

    def offered(self, car: Car) -> tuple[Move, ...]:
        """The moves that the car's speed allows, wherever they end."""
        if car.last is None and self.rules.starts_forward:  # V1
            start = self.track.start
            return tuple(move for move in NINE if start.lead(car.point.after(move)) > 0)
        keeps_speed, changes = self.rules.grip(self.surface(car))
        return moves_after(car.last or REST, changes) if keeps_speed else changes

    def choices(self, car: Car, held: Container[Point] = ()) -> list[Move]:
        """The moves that the driver may pick, wise or not."""
        if self.rules.walls_crash and self.rules.cars_crash:  # Nothing is barred.
            return list(self.offered(car))
        return [
            move
            for move in self.offered(car)
            if self._may_end_on(car.point.after(move), held) or self._reaches_goal(car, move)
        ]

    def _may_end_on(self, end: Point, held: Container[Point]) -> bool:
        if not self.rules.cars_crash and end in held:  # V4
            return False
        if self.rules.walls_crash:  # The driver is free to crash.
            return True
        return self.track.on_road(end) if self.rules.clean else self.track.on_board(end)

    def _reaches_goal(self, car: Car, move: Move) -> bool:
        progress, _ = self._progress_after(car, move)
        return progress == self.goal

    def drive(self, car: Car, move: Move, held: Container[Point] = ()) -> Car | Crash:
        """Make a move that is among the choices, and return the car after it, or its crash."""
        origin = car.point
        end = origin.after(move)
        progress, line_at = self._progress_after(car, move)
        wall_at = self.track.first_touch(origin, end) if self.rules.walls_crash else None
        if progress == self.goal and (wall_at is None or wall_at > line_at):  # G6
            return Car(end, move, progress)
        if wall_at is not None:  # C2
            return Crash(origin.x + wall_at * move.across, origin.y + wall_at * move.up, wall=True)
        if end in held:  # C3
            return Crash(Fraction(end.x), Fraction(end.y), wall=False)
        return Car(end, move, progress)

    def _progress_after(self, car: Car, move: Move) -> tuple[int, Fraction]:
        """The progress after a move, and the share of the move that is done by its last line."""
        end = car.point.after(move)
        progress = car.progress
        line_at = _AT_ONCE
        for _ in self.lines:  # A move meets each line once at most.
            line = self.lines[progress % len(self.lines)]
            crossing = line.crossing(car.point, end)
            if not crossing or crossing.at < line_at or progress == self.goal:
                break
            if not crossing.forward:
                if not self.gated:  # C4
                    progress -= 1
                break
            progress += 1
            line_at = crossing.at
        return progress, line_at

    def margin(self, car: Car) -> int | None:
        """The squares past the finish line, where they settle a finisher's rank (V6)."""
        if not self.rules.margin_ranks:
            return None
        finish = self.track.finish
        return finish.lead(car.point) // round(finish.span.length)
