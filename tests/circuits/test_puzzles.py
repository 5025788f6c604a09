"""Each puzzle is solved again from its JSON, by the reference engine's walls and brute force."""

import json
import pickle
from functools import cache
from itertools import accumulate, pairwise, product
from math import dist, gcd

import pytest
import reference
import shapely

from paperrace.chance import Chance
from paperrace.circuits.slopes import STEPS
from paperrace.lesson import puzzles
from paperrace.lesson.puzzles import GRADES, MOVES, puzzle_set, spare
from paperrace.lesson.puzzles.kinds import KINDS, kinds_for
from paperrace.lesson.puzzles.roads import PLANS, little_road

PAGES = [(8, None), (12, None), (16, None), (9, "easy"), (12, "medium"), (10, "hard")]


@cache
def page(age, difficulty):
    return puzzle_set(("test", 1), age, difficulty)


def every_puzzle():
    return [json.loads(json.dumps(own.as_json())) for asked in PAGES for own in page(*asked)]


def walls_of(puzzle):
    game = reference.Game({**puzzle, "finish": None}, "classic")
    return lambda p, q: not game.touches(p, q)


def steps(point, last, allowed):
    moves = [(last[0] + a, last[1] + b) for a, b in reference.NINE]
    ends = [((point[0] + a, point[1] + b), (a, b)) for a, b in moves]
    return [(end, move) for end, move in ends if allowed(point, end)]


def goals_of(puzzle):
    return {tuple(goal) for goal in puzzle.get("flags") or [puzzle["target"]]}


def wins(puzzle, trail, last):
    if puzzle["kind"] == "flags":
        return goals_of(puzzle) <= set(trail)
    onward = {"reach": last, "garage": (0, 0)}.get(puzzle["kind"]) or puzzle["next"]
    near = all(abs(a - b) <= 1 for a, b in zip(onward, last, strict=True))
    return near and trail[-1] in goals_of(puzzle)


def answers(puzzle, allowed):
    """Every winning list of moves that is no longer than the solution."""
    onward = cache(lambda point, last: steps(point, last, allowed))
    drives, found = [((tuple(puzzle["point"]),), tuple(puzzle["last"]))], []
    for _ in puzzle["solution"]:
        drives = [((*t, end), move) for t, last in drives for end, move in onward(t[-1], last)]
        found += [trail for trail, last in drives if wins(puzzle, trail, last)]
    return [[[q[0] - p[0], q[1] - p[1]] for p, q in pairwise(trail)] for trail in found]


def greedy_wins(puzzle):
    """Whether any run of safe moves, each to a flag or else nearest to a goal, solves it."""
    allowed, drives = walls_of(puzzle), [((tuple(puzzle["point"]),), tuple(puzzle["last"]))]
    for _ in puzzle["solution"]:
        before, drives = drives, []
        for trail, last in before:
            costs = {}
            for end, move in steps(trail[-1], last, allowed):
                left = goals_of(puzzle) - {*trail, end}
                away = min(dist(end, goal) for goal in left or goals_of(puzzle))
                costs[(*trail, end), move] = len(left), round(away * bool(left), 6)
            drives += [drive for drive in costs if costs[drive] == min(costs.values())]
    return any(wins(puzzle, *drive) for drive in drives)


def test_each_has_exactly_one_answer():
    assert {puzzle["kind"] for puzzle in every_puzzle()} == set(KINDS)
    for puzzle in every_puzzle():
        assert answers(puzzle, walls_of(puzzle)) == [puzzle["solution"]]


def test_no_answer_hangs_on_a_graze():
    for puzzle in every_puzzle():
        road = shapely.Polygon(puzzle["outer"], puzzle["holes"])
        wide, game = road.buffer(0.29), reference.Game({**puzzle, "finish": None}, "classic")
        shapely.prepare(wide)

        def lenient(p, q, wide=wide, game=game):
            return game.on_road(q) and (p == q or wide.covers(shapely.LineString([p, q])))

        assert answers(puzzle, cache(lenient)) == [puzzle["solution"]]
        moves = [puzzle["last"], *puzzle["solution"], puzzle.get("next", (0, 0))]
        tail = complex(*puzzle["point"]) - complex(*puzzle["last"])
        trail = accumulate((complex(*move) for move in moves), initial=tail)
        assert road.buffer(-0.29).contains(shapely.LineString([(p.real, p.imag) for p in trail]))


def test_a_greedy_driver_fails_all_but_the_easy_ones():
    solved = {grade: [] for grade in GRADES}
    for puzzle in every_puzzle():
        solved[puzzle["difficulty"]].append(greedy_wins(puzzle))
    assert set(solved["medium"]) == set(solved["hard"]) == {False}
    # The rest fall to a driver who measures along the road.
    assert sum(solved["easy"]) > len(solved["easy"]) / 2


@pytest.mark.parametrize(("age", "difficulty"), PAGES)
def test_a_page_mixes_kinds_and_roads_and_rises(age, difficulty):
    own = page(age, difficulty)
    grades = [puzzle.difficulty for puzzle in own]
    assert len({puzzle.track for puzzle in own}) == len(own) == 6
    assert len({puzzle.kind for puzzle in own}) >= 3
    assert grades == sorted(grades, key=GRADES.index)
    assert set(grades) == ({difficulty} if difficulty else set(GRADES))
    assert pickle.loads(pickle.dumps(own)) == own


def test_the_key_fixes_the_page():
    assert puzzle_set(("test", 1), 9, "easy") == page(9, "easy")
    assert not set(puzzle_set(("test", 2), 9, "easy", 4)) & set(page(9, "easy"))


def test_reach_has_the_promised_keys():
    keys = {"kind", "difficulty", "size", "outer", "holes", "point", "last", "target", "solution"}
    assert {frozenset(p) for p in every_puzzle() if p["kind"] == "reach"} == {frozenset(keys)}


def test_a_seed_that_runs_out_of_roads_gets_a_spare(monkeypatch):
    for grade, moves in {pair for own in MOVES.values() for pair in zip(GRADES, own, strict=True)}:
        assert all(spare(kind, grade, moves).difficulty == grade for kind in kinds_for(grade))
    real = puzzles.set_puzzle
    monkeypatch.setattr(puzzles, "set_puzzle", lambda *a: real(*a) if a[3] is PLANS else None)
    assert len({puzzle.kind for puzzle in puzzle_set(("unlucky",), 8, "easy", 3)}) == 3


def test_roads_are_sound_and_leave_no_point_in_doubt():
    for plan, n in product(PLANS, range(60)):
        track = little_road(plan, Chance(n))
        assert shapely.Polygon(track.outer, track.holes).is_valid
        assert all(0 < x < track.size[0] and 0 < y < track.size[1] for x, y in track.outer)
        spans = [wall.span for wall in track.walls]
        assert all((a // gcd(a, b), b // gcd(a, b)) in STEPS for a, b in spans), plan
