"""What the lines of a moves file mean: how each car moved, or else the points that it went to."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.formats.moves import TypedCar
from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Move, Point
from paperrace.game.race import Entry, Race, Result, moves_of, play
from paperrace.messages import Message, Pair

FARTHEST_CHANGE = 2


class _Trail(NamedTuple):
    """A line, taken as positions."""

    start: Point
    ends: tuple[Point, ...]  # of its arrows
    lists_start: bool


def as_meant(game: Game, cars: Sequence[TypedCar]) -> tuple[list[Entry], list[Message]]:
    """Return the lines as moves, with notes on how they were read."""
    trails: dict[int, _Trail] = {}  # of the lines that list positions, by index
    entries: list[Entry] = []
    notes = []
    for n, car in enumerate(cars):
        entry = Entry(car.player, car.start, car.listed.moves)
        notes += _check_dashes(game, car)
        as_moves, as_positions = _fits(game, car)
        if as_positions > as_moves:
            unlisted = [
                earlier.start
                for k, earlier in enumerate(entries)
                if k not in trails or not trails[k].lists_start
            ]
            trails[n] = _trail(game, car, unlisted)
            entry = Entry(car.player, trails[n].start)
        elif as_moves == 0 and _could_be_positions(game, car):
            raise _unclear("moves.lost", car)
        elif as_positions == as_moves > 0:
            notes.append(Message("moves.either", player=car.player))
        for other in entries:
            if other.start == entry.start:
                raise _unclear("moves.clash", car, other=other.player, point=Pair(entry.start))
        entries.append(entry)
    if not trails:
        return entries, notes
    return _driven(game, entries, trails), [*_notes_on(game, cars, trails), *notes]


def _check_dashes(game: Game, car: TypedCar) -> list[Message]:
    """Refuse minus signs that may be dashes, and note dashes that may be minus signs."""
    moves, signed = car.listed.moves, car.listed.signed
    if car.listed.doubtful_dash and _legal_moves(game, Entry("", car.start, moves)) < inf:
        raise _unclear("moves.dash", car)
    if signed and _legal_moves(game, Entry("", car.start, signed)) == inf:
        return [Message("moves.joined", player=car.player)]
    return []


def _fits(game: Game, car: TypedCar) -> tuple[float, float]:
    """Return how many of a line's pairs keep to the rules as moves, and how many as positions."""
    as_moves = _legal_moves(game, Entry(car.player, car.start, car.listed.moves))
    points = _points(car)
    if car.listed.arrows or not points:
        return as_moves, 0
    as_positions = _legal_steps(game, (car.start, *points))
    if points[0] in game.track.starts:
        as_positions = max(as_positions, 1 + _legal_steps(game, points))
    return as_moves, as_positions


def _trail(game: Game, car: TypedCar, unlisted_starts: Sequence[Point]) -> _Trail:
    """Return a line of positions. One that begins at a start point starts there, if it may.

    What comes later has no say in this, or an illegal move would change the moves before it.
    `unlisted_starts` are those of the earlier cars whose lines do not begin with theirs.
    """
    points = _points(car)
    first = points[0]
    from_first = _Trail(first, points[1:], lists_start=True)
    from_own = _Trail(car.start, points, lists_start=False)
    if first == car.start:
        return from_first
    if first not in game.track.starts:
        return from_own
    if _may_step_to(game, car, first):
        if car.picked or first in unlisted_starts:
            return from_own
        if _legal_steps(game, points[:2]) < _legal_steps(game, (car.start, *points[:2])) == inf:
            raise _two_starts(game, car)
    elif car.picked:
        raise _two_starts(game, car)
    return from_first


def _driven(game: Game, entries: Sequence[Entry], trails: dict[int, _Trail]) -> list[Entry]:
    """Return the entries with the moves of their trails.

    It takes the whole race to find them, since a car that hits another may have to restart.
    """
    race = Race(game, entries)
    moves = [list(entry.moves) for entry in entries]
    while (n := race.mover) is not None:
        result = race.results[n]
        made = len(result.log)
        if n in trails and made < len(trails[n].ends):
            moves[n].append(_move_to(trails[n].ends[made], result))
        race.move(moves[n][made] if made < len(moves[n]) else None)
    for n, trail in trails.items():  # What follows the end of a car's race is only counted.
        moves[n] += moves_of((trail.start, *trail.ends))[len(moves[n]) :]
    return [entry._replace(moves=tuple(made)) for entry, made in zip(entries, moves, strict=True)]


def _move_to(end: Point, result: Result) -> Move:
    """Return a car's move to a listed point. Its own, after a crash, may be no move at all."""
    if result.restarting and end == result.car.point:
        values = {"player": result.player, "point": Pair(end)}
        raise PaperraceError.of("moves.restarted", option="moves", **values)
    return result.car.point.to(end)


def _notes_on(game: Game, cars: Sequence[TypedCar], trails: dict[int, _Trail]) -> list[Message]:
    """Say which lines are positions, and whose start is in doubt because others leave it out."""
    notes = [Message("moves.positions", players=[cars[n].player for n in trails])]
    if all(trail.lists_start for trail in trails.values()):
        return notes
    for n, trail in trails.items():
        if trail.lists_start and _may_step_to(game, cars[n], trail.start):
            notes.append(Message("moves.mixed", player=cars[n].player, point=Pair(trail.start)))
    return notes


def _points(car: TypedCar) -> tuple[Point, ...]:
    return tuple(Point(*pair) for pair in car.listed.moves)


def _may_step_to(game: Game, car: TypedCar, point: Point) -> bool:
    """Return whether the car's first move could end on this point."""
    return car.start.to(point) in game.choices(Car(car.start))


def _legal_moves(game: Game, entry: Entry) -> float:
    """Return how many moves the car makes alone before one is no choice; endless if none is."""
    (result,) = play(game, [entry])
    return len(result.log) if result.refused else inf


def _legal_steps(game: Game, points: Sequence[Point]) -> float:
    return _legal_moves(game, Entry("", points[0], moves_of(points)))


def _could_be_positions(game: Game, car: TypedCar) -> bool:
    """Return whether the pairs could be points of a race, and the first is too far for a move."""
    points = _points(car)
    return (
        not car.listed.arrows
        and len(points) > 1
        and max(points[0]) > FARTHEST_CHANGE
        and game.track.on_road(points[0])
        and all(map(game.track.on_board, points[:-1]))
    )


def _two_starts(game: Game, car: TypedCar) -> PaperraceError:
    first = _points(car)[0]
    listed, its_own = (game.track.starts.index(point) + 1 for point in (first, car.start))
    return _unclear("moves.two_starts", car, point=Pair(first), listed=listed, own=its_own)


def _unclear(key: str, car: TypedCar, **values: object) -> PaperraceError:
    return PaperraceError.of(key, option="moves", player=car.player, **values)
