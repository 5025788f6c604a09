"""A verdict in words. A `car` here is one entry of its classification."""

from collections.abc import Iterator, Sequence
from typing import Any

from paperrace.game.driving import Game
from paperrace.game.race import Result, Turn, last_out, missed_after
from paperrace.messages import Message, Name, Pair


def story(car: dict[str, Any], game: Game, result: Result) -> Iterator[Message]:
    """Yield the sentences that tell what became of one car."""
    for turn, crash in zip(result.crashes, car["every_crash"], strict=True):
        yield from what_crashed(game, result, turn)
        if rescue := crash["rescue"]:
            yield _sentence(
                result, "rescue", turn=_when(result, rescue["turn"]), move=rescue["move"]
            )
        if game.rules.restart:
            first, *_, last = missed_after(turn)
            yield _sentence(result, "missed", first=first, last=last, point=turn.car.point)
    yield from ending(car, game, result)
    if car["unused_moves"]:
        yield _sentence(result, "unused", n=car["unused_moves"])


def what_crashed(game: Game, result: Result, turn: Turn) -> Iterator[Message]:
    """Yield what a car hit, and the oil if that left its driver no choice."""
    assert turn.crash
    x, y, on_wall = turn.crash
    facts = {"turn": _when(result, turn.round), "move": turn.move, "point": (float(x), float(y))}
    if on_wall:
        yield _sentence(result, "wall", **facts)
    else:
        yield _sentence(
            result, "car", car=Name(turn.held[turn.car.point.after(turn.move)]), **facts
        )
    if game.surface(turn.car) == "oil":
        yield _sentence(result, "oil", point=turn.car.point)


def ending(car: dict[str, Any], game: Game, result: Result) -> Iterator[Message]:
    """Yield how a car's race ended, unless it was by a crash, or else how it stands."""
    if result.status == "finished":
        yield from _finish(car, result)
    elif result.refused:
        when = _when(result, result.refused.round)
        choices = [Pair(choice) for choice in car["illegal"]["choices"]]
        yield _sentence(result, "illegal", turn=when, move=result.refused.move, choices=choices)
        if reason := _why_refused(game, result, result.refused):
            yield _sentence(result, reason)
    elif result.status == "running":
        yield from _still_racing(game, result)
    elif not result.crashes:
        yield _sentence(result, "stuck", turn=result.turns + 1)
        if (surface := game.surface(result.car)) != "road":
            yield _sentence(result, surface)


def outcome(results: Sequence[Result]) -> list[Message]:
    """Return how the table settles a race that ranks do not (T2, T3), and what is in doubt."""
    if len(results) == 1:
        return []
    if winners := [Name(result.player) for result in last_out(results)]:
        if len(winners) == 1:
            return [Message("story.last_out", player=winners[0])]
        return [Message("story.all_out", players=winners)]
    if any(result.status == "running" for result in results):
        return [*_left_standing(results), Message("story.unfinished")]
    return []


def _left_standing(results: Sequence[Result]) -> Iterator[Message]:
    """Yield a sentence on each car that was in another's way only because its moves had run out."""
    for n, parked in enumerate(results):
        if parked.status != "running" or parked.due:
            continue
        due = missed_after(parked.log[-1]).stop if parked.restarting else parked.turns + 1
        in_the_way = any(
            (turn.round, k) > (due, n) and turn.car.point.after(turn.move) == parked.car.point
            for k, other in enumerate(results)
            for turn in [*other.crashes, other.refused]
            if turn
        )
        if in_the_way:
            yield Message("story.parked", player=Name(parked.player), round=due)


def _why_refused(game: Game, result: Result, turn: Turn) -> str | None:
    """Return the key of what barred a move, if that is more than the speed of the last one."""
    if turn.move in game.choices(turn.car):
        return "blocked"
    if turn.move in game.offered(turn.car):
        return "off_board"
    if (surface := game.surface(turn.car)) != "road":
        return surface
    if result.restarting:
        return "at_rest"
    if turn.car.last is None and game.rules.starts_forward:
        return "forward"
    return None


def _finish(car: dict[str, Any], result: Result) -> Iterator[Message]:
    if car["crashes"]:
        key = "restarted"
    elif car["over_par"]:
        key = "over_par"
    else:
        key = "on_par"
    figures = {name: car[name] for name in ("turns", "moves", "par")}
    yield _sentence(result, key, n=car["over_par"] or car["turns"], **figures)
    if car["beyond"]:
        yield _sentence(result, "beyond", n=car["beyond"])


def _still_racing(game: Game, result: Result) -> Iterator[Message]:
    yield _sentence(result, "running", n=len(result.log))
    if game.rules.laps > 1:
        yield _sentence(result, "lap", lap=game.lap_of(result.car.progress), laps=game.rules.laps)
    if game.gates:
        gate = result.car.progress % len(game.lines) + 1
        yield _sentence(
            result, "next_gate" if gate <= len(game.gates) else "next_finish", gate=gate
        )


def _when(result: Result, in_round: int) -> int | Message:
    """Return the number of a car's move, with its round where missed ones make that another."""
    number = result.number_of(in_round)
    if number == in_round:
        return number
    return Message("story.in_round", number=number, round=in_round)


def _sentence(result: Result, key: str, /, **values: Any) -> Message:
    facts: dict[str, Any] = {"player": Name(result.player), "point": result.car.point} | values
    pairs = {name: Pair(facts[name]) for name in ("point", "move") if name in facts}
    return Message(f"story.{key}", **facts | pairs)
