"""Par and the fastest laps of a track."""

from paperrace.circuits.proof import clean_solver, laps_and_race
from paperrace.file import Files
from paperrace.game.driving import Game
from paperrace.jobs.plan import Plan, read_plan
from paperrace.jobs.refusals import no_lap
from paperrace.jobs.results import Output
from paperrace.messages import Message
from paperrace.options import Options
from paperrace.solver import search


def solver_for(plan: Plan) -> tuple[search.Solver, list[Message]]:
    """The track is taken as it stands, so that a sheet and its referee always agree."""
    assert plan.source
    game = Game(plan.source.track, plan.rules)
    return search.solve(game), [Message("note.no_gates")] * (
        not (game.gates or game.rules.walls_crash)
    )


def solve(options: Options, files: Files) -> tuple[Output, Exception | None]:
    """The laps, and the failure if some start point has no lap."""
    plan, _ = read_plan(options, files)
    solver, notices = solver_for(plan)
    assert plan.source
    (fastest, race), track = laps_and_race(solver), plan.source.track
    laps: list[dict[str, object]] = [
        {"start": start, "par": par, "points": lap}
        for start, par, lap in zip(track.starts, solver.pars, fastest, strict=True)
    ]
    clean = clean_solver(solver.game)
    for n, own in enumerate(laps if clean else ()):
        assert clean
        own |= {"clean_par": clean.pars[n], "clean_points": clean.fastest_lap(n)}
    report = {
        "name": track.name or plan.source.label,
        "rules": plan.rules.name,
        "laps": laps,
        "race": race,
        "clean_par": clean and clean.pars,
    }
    return Output({}, report, notices), None if all(fastest) else no_lap(plan.source, solver)
