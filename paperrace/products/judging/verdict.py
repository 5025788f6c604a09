"""What became of each car in a race, as figures and in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from paperrace.game.driving import Game
from paperrace.game.race import Entry, Result, Turn, ranking
from paperrace.messages import Message, Pair
from paperrace.solver.foresight import last_rescue
from paperrace.solver.search import Solver


def verdict(solver: Solver, entries: Sequence[Entry], results: Sequence[Result]) -> dict[str, Any]:
    """Return the cars in turn order, and their indices in the order of the classification."""
    cars = [_car(solver, entry, result) for entry, result in zip(entries, results, strict=True)]
    return {"classification": cars, "order": ranking(results)}


def _car(solver: Solver, entry: Entry, result: Result) -> dict[str, Any]:
    game = solver.game
    finished = result.status == "finished"
    start = game.track.starts.index(entry.start)
    par = solver.pars[start]
    crashes = [_crash(solver, result, turn) for turn in result.crashes]
    moves_used = len(result.log) + (1 if result.refused else 0)
    car = {
        "rank": result.rank,
        "player": result.player,
        "status": result.status,
        "turns": result.turns,
        "distance": result.distance,
        "speed": result.speed,
        "average_speed": result.average_speed,
        "max_speed": result.max_speed,
        "start": start + 1,
        "position": result.car.point,
        "progress": result.car.progress,
        "par": par,
        "over_par": result.turns - par if finished and par else None,
        "beyond": game.margin(result.car) if finished else None,
        "crash": crashes[-1] if crashes else None,
        "crashes": len(crashes),
        "every_crash": crashes,
        "illegal": _illegal(game, result.refused) if result.refused else None,
        "unused_moves": len(entry.moves) - moves_used,
    }
    return car | {"story": list(_story(car, game))}


def _illegal(game: Game, turn: Turn) -> dict[str, Any]:
    return {
        "turn": turn.round,
        "move": turn.move,
        "choices": game.choices(turn.car, turn.held),
        "blocked": turn.move in game.choices(turn.car),
    }


def _crash(solver: Solver, result: Result, turn: Turn) -> dict[str, Any]:
    assert turn.crash
    x, y, on_wall = turn.crash
    so_far = [earlier for earlier in result.log if earlier.round <= turn.round]
    rescue = last_rescue(solver, so_far) if on_wall else None
    return {
        "turn": turn.round,
        "move": turn.move,
        "position": turn.car.point,
        "point": [float(x), float(y)],
        "car": None if on_wall else turn.held[turn.car.point.after(turn.move)],
        "rescue": rescue._asdict() if rescue else None,
    }


def _story(car: dict[str, Any], game: Game) -> Iterator[Message]:
    """Yield the sentences that tell what became of one car."""
    for crash in car["every_crash"]:
        yield _sentence(car, "car" if crash["car"] else "wall", **crash)
        if crash["rescue"]:
            yield _sentence(car, "rescue", **crash["rescue"])
    if car["status"] == "finished":
        yield from _finish(car)
    elif illegal := car["illegal"]:
        choices = [Pair(choice) for choice in illegal["choices"]]
        yield _sentence(car, "illegal", **illegal | {"choices": choices})
        if illegal["blocked"]:
            yield _sentence(car, "blocked")
    elif car["status"] == "running":
        yield from _still_racing(car, game)
    elif not car["crashes"]:
        yield _sentence(car, "stuck", turn=car["turns"] + 1)
    if car["unused_moves"]:
        yield _sentence(car, "unused", n=car["unused_moves"])


def _finish(car: dict[str, Any]) -> Iterator[Message]:
    if car["crashes"]:
        key = "restarted"
    elif car["over_par"]:
        key = "over_par"
    else:
        key = "on_par"
    yield _sentence(car, key, n=car["over_par"] or car["turns"], turns=car["turns"], par=car["par"])
    if car["beyond"]:
        yield _sentence(car, "beyond", n=car["beyond"])


def _still_racing(car: dict[str, Any], game: Game) -> Iterator[Message]:
    yield _sentence(car, "running", n=car["turns"])
    if game.rules.laps > 1:
        yield _sentence(car, "lap", lap=game.lap_of(car["progress"]), laps=game.rules.laps)
    if game.gates:
        gate = car["progress"] % len(game.lines) + 1
        yield _sentence(car, "next_gate" if gate <= len(game.gates) else "next_finish", gate=gate)


def _sentence(told_of: dict[str, Any], key: str, /, **values: Any) -> Message:
    facts = {"player": told_of["player"], "point": told_of["position"]} | values
    pairs = {name: Pair(facts[name]) for name in ("point", "move") if name in facts}
    return Message(f"story.{key}", **facts | pairs)
