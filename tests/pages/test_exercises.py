"""The exercises, their key and the table for marking them."""

import json
import pickle
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import printouts
import pytest
import reference
import worksheets
from courses import file, ring, sample, sprint
from making import layout_of, pdf_of

from paperrace.formats.track_file import track_to_json
from paperrace.language import LANGUAGES, tables
from paperrace.lesson.exercises import KINDS, kinds_for, worksheet
from paperrace.pages.exercises import Version, exercise_pages, reported, solution_pages
from paperrace.pages.marking import marking_pages
from paperrace.pages.parts.frame import Frame

CODE = "WMW8MW"
AGES = (8, 12, 16)
TOPICS = ("coordinates", "vectors", "patterns", "lengths", "graphs", "braking", "reasoning")
FRAME = Frame("Exercises", "Test Track", number=3, command="paperrace exercises")
RACES = {
    "ring": (ring(), {}),
    "gated": (sample("eight"), {"rules": "vector"}),
    "oil": (sample("oily-box"), {"choices": 5}),
    "tiny": (sprint(), {"choices": 25}),
}


def lesson(race="ring", **options):
    track, rules = RACES[race]
    options = {"track": "t.json", "paper": "a4", **rules, **options}
    return layout_of({"track": file(json.dumps(track), "t.json")}, **options)


def printed(layout, pages, name="a"):
    Path(f"{name}.pdf").write_bytes(pdf_of(layout, pages))
    return f"{name}.pdf"


def both(layout, version):
    common = (layout.setup, FRAME)
    return exercise_pages(*common, version), solution_pages(*common, [version])


def all_kinds(age):
    return [kind.name for kind in KINDS if kind.marks[AGES.index(age)]]


def dealt(layout, topics, seed, pupil):
    spec = layout.spec
    kinds = kinds_for(spec.age, topics, seed)
    return worksheet(kinds, spec.track.rules, spec.age, seed, str(pupil))


@pytest.mark.parametrize("age", AGES)
@pytest.mark.parametrize("race", RACES)
def test_the_key_answers_what_the_page_asks(race, age):
    layout = lesson(race, age=age)
    rules = {"rules": "classic", **RACES[race][1]}
    exercises = worksheet(all_kinds(age), layout.spec.track.rules, age, race)
    pages = both(layout, Version(1, "", CODE, exercises))
    asked, key = (
        worksheets.rows(printed(layout, own, n)) for n, own in zip("ak", pages, strict=True)
    )
    for own, row, solved in zip(exercises, asked, key, strict=True):
        road = own.picture and own.picture.road
        game = reference.Game(track_to_json(road) if road else ring(), **rules)
        parts = worksheets.worked(own.kind, row, game)
        assert solved.answer == [n for part in parts for n in np.ravel(part).tolist()], row.text
        assert re.search(r"Working: \S.* Likely mistake: \S", solved.text)
        assert not own.picture or row.unit > 3.995
        assert age > 10 or not re.search(r"-|√|vector", row.text)


@pytest.mark.parametrize("age", AGES)
@pytest.mark.parametrize("race", ["ring", "tiny"])
def test_no_answer_fits_half_of_a_class_on_one_track(race, age):
    layout = lesson(race, age=age)
    for topics in [(), *([topic] for topic in TOPICS)]:
        answers = defaultdict(Counter)
        for pupil in range(30):
            exercises = dealt(layout, topics, "class", pupil)
            marks = [own.marks for own in exercises]
            assert (len(marks), marks) == (6, sorted(marks) if topics else [2, 2, 3, 3, 4, 4])
            for own in exercises:
                assert own.topic in (topics or TOPICS)
                answers[own.kind][reported(layout.setup.words, own)["answer"]] += 1
        assert len(answers) >= (2 if topics else 6)
        assert [kind for kind, own in answers.items() if max(own.values()) > own.total() / 2] == []


def test_the_key_alone_fixes_a_version_and_it_pickles_small():
    one, again, other = (dealt(lesson(), (), seed, 1) for seed in "aab")
    assert one == again == pickle.loads(data := pickle.dumps(one)) != other
    assert len(data) < 4000


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_version_and_its_key_fit_a_page_each(lang):
    for age in AGES:
        layout = lesson(age=age, lang=lang, paper="letter", notation="column")
        for n, topic in enumerate(TOPICS):
            pages = both(
                layout,
                Version(n, "Ada", CODE, dealt(layout, [topic], lang, n)),
            )
            assert list(map(len, pages)) == [1, 1], (age, topic)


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
    exercises = worksheet(
        all_kinds(options["age"]), layout.spec.track.rules, options["age"], "clean"
    )
    version = Version(7, "Maximiliane von Hohenberg " * 3, CODE, exercises)
    asked, key = both(layout, version)
    pages = [*asked, *key, *marking_pages(layout.setup, FRAME, [version])]
    assert printouts.flaws(printed(layout, pages)) == []


def test_a_name_stays_text_and_else_there_is_a_line_for_one():
    layout = lesson()
    pages = [both(layout, Version(4, name, CODE, []))[0][0] for name in ("**{n}** Li", "")]
    named, blank = printouts.texts(printed(layout, pages))
    assert ("**{n}** Li" in named, "Name" in named, "Name" in blank) == (True, False, True)
    assert "Version 4" not in named and "Version 4" in blank


@pytest.mark.parametrize("age", AGES)
def test_a_class_is_marked_from_two_pages(age):
    layout = lesson(age=age, paper="letter")
    versions = [Version(n, f"Pupil{n}", CODE, dealt(layout, (), "m", n)) for n in range(1, 31)]
    texts = printouts.texts(printed(layout, marking_pages(layout.setup, FRAME, versions)))
    assert len(texts) <= 2
    for version, row in zip(versions, " ".join(texts).split("Pupil")[1:], strict=True):
        answers = "".join(reported(layout.setup.words, own)["answer"] for own in version.exercises)
        assert re.findall(r"\[(\d)\]", row) == list("223344")
        shown = re.sub(r" |\[\d\]", "", row)
        assert shown.startswith(f"{version.number}/18{answers.replace(' ', '')}")


def test_no_mistake_is_idle():
    folder = Path(__file__).parents[2] / "paperrace"
    code = "".join(path.read_text("utf-8") for path in folder.glob("lesson/exercises/*.py"))
    slips = [key[5:] for key in tables("en", "exercises")["exercises"] if key.startswith("slip_")]
    assert [slip for slip in slips if f'"{slip}"' not in code] == []
