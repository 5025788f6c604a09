"""A track's grade and playing time, from short-sighted simulated drivers."""

from bisect import bisect
from functools import cache, reduce
from heapq import heappop, heappush
from itertools import cycle, islice
from operator import or_

import numpy as np
from numpy.typing import NDArray

from paperrace.chance import Chance
from paperrace.circuits.curves import Floats
from paperrace.game.geometry import NINE
from paperrace.game.rules import Rules
from paperrace.options import GRADES, OPTIONS
from paperrace.solver.bitboards import Bits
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
SECONDS_A_ROW, LOGGED_SHARE = 15, 1 / 3  # Each driver logs a stretch of this share of par.
MOVES_OVER_PAR = 1.25  # what those drivers take when they do finish
MOVES_WITH_RESTARTS = 1.5
_NOISE_TURNS = 16
_STINT = 8  # turns
_NEVER = 1e9


def grade(rate: float) -> str:
    return GRADES[bisect(LIMITS, rate)]


def aim(grade: str, width: int) -> tuple[float, float]:
    return (WIDE_AIMS if width > OPTIONS["width"].usual else AIMS)[grade]


def minutes(par: int, players: int, rules: Rules, logged: bool = False) -> float:
    """How long a game takes if every car finishes. The drivers take turns with the log too."""
    moves = MOVES_WITH_RESTARTS if rules.restart else MOVES_OVER_PAR
    return par * players * (moves * SECONDS_A_MOVE + logged * LOGGED_SHARE * SECONDS_A_ROW) / 60


def crash_rate(masks: Masks) -> float:
    """The share of simulated drivers that do not finish alone, under rules with solid walls."""
    space, track, goal = masks.space, masks.game.track, masks.game.goal
    to_go = _squares_to_go(masks)
    safe, finishing = map(np.stack, _in_sight(masks))
    barred, gains = space.unpacked(~safe), _gains(masks) if goal > 1 else None

    # The whole start line is used, so that the grade does not depend on the number of players.
    line = [point for point in track.start.points() if track.on_road(point)]
    x, y = np.array(line, dtype=np.intp)[np.arange(DRIVERS) % len(line)].T
    # A point with its progress is one number, and so is a move, to take few array operations.
    across, up = np.array(masks.game.rules.changes, dtype=np.intp).T[..., None]
    points, steps = y * len(space.xs) + x, up * len(space.xs) + across
    if to_go[points].min() >= _NEVER:
        return 1.0
    board, changes = len(to_go) // goal, 64 * (up * space.side + across)
    at_rest = space.flags_at_rest() + len(barred) // goal * np.arange(goal)[:, None]
    at_rest = at_rest.ravel().astype(np.intp)
    oily = np.zeros((goal, board), dtype=np.bool_)
    oily[:, [y * len(space.xs) + x for x, y in track.oil]] = True
    speeds = moves = np.zeros(DRIVERS, dtype=np.intp)
    racing, finished, drivers = np.ones(DRIVERS, dtype=np.bool_), 0, np.arange(DRIVERS)
    # All drive on, even through walls, and only after each stint is it worked out who is left.
    cars, crashed = np.empty((_STINT, DRIVERS), np.intp), np.empty((_STINT, DRIVERS), np.bool_)
    for turn, noise in enumerate(islice(cycle(_noise(len(changes))), len(to_go) + _STINT)):
        cars[turn % _STINT] = own = at_rest.take(points, mode="clip") + speeds
        choices, ends = changes + own, steps + (points + moves)
        unsafe = barred.take(choices, mode="clip")
        if track.oil:
            unsafe |= oily.take(points, mode="clip") & (moves != 0) & (changes != 0)
        if gains is not None:
            ends += board * gains.take(choices, mode="clip").astype(np.intp)
        costs = to_go.take(ends, mode="clip")
        costs += noise
        costs += _NEVER * unsafe
        picks = costs.argmin(axis=0)
        picked = picks * DRIVERS + drivers
        crashed[turn % _STINT], points = unsafe.take(picked), ends.take(picked)
        speeds, moves = speeds + changes.take(picks), moves + steps.take(picks)
        if (turn + 1) % _STINT == 0:
            words = finishing.take(cars >> 6, mode="clip")
            finishes = (words >> (cars & 63).astype(np.uint64) & 1).astype(np.bool_)
            done = finishes | crashed
            finished += int(np.count_nonzero(finishes[done.argmax(axis=0), drivers] & racing))
            racing &= ~done.any(axis=0)
            if not racing.any():
                break
    return 1 - finished / DRIVERS


