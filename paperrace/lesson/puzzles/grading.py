"""A puzzle's grade is how far ahead a driver must look."""

from collections.abc import Sequence
from math import inf

from paperrace.lesson.puzzles.puzzle import GRADES, Puzzle
from paperrace.lesson.puzzles.search import Road, State, is_won


def grade_of(road: Road, puzzle: Puzzle) -> str:
    """Easy if a greedy driver can solve it, and hard if one who looks two moves ahead cannot."""
    for ahead, grade in enumerate(GRADES[:-1], 1):
        if any(_can_solve(road, puzzle, ahead, table) for table in road.distances):
            return grade
    return GRADES[-1]


def _can_solve(road: Road, puzzle: Puzzle, ahead: int, table: Sequence[Sequence[float]]) -> bool:
    """The driver heads for the nearest goal, sees crashes and wins, and is lucky in every tie."""
    bits = {goal: 1 << n for n, goal in enumerate(puzzle.goals)}

    def after(state: State) -> list[State]:
        return [(car, state[1] & ~bits.get(car[0], 0)) for car in road.onward(state[0])]

    def cost(state: State, depth: int) -> tuple[float, float]:
        if is_won(puzzle, state):
            return -1, -depth
        if depth:
            return min((cost(own, depth - 1) for own in after(state)), default=(inf, inf))
        (point, _), left = state
        away = table[road.number[point]]
        goals = [goal for goal, bit in bits.items() if left & bit] or puzzle.goals
        return left.bit_count(), min(away[road.number[goal]] for goal in goals)

    state: State = ((puzzle.point, puzzle.last), sum(bits.values()))
    for move in puzzle.missing:
        costs = {own: cost(own, ahead - 1) for own in after(state)}
        state = next(own for own in costs if own[0][1] == move)
        if costs[state] > min(costs.values()):
            return False
    return True
