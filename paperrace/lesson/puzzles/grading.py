"""A puzzle's grade is how far ahead a driver must look."""

from math import inf

from paperrace.lesson.puzzles.puzzle import Puzzle
from paperrace.lesson.puzzles.search import Distances, RoadSearch, State, goal_bits, is_won


def grade_of(search: RoadSearch, puzzle: Puzzle) -> str:
    """Return easy if a look at the next move solves it, medium if a look at two does, else hard."""
    for foresight, grade in ((1, "easy"), (2, "medium")):
        for distances in (search.straight_distances, search.road_distances):
            if _can_solve(search, puzzle, foresight, distances):
                return grade
    return "hard"


def _can_solve(search: RoadSearch, puzzle: Puzzle, foresight: int, distances: Distances) -> bool:
    """Whether a driver who looks `foresight` moves ahead would drive the solution.

    The driver heads for the nearest goal, sees crashes and wins, and is lucky in every tie.
    """
    bits = goal_bits(puzzle.goals)

    def states_after(state: State) -> list[State]:
        motion, goals_left = state
        return [
            ((point, move), goals_left & ~bits.get(point, 0))
            for point, move in search.choices(motion)
        ]

    def cost(state: State, depth: int) -> tuple[float, float]:
        """Return the goals left and the distance to the nearest, after `depth` best moves."""
        if is_won(puzzle, state):
            return -1, -depth  # less than any other, and the sooner the less
        if depth:
            costs = (cost(after, depth - 1) for after in states_after(state))
            return min(costs, default=(inf, inf))
        (point, _), goals_left = state
        from_car = distances[search.index[point]]
        goals = [goal for goal, bit in bits.items() if goals_left & bit] or puzzle.goals
        return goals_left.bit_count(), min(from_car[search.index[goal]] for goal in goals)

    state: State = ((puzzle.point, puzzle.last), sum(bits.values()))
    for move in puzzle.missing:
        by_move = {last: ((point, last), left) for (point, last), left in states_after(state)}
        costs = {choice: cost(after, foresight - 1) for choice, after in by_move.items()}
        if costs[move] > min(costs.values()):
            return False
        state = by_move[move]
    return True
