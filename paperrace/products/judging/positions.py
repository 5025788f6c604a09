"""Lines of a moves file that list where the car stood, and not how it moved."""

from collections.abc import Sequence
from functools import partial
from math import inf

from paperrace.errors import PaperraceError
from paperrace.game.driving import Game
from paperrace.game.geometry import Point
from paperrace.game.race import Entry, moves_of, play
from paperrace.messages import Message

FARTHEST_CHANGE = 2


def as_meant(game: Game, entries: Sequence[Entry]) -> tuple[list[Entry], list[Message]]:
    """Return the lines as moves. One is taken as positions only if the car then gets further."""
    meant = [max(_readings(game, entry), key=partial(_legal_moves, game)) for entry in entries]
    starts = [entry.start for entry in meant]
    for entry in meant:
        lost = _legal_moves(game, entry) == 0 and _is_a_trail(game, entry)
        if lost or starts.count(entry.start) > 1:
            raise PaperraceError.of("moves.lost", option="moves", player=entry.player)
    as_positions = [n for n, entry in enumerate(entries) if meant[n] is not entry]
    if not as_positions:
        return meant, []
    if game.rules.restart:  # A car that restarts is not where its last position says.
        results = play(game, meant)
        for n in as_positions:
            if results[n].crashes:
                raise PaperraceError.of("moves.restarted", option="moves", player=meant[n].player)
    return meant, [Message("moves.positions", players=[meant[n].player for n in as_positions])]


def _readings(game: Game, entry: Entry) -> list[Entry]:
    """Return the line as moves, as positions from a start point, and as those after its own."""
    points = [Point(*move) for move in entry.moves]
    trails = [[entry.start, *points]]
    if len(points) > 1 and points[0] in game.track.starts:
        trails.insert(0, points)
    return [entry, *(Entry(entry.player, trail[0], moves_of(trail)) for trail in trails)]


def _legal_moves(game: Game, entry: Entry) -> float:
    """Return how many moves the car makes alone before one is no choice; endless if none is."""
    (result,) = play(game, [entry])
    return len(result.log) if result.refused else inf


def _is_a_trail(game: Game, entry: Entry) -> bool:
    """Return whether the pairs could be points of a race, and the first is too far for a move."""
    points = [Point(*move) for move in entry.moves]
    return (
        len(points) > 1
        and max(points[0]) > FARTHEST_CHANGE
        and game.track.on_road(points[0])
        and all(map(game.track.on_board, points[:-1]))
    )
