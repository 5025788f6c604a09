"""Whether a car can still keep to the road, and the move at which that was lost."""

from heapq import heappop, heappush
from typing import NamedTuple

from paperrace.engine.geometry import REST, Move
from paperrace.engine.race import Result
from paperrace.engine.rules import Car
from paperrace.engine.solver import Solver


class Rescue(NamedTuple):
    """The last turn on which a car could have been saved, and a move that would have done it."""

    turn: int
    move: Move


def on_the_road(solver: Solver, car: Car) -> list[Car]:
    """Where a car can be after one move that ends on the road or finishes."""
    rules = solver.rules
    return [c for c in solver.onward(car) if rules.finished(c) or rules.track.on_road(c.point)]


def moves_until_off(solver: Solver, car: Car) -> int | None:
    """The latest move on which a car must crash or meet the grass; None if it never must."""
    onward: dict[Car, list[Car]] = {}
    queue = [(0.0, car)]
    while queue:
        _, slowest = heappop(queue)
        if solver.rules.finished(slowest) or (slowest.last or REST) == REST:
            return None
        if slowest not in onward:
            onward[slowest] = on_the_road(solver, slowest)
            for moved in onward[slowest]:
                heappush(queue, ((moved.last or REST).length, moved))
            # A car that can lap backward twice over is in no danger, and has no last state.
            if slowest.progress < car.progress - 2:
                return None
    cars = {car}
    for moves in range(1, len(onward) + 1):
        cars = {moved for before in cars for moved in onward[before]}
        if not cars:
            return moves
    return None


def last_rescue(solver: Solver, crashed: Result) -> Rescue | None:
    """Look back from a crash for the last free move that kept the car safe from the walls."""
    for turn in range(crashed.turns, 0, -1):
        car = crashed.trail[turn - 1]
        for moved in sorted(on_the_road(solver, car), key=lambda c: (c.last or REST).length):
            free = solver.rules.finished(moved) or moved.point not in crashed.held[turn - 1]
            if free and moves_until_off(solver, moved) is None:
                return Rescue(turn, car.point.to(moved.point))
    return None
