"""Whole races, the classification, and the look back from a crash."""

import random
from dataclasses import replace

import pytest
import reference
from courses import RULES, load, odd, ring, road_points, sprint

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Move, Point
from paperrace.game.race import Entry, play
from paperrace.game.rules import CLASSIC, RULE_SETS, VECTOR
from paperrace.solver.foresight import last_rescue, moves_until_off
from paperrace.solver.search import solve

# Road up to the edge of the board, so that a fast car is left with no choice.
FIELD = ring(outer=[[0, 0], [22, 0], [22, 16], [0, 16]], holes=[])


def race(rules, *cars):
    starts = rules.track.starts
    entries = [
        Entry(f"car {n}", starts[n], tuple(Move(*m) for m in moves)) for n, moves in enumerate(cars)
    ]
    return play(rules, entries)


def straight(*speeds):
    return [(speed, 0) for speed in speeds]


def test_cars_that_finish_in_one_round_share_their_rank():
    cars = straight(1, 2, 3, 4), straight(1, 2, 2, 2, 2), straight(1, 2, 3, 3), straight(1)
    results = race(Game(load(sprint()), CLASSIC), *cars)
    assert [(r.rank, r.status) for r in results] == [
        *((1, "finished"), (3, "finished"), (1, "finished"), (None, "running"))
    ]


def test_under_vector_the_car_farthest_beyond_the_line_ranks_first():
    cars = straight(1, 2, 3, 3), straight(1, 2, 3, 4), straight(1, 2, 3, 3), straight(1, 2, 2, 3, 4)
    assert [r.rank for r in race(Game(load(sprint()), VECTOR), *cars)] == [2, 1, 2, 4]


def test_a_car_holds_its_start_point_until_it_moves():
    first, second = race(Game(load(sprint()), CLASSIC), [(0, 1)], [(1, 0)])
    assert (first.status, first.log[0].crash, second.status) == ("out", (1, 3, False), "running")


def test_a_point_that_was_left_is_free():
    results = race(Game(load(sprint()), CLASSIC), [(1, 0)], [(0, -1)])
    assert [r.status for r in results] == ["running", "running"]


def test_a_running_car_keeps_its_point_and_an_illegal_one_does_not():
    rules, follower = Game(load(sprint()), CLASSIC), [(0, 0), (0, 0), (1, -1)]
    assert race(rules, [(1, 0)], follower)[1].status == "out"
    left, passed = race(rules, [(1, 0), (5, 5)], follower)
    assert (left.status, left.turns, left.refused.move) == ("illegal", 1, (5, 5))
    assert passed.status == "running"


def test_the_classification_counts_the_crashing_move():
    (car,) = race(Game(load(sprint()), CLASSIC), [(1, 1), (2, 1), (2, 2), (1, 1)])
    assert (car.status, car.turns) == ("out", 3)
    assert car.distance == pytest.approx(2**0.5 + 5**0.5 + 8**0.5)
    assert car.average_speed == pytest.approx(car.distance / 3)
    assert car.speed == car.max_speed == pytest.approx(8**0.5)


def reckless(game, start, chance):
    """Moves by a driver who minds neither walls nor cars, and now and then miscounts."""
    car, moves = (*start, None, 0), []
    for _ in range(chance.randrange(20)):
        if not (car and car[3] < game.goal and (choices := game.choices(car))):
            break
        moves.append(max(chance.choices(choices, k=2)))
        car = game.drive(car, moves[-1]) or (game.restart and (*car[:2], (0, 0), car[3]))
    return moves if chance.random() < 0.9 else [*moves[:2], (9, 9)]


def test_a_restart_takes_the_move_back_and_misses_two_rounds():
    rules = Game(load(sprint()), replace(CLASSIC, restart=True))
    crashing = [(1, 0), (1, -1), (1, 0), (2, 0), (3, 0), (3, 0)]
    first, second = race(rules, crashing, [(0, 0), (0, 0), (1, -1), (1, 0)])
    assert [turn.round for turn in first.log] == [1, 2, 5, 6, 7, 8]
    assert (first.status, first.turns, first.distance, first.max_speed) == ("finished", 8, 10, 3)
    # The waiting car keeps its point, so the other hits it.
    assert ([t.round for t in second.crashes], second.turns, second.distance) == ([3], 6, 1)


def test_random_races_with_restarts_agree_with_the_reference():
    again = 0
    for seed in range(200):
        chance, data = random.Random(seed), (odd(seed), sprint(), ring())[seed % 3]
        choices, oil = chance.choice((5, 9, 25)), chance.sample(road_points(load(data)), 3)
        data |= {"version": 2, "oil": [list(point) for point in oil]}
        game = reference.Game(data, "classic", "restart", choices)
        moves = [reckless(game, start, chance) for start in data["starts"]]
        results = race(Game(load(data), replace(CLASSIC, restart=True, choices=choices)), *moves)
        expected = game.race(list(map(tuple, data["starts"])), moves)
        assert [(r.status, r.turns, r.rank) for r in results] == expected, seed
        again += sum(len(r.crashes) > 1 or bool(r.crashes and r.rank) for r in results)
    assert again > 50


@pytest.mark.parametrize("rules", RULES)
def test_random_races_agree_with_the_reference(rules):
    statuses = set()
    for seed in range(150):
        chance, data = random.Random(seed), (odd(seed), sprint(), FIELD)[seed % 3]
        game = reference.Game(data, rules)
        moves = [reckless(game, start, chance) for start in data["starts"]]
        results = race(Game(load(data), RULE_SETS[rules]), *moves)
        expected = game.race(list(map(tuple, data["starts"])), moves)
        assert [(r.status, r.turns, r.rank) for r in results] == expected, seed
        statuses |= {r.status for r in results}
    assert statuses == {"finished", "out", "running", "illegal"}


def test_the_last_rescue_is_the_last_turn_with_a_safe_move():
    solver = solve(Game(load(ring()), CLASSIC))
    (crashed,) = race(solver.game, straight(1, 2, 3, 4))
    # After 1 + 2 + 3 the car is 4 from the wall: 2 and then 1 stops it in time.
    assert last_rescue(solver, crashed.log) == (4, (2, 0), (17, 2))
    (crashed,) = race(solver.game, straight(1, 2, 3, 3, 2))
    assert last_rescue(solver, crashed.log).turn == 4


@pytest.mark.parametrize("rules", RULES)
def test_doom_agrees_with_the_reference(rules):
    data = ring(checkpoints=[[[16, 8], [21, 8]]])
    solver, game = solve(Game(load(data), RULE_SETS[rules])), reference.Game(data, rules)
    chance, seen = random.Random(1), set()
    for point in chance.sample(road_points(solver.game.track), 120):
        last = Move(chance.randint(-4, 4), chance.randint(-4, 4))
        lasts = game.lasts((*point, tuple(last), 0))
        seen.add(lasts)
        expected = None if lasts is None else lasts + 1
        assert moves_until_off(solver, Car(Point(*point), last)) == expected
    assert {None, 0, 1} <= seen
