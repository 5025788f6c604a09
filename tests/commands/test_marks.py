"""From a test to its marks, and from the marks to the next lesson."""

import csv
import io
import re
from pathlib import Path

import openpyxl
import printouts
import pytest
from papers import questions, write_class

import paperrace
from paperrace.language import LANGUAGES

TEST = "exercises --seed t --class-list class.csv --kind end-point --kind speed --kind safe-speed"
CLASS = "Name\nAnn Lee\n=Ben Oak\nMia\nDev Rao\nMia\n"
MARKS = {"Ann Lee": [2, 3, 3], "'=Ben Oak": [0, 1, 3], "Mia (1)": [2, 0, 1.5], "Mia (2)": [2, 1, 3]}


def rows_in(path, separator=","):
    text = Path(path).read_text(encoding="utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def write(rows, separator=",", encoding="utf-8"):
    with Path("m.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return "m.csv"


def filled(rows):
    return [[name, *MARKS.get(name, cells), code] for name, *cells, code in rows]


@pytest.fixture
def sheet(run, empty_folder):
    """The filled-in rows for a test in t.pdf."""
    write_class(CLASS)
    assert run(f"{TEST} -o t.pdf").status == run("marks t-key.pdf -o m.csv").status == 0
    return filled(rows_in("m.csv"))


def test_the_marks_become_slips_and_results(run, sheet):
    assert sheet[0] == ["Name", "Q1 (2)", "Q2 (3)", "Q3 (3)", "Code"]
    report = run("feedback t-key.pdf --json -o f.pdf", write(sheet)).json
    assert [(pupil["name"], pupil["marks"], pupil["out_of"]) for pupil in report["pupils"]] == [
        ("Ann Lee", 8, 8),
        ("=Ben Oak", 4, 8),
        ("Mia (1)", 3.5, 8),
        ("Dev Rao", None, 8),
        ("Mia (2)", 6, 8),
    ]
    assert report["questions"] == [
        {"kind": "end-point", "marks": 2, "mean": 1.5},
        {"kind": "speed", "marks": 3, "mean": 1.25},
        {"kind": "safe-speed", "marks": 3, "mean": 2.62},
    ]
    assert report["pieces"] == report["pages"] <= 2
    slips = " ".join(printouts.texts("f.pdf"))
    ben = re.search(r"=Ben Oak · 4 of 8 marks(.*?)(Mia|Ann|$)", slips)[1]
    (_, _, first), (_, _, second), _ = questions(run(f"{TEST} --json").json)["=Ben Oak"]
    assert f"Answer: {first}" in ben and f"Answer: {' '.join(second.split())}" in ben
    assert (ben.count("Watch out for"), ben.count("Now try"), "safe speed" in ben) == (2, 2, False)
    assert "Dev Rao" not in slips and "Well done" in slips

    (results,) = printouts.texts("f-key.pdf")
    assert re.search(
        r"2 Speed by Pythagoras.*Teach the whole class.*3 of 4.*small group: =Ben Oak", results
    )
    start, *moves = re.findall(r"\((−?\d+), (−?\d+)\)", ben.partition("Now try")[2])[:4]
    end = [sum(int(pair[axis].replace("−", "-")) for pair in (start, *moves)) for axis in (0, 1)]
    assert "=Ben Oak · 4 of 8 Q1 ({}, {})".format(*end) in results.replace("−", "-")


def test_the_sheet_is_read_as_people_save_it(run, sheet):
    expected = paperrace.feedback("t-key.pdf", write(sheet)).pupils
    header, *rows = sheet
    book = openpyxl.Workbook()
    for row in [["Test 7B"], [], [*header, "Total"], *reversed(rows)]:
        book.active.append([cell or None if cell != 0 else 0 for cell in row])
    book.save("m.xlsx")
    assert paperrace.feedback("t-key.pdf", "m.xlsx").pupils == expected
    typed = [[str(cell).replace(".", ",").lstrip("'").upper() for cell in row[:-1]] for row in rows]
    write([["Pupil", "Q1", "Q2", "Q3"], *typed], ";", "utf-16")
    assert paperrace.feedback("t-key.pdf", "m.csv").pupils == expected
    without_dev = paperrace.feedback(
        "t-key.pdf", write([row for row in sheet if row[0] != "Dev Rao"])
    )
    assert without_dev.pupils == expected and "Dev Rao" in without_dev.notices[0]


@pytest.mark.parametrize(
    ("row", "column", "typed", "words"),
    [
        (1, 2, "4", r"row 2 \(Ann Lee\) has \"4\" for question 2.* 0 to 3"),
        (1, 2, "-1", "row 2 .* question 2"),
        (1, 2, "abs", "row 2 .* absence"),
        (1, 3, "", "row 2 .* no mark for question 3"),
        (2, 0, "Bert", 'row 3: .*"Bert"'),
        (3, 0, "Mia", r"row 4: .*Mia \(1\), Mia \(2\)"),
        (1, 4, "BBBBBB", "row 2 .* another set"),
        (0, 1, "Q1 (4)", "row 1 .* another set"),
        (0, 3, "Q2", "row 1 has two columns"),
        (0, 1, "Total", "no row of headings"),
    ],
)
def test_a_wrong_cell_is_named_and_nothing_is_written(run, sheet, row, column, typed, words):
    sheet[row][column] = typed
    ran = run("feedback t-key.pdf -o f.pdf", write(sheet))
    assert ran.status == 1 and re.search(words, ran.err)
    assert not list(Path().glob("f*.pdf"))


def test_the_wrong_files_are_told_apart(run, sheet):
    assert "has no marks in it" in run("feedback t-key.pdf m.csv").err
    assert "same paper as row 2" in run("feedback t-key.pdf", write([*sheet, sheet[1]])).err
    run(f"{TEST} --seed other -o o.pdf")
    assert "row 2 (Ann Lee) has the code" in run("feedback o-key.pdf", write(sheet)).err
    assert "the pupils' file" in run("marks t.pdf").err
    assert "only one" in run("marks t-key.pdf --part test").err
    run("make --track first-oval --key -o r.pdf")
    assert "no exercises" in run("marks r-key.pdf").err
    assert "kept as m-old.csv" in run("marks t-key.pdf -o m.csv").err


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_works_in_every_language(run, lang):
    write_class(CLASS)
    run(f"{TEST} --lang {lang} --paper letter -o t.pdf")
    paperrace.marks("t-key.pdf", "m.csv")
    separator = ";" if ";" in Path("m.csv").read_text(encoding="utf-8") else ","
    write(filled(rows_in("m.csv", separator)), separator)
    more = "--large-print --style photocopy" if lang in ("de", "ar") else ""
    assert run(f"feedback t-key.pdf m.csv -o f.pdf --json {more}").json["pupils"][1]["marks"] == 4
    assert printouts.flaws("f.pdf") == printouts.flaws("f-key.pdf") == []


def test_papers_with_no_names_are_found_by_their_codes(run):
    run("exercises --count 4 --versions 2 --kind end-point -o t.pdf")
    run("marks t-key.pdf -o m.csv")
    header, *rows = rows_in("m.csv")
    typed = [
        [name, 1, code] for name, (_, _, code) in zip(["Zoe", "Al", "Bo", "4"], rows, strict=True)
    ]
    pupils = run("feedback t-key.pdf --json", write([header, *typed])).json["pupils"]
    assert [pupil["name"] for pupil in pupils] == ["Zoe", "Al", "Bo", "4"]


def test_a_units_papers_are_marked_one_at_a_time(run):
    run("unit --count 2 -o u.pdf")
    test, lesson = (run(f"marks u-key.pdf --json {part}").json for part in ("", "--part lesson-2"))
    assert (test["part"], lesson["part"]) == ("test", "lesson-2")
    assert test["pupils"] != lesson["pupils"]
    assert "lesson-3, test" in run("marks u-key.pdf --part lesson-9").err


def test_a_few_versions_go_round_the_tables(run):
    write_class("Name\n" + "".join(f"Pupil {letter}\n" for letter in "ABCDEF"))
    options = "--class-list class.csv --versions 3 --kind speed,speed --json"
    papers = list(questions(run(f"exercises {options}").json).values())
    assert papers[:3] == papers[3:] and len({paper[0] for paper in papers}) == 3
    pack = run(f"pack --track first-oval --players 3 --shuffle --exercises {options}").json
    for table in pack["sheets"]:
        assert [asked["version"] for asked in table["exercises"]] == [1, 1, 2, 2, 3, 3]
    assert len(paperrace.exercises(versions=2, kind=["speed"]).sheets) == 2


def test_options_that_change_no_page_come_last_in_the_help(run):
    shown = run("exercises --help").out
    assert shown.index("--kind KIND") < shown.index("--duplex") < shown.index("--width")
    first = questions(run("exercises --seed a --json").json)
    assert (
        questions(run("exercises --seed a --width 7 --laps 2 --crash restart --json").json) == first
    )
