"""A race as the screen keeps it: all its moves, in the order in which they were made.

A step is a choice, "1,0". A race from paper may also have a move that was no choice, "!5,5", and
"-" where a car's moves have run out.
"""

from collections.abc import Sequence

from paperrace.errors import OptionError
from paperrace.game.driving import Game
from paperrace.game.geometry import Move
from paperrace.game.race import Entry, Race

ILLEGAL, NO_MOVE = "!", "-"


def steps_of(game: Game, entries: Sequence[Entry]) -> list[str]:
    """Return the steps of a race up to its last move, so that it can go on from there."""
    race = Race(game, entries)
    moves = [iter(entry.moves) for entry in entries]
    steps = []
    while race.mover is not None:
        move = next(moves[race.mover], None)
        steps.append(_step(race, move))
        race.move(move)
    while steps[-1:] == [NO_MOVE]:
        steps.pop()
    return steps


def take_step(race: Race, step: str) -> None:
    """Play one step, or refuse it if it belongs to another race."""
    misfit = OptionError.of("play.move", option="moves")
    if race.mover is None:
        raise misfit
    if step == NO_MOVE:
        race.move(None)
        return
    try:
        across, up = map(int, step.removeprefix(ILLEGAL).split(","))
    except ValueError:
        raise misfit from None
    move = Move(across, up)
    if step != _step(race, move):
        raise misfit
    race.move(move)


def _step(race: Race, move: Move | None) -> str:
    if move is None:
        return NO_MOVE
    sign = "" if move in race.choices else ILLEGAL
    return f"{sign}{move.across},{move.up}"
