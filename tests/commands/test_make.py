import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import printouts
import pytest
from courses import DATA, RULES, odd, ring
from making import layout_of

import paperrace
from paperrace.cli import commands
from paperrace.printing import remake

TRACKS = DATA / "tracks"


def names():
    return sorted(path.name for path in Path().iterdir())


def test_the_json_output(run):
    made = run(
        "make --players 3 --width 4 --seed k7 --key --save-track t.json -o a.pdf --json"
    ).json
    assert made["files"] == ["a.pdf", "a-key.pdf", "t.json"]
    (sheet,) = made["sheets"]
    known = {"page": 1, "seed": "k7", "rules": "classic", "difficulty": "medium", "names": []}
    assert sheet.items() >= known.items()
    assert len(sheet["par"]) == 3
    assert sheet["track"] == json.loads(Path("t.json").read_bytes())


def test_another_process_gives_the_same_bytes_on_standard_output():
    paperrace.make(paperrace.Options(seed="same", log=True, exercises=True), "a.pdf")
    command = [sys.executable, "-m", "paperrace", "make", "--seed", "same", "--log", "--exercises"]
    ran = subprocess.run([*command, "-o", "-"], capture_output=True, check=True)
    assert ran.stdout == Path("a.pdf").read_bytes()


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--seed", "it's $5 & more", "--title", 'The "big" one', "--minutes", "9,5"],
        ["--seed", "-x", "--rules", "vector", "--square", "1/4in", "--lang", "es", "--log"],
        ["--seed", "赛车", "--paper", "Letter", "--players", "2", "--style", "colour"],
        ["--track", "camel", "--players", "3"],
        ["--seed", "", "--title", "سباق 100% +41 “7b”"],
    ],
    ids=str,
)
def test_the_footer_makes_the_sheet_again(run, options):
    (sheet,) = run("make -o a.pdf --json", *options).json["sheets"]
    run("make -o b.pdf", *shlex.split(sheet["remake"])[2:])
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


# Only what sh, PowerShell and cmd all pass on as it stands: plain words, and tame text in quotes.
PORTABLE = r"""paperrace make( --[a-z-]+(=| \w[\w./:+=-]*| "[^"$`\\!%“”„]+")?)+"""


@pytest.mark.parametrize(
    "text",
    ["$HOME `x` %PATH% hi!", "it's \u2018R&D\u2019 “a” „b", "@a,b", "-x.y", "a  e\u0301 +41"],
)
def test_the_footer_is_the_same_command_in_every_shell(run, text):
    shutil.copy(DATA / "released/0bddb5e" / "track.json", f"./{text}.json")
    options = ("--track", f"{text}.json", "--title", f'{text} \\"' if "$" in text else text)
    (sheet,) = run("make -o a.pdf --json", *options).json["sheets"]
    assert re.fullmatch(PORTABLE, sheet["remake"])
    assert run("make -o b.pdf", *shlex.split(sheet["remake"])[2:]).status == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_codes_are_read_only_when_that_is_asked_for(run):
    for switch, title in (("", "A+24+"), ("--escaped", "A$+")):
        run(f"blank -o a.pdf --title A+24+ {switch}")
        assert printouts.texts("a.pdf")[0].startswith(title)
    assert run("blank --escaped --title +FF").status == 2


def test_a_footer_of_several_lines_copies_out_as_one(run):
    made = run("make --track camel -o a.pdf --json --title", "Wide words, 100% " * 11).json
    command = made["sheets"][0]["remake"]
    assert len(command) > 250
    for read in printouts.READERS:
        assert command in read("a.pdf").splitlines()
    assert printouts.flaws("a.pdf") == []


def test_the_footer_repeats_an_option_with_several_values():
    layout = layout_of(paper="a4")
    for values, words in ((("a", "b c"), ' --title a --title "b c"'), ((), "")):
        assert (
            remake.command(layout, "blank", {"title": values})
            == f"paperrace blank --paper a4{words}"
        )


@pytest.mark.parametrize("rules", RULES)
def test_a_pdf_serves_as_its_track_and_remembers_its_rules(run, rules):
    (first,) = run(f"make --seed pdf --rules {rules} -o a.pdf --json").json["sheets"]
    (again,) = run("make --track a.pdf --json").json["sheets"]
    assert (again["track"], again["par"], again["rules"]) == (first["track"], first["par"], rules)


