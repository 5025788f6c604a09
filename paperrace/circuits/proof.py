"""The one way from a track to a proven circuit: a grade, fair starts, laps and a race for all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import inf

from paperrace.circuits import grading
from paperrace.circuits.checkpoints import LEAST_SHARE, with_checkpoints
from paperrace.circuits.survey import Survey, survey_road
from paperrace.game.driving import Game
from paperrace.game.race import Lap, confirmed, laps_of
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.solver.field import find_race
from paperrace.solver.masks import Masks
from paperrace.solver.search import Solver, solve

MOST_CHECKPOINT_SETS = 7


@dataclass(frozen=True)
class Circuit:
    """A track on which the engine has replayed a lap in par from every start point."""

    solver: Solver
    laps: tuple[Lap, ...]  # the fastest from each start point
    race: tuple[Lap, ...] | None  # laps that all cars can drive together, if such were found
    crash_rate: float
    lie: Survey
    walled_par: int  # the greatest between solid walls, or 0 if there is none

    @property
    def game(self) -> Game:
        return self.solver.game

    @property
    def track(self) -> Track:
        return self.game.track

    @property
    def pars(self) -> list[int]:
        return [len(lap) - 1 for lap in self.laps]

    @property
    def fair(self) -> bool:
        """Whether all start points have the same par."""
        return len(set(self.pars)) == 1

    @property
    def has_short_cut(self) -> bool:
        """Whether the grass makes a lap much shorter than it is between the walls."""
        return not self.game.rules.walls_crash and min(self.pars) < LEAST_SHARE * self.walled_par

    @property
    def grade(self) -> str:
        return grading.grade(self.crash_rate)

    @property
    def minutes(self) -> int:
        """How long a game takes with no log."""
        return self.time(logged=False)

    def time(self, *, logged: bool) -> int:
        """How many whole minutes a game takes."""
        minutes = grading.minutes(max(self.pars), len(self.pars), self.game.rules, logged)
        return max(round(minutes), 1)

    @cached_property
    def clean(self) -> Solver | None:
        """The solver for laps that keep off the grass (V7); None where no lap can use it."""
        if self.game.rules.walls_crash:
            return None
        return solve(Game(self.track, replace(self.game.rules, clean=True)))

    @property
    def clean_pars(self) -> list[int | None] | None:
        return list(self.clean.pars) if self.clean else None


class Proof:
    """A track on its way to being a circuit.

    Each step is taken when it is first asked for, so that a search can give up early.
    """

    def __init__(self, track: Track, rules: Rules, players: int, *, regate: bool = False) -> None:
        """With `regate`, the track's gates are for solid walls, and grass needs others."""
        self.track = track
        self.rules = rules
        self.players = players
        self.regate = regate
        self._masks = Masks(Game(track, rules.walled))

    def for_track(self, track: Track) -> "Proof":
        """A new proof for another track, with the same rules and players."""
        return Proof(track, self.rules, self.players, regate=self.regate)

    @cached_property
    def crash_rate(self) -> float:
        return grading.crash_rate(self._masks)

    @cached_property
    def walled(self) -> Solver:
        """The solver for the track with solid walls, whatever the rules."""
        return Solver(self._masks)

    @cached_property
    def solver(self) -> Solver:
        """The solver for the track as it stands, under its rules."""
        return self.walled if self.rules.walls_crash else solve(Game(self.track, self.rules))

    @property
    def gap(self) -> int | None:
        """By how many moves the fairest start points differ between solid walls."""
        return _par_gap(self.walled.pars, self.players)

    def circuit(self, *, keep_starts: bool = False) -> Circuit | None:
        """The circuit with the fairest start points; None if too few of them have a lap.

        With `keep_starts`, the first ones stay if they are fair, so that rings keep their numbers.
        """
        walled = self.walled
        if keep_starts and _par_gap(walled.pars[: self.players], self.players) == 0:
            walled = walled.with_starts(range(self.players))
        walled_par = greatest_par(walled)
        solver = walled
        if not self.rules.walls_crash:
            rough_survey = _survey_by_fastest_lap(walled)
            solver = self._solver_over_grass(walled.game.track, rough_survey, walled_par)
        chosen = _fairest_starts(solver.pars, self.players)
        if chosen is None:
            return None
        solver = solver.with_starts(chosen)
        laps, race = laps_and_race(solver)
        # From the printed rings alone, so that a sheet's track always gives the same bends.
        survey = _survey_by_fastest_lap(walled.with_starts(chosen))
        if survey is None:  # No lap stays between the walls.
            survey = _survey_by_fastest_lap(solver)
        assert survey
        if self.regate and not self.rules.walls_crash:
            # The simulated drivers follow a gated track's gates, and those have changed.
            crash_rate = self.for_track(solver.game.track).crash_rate
        else:
            crash_rate = self.crash_rate
        return Circuit(solver, tuple(filter(None, laps)), race, crash_rate, survey, walled_par)

    def _solver_over_grass(self, track: Track, survey: Survey | None, walled_par: int) -> Solver:
        """The solver for cars that may leave the road. A track that needs checkpoints gets them."""
        game = Game(track, self.rules)
        fairest = None
        least_gap = inf
        if survey and (self.regate or not track.checkpoints):
            for solver in islice(with_checkpoints(game, survey, walled_par), MOST_CHECKPOINT_SETS):
                gap = _par_gap(solver.pars, self.players)
                if gap == 0:
                    return solver
                if gap is not None and gap < least_gap:
                    fairest = solver
                    least_gap = gap
        return fairest or solve(game)


