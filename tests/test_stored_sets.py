"""A set that was stored under any version of its format is printed again with the same papers.

Each folder of data/stored is named after a version. Its files were written once and are never
made again, and `expected.json` has what their commands answered.
"""

import json
import shutil

import pytest
from courses import DATA

FOLDERS = sorted((DATA / "stored").iterdir())


def papers_in(report):
    """What must never change: the codes, names, tracks, pars, answers and solutions."""
    asked = [
        *report["exercises"],
        *(one for sheet in report["sheets"] for one in sheet["exercises"]),
    ]
    return {
        "sheets": [[sheet[key] for key in ("code", "names", "par")] for sheet in report["sheets"]],
        "walls": [sheet["track"]["outer"] for sheet in report["sheets"]],
        "answers": [[one["code"], [part["answer"] for part in one["parts"]]] for one in asked],
        "solutions": [puzzle["solution"] for puzzle in report["puzzles"]],
        "standings": report.get("standings"),
    }


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def expected(request, empty_folder):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)
    return json.loads((request.param / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["unit", "league"])
def test_a_teachers_file_gives_the_same_papers(run, expected, name):
    assert papers_in(run(f"reprint {name}-key.pdf --jobs 1 --json").json) == expected[name]


def test_the_sheets_that_were_filled_in_are_still_read(run, expected):
    assert run("feedback unit-key.pdf marks.csv --json").json["pupils"] == expected["marks"]
    ended = run("league league-key.pdf results.csv --json").json
    assert ended["standings"] == expected["final standings"]
