"""Whether a car can still keep to the road, and the move at which that was lost."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from paperrace.engine.geometry import REST, Move, Point
from paperrace.engine.rules import Car, Rules


class Rescue(NamedTuple):
    """The last turn on which a car could have been saved, and a move that would have done it."""

    turn: int
    move: Move


def on_the_road(rules: Rules, car: Car) -> list[Car]:
    """Where a car can be after one move that ends on the road or finishes."""
    return [c for c in rules.onward(car) if rules.finished(c) or rules.track.on_road(c.point)]


def moves_until_off(rules: Rules, car: Car) -> int | None:
    """The latest move on which a car must crash or meet the grass; None if it never must."""
    onward: dict[Car, list[Car]] = {}
    queue = [(0.0, car)]
    while queue:
        _, slowest = heappop(queue)
        if rules.finished(slowest) or (slowest.last or REST) == REST:
            return None
        if slowest not in onward:
            onward[slowest] = on_the_road(rules, slowest)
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


def last_rescue(
    rules: Rules, trail: Sequence[Car], held: Sequence[frozenset[Point]]
) -> Rescue | None:
    """Look back from a crash. `trail` and `held` give the state before each of the car's moves."""
    for turn in range(len(trail), 0, -1):
        car = trail[turn - 1]
        for moved in sorted(on_the_road(rules, car), key=lambda c: (c.last or REST).length):
            free = rules.finished(moved) or moved.point not in held[turn - 1]
            if free and moves_until_off(rules, moved) is None:
                return Rescue(turn, car.point.to(moved.point))
    return None
