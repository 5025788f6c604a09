import json
from itertools import pairwise
from pathlib import Path

import bidi
import printouts
import pytest
from courses import DATA, RULES, ring, sprint

RACE = """
Red: (1,0) (2,0) (3,0) (4,0) (1,1)
Blue: (1,-1)
Green: (1,0) (3,0)
Gold: (1,0)
"""


@pytest.fixture
def race():
    Path("ring.json").write_text(json.dumps(ring()))
    Path("moves.txt").write_text(RACE)


def test_solve_says_when_there_is_no_lap(run):
    ran = run("solve --json", DATA / "tracks" / "blocked.json")
    found = json.loads(ran.out)
    assert (ran.status, found["race"]) == (1, None)
    assert found["laps"][0] == {"start": [10, 2], "par": None, "points": None}


def test_the_moves_that_solve_prints_finish_on_par(run):
    lines = run("solve camel").out.splitlines()
    Path("moves.txt").write_text(f"Solver:{lines[2]}")
    assert "exactly on par" in run("referee camel moves.txt").out


@pytest.mark.parametrize("rules", RULES)
def test_the_referee_agrees_with_the_solvers_race_on_a_printed_sheet(run, rules):
    run(f"make --seed judge --players 8 --rules {rules} -o a.pdf")
    found = run("solve a.pdf --json").json
    lines = [
        f"Car {n}: " + " ".join(f"({q[0] - p[0]},{q[1] - p[1]})" for p, q in pairwise(lap))
        for n, lap in enumerate(found["race"])
    ]
    Path("moves.txt").write_text("\n".join(lines))
    cars = run("referee a.pdf moves.txt -o report.pdf --json").json["classification"]
    assert [(car["status"], car["turns"]) for car in cars] == [
        ("finished", len(lap) - 1) for lap in found["race"]
    ]
    assert all(car["over_par"] == car["turns"] - found["laps"][0]["par"] for car in cars)
    assert "Car 7" in printouts.texts("report.pdf")[0]
    assert printouts.flaws("report.pdf") == []


def test_the_classification_keeps_the_order_of_the_file(run, race):
    red, blue, green, gold = run("referee ring.json moves.txt --json").json["classification"]
    figures = {"turns": 4, "distance": 10, "speed": 4, "average_speed": 2.5, "max_speed": 4}
    assert red.items() >= {"rank": None, "player": "Red", "status": "out", **figures}.items()
    assert [(car["status"], car["turns"]) for car in (blue, green, gold)] == [
        *(("out", 1), ("illegal", 1), ("running", 1))
    ]


def test_each_ending_is_explained(run, race):
    told = run("referee ring.json moves.txt").out
    assert "Red hit the wall at (21,2) on move 4, (4,0). The last chance was move 4: (2,0)" in told
    assert "Blue hit Red at (12,2) on move 1" in told
    assert "move 2, (3,0), was not among the choices (0,-1) (1,-1) (2,-1) (0,0)" in told
    assert "Gold is still racing" in told


def test_a_vector_tie_break_and_a_blocked_move_are_explained(run):
    Path("t.json").write_text(json.dumps(sprint()))
    Path("moves.txt").write_text("Al: 1,0 2,0 3,0 3,0\nBo: 1,-1\nCy: 1,0 2,0 3,0 4,0")
    table, stories = run("referee t.json moves.txt --rules vector").out.split("\n\n")
    assert [row.split()[:2] for row in table.splitlines()[1:3]] == [["1", "Cy"], ["2", "Al"]]
    endings = ("2 squares past the line.", "1 square past the line.", "Another car stood there.")
    assert all(map(str.endswith, stories.splitlines(), endings))


def test_the_report_draws_cars_that_did_not_finish(run, race):
    assert run("referee ring.json moves.txt --lang fr --style photocopy -o r.pdf").status == 0
    assert printouts.flaws("r.pdf") == []


def test_the_report_tells_each_crash_as_the_terminal_does(run, race):
    stories = run("referee ring.json moves.txt -o r.pdf").out.split("\n\n")[1].splitlines()
    page = "".join(printouts.texts("r.pdf")).replace(" ", "").replace("−", "-")
    assert "The last chance" in stories[0]
    assert all(story.replace(" ", "") in page for story in stories[:4])


