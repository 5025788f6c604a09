"""All that a league remembers. Drivers go by their places in the roster, which never change."""

from dataclasses import dataclass
from typing import NamedTuple

from paperrace.game.track import Track
from paperrace.season.heats import Heats


class Finish(NamedTuple):
    """How a driver's race ended. One who went out has no rank, and turns may be unknown."""

    driver: int
    rank: int | None
    turns: int | None


@dataclass(frozen=True)
class Round:
    """A round as it was printed. A driver who has no finish in it was absent."""

    seed: str
    code: str
    track: Track
    pars: tuple[int, ...]  # ring by ring
    heats: Heats
    finishes: tuple[Finish, ...] = ()

    def heat_of(self, driver: int) -> tuple[int, ...]:
        return next(heat for heat in self.heats if driver in heat)

    def over_par(self, finish: Finish) -> int | None:
        """Return how many more turns than par a finish took, from its own ring."""
        if finish.turns is None:
            return None
        return finish.turns - self.pars[self.heat_of(finish.driver).index(finish.driver)]

    def timed_finishes(self) -> dict[Finish, int]:
        """Return the turns over par of each finish that has them. Fewer than par are a mistake."""
        timed = {finish: self.over_par(finish) for finish in self.finishes}
        return {finish: over for finish, over in timed.items() if over is not None and over >= 0}

    def fastest(self) -> list[Finish]:
        """Return the finishes with the fewest turns."""
        timed = self.timed_finishes()
        fewest = min((finish.turns or 0 for finish in timed), default=None)
        return [finish for finish in timed if finish.turns == fewest]


@dataclass(frozen=True)
class Season:
    """A league so far. The round that is being raced is not here, but in its set."""

    length: int  # in rounds
    scored: tuple[Round, ...] = ()
    planned: tuple[Heats, ...] = ()  # for the next rounds, if nobody is away
    leavers: tuple[int, ...] = ()
    leaders: int = 0  # how many ranks the class is shown; 0 is all

    @property
    def round(self) -> int | None:
        """The number of the round that has no results yet, or None after the last."""
        if len(self.scored) == self.length:
            return None
        return len(self.scored) + 1