def laps_and_race(solver: Solver) -> tuple[list[Lap | None], tuple[Lap, ...] | None]:
    """A fastest lap from each start point, and a race that all finish, each replayed."""
    laps = [solver.fastest_lap(n) for n in range(len(solver.pars))]
    race = find_race(solver)
    for lap in laps:
        if lap:
            confirmed(solver.game, [lap])
    if race:
        confirmed(solver.game, race)
    return laps, race


def _survey_by_fastest_lap(solver: Solver) -> Survey | None:
    """Survey the road along one time round it. None if no start point has a lap."""
    game = solver.game
    laps = (solver.fastest_lap(n) for n in range(len(solver.pars)))
    lap = next(filter(None, laps), None)
    if lap is None:
        return None
    if game.rules.laps > 1:
        (result,) = confirmed(game, [lap])
        first_time_round = laps_of(game, result)[0]
        lap = lap[: len(first_time_round) + 1]
    return survey_road(game.track, lap)


def greatest_par(solver: Solver) -> int:
    """The greatest par of the start points, or 0 if none has a lap."""
    return max(par or 0 for par in solver.pars)


def _fairest_starts(pars: Sequence[int | None], players: int) -> list[int] | None:
    """The start points, by index, whose pars are closest together; None if too few have a lap.

    Of equal sets, it prefers neighbours, and then the middle of the line.
    """
    ranked = sorted((par, n) for n, par in enumerate(pars) if par is not None)
    if len(ranked) < players:
        return None

    def unfairness(group: list[tuple[int, int]]) -> tuple[float, ...]:
        group_pars, starts = zip(*group, strict=True)
        off_centre = abs(sum(starts) / players - (len(pars) - 1) / 2)
        return max(group_pars) - min(group_pars), max(starts) - min(starts), off_centre

    groups = [ranked[n : n + players] for n in range(len(ranked) - players + 1)]
    return sorted(start for _, start in min(groups, key=unfairness))


def _par_gap(pars: Sequence[int | None], players: int) -> int | None:
    """By how many moves the fairest start points differ; None if too few have a lap."""
    chosen = _fairest_starts(pars, players)
    if chosen is None:
        return None
    kept = [pars[n] or 0 for n in chosen]
    return max(kept) - min(kept)
