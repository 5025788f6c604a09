"""A race on screen. The screen keeps only the list of moves, and all else is worked out here."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.call import Call, Output
from paperrace.errors import OptionError, PaperraceError
from paperrace.file import File
from paperrace.formats.moves import moves_text
from paperrace.formats.track_file import track_bytes
from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import Move
from paperrace.game.race import Entry, Race, Result
from paperrace.house_rules import ruling_of
from paperrace.messages import Message
from paperrace.options import MOST_PLAYERS
from paperrace.pages.screen import MARGIN, screen_board
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.products.judging.verdict import verdict
from paperrace.sets.composing import only_draw
from paperrace.sets.proving import Study, start_points, study
from paperrace.sets.settling import Settled, settle
from paperrace.solver.foresight import moves_until_off
from paperrace.solver.search import Solver

_CRASH_NEWS = ("story.wall", "story.car")
_OTHER_NEWS = ("story.on_par", "story.over_par", "story.restarted", "story.stuck")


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
        "key": hashlib.sha256(track_bytes(circuit.track, rules=repr(game.rules))).hexdigest(),
        "drives": {
            name: {"points": drive.points, "turns": _turns(game, drive)}
            for name, drive in drives.items()
        },
    }
    board = screen_board(Layout(spec, look).screen_setup, circuit)
    return Output({"output": named("board", ".svg", board)}, report, studied.notices)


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


def position(call: Call, players: Sequence[str], moves: Sequence[Move]) -> Output:
    """Return the race after these moves, which are in the order in which they were made."""
    _, studied = _sheets_track(call)
    solver = studied.circuit.solver
    starts = solver.game.track.starts
    race = Race(solver.game, list(map(Entry, players, starts)))
    last_mover = None
    for move in moves:
        if move not in race.choices:
            raise OptionError.of("play.move", option="moves")
        last_mover = race.mover
        race.move(move)
    entries = [
        Entry(result.player, start, tuple(result.moves))
        for result, start in zip(race.results, starts, strict=False)
    ]
    report = verdict(solver, entries, race.results)
    report["turn"] = _turn(solver, race)
    for car, result in zip(report["classification"], race.results, strict=True):
        car["points"] = result.points
        car["waiting"] = _restart_round(race, result)
    if last_mover is not None:
        story = report["classification"][last_mover]["story"]
        report["latest"] = _news(race.results[last_mover], story)
    text = moves_text(entries).encode()
    return Output({"output": named(f"{solver.game.track.name} moves", ".txt", text)}, report)


def _restart_round(race: Race, result: Result) -> int | None:
    """Return the round in which a car that has crashed moves again, if that is yet to come."""
    if race.mover is None or not result.log or not result.log[-1].crash:
        return None
    this_round = race.results[race.mover].due or 0
    return result.due if (result.due or 0) > this_round else None


def _news(result: Result, story: Sequence[Message]) -> list[Message]:
    """Return what the last move led to. What would have saved a car is for the class to guess."""
    keys = _CRASH_NEWS if result.log[-1].crash else _OTHER_NEWS
    return [sentence for sentence in story if sentence.key in keys][-1:]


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
