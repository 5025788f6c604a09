"""The key's lap and trap against the reference engine."""

from itertools import pairwise

import pytest
import reference
import shapely
from courses import RULES, generated

from paperrace.formats.track_file import track_to_json
from paperrace.lesson.debrief import debrief


@pytest.fixture(scope="module", params=[(r, n) for r in RULES for n in range(4)], ids=str)
def lesson(request):
    rules, seed = request.param
    circuit = generated(seed, rules)
    return circuit, debrief(circuit), reference.Game(track_to_json(circuit.track), rules)


def test_the_model_lap_is_in_par(lesson):
    circuit, answers, game = lesson
    assert answers.lap.turns == (circuit.clean_pars or circuit.pars)[0]
    assert game.finishes([answers.lap.points])


def test_the_model_lap_keeps_clearer_of_the_walls_than_the_first_found():
    def close_shaves(track, lap):
        walls = shapely.Polygon(track.outer, track.holes).boundary
        return sum(walls.distance(shapely.LineString(move)) < 0.4 for move in pairwise(lap[:-1]))

    circuits = [generated(seed) for seed in range(12)]
    model = sum(close_shaves(c.track, debrief(c).lap.points) for c in circuits)
    assert 2 * model <= sum(close_shaves(c.track, c.laps[0]) for c in circuits)


def test_braking_begins_with_a_slower_move(lesson):
    circuit, answers, _ = lesson
    speeds = [0, *answers.lap.speeds]
    assert len(answers.brakings) == len(circuit.lie.bends) >= 3
    assert any(braking.turn for braking in answers.brakings)
    for way, turn, before, _ in answers.brakings:
        if way == "brake":
            assert before == speeds[turn - 1] > speeds[turn]


def test_the_trap_is_legal_and_springs_when_the_key_says(lesson):
    _, answers, game = lesson
    turn, move, later = answers.trap
    point, last, progress = answers.lap.trail[turn - 1]
    car = (*point, tuple(last), progress)
    assert move in game.choices(car)
    trapped = game.drive(car, move)
    assert game.on_road(trapped[:2])
    assert game.lasts(trapped) + 1 == later
