"""The debrief questions, answered for one track."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.proof import Circuit
from paperrace.game.geometry import REST, Line, Move
from paperrace.game.race import Result, laps_of
from paperrace.lesson.model_lap import model_lap
from paperrace.solver.foresight import moves_until_off, on_the_road
from paperrace.solver.search import Solver

TRAP_SITES = 6


class Braking(NamedTuple):
    """How the first lap takes a bend. `turn` is its first slower move."""

    way: Literal["brake", "flat_out", "cut"]
    turn: int = 0
    speed_before: float = 0
    slowest: float = 0


class Trap(NamedTuple):
    """A sound-looking move in place of the lap's, after which the car must leave the road."""

    turn: int
    move: Move
    moves_later: int


@dataclass(frozen=True)
class Debrief:
    start: int
    lap: Result
    brakings: tuple[Braking, ...]  # one for each bend
    trap: Trap | None
    trick: Result | None  # a faster drive that uses the grass


def debrief(circuit: Circuit) -> Debrief:
    """Where grass is a free brake, only the clean lap has any braking to teach (V7)."""
    start, clean = circuit.pars.index(min(circuit.pars)), circuit.clean
    solver = clean if clean and clean.pars[start] else circuit.solver
    lap = model_lap(solver, start)
    trick = model_lap(circuit.solver, start) if lap.turns > circuit.pars[start] else None
    return Debrief(start, lap, _brakings(circuit, lap), _trap(solver, lap), trick)


def _brakings(circuit: Circuit, lap: Result) -> tuple[Braking, ...]:
    """For each bend, the greatest fall in speed since the apex of the bend before."""
    lie, speeds, turns = circuit.lie, [0.0, *lap.speeds], laps_of(circuit.game, lap)[0].stop
    places = lie.places(points := lap.points[: turns + 1])
    path = curves.resample(curves.as_curve(points), 1, closed=False)
    brakings, first = [], 0
    for bend in lie.bends:
        last = next(turn for turn, place in enumerate(places) if turn and place >= bend.apex)
        first = min(first, last)
        entry = next(turn for turn, place in enumerate(places) if place >= bend.entry)
        peak, low = _greatest_fall(speeds, first, entry, last)
        # The slowest move may be the one after the apex.
        if peak == low and last < turns and places[last + 1] <= bend.exit:
            peak, low = _greatest_fall(speeds, first, entry, last := last + 1)
        if np.abs(path - lie.middle[bend.apex]).min() > lie.width + 1:
            brakings.append(Braking("cut"))
        elif peak < low:
            brakings.append(Braking("brake", peak + 1, speeds[peak], speeds[low]))
        else:
            brakings.append(Braking("flat_out"))
        first = last
    return tuple(brakings)


def _greatest_fall(speeds: list[float], first: int, entry: int, last: int) -> tuple[int, int]:
    """The turns between which the speed falls most into a bend; one turn twice if it never does."""
    lows = range(min(max(first, entry), last), last + 1)
    falls = [(peak, low) for low in lows for peak in range(first, low + 1)]
    return max(falls, key=lambda fall: (speeds[fall[0]] - speeds[fall[1]], fall[0], -fall[1]))


def _trap(solver: Solver, lap: Result) -> Trap | None:
    """The trap that takes longest to spring; of those, the one that shows best beside the lap."""
    traps: list[tuple[bool, int, int, Trap]] = []
    speeds, moves, trail, points = lap.speeds, lap.moves, lap.trail, lap.points
    turns = sorted(range(2, lap.turns + 1), key=lambda turn: -speeds[turn - 2])
    for tried, turn in enumerate(turns):
        if tried >= TRAP_SITES and traps:
            break
        car = trail[turn - 1]
        if not solver.game.track.on_road(car.point):
            continue
        for moved in on_the_road(solver, car):
            move = moved.last or REST
            if move != moves[turn - 1] and (later := moves_until_off(solver, moved)):
                clear = solver.game.track.first_touch(car.point, moved.point) is None
                aside = abs(Line(*points[turn - 1 : turn + 1]).lead(moved.point))
                traps.append((clear, later, aside, Trap(turn, move, later)))
    return max(traps)[-1] if traps else None
