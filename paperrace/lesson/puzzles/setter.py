"""Setting one puzzle: drives are tried until one has the only answer, and the right grade."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise

import shapely

from paperrace.chance import Chance
from paperrace.game.geometry import REST, Move, Point
from paperrace.lesson.puzzles.grading import grade_of
from paperrace.lesson.puzzles.kinds import KINDS
from paperrace.lesson.puzzles.puzzle import Puzzle
from paperrace.lesson.puzzles.roads import Plan, little_road
from paperrace.lesson.puzzles.search import Car, Road

ROADS, STARTS, DRIVES, PROOFS = 40, 6, 40, 4  # the most to try: in all, on a road, from a start
LONGEST_REACH = 5  # moves; a farther point can nearly always be reached in several ways
ROOM = 0.85  # squares from a wall, for the drawing of a car or a goal
# Long enough to show behind the car, and short enough to count.
_LASTS = [Move(a, b) for a in range(-3, 4) for b in range(-3, 4) if 4 <= a * a + b * b <= 10]


def set_puzzle(
    kind: str, grade: str, moves: int, plans: Sequence[Plan], chance: Chance
) -> Puzzle | None:
    """On a road of the first plan that yields one."""
    moves = min(moves, LONGEST_REACH) if kind == "reach" else moves
    for n in range(ROADS):
        road = Road(little_road(plans[n % len(plans)], chance))
        for car in islice(_starts(road, chance), STARTS):
            drafts = islice(_drafts(road, car, kind, moves, chance), DRIVES)
            graded = (own for own in drafts if _is_tidy(road, own) and grade_of(road, own) == grade)
            for puzzle in islice(graded, PROOFS):
                if road.has_one_answer(puzzle):
                    return replace(puzzle, difficulty=grade)
    return None


def _starts(road: Road, chance: Chance) -> Iterator[Car]:
    """Cars that have just left a far end of the road, so that most of it lies ahead."""
    away = dict(zip(road.points, map(max, road.distances[-1]), strict=True))
    ends = sorted(road.points, key=lambda point: -away[point])[: len(road.points) // 2]
    for tail in chance.shuffled(ends):
        last = chance.pick(_LASTS)
        point = tail.after(last)
        inward = away.get(point, away[tail]) < away[tail]
        if inward and road.room_at(point) >= ROOM and road.is_clear((tail, point)):
            yield point, last


def _drafts(road: Road, car: Car, kind: str, moves: int, chance: Chance) -> Iterator[Puzzle]:
    """From drives that nothing shorter or as short can replace, the farther ones mostly first."""
    *earlier, level = road.levels(car, moves)
    arrivals = Counter(own[0] for step in (*earlier, level) for own, _ in step)
    away = road.distances[-1][road.number[car[0]]]
    drives = [
        (away[road.number[end]] + 4 * chance.share(), drive)
        for ((end, _), _), (count, drive) in level.items()
        if (count == 1 or kind == "flags") and (arrivals[end] == 1 or kind != "reach")
    ]
    for _, drive in sorted(drives, reverse=True):
        trail = list(accumulate(drive, Point.after, initial=car[0]))
        if goal := KINDS[kind](trail, chance):
            yield Puzzle(kind, road.track, *car, goal.points, drive, goal.onward)


def _is_tidy(road: Road, puzzle: Puzzle) -> bool:
    """Its trail is clear of the walls, of itself and of the car, and is not one change repeated."""
    (x, y), (across, up) = puzzle.point, puzzle.last
    trail = [Point(x - across, y - up), *puzzle.trail]
    changes = {b.change_from(a) for a, b in pairwise((puzzle.last, *puzzle.missing))}
    return (
        REST not in puzzle.missing
        and len(changes) > 1
        and all(
            puzzle.point.to(goal).length >= 3 and road.room_at(goal) >= ROOM
            for goal in puzzle.goals
        )
        and road.is_clear(trail)
        and shapely.LineString(trail).is_simple
    )
