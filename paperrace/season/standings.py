"""Points and standings: rules L3 and L4."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from paperrace.season.record import Round

POINTS = (10, 7, 5, 4, 3, 2, 2, 2)  # by rank
POINTS_WITH_NO_RANK = 1
ROUNDS_BEFORE_ONE_IS_LEFT_OUT = 3


class Standing(NamedTuple):
    driver: int
    scores: tuple[int, ...]  # round by round
    left_out: int | None  # the index of the score that does not count
    total: int
    rank: int


def standings_after(rounds: Sequence[Round], drivers: int) -> list[Standing]:
    """Return the standing of each of so many drivers, the best first."""
    scores_by_round = [_scores_of(raced) for raced in rounds]
    unranked = []
    for driver in range(drivers):
        scores = tuple(by_driver.get(driver, 0) for by_driver in scores_by_round)
        total, left_out = sum(scores), None
        if len(scores) >= ROUNDS_BEFORE_ONE_IS_LEFT_OUT:
            left_out = scores.index(min(scores))
            total -= min(scores)
        unranked.append(Standing(driver, scores, left_out, total, 0))
    totals = sorted(standing.total for standing in unranked)
    ranked = [
        standing._replace(rank=1 + drivers - bisect_right(totals, standing.total))
        for standing in unranked
    ]
    return sorted(ranked, key=lambda standing: standing.rank)


def ranks_gained(rounds: Sequence[Round], drivers: int) -> dict[int, int]:
    """Return how many ranks each driver rose by in the last round. A fall is negative."""
    if len(rounds) < 2:
        return dict.fromkeys(range(drivers), 0)
    before = {standing.driver: standing.rank for standing in standings_after(rounds[:-1], drivers)}
    after = standings_after(rounds, drivers)
    return {standing.driver: before[standing.driver] - standing.rank for standing in after}


def _scores_of(raced: Round) -> dict[int, int]:
    return {
        finish.driver: POINTS[finish.rank - 1] if finish.rank else POINTS_WITH_NO_RANK
        for finish in raced.finishes
    }
