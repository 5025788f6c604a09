"""A track's grade and playing time, from short-sighted simulated drivers.

Each driver looks a few moves ahead. Of the moves that seem safe, it takes the one that ends the
shortest walk from the finish, give or take its misjudgement. The share that crash gives the grade.
"""

from bisect import bisect
from functools import cache, reduce
from heapq import heappop, heappush
from operator import or_

import numpy as np
from numpy.typing import NDArray

from paperrace.chance import Chance
from paperrace.circuits.curves import Floats, Indices
from paperrace.game.geometry import NINE, REST
from paperrace.game.rules import Rules
from paperrace.options import GRADES, OPTIONS
from paperrace.solver.bitboards import Bits, Flags
from paperrace.solver.masks import Masks

DRIVERS = 200
# By the choices: a driver takes only moves after which this many more can be made. Better brakes
# need less foresight, or no track would trouble anyone.
SIGHT = {5: 3, 9: 3, 25: 2}
# Squares by which a driver may misjudge the gain of a move, from the steadiest to the wildest.
# Drivers of one temper all reach a bend in step, so a grade would hang on where the start lies.
NOISE = (1.2, 3.0)
NOISE_SHARE = {5: 0.5, 9: 1, 25: 1}  # Five choices lie closer together.
LIMITS = (0.15, 0.4)  # the crash rates at which medium and hard begin
# The generator keeps clear of the limits, so that neighbouring grades feel different.
AIMS = {"easy": (0, 0.11), "medium": (0.17, 0.38), "hard": (0.44, 1)}
WIDE_AIMS = AIMS | {"medium": (0.22, 0.38)}  # Wide roads crowd the low end of a range.
SECONDS_A_MOVE = 4
SECONDS_A_ROW = 15  # of the log
LOGGED_SHARE = 1 / 3  # Each driver logs a stretch of this share of par.
MOVES_OVER_PAR = 1.25  # what those drivers take when they do finish
MOVES_WITH_RESTARTS = 1.5
# The slowest driver takes two turns for a square. One that takes far longer is going in circles.
_MOST_TURNS_A_SQUARE, _SPARE_TURNS = 4, 100
_NOISE_TURNS = 16  # after which the misjudgements repeat
_STINT = 8  # turns between two looks at who is still racing
_NEVER = 1e9  # squares to go, where there is no way


def grade(rate: float) -> str:
    """The name of the grade that has this crash rate."""
    return GRADES[bisect(LIMITS, rate)]


def aim(grade: str, width: int) -> tuple[float, float]:
    """The least and the greatest crash rate that the generator accepts for a grade."""
    aims = WIDE_AIMS if width > OPTIONS["width"].usual else AIMS
    return aims[grade]


def minutes(par: int, players: int, rules: Rules, logged: bool = False) -> float:
    """How long a game takes if every car finishes. The drivers take turns with the log too."""
    moves = MOVES_WITH_RESTARTS if rules.restart else MOVES_OVER_PAR
    seconds = moves * SECONDS_A_MOVE  # for each move of par
    if logged:
        seconds += LOGGED_SHARE * SECONDS_A_ROW
    return par * players * seconds / 60


def crash_rate(masks: Masks) -> float:
    """The share of simulated drivers that do not finish alone, under rules with solid walls."""
    to_go = _squares_to_go(masks)
    drivers = _Drivers(masks, to_go)
    walk = to_go[drivers.points].min()
    if walk >= _NEVER:
        return 1.0
    racing = np.ones(DRIVERS, dtype=np.bool_)
    finished = 0
    # All drive on, even through walls, and only after each stint is it worked out who is left.
    for first_turn in range(0, int(_MOST_TURNS_A_SQUARE * walk) + _SPARE_TURNS, _STINT):
        finishes, crashes = drivers.drive_stint(first_turn)
        stops = finishes | crashes
        stops_by_finishing = finishes[stops.argmax(axis=0), np.arange(DRIVERS)]
        finished += int(np.count_nonzero(stops_by_finishing & racing))
        racing &= ~stops.any(axis=0)
        if not racing.any():
            break
    return 1 - finished / DRIVERS


