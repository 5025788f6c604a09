"""House rules on paper, in files and in every command."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import printouts
import pytest
from courses import DATA, RULES, file, flags, house_pairs, load, ring, road_points, sprint
from making import call_of, layout_of

from paperrace import products
from paperrace.language import LANGUAGES

ALL = "--crash restart --choices 5 --laps 2 --oil 2 --crossing"
LEADS = {
    "Restart.": "--crash restart",
    "Laps.": "--laps 2",
    "Oil.": "--oil 1",
    "Gates.": "--crossing",
    "five choices": "--choices 5",
    "25 choices": "--choices 25",
}


@pytest.mark.parametrize("options", ["", *LEADS.values()])
@pytest.mark.parametrize("command", ["make --seed a", "blank"])
def test_a_sheet_prints_only_the_rules_in_force(run, command, options):
    run(f"{command} {options} -o a.pdf")
    (text,) = printouts.texts("a.pdf")
    assert [own for lead, own in LEADS.items() if lead in text] == [options] * bool(options)
    restart = "restart" in options
    assert [words in text for words in ("Missed rounds", "you are out", "be the referee")] == [
        restart,
        not restart,
        not restart,
    ]
    assert ("with no crash" in text) == (restart and command != "blank")
    assert ("eight around" in text) == ("choices" not in options)


@pytest.mark.parametrize(
    ("rules", "pair"), [(r, pair) for r in RULES for pair in house_pairs(r)], ids=str
)
def test_any_two_house_rules_fit_one_page_in_every_language(rules, pair):
    """The road plays no part in this, so a small one stands on the board that the rules get."""
    for paper in ("a4", "letter"):
        options = {"rules": rules, "paper": paper, **pair}
        track = layout_of(**options).spec.track
        data = ring(size=track.request(4, "easy").size, checkpoints=[[[16, 8], [21, 8]]])
        data |= {"version": 2, "oil": [[18, 12]] * ("oil" in pair)}
        if "crossing" in pair:
            data |= {"gated": True, "holes": [*data["holes"], [[2, 13], [3, 13], [2, 14]]]}
        for lang in LANGUAGES:
            given = {
                "lang": lang,
                "square": track.paper.square,
                "track": "a long name of a file.json",
            }
            call = call_of("make", {"track": file(json.dumps(data))}, **options, **given)
            assert products.run(replace(call, suffix=".svg")).report["pages"] == 1, (lang, paper)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_built_in_tracks_and_old_sheets_fit_one_page_too(run, lang):
    for track in ("camel", DATA / "released/0bddb5e" / "sheet.pdf"):
        for house in (
            "--crash restart --laps 2",
            "--crash restart --choices 25",
            "--laps 3 --choices 5",
        ):
            assert run(f"make --lang {lang} {house} --json --track", track).json["pages"] == 1, (
                track,
                house,
            )


@pytest.mark.parametrize(
    "options", [ALL, "--rules vector --choices 25 --laps 3 --lang de --paper letter"]
)
def test_all_combine_and_come_back_from_the_footer_and_the_pdf(run, options):
    (first,) = run(f"make --seed all {options} --key --log --exercises -o a.pdf --json").json[
        "sheets"
    ]
    assert printouts.flaws("a.pdf") == printouts.flaws("a-key.pdf") == []
    run("make -o b.pdf", *shlex.split(first["remake"])[2:])
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    (again,) = run("make --track a.pdf --log --json").json["sheets"]
    kept = (
        "track",
        "par",
        "clean_par",
        "rules",
        "crash",
        "choices",
        "laps",
        "difficulty",
        "minutes",
    )
    assert [again[key] for key in kept] == [first[key] for key in kept]
    assert [lap["par"] for lap in run("solve a.pdf --json").json["laps"]] == first["par"]


@pytest.mark.parametrize(
    "options", ["--track a.pdf --laps 1 --crash out", "--seed b --laps 2 --square 5"]
)
def test_the_footer_names_a_usual_value_where_it_would_not_come_by_itself(run, options):
    run("make --seed a --laps 2 --crash restart -o a.pdf")
    (sheet,) = run(f"make {options} -o b.pdf --json").json["sheets"]
    run("make -o c.pdf", *shlex.split(sheet["remake"])[2:])
    assert Path("b.pdf").read_bytes() == Path("c.pdf").read_bytes()


def test_a_figure_of_eight_gets_the_gates_that_grass_needs(run):
    (classic,) = run("make --seed a --crossing --crash restart -o a.pdf --json").json["sheets"]
    (vector,) = run("make --track a.pdf --rules vector --json").json["sheets"]
    assert (vector["crash"], min(vector["par"]) >= 0.75 * classic["par"][0]) == ("out", True)


def test_both_pars_are_printed_under_vector(run):
    (sheet,) = run("make --track camel --rules vector -o a.pdf --json").json["sheets"]
    assert (
        f"Par: {sheet['par'][0]} moves · Clean par: {sheet['clean_par'][0]}"
        in printouts.texts("a.pdf")[0]
    )
    assert sheet["par"] < sheet["clean_par"]


@pytest.mark.parametrize("style", ["grey", "photocopy"])
def test_a_copier_leaves_no_doubt_about_the_oil(run, style):
    (sheet,) = run(f"make --seed oil --oil 5 --style {style} -o a.pdf --json").json["sheets"]
    track, (xs, ys) = load(sheet["track"]), printouts.squared_paper("a.pdf")
    black = printouts.picture("a.pdf", dpi=254) < 128

    def ink(x, y):
        column, row = round(10 * xs[x]), round(10 * (297 - ys[y]))
        return black[row - 9 : row + 9, column - 9 : column + 9].mean()

    marked = {*track.start.points(), *track.finish.points()}
    edges = {p for p in road_points(track) if any(p.to(own).length < 1.5 for own in track.oil)}
    assert min(ink(*p) for p in track.oil) > 1.8 * max(ink(*p) for p in edges - track.oil - marked)


def test_the_referee_counts_rounds_and_crashes(run):
    Path("t.json").write_text(json.dumps(sprint()))
    Path("moves.txt").write_text("Al: 1,0 1,-1 1,0 2,0 3,0 3,0")
    run("make --track t.json --crash restart -o a.pdf")
    (car,) = run("referee a.pdf moves.txt -o r.pdf --json").json["classification"]
    assert [car[key] for key in ("status", "turns", "crashes", "distance", "over_par")] == [
        "finished",
        8,
        1,
        10,
        4,
    ]
    assert "finished in round 8" in run("referee t.json moves.txt --crash restart").out
    assert (
        run("referee a.pdf moves.txt --crash out --json").json["classification"][0]["status"]
        == "out"
    )


def test_a_card_of_ones_own_is_given_the_house_rules_once(run):
    Path("own.md").write_text("## Rules\n1. Go.")
    run(f"template {ALL} -o full.md")
    for card, noted in (("own.md", True), ("full.md", False)):
        assert (
            "house rules" in run(f"make --seed a {ALL} --template {card} -o a.pdf").err
        ) == noted
        text = " ".join(printouts.texts("a.pdf"))
        assert [text.count(lead) for lead in ("Restart.", "Oil.", "Laps.", "Gates.")] == [1] * 4


def test_only_oil_and_gates_need_version_2(run):
    tracks = (
        run(f"make --seed a {own} --json").json["sheets"][0]["track"]
        for own in ("--laps 2", "--oil 1", "--crossing")
    )
    assert [(t["version"], "oil" in t, "gated" in t) for t in tracks] == [
        (1, False, False),
        (2, True, False),
        (2, False, True),
    ]
    Path("t.json").write_text(json.dumps(ring(oil=[[13, 3]])))
    made = run("make --track t.json --json").json
    assert ("oil" in made["sheets"][0]["track"], "ignored" in made["notices"][0]) == (False, True)


@pytest.mark.parametrize(
    "options",
    [
        "--rules vector --crash restart",
        "--crossing --width 9 --square 8",
        "--laps 3 --minutes 6",
        "--oil 5 --square 10 --width 3 --minutes 5",
        "--track t.json --laps 2",
    ],
)
def test_what_cannot_be_had_is_refused_with_the_nearest_that_can(run, options):
    Path("t.json").write_text(json.dumps(sprint()))
    refusal = run(f"make --seed no {options}")
    assert (refusal.status, refusal.err.count("\n")) == (1 + ("restart" in options), 1)
    for way in re.search(r"Try (.*)\.", refusal.err)[1].split(", or "):
        assert run(f"make --seed no {options} {way}").status == 0, way


def test_a_pack_has_them_on_every_sheet(run):
    sheets = run(f"pack --count 3 --seed p --jobs 1 {flags({'oil': 1, 'laps': 2})} --json").json[
        "sheets"
    ]
    assert [(s["laps"], bool(s["track"]["oil"])) for s in sheets] == [(2, True)] * 3