@pytest.mark.parametrize("first", ["", "(11,2) "])
def test_positions_in_place_of_moves_are_read_with_a_note(run, race, first):
    Path("moves.txt").write_text("Red: (1,0) (2,0) (3,0) (4,0)")
    Path("points.txt").write_text(f"Red: {first}(12,2) (14,2) (17,2) (21,2)")
    moves, points = (run(f"referee ring.json {name}.txt --json") for name in ("moves", "points"))
    assert points.json["classification"] == moves.json["classification"]
    assert ("positions" in points.err, moves.err) == (True, "")


def test_positions_that_begin_nowhere_are_refused_as_positions(run, race):
    Path("moves.txt").write_text("Red: (15,2) (17,2) (20,2)")
    ran = run("referee ring.json moves.txt")
    assert (ran.status, "positions" in ran.err) == (1, True)


def told(run, moves, options="", **track):
    Path("t.json").write_text(json.dumps(ring(**track)))
    Path("moves.txt").write_text(moves, encoding="utf-8")
    return run(f"referee t.json moves.txt {options}".strip())


def test_an_illegal_position_adds_no_move_before_it(run):
    out = told(run, "Al: 11,2 12,2 13,2 14,3 15,3\nBo: 11,3 12,3 14,3 16,3 20,3\n").out
    assert "Bo left the race at (16,3): move 4, (4,0)" in out
    assert "Al hit Bo at (14,3) on move 3" in out


def test_after_a_restart_moves_and_rounds_are_counted_apart(run):
    ran = told(run, "Al: 1,0 1,-1 1,0 1,-1 2,0", "--crash restart --json")
    (car,) = ran.json["classification"]
    assert (car["turns"], car["moves"], car["illegal"]["turn"]) == (6, 4, 9)
    story = " ".join(car["story"])
    assert "on move 4 in round 6, (1,-1). The last chance was move 4 in round 6" in story
    assert "The crash cost it rounds 3 and 4" in story
    assert "move 5 in round 9, (2,0), was not" in story
    assert story.endswith("it had to start again from rest.")
    assert "after 3 moves" in told(run, "Al: 1,0 1,-1 1,0", "--crash restart").out


@pytest.mark.parametrize(
    ("moves", "rules", "reason"),
    [
        ("Al @2: 1,-1 1,0", "classic", "stood on oil at (12,2)"),
        ("Al @2: 1,-1 1,-1", "classic", "stood on oil at (12,2)"),
        ("Al: 1,-1 2,0", "vector", "stood on grass"),
        ("Al: 0,1", "vector", "one step forward"),
        ("Al: 1,-1 0,-1 0,-1", "vector", "off the board"),
        ("Al: 1,1\nBo: 0,0 1,0", "classic", "Al has no move for round 2"),
    ],
)
def test_the_reason_is_named(run, moves, rules, reason):
    track = {"version": 2, "oil": [[12, 2]], "checkpoints": [[[16, 8], [21, 8]]]}
    assert reason in told(run, moves, f"--rules {rules}", **track).out


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [
        ("Al: 0,-1\nBo @4: 0,0 0,1", "Bo wins, as the last to go out."),
        ("Al: 0,-1\nBo @4: 0,1", "share the win: Al, Bo."),
        ("Al: 0,-1\nBo @4: 0,0", "the one farthest round the lap first."),
    ],
)
def test_a_race_that_nobody_finishes_is_settled_in_words_and_not_in_ranks(run, moves, outcome):
    report = told(run, moves, "--json -o r.pdf").json
    assert [car["rank"] for car in report["classification"]] == [None, None]
    (sentence,) = report["outcome"]
    assert sentence.endswith(outcome)
    assert outcome in printouts.texts("r.pdf")[0]


def test_an_arabic_name_leaves_an_english_sentence_running_from_the_left(run):
    lines = told(run, "ليلى: 1,0 2,0", "-o r.pdf").out.splitlines()
    assert [bidi.get_base_level(line) for line in lines if "ليلى" in line] == [0, 0]
    assert "is still racing, at (14, 2) after 2 moves." in printouts.texts("r.pdf")[0]
