"""What the class is shown of a season: the standings, and the fewest turns of each round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.season.record import Round
from paperrace.season.standings import ranks_gained, standings_after


class TableRow(NamedTuple):
    name: str
    rank: int
    gained: int  # ranks, in the last round
    scores: tuple[int, ...]
    left_out: int | None
    total: int


class FewestTurns(NamedTuple):
    """A round's record, if any turns were written down."""

    track_name: str
    par: int
    turns: int | None
    names: tuple[str, ...]


@dataclass(frozen=True)
class Wall:
    table: tuple[TableRow, ...]
    records: tuple[FewestTurns, ...]  # round by round


def wall_of(rounds: Sequence[Round], names: Sequence[str], leaders: int = 0) -> Wall:
    """Return the wall after these rounds, with the ranks up to `leaders`, or with all."""
    gained = ranks_gained(rounds, len(names))
    table = [
        TableRow(names[driver], rank, gained[driver], scores, left_out, total)
        for driver, scores, left_out, total, rank in standings_after(rounds, len(names))
    ]
    if not rounds:
        table = []
    elif leaders:
        table = [row for row in table if row.rank <= leaders]
    return Wall(tuple(table), tuple(_fewest_turns(raced, names) for raced in rounds))


def _fewest_turns(raced: Round, names: Sequence[str]) -> FewestTurns:
    fastest = raced.fastest()
    turns = fastest[0].turns if fastest else None
    holders = tuple(names[finish.driver] for finish in fastest)
    return FewestTurns(raced.track.name, min(raced.pars), turns, holders)
