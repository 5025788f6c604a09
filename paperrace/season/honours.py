"""What each driver's certificate says: true things about their season, the proudest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.lesson.phrase import Phrase, Value
from paperrace.season.record import Finish, Round
from paperrace.season.standings import Standing, ranks_gained, standings_after

PODIUM = 3  # No certificate shows a lower rank.
MOST_HONOURS = 3
LEAST_CLIMB = 2  # ranks


@dataclass(frozen=True)
class Certificate:
    driver: int
    podium_rank: int | None
    points: int
    best_round: int  # the index of the round whose track it shows
    honours: tuple[Phrase, ...]


class _Race(NamedTuple):
    number: int  # of its round
    round: Round
    finish: Finish

    @property
    def over_par(self) -> int | None:
        return self.round.timed_finishes().get(self.finish)

    @property
    def rivals(self) -> set[int]:
        """The others who raced in its heat."""
        starters = {finish.driver for finish in self.round.finishes}
        return starters.intersection(self.round.heat_of(self.finish.driver)) - {self.finish.driver}

    def honour(self, key: str, **values: Value) -> Phrase:
        return Phrase(f"league.{key}", {"round": self.number, **values})


def certificates_after(rounds: Sequence[Round], drivers: int) -> tuple[Certificate, ...]:
    """Return a certificate for each of so many drivers, in the order of the list."""
    races: list[list[_Race]] = [[] for _ in range(drivers)]
    for number, raced in enumerate(rounds, 1):
        for finish in raced.finishes:
            races[finish.driver].append(_Race(number, raced, finish))
    gains = [ranks_gained(rounds[:number], drivers) for number in range(1, len(rounds) + 1)]
    certificates = []
    for standing in sorted(standings_after(rounds, drivers)):
        climbs = [gained[standing.driver] for gained in gains]
        certificates.append(_certificate(standing, races[standing.driver], climbs))
    return tuple(certificates)


def _certificate(standing: Standing, races: Sequence[_Race], climbs: Sequence[int]) -> Certificate:
    if not races:
        return Certificate(standing.driver, None, 0, 0, (Phrase("league.member"),))
    best = _best_of(races, standing)
    honours = [_best_race(best), *_further_honours(races, climbs)]
    rank = standing.rank if standing.rank <= PODIUM else None
    return Certificate(
        standing.driver, rank, standing.total, best.number - 1, tuple(honours[:MOST_HONOURS])
    )


def _best_of(races: Sequence[_Race], standing: Standing) -> _Race:
    """Return the race that came nearest to par, or else that scored most. Later ones are harder."""
    latest_first = races[::-1]
    timed = [race for race in latest_first if race.over_par is not None]
    if timed:
        return min(timed, key=lambda race: race.over_par or 0)
    return max(latest_first, key=lambda race: standing.scores[race.number - 1])


def _best_race(race: _Race) -> Phrase:
    _, rank, turns = race.finish
    if turns and race.over_par == 0:
        return race.honour("at_par", turns=turns)
    if turns and race.over_par:
        return race.honour("near_par", turns=turns, over=race.over_par)
    if rank:
        return race.honour("best_rank", rank=rank)
    return race.honour("took_on")


def _further_honours(races: Sequence[_Race], climbs: Sequence[int]) -> Iterator[Phrase]:
    """Yield what else a driver can be proud of. `climbs` has the ranks gained in each round."""
    records = [race for race in races if race.finish in race.round.fastest()]
    if records:
        yield records[-1].honour("record")
    wins = [race for race in races if race.finish.rank == 1 and race.rivals]
    if wins:
        yield Phrase("league.wins", {"n": len(wins)})
    best_climb = max(races, key=lambda race: climbs[race.number - 1])
    if climbs[best_climb.number - 1] >= LEAST_CLIMB:
        yield best_climb.honour("climb", n=climbs[best_climb.number - 1])
    if len(races) == len(climbs):
        yield Phrase("league.every_round")
    if rivals := {rival for race in races for rival in race.rivals}:
        yield Phrase("league.rivals", {"n": len(rivals)})
