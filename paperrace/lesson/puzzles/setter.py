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
from paperrace.lesson.puzzles.roads import RoadPlan, little_road
from paperrace.lesson.puzzles.search import Motion, RoadSearch

MOST_ROADS = 40
MOST_STARTS = 6  # on each road
MOST_DRAFTS = 40  # from each start
MOST_PROOFS = 4  # among those drafts
LONGEST_REACH = 5  # moves; a farther point can nearly always be reached in several ways
WALL_ROOM = 0.85  # squares from a wall, for the drawing of a car or a goal
LUCK = 4  # squares that chance may add to a drive's length, when drives are ranked
# Long enough to show behind the car, and short enough to count.
_LAST_MOVES = [
    Move(across, up)
    for across in range(-3, 4)
    for up in range(-3, 4)
    if 4 <= across**2 + up**2 <= 10
]


def set_puzzle(
    kind: str, grade: str, moves: int, plans: Sequence[RoadPlan], chance: Chance
) -> Puzzle | None:
    """Return a puzzle on a road of the first plan that yields one."""
    if kind == "reach":
        moves = min(moves, LONGEST_REACH)
    for n in range(MOST_ROADS):
        search = RoadSearch(little_road(plans[n % len(plans)], chance))
        for start in islice(_starts(search, chance), MOST_STARTS):
            drafts = islice(_drafts(search, start, kind, moves, chance), MOST_DRAFTS)
            tidy = (draft for draft in drafts if _is_tidy(search, draft))
            of_grade = (draft for draft in tidy if grade_of(search, draft) == grade)
            for puzzle in islice(of_grade, MOST_PROOFS):
                if search.has_one_answer(puzzle):
                    return replace(puzzle, difficulty=grade)
    return None


def _starts(search: RoadSearch, chance: Chance) -> Iterator[Motion]:
    """Yield cars that have just left a far end of the road, so that most of it lies ahead."""
    remoteness = dict(zip(search.points, map(max, search.road_distances), strict=True))
    remotest_first = sorted(search.points, key=lambda point: -remoteness[point])
    for tail in chance.shuffled(remotest_first[: len(remotest_first) // 2]):
        last = chance.pick(_LAST_MOVES)
        point = tail.after(last)
        heads_inward = point in remoteness and remoteness[point] < remoteness[tail]
        if (
            heads_inward
            and search.distance_to_wall(point) >= WALL_ROOM
            and search.is_clear((tail, point))
        ):
            yield point, last


def _drafts(
    search: RoadSearch, start: Motion, kind: str, moves: int, chance: Chance
) -> Iterator[Puzzle]:
    """Yield puzzles from drives that nothing as short can replace, the farther mostly first."""
    point, last = start
    levels = list(search.levels(start, moves))
    arrivals = Counter(end for level in levels for (end, _), _ in level)
    from_start = search.road_distances[search.index[point]]
    drives = []
    for ((end, _), _), (count, drive) in levels[-1].items():
        if count > 1 and kind != "flags":  # Flags on the way can still single out one drive.
            continue
        if arrivals[end] > 1 and kind == "reach":  # There the speed at the goal is free.
            continue
        drives.append((from_start[search.index[end]] + LUCK * chance.share(), drive))
    for _, drive in sorted(drives, reverse=True):
        trail = list(accumulate(drive, Point.after, initial=point))
        if goal := KINDS[kind](trail, chance):
            yield Puzzle(kind, search.track, point, last, goal.points, drive, goal.onward)


def _is_tidy(search: RoadSearch, puzzle: Puzzle) -> bool:
    """Whether the trail is clear of walls, of itself and of the car, and its changes vary."""
    tail = Point(puzzle.point.x - puzzle.last.across, puzzle.point.y - puzzle.last.up)
    trail = [tail, *puzzle.trail]
    changes = {move.change_from(last) for last, move in pairwise((puzzle.last, *puzzle.missing))}
    return (
        REST not in puzzle.missing
        and len(changes) > 1
        and all(
            puzzle.point.to(goal).length >= 3 and search.distance_to_wall(goal) >= WALL_ROOM
            for goal in puzzle.goals
        )
        and search.is_clear(trail)
        and shapely.LineString(trail).is_simple
    )
