"""The exercises, their key and the table for marking them."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import printouts
import pytest
import reference
import worksheets
from courses import ring
from making import layout_of, pdf_of

from paperrace.formats.track_file import track_to_json
from paperrace.language import LANGUAGES, tables
from paperrace.lesson.exercises import another, dealt, questions_of
from paperrace.lesson.exercises.kinds import KINDS, kinds_for
from paperrace.lesson.exercises.pools import pool_of
from paperrace.options import KIND_NAMES, TOPICS
from paperrace.pages.exercises import Version, exercise_pages, scheme_pages
from paperrace.pages.marking import marking_pages
from paperrace.pages.parts.exercise_words import reported
from paperrace.pages.parts.frame import Frame

CODE = "WMW8MW"
AGES = (8, 12, 16)
FRAME = Frame("Exercises", "Lesson 2", command="paperrace exercises")
RULES = [{}, {"rules": "vector"}, {"choices": 5}, {"choices": 25}]


@cache
def lesson(**options):
    return layout_of(**{"paper": "a4", **options})


def printed(layout, pages, name="a"):
    Path(f"{name}.pdf").write_bytes(pdf_of(layout, pages))
    return f"{name}.pdf"


def all_kinds(age):
    return [name for name, kind in KINDS.items() if kind.step_at(age)]


def questions(layout, kinds):
    """All with one seed, so that the tests share their pools."""
    return questions_of(kinds, layout.spec.track.rules, layout.spec.age, "seed")


def version_of(layout, kinds, whose=1, name=""):
    return Version(1, name, CODE, [dealt(question, whose) for question in questions(layout, kinds)])


@pytest.mark.parametrize("age", AGES)
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_key_answers_what_the_page_asks(rules, age):
    layout = lesson(age=age, **rules)
    version = version_of(layout, all_kinds(age))
    rows = worksheets.rows(printed(layout, exercise_pages(layout.setup, FRAME, version)))
    scheme = printouts.texts(printed(layout, scheme_pages(layout.setup, FRAME, [version]), "k"))
    scheme = re.split(r"\[\d marks\]", " ".join(scheme))[1:]
    for exercise, row, solved in zip(version.exercises, rows, scheme, strict=True):
        road = exercise.picture and exercise.picture.road
        game = reference.Game(
            track_to_json(road) if road else ring(), **{"rules": "classic", **rules}
        )
        parts = worksheets.worked(exercise.kind, row, game)
        report = reported(layout.words, exercise)
        expected = [n for part in parts for n in np.ravel(part).tolist()]
        assert worksheets.answer_in(report["answer"]) == expected, row.text
        assert all(part["answer"] in solved for part in report["parts"])
        assert solved.count("1 mark for") == sum(part["marks"] for part in report["parts"])
        assert f"[{solved.count('1 mark for')} marks" in row.text
        assert ("working counts" in row.text) == ("for the method" in solved)
        assert re.search(r"Working: \S.* Likely mistake: \S", solved)
        assert not exercise.picture or row.unit > 3.995
        assert age > 10 or not re.search(r"-|√|vector", row.text)


def looks(text):
    """The signs and the sizes of the numbers in a text."""
    return re.sub(r"[1-9]\d*(\.\d)?|0\.\d", lambda number: re.sub(r"\d", "#", number[0]), text)


@pytest.mark.parametrize("age", AGES)
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_all_versions_are_equally_hard_and_no_answer_is_a_good_guess(rules, age):
    layout = lesson(age=age, **rules)
    for question in questions(layout, all_kinds(age)):
        reports = [reported(layout.words, dealt(question, f"pupil {n}")) for n in range(150)]
        assert len({looks(report["question"]) for report in reports}) == 1, question.kind
        marks = {
            str([(part["marks"], part["for"]) for part in report["parts"]]) for report in reports
        }
        assert len(marks) == 1
        if not KINDS[question.kind].asks_for_signs:
            answers = {looks(re.sub(r"[A-D]|\.\d", "", report["answer"])) for report in reports}
            assert len(answers) == 1, question.kind
        for parts in zip(*(report["parts"] for report in reports), strict=True):
            assert max(Counter(part["answer"] for part in parts).values()) <= 75, question.kind


def test_a_sum_carries_in_every_version_or_in_none():
    for question in questions(lesson(age=12), ["braking-distance"] * 4):
        gaps = [
            (exercise.question.values["gap"], exercise.answers[0]) for exercise in pool_of(question)
        ]
        assert len({gap % 10 < distance % 10 for gap, distance in gaps}) == 1


def test_neighbouring_versions_and_a_second_try_have_other_numbers():
    for question in questions(lesson(age=12), all_kinds(12)):
        versions = [dealt(question, number) for number in range(1, 7)]
        assert all(versions.count(version) == 1 for version in versions)
        assert all(
            another(question, version, "a").answers != version.answers for version in versions
        )


@pytest.mark.parametrize("age", AGES)
def test_no_skill_stands_twice_on_a_page(age):
    seen = set()
    for seed in map(str, range(200)):
        kinds = [KINDS[name] for name in kinds_for(age, (), seed)]
        assert len({kind.skill for kind in kinds}) == len({kind.topic for kind in kinds}) == 6
        steps = [kind.step_at(age) for kind in kinds]
        assert steps == sorted(steps) and steps[0] < steps[-1]
        seen |= {kind.name for kind in kinds}
    assert seen == set(all_kinds(age))
    for topic in TOPICS:
        assert {KINDS[name].topic for name in kinds_for(age, [topic], "a")} == {topic}


def test_the_option_offers_every_kind():
    assert tuple(KINDS) == KIND_NAMES


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_paper_fits_a_page_and_its_scheme_two(lang):
    for age in AGES:
        layout = lesson(age=age, lang=lang, paper="letter", notation="column")
        for seed in "abcdef":
            version = version_of(layout, kinds_for(age, (), seed), name="Ada")
            assert len(exercise_pages(layout.setup, FRAME, version)) == 1, (age, seed)
        assert len(scheme_pages(layout.setup, FRAME, [version])) <= 2


@pytest.mark.parametrize(
    "options",
    [
        {"age": 8, "lang": "ar", "style": "photocopy"},
        {"age": 12, "lang": "de", "large_print": True},
        {"age": 16, "lang": "fr", "large_print": True},
        {"age": 16, "lang": "uk", "paper": "letter", "notation": "column"},
    ],
    ids=str,
)
def test_every_kind_prints_cleanly_under_a_long_name(options):
    layout = lesson(**options)
    version = version_of(layout, all_kinds(options["age"]), name="Maximiliane von Hohenberg " * 3)
    pages = [
        *exercise_pages(layout.setup, FRAME, version),
        *scheme_pages(layout.setup, FRAME, [version]),
        *marking_pages(layout.setup, FRAME, [version]),
    ]
    assert printouts.flaws(printed(layout, pages)) == []


def test_parts_begin_lines_and_axes_have_letters():
    layout = lesson(age=12)
    pages = exercise_pages(layout.setup, FRAME, version_of(layout, ["changes", "read-points"]))
    shown = printouts.phrases(printed(layout, pages))
    starts = {
        round(phrase.box.bounds[0])
        for phrase in shown
        if phrase.size == 10 and phrase.text.strip() in ("a)", "b)", "c)")
    }
    assert len(starts) <= 2 and max(starts) - min(starts) <= 1
    assert {"x", "y"} <= {phrase.text.strip() for phrase in shown}


def test_a_name_stays_text_and_else_there_is_a_line_for_one():
    layout = lesson()
    versions = [Version(4, name, CODE, [], not name) for name in ("**{n}** Li", "")]
    pages = [exercise_pages(layout.setup, FRAME, version)[0] for version in versions]
    named, blank = printouts.texts(printed(layout, pages))
    assert ("**{n}** Li" in named, "Name" in named, "Name" in blank) == (True, False, True)
    assert "Version 4" not in named and "Version 4" in blank


@pytest.mark.parametrize("age", AGES)
def test_a_class_is_marked_from_two_pages(age):
    layout = lesson(age=age, paper="letter")
    versions = [version_of(layout, kinds_for(age, (), "m"), n, f"Pupil{n}") for n in range(1, 31)]
    texts = printouts.texts(printed(layout, marking_pages(layout.setup, FRAME, versions)))
    assert len(texts) <= 2
    for n, (version, row) in enumerate(
        zip(versions, " ".join(texts).split("Pupil")[1:], strict=True), 1
    ):
        answers = "".join(reported(layout.words, asked)["answer"] for asked in version.exercises)
        assert row.replace(" ", "").startswith(f"{n}/{version.marks}{answers.replace(' ', '')}")


def test_no_mistake_is_idle():
    folder = Path(__file__).parents[2] / "paperrace"
    code = "".join(path.read_text("utf-8") for path in folder.glob("lesson/exercises/*.py"))
    slips = [key[5:] for key in tables("en", "exercises")["exercises"] if key.startswith("slip_")]
    assert [slip for slip in slips if f'"{slip}"' not in code] == []
