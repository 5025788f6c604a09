"""What is asked of the generator, and what a board can hold."""

from dataclasses import dataclass

from paperrace.circuits import grading
from paperrace.circuits.road import BORDER, taper, widening
from paperrace.game.rules import Rules

SHORTEST_START = 4
GRASS = 1.75  # squares between stretches, before the walls snap to the grid


@dataclass(frozen=True)
class Request:
    size: tuple[int, int]
    width: int
    players: int
    rules: Rules
    grade: str
    minutes: float | None = None

    @property
    def room(self) -> tuple[int, int]:
        """The box in which the centre line may run."""
        columns, rows = (side - 2 * BORDER - self.width for side in self.size)
        return columns, rows

    @property
    def extra(self) -> int:
        return widening(self.width, self.players)

    @property
    def home(self) -> int:
        """The length of straight that a widened start needs, or else 0."""
        return SHORTEST_START + taper(self.extra) * self.extra if self.extra else 0

    @property
    def tightest(self) -> float:
        """The least distance between the middles of two stretches."""
        return self.width + 1.25

    @property
    def smallest(self) -> tuple[float, float]:
        """The room that the smallest oval takes, along its start straight and across it."""
        along = max(self.home, SHORTEST_START) + self.extra / 2
        return self.tightest + along + 0.5, self.tightest + self.extra + 0.5

    @property
    def most_par(self) -> int | None:
        if self.minutes is None:
            return None
        return int(min(self.minutes, 1e6) / grading.minutes(1, self.players) + 1e-9)

    @property
    def least_par(self) -> int:
        """A par that the generator can be sure to get down to."""
        oval = round(11 + 0.4 * self.width + 0.5 * self.home)
        return oval if self.grade == "easy" else max(oval + 4, 30 - self.width, 22)

    def has_room(self, spare: int = 0) -> bool:
        longer, shorter = sorted((side - spare for side in self.room), reverse=True)
        along, across = self.smallest
        if self.grade != "easy":
            # A short-sighted driver crashes only where there is room to get fast.
            along, across = max(along, 28 - self.width, 22), max(across, 12)
        return longer >= along and shorter >= across

    def has_time(self, spare: int = 0) -> bool:
        return self.most_par is None or self.most_par >= self.least_par + spare
