"""Par under H1 to H5 and V7, against the known pars and the reference engine."""

import random
from dataclasses import replace

import pytest
import reference
from courses import DATA, RULES, flags, house_pairs, load, odd, ring, road_points, sample

from paperrace.game.driving import Car, Game
from paperrace.game.geometry import Move, Point
from paperrace.game.rules import CLASSIC, RULE_SETS, VECTOR
from paperrace.solver.search import solve

KNOWN = [(name, case) for name, cases in sample("house-rules").items() for case in cases]


@pytest.mark.parametrize(("name", "case"), KNOWN, ids=str)
def test_the_samples_have_their_known_pars(run, name, case):
    options = {key: value for key, value in case.items() if "par" not in key}
    key = "par" if "par" in case else "clean_par"
    laps = run(f"solve --json {flags(options)}", DATA / "tracks" / name).json["laps"]
    assert [lap[key] for lap in laps] == case[key]
    game = reference.Game(sample(name.removesuffix(".json")), **options, clean=key != "par")
    assert all(game.finishes([lap[key.replace("par", "points")]]) for lap in laps)


@pytest.mark.parametrize(("name", "case"), KNOWN[::4], ids=str)
def test_the_reference_has_them_too(name, case):
    options = {key: value for key, value in case.items() if "par" not in key}
    game = reference.Game(sample(name.removesuffix(".json")), **options, clean="par" not in case)
    assert game.par(game.track["starts"][0]) == case.get("par", case.get("clean_par"))[0]


@pytest.mark.parametrize(
    ("rules", "pair"), [(r, pair) for r in RULES for pair in house_pairs(r)], ids=str
)
def test_par_agrees_with_the_reference_under_every_pair(rules, pair):
    chance, found = random.Random(str(pair)), 0
    house = {name: int(pair[name]) for name in ("choices", "laps") if name in pair}
    for _ in range(60):
        data = odd(chance.randrange(10_000))
        oil = [list(p) for p in road_points(load(data)) if "oil" in pair and chance.random() < 0.2]
        data |= {"version": 2, "oil": oil, "gated": "crossing" in pair}
        clean = rules == "vector" and found % 2 == 1
        ours = replace(RULE_SETS[rules], restart="crash" in pair, clean=clean, **house)
        par = reference.Game(data, rules, clean=clean, **house).par(data["starts"][0])
        assert solve(Game(load(data), ours)).pars[0] == par, data
        if (found := found + bool(par)) == 3:
            return
    pytest.fail("too few tracks had a lap")


def test_oil_holds_a_moving_car_only_where_it_lands():
    game = Game(load(ring(version=2, oil=[[13, 3]])), CLASSIC)
    assert game.choices(Car(Point(13, 3), Move(2, 1))) == [(2, 1)]
    assert len(game.choices(Car(Point(13, 3), Move(0, 0)))) == 9
    assert len(game.choices(game.drive(Car(Point(12, 3), Move(2, 0)), Move(2, 0)))) == 9


def test_other_choices_leave_the_first_move_and_the_grass_alone():
    game = Game(load(ring()), replace(VECTOR, choices=5))
    cars = Car(Point(11, 3)), Car(Point(10, 8), Move(1, 0)), Car(Point(12, 3), Move(1, 0))
    assert [len(game.choices(car)) for car in cars] == [3, 8, 5]


def test_one_crossing_is_one_lap_and_only_the_last_is_free_of_walls():
    car = Car(Point(8, 3), Move(2, 0))
    assert Game(load(ring()), replace(VECTOR, laps=3)).drive(car, Move(2, 0)).progress == 1
    game, wild = Game(load(ring()), replace(CLASSIC, laps=2)), Move(3, -3)
    assert game.drive(car, wild).wall
    assert game.finished(game.drive(car._replace(progress=1), wild))
