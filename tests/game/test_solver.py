"""The fast solver against the plain reference, shapely, and the known pars."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
import reference
import shapely
from courses import RULES, generated, load, odd, ring, road_points, sample, sprint

from paperrace.formats.track_file import track_to_json
from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Point
from paperrace.game.rules import CLASSIC, RULE_SETS, Rules
from paperrace.solver import search
from paperrace.solver.field import find_race
from paperrace.solver.search import solve

EXPECTED = sample("expected")


def solver_of(data, rules):
    return solve(Game(load(data), RULE_SETS[rules]))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples_have_their_known_pars(name, rules):
    solver, game = solver_of(sample(name), rules), reference.Game(sample(name), rules)
    assert list(solver.pars) == EXPECTED[name][rules]
    for n, par in enumerate(solver.pars):
        lap = solver.fastest_lap(n)
        assert lap is None if par is None else len(lap) == par + 1 and game.finishes([lap])


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", ["box", "blocked"])
def test_the_reference_has_the_known_pars_too(name, rules):
    data = sample(name)
    assert reference.Game(data, rules).par(data["starts"][0]) == EXPECTED[name][rules][0]


@pytest.mark.parametrize("rules", RULES)
def test_par_agrees_with_the_reference_on_odd_tracks(rules):
    found = set()
    for seed in range(60 if rules == "classic" else 25):
        data = odd(seed)
        pars = reference.Game(data, rules).pars()
        assert list(solver_of(data, rules).pars) == pars, seed
        found.update(pars)
    assert len(found) > 8


@pytest.mark.parametrize(("rules", "width"), [("classic", 5), ("classic", 3), ("vector", 5)])
def test_par_agrees_with_the_reference_on_a_generated_track(rules, width):
    circuit = generated("reference", rules, width=width)
    data = track_to_json(circuit.track)
    assert reference.Game(data, rules).par(data["starts"][0]) == circuit.pars[0]


def refereed(game, car):
    moved = (game.drive(car, move) for move in game.choices(car))
    return [own for own in moved if isinstance(own, Car)]


def par_by_the_referee(game, start):
    """Many cars may choose the same move, which need be driven only once."""
    level, seen, driven = {Car(start)}, set(), set()
    for par in range(1, 200):
        new = {(car.point, car.progress, move): car for car in level for move in game.choices(car)}
        moved = (game.drive(new[own], own[2]) for own in new.keys() - driven)
        level = {car for car in moved if isinstance(car, Car)} - seen
        driven |= new.keys()
        if any(map(game.finished, level)):
            return par
        seen |= level
    return None


SWITCHES = ("walls_crash", "cars_crash", "starts_forward", "gates", "margin_ranks", "clean")


@pytest.mark.parametrize("switches", list(product((False, True), repeat=len(SWITCHES))), ids=str)
def test_the_solver_models_every_mix_of_the_rules(switches, monkeypatch):
    chance = random.Random(str(switches))
    more = {"choices": chance.choice((5, 9, 25)), "laps": chance.choice((1, 1, 2, 3))}
    rules = replace(CLASSIC, **dict(zip(SWITCHES, switches, strict=True)), **more)
    for _ in range(50):
        track = load(odd(chance.randrange(1000)))
        oil = frozenset(point for point in road_points(track) if chance.random() < 0.12)
        game = Game(replace(track, oil=oil, gated=chance.random() < 0.3), rules)
        par = par_by_the_referee(game, track.starts[0])
        assert solve(game).pars[0] == par
        with monkeypatch.context() as patch:
            patch.setattr(search, "MOST_DENSE_WORDS", 0)
            assert solve(game).pars[0] == par
        if par:
            return
    pytest.fail("no track had a lap")


def test_that_mix_leaves_out_no_field():
    assert set(vars(CLASSIC)) == {*SWITCHES, "choices", "laps", "name", "restart"}


@pytest.mark.parametrize("base", [Rules, Game])
def test_rules_cannot_be_changed_behind_the_solvers_back(base):
    with pytest.raises(TypeError, match="add a field"):
        type("Faster", (base,), {})
    with pytest.raises(ValueError, match="no model"):
        replace(CLASSIC, choices=49)


def counts(first, onward, finished, depth):
    """The number of ways to make 1, 2, ... moves."""
    ways, totals = Counter([first]), []
    for _ in range(depth):
        following = Counter()
        for car, count in ways.items():
            for moved in () if finished(car) else onward(car):
                following[moved] += count
        ways = following
        totals.append(ways.total())
    return totals


@pytest.mark.parametrize("rules", RULES)
def test_move_counts_per_depth_agree_with_the_reference(rules):
    for seed in range(100, 120):
        data = odd(seed)
        solver, game = solver_of(data, rules), reference.Game(data, rules)
        start, finished = data["starts"][0], solver.game.finished
        expected = counts((*start, None, 0), game.onward, lambda c, g=game: c[3] == g.goal, 6)
        assert counts(Car(Point(*start)), solver.onward, finished, 6) == expected, seed
        assert (
            counts(Car(Point(*start)), partial(refereed, solver.game), finished, 6) == expected
        ), seed


def test_road_and_walls_agree_with_shapely():
    for seed in range(40):
        chance, track = random.Random(seed), load(odd(seed))
        road = shapely.Polygon(track.outer, track.holes)
        points = [Point(x, y) for x in range(track.size[0] + 1) for y in range(track.size[1] + 1)]
        assert {p for p in points if road.contains(shapely.Point(p))} == set(road_points(track))
        for _ in range(150):
            origin, end = chance.sample(points, 2)
            touches = road.boundary.intersects(shapely.LineString([origin, end]))
            assert (track.first_touch(origin, end) is not None) == touches


@pytest.mark.parametrize("rules", RULES)
def test_there_is_no_speed_cap_on_a_board_of_several_words(rules):
    data = sprint(
        size=[200, 4],
        outer=[[0, 0], [200, 0], [200, 4], [0, 4]],
        start=[[1, 4], [1, 0]],
        finish=[[199, 4], [199, 0]],
        starts=[[1, 2]],
    )
    # 1 + 2 + ... + 19 = 190 falls short of the 199 squares.
    assert solver_of(data, rules).pars == (20,)


def test_a_start_behind_the_finish_line_has_a_short_lap():
    data = ring(start=ring()["finish"], finish=ring()["start"], starts=[[9, 3]])
    assert solver_of(data, "classic").pars == (2,)


def test_the_search_ends_when_only_another_part_of_the_road_has_laps():
    # Islands that touch the wall are not valid, so a slit too thin for any move walls the car in.
    outer = [[1, 1], [21, 1], [21, 8], [25, 9], [25, 6], [29, 6], [29, 12], [23, 9], [21, 9]]
    data = ring(
        size=[30, 16],
        outer=[*outer, [21, 15], [1, 15]],
        start=[[27, 9], [27, 6]],
        starts=[[27, 7]],
    )
    assert list(solver_of(data, "classic").pars) == reference.Game(data, "classic").pars()


@pytest.mark.parametrize("rules", RULES)
def test_a_race_for_all_squeezes_through_a_gap_of_one_point(rules):
    data = ring(
        holes=[[[6, 6], [16, 6], [19, 8], [16, 10], [6, 10]]], checkpoints=[[[19, 8], [21, 8]]]
    )
    laps = find_race(solver_of(data, rules))
    assert len(laps) == 4
    assert reference.Game(data, rules).finishes(laps)


def test_there_is_no_race_without_a_lap():
    assert find_race(solve(Game(load(sample("blocked")), CLASSIC))) is None


def test_one_move_counts_two_checkpoints_only_in_their_order():
    near, far = [[5, 6], [5, 1]], [[6, 6], [6, 1]]
    courses = [sprint(checkpoints=lines) for lines in ([near, far], [far, near])]
    pars = [list(solver_of(data, "vector").pars) for data in courses]
    assert pars == [reference.Game(data, "vector").pars() for data in courses]
    assert pars[0] < pars[1]
