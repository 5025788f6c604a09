"""From Python, import, solve and referee give what their commands give."""

from dataclasses import asdict
from pathlib import Path

import pytest
from courses import DATA

import paperrace

VECTOR = paperrace.Options(rules="vector")
LOOP = DATA / "released" / "51412fc" / "loop.csv"


def test_solve_and_referee(run):
    solved = paperrace.solve("first-oval", VECTOR)
    assert asdict(solved) == run("solve first-oval --rules vector --json").json
    Path("moves.txt").write_text("Red: (1,0) (2,0)\nBlue: (1,0) (5,0)")
    verdict = paperrace.referee("first-oval", Path("moves.txt"), VECTOR)
    assert asdict(verdict) == run("referee first-oval moves.txt --rules vector --json").json
    assert paperrace.referee("first-oval", "moves.txt", output="a.pdf").files == ["a.pdf"]
    with pytest.raises(paperrace.PaperraceError, match="nowhere"):
        paperrace.solve("nowhere")


def test_import(run):
    imported = paperrace.import_track(LOOP, paperrace.Options(width=4), "a.json", name="Loop")
    expected = run("import --width 4 --name Loop -o a.json --json", LOOP).json
    assert asdict(imported) == expected | {"sheets": [], "failed": []}
    Path("line.csv").write_text("0,0\n1,1\n")
    pack = paperrace.import_track([LOOP, "line.csv"], output="a.pdf")
    assert len(pack.sheets) == 1 and [drawing["file"] for drawing in pack.failed] == ["line.csv"]
    with pytest.raises(paperrace.PaperraceError, match=r"line\.csv"):
        paperrace.import_track("line.csv")
