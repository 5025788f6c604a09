"""A refusal suggests only what works. The clock is stopped for these tests, in conftest.py."""

import re
import shlex
from itertools import count
from pathlib import Path

import pytest
from courses import ring

from paperrace import Options, PaperraceError, make, pack
from paperrace.circuits import effort, generator
from paperrace.circuits.generator import generate
from paperrace.circuits.request import Request
from paperrace.formats.track_file import track_bytes, track_from_json
from paperrace.game.rules import CLASSIC
from paperrace.language import LANGUAGES
from paperrace.sets import advice, proving
from paperrace.web.wording import ScreenWording

LEVELS = "Name,Level\nAda,support\nBen,support\nCem,core\nDora,extension\nElif,extension\n"


def ways_in(ran):
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    return re.search(r"Try (.*)\.", ran.err)[1].split(", or ")


@pytest.fixture
def searches(monkeypatch):
    """Note each search for a track. Those that `searches.fails` picks find nothing."""

    class Searches(list):
        def fails(self, request, seed):
            return False

    def search(request, seed, name, effort):
        noted.append((request, seed, effort))
        return None if noted.fails(request, seed) else generate(request, seed, name, effort)

    noted = Searches()
    monkeypatch.setattr(proving, "generate", search)
    proving.study.cache_clear()
    yield noted
    proving.study.cache_clear()


@pytest.mark.parametrize(
    "command",
    [
        "pack --seed a --class-list levels.csv --difficulty-column Level --square 10 --jobs 1",
        "pack --seed a --count 6 --difficulty rising --square 10 --width 4 --jobs 1",
        "league --seed a --class-list levels.csv --square 10 --width 9 --jobs 1",
    ],
)
def test_a_way_out_serves_every_grade_and_group(run, command):
    Path("levels.csv").write_text(LEVELS)
    for way in ways_in(run(command)):
        assert run(f"{command} {way}").status == 0, way


def test_a_time_that_a_race_can_keep_is_not_refused(run):
    (sheet,) = run("make --seed a --difficulty medium --minutes 8 --json").json["sheets"]
    assert sheet["difficulty"] == "medium" and sheet["minutes"] <= 8


def test_squares_that_were_left_open_give_way(run):
    (sheet,) = run("make --seed b --first-game --difficulty hard --json").json["sheets"]
    assert sheet["difficulty"] == "hard" and "--square 5" in sheet["remake"]
    (again,) = run(*shlex.split(sheet["remake"])[1:], "--json").json["sheets"]
    assert again["track"] == sheet["track"]


def test_they_give_way_with_no_time_for_advice_but_not_if_they_were_named(
    run, searches, monkeypatch
):
    monkeypatch.setenv(advice.SECONDS_VARIABLE, "0")
    searches.fails = lambda request, _: request.size[0] < 38
    assert run("make --seed a --laps 2").status == 0
    assert run("make --seed a --laps 2 --square 6").status == 1


def test_a_way_out_names_the_seed_that_it_was_proven_with(run, searches):
    ways = ways_in(run("make --minutes 2"))
    (seed,) = {seed for _, seed, _ in searches}
    assert all(way.endswith(f" --seed {seed}") for way in ways)


def test_an_unlucky_seed_may_be_the_only_trouble(run, searches):
    searches.fails = lambda _, seed: seed == "a"
    command = "make --seed a --difficulty easy --width 3 --players 1 --square 4 --paper a3"
    (way,) = ways_in(run(command))
    assert way.startswith("--seed ") and run(f"{command} {way}").status == 0


def test_a_unit_is_offered_only_its_own_options(run, searches):
    searches.fails = lambda request, _: request.players > 1 and request.logged
    ran = run("unit --seed a --count 2 --players 2")
    assert ways_in(ran) == ["--players 1"]


def test_a_way_out_that_meets_another_refusal_is_not_offered(run):
    Path("ring.json").write_bytes(track_bytes(track_from_json(ring(), "")))
    assert "Try --crash out" in run("make --track ring.json --rules vector --crash restart").err
    ran = run("make --track ring.json --rules vector --crash restart --players 8")
    assert (ran.status, ran.err.endswith("so none can restart.\n")) == (2, True)


def test_with_no_time_left_the_cause_stands_alone(monkeypatch, searches):
    monkeypatch.setenv(advice.SECONDS_VARIABLE, "0")
    with pytest.raises(PaperraceError, match=r"10 mm squares\.$") as refusal:
        make(Options(seed="a", square=10, difficulty="hard"))
    assert (refusal.value.ways, len(searches)) == ([], 1)
    for lang in LANGUAGES:
        shown = ScreenWording(lang).failure(refusal.value)
        assert shown["error"] == shown["cause"] and shown["cause"].endswith(".")


def test_what_was_proven_in_time_is_offered(monkeypatch, searches):
    """On this clock, each search takes a second."""
    for module in (advice, effort):
        monkeypatch.setattr(module, "monotonic", lambda: len(searches))
    offered = []
    for seconds in ("3", "inf"):
        monkeypatch.setenv(advice.SECONDS_VARIABLE, seconds)
        searches.clear()
        with pytest.raises(PaperraceError) as refusal:
            make(Options(seed="a", square=10, difficulty="medium"))
        offered.append(refusal.value.ways)
    assert offered[0] == offered[1][:1] != offered[1]


def test_a_search_stops_when_its_work_or_its_time_is_spent(monkeypatch):
    attempts = count()
    monkeypatch.setattr(generator._Attempt, "circuit", lambda _: next(attempts) and None)
    request = Request((38, 30), 5, 4, CLASSIC, "medium")
    assert not generate(request, "a", effort=effort.Effort(3 * effort.ATTEMPT))
    assert not generate(request, "a", effort=effort.FULL._replace(deadline=0))
    assert next(attempts) == 3


def test_a_pack_is_refused_before_its_long_work(run, searches, monkeypatch):
    monkeypatch.setenv(advice.SECONDS_VARIABLE, "0")
    assert run("pack --count 300 --difficulty rising --square 10 --jobs 1").status == 1
    assert len(searches) == 1


def test_a_spare_seed_pays_for_no_advice(searches):
    searches.fails = lambda _, seed: seed == "a-2"
    pack(Options(seed="a", difficulty="medium", key=False), count=2, jobs=1)
    assert [seed for _, seed, _ in searches] == ["a-1", "a-2", "a-2r"]


def test_a_grade_that_gives_way_pays_for_no_advice(run, searches):
    searches.fails = lambda request, _: request.grade == "easy"
    assert run("league --add Ann --add Bo --seed a --jobs 1").status == 0
    assert [request.grade for request, _, _ in searches] == ["easy", "medium"]
