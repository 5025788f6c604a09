"""What is asked of the generator, and what a board can hold."""

from dataclasses import dataclass, replace

from paperrace.circuits import grading
from paperrace.circuits.road import BORDER, taper, widening
from paperrace.game.rules import Rules
from paperrace.paper import Paper

SHORTEST_START = 4
GRASS = 1.75  # squares between stretches, before the walls snap to the grid
# On a board like the default one, these pars make a game of 10 to 15 minutes for four.
LESSON_PARS = {"easy": (0, 42), "medium": (30, 45), "hard": (30, 50)}
FIRST_PAR = 24
LUCKY_SHARE = 0.8  # of the par that the generator is sure of; it seldom gets below that
USUAL_SIDES = range(28, 40)
SQUARES_PER_MOVE = 3.3
PACE = {5: 1.15, 9: 1, 25: 0.72}  # by the choices: the moves that a lap takes, against nine
GENTLE_SIDE = {1: 33, 2: 23, 3: 18}  # by the laps


@dataclass(frozen=True)
class Request:
    size: tuple[int, int]
    width: int
    players: int
    rules: Rules
    grade: str
    minutes: float | None = None
    oil: int = 0
    crossing: bool = False
    first_game: bool = False
    logged: bool = False

    def on(self, paper: Paper) -> "Request":
        """Return this request with the board that the paper has for it."""
        size = paper.board(
            self.players,
            self.rules,
            oil=bool(self.oil),
            crossing=self.crossing,
            first_game=self.first_game,
        )
        return replace(self, size=size)

    @property
    def room(self) -> tuple[int, int]:
        """The box in which the centre line may run."""
        columns, rows = (side - 2 * BORDER - self.width for side in self.size)
        return columns, rows

    @property
    def extra(self) -> int:
        """The squares by which the start must be wider than the road, to hold the cars."""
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
        """The room that the smallest circuit takes, along its start straight and across it."""
        along = max(self.home, SHORTEST_START) + self.extra / 2
        loop = self.width + GRASS + 0.5 if self.crossing else 0
        return self.tightest + along + 0.5 + loop, self.tightest + self.extra + 0.5 + loop

    @property
    def is_plain(self) -> bool:
        """One lap of one loop, which has room for bays."""
        return self.rules.laps == 1 and not self.crossing

    @property
    def gentle_side(self) -> int:
        """The length of straight that is safe to keep for any grade."""
        return GENTLE_SIDE[min(self.rules.laps, 3 if self.grade == "easy" else 2)]

    def lap_length(self, par: float) -> float:
        """Return about how many squares long a lap must be, for the race to have this par."""
        return par / self.rules.laps * SQUARES_PER_MOVE / PACE[self.rules.choices]

    @property
    def usual_pars(self) -> tuple[float, float]:
        """The pars to aim between, where time is no object. 0 is no bound."""
        least, most = (par * PACE[self.rules.choices] for par in LESSON_PARS[self.grade])
        if self.rules.laps > 1:  # The game should take no longer than one lap of a usual track.
            return 0, max(
                most * max(5 / self.width, 1),
                self.least_par * (1.2 if self.grade == "hard" else 1.08),
            )
        usual = self.width == 5 and all(side in USUAL_SIDES for side in self.size)
        # On a lower board, such long laps would all be the same serpentine.
        if min(self.size) < 30:
            least *= 0.85
        if not usual:
            return 0, 0
        return least if self.is_plain else 0, most

    def time(self, par: int) -> float:
        """Return the minutes that a game with this par takes."""
        return grading.minutes(par, self.players, self.rules, self.logged)

    @property
    def most_par(self) -> int | None:
        """The greatest par that the time and a first game allow; None if any will do."""
        pars = []
        if self.first_game and self.is_plain and self.grade == "easy":
            pars.append(FIRST_PAR)
        if self.minutes is not None:
            pars.append(int(min(self.minutes, 1e6) / self.time(1) + 1e-9))
        return min(pars, default=None)

    @property
    def least_par(self) -> int:
        """A par that the generator can be sure to get down to."""
        crossing = 8 if self.crossing else 0
        lap = round(11 + 0.4 * self.width + 0.5 * self.home + crossing)
        if self.grade != "easy":
            lap = max(lap + 4, 30 - self.width, 22) if self.rules.laps == 1 else lap + 6
        return round((lap + (self.rules.laps - 1) * (lap - 2)) * PACE[self.rules.choices])

    def has_room(self, spare: int = 0) -> bool:
        """Return whether the board holds the smallest such circuit, with squares to spare."""
        longer, shorter = sorted((side - spare for side in self.room), reverse=True)
        along, across = self.smallest
        if self.grade != "easy":
            # A short-sighted driver crashes only where there is room to get fast.
            along, across = max(along, 28 - self.width, 22), max(across, 12)
        return longer >= along and shorter >= across

    def has_time(self, spare: int = 0) -> bool:
        """Return whether the time allows the shortest such race, with moves to spare."""
        return self.most_par is None or self.most_par >= self.least_par + spare

    def is_worth_a_search(self) -> bool:
        """Return whether there is room, and time for the shortest race that luck may bring."""
        if self.most_par is not None and self.most_par < LUCKY_SHARE * self.least_par:
            return False
        return self.has_room()
