"""What was released keeps working, and what users stored with it opens whole.

Commit 0bddb5e wrote or read all of data/released, and `expected.json` is what it answered.
Those files are never made again.
"""

import inspect
import json
import re
import shutil
from dataclasses import asdict, fields

import printouts
import pytest
from courses import DATA

import paperrace

RELEASED = DATA / "released"
EXPECTED = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def stored(empty_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def keys(value, above=""):
    if isinstance(value, dict):
        inner = (keys(part, f"{above}{key}.") for key, part in value.items())
        return {above + key for key in value}.union(*inner)
    return set().union(*(keys(part, above) for part in value)) if isinstance(value, list) else set()


def only(found, released):
    """Later releases may add keys."""
    if not isinstance(released, dict):
        return found
    return {key: only(found[key], part) for key, part in released.items()}


@pytest.mark.parametrize("command", EXPECTED["options"])
def test_commands_keep_their_options(run, command):
    listed = run(f"{command} --help").out.partition("Options:")[2]
    heads = " ".join(re.findall(r"(?m)^  (-.*?)(?:  |$)", listed))
    assert set(EXPECTED["options"][command]) <= set(re.findall(r"-[-a-z]+", heads))


@pytest.mark.parametrize("command", EXPECTED["keys"], ids=lambda command: command[:16])
def test_json_keeps_its_keys(run, command):
    assert set(EXPECTED["keys"][command]) <= keys(run(f"{command} --json").json)


def test_the_python_api_keeps_its_names_order_and_defaults():
    for name, released in EXPECTED["fields"].items():
        names = [field.name for field in fields(getattr(paperrace, name))]
        assert (
            set(released) <= set(names) if name == "Options" else names[: len(released)] == released
        )
    assert only(asdict(paperrace.Options()), EXPECTED["defaults"]) == EXPECTED["defaults"]
    for name, released in EXPECTED["calls"].items():
        parameters = inspect.signature(getattr(paperrace, name)).parameters.values()
        found = [[p.name, p.kind.name, p.default] for p in parameters]
        assert json.loads(json.dumps(found[: len(released)])) == released
    assert issubclass(paperrace.OptionError, paperrace.PaperraceError)
    assert str(paperrace.OptionError("ours")) == "ours"


def test_python_gets_plain_values_that_it_can_build_too(tmp_path):
    options = paperrace.Options(track=tmp_path / "track.json", template="card.md", key=True)
    printed = paperrace.make(options, tmp_path / "a.pdf")
    assert printed.files == [str(tmp_path / "a.pdf"), str(tmp_path / "a-key.pdf")]
    plain = json.loads(json.dumps(asdict(printed)))
    sheet = paperrace.Sheet(*(plain["sheets"][0][name] for name in EXPECTED["fields"]["Sheet"]))
    assert paperrace.Printed(plain["files"], [sheet], plain["notices"]).sheets == printed.sheets


@pytest.mark.parametrize("track", EXPECTED["sheets"])
def test_a_stored_track_opens_whole(run, track):
    (sheet,) = run(f"make --json --track {track}").json["sheets"]
    assert only(sheet, EXPECTED["sheets"][track]) == EXPECTED["sheets"][track]


def test_stored_moves_get_the_same_verdict(run):
    cars = run("referee sheet.pdf moves.txt --json").json["classification"]
    released = EXPECTED["classification"]
    assert [only(car, old) for car, old in zip(cars, released, strict=True)] == released


def test_a_stored_card_prints_whole(run):
    run("make --track track.json --template card.md -o a.pdf")
    (text,) = printouts.texts("a.pdf")
    assert [part for part in EXPECTED["card"] if part.replace("**", "") not in text] == []
    assert "hairpin" not in text
