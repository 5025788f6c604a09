"""The solver's and the referee's findings on a track, as the values of their JSON output."""

from collections.abc import Sequence
from typing import Any

from paperrace.engine.field import find_race
from paperrace.engine.foresight import last_rescue
from paperrace.engine.race import Result, confirm
from paperrace.engine.rules import RULE_SETS, Rules, Vector
from paperrace.engine.solver import Solver
from paperrace.files.sources import Source
from paperrace.options import USUAL_RULES


def solver_for(source: Source, rules: str | None) -> tuple[Solver, list[str]]:
    """The track is taken as it stands, so that a sheet and its referee always agree."""
    chosen = RULE_SETS[rules or source.rules or USUAL_RULES](source.track)
    notices = []
    if isinstance(chosen, Vector) and not source.track.checkpoints:
        notices.append(
            "This track has no checkpoints, so a lap may cut across the grass. A sheet printed "
            "with --rules vector has them; use its PDF as the track."
        )
    return Solver(chosen), notices


def solution(solver: Solver) -> dict[str, Any]:
    starts, race = solver.rules.track.starts, find_race(solver)
    fastest = [solver.fastest_lap(n) for n in range(len(starts))]
    confirm(solver.rules, [lap for lap in fastest if lap], race)
    laps = [
        {"start": start, "par": par, "points": lap}
        for start, par, lap in zip(starts, solver.pars, fastest, strict=True)
    ]
    return {"rules": solver.rules.name, "laps": laps, "race": race}


def no_lap(source: Source, solver: Solver) -> str:
    stuck = [str(n) for n, par in enumerate(solver.pars, 1) if par is None]
    where = (
        "any start point" if len(stuck) == len(solver.pars) else f"start point {', '.join(stuck)}"
    )
    return (
        f"{source.label} has no lap from {where} under the {solver.rules.name} rules. Check that "
        "the road is open all the way, and that each line runs from the driver's left to the right."
    )


def verdict(solver: Solver, results: Sequence[Result]) -> dict[str, Any]:
    return {"rules": solver.rules.name, "classification": [_entry(solver, r) for r in results]}


def _entry(solver: Solver, result: Result) -> dict[str, Any]:
    start = solver.rules.track.starts.index(result.entry.start)
    par = solver.pars[start]
    illegal: dict[str, Any] | None = None
    if result.status == "illegal":
        move = result.entry.moves[result.turns]
        held = result.trail[-1].point.after(move) in result.held[-1]
        blocked = held and move in solver.rules.choices(result.trail[-1])
        illegal = {"turn": result.turns + 1, "move": move, "choices": result.choices}
        illegal["blocked"] = blocked
    return {
        "rank": result.rank,
        "player": result.entry.player,
        "status": result.status,
        "turns": result.turns,
        "distance": result.distance,
        "speed": result.speed,
        "average_speed": result.average_speed,
        "max_speed": result.max_speed,
        "start": start + 1,
        "position": result.trail[-1].point,
        "progress": result.trail[-1].progress,
        "par": par,
        "over_par": result.turns - par if result.status == "finished" and par else None,
        "beyond": _beyond(solver.rules, result),
        "crash": _crash(solver, result),
        "illegal": illegal,
        "unused_moves": len(result.entry.moves) - result.turns - (illegal is not None),
    }


def _beyond(rules: Rules, result: Result) -> int | None:
    """The squares past the finish line, where they settle the rank (V6)."""
    if result.status != "finished" or not isinstance(rules, Vector):
        return None
    return round(rules.margin(result.trail[-1]) / rules.track.finish.span.length)


def _crash(solver: Solver, result: Result) -> dict[str, Any] | None:
    if (crash := result.crash) is None:
        return None
    rescue = last_rescue(solver, result) if crash.wall else None
    return {
        "turn": result.turns,
        "move": result.moves[-1],
        "point": [float(crash.x), float(crash.y)],
        "car": result.hit,
        "rescue": rescue._asdict() if rescue else None,
    }
