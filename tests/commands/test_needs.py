"""One class list serves every pupil: levels, languages and large print."""

import json
import re
from pathlib import Path
from statistics import fmean

import printouts
import pytest
from making import layout_of
from papers import attached, ink, questions, write_class

from paperrace.lesson.exercises import questions_of
from paperrace.lesson.exercises.extras import drives_of, extra_for
from paperrace.lesson.exercises.kinds import KINDS
from paperrace.lesson.exercises.pools import pool_of
from paperrace.options import GRADES
from paperrace.pages.parts.exercise_words import first_step, reported

CLASS = """Name,Table,Level,Language,Large print
Ann Lee,Red,support,,
Ben Oak,Red,core,uk,no
Cara Diaz,Blue,extension,,
Dev Rao,Green,,,x
"""
COLUMNS = "--difficulty-column Level --lang-column Language --large-print-column 5"
LISTED = f"--seed n --class-list class.csv {COLUMNS}"
TEST = "exercises --kind sum-and-difference --kind braking-distance"
CYRILLIC = re.compile("[а-я]")
# All their numbers must fit a picture, so that mostly their signs can differ.
DRAWN = {"read-points", "end-point", "work-backward", "count-choices", "safe-choice", "read-moves"}
DRAWN |= {"changes", "find-the-mistake", "distance-and-displacement", "read-graph", "count-moves"}


@pytest.fixture(autouse=True)
def class_list(empty_folder):
    write_class(CLASS)


def pages_of(name, path):
    return [text for text in printouts.texts(path) if name in text]


def largest_type(path, name):
    """The size in which most of the page with this name on it is set."""
    page = next(n for n, text in enumerate(printouts.texts(path)) if name in text)
    sizes = [phrase.size for phrase in printouts.phrases(path, page) for _ in phrase.text]
    return max(set(sizes), key=sizes.count)


def test_each_pupil_has_the_same_paper_in_their_own_way(run):
    report = run(f"{TEST} {LISTED} -o t.pdf --json").json
    papers = [[(own["kind"], own["marks"]) for own in s["exercises"]] for s in report["sheets"]]
    assert all(paper == papers[0] for paper in papers)
    ann, ben, cara, dev = printouts.texts("t.pdf")
    assert [page.count("To start:") for page in (ann, ben, cara, dev)] == [2, 0, 0, 0]
    assert ["To investigate" in page for page in (ann, ben, cara, dev)] == [0, 0, 1, 0]
    assert [bool(CYRILLIC.search(page)) for page in (ann, ben, cara, dev)] == [0, 1, 0, 0]
    assert "Work out" in ben
    assert largest_type("t.pdf", "Dev Rao") >= 14 > largest_type("t.pdf", "Cara Diaz")
    key = " ".join(printouts.texts("t-key.pdf"))
    assert "To investigate" in key and "first step" in key and not CYRILLIC.search(key)
    assert b"found_" in attached("t-key.pdf")["set.json"]
    assert b"found_" not in attached("t.pdf")["set.json"]


def test_a_need_changes_no_other_paper_and_only_a_level_changes_questions(run):
    plain = run(f"{TEST} --seed n --class-list class.csv -o a.pdf --json").json
    needs = run(f"{TEST} {LISTED} -o b.pdf --json").json
    same = [questions(plain)[name] == asked for name, asked in questions(needs).items()]
    assert same == [False, True, False, True]


@pytest.mark.parametrize(
    "command", ["pack --exercises --log --group-column Table", "puzzles", "unit"]
)
def test_no_level_reaches_the_pupils_and_either_file_reprints_their_needs(run, command):
    report = run(f"{command} {LISTED} -o p.pdf --json").json
    grades = re.compile("easy|medium|hard|support|extension|--|stars", re.IGNORECASE)
    assert not grades.search(" ".join(printouts.texts("p.pdf")))
    stored = json.loads(attached("p.pdf")["set.json"])["set"]["paper_set"]
    papers = [part | {"spec": None} for part in stored["parts"]]  # A spec is the same for all.
    assert not re.search(r'"(easy|medium|hard)"', json.dumps([stored["roster"], papers]))
    assert all("--difficulty" in sheet["remake"] for sheet in report["sheets"])
    assert any(map(CYRILLIC.search, pages_of("Ben Oak", "p.pdf")))
    assert not CYRILLIC.search(pages_of("Cara Diaz", "p.pdf")[-1])
    for source in ("p.pdf", "p-key.pdf"):
        assert run(f"reprint {source} -o again.pdf").status == 0
        assert ink("again.pdf") == ink("p.pdf")


