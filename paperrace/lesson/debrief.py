"""The debrief questions, answered for one track."""

from dataclasses import dataclass
from typing import NamedTuple

from paperrace.circuits.proof import Circuit
from paperrace.engine.foresight import moves_until_off, on_the_road
from paperrace.engine.geometry import REST, Line, Move
from paperrace.engine.race import Result
from paperrace.engine.rules import Car
from paperrace.engine.solver import Solver
from paperrace.lesson.model_lap import model_lap

TRAP_SITES = 6


class Braking(NamedTuple):
    """How the lap takes a bend. `turn` is its first slower move, or None if it need not brake."""

    turn: int | None
    speed_before: float
    slowest: float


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


def debrief(circuit: Circuit) -> Debrief:
    start = circuit.pars.index(min(circuit.pars))
    lap = model_lap(circuit.solver, start)
    return Debrief(start, lap, _brakings(circuit, lap), _trap(circuit.solver, lap))


def _brakings(circuit: Circuit, lap: Result) -> tuple[Braking, ...]:
    """For each bend, the last fall in speed that begins after the apex of the bend before."""
    places, speeds = circuit.lie.places(lap.points), [0.0, *lap.speeds]
    brakings, first = [], 1
    for bend in circuit.lie.bends:
        last = next(turn for turn, place in enumerate(places) if turn and place >= bend.apex)
        peak = max(range(min(first - 1, last), last + 1), key=lambda turn: (speeds[turn], turn))
        slowest = min(speeds[peak : last + 1])
        brakings.append(Braking(peak + 1 if peak < last else None, speeds[peak], slowest))
        first = last + 1
    return tuple(brakings)


def _trap(solver: Solver, lap: Result) -> Trap | None:
    """The trap that takes longest to spring, and of those the one that shows best beside the lap."""
    traps: list[tuple[bool, int, int, Trap]] = []
    turns = sorted(range(2, lap.turns + 1), key=lambda turn: -lap.speeds[turn - 2])
    for tried, turn in enumerate(turns):
        if traps and tried >= TRAP_SITES:
            break
        car: Car = lap.trail[turn - 1]
        if not solver.rules.track.on_road(car.point):
            continue
        for moved in on_the_road(solver, car):
            move = moved.last or REST
            if move != lap.moves[turn - 1] and (later := moves_until_off(solver, moved)):
                clear = solver.rules.track.first_touch(car.point, moved.point) is None
                aside = abs(Line(*lap.points[turn - 1 : turn + 1]).lead(moved.point))
                traps.append((clear, later, aside, Trap(turn, move, later)))
    return max(traps)[-1] if traps else None
