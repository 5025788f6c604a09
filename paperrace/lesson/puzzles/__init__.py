"""Solo puzzles, each with exactly one solution."""

from paperrace.chance import Chance
from paperrace.language import band_of
from paperrace.lesson.puzzles.kinds import kinds_for
from paperrace.lesson.puzzles.puzzle import GRADES, Puzzle
from paperrace.lesson.puzzles.roads import PLANS
from paperrace.lesson.puzzles.setter import set_puzzle

__all__ = ["GRADES", "Puzzle", "puzzle_set"]

# For each band of ages: the moves in a puzzle of each grade, and the grades down a rising page.
MOVES = {band_of(7): (3, 4, 5), band_of(11): (3, 5, 6), band_of(15): (4, 5, 6)}
_RISING_GRADES = {
    band_of(7): ("easy", "easy", "easy", "medium", "medium", "hard"),
    band_of(11): ("easy", "easy", "medium", "medium", "hard", "hard"),
    band_of(15): ("easy", "medium", "medium", "hard", "hard", "hard"),
}


def puzzle_set(
    key: tuple[object, ...], age: int, difficulty: str | None, count: int = 6
) -> list[Puzzle]:
    """Set one page, easiest first, with the kinds and the roads as mixed as they can be."""
    band = band_of(age)
    chance = Chance("puzzles", *key, band, difficulty)
    plans = chance.shuffled(PLANS)
    puzzles: list[Puzzle] = []
    for n in range(count):
        grade = difficulty or _rising_grade(band, n, count)
        kinds_used = [puzzle.kind for puzzle in puzzles]
        kind = min(chance.shuffled(kinds_for(grade)), key=kinds_used.count)
        moves = MOVES[band][GRADES.index(grade)]
        # After the puzzle's first plan come those that the rest of the page will not use.
        plans_to_try = [plans[n % len(plans)], *plans[count:], *plans]
        puzzle = set_puzzle(kind, grade, moves, plans_to_try, chance)
        puzzles.append(puzzle or spare(kind, grade, moves))
    return sorted(
        puzzles, key=lambda puzzle: (GRADES.index(puzzle.difficulty), len(puzzle.missing))
    )


def _rising_grade(band: str, n: int, count: int) -> str:
    """Return the grade of puzzle `n`, counted from 0, on a rising page of `count`."""
    grades = _RISING_GRADES[band]
    return grades[round((len(grades) - 1) * n / max(count - 1, 1))]


def spare(kind: str, grade: str, moves: int) -> Puzzle:
    """Return the fixed puzzle that stands in when a seed runs out of roads.

    No seed comes into it, so the tests try every case.
    """
    puzzle = set_puzzle(kind, grade, moves, PLANS, Chance("spare puzzle"))
    if puzzle is None:
        raise RuntimeError(f"there is no {grade} {kind} puzzle of {moves} moves")
    return puzzle