def test_the_command_of_a_levelled_sheet_is_on_its_key_and_large_print_is_for_one_group(run):
    report = run(f"pack --group-column Table {LISTED} -o p.pdf --json").json
    assert "--difficulty" not in " ".join(printouts.texts("p.pdf"))
    assert "--difficulty easy" in " ".join(" ".join(printouts.texts("p-key.pdf")).split())
    assert ["--large-print" in sheet["remake"] for sheet in report["sheets"]] == [0, 0, 1]
    assert largest_type("p.pdf", "Dev Rao") >= 14 > largest_type("p.pdf", "Cara Diaz")


def test_a_unit_s_puzzles_meet_the_needs_of_each_group_and_pupil(run):
    assert run(f"unit --group-column Table {LISTED} -o u.pdf").status == 0
    pages = [text for text in printouts.texts("u.pdf") if text.startswith("Racing puzzles")]
    bilingual = [text for text in pages if CYRILLIC.search(text)]
    # The Red table in one lesson and Ben in another have two pages; large print takes three.
    assert (len(bilingual), len(pages)) == (2 + 2, (2 + 1 + 3) + (1 + 2 + 1 + 3))


def test_a_slip_meets_its_pupil_s_needs(run):
    assert run(f"{TEST} {LISTED} -o t.pdf").status == 0
    rows = [f"{line.split(',')[0]},0,3" for line in CLASS.splitlines()[1:]]
    Path("m.csv").write_text("\n".join(["Name,Q1,Q2", *rows]), encoding="utf-8")
    assert run("feedback t-key.pdf m.csv -o s.pdf").status == 0
    usual, large = printouts.texts("s.pdf")
    ann, ben, cara = re.split("Ann Lee|Ben Oak|Cara Diaz", usual)[1:]
    assert ["To start:" in slip for slip in (ann, ben, cara)] == [1, 0, 0]
    assert [bool(CYRILLIC.search(slip)) for slip in (ann, ben, cara)] == [0, 1, 0]
    assert "Dev Rao" in large and largest_type("s.pdf", "Dev Rao") >= 14


def test_a_cell_that_does_not_tell_the_size_of_print_is_refused(run):
    write_class(CLASS.replace(",x", ",glasses"))
    ran = run(f"puzzles {LISTED}")
    assert ran.status == 1 and "line 5 has 'glasses'" in ran.err


@pytest.mark.parametrize("age", [8, 12, 16])
def test_numbers_grow_with_the_level_and_the_marks_stay(age):
    layout = layout_of(age=age)
    kinds = [name for name, kind in KINDS.items() if kind.step_at(age)]
    levels = [questions_of(kinds, layout.spec.track.rules, age, "seed", own) for own in GRADES]
    for kind, *by_level in zip(kinds, *levels, strict=True):
        pools = [pool_of(question) for question in by_level]
        assert [bool(pool[0].first_step) for pool in pools] == [True, False, False], kind
        assert first_step(layout.words, pools[0][0])[1].text
        reports = [[reported(layout.words, exercise) for exercise in pool] for pool in pools]
        marks = {str([part["for"] for part in pool[0]["parts"]]) for pool in reports}
        assert len(marks) == 1, kind
        support, core, extension = (fmean(map(size_of, pool)) for pool in reports)
        if kind not in DRAWN:
            assert support < core < extension, kind


def size_of(report):
    """The sum of an exercise's numbers, and something for each minus sign."""
    text = f"{report['question']} {report['answer']}"
    return sum(map(float, re.findall(r"\d+(?:\.\d)?", text))) + 2 * text.count("−")


def test_the_extras_tell_the_truth_and_do_not_come_twice():
    assert sorted(drives_of(5)) == [(1, 1, 1, 1, 1), (1, 1, 2, 1), (1, 2, 1, 1)]
    farthest = {n: max(d for d in range(1, 18) if n in map(len, drives_of(d))) for n in (3, 5, 7)}
    assert farthest == {3: 4, 5: 9, 7: 16}
    cars, reached = {(0, 0)}, []
    for _ in range(3):
        cars = {(x + v + change, v + change) for x, v in cars for change in (-1, 0, 1)}
        reached.append(len({x for x, _ in cars}) ** 2)
    assert reached == [9, 49, 169]
    places, home = {0}, []
    for hop in range(1, 13):
        places = {place + way * hop for place in places for way in (-1, 1)}
        home += [hop] if 0 in places else []
    assert home == [3, 4, 7, 8, 11, 12]
    done = []
    for lesson in range(4):
        done.append(extra_for(12, f"seed-{lesson}", done))
    assert len({extra.question.key for extra in done}) == 4