class _Drivers:
    """All simulated drivers, who move in step. The last axis of an array is the driver.

    To take few array operations, everything is one number. A point with its progress is an index
    into `to_go`. A car or a move is the index of its flag in `Space.unpacked`. So a vector is an
    offset, which is kept twice: among the points, and among the flags.
    """

    def __init__(self, masks: Masks, to_go: Floats) -> None:
        space, track, goal = masks.space, masks.game.track, masks.game.goal
        columns = len(space.xs)
        self._to_go = to_go
        self._points_a_progress = columns * len(space.ys)
        safe, can_finish = _in_sight(masks)
        self._unsafe = space.unpacked(~np.stack(safe))
        self._can_finish = np.stack(can_finish)
        self._gains = _progress_gains(masks) if goal > 1 else None
        first_flags = len(self._unsafe) // goal * np.arange(goal)[:, None]
        self._at_rest = (space.flags_at_rest() + first_flags).ravel().astype(np.intp)
        self._oily = None
        if track.oil:
            self._oily = np.zeros((goal, self._points_a_progress), dtype=np.bool_)
            self._oily[:, [y * columns + x for x, y in track.oil]] = True
        across, up = np.array(masks.game.rules.changes, dtype=np.intp).T[..., None]
        self._point_changes = up * columns + across
        self._flag_changes = 64 * (up * space.side + across)

        # The whole start line is used, so that the grade does not depend on the number of players.
        line = [
            point.y * columns + point.x for point in track.start.points() if track.on_road(point)
        ]
        self.points: Indices = np.array(line, dtype=np.intp)[np.arange(DRIVERS) % len(line)]
        self._last_in_points = np.zeros(DRIVERS, dtype=np.intp)
        self._last_in_flags = np.zeros(DRIVERS, dtype=np.intp)

    def drive_stint(self, first_turn: int) -> tuple[Flags, Flags]:
        """Drive on. Return for each turn who could finish in it, and who had no safe move."""
        noise = _misjudgements(len(self._flag_changes))
        everyone = np.arange(DRIVERS)
        cars = np.empty((_STINT, DRIVERS), np.intp)
        crashes = np.empty((_STINT, DRIVERS), np.bool_)
        for n in range(_STINT):
            cars[n] = self._at_rest.take(self.points, mode="clip") + self._last_in_flags
            choices = self._flag_changes + cars[n]
            ends = self._point_changes + (self.points + self._last_in_points)
            unsafe = self._unsafe.take(choices, mode="clip")
            if self._oily is not None:  # H4
                sliding = self._oily.take(self.points, mode="clip") & (self._last_in_points != 0)
                unsafe |= sliding & (self._flag_changes != 0)
            if self._gains is not None:
                gains = self._gains.take(choices, mode="clip").astype(np.intp)
                ends += self._points_a_progress * gains
            costs = self._to_go.take(ends, mode="clip")
            costs += noise[(first_turn + n) % _NOISE_TURNS]
            costs += np.where(unsafe, _NEVER, 0.0)
            best = costs.argmin(axis=0)
            chosen = best * DRIVERS + everyone  # as flat indices
            crashes[n] = unsafe.take(chosen)
            self.points = ends.take(chosen)
            self._last_in_flags += self._flag_changes.take(best)
            self._last_in_points += self._point_changes.take(best)
        words = self._can_finish.take(cars >> 6, mode="clip")
        finishes = (words >> (cars & 63).astype(np.uint64) & 1).astype(np.bool_)
        return finishes, crashes


def _gaining_moves(masks: Masks, progress: int) -> dict[int, Bits]:
    """The moves that add to a progress, by the progress afterwards."""
    exits = masks.exits(progress)
    return {reached: moves for reached, moves in exits.items() if reached > progress}


