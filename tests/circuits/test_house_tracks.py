"""Generated tracks under house rules."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from courses import RULES, house_pairs
from making import layout_of, study_of
from promises import broken, game_of, keeps_to_the_route, patches_of

from paperrace.circuits.proof import Proof
from paperrace.game.driving import Game
from paperrace.lesson.debrief import debrief
from paperrace.solver.search import solve


@cache
def made(seed, **options):
    layout = layout_of(seed=seed, paper="a4", **options)
    circuit = study_of(layout).circuit
    assert broken(circuit, layout.spec.track.request(4, circuit.grade)) == []
    return circuit


@pytest.mark.parametrize(
    ("rules", "pair"), [(r, pair) for r in RULES for pair in house_pairs(r)], ids=str
)
def test_every_pair_keeps_the_promises(rules, pair):
    circuit = made("pair", rules=rules, **pair)
    assert game_of(circuit.track, circuit.game.rules).finishes([debrief(circuit).lap.points])
    # Printed again, it is graded afresh.
    assert Proof(circuit.track, circuit.game.rules, 4).crash_rate == circuit.crash_rate


@pytest.mark.parametrize("options", [{"oil": 1}, {"crossing": True}], ids=str)
def test_the_reference_confirms_par(options):
    circuit = made(0, **options)
    assert (
        game_of(circuit.track, circuit.game.rules).par(circuit.track.starts[0]) == circuit.pars[0]
    )


def test_restart_keeps_the_track_and_takes_longer():
    plain, restart = made(0), made(0, crash="restart")
    assert (restart.track, restart.pars) == (plain.track, plain.pars)
    assert restart.minutes > plain.minutes


@pytest.mark.parametrize("laps", [2, 3])
def test_more_laps_keep_the_playing_time(laps):
    assert all(10 <= made(seed, laps=laps).minutes <= 15 for seed in range(6))


@pytest.mark.parametrize(("rules", "oil"), [("classic", 1), ("classic", 5), ("vector", 3)])
def test_each_patch_spoils_the_lap_that_would_be_fastest_without_it(rules, oil):
    for seed in range(3):
        circuit = made(seed, rules=rules, oil=oil)
        track, ours = circuit.track, circuit.game.rules
        for patch in patches_of(track):
            lap = solve(Game(replace(track, oil=track.oil - patch), ours)).fastest_lap(0)
            assert not game_of(track, ours).finishes([lap])


@pytest.mark.parametrize("seed", range(6))
def test_a_figure_of_eight_crosses_squarely_with_no_gate_to_spare(seed):
    circuit = made(seed, crossing=True)
    track, lie = circuit.track, circuit.lie
    ((first, second),) = lie.crossings
    one, other = (lie.middle[n + 4] - lie.middle[n - 4] for n in (first, second))
    assert 70 < abs(np.angle(one / other, deg=True)) < 110
    assert keeps_to_the_route(track, debrief(circuit).lap.points, 1)
    assert len(track.checkpoints) <= 3
    for gate in track.checkpoints:
        others = tuple(own for own in track.checkpoints if own != gate)
        fewer = Proof(replace(track, checkpoints=others), circuit.game.rules, 4)
        laps = map(fewer.walled.fastest_lap, range(4))
        strays = not all(keeps_to_the_route(track, lap, 1) for lap in laps)
        assert strays or abs(fewer.crash_rate - circuit.crash_rate) > 0.01


def test_the_key_teaches_from_a_clean_lap_that_brakes():
    for seed in range(4):
        circuit = made(seed, rules="vector")
        answers, game = debrief(circuit), game_of(circuit.track, circuit.game.rules, clean=True)
        assert game.finishes([answers.lap.points])
        assert not game.finishes([answers.trick.points])
        assert (answers.trick.turns, answers.lap.turns) == (circuit.pars[0], circuit.clean_pars[0])
        assert sum(braking.way == "brake" for braking in answers.brakings) >= 2
