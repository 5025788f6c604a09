"""A race on screen. The screen keeps only the list of moves, and all else is worked out here."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.call import Call, Output
from paperrace.errors import OptionError, PaperraceError, about
from paperrace.file import File
from paperrace.formats.moves import moves_text, parse_moves
from paperrace.formats.track_file import track_bytes
from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import Point
from paperrace.game.race import Entry, Race, Result, missed_after
from paperrace.game.track import Track
from paperrace.house_rules import ruling_of
from paperrace.options import MOST_PLAYERS
from paperrace.pages.screen import MARGIN, screen_board
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.products.judging.positions import as_meant
from paperrace.products.judging.steps import steps_of, take_step
from paperrace.products.judging.stories import ending, what_crashed
from paperrace.products.judging.verdict import verdict
from paperrace.sets.advice import advised, only_sheet
from paperrace.sets.composing import only_draw
from paperrace.sets.proving import Study, start_points, study
from paperrace.sets.settling import Settled, settle
from paperrace.solver.foresight import moves_until_off
from paperrace.solver.search import Solver


def run(call: Call) -> Output:
    """Return what stays the same all race: the picture of the board, and a fastest lap."""
    (spec, look, _), studied = _sheets_track(call)
    circuit, debrief = studied.circuit, studied.debrief
    game = circuit.game
    drives = {"lap": debrief.trick, "clean": debrief.lap} if debrief.trick else {"lap": debrief.lap}
    settled = {"players": len(circuit.pars), "difficulty": circuit.grade}
    report = {
        "name": circuit.track.name,
        "size": circuit.track.size,
        "margin": MARGIN,
        "par": circuit.pars,
        "clean_par": circuit.clean_pars,
        "mishap": game.rules.mishap,
        "most_change": game.rules.most_change,
        "most_cars": len(start_points(circuit.track)) if spec.track.source else MOST_PLAYERS,
        "settled": ruling_of(game.rules) | settled,
        "key": _key(game),
        "drives": {
            name: {"points": drive.points, "turns": _turns(game, drive)}
            for name, drive in drives.items()
        },
    }
    board = screen_board(Layout(spec, look).screen_setup, circuit)
    return Output({"output": named("board", ".svg", board)}, report, studied.notices)


@advised(only_sheet)
def _sheets_track(call: Call) -> tuple[Settled, Study]:
    """Return the track of the sheet for these options, though no paper need hold a given one."""
    try:
        settled = settle(call, to_scale=True)
    except PaperraceError:
        settled = settle(call)
    return settled, study(settled.spec.track, only_draw(settled.spec))


def as_printed(call: Call) -> Call:
    """Return the call with the sheet's own track as a file, gates and start points included."""
    settled, studied = _sheets_track(call)
    track, spec = studied.circuit.track, settled.spec
    file = File(track.name or "track.json", track_bytes(track))
    wishes = {name: value for name, value in call.wishes.items() if name != "sheet"}
    wishes |= ruling_of(spec.track.rules) | {"track": file.name, "square": spec.track.paper.square}
    return replace(call, wishes=wishes, files=call.files | {"track": file})


def _turns(game: Game, lap: Result) -> list[dict[str, object]]:
    return [
        {
            "move": turn.move,
            "change": turn.move.change_from(game.momentum(turn.car)),
            "speed": turn.move.length,
        }
        for turn in lap.log
    ]


def from_paper(call: Call, file: File) -> Output:
    """Return the race in a moves file as the screen keeps one."""
    _, studied = _sheets_track(call)
    game = studied.circuit.game
    with about("moves"):
        entries, _ = as_meant(game, parse_moves(file, game.track.starts))
    drivers = [
        {"player": entry.player, "start": game.track.starts.index(entry.start) + 1}
        for entry in entries
    ]
    return Output({}, {"key": _key(game), "drivers": drivers, "steps": steps_of(game, entries)})


def _key(game: Game) -> str:
    return hashlib.sha256(track_bytes(game.track, rules=repr(game.rules))).hexdigest()


def position(
    call: Call, players: Sequence[str], rings: Sequence[str], steps: Sequence[str]
) -> Output:
    """Return the race after these steps. `rings` are the cars' start points, by their numbers."""
    _, studied = _sheets_track(call)
    solver = studied.circuit.solver
    track = solver.game.track
    race = Race(solver.game, list(map(Entry, players, _starts(track, rings))))
    for step in steps[:-1]:
        take_step(race, step)
    crashes_before = [len(result.crashes) for result in race.results]
    statuses_before = [result.status for result in race.results]
    if steps:
        take_step(race, steps[-1])
    entries = [_entry(result) for result in race.results]
    report = verdict(solver, entries, race.results)
    report["turn"] = _turn(solver, race)
    report["latest"] = []
    for n, (car, result) in enumerate(zip(report["classification"], race.results, strict=True)):
        car["points"] = result.points
        car["misses"] = [*missed_after(result.log[-1])] if result.restarting and result.due else []
        car["parked"] = result.status == "running" and not result.due
        if len(result.crashes) > crashes_before[n]:  # What would have saved it is left to guess.
            report["latest"] += what_crashed(solver.game, result, result.crashes[-1])
        if result.status != statuses_before[n]:
            report["latest"] += ending(car, solver.game, result)
    text = moves_text(entries, track.starts).encode()
    return Output({"output": named(f"{track.name} moves", ".txt", text)}, report)


def _starts(track: Track, rings: Sequence[str]) -> Sequence[Point]:
    """Return the start points with these numbers; with none, all of them in order."""
    by_number = {str(n): point for n, point in enumerate(track.starts, 1)}
    if len(by_number.keys() & rings) < len(rings):
        raise OptionError.of("play.move", option="moves")
    return [by_number[ring] for ring in rings] or track.starts


def _entry(result: Result) -> Entry:
    """Return the line of a moves file that leads to this result."""
    refused = [result.refused.move] if result.refused else []
    return Entry(result.player, result.points[0], (*result.moves, *refused))


def _turn(solver: Solver, race: Race) -> dict[str, Any] | None:
    """Return whose turn it is, and their choices; None when the race is over."""
    if race.mover is None:
        return None
    game = race.game
    result = race.results[race.mover]
    car = result.car
    momentum = game.momentum(car)
    choices = [
        {
            "move": move,
            "change": move.change_from(momentum),
            "point": car.point.after(move),
            "fate": _fate(solver, game.drive(car, move, race.held)),
        }
        for move in race.choices
    ]
    return {
        "car": race.mover,
        "round": result.due,
        "momentum": momentum,
        "choices": choices,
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
