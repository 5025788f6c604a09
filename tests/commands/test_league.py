"""A league, from its first round to its certificates."""

import csv
import json
import shutil
from contextlib import chdir
from pathlib import Path

import printouts
import pytest
from papers import attached, ink, write_class

import paperrace
from paperrace.circuits.likeness import Shape
from paperrace.file import File
from paperrace.formats.track_source import load
from paperrace.language import LANGUAGES, entry
from paperrace.sets.variety import MOST_ALIKE

CLASS = """Name,Language,Large print,Level
Ann Lee,,,easy
Ben Oak,ar,,
Mia,,yes,hard
Dev Rao,,,
Mia,,,
=Eve Fox,,,
Gus Ek,,,
"""
NAMES = ["Ann Lee", "Ben Oak", "Mia (1)", "Dev Rao", "Mia (2)", "=Eve Fox", "Gus Ek"]
COLUMNS = {"lang_column": "2", "large_print_column": "3", "difficulty_column": "4"}


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write_rows(rows, path="results.csv"):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def fill_in(number, par):
    """Write a round's results: each heat finishes in the order of the list, and a fourth is out."""
    paperrace.marks(f"r{number}-key.pdf", f"r{number}.csv")
    head, *rows = rows_of(f"r{number}.csv")
    rows.sort(key=lambda row: NAMES.index(row[0].lstrip("'")))
    for n, row in enumerate(rows):
        rank = 1 + sum(other[1] == row[1] for other in rows[:n])
        row[2:4] = ["out", ""] if rank == 4 else [rank, par + n]
    write_rows([head, *rows], f"r{number}.csv")


