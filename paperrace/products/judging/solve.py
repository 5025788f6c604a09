"""Par and the fastest laps of a track."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.call import Call, Output
from paperrace.circuits.proof import laps_and_race
from paperrace.formats.track_source import Source
from paperrace.game.driving import Game
from paperrace.game.race import Lap, moves_of
from paperrace.game.rules import Rules
from paperrace.messages import Message, Pair
from paperrace.progress import in_percent
from paperrace.sets.refusals import no_lap
from paperrace.sets.settling import settle
from paperrace.solver.search import Solver, Watcher, solve_for_par
from paperrace.terminal import counted


def run(call: Call) -> Output:
    """Find the laps. It fails if a start point has none. Only large boards tell progress."""
    spec = settle(call).spec
    source, rules = spec.track.source, spec.track.rules
    assert source
    track = source.track
    first_search = 100 if rules.walls_crash else 50  # percent of the work
    solver, notices = solver_for(source, rules, in_percent(call.progress, 0, first_search))
    fastest, race = laps_and_race(solver)
    failure = None if all(fastest) else no_lap(source, solver)
    laps: list[dict[str, Any]] = [
        {"start": start, "par": par, "points": lap}
        for start, par, lap in zip(track.starts, solver.pars, fastest, strict=True)
    ]
    del solver  # Two tables may not fit.
    clean_pars = None
    if not rules.walls_crash:  # V7
        game = Game(track, replace(rules, clean=True))
        clean = solve_for_par(game, in_percent(call.progress, first_search))
        clean_pars = clean.pars
        for n, lap in enumerate(laps):
            lap |= {"clean_par": clean.pars[n], "clean_points": clean.fastest_lap(n)}
    name = track.name or source.label
    report = {
        "name": name,
        "rules": rules.name,
        "laps": laps,
        "race": race,
        "clean_par": clean_pars,
    }
    lines = [f"{name}, {rules.name} rules", *_lines(laps, race)]
    return Output({}, report, notices, lines=lines, failure=failure)


def solver_for(source: Source, rules: Rules, watcher: Watcher) -> tuple[Solver, list[Message]]:
    """Solve a track just as it stands, so that a sheet and its referee always agree."""
    game = Game(source.track, rules)
    notices = list(source.notices)
    if not game.gates and not rules.walls_crash:
        notices.append(Message("note.no_gates"))
    return solve_for_par(game, watcher), notices


def _lines(laps: Sequence[dict[str, Any]], race: Sequence[Lap] | None) -> list[str]:
    lines = []
    for number, lap in enumerate(laps, 1):
        start = f"Start {number} at {Pair(lap['start'])}"
        if lap["par"]:
            lines += [f"{start}: par {lap['par']}", _moves(lap["points"])]
        else:
            lines.append(f"{start}: no lap")
        if lap.get("clean_par"):
            lines.append(f"  Clean par {lap['clean_par']}, never landing on grass:")
            lines.append(_moves(lap["clean_points"]))
    if race and len(race) > 1:
        rounds = counted(max(map(len, race)) - 1, "round")
        lines.append(f"All the cars can finish together, within {rounds}.")
    return lines


def _moves(lap: Lap) -> str:
    return "  " + " ".join(map(Pair, moves_of(lap)))