def test_a_track_gets_checkpoints_when_it_is_printed_under_vector(run):
    (classic,) = run("make --seed pdf -o a.pdf --json").json["sheets"]
    (vector,) = run("make --track a.pdf --rules vector --json").json["sheets"]
    assert not classic["track"]["checkpoints"]
    assert min(vector["par"]) >= 0.75 * classic["par"][0]


def test_uneven_starts_are_printed_with_a_warning(run):
    assert "30, 30, 30, 31" in run("make -o a.pdf --track", TRACKS / "uneven-start.json").err
    assert "30, 30, 30, 31" in printouts.texts("a.pdf")[0]


@pytest.mark.parametrize("rules", RULES)
def test_any_valid_track_is_printed_with_all_its_pages_or_has_no_lap(run, rules):
    statuses = set()
    for seed in range(15):
        Path("t.json").write_text(json.dumps(odd(seed)))
        ran = run(f"make --track t.json --rules {rules} --key --log --exercises -o a.pdf")
        assert ran.status == 0 or "no lap" in ran.err
        statuses.add(ran.status)
    assert 0 in statuses


def test_the_default_name_is_never_one_that_is_taken(run):
    for _ in range(2):
        run("make --track camel --key")
    assert names() == [f"racetrack-camel{end}.pdf" for end in ("-2-key", "-2", "-key", "")]


def test_a_small_board_takes_the_nearest_grade_unless_one_was_asked_for(run):
    assert "the grade is easy" in run("make --square 10").err
    assert run("make --square 10 --difficulty medium").status == 1


@pytest.mark.parametrize(
    "options",
    [
        "--width 9 --players 8 --square 10",
        "--minutes 2",
        "--square 9 --difficulty hard",
        "--track dragon --square 8",
    ],
)
def test_the_way_out_of_a_refusal_works(run, options):
    refusal = run(f"make --seed no {options}")
    assert (refusal.status, names()) == (1, [])
    for way in re.search(r"Try (.*)\.", refusal.err)[1].split(", or "):
        assert run(f"make --seed no {options} {way}").status == 0, way


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("make --players 9", 2, "from 1 to 8"),
        ("make --players four", 2, "--players"),
        ("make --colour", 2, "--help"),
        ("make --difficulty rising", 2, "for a pack"),
        ("make -o a.docx", 2, ".pdf or .png"),
        ("make -o - --json", 2, "standard output"),
        ("make -o - --key", 2, "file of its own"),
        ("make -o - --save-track -", 2, "its own name"),
        ("make -o a.pdf --save-track a.pdf", 2, "name it a.json"),
        ("make --track ring.json --save-track ring.json", 2, "is an input"),
        ("make -o none/a.pdf", 1, "no folder"),
        ("make --track none.json", 1, "no file"),
        ("make --track ring.json --players 5", 1, "room for 4"),
        ("make --template none.md", 1, "no file"),
        ("pack", 2, "--count"),
        ("pack --count 10001", 2, "10,000"),
        ("pack --count 2 --shuffle", 2, "--class-list"),
        ("pack --count 2 -o a.png", 2, ".pdf"),
        ("solve ring.json --sheet 2", 2, "one track"),
        ("referee ring.json none.txt", 1, "no file"),
        ("import ring.json", 1, "a track from paperrace already"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(run, command, status, cause):
    Path("ring.json").write_text(json.dumps(ring()))
    ran = run(command)
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert cause in ran.err
    assert names() == ["ring.json"]


def test_an_unsolvable_track_is_not_printed(run):
    ran = run("make --track", TRACKS / "blocked.json")
    assert (ran.status, "no lap" in ran.err, names()) == (1, True, [])


def test_version_and_help(run):
    assert run("--version").out == f"paperrace {paperrace.__version__}\n"
    for command in commands.paperrace.commands:
        assert f"  paperrace {command} " in run(f"{command} --help").out.partition("Example")[2]


@pytest.mark.parametrize(("option", "cause"), [("track", "not a track"), ("template", "no title")])
def test_a_class_list_is_neither_a_track_nor_a_card(run, option, cause):
    Path("class.csv").write_text("Ada Byron\nBo Ek\n")
    ran = run(f"make --{option} class.csv")
    assert (ran.status, cause in ran.err) == (1, True)
