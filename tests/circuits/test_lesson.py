"""The key's lap and trap, and the exercises' answers, against the reference engine."""

from itertools import pairwise

import pytest
import reference
import shapely
from courses import RULES, generated

from paperrace.files.track_file import track_to_json
from paperrace.lesson.debrief import debrief
from paperrace.lesson.exercises import exercises


@pytest.fixture(scope="module", params=[(r, n) for r in RULES for n in range(4)], ids=str)
def lesson(request):
    rules, seed = request.param
    circuit = generated(seed, rules)
    return circuit, debrief(circuit), reference.Game(track_to_json(circuit.track), rules)


def car_of(arrow, progress=0):
    return (*arrow.b, tuple(arrow.span), progress)


def test_the_model_lap_is_in_par(lesson):
    circuit, answers, game = lesson
    assert answers.lap.turns == circuit.pars[0]
    assert game.finishes([answers.lap.points])


def test_the_model_lap_keeps_clearer_of_the_walls_than_the_first_found():
    def close_shaves(track, lap):
        walls = shapely.Polygon(track.outer, track.holes).boundary
        return sum(walls.distance(shapely.LineString(move)) < 0.4 for move in pairwise(lap[:-1]))

    circuits = [generated(seed) for seed in range(4)]
    model = sum(close_shaves(c.track, debrief(c).lap.points) for c in circuits)
    assert 2 * model <= sum(close_shaves(c.track, c.laps[0]) for c in circuits)


def test_braking_begins_with_a_slower_move(lesson):
    circuit, answers, game = lesson
    speeds = [0, *answers.lap.speeds]
    assert len(answers.brakings) == len(circuit.lie.bends) >= 3
    assert any(braking.turn for braking in answers.brakings)
    for way, turn, before, _ in answers.brakings:
        if way == "brake":
            assert before == speeds[turn - 1] > speeds[turn]
        if way == "grass":
            assert not game.on_road(tuple(answers.lap.points[turn]))


def test_the_trap_is_legal_and_springs_when_the_key_says(lesson):
    _, answers, game = lesson
    turn, move, later = answers.trap
    point, last, progress = answers.lap.trail[turn - 1]
    car = (*point, tuple(last), progress)
    assert move in game.choices(car)
    trapped = game.drive(car, move)
    assert game.on_road(trapped[:2])
    assert game.lasts(trapped) + 1 == later


def test_the_exercises_have_the_reference_answers(lesson):
    circuit, answers, game = lesson
    choices, changes, total, speed, stopping, three = exercises(circuit.solver, answers.lap)

    car = car_of(choices.arrow, progress=-5 if game.classic else 0)
    ends = {(car[0] + across, car[1] + up) for across, up in game.choices(car)}
    good = {moved[:2] for moved in game.onward(car) if game.on_road(moved[:2])}
    assert (set(choices.nine), set(choices.bad)) == (ends, ends - good)

    for points in (changes.points, total.points):
        for a, b, c in zip(points, points[1:], points[2:], strict=False):
            assert b.to(c) in game.choices((*b, tuple(a.to(b)), 0))
    assert speed.arrow.span in answers.lap.moves

    sums = [part * (abs(part) - 1) // 2 for part in stopping.arrow.span]
    assert list(stopping.arrow.b.to(stopping.points[-1])) == sums

    safe = [game.lasts(car_of(arrow)) is None for arrow in three.arrows]
    assert safe == [n == three.safe for n in range(3)]
