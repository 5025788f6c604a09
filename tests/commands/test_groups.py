"""The teacher's own groups, levels, languages and absences."""

import shlex
from pathlib import Path

import printouts
import pytest
from courses import DATA

import paperrace
from paperrace.language import entry

OWN = DATA / "school-lists" / "own-groups.csv"
COLUMNS = "--group-column Table --difficulty-column Level --lang-column Language"
NAMES = [f"{first} {last}" for last in ("Ek", "Ray", "Poe") for first in ("Al", "Bo", "Cy", "Di")]


def packed(run, options, *more, rows=NAMES):
    Path("class.csv").write_text("\n".join(rows), encoding="utf-8")
    return run(f"pack --seed g --jobs 1 --class-list class.csv -o a.pdf --json {options}", *more)


def test_each_group_gets_its_own_level_and_language(run):
    command = f"pack --seed g {COLUMNS} --absent-column Absent --seating s.pdf -o a.pdf --json"
    red, blue = run(command, "--class-list", OWN).json["sheets"]
    assert red["names"] == ["Amara Okoye", "Ben Lindqvist", "Finn Gallagher"]
    assert blue["names"] == ["Carla Duarte", "Dev Raman", "Gia Moretti"]
    assert [(own["group"], own["difficulty"]) for own in (red, blue)] == [
        *(("Red", "hard"), ("Blue", "easy"))
    ]
    first, *others = printouts.texts("a.pdf")
    portuguese = entry("pt", "words", "rules.heading")
    assert ("Red · Sheet 1" in first, portuguese in first) == (True, False)
    assert portuguese in " ".join(others)
    assert "--also-lang pt" in blue["remake"]
    assert (
        run("make --json", *shlex.split(blue["remake"])[2:]).json["sheets"][0]["par"] == blue["par"]
    )
    (seating,) = printouts.texts("s.pdf")
    assert all(name in seating for name in ("Blue · Sheet 2", *red["names"], *blue["names"]))
    assert not any(word in seating.lower() for word in ("elif", "easy", "hard"))
    assert printouts.flaws("s.pdf") == printouts.flaws("a.pdf") == []


def test_columns_that_no_option_names_are_pointed_out(run):
    told = run("pack --seed g --no-key --class-list", OWN).err
    assert all(f"--{name}-column" in told for name in ("group", "difficulty", "lang", "absent"))
    assert "--group-column" not in run("exercises --no-key --class-list", OWN).err


@pytest.mark.parametrize("options", ["", "--shuffle", "--same-track", "--difficulty rising"])
def test_an_absence_changes_no_track_and_no_other_seat(run, options):
    whole = packed(run, f"--no-key {options}").json["sheets"]
    gone = [*whole[0]["names"], whole[1]["names"][0]]
    flags = [word for name in gone for word in ("--absent", name.upper())]
    ran = packed(run, f"--no-key {options}", *flags)
    assert [own["track"] for own in ran.json["sheets"]] == [own["track"] for own in whole[1:]]
    assert [own["names"] for own in ran.json["sheets"]] == [
        whole[1]["names"][1:],
        whole[2]["names"],
    ]
    assert "Everyone is absent from sheet 1" in ran.err
    assert "Sheet 3" in (last := printouts.texts("a.pdf")[1]) and "· Sheet" not in last


def test_an_absence_changes_nobodys_exercises():
    Path("class.txt").write_text("\n".join(NAMES[:3]))
    whole, fewer = (
        paperrace.exercises(paperrace.Options(seed="g"), class_list="class.txt", absent=absent)
        for absent in ((), "Al")
    )
    assert [own.exercises for own in fewer.sheets] == [own.exercises for own in whole.sheets[1:]]


@pytest.mark.parametrize(
    ("name", "said"), [("Zed", "Nobody in the class list"), ("Bo", "Bo Ek, Bo Ray, Bo Poe")]
)
def test_an_absent_name_must_fit_one_pupil(run, name, said):
    ran = packed(run, f"--absent {name}")
    assert (ran.status, said in ran.err, Path("a.pdf").exists()) == (2, True, False)


def test_large_mixed_and_missing_groups_follow_stated_rules(run):
    groups = ["10"] * 9 + ["2", "2", ""]
    levels = [""] * 9 + ["hard", "easy", ""]
    rows = ["Name,Team,Level", *map(",".join, zip(NAMES, groups, levels, strict=True))]
    ran = packed(run, "--no-key --group-column Team --difficulty-column Level", rows=rows)
    assert [(own["group"], len(own["names"])) for own in ran.json["sheets"]] == [
        *(("2", 2), ("10", 5), ("10", 4), (None, 1))
    ]
    assert ran.json["sheets"][0]["difficulty"] == "easy"
    told = ('"10" is split', "easiest of them. This applies to sheet 1", "no group: 1", "sheet 4")
    assert all(words in ran.err for words in told)
    assert "Group 2 · Sheet 1" in printouts.texts("a.pdf")[0]


def test_with_levels_but_no_groups_like_sits_with_like(run):
    rows = [
        "Name,Level",
        *(f"{name},{('hard', 'easy')[n % 2]}" for n, name in enumerate(NAMES[:6])),
    ]
    sheets = packed(run, "--no-key --difficulty-column Level", rows=rows).json["sheets"]
    assert [(own["difficulty"], own["names"]) for own in sheets] == [
        *(("easy", NAMES[1:6:2]), ("hard", NAMES[:6:2]))
    ]


@pytest.mark.parametrize("option", ["--absent Al", "--group-column 2", "--seating s.pdf"])
def test_these_options_need_a_class_list(run, option):
    ran = run(f"pack --count 2 {option}")
    assert (ran.status, f"{option.split()[0]} needs a class list" in ran.err) == (2, True)
