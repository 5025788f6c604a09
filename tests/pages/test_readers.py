"""Sheets for every reader: beginners, three bands of age, low vision, and other languages."""

import json
import re
import shlex
from pathlib import Path

import printouts
import pytest
import reference
import shapely
from courses import DATA, RULES, load, sprint

from paperrace.language import LANGUAGES, entry

MINUS = r"−|(?<![\w-])-\d"


def sheet_of(run, options):
    made = run(f"make --seed reader -o a.pdf --json {options}").json
    return made["sheets"][0], printouts.texts("a.pdf"), made["notices"]


@pytest.mark.parametrize("options", ["--paper a4", "--paper letter --players 2", "--rules vector"])
def test_a_first_game_is_short_wide_and_worked_in_pictures(run, options):
    sheet, (text,), notices = sheet_of(run, f"--first-game {options}")
    track, (xs, _) = load(sheet["track"]), printouts.squared_paper("a.pdf")
    assert (sheet["difficulty"], notices, sheet["crash"]) == (
        "easy",
        [],
        "out" if "vector" in options else "restart",
    )
    assert max(sheet["par"]) <= 24 and track.start.span.length >= 6 and 6.4 < xs[1] - xs[0] < 7.1
    assert not re.search(MINUS, text)
    assert printouts.flaws("a.pdf") == []
    # The worked moves can be driven on this very track.
    worked = re.findall(r"Here: (\d) right(?:, (\d) up)?", text)
    moves = [(int(across), int(up or 0)) for across, up in worked]
    game = reference.Game(sheet["track"], sheet["rules"])
    assert ("running", 3, None) in [game.race([start], [moves])[0] for start in track.starts]
    assert track.start.forward == (1, 0)


@pytest.mark.parametrize(
    "options", ["", "--crash out --square 5 --age 12 --width 5", "--track camel"]
)
def test_other_options_override_a_first_game_and_its_footer_says_so(run, options):
    sheet, texts, _ = sheet_of(run, f"--first-game {options}")
    assert (sheet["crash"] == "out", "Move 3." in " ".join(texts)) == ("out" in options, True)
    run("make -o b.pdf", *shlex.split(sheet["remake"])[2:])
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_first_game_fits_one_page_with_no_minus_in_any_language(run, lang):
    _, (text,), _ = sheet_of(run, f"--first-game --paper letter --lang {lang}")
    assert not re.search(MINUS, text)


def test_each_band_of_age_has_its_own_words(run):
    def words(age):
        text = " ".join(sheet_of(run, f"--age {age} --log --exercises --topic lengths")[1])
        marks = (MINUS, "3 right, 1 up", "vector", "velocity", "acceleration", "Pythagoras")
        return "".join("x" if re.search(mark, text) else "." for mark in marks)

    assert [words(age) for age in (7, 10, 11, 14, 15)] == [
        ".x....",
        ".x....",
        "xxx..x",
        "xxx..x",
        "xxxxx.",
    ]


@pytest.mark.parametrize(
    "options",
    ["--paper a4 --lang de", "--paper letter --rules vector --players 8", "--first-game --lang fr"],
)
def test_large_print_keeps_the_track_and_has_no_small_words(run, options):
    usual = sheet_of(run, options)[0]
    large, texts, notices = sheet_of(run, f"{options} --large-print --log --exercises --key")
    assert (large["track"], notices) == (usual["track"], [])
    assert printouts.flaws("a.pdf") == printouts.flaws("a-key.pdf") == []
    for number in range(len(texts)):
        above_footer = (p for p in printouts.phrases("a.pdf", number) if p.box.bounds[3] > 19)
        small = {p.text.strip() for p in above_footer if p.size < 14}
        lines = {
            entry(lang, "words", f"sheet.{key}")
            for lang in LANGUAGES
            for key in ("start", "finish")
        }
        assert {text for text in small if not re.fullmatch(r"\d+|[A-Z]", text)} <= lines


@pytest.mark.parametrize(("options", "square"), [("--square 8", 8), ("--square fit", 8.1)])
def test_a_sheet_is_enlarged_by_turning_its_board(run, options, square):
    first = run("pack --count 3 --seed wall --no-key --jobs 1 -o p.pdf --json").json["sheets"][2]
    again, _, notices = sheet_of(run, f"--track p.pdf --sheet 3 --paper a3 {options}")
    xs, _ = printouts.squared_paper("a.pdf")
    assert (xs[1] - xs[0] >= square - 0.11, "turned" in " ".join(notices)) == (True, True)
    assert (again["par"], again["track"]["size"]) == (first["par"], first["track"]["size"][::-1])
    assert printouts.flaws("a.pdf") == []
    run("make -o b.pdf", *shlex.split(again["remake"])[2:])
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_four_turns_bring_a_track_back():
    track = load(json.loads((DATA / "tracks" / "eight.json").read_text()) | {"oil": [[3, 4]]})
    assert track.turned() != track == track.turned().turned().turned().turned()


def test_other_languages_go_on_the_front_if_they_can_and_else_on_the_back(run):
    headings = [entry(lang, "words", "rules.heading") for lang in ("en", "uk", "es")]
    _, (front, back), notices = sheet_of(run, "--also-lang uk --also-lang es,en")
    assert [heading in front for heading in headings] == [True, False, False]
    assert [heading in back for heading in headings] == [False, True, True]
    assert notices == []
    assert printouts.flaws("a.pdf") == []
    _, (only,), _ = sheet_of(run, "--track camel --paper a3 --also-lang uk --also-lang es")
    assert all(heading in only for heading in headings)
    assert printouts.flaws("a.pdf") == []


def test_arabic_runs_from_right_to_left(run):
    def places(lang):
        sheet_of(run, f"--track camel --lang {lang}")
        phrases = printouts.phrases("a.pdf")
        title = max(phrases, key=lambda p: p.size)
        rule = [p for p in phrases if p.text.strip() == "1" and p.box.bounds[3] < 125]
        return [p.box.centroid.x > 105 for p in (title, *rule) if p.size >= 9]

    assert (set(places("en")), places("ar")[:2], places("ar")[-1]) == ({False}, [True, True], True)


@pytest.mark.parametrize("rules", RULES)
def test_a_course_from_a_to_b_speaks_of_no_lap(run, rules):
    Path("t.json").write_text(json.dumps(sprint()))
    _, texts, _ = sheet_of(run, f"--track t.json --rules {rules} --key --log --exercises")
    assert not re.search(r"(?i)\blaps?\b", " ".join(texts + printouts.texts("a-key.pdf")))
    assert "a whole lap" in sheet_of(run, "--track camel")[1][0]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("rules", RULES)
def test_the_rules_come_with_their_pictures(run, rules, paper):
    (text,) = sheet_of(run, f"--rules {rules} --paper {paper}")[1]
    # The lone A is the letter in the picture of the bend.
    assert re.search("(Wall: crash A Bend A: safe|On grass A Bend A: jump) Not yet Finished", text)


def test_an_arabic_report_draws_each_line_beside_its_name(run):
    Path("moves.txt").write_text("Ann: (1,0) (2,0)")
    run("referee first-oval moves.txt --lang ar --paper a4 -o a.pdf")
    name = next(p.box for p in printouts.phrases("a.pdf") if p.text.strip() == "Ann")
    lines = (shapely.LineString(s.points) for s in printouts.strokes("a.pdf") if len(s.points) == 2)
    (sample,) = (line for line in lines if round(line.length) == 12 and line.distance(name) < 5)
    assert sample.bounds[0] > name.bounds[2]
