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


def test_the_log_has_rows_for_a_slow_lap_for_every_driver(run):
    (made,) = run("make --seed key --log -o a.pdf --json").json["sheets"]
    logs = printouts.texts("a.pdf")[1:]
    words = " ".join(logs).split()
    tables = " ".join(words).split("e.g.")[1:]
    slow = " ".join(map(str, range(1, made["par"][0] * 3 // 2 + 1)))
    assert [slow in table.replace("Turn Change Move Position ", "") for table in tables] == [
        True
    ] * 4
    assert all("Maximum speed" in log for log in logs)


def test_answers_are_in_the_key_alone(run):
    run("make --seed key --exercises --key -o a.pdf")
    questions, answers = printouts.texts("a.pdf")[1], printouts.texts("a-key.pdf")[1]
    assert re.search(r"Answer: Car \d", answers)
    assert "√" in answers
    assert "Pythagoras" in questions
    assert not re.search(r"√|Car \d", questions)


def test_column_notation_reaches_every_page(run):
    def pairs(notation):
        run(f"make --seed key --log --exercises --key --notation {notation} -o a.pdf")
        pages = printouts.texts("a.pdf") + printouts.texts("a-key.pdf")
        return [re.findall(r"\((−?\d+), (−?\d+)\)", page) for page in pages]

    (sheet, *logs, exercises, key, answers), as_pairs = pairs("column"), pairs("pair")
    # Only positions are left as pairs: a log has two for a driver, and the key one for a move.
    assert (sheet, as_pairs[0]) == ([], [("3", "1"), ("−2", "−1")])
    assert (sum(map(len, logs)), sum(map(len, as_pairs[1:-3]))) == (8, 16)
    assert (len(exercises), len(answers)) == (2, 4)
    assert 3 * len(key) + 1 == len(as_pairs[-2])


def test_blank_is_squared_paper_with_rules_and_advice(run):
    run("blank --square 1/4in")
    (name,) = Path().glob("*.pdf")
    (text,) = printouts.texts(name)
    assert all(part in text for part in ("Draw your track", "How to race", "Talk about it"))
    xs, _ = printouts.squared_paper(name)
    assert xs[1] - xs[0] == pytest.approx(6.35, abs=0.011)
