from dataclasses import replace
from itertools import combinations, pairwise
from statistics import median

import pytest
import shapely
from courses import RULES, generated, load, ring
from promises import broken, broken_by_road, dents, likenesses
from soaking import soak

from paperrace.circuits import curves, grading
from paperrace.circuits.generator import generate
from paperrace.circuits.likeness import Shape
from paperrace.circuits.request import Request
from paperrace.game.driving import Game
from paperrace.game.rules import CLASSIC, RULE_SETS
from paperrace.options import GRADES
from paperrace.solver.masks import Masks


@pytest.fixture(scope="module")
def forty():
    return [generated(seed) for seed in range(40)]


def test_default_tracks_keep_their_promises(forty):
    for circuit in forty:
        assert broken(circuit, Request((38, 34), 5, 4, CLASSIC, "medium")) == []
        assert 10 <= circuit.minutes <= 15


def test_the_promises_notice_a_narrow_road_and_a_doubtful_slope():
    track = load(ring(holes=[[[6, 6], [16, 6], [19, 13], [6, 10]]]))
    assert broken_by_road(track, 5) == ["clear slopes", "road width"]


def test_default_tracks_are_no_blobs_and_differ(forty):
    infields = [shapely.Polygon(c.track.holes[0]) for c in forty]
    assert median(field.area / field.convex_hull.area for field in infields) <= 0.65
    roads = [shapely.Polygon(c.track.outer, c.track.holes) for c in forty]
    overlaps = [(a & b).area / (a | b).area for a, b in combinations(roads, 2)]
    assert median(overlaps) <= 0.5
    assert max(overlaps) <= 0.85


def test_default_tracks_differ_before_a_pack_turns_any_down(forty):
    tracks = [circuit.track for circuit in forty[:24]]
    exact = likenesses(tracks)
    assert sum(share > 0.72 for share in exact) <= 0.04 * len(exact)
    assert sum(dents(circuit.track) < 2 for circuit in forty) <= len(forty) / 3
    for (one, other), share in zip(combinations(map(Shape, tracks), 2), exact, strict=True):
        assert one.likeness(other, near=share) == pytest.approx(share)


def test_some_roads_have_a_wide_place_on_a_straight_or_an_open_bend(forty):
    roads = [shapely.Polygon(c.track.outer, c.track.holes) for c in forty]
    assert sum(not road.buffer(-3.4).is_empty for road in roads) >= 8


@pytest.mark.parametrize(("width", "bays", "least"), [(7, 2, 4), (9, 1, 6)])
def test_many_of_a_dozen_wide_roads_have_bays(width, bays, least):
    assert sum(dents(generated(n, width=width).track) >= bays for n in range(12)) >= least


def test_laps_start_on_any_side_and_run_both_ways(forty):
    assert len({c.track.start.forward for c in forty}) == 4
    assert {curves.area(curves.as_curve(c.laps[0])) > 0 for c in forty} == {True, False}


def test_drivers_crash_clearly_more_often_from_grade_to_grade():
    rates = [median(generated(n, grade=grade).crash_rate for n in range(7)) for grade in GRADES]
    assert all(harder - easier >= 0.15 for easier, harder in pairwise(rates))


def test_a_long_straight_into_a_wall_is_harder_than_a_small_oval():
    long = ring(
        size=[70, 16],
        outer=[[1, 1], [69, 1], [69, 15], [1, 15]],
        holes=[[[6, 6], [64, 6], [64, 10], [6, 10]]],
    )
    tracks = map(load, (ring(), long))
    rates = [grading.crash_rate(Masks(Game(track, CLASSIC))) for track in tracks]
    assert [grading.grade(rate) for rate in rates] == ["easy", "hard"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("width", "players"), [(3, 4), (3, 8), (9, 1)])
def test_the_start_holds_every_car(rules, width, players):
    circuit = generated("start", rules, "easy", width, players)
    assert (
        broken(circuit, Request(circuit.track.size, width, players, RULE_SETS[rules], "easy")) == []
    )


def test_default_vector_tracks_need_few_checkpoints():
    assert all(1 <= len(generated(n, "vector").track.checkpoints) <= 6 for n in range(8))


@pytest.mark.parametrize("minutes", [7, 9, 11])
def test_minutes_cap_the_playing_time(minutes):
    request = Request((38, 34), 5, 4, CLASSIC, "easy", minutes)
    assert broken(generate(request, "time"), request) == []


@pytest.mark.parametrize("number", range(24))
def test_a_slice_of_the_soak(number):
    assert soak(number, pages=True).faults == []


def test_an_area_that_shrank_until_no_road_fitted_grows_again():
    request = Request((39, 33), 4, 1, replace(CLASSIC, laps=3), "easy", crossing=True)
    assert generate(request, "soak-1778").track.gated
