"""A race on screen. The screen keeps only the list of moves, and all else is worked out here."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File, Files
from paperrace.formats.moves import moves_text
from paperrace.formats.track_file import track_bytes
from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import Move
from paperrace.game.race import Entry, Race, Result
from paperrace.jobs.circuit import start_points
from paperrace.jobs.make import only_group
from paperrace.jobs.plan import Plan, read_plan, sheet_plan
from paperrace.jobs.referee import verdict
from paperrace.jobs.results import Output, named
from paperrace.jobs.sheet import study_of
from paperrace.lesson.study import Study
from paperrace.messages import Message
from paperrace.options import MOST_PLAYERS, Options
from paperrace.pages.screen import MARGIN, screen_board
from paperrace.paper import Paper
from paperrace.solver.foresight import moves_until_off
from paperrace.solver.search import Solver


def _study(options: Options, files: Files) -> tuple[Plan, Study, list[Message]]:
    """That of the sheet for these options, though no paper need hold a given track."""
    try:
        plan, _ = sheet_plan(options, files)
    except PaperraceError:
        plan, _ = read_plan(options, files)
    return plan, *study_of(plan, only_group(plan))


def as_printed(options: Options, files: Files) -> tuple[Options, Files]:
    """The same call with the sheet's own track as a file, gates and start points included."""
    plan, study, _ = _study(options, files)
    track = study.circuit.track
    file = File(track.name or "track.json", track_bytes(track))
    return replace(
        options, track=file.name, sheet=None, square=plan.paper.square, **plan.ruling
    ), files | {"track": file}


def board(options: Options, files: Files) -> Output:
    """What stays the same all race: the picture of the board, and a fastest lap."""
    plan, study, notices = _study(replace(options, style="colour"), files)
    circuit = study.circuit
    game, setup = circuit.game, replace(plan.setup, paper=Paper("a4", 5))
    lap, trick = study.debrief.lap, study.debrief.trick
    drives = {"lap": trick, "clean": lap} if trick else {"lap": lap}
    report = {
        "name": circuit.track.name,
        "size": circuit.track.size,
        "margin": MARGIN,
        "par": circuit.pars,
        "clean_par": circuit.clean_pars,
        "mishap": game.rules.mishap,
        "most_change": game.rules.most_change,
        "most_cars": len(start_points(circuit.track)) if plan.source else MOST_PLAYERS,
        "settled": plan.ruling | {"players": len(circuit.pars), "difficulty": circuit.grade},
        "key": hashlib.sha256(track_bytes(circuit.track, rules=repr(game.rules))).hexdigest(),
        "drives": {
            name: {"points": own.points, "turns": _turns(game, own)} for name, own in drives.items()
        },
    }
    return Output({"output": named("board", ".svg", screen_board(setup, circuit))}, report, notices)


def _turns(game: Game, lap: Result) -> list[dict[str, object]]:
    return [
        {"move": t.move, "change": t.move.change_from(game.momentum(t.car)), "speed": t.move.length}
        for t in lap.log
    ]


def position(
    options: Options, files: Files, players: Sequence[str], moves: Sequence[Move]
) -> Output:
    """The race after these moves, which are in the order in which they were made."""
    solver = _study(options, files)[1].circuit.solver
    entries = [Entry(*own) for own in zip(players, solver.game.track.starts, strict=False)]
    race = Race(solver.game, entries)
    latest = None
    for move in moves:
        if move not in race.choices:
            raise OptionError.of("play.move", option="moves")
        latest = race.mover
        race.move(move)
    entries = [e._replace(moves=tuple(r.moves)) for e, r in zip(entries, race.results, strict=True)]
    report: dict[str, Any] = verdict(solver, entries, race.results) | {"turn": _turn(solver, race)}
    for car, result in zip(report["classification"], race.results, strict=True):
        missing = result.log and result.log[-1].crash and report["turn"]
        car["points"] = result.points
        car["waiting"] = (
            result.due if missing and (result.due or 0) > report["turn"]["round"] else None
        )
    if latest is not None:
        # What would have saved a car is for the class to guess, until the race is over.
        result, story = race.results[latest], report["classification"][latest]["story"]
        kinds = (
            ("wall", "car")
            if result.log[-1].crash
            else ("on_par", "over_par", "restarted", "stuck")
        )
        report["latest"] = [line for line in story if line.key.partition(".")[2] in kinds][-1:]
    text = moves_text(entries).encode()
    return Output({"output": named(f"{solver.game.track.name} moves", ".txt", text)}, report)


def _turn(solver: Solver, race: Race) -> dict[str, Any] | None:
    if race.mover is None:
        return None
    result = race.results[race.mover]
    car, momentum = result.car, race.game.momentum(result.car)
    choices = [
        {
            "move": move,
            "change": move.change_from(momentum),
            "point": car.point.after(move),
            "fate": _fate(solver, race.game.drive(car, move, race.held)),
        }
        for move in race.choices
    ]
    game = race.game
    turn = {"car": race.mover, "round": result.due, "momentum": momentum, "choices": choices}
    return turn | {
        "surface": game.surface(car),
        "lap": game.lap_of(car.progress),
        "laps": game.rules.laps,
    }


def _fate(solver: Solver, moved: Car | Crash) -> str:
    if isinstance(moved, Car) and solver.game.finished(moved):
        return "safe"
    if isinstance(moved, Crash) or not solver.game.track.on_road(moved.point):
        return "mishap"
    return "doomed" if moves_until_off(solver, moved) else "safe"
