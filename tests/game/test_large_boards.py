"""The search for large boards against the one for small boards, which the reference checks."""

import json
import random
from dataclasses import replace

import pytest
from courses import RULES, file, load, odd, road_points, sprint
from making import call_of

from paperrace.game.driving import Game
from paperrace.game.race import confirmed
from paperrace.game.rules import CLASSIC, RULE_SETS, VECTOR
from paperrace.lesson.model_lap import model_lap
from paperrace.products.judging import solve as solve_job
from paperrace.solver import search
from paperrace.solver.field import find_race
from paperrace.solver.masks import Masks
from paperrace.solver.search import Solver, solve, solve_for_par


def stretched(data, times, shift=0):
    def moved(own):
        if own and isinstance(own[0], int):
            return [own[0] * times + shift, own[1] * times]
        return [moved(part) for part in own]

    keys = ("size", "outer", "holes", "start", "finish", "starts", "checkpoints")
    return load(data | {key: moved(data[key]) for key in keys})


def answers(game):
    solver = solve(game)
    return solver.pars, find_race(solver), solver.pars[0] and model_lap(solver, 0)


@pytest.mark.parametrize("rules", RULES)
def test_both_searches_give_the_same_laps(rules, monkeypatch):
    games = []
    for seed in range(4, 10):
        chance, track = random.Random(seed), stretched(odd(seed), 3)
        oil = frozenset(point for point in road_points(track) if chance.random() < seed % 2 / 10)
        house = {"choices": chance.choice((5, 9, 25)), "laps": chance.choice((1, 2))}
        games.append(Game(replace(track, oil=oil), replace(RULE_SETS[rules], **house)))
    expected = [answers(game) for game in games]
    monkeypatch.setattr(search, "MOST_DENSE_WORDS", 0)
    assert [answers(game) for game in games] == expected


@pytest.mark.parametrize("rules", [CLASSIC, replace(VECTOR, clean=True)], ids=RULES)
def test_par_is_the_same_on_a_road_that_lies_across_two_words(rules):
    for seed in range(12):
        near, far = (solve(Game(stretched(odd(seed), 1, shift), rules)) for shift in (0, 58))
        assert near.pars == far.pars, seed


def test_a_hasty_par_is_never_too_high_and_is_kept_only_with_its_lap(monkeypatch):
    games = [Game(stretched(odd(seed), 2), VECTOR) for seed in range(12)]
    expected, too_low = [solve(game).pars for game in games], 0
    monkeypatch.setattr(search, "MOST_DENSE_WORDS", 0)
    monkeypatch.setattr(search, "PATIENCES", (0,))
    for game, pars in zip(games, expected, strict=True):
        solver = solve_for_par(game)
        assert solver.pars == pars
        if pars[0]:
            assert confirmed(game, [solver.fastest_lap(0)])[0].turns == pars[0]
            hasty = Solver(Masks(game), patience=0).pars[0]
            assert hasty <= pars[0]
            too_low += hasty < pars[0]
    assert too_low


@pytest.mark.parametrize("rules", RULES)
def test_only_a_large_board_tells_its_progress(rules):
    def told(data):
        steps, files = [], {"track": file(json.dumps(data), "track.json")}
        call = call_of("solve", files, rules=rules, track="track.json")
        solve_job.run(replace(call, progress=lambda *step: steps.append(step)))
        return steps

    long = sprint(size=[90, 7], outer=[[0, 1], [90, 1], [90, 6], [0, 6]], finish=[[89, 6], [89, 1]])
    steps = told(long)
    assert len(steps) > 5
    assert steps == sorted(set(steps))
    assert steps[-1] == (100, 100)
    assert told(sprint()) == []