def _in_sight(masks: Masks) -> tuple[list[Bits], list[Bits]]:
    """For each progress: the moves that seem safe, and the cars that can finish at once."""
    space, goal = masks.space, masks.game.goal
    finishing = [masks.exits(progress).get(goal, space.empty()) for progress in range(goal)]
    # For each progress, the moves that neither lose it nor finish, by the progress afterwards.
    onward = [
        {after: moves for after, moves in masks.exits(before).items() if before <= after < goal}
        for before in range(goal)
    ]
    safe = [reduce(or_, exits.values()) for exits in onward]
    for _ in range(SIGHT[masks.game.rules.choices]):  # Each pass looks one move further ahead.
        to_safe_cars = [
            space.moves_to(masks.cars_choosing(safe[progress] | finishing[progress]) & masks.cars)
            for progress in range(goal)
        ]
        safe = [
            reduce(or_, (moves & to_safe_cars[after] for after, moves in exits.items()))
            for exits in onward
        ]
    return safe, [masks.cars_choosing(moves) for moves in finishing]


def _progress_gains(masks: Masks) -> NDArray[np.uint8]:
    """The progress that each move makes, in the order of `Space.unpacked`."""
    gains = np.zeros((masks.game.goal, 64 * masks.cars.size), dtype=np.uint8)
    for progress, row in enumerate(gains):
        for reached, moves in _gaining_moves(masks, progress).items():
            row[masks.space.unpacked(moves)] = reached - progress
    return gains.ravel()


@cache
def _misjudgements(choices: int) -> Floats:
    """For each turn, choice and driver: by how many squares the driver misjudges that move.

    They are the same on every track, so that a track always gets the same grade.
    """
    chance = Chance("drivers")
    shape = (_NOISE_TURNS, DRIVERS, choices)
    shares = np.array([chance.share() for _ in range(np.prod(shape))]).reshape(shape)
    noise = shares * np.linspace(*NOISE, DRIVERS)[:, None] * NOISE_SHARE[choices]
    return np.ascontiguousarray(noise.swapaxes(1, 2), dtype=np.float64)


def _squares_to_go(masks: Masks) -> Floats:
    """For each progress and each point, row by row: the walk to the finish in single steps.

    Each progress is Dijkstra's search, from the points that are one step from a greater progress.
    """
    space, goal = masks.space, masks.game.goal
    steps_of_set = _steps_by_set(len(space.xs))
    walks: dict[int, list[float]] = {}
    for progress in reversed(range(goal)):
        queue = []
        for reached, moves in _gaining_moves(masks, progress).items():
            sets = space.single_steps(moves)
            for point in np.flatnonzero(sets).tolist():
                for step, length in steps_of_set[sets[point]]:
                    distance = 0.0 if reached == goal else length + walks[reached][point + step]
                    queue.append((distance, point))
        queue.sort()
        staying = space.single_steps(masks.exits(progress)[progress])
        steps_from = [steps_of_set[chosen] for chosen in staying.tolist()]
        walks[progress] = to_go = [_NEVER] * len(steps_from)
        for distance, point in reversed(queue):  # The shortest is written last.
            to_go[point] = distance
        while queue:
            distance, point = heappop(queue)
            for step, length in steps_from[point]:
                if distance + length < to_go[point + step]:
                    to_go[point + step] = further = distance + length
                    heappush(queue, (further, point + step))
    return np.concatenate([walks[progress] for progress in range(goal)])


@cache
def _steps_by_set(columns: int) -> list[list[tuple[int, float]]]:
    """For each set of steps, as `Space.single_steps` gives it, their offsets and lengths."""
    steps = {
        1 << n: (step.up * columns + step.across, step.length)
        for n, step in enumerate(NINE)
        if step != REST
    }
    return [
        [step for bit, step in steps.items() if chosen & bit] for chosen in range(2 ** len(NINE))
    ]
