"""Exercises, puzzles and the unit as a teacher gets them, and what they cost at the copier."""

import re
from pathlib import Path

import printouts
import pytest

import paperrace

NAMES = ["Ada Okafor", "Ben Nowak", "Chloé Silva", "Dmytro Haddad", "Eve Müller"]


@pytest.fixture
def listed():
    Path("class.txt").write_text("\n".join(NAMES), encoding="utf-8")
    return "--class-list class.txt"


def test_pupils_on_one_track_get_named_versions_of_their_own(run, listed):
    made = run(f"pack {listed} --track camel --seed a --log --exercises -o a.pdf --json").json
    pages, keys = printouts.texts("a.pdf"), " ".join(printouts.texts("a-key.pdf"))
    assert ["Move log" in page for page in pages[:4]] == [False, False, True, True]
    assert all(name in page for name, page in zip(NAMES, pages[4:], strict=True))
    asked = [own for sheet in made["sheets"] for own in sheet["exercises"]]
    versions = {name: [e["question"] for e in asked if e["name"] == name] for name in NAMES}
    assert len(set(map(tuple, versions.values()))) == len(NAMES)
    assert (keys.count("Likely mistake"), len(asked)) == (6, 30)  # One scheme serves all.
    assert "Marking table" in keys
    assert not any("Likely mistake" in page for page in pages)
    assert (made["pages"], made["pieces"]) == (9, 9)
    assert "printed on one side" in made["budget"][0]
    assert printouts.flaws("a-key.pdf") == []


def test_the_seed_varies_the_exercises_on_a_given_track_and_the_footer_makes_them_again(run):
    def asked(options):
        sheets = run(f"{options} -o a.pdf --json").json["sheets"]
        return [sheet["exercises"] for sheet in sheets], sheets[0]["remake"]

    first, command = asked("exercises --track camel --seed a --count 2 --topic braking")
    assert {own["topic"] for version in first for own in version} == {"braking"}
    assert asked(command.removeprefix("paperrace "))[0] == first
    assert asked("exercises --track camel --seed b --count 2 --topic braking")[0] != first


def test_the_python_calls_write_what_the_commands_write(run):
    for name in ("exercises", "puzzles"):
        told = run(f"{name} --seed a --count 2 -o a.pdf --json").json
        printed = getattr(paperrace, name)(paperrace.Options(seed="a"), "b.pdf", count=2)
        assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
        assert (printed.pages, printed.pieces, printed.key_pages) == (2, 2, 2)
    assert [own["page"] for own in told["puzzles"]] == [1] * 6 + [2] * 6


def test_with_both_sides_no_two_pupils_share_a_piece_of_paper(run):
    ran = run("exercises --count 3 --duplex -o a.pdf")
    assert [bool(page) for page in printouts.texts("a.pdf")] == [True, False] * 3
    assert "6 pages: 3 pieces of paper, printed on both sides." in ran.out


def test_the_teachers_notes_name_the_pages_that_they_mean(run, listed):
    made = run(f"unit {listed} --seed a --age 12 -o a.pdf --json").json
    pupils, teacher = printouts.texts("a.pdf"), printouts.texts("a-key.pdf")
    assert (made["pages"], made["key_pages"]) == (len(pupils), len(teacher))
    notes = teacher[2]
    assert all(part in notes for part in ("Lesson 2", "Timings", "Common mistakes", "8.G.8"))
    first, last = map(int, re.search(r"exercises: pages (\d+)–(\d+)", notes).groups())
    assert all(name in page for name, page in zip(NAMES, pupils[first - 1 : last], strict=True))
    first, last = map(int, re.search(r"cut apart: pages (\d+)–(\d+)", notes).groups())
    assert [n for n, page in enumerate(pupils, 1) if "Move log" in page] == [first, last]
    for words, title in (("brake: page", "Answer key"), ("scheme: from page", "Marking table")):
        assert title in teacher[int(re.search(rf"{words} (\d+)", notes)[1]) - 1]
    assert all("Test" in page for page in pupils[-len(NAMES) :])
    assert not any("Likely mistake" in page for page in pupils)
    assert printouts.flaws("a-key.pdf") == []


def test_the_playing_time_allows_for_the_log(run):
    plain, logged = (
        run(f"make --seed a {more} -o a.pdf --json").json["sheets"][0] for more in ("", "--log")
    )
    assert plain["track"] == logged["track"]
    assert logged["minutes"] >= plain["minutes"] + 2
    assert f"about {logged['minutes']} minutes" in printouts.texts("a.pdf")[0]
    limited = run("make --seed a --log --minutes 15 -o a.pdf --json").json["sheets"][0]
    assert limited["minutes"] <= 15
