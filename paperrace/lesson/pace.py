"""How long a race takes pupils who are new to the game, and how to fit one into a lesson's step."""

from math import floor
from typing import NamedTuple

from paperrace.circuits import grading
from paperrace.circuits.request import Request
from paperrace.game.rules import Rules
from paperrace.language import band_of
from paperrace.lesson.unit import MIDDLE, OLDER, YOUNG

# To find the choices, say one aloud, rule its arrow and pass the sheet on.
SECONDS_A_MOVE = {YOUNG: 15, MIDDLE: 12, OLDER: 10}
SPARE_MOVES = 3  # over the least par, which the generator does not reach with every seed


class Slot(NamedTuple):
    """The time that beginners of an age have for a race."""

    minutes: int
    age: int
    rules: Rules

    @property
    def seconds_a_move(self) -> int:
        return SECONDS_A_MOVE[band_of(self.age)]

    def time(self, par: int, cars: int) -> float:
        """Return the minutes that a race takes them."""
        slowness = self.seconds_a_move / grading.SECONDS_A_MOVE
        return grading.minutes(par, cars, self.rules) * slowness

    def cars(self, par: int, pupils: int) -> int:
        """Return how many cars a group can race in the time. Any other pupils share them."""
        return max(cars for cars in range(pupils + 1) if self._holds(par, cars))

    def most_par(self, request: Request) -> int:
        """Return the greatest par that fits, with as many cars as the shortest track allows."""
        cars = self.cars(request.least_par + SPARE_MOVES, request.players)
        return floor(round(self.minutes / self.time(1, cars), 6))

    def _holds(self, par: int, cars: int) -> bool:
        return round(self.time(par, cars), 6) <= self.minutes
