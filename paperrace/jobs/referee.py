"""The verdict on a race that was played on paper."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from paperrace.errors import about
from paperrace.file import Files
from paperrace.formats.moves import doubts, parse_moves
from paperrace.formats.text import encoding_notes
from paperrace.formats.track_source import Source, attachment
from paperrace.game.driving import Game
from paperrace.game.race import Entry, Result, Turn, play, ranking
from paperrace.jobs.pile import bound
from paperrace.jobs.plan import read_plan
from paperrace.jobs.positions import as_meant
from paperrace.jobs.results import Output
from paperrace.jobs.solve import in_percent, solver_for
from paperrace.messages import Message, Pair
from paperrace.options import MOST_PLAYERS, Options
from paperrace.pages.parts.frame import DOT, par_of
from paperrace.pages.report import report_pages
from paperrace.render.rich_text import joined
from paperrace.solver.foresight import last_rescue
from paperrace.solver.search import Solver


def referee(
    options: Options,
    files: Files,
    suffix: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Output:
    """With no suffix, the race is not drawn."""
    plan, _ = read_plan(options, files)
    assert plan.source
    track = plan.source.track
    with about("moves"):
        entries = parse_moves(files["moves"], track.starts)
    solver, notices = solver_for(plan, in_percent(progress))
    entries, read = as_meant(solver.game, entries)
    notices += (*encoding_notes(files["moves"]), *doubts(entries), *read)
    results = play(solver.game, entries)
    made = Output({})
    report = {"rules": plan.rules.name, **verdict(solver, entries, results)}
    if suffix:
        pars, words = [par for par in solver.pars[:MOST_PLAYERS] if par], plan.setup.words
        facts = joined(
            (plan.card.title, par_of(pars, plan.rules, words) if all(solver.pars) else ()), DOT
        )
        stories = [car["story"] for car in report["classification"]]
        pages = report_pages(plan.setup, solver.game, results, stories, facts)
        source = attachment(Source(track, "", plan.remembered))
        made = bound(plan, words.text("race.title"), pages, "race report", suffix, source)
        notices += plan.unprintable([track.name, *(entry.player for entry in entries)])
    return Output(made.files, report | made.report, notices)


def verdict(solver: Solver, entries: Sequence[Entry], results: Sequence[Result]) -> dict[str, Any]:
    """The cars in turn order, and their indices in the order of the classification."""
    cars = [_car(solver, *own) for own in zip(entries, results, strict=True)]
    return {"classification": cars, "order": ranking(results)}


def _car(solver: Solver, entry: Entry, result: Result) -> dict[str, Any]:
    game, finished = solver.game, result.status == "finished"
    start = game.track.starts.index(entry.start)
    par, illegal = solver.pars[start], None
    if turn := result.refused:
        illegal = {
            "turn": turn.round,
            "move": turn.move,
            "choices": game.choices(turn.car, turn.held),
        }
        illegal["blocked"] = turn.move in game.choices(turn.car)
    crashes = [_crash(solver, result, turn) for turn in result.crashes]
    figures = (
        "rank",
        "player",
        "status",
        "turns",
        "distance",
        "speed",
        "average_speed",
        "max_speed",
    )
    car = {name: getattr(result, name) for name in figures} | {
        "start": start + 1,
        "position": result.car.point,
        "progress": result.car.progress,
        "par": par,
        "over_par": result.turns - par if finished and par else None,
        "beyond": game.margin(result.car) if finished else None,
        "crash": crashes[-1] if crashes else None,
        "crashes": len(crashes),
        "every_crash": crashes,
        "illegal": illegal,
        "unused_moves": len(entry.moves) - len(result.log) - bool(illegal),
    }
    return car | {"story": list(_story(car, game))}


def _crash(solver: Solver, result: Result, turn: Turn) -> dict[str, Any]:
    assert turn.crash
    x, y, wall = turn.crash
    before = [own for own in result.log if own.round <= turn.round]
    rescue = last_rescue(solver, before) if wall else None
    return {
        "turn": turn.round,
        "move": turn.move,
        "position": turn.car.point,
        "point": [float(x), float(y)],
        "car": None if wall else turn.held[turn.car.point.after(turn.move)],
        "rescue": rescue._asdict() if rescue else None,
    }


def _story(car: dict[str, Any], game: Game) -> Iterator[Message]:
    """What became of one car."""

    def told(key: str, **values: Any) -> Message:
        facts = {"player": car["player"], "point": car["position"]} | values
        pairs = {name: Pair(facts[name]) for name in ("point", "move") if name in facts}
        return Message(f"story.{key}", **facts | pairs)

    crashes, gates = car["every_crash"], len(game.gates)
    for crash in crashes:
        yield told("car" if crash["car"] else "wall", **crash)
        if crash["rescue"]:
            yield told("rescue", **crash["rescue"])
    if car["status"] == "finished":
        over, turns = car["over_par"], car["turns"]
        key = "restarted" if crashes else "over_par" if over else "on_par"
        yield told(key, n=over or turns, turns=turns, par=car["par"])
        if car["beyond"]:
            yield told("beyond", n=car["beyond"])
    elif illegal := car["illegal"]:
        yield told("illegal", **illegal | {"choices": [*map(Pair, illegal["choices"])]})
        if illegal["blocked"]:
            yield told("blocked")
    elif car["status"] == "running":
        yield told("running", n=car["turns"])
        if game.rules.laps > 1:
            yield told("lap", lap=game.lap_of(car["progress"]), laps=game.rules.laps)
        if gates:
            gate = car["progress"] % (gates + 1) + 1
            yield told("next_gate" if gate <= gates else "next_finish", gate=gate)
    elif not crashes:
        yield told("stuck", turn=car["turns"] + 1)
    if car["unused_moves"]:
        yield told("unused", n=car["unused_moves"])
