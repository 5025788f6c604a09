"""A track's grade and playing time, from short-sighted simulated drivers."""

from bisect import bisect
from functools import cache
from heapq import heappop, heappush

import numpy as np

from paperrace.circuits.chance import Chance
from paperrace.circuits.curves import Floats
from paperrace.engine.bitboards import holds
from paperrace.engine.geometry import CHANGES
from paperrace.engine.masks import ClassicMasks
from paperrace.engine.track import Track
from paperrace.options import GRADES

DRIVERS = 200
SIGHT = 3  # a driver takes only moves after which this many more can be made
# Squares by which a driver may misjudge the gain of a move, from the steadiest to the wildest.
# Drivers of one temper all reach a bend in step, so a grade would hang on where the start lies.
NOISE = (1.2, 3.0)
LIMITS = (0.15, 0.4)  # the crash rates at which medium and hard begin
# The generator keeps clear of the limits, so that neighbouring grades feel different.
AIMS = {"easy": (0, 0.11), "medium": (0.19, 0.37), "hard": (0.44, 1)}
SECONDS_A_MOVE = 4
MOVES_OVER_PAR = 1.25  # what those drivers take when they do finish
_ACROSS, _UP = np.array(CHANGES, dtype=np.int64).T
_NOISE_TURNS = 16
_NEVER = 1e9


def grade(rate: float) -> str:
    return GRADES[bisect(LIMITS, rate)]


def minutes(par: int, players: int) -> float:
    """How long a game takes if every car finishes."""
    return par * MOVES_OVER_PAR * players * SECONDS_A_MOVE / 60


def crash_rate(track: Track, masks: ClassicMasks) -> float:
    """The share of simulated drivers that do not finish a lap alone under the classic rules."""
    space = masks.space
    onward = safe = masks.exits(0)[0]
    for _ in range(SIGHT):
        safe = onward & space.moves_to(space.spread(safe | masks.finishing) & masks.cars)
    to_go = _squares_to_go(track, masks)

    # The whole start line is used, so that the grade does not depend on the number of players.
    line = [point for point in track.start.points() if track.on_road(point)]
    x, y = np.resize(np.array(line, dtype=np.int64), (DRIVERS, 2)).T
    if to_go[y * len(space.xs) + x].min() >= _NEVER:
        return 1.0
    across = up = np.zeros(DRIVERS, dtype=np.int64)
    finished, drivers = 0, np.arange(DRIVERS)
    for turn in range(len(to_go)):
        across, up = across[:, None] + _ACROSS, up[:, None] + _UP
        place = space.locate(x[:, None], y[:, None], across, up)
        finishing, open_to = holds(masks.finishing, place).any(axis=1), holds(safe, place)
        finished += int(finishing.sum())
        ahead = to_go.take((y[:, None] + up) * len(space.xs) + x[:, None] + across, mode="clip")
        guesses = np.where(open_to, ahead + _noise()[turn % _NOISE_TURNS, drivers], np.inf)
        picks = guesses.argmin(axis=1)
        racing = np.flatnonzero(~finishing & open_to.any(axis=1))
        if not len(racing):
            break
        across, up = across[racing, picks[racing]], up[racing, picks[racing]]
        x, y, drivers = x[racing] + across, y[racing] + up, drivers[racing]
    return 1 - finished / DRIVERS


@cache
def _noise() -> Floats:
    """The same misjudgements on every track, so that a track always gets the same grade."""
    chance = Chance("drivers")
    shape = (_NOISE_TURNS, DRIVERS, len(CHANGES))
    shares = np.array([chance.share() for _ in range(np.prod(shape))]).reshape(shape)
    return np.asarray(shares * np.linspace(*NOISE, DRIVERS)[:, None], dtype=np.float64)


def _squares_to_go(track: Track, masks: ClassicMasks) -> Floats:
    """For each point, row by row, the walk to the finish in steps to a neighbour."""
    space = masks.space
    columns = len(space.xs)
    rows = np.array([row >> x & 1 for row in track.road for x in space.xs]).reshape(-1, columns)
    y, x = np.nonzero(rows)
    place = space.locate(x[:, None], y[:, None], _ACROSS, _UP)
    points = y * columns + x
    steps = [(change.up * columns + change.across, change.length) for change in CHANGES]
    open_to = dict(zip(points.tolist(), holds(masks.exits(0)[0], place).tolist(), strict=True))
    queue = [(0.0, point) for point in points[holds(masks.finishing, place).any(axis=1)].tolist()]
    to_go = [_NEVER] * (columns * len(space.ys))
    for _, point in queue:
        to_go[point] = 0.0
    while queue:
        distance, point = heappop(queue)
        for (step, length), is_open in zip(steps, open_to[point], strict=True):
            if is_open and distance + length < to_go[point + step]:
                to_go[point + step] = distance + length
                heappush(queue, (distance + length, point + step))
    return np.array(to_go)
