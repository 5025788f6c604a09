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
_RISE = {
    band_of(7): (0, 0, 0, 1, 1, 2),
    band_of(11): (0, 0, 1, 1, 2, 2),
    band_of(15): (0, 1, 1, 2, 2, 2),
}


def puzzle_set(
    key: tuple[object, ...], age: int, difficulty: str | None, count: int = 6
) -> list[Puzzle]:
    """One page, easiest first, with the kinds and the roads as mixed as they can be."""
    chance, band = Chance("puzzles", *key, band_of(age), difficulty), band_of(age)
    plans, puzzles = chance.shuffled(PLANS), list[Puzzle]()
    for n in range(count):
        grade = difficulty or GRADES[_RISE[band][round(5 * n / max(count - 1, 1))]]
        used = [puzzle.kind for puzzle in puzzles]
        kind = min(chance.shuffled(kinds_for(grade)), key=used.count)
        moves, first = MOVES[band][GRADES.index(grade)], n % len(plans)
        # After its own plan come those that the rest of the page will not use.
        own = [plans[first], *plans[count:], *plans]
        puzzles.append(set_puzzle(kind, grade, moves, own, chance) or spare(kind, grade, moves))
    return sorted(puzzles, key=lambda own: (GRADES.index(own.difficulty), len(own.missing)))


def spare(kind: str, grade: str, moves: int) -> Puzzle:
    """For a seed that runs out of roads. No seed comes into it, so the tests try every case."""
    puzzle = set_puzzle(kind, grade, moves, PLANS, Chance("spare puzzle"))
    if puzzle is None:
        raise RuntimeError(f"there is no {grade} {kind} puzzle of {moves} moves")
    return puzzle
