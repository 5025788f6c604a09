"""What was released keeps working, and what users stored with it opens whole.

Each folder of data/released is named after a release's commit. That release wrote or read all of
its files, and `expected.json` is what it answered. Those files are never made again.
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

RELEASES = {
    folder.name: json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for folder in sorted((DATA / "released").iterdir())
}


@pytest.fixture
def expected(empty_folder, release):
    """What a release answered. Its files are in the current folder."""
    shutil.copytree(DATA / "released" / release, ".", dirs_exist_ok=True)
    return RELEASES[release]


each_release = pytest.mark.parametrize("release", RELEASES)


def each(part):
    """Run a test for every entry of this part of each release's answers."""
    cases = [(release, entry) for release, answers in RELEASES.items() for entry in answers[part]]
    return pytest.mark.parametrize(("release", "entry"), cases, ids=lambda text: text[:16])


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


@each("options")
def test_commands_keep_their_options(run, expected, entry):
    listed = run(f"{entry} --help").out.partition("Options:")[2]
    heads = " ".join(re.findall(r"(?m)^  (-.*?)(?:  |$)", listed))
    assert set(expected["options"][entry]) <= set(re.findall(r"-[-a-z]+", heads))


@each("keys")
def test_json_keeps_its_keys(run, expected, entry):
    assert set(expected["keys"][entry]) <= keys(run(f"{entry} --json").json)


@each_release
def test_the_python_api_keeps_its_names_order_and_defaults(expected):
    for name, released in expected["fields"].items():
        names = [field.name for field in fields(getattr(paperrace, name))]
        assert (
            set(released) <= set(names) if name == "Options" else names[: len(released)] == released
        )
    defaults = json.loads(json.dumps(asdict(paperrace.Options())))
    assert only(defaults, expected["defaults"]) == expected["defaults"]
    for name, released in expected["calls"].items():
        parameters = inspect.signature(getattr(paperrace, name)).parameters.values()
        found = [[p.name, p.kind.name, p.default] for p in parameters]
        assert json.loads(json.dumps(found[: len(released)])) == released
    assert issubclass(paperrace.OptionError, paperrace.PaperraceError)
    assert str(paperrace.OptionError("ours")) == "ours"


@each_release
def test_python_gets_plain_values_that_it_can_build_too(tmp_path, expected):
    options = paperrace.Options(track=tmp_path / "track.json", template="card.md", key=True)
    printed = paperrace.make(options, tmp_path / "a.pdf")
    assert printed.files == [str(tmp_path / "a.pdf"), str(tmp_path / "a-key.pdf")]
    plain = json.loads(json.dumps(asdict(printed)))
    sheet = paperrace.Sheet(*(plain["sheets"][0][name] for name in expected["fields"]["Sheet"]))
    (built,) = paperrace.Printed(plain["files"], [sheet], plain["notices"]).sheets
    for name in expected["fields"]["Sheet"]:
        assert getattr(built, name) == getattr(printed.sheets[0], name)


@each("sheets")
def test_a_stored_track_opens_whole(run, expected, entry):
    (sheet,) = run(f"make --json --track {entry}").json["sheets"]
    assert only(sheet, expected["sheets"][entry]) == expected["sheets"][entry]


@each_release
def test_stored_moves_get_the_same_verdict(run, expected):
    cars = run("referee sheet.pdf moves.txt --json").json["classification"]
    released = expected["classification"]
    assert [only(car, old) for car, old in zip(cars, released, strict=True)] == released


@each_release
def test_a_stored_card_prints_whole(run, expected):
    run("make --track track.json --template card.md -o a.pdf")
    (text,) = printouts.texts("a.pdf")
    assert [part for part in expected["card"] if part.replace("**", "") not in text] == []
    assert "hairpin" not in text
