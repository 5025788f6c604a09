"""Lines of a moves file that list where the car stood, and not how it moved."""

from collections.abc import Sequence

from paperrace.errors import PaperraceError
from paperrace.game.driving import Game
from paperrace.game.geometry import Point
from paperrace.game.race import Entry, moves_of, play
from paperrace.messages import Message

FARTHEST_CHANGE = 2


def as_meant(game: Game, entries: Sequence[Entry]) -> tuple[list[Entry], list[Message]]:
    """A line is taken as positions only if the car then gets further within the rules."""
    meant = [max(_readings(game, entry), key=lambda e: _legal(game, e)) for entry in entries]
    starts = [entry.start for entry in meant]
    read = [n for n, entry in enumerate(entries) if meant[n] is not entry]
    for entry in meant:
        lost = _legal(game, entry) == 0 and _is_a_trail(game, entry)
        if lost or starts.count(entry.start) > 1:
            raise PaperraceError.of("moves.lost", option="moves", player=entry.player)
    # A car that restarts is not where its last position says.
    results = play(game, meant) if read and game.rules.restart else []
    for n in read:
        if results and results[n].crashes:
            raise PaperraceError.of("moves.restarted", option="moves", player=meant[n].player)
    players = [entries[n].player for n in read]
    return meant, [Message("moves.positions", players=players)] * bool(read)


def _readings(game: Game, entry: Entry) -> list[Entry]:
    """As moves; as positions from the first, if that is a start point; and from the car's own."""
    points = [Point(*move) for move in entry.moves]
    trails = [points] if points[1:] and points[0] in game.track.starts else []
    trails.append([entry.start, *points])
    others = (Entry(entry.player, trail[0], moves_of(trail)) for trail in trails)
    return [entry, *others]


def _legal(game: Game, entry: Entry) -> float:
    """The moves that the car makes alone before one is no choice. With none such, endless."""
    (result,) = play(game, [entry])
    return len(result.log) if result.refused else float("inf")


def _is_a_trail(game: Game, entry: Entry) -> bool:
    """Whether the pairs could be points of a race, and the first is too far for a move."""
    points = [Point(*move) for move in entry.moves]
    return (
        len(points) > 1
        and max(points[0]) > FARTHEST_CHANGE
        and game.track.on_road(points[0])
        and all(map(game.track.on_board, points[:-1]))
    )