@pytest.fixture(scope="module")
def raced_season(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    with chdir(folder):
        options = paperrace.Options(seed="club", paper="a4")
        first = paperrace.league(
            options, "r1.pdf", class_list=write_class(CLASS), rounds=3, jobs=1, **COLUMNS
        )
        rounds = [first]
        for number in (1, 2, 3):
            fill_in(number, rounds[-1].sheets[0].par[0])
            files = {"file": f"r{number}-key.pdf", "results": f"r{number}.csv"}
            rounds.append(paperrace.league(output=f"r{number + 1}.pdf", jobs=1, **files))
    return folder, rounds


@pytest.fixture
def season(raced_season, empty_folder):
    """The reports of three rounds and the end. Their files are in the test's folder."""
    folder, rounds = raced_season
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    return rounds


def heats(report):
    return [sheet["names"] for sheet in report["sheets"]]


def points(standings):
    return {row["name"]: row["points"] for row in standings}


def test_a_season_from_the_list_to_the_certificates(season):
    *rounds, end = season
    assert [report.round for report in season] == [1, 2, 3, None]
    assert [report.sheets[0].difficulty for report in rounds] == ["easy", "medium", "hard"]
    assert any("levels are not used" in notice for notice in rounds[0].notices)
    for report in rounds:
        assert [len(sheet.names) for sheet in report.sheets] == [4, 3]
        assert report.sheets[0].track == report.sheets[1].track
        pages = printouts.texts(report.files[0])
        assert all(name in pages[0] for name in NAMES) and "Who races where" in pages[0]
        for number, sheet in enumerate(report.sheets, 1):
            assert f"Heat {number}" in pages[sheet.page - 1]
            assert all(name in pages[sheet.page - 1] for name in sheet.names)
        assert f"Results of round {report.round}" in printouts.texts(report.files[1])[0]
    shapes = [Shape(load_track(f"r{number}.pdf")) for number in (1, 2, 3)]
    assert all(shapes[n].likeness(shapes[n - 1], MOST_ALIKE) <= MOST_ALIKE for n in range(3))

    assert end.sheets == [] and end.standings[0] == {"name": "Ann Lee", "points": 20, "rank": 1}
    table, chart, *certificates = printouts.texts("r4.pdf")
    assert "Final standings" in table and "The fewest turns of each round" in chart
    assert all(name in page for name, page in zip(NAMES, certificates, strict=True))
    assert "First place" in certificates[0] and "A perfect race in round 3" in certificates[0]
    arabic = [any("\u0620" < letter < "\u0650" for letter in page) for page in certificates]
    assert arabic == [name == "Ben Oak" for name in NAMES]


def load_track(path):
    return load(File(path, Path(path).read_bytes()), 1).track


def test_the_same_file_and_results_give_the_same_round(run, season):
    _, *rows = rows_of("r1.csv")
    lines = ["\t".join([row[0].lower(), row[3], row[2].upper()]) for row in reversed(rows)]
    Path("typed.txt").write_text("\n".join(["Club", "Pupil\tturns\tRANK", *lines]), "utf-16")
    report = run("league r1-key.pdf typed.txt -o again.pdf --jobs 1 --rules vector --json").json
    assert Path("again.pdf").read_bytes() == Path("r2.pdf").read_bytes()
    assert (report["round"], report["standings"]) == (2, season[1].standings)
    assert report["notices"] == [
        "The first round settled --rules for the whole season, so it stays as it was."
    ]


@pytest.mark.parametrize("number", [2, 4])
def test_either_file_is_reprinted_and_the_pupils_leads_nowhere(run, season, number):
    run(f"reprint r{number}-key.pdf -o a.pdf --jobs 1")
    run(f"reprint r{number}.pdf -o b.pdf --jobs 1")
    assert ink("a.pdf") == ink("b.pdf") == ink(f"r{number}.pdf")
    assert attached("a-key.pdf") == attached(f"r{number}-key.pdf")
    held = b"".join(attached(f"r{number}.pdf").values()).decode()
    assert "club" not in held + " ".join(printouts.texts(f"r{number}.pdf"))
    assert '"season"' not in held
    assert "teacher’s file" in run(f"league r{number}.pdf r2.csv").err

    run(f"reprint r{number}-key.pdf --only Gus -o gus.pdf --jobs 1")
    alone = printouts.texts("gus.pdf")
    assert set(alone) < set(printouts.texts("a.pdf")) and "Gus Ek" in alone[0]
    assert '"table"' not in attached("gus.pdf")["set.json"].decode()


def test_a_wrong_result_is_put_right_and_the_heats_stay(run, season):
    run("marks r3-key.pdf --round 1 -o old.csv")
    head, *rows = rows_of("old.csv")
    assert sorted(rows) == sorted(rows_of("r1.csv")[1:])
    next(row for row in rows if row[0] == "Ann Lee")[2:4] = ["", ""]
    ann_heat = next(row[1] for row in rows if row[0] == "Ann Lee")
    for row in rows:
        if row[1] == ann_heat and row[2].isdecimal():
            row[2] = int(row[2]) - 1
    write_rows([head, *rows], "old.csv")
    assert "is of round 1, and not of round 3" in run("league r3-key.pdf old.csv").err
    assert "leave --absent out" in run("league r3-key.pdf old.csv --round 1 --absent Gus").err

    report = run("league r3-key.pdf old.csv --round 1 -o new.pdf --jobs 1 --json").json
    assert report["round"] == 3 and printouts.texts("new.pdf")[3:] == printouts.texts("r3.pdf")[3:]
    assert points(report["standings"])["Ann Lee"] == points(season[2].standings)["Ann Lee"] - 10
    end = run("league new-key.pdf r3.csv -o end.pdf --json").json
    late = run("league r4-key.pdf old.csv --round 1 -o late.pdf --json").json
    assert end["standings"] == late["standings"] and ink("end.pdf") == ink("late.pdf")
    assert "has ended" in run("league r4-key.pdf r3.csv").err


def test_pupils_are_absent_join_and_leave(run, season):
    write_class("Name,Language\nZoe Ng,uk\nann lee,\n", "new.csv")
    changes = "--absent Ben --remove Dev --add Yan --class-list new.csv --lang-column 2"
    second = run(f"league r1-key.pdf r1.csv {changes} -o b.pdf --jobs 1 --json").json
    racing = ["=Eve Fox", "Ann Lee", "Gus Ek", "Mia", "Mia", "Yan", "Zoe Ng"]
    assert sorted(name for heat in heats(second) for name in heat) == racing
    assert second["sheets"][0]["code"] == season[1].sheets[0].code
    assert points(second["standings"]) == points(season[1].standings) | {"Zoe Ng": 0, "Yan": 0}
    assert any("хід" in page for page in printouts.texts("b.pdf"))

    write_rows([["Name", "Rank"], ["Ben Oak", "1"]])
    assert "in no heat of round 2" in run("league b-key.pdf results.csv").err
    late = run("reprint b-key.pdf --add Ben -o c.pdf --jobs 1 --json").json
    assert heats(late) == [*heats(second), ["Ben Oak"]]
    third = run("league c-key.pdf results.csv -o d.pdf --jobs 1 --json").json
    assert {name for heat in heats(third) for name in heat} == {*racing, "Ben Oak"}
    assert points(third["standings"])["Dev Rao"] == points(season[1].standings)["Dev Rao"] > 0
    back = run("league c-key.pdf results.csv -o e.pdf --jobs 1 --json --add", "Dev Rao").json
    assert any("Dev Rao" in heat for heat in heats(back))


def test_with_leaders_nobody_is_shown_last(run, season):
    report = run("league r1-key.pdf r1.csv --leaders 2 -o b.pdf --seating w.pdf --json").json
    leaders = [row["name"] for row in report["standings"] if row["rank"] <= 2]
    assert len(report["standings"]) == len(NAMES) and len(leaders) == 2
    for page in (*printouts.texts("b.pdf")[1:3], *printouts.texts("w.pdf")[1:]):
        assert {name for name in NAMES if name in page} == set(leaders)
    stored = json.loads(attached("b.pdf")["set.json"])["set"]["paper_set"]["league"]
    assert [row[0] for row in stored["wall"]["table"]] == leaders
    assert all(name in printouts.texts("b-key.pdf")[-1] for name in NAMES)
    run("league b-key.pdf r2.csv -o c.pdf")
    assert "Gus Ek" not in printouts.texts("c.pdf")[1]


def first_heat_with(cells):
    """Write the first round's results, with other ranks and turns for its heat of four."""
    head, *rows = rows_of("r1.csv")
    rows.sort(key=lambda row: row[1])
    for row, typed in zip(rows, cells.split(" "), strict=False):
        rank, _, turns = typed.partition("/")
        row[2:4] = [rank, turns]
    return head, rows


@pytest.mark.parametrize(
    ("cells", "line", "cause"),
    [
        ("1 1 2 4", 4, "ranks 1, 1, 2, 4, which cannot be"),
        ("2 out out out", 2, "ranks 2, which cannot be"),
        ("1 2 3 5", 5, "a number from 1 to 4"),
        ("1 2 third 4", 4, '"third"'),
        ("0 1 2 3", 2, "a number from 1 to 4"),
        ("1 2/3.5 3 4", 3, "a whole number"),
        ("1 2 3 /40", 5, "turns, but no rank"),
    ],
)
def test_a_bad_result_names_its_row_and_heat(run, season, cells, line, cause):
    head, rows = first_heat_with(cells)
    ran = run("league r1-key.pdf", write_rows([head, *rows]), "-o", "next.pdf")
    name = rows[line - 2][0].lstrip("'")
    assert f"results.csv, row {line} ({name}, heat 1)" in ran.err
    assert ran.status == 1 and cause in ran.err and not list(Path().glob("next*"))


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        (0, "Nobody", "row 2 (Nobody, heat 1): the league has no driver"),
        (0, "Mia", "fits more than one driver: Mia (1), Mia (2)"),
        (1, "2", "another printing of this round"),
        (4, "XXXXXX", "of a later round or another league"),
    ],
)
def test_a_row_that_is_not_of_this_round(run, season, column, text, cause):
    head, rows = first_heat_with("1 2 3 4")
    rows[0][column] = text
    assert cause in run("league r1-key.pdf", write_rows([head, *rows])).err


