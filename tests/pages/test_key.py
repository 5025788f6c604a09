"""The key against its sheet and its own board, as read from the PDFs."""

import re
from itertools import accumulate
from pathlib import Path

import printouts
import pypdf
import pytest
import shapely

from paperrace.game.rules import RULE_SETS
from paperrace.language import LANGUAGES, entry
from paperrace.lesson.debrief import question_topics

RACES = (
    "--first-game",
    "--first-game --rules vector",
    "--age 9 --difficulty easy",
    "--age 9 --rules vector",
    "--age 12 --oil 2 --crash restart",
    "--age 12 --rules vector --choices 5",
    "--age 12 --crossing",
    "--age 12 --laps 2",
    "--age 16 --choices 25",
    "--age 16 --rules vector",
)
SEEDS = range(2)
# Some words of each question, and of its answer.
ANSWERS = {
    "Pick a bend|have to slow down|acceleration point": "Black squares|never has to brake",
    "(Find|at) a crash|crash coming|keep off the grass|Who landed": "dashed arrow|safe-looking",
    "race closer": "make a bend|Add a sharp bend",
    "When is grass": "starting again from rest",
    "Double your speed": "four times as long",
}


def made(run, options):
    """The sheet's report, its text and the text of its key."""
    (sheet,) = run(f"make {options} --key --no-scenery -o a.pdf --json").json["sheets"]
    return sheet, " ".join(printouts.texts("a.pdf")), " ".join(printouts.texts("a-key.pdf"))


def dash_shares():
    """For each dashed line of the key, its dash as a share of its gap."""
    operations = pypdf.PdfReader("a-key.pdf").pages[0].get_contents().operations
    patterns = [values[0] for values, operator in operations if operator == b"d" and values[0]]
    return [float(pattern[0]) / float(pattern[-1]) for pattern in patterns]


def braking_squares():
    """The grid points of the key's board that have a black square on them."""
    xs, ys = printouts.squared_paper("a-key.pdf")
    unit = (xs[-1] - xs[0]) / (len(xs) - 1)
    found = set()
    for fill in printouts.strokes("a-key.pdf", painted=b"f*"):
        if len(fill.points) == 4:
            left, low, right, high = shapely.MultiPoint(fill.points).bounds
            x, y = ((left + right) / 2 - xs[0]) / unit, ((low + high) / 2 - ys[0]) / unit
            is_square = abs(right - left - high + low) < 0.05 and right - left < unit
            if is_square and y >= 0 and abs(complex(x - round(x), y - round(y))) < 0.02:
                found.add(complex(round(x), round(y)))
    return found


def check_questions_and_marks(sheet, key):
    for question, answer in ANSWERS.items():
        assert bool(re.search(question, sheet)) == bool(re.search(answer, key)), question
    assert all(question in sheet for question in re.findall(r"\d ([A-Z][^\d?“]*\?)", key))
    shares = dash_shares()
    assert ("dashed arrow" in key) == any(abs(share - 11 / 7) < 0.03 for share in shares)
    assert ("dotted line" in key) == any(share < 0.05 for share in shares)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("options", RACES)
def test_the_key_agrees_with_its_sheet_and_its_board(run, options, seed):
    report, sheet, key = made(run, f"--seed key{seed} {options}")
    check_questions_and_marks(sheet, key)
    assert ("While they race" in key) == ("--first-game" in options)
    brakings = re.findall(r"([A-Z]): after move (\d+)", key)
    assert bool(brakings) == ("Black squares" in key)
    named = {int(move) for _, move in brakings}

    ring = int(re.search(r"from ring (\d)", key)[1]) - 1
    turns = (report["clean_par"] or report["par"])[ring]
    for move, bend in re.findall(r"Move (\d+) is on a fast .*? widen bend (\w)", key):
        assert int(move) in named
        assert int(move) <= turns - 2
        assert bend in dict(brakings)

    if "--laps" not in options:  # whose boards show a part of the grid each
        rows = " ".join(re.findall(r"Position ((?:\(\S+ \S+\) )+)", key.replace("−", "-")))
        points = [complex(int(x), int(y)) for x, y in re.findall(r"\((\S+), (\S+)\)", rows)]
        if not points:  # The table has given up that row.
            table = key.replace("−", "-").split("With the grass trick")[0]
            rows = " ".join(re.findall(r"Move ((?:\(\S+ \S+\) )+)", table))
            moves = [complex(int(x), int(y)) for x, y in re.findall(r"\((\S+), (\S+)\)", rows)]
            _, *points = accumulate(moves, initial=complex(*report["track"]["starts"][ring]))
        assert braking_squares() == {points[move - 1] for move in named}


@pytest.mark.parametrize("kept", [(), (0,), (2, 1)], ids=str)
def test_the_key_answers_only_the_questions_that_a_card_keeps(run, kept):
    built_in = entry("en", "words", "rules.questions_crash")
    questions = ["Who won?", *(built_in[n] for n in kept)]
    Path("card.md").write_text("## Questions\n\n" + "".join(f"- {one}\n" for one in questions))
    _, sheet, key = made(run, "--track camel --template card.md")
    check_questions_and_marks(sheet, key)
    assert [question for question in questions if question in key] == questions[1:]
    assert bool(braking_squares()) == (0 in kept)


@pytest.mark.parametrize(("choices", "near", "far"), [(9, 4 + 3 + 2 + 1, 45), (25, 3 + 1, 20)])
def test_braking_distances_follow_the_choices(run, choices, near, far):
    _, _, key = made(run, f"--track camel --age 16 --choices {choices}")
    assert f"takes {near} squares from speed 5, but {far} from speed 10" in key


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_built_in_question_has_a_topic(lang):
    for rules in RULE_SETS.values():
        for band in ("_young", "", "_older"):
            topics = list(question_topics(rules, lang, band).values())
            assert topics == list(question_topics(rules, "en", band).values())
