"""The key, the log, the exercises and the blank sheet."""

import re
from pathlib import Path

import printouts
import pytest
import reference
from courses import RULES, flags


@pytest.mark.parametrize("house", [{}, {"laps": 2, "choices": 5, "oil": 1}], ids=str)
@pytest.mark.parametrize("rules", RULES)
def test_the_moves_printed_in_the_key_are_a_drive_in_par(run, rules, house):
    (made,) = run(f"make --seed key --rules {rules} {flags(house)} --key -o a.pdf --json").json[
        "sheets"
    ]
    assert len(printouts.texts("a.pdf")) == 1
    (key,) = printouts.texts("a-key.pdf")
    track, ruling = made["track"], {name: made[name] for name in ("rules", "choices", "laps")}
    drives = [(True, made["clean_par"][0])] if made["clean_par"] else []
    tables = key.replace("−", "-").split("With the grass trick")
    for table, (clean, par) in zip(tables, [*drives, (False, made["par"][0])], strict=True):
        rows = " ".join(re.findall(r"Move ((?:\(\S+ \S+\) )+)", table))
        moves = [(int(a), int(b)) for a, b in re.findall(r"\((\S+), (\S+)\)", rows)]
        game = reference.Game(track, **ruling, clean=clean)
        assert game.race([track["starts"][0]], [moves]) == [("finished", par, 1)]
        distance = sum(abs(complex(*move)) for move in moves)
        assert (f"Distance {distance:.1f} squares" in key) == (table is tables[0])
    assert track["name"] in key


def test_column_notation_reaches_every_page(run):
    def pairs(notation):
        more = "--log --exercises --topic vectors --key --players 1"
        run(f"make --seed key {more} --notation {notation} -o a.pdf")
        key, *scheme = printouts.texts("a-key.pdf")  # Columns make the mark scheme longer.
        pages = [*printouts.texts("a.pdf"), key, " ".join(scheme)]
        return [len(re.findall(r"\(−?\d+, −?\d+\)", page)) for page in pages]

    sheet, log, exercises, key, answers = zip(pairs("column"), pairs("pair"), strict=True)
    # Only positions are left as pairs: a log has two for a driver, and the key one for a move.
    assert (sheet, log) == ((0, 3), (2, 5))
    assert (exercises[0], answers[0]) == (0, 0)
    assert min(exercises[1], answers[1]) > 0
    assert 3 * key[0] + 1 == key[1]


def test_blank_is_squared_paper_with_rules_and_advice(run):
    run("blank --square 1/4in")
    (name,) = Path().glob("*.pdf")
    (text,) = printouts.texts(name)
    assert all(part in text for part in ("Draw your track", "How to race", "Talk about it"))
    xs, _ = printouts.squared_paper(name)
    assert xs[1] - xs[0] == pytest.approx(6.35, abs=0.011)