def _onward(masks: Masks, progress: int) -> list[tuple[int, Bits]]:
    return [(n, moves) for n, moves in masks.exits(progress).items() if progress <= n]


def _in_sight(masks: Masks) -> tuple[list[Bits], list[Bits]]:
    """For each progress: the moves that seem safe, and the cars that can finish at once."""
    space, goal = masks.space, masks.game.goal
    finishing = [masks.exits(n).get(goal, space.empty()) for n in range(goal)]
    ways = [[way for way in _onward(masks, n) if way[0] < goal] for n in range(goal)]
    safe = [reduce(or_, (moves for _, moves in own)) for own in ways]
    for _ in range(SIGHT[masks.game.rules.choices]):
        cars = (masks.cars_choosing(a | b) for a, b in zip(safe, finishing, strict=True))
        arriving = [space.moves_to(own & masks.cars) for own in cars]
        safe = [reduce(or_, (moves & arriving[n] for n, moves in own)) for own in ways]
    return safe, [masks.cars_choosing(moves) for moves in finishing]


def _gains(masks: Masks) -> NDArray[np.uint8]:
    """The progress that each move makes, in the order of `Space.unpacked`."""
    gains = np.zeros((masks.game.goal, 64 * masks.cars.size), dtype=np.uint8)
    for progress, row in enumerate(gains):
        for reached, moves in _onward(masks, progress)[1:]:
            row += masks.space.unpacked(moves).view(np.uint8) * (reached - progress)
    return gains.ravel()


@cache
def _noise(choices: int) -> Floats:
    """The same misjudgements on every track, so that a track always gets the same grade."""
    chance = Chance("drivers")
    shape = (_NOISE_TURNS, DRIVERS, choices)
    shares = np.array([chance.share() for _ in range(np.prod(shape))]).reshape(shape)
    noise = shares * np.linspace(*NOISE, DRIVERS)[:, None] * NOISE_SHARE[choices]
    return np.ascontiguousarray(noise.swapaxes(1, 2), dtype=np.float64)


def _squares_to_go(masks: Masks) -> Floats:
    """For each progress and each point, row by row: the walk to the finish in single steps."""
    space, goal = masks.space, masks.game.goal
    ways, walks = _ways(len(space.xs)), dict[int, list[float]]()
    for progress in reversed(range(goal)):
        (_, staying), *gaining = (
            (n, space.single_steps(moves)) for n, moves in _onward(masks, progress)
        )
        open_to = [ways[n] for n in staying.tolist()]
        queue = sorted(
            (length + walks[n][point + step] if n < goal else 0.0, point)
            for n, steps in gaining
            for point in np.flatnonzero(steps).tolist()
            for step, length in ways[steps[point]]
        )
        walks[progress] = to_go = [_NEVER] * len(open_to)
        for distance, point in reversed(queue):
            to_go[point] = distance
        while queue:
            distance, point = heappop(queue)
            for step, length in open_to[point]:
                if distance + length < to_go[point + step]:
                    to_go[point + step] = further = distance + length
                    heappush(queue, (further, point + step))
    return np.concatenate([walks[n] for n in range(goal)])


@cache
def _ways(columns: int) -> list[list[tuple[int, float]]]:
    """For each set of steps, as `Space.steps` gives it, their offsets and lengths."""
    steps = [(step.up * columns + step.across, step.length) for step in NINE]
    return [[s for n, s in enumerate(steps) if chosen >> n & 1 and s[0]] for chosen in range(512)]
