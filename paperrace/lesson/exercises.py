"""Exercises drawn from a track's model lap, the easiest first. The engine gives the answers."""

from dataclasses import dataclass
from itertools import combinations

from paperrace.circuits.chance import Chance
from paperrace.engine.foresight import moves_until_off, on_the_road
from paperrace.engine.geometry import CHANGES, REST, Line, Move, Point
from paperrace.engine.race import Lap, Result, moves_of
from paperrace.engine.rules import Car, Classic, nine_choices
from paperrace.engine.solver import Solver

LONGEST_DOOM = 3  # moves that a pupil can be asked to think ahead
CARS_TRIED = 60


@dataclass(frozen=True)
class Choices:
    """Mark the nine choices, and count those that leave the road."""

    arrow: Line
    bad: tuple[Point, ...]

    @property
    def nine(self) -> list[Point]:
        return [self.arrow.b.after(move) for move in nine_choices(self.arrow.span)]


@dataclass(frozen=True)
class Changes:
    """Read four moves, and work out the changes between them."""

    points: Lap


@dataclass(frozen=True)
class Sum:
    """Add three moves to a position."""

    points: Lap


@dataclass(frozen=True)
class Speed:
    arrow: Line


@dataclass(frozen=True)
class Stopping:
    """Brake as hard as can be, on open paper."""

    arrow: Line

    @property
    def points(self) -> Lap:
        points, move = [self.arrow.b], self.arrow.span
        while (move := min(nine_choices(move), key=lambda choice: choice.length)) != REST:
            points.append(points[-1].after(move))
        return tuple(points)


@dataclass(frozen=True)
class ThreeCars:
    """Say which one can still keep to the road."""

    arrows: tuple[Line, ...]
    safe: int


Exercise = Choices | Changes | Sum | Speed | Stopping | ThreeCars


def exercises(solver: Solver, lap: Result) -> list[Exercise]:
    """Six exercises; fewer only on a track too small to set them."""
    track = solver.rules.track
    chance = Chance(lap.points)
    cars = [car for car in lap.trail[1:-1] if track.on_road(car.point) and car.last != REST]
    arrows = [_arrow(car) for car in cars]
    fastest = sorted(arrows, key=lambda arrow: -arrow.span.length)
    stretches = [
        points
        for n in range(lap.turns - 4)
        if all(map(track.on_road, points := lap.points[n : n + 5])) and len(set(points)) == 5
    ]
    stretches = sorted(chance.shuffled(stretches), key=_dullness)
    later = [points for points in stretches if not set(points) & set(stretches[0])] or stretches
    slanting = [arrow for arrow in fastest if all(arrow.span)] or fastest
    stopping = [s for a in fastest if track.on_board((s := Stopping(a)).points[-1])]
    stopping.sort(key=lambda s: bool(later) and s.arrow.b in later[0])
    found = (
        _choices(solver, chance.shuffled(cars)),
        Changes(stretches[0]) if stretches else None,
        Sum(later[0][:4]) if later else None,
        Speed(chance.pick(slanting[1:8] or slanting)) if slanting else None,
        stopping[0] if stopping else None,
        _three_cars(solver, cars, chance),
    )
    return [exercise for exercise in found if exercise]


def _dullness(points: Lap) -> tuple[int, int]:
    """Moves are worth reading if they differ, and are long enough to carry a number."""
    moves = moves_of(points)
    return -len(set(moves)), sum(move.length < 2 for move in moves)


def _arrow(car: Car) -> Line:
    across, up = car.last or REST
    return Line(car.point.after(Move(-across, -up)), car.point)


def _choices(solver: Solver, cars: list[Car]) -> Choices | None:
    found = []
    for car in cars:
        onward = on_the_road(solver, car)
        nine = Choices(_arrow(car), ()).nine
        if not any(map(solver.rules.finished, onward)) and all(
            map(solver.rules.track.on_board, nine)
        ):
            good = {moved.point for moved in onward}
            found.append(Choices(_arrow(car), tuple(p for p in nine if p not in good)))
    return max(found, key=lambda c: (2 <= len(c.bad) <= 5, c.arrow.span.length > 2), default=None)


def _three_cars(solver: Solver, cars: list[Car], chance: Chance) -> ThreeCars | None:
    """One safe car and two doomed ones near a fast part of the lap, with arrows that stay apart."""
    track, reach = solver.rules.track, solver.masks.space.reach
    # Near the finish line, a car that is not on the lap might or might not have gone round.
    cars = [car for car in cars if min(car.point.to(p).length for p in track.finish) > 9] or cars
    # The picture shows no lines, so the safe car must not owe its safety to finishing.
    behind = -1 if isinstance(solver.rules, Classic) else 0
    for model in sorted(cars, key=lambda car: -(car.last or REST).length)[:12]:
        safe, doomed = [], []
        for _ in range(CARS_TRIED):
            point = model.point.after(Move(chance.below(7) - 3, chance.below(7) - 3))
            last = chance.pick(nine_choices(model.last or REST))
            arrow = _arrow(car := Car(point, last, model.progress))
            if last.length < 2 or max(map(abs, last)) >= reach - 1:
                continue
            if not all(map(track.on_road, arrow)) or track.first_touch(*arrow) is not None:
                continue
            if later := moves_until_off(solver, car):
                doomed += [(later, arrow)] * (later <= LONGEST_DOOM)
            elif moves_until_off(solver, car._replace(progress=behind)) is None:
                safe.append(arrow)
        # The safe car should be a fast one, and the others should not give themselves away.
        for winner in sorted(safe, key=lambda arrow: -arrow.span.length):
            others = [a for _, a in sorted(doomed, reverse=True) if _apart(a, winner)]
            for pair in combinations(others, 2):
                if _apart(*pair):
                    arrows = chance.shuffled([winner, *pair])
                    return ThreeCars(tuple(arrows), arrows.index(winner))
    return None


def _apart(one: Line, other: Line) -> bool:
    close = any(one.a.after(change) == other.a for change in CHANGES if not all(change))
    close |= one.b.to(other.b).length < 1.5
    return not close and one.touch(*other) is None
