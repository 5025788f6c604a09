"""A track's grade and playing time, from short-sighted simulated drivers."""

from bisect import bisect
from functools import cache
from heapq import heappop, heappush
from itertools import cycle, islice

import numpy as np

from paperrace.circuits.chance import Chance
from paperrace.circuits.curves import Floats
from paperrace.engine.bitboards import CHANGES_ACROSS, CHANGES_UP
from paperrace.engine.geometry import CHANGES
from paperrace.engine.masks import ClassicMasks
from paperrace.engine.track import Track
from paperrace.options import GRADES, USUAL_WIDTH

DRIVERS = 200
SIGHT = 3  # a driver takes only moves after which this many more can be made
# Squares by which a driver may misjudge the gain of a move, from the steadiest to the wildest.
# Drivers of one temper all reach a bend in step, so a grade would hang on where the start lies.
NOISE = (1.2, 3.0)
LIMITS = (0.15, 0.4)  # the crash rates at which medium and hard begin
# The generator keeps clear of the limits, so that neighbouring grades feel different.
AIMS = {"easy": (0, 0.11), "medium": (0.17, 0.38), "hard": (0.44, 1)}
WIDE_AIMS = AIMS | {"medium": (0.22, 0.38)}  # Wide roads crowd the low end of a range.
SECONDS_A_MOVE = 4
MOVES_OVER_PAR = 1.25  # what those drivers take when they do finish
_NOISE_TURNS = 16
_NEVER = 1e9


def grade(rate: float) -> str:
    return GRADES[bisect(LIMITS, rate)]


def aim(grade: str, width: int) -> tuple[float, float]:
    return (WIDE_AIMS if width > USUAL_WIDTH else AIMS)[grade]


def minutes(par: int, players: int) -> float:
    """How long a game takes if every car finishes."""
    return par * MOVES_OVER_PAR * players * SECONDS_A_MOVE / 60


def crash_rate(track: Track, masks: ClassicMasks) -> float:
    """The share of simulated drivers that do not finish a lap alone under the classic rules."""
    space = masks.space
    onward = safe = masks.exits(0)[0]
    for _ in range(SIGHT):
        safe = onward & space.moves_to(space.spread(safe | masks.finishing) & masks.cars)
    to_go = _squares_to_go(masks)
    open_to, can_finish = space.unpacked(safe), space.unpacked(space.spread(masks.finishing))

    # The whole start line is used, so that the grade does not depend on the number of players.
    line = [point for point in track.start.points() if track.on_road(point)]
    x, y = np.resize(np.array(line, dtype=np.int64), (DRIVERS, 2)).T
    # A point and a move are each one number, so that a turn takes few array operations.
    points, steps = y * len(space.xs) + x, CHANGES_UP * len(space.xs) + CHANGES_ACROSS
    if to_go[points].min() >= _NEVER:
        return 1.0
    at_rest, changes = space.unpacked_places()
    speeds = moves = np.zeros(DRIVERS, dtype=np.int64)
    racing, finished = np.ones(DRIVERS, dtype=np.bool_), 0
    for noise in islice(cycle(_noise()), len(to_go)):
        cars = at_rest.take(points) + speeds
        finishing = can_finish.take(cars) & racing
        finished += int(np.count_nonzero(finishing))
        guesses = to_go.take((points + moves)[:, None] + steps, mode="clip") + noise
        guesses += _NEVER * ~open_to.take(cars[:, None] + changes, mode="clip")
        picks = guesses.argmin(axis=1)
        racing &= ~finishing & open_to.take(cars + changes.take(picks), mode="clip")
        if not racing.any():
            break
        speeds, moves = (
            (speeds + changes.take(picks)) * racing,
            (moves + steps.take(picks)) * racing,
        )
        points = points + moves
    return 1 - finished / DRIVERS


@cache
def _noise() -> Floats:
    """The same misjudgements on every track, so that a track always gets the same grade."""
    chance = Chance("drivers")
    shape = (_NOISE_TURNS, DRIVERS, len(CHANGES))
    shares = np.array([chance.share() for _ in range(np.prod(shape))]).reshape(shape)
    return np.asarray(shares * np.linspace(*NOISE, DRIVERS)[:, None], dtype=np.float64)


def _squares_to_go(masks: ClassicMasks) -> Floats:
    """For each point, row by row, the walk to the finish in steps to a neighbour."""
    space = masks.space
    ways = _ways(len(space.xs))
    open_to = [ways[n] for n in space.steps(masks.exits(0)[0]).tolist()]
    queue = [(0.0, point) for point in np.flatnonzero(space.steps(masks.finishing)).tolist()]
    to_go = [_NEVER] * len(open_to)
    for _, point in queue:
        to_go[point] = 0.0
    while queue:
        distance, point = heappop(queue)
        for step, length in open_to[point]:
            if distance + length < to_go[point + step]:
                to_go[point + step] = further = distance + length
                heappush(queue, (further, point + step))
    return np.array(to_go)


@cache
def _ways(columns: int) -> list[list[tuple[int, float]]]:
    """For each set of steps, as `Space.steps` gives it, their offsets and lengths."""
    steps = [(change.up * columns + change.across, change.length) for change in CHANGES]
    return [[s for n, s in enumerate(steps) if chosen >> n & 1 and s[0]] for chosen in range(512)]
