"""Options that do nothing, and other slips, are answered."""

import json
import shlex
from importlib.resources import files
from math import cos, pi, sin
from pathlib import Path

import pytest

import paperrace


def oval(name, height=60):
    points = ((100 * cos(n * pi / 20), height * sin(n * pi / 20)) for n in range(41))
    Path(name).write_text("x,y\n" + "".join(f"{x:.1f},{y:.1f}\n" for x, y in points))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("import a.csv --log --no-scenery --key", "nothing comes of --no-scenery, --log, --key."),
        ("import a.csv --crash restart", "Give --crash restart again"),
        ("referee first-oval moves.txt --lang de", "nothing comes of --lang."),
        ("exercises --track first-oval --width 4", "--width cannot change it"),
        ("make --track first-oval --seed a", "--seed cannot change it"),
    ],
)
def test_an_idle_option_gets_a_note(run, call, words):
    oval("a.csv")
    Path("moves.txt").write_text("Red: (1,0)")
    ran = run(f"{call} --json")
    (note,) = ran.json["notices"]
    assert words in note and note in ran.err


def test_solve_says_that_it_ignores_oil_in_version_1(run):
    track = json.loads(files("paperrace.tracks").joinpath("first-oval.json").read_bytes())
    Path("t.json").write_text(json.dumps(track | {"oil": track["starts"]}))
    assert "version 1" in run("solve t.json").err


def test_a_slip_in_the_call_is_explained(run):
    assert "not an option of make, but of pack, exercises" in run("make --count 3").err
    assert "such as -o before a file" in run("make lesson.pdf").err
    assert run("unit -o -").err.endswith("Give -o a file's name.\n")  # It has no --no-key.
    with pytest.raises(TypeError, match="comes after them"):
        paperrace.make("lesson.pdf")


def test_python_names_the_options_that_a_call_does_not_take():
    options = paperrace.Options(seed="a", track="no such track", log=True)
    printed = paperrace.puzzles(options, jobs=1)
    assert printed.notices == ["puzzles does not use --track, --log. Leave that out."]


def test_the_footers_of_an_unnamed_pack_name_that_pack(run):
    oval("a.csv")
    run("make --track first-oval --save-track t.json")
    first = run("import t.json t.json --no-key --json").json["files"][0]
    second = run("import a.csv", first, "--no-key", "--json").json
    (sheet,), (failed,) = second["sheets"], second["failed"]
    assert second["files"][0] in shlex.split(sheet["remake"])
    assert "Print it with 'paperrace make'" in failed["cause"]
