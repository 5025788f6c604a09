"""Whether a car can still keep to the road, and the move at which that was lost."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from paperrace.game.driving import Car
from paperrace.game.geometry import REST, Move, Point
from paperrace.game.race import Turn
from paperrace.solver.search import Solver

# A car that can lap backward more often than this is in no danger, and has no last state.
MOST_LAPS_BACKWARD = 2


class Rescue(NamedTuple):
    """The last turn on which a car could have been saved, and a move that would have done it."""

    turn: int
    move: Move
    position: Point


def on_the_road(solver: Solver, car: Car) -> list[Car]:
    """Where a car can be after one move that ends on the road or finishes."""
    game = solver.game
    return [
        moved
        for moved in solver.onward(car)
        if game.finished(moved) or game.track.on_road(moved.point)
    ]


def _speed(car: Car) -> float:
    return (car.last or REST).length


def moves_until_off(solver: Solver, car: Car) -> int | None:
    """The latest move on which a car must crash or meet the grass; None if it never must."""
    # A car is safe if it can finish or stop, so the slowest of its futures are tried first.
    onward: dict[Car, list[Car]] = {}
    queue = [(0.0, car)]
    while queue:
        _, slowest = heappop(queue)
        if solver.game.finished(slowest) or slowest.last in (None, REST):
            return None
        if slowest not in onward:
            onward[slowest] = on_the_road(solver, slowest)
            for moved in onward[slowest]:
                heappush(queue, (_speed(moved), moved))
            if slowest.progress < car.progress - MOST_LAPS_BACKWARD:
                return None
    # It can do neither, so count the moves until no future is left.
    cars = {car}
    for moves in range(1, len(onward) + 1):
        cars = {moved for before in cars for moved in onward[before]}
        if not cars:
            return moves
    return None


def last_rescue(solver: Solver, log: Sequence[Turn]) -> Rescue | None:
    """Look back from a crash for the last free move that kept the car safe from the walls."""
    for turn in reversed(log):
        for moved in sorted(on_the_road(solver, turn.car), key=_speed):
            is_free = solver.game.finished(moved) or moved.point not in turn.held
            if is_free and moves_until_off(solver, moved) is None:
                return Rescue(turn.round, turn.car.point.to(moved.point), turn.car.point)
    return None
