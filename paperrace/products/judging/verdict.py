"""What became of each car in a race, as figures. `stories` puts them into words."""

from collections.abc import Sequence
from typing import Any

from paperrace.game.driving import Game
from paperrace.game.race import Entry, Result, Turn, ranking
from paperrace.products.judging.stories import outcome, story
from paperrace.solver.foresight import last_rescue
from paperrace.solver.search import Solver


def verdict(solver: Solver, entries: Sequence[Entry], results: Sequence[Result]) -> dict[str, Any]:
    """Return the cars in turn order, their indices as classified, and how the race stands."""
    cars = [_car(solver, entry, result) for entry, result in zip(entries, results, strict=True)]
    return {
        "classification": cars,
        "order": ranking(results),
        "outcome": outcome(results),
        "restart": solver.game.rules.restart,
    }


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
        "moves": len(result.log),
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
    return car | {"story": list(story(car, game, result))}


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
