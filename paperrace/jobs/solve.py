"""Par and the fastest laps of a track."""

from collections.abc import Callable
from dataclasses import replace

from paperrace.circuits.proof import laps_and_race
from paperrace.file import Files
from paperrace.game.driving import Game
from paperrace.jobs.plan import Plan, read_plan
from paperrace.jobs.refusals import no_lap
from paperrace.jobs.results import Output
from paperrace.messages import Message
from paperrace.options import Options
from paperrace.solver.search import Solver, Watcher, solve_for_par


def solver_for(plan: Plan, watcher: Watcher | None = None) -> tuple[Solver, list[Message]]:
    """The track is taken as it stands, so that a sheet and its referee always agree."""
    assert plan.source
    game = Game(plan.source.track, plan.rules)
    no_gates = [Message("note.no_gates")] * (not (game.gates or game.rules.walls_crash))
    return solve_for_par(game, watcher), [*plan.source.notices, *no_gates]


def in_percent(
    progress: Callable[[int, int], None] | None, first: int = 0, last: int = 100
) -> Watcher:
    """A search as one stretch of a job's progress, which never goes back."""
    done = first

    def watch(share: float) -> None:
        nonlocal done
        if progress and (now := first + round(share * (last - first))) > done:
            progress(done := now, 100)

    return watch


def solve(
    options: Options, files: Files, progress: Callable[[int, int], None] | None = None
) -> tuple[Output, Exception | None]:
    """The laps, and the failure if some start point has no lap. Only large boards tell progress."""
    plan, _ = read_plan(options, files)
    assert plan.source
    track, half = plan.source.track, 100 if plan.rules.walls_crash else 50
    solver, notices = solver_for(plan, in_percent(progress, 0, half))
    fastest, race = laps_and_race(solver)
    failure = None if all(fastest) else no_lap(plan.source, solver)
    laps: list[dict[str, object]] = [
        {"start": start, "par": par, "points": lap}
        for start, par, lap in zip(track.starts, solver.pars, fastest, strict=True)
    ]
    del solver  # Two tables may not fit.
    clean = None
    if not plan.rules.walls_crash:  # V7
        game = Game(track, replace(plan.rules, clean=True))
        clean = solve_for_par(game, in_percent(progress, half))
        for n, own in enumerate(laps):
            own |= {"clean_par": clean.pars[n], "clean_points": clean.fastest_lap(n)}
    report = {
        "name": track.name or plan.source.label,
        "rules": plan.rules.name,
        "laps": laps,
        "race": race,
        "clean_par": clean and clean.pars,
    }
    return Output({}, report, notices), failure