def test_turns_below_par_set_no_record(run, season):
    par = season[0].sheets[0].par[0]
    head, rows = first_heat_with(f"1st/{par - 1} =2/{par + 30} 2./{par + 30} DNF/9")
    report = run("league r1-key.pdf", write_rows([head, *rows[:4]]), "-o", "b.pdf", "--json").json
    missing, below, out = sorted(report["notices"])
    assert "row 2" in below and "heat 1" in below and "'paperrace referee'" in below
    assert "finishers only" in out and "count as absent" in missing
    assert [row["points"] for row in report["standings"]] == [10, 7, 7, 1, 0, 0, 0]
    assert f"{par + 30} (par + 30)" in printouts.texts("b.pdf")[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("league", "needs its drivers’ names"),
        ("league --class-list class.csv --round 3", "use --rounds"),
        ("league --class-list class.csv --rounds 13", "--rounds"),
        ("league r1-key.pdf", "The results of round 1 are missing"),
        ("league r1-key.pdf class.csv", "no row of headings"),
        ("league r1-key.pdf r1.csv --round 2", "has not been printed yet"),
        ("league r1-key.pdf r2.csv", "of a later round"),
        ("reprint r4-key.pdf --add Zoe", "has ended"),
    ],
)
def test_a_wrong_call_names_the_way_out(run, season, words, cause):
    assert cause in run(words).err


def test_a_league_takes_house_rules_and_its_grade_gives_way(run):
    rules = "--rules vector --choices 5 --square 10 --width 4 --paper a4 --rounds 2 --players 2"
    run(f"league {rules} --add Ann --add Bo --seed a -o r1.pdf")
    write_rows([["Name", "Rank"], ["Ann", "1"], ["Bo", "2"]])
    report = run("league r1-key.pdf results.csv --json").json
    (sheet,) = report["sheets"]
    assert (sheet["rules"], sheet["choices"]) == ("vector", 5) and sheet["difficulty"] != "hard"
    assert any("the nearest that does" in notice for notice in report["notices"])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_works_in_every_language(run, season, lang):
    look = {"de": "--large-print", "ar": "--large-print --paper letter", "fr": "--paper a3"}
    run(f"reprint r3-key.pdf --lang {lang} {look.get(lang, '')} -o a.pdf --jobs 1")
    run("marks a-key.pdf -o a.csv")
    head, *lines = Path("a.csv").read_text("utf-8-sig").splitlines()
    separator = ";" if ";" in head else ","
    out = entry(lang, "words", "league.out")[0]
    filled = [line.replace(3 * separator, f"{separator}{out}{2 * separator}") for line in lines]
    Path("a.csv").write_text("\n".join([head, *filled]), "utf-8")
    assert run("league a-key.pdf a.csv -o end.pdf --seating wall.pdf").status == 0
    assert printouts.flaws("end.pdf") == printouts.flaws("wall.pdf") == []
    assert printouts.flaws("a-key.pdf") == []
