"""A printed set stays that set."""

import json
import re
import shutil
from pathlib import Path

import printouts
import pypdf
import pytest
from courses import DATA
from papers import CLASS, NAMES, attached, ink, questions, with_set, write_class

import paperrace

LISTED = "--class-list class.csv --seed monday"
COLUMNS = "--group-column Table --lang-column Language"
ON_OVAL = "--track first-oval"
SETS = {
    "make": "make --seed monday --first-game --lang de --style colour --exercises --key --title Hi",
    "pack": f"pack {LISTED} {COLUMNS} {ON_OVAL} --rules vector --log --exercises --absent Dev",
    "exercises": f"exercises {LISTED} --age 16 --notation column --absent Dev",
    "puzzles": f"puzzles {LISTED} --difficulty-column Level --age 8 --absent Dev --jobs 1",
    "unit": f"unit {LISTED} {COLUMNS} --absent Dev",
}


@pytest.fixture(autouse=True)
def class_list(empty_folder):
    write_class()


def same_bytes(one, other):
    return Path(one).read_bytes() == Path(other).read_bytes()


@pytest.mark.parametrize("product", SETS)
def test_either_file_gives_itself_back_and_the_pupils_has_no_secret(run, product):
    first = run(f"{SETS[product]} --json").json
    pupils, key = first["files"]
    Path("class.csv").unlink()
    again = run(f"reprint {key} -o b.pdf --jobs 1 --json").json
    assert same_bytes(pupils, "b.pdf") and same_bytes(key, "b-key.pdf")
    assert (again["sheets"], again["puzzles"]) == (first["sheets"], first["puzzles"])
    alone = run(f"reprint {pupils} -o c.pdf --jobs 1 --json").json
    assert alone["files"] == ["c.pdf"] and same_bytes(pupils, "c.pdf")

    files = b" ".join(attached(pupils).values()).decode()
    everything = " ".join([*printouts.texts(pupils), files, str(pypdf.PdfReader(pupils).metadata)])
    for secret in (
        "monday",
        f"paperrace {product}",
        "paperrace make",
        "Dev",
        "absent",
        "class.csv",
    ):
        assert secret not in everything + pupils + json.dumps(alone["sheets"])
    assert not re.search(r'"working":\[[^]]|"findings":\{|"solved"|"wrong"|"mistake":"\w', files)
    listed = json.loads(attached(pupils)["set.json"])["set"]["paper_set"]["roster"]["pupils"]
    assert all(pupil.keys() <= {"name", "number", "lang"} for pupil in listed)  # as pages show
    assert all(puzzle["solution"] == [] for puzzle in alone["puzzles"])
    assert all(not asked["answer"] for sheet in alone["sheets"] for asked in sheet["exercises"])

    teachers = " ".join(printouts.texts(key))
    assert f"paperrace {product} --seed monday" in teachers
    codes = {paper["code"] for paper in (*first["sheets"], *first["puzzles"])}
    codes |= {asked["code"] for sheet in first["sheets"] for asked in sheet["exercises"]}
    assert all(code in teachers and code in everything for code in codes)


def test_the_footer_of_a_set_from_python_is_a_command(run):
    paperrace.pack(paperrace.Options(track="first-oval", exercises=True), "a.pdf", count=1)
    (command,) = re.findall(r"paperrace (pack [^\r\n]*)", printouts.by_pdfium("a-key.pdf"))[:1]
    assert run(command).status == 0


@pytest.mark.parametrize(("product", "more"), [("pack", ""), ("pack", "--players 4"), ("unit", "")])
def test_the_teachers_footer_makes_the_same_set(run, product, more):
    write_class(CLASS.replace("Red", "Blue"))
    run(f"{SETS[product]} {more} --duplex -o a.pdf")
    footer = printouts.by_pdfium("a-key.pdf")
    (command,) = re.findall(rf"paperrace ({product} --seed [^\r\n]*)", footer)
    assert run(f"{command} -o b.pdf").status == 0
    assert same_bytes("a.pdf", "b.pdf")


@pytest.mark.parametrize(
    "product", ["exercises", "puzzles --jobs 1", f"pack {ON_OVAL} --exercises"]
)
def test_a_paper_depends_on_its_pupil_alone(run, product):
    whole = questions(run(f"{product} {LISTED} --json").json)
    assert sorted(whole) == sorted(NAMES)
    assert len({papers[0][0] for papers in whole.values()}) == len(NAMES)
    write_class("Name\nZoe\nmia\nDev Rao\nAnn Lee\n")
    changes = "--paper letter --absent Zoe" + (" --shuffle --square 4" if "pack" in product else "")
    others = questions(run(f"{product} {LISTED} {changes} --json").json)
    assert others == {"mia": whole["Mia (1)"]} | {n: whole[n] for n in ("Dev Rao", "Ann Lee")}


def test_namesakes_are_numbered_on_paper_and_not_in_the_json(run):
    (sheet,) = run(f"pack {LISTED} {ON_OVAL} --players 5 -o a.pdf --json").json["sheets"]
    assert sheet["names"] == ["Ann Lee", "Ben Oak", "Mia", "Dev Rao", "Mia"]
    assert all(name in printouts.texts("a.pdf")[0] for name in NAMES)
    assert "Mia (1), Mia (2)" in run("reprint a.pdf --absent Mia").err
    run("reprint a.pdf -o b.pdf --absent", "mia 1")

    def names(path):
        return {(shown.text, shown.box) for shown in printouts.phrases(path) if shown.text in NAMES}

    assert [name for name, _ in names("a.pdf") ^ names("b.pdf")] == ["Mia (1)"]


def test_a_newcomer_gets_new_papers_and_an_absentee_their_own(run):
    monday = run(f"pack {LISTED} --exercises --absent Dev --jobs 1 -o a.pdf --json").json
    expected = questions(
        run("exercises --seed monday --json --class-list", write_class(CLASS + "Zoe,,,")).json
    )
    ran = run(
        "reprint a-key.pdf --add Zoe --add dev --add Zoe --jobs 1 -o b.pdf --json --add", "Ann Lee"
    )
    assert questions(ran.json) == expected
    *old, new = ran.json["sheets"]
    assert [sheet["code"] for sheet in old] == [sheet["code"] for sheet in monday["sheets"]]
    assert new["names"] == ["Zoe"] and new["code"] not in {sheet["code"] for sheet in old}
    assert "Ann Lee is in the set already" in ran.err and "Dev Rao was absent" in ran.err
    assert "paperrace reprint b-key.pdf" in printouts.texts("b-key.pdf")[0]
    assert (
        run(new["remake"].removeprefix("paperrace "), "--json").json["sheets"][0]["code"]
        == new["code"]
    )
    refused = run("reprint a.pdf --add Zoe")
    assert refused.status == 2 and "teacher's file" in refused.err


def test_one_pupil_gets_just_their_papers_and_the_key_keeps_the_set(run):
    run(f"{SETS['pack']} -o a.pdf")
    (sheet,) = paperrace.reprint("a-key.pdf", "b.pdf", only=["Dev"]).sheets
    assert sheet.names == ["Mia", "Dev Rao", "Mia"]
    assert {asked["name"] for asked in sheet.exercises} == {"Dev Rao"}
    assert b"Ann Lee" not in b"".join(attached("b.pdf").values())
    assert len(paperrace.reprint("b-key.pdf", key=False).sheets) == 2


def test_papers_with_no_names_go_by_their_numbers(run):
    run("exercises --count 3 -o a.pdf")
    run("reprint a.pdf --only 2 -o b.pdf")
    assert printouts.texts("b.pdf") == printouts.texts("a.pdf")[1:2]
    assert "number of a sheet or a version" in run("reprint b.pdf --only 1").err
    assert "nothing to print" in run("reprint b.pdf --absent 2").err


@pytest.mark.parametrize(
    ("options", "paper", "square"),
    [
        ("--log --exercises", "a3", 7),
        ("--first-game --lang de", "letter", 6.5),
        ("--rules vector --players 6 --paper letter", "tabloid", 6.4),
        ("--paper a3 --square 7", "a4", 4.8),
    ],
)
def test_other_paper_gives_the_same_page_with_squares_to_fit(run, options, paper, square):
    first = run(f"make --seed a --key {options} -o a.pdf --json").json
    other = run(f"reprint a-key.pdf --paper {paper} -o b.pdf --json")
    assert (other.json["sheets"], other.json["pages"]) == (first["sheets"], first["pages"])
    assert f"{square} mm squares" in other.err
    assert printouts.flaws("b.pdf") == []
    original = re.search(r"--paper (\w+)", first["sheets"][0]["remake"])[1]
    run(f"reprint b.pdf --paper {original} -o c.pdf")
    assert ink("c.pdf") == ink("a.pdf")


def test_a_code_comes_from_the_track_and_its_rules_alone(run):
    def code(options):
        return run(f"make --json {options}").json["sheets"][0]["code"]

    first = code("--seed a --key -o a.pdf")
    assert code("--track a.pdf --key -o b.pdf") == first == code("--seed a --lang fr --title Hi")
    assert key_text("a-key.pdf") == key_text("b-key.pdf")
    assert len({first, code("--track a.pdf --choices 5"), code("--seed b")}) == 3


def key_text(path):
    return re.sub(r"paperrace make .*", "", printouts.texts(path)[0])


def test_with_no_key_a_note_leads_to_the_answers(run):
    ran = run(f"make {ON_OVAL} --exercises --json")
    seed = re.search(r"--key and --seed (\w+)", ran.err)[1]
    assert questions(
        run(f"make {ON_OVAL} --exercises --key --seed {seed} --json").json
    ) == questions(ran.json)
    assert questions(run(f"make {ON_OVAL} --exercises --json").json) != questions(ran.json)


def test_own_words_come_back_but_their_answers_stay_with_the_teacher(run):
    Path("card.md").write_text("# Our cup\n## Questions\n1. Why brake?\n## Answers\n1. Inertia.")
    run(f"make {ON_OVAL} --template card.md --key -o a.pdf")
    run("reprint a-key.pdf --lang fr --style photocopy --large-print -o b.pdf")
    assert "Why brake?" in " ".join(printouts.texts("b.pdf"))
    assert "Inertia" in " ".join(printouts.texts("b-key.pdf"))
    assert b"Inertia" not in attached("b.pdf")["set.json"]
    run("reprint b.pdf --lang en --style grey --no-large-print -o c.pdf")
    assert ink("c.pdf") == ink("a.pdf")


@pytest.mark.parametrize("release", ["0bddb5e", "51412fc"])
def test_an_older_pdf_opens_with_a_note(run, release):
    shutil.copy(DATA / "released" / release / "pack.pdf", "old.pdf")
    ran = run("reprint old.pdf --jobs 1 --json")
    (second,) = run("make --track old.pdf --sheet 2 --json").json["sheets"]
    assert ran.json["files"] == ["old-2.pdf"] and "could not hold a title" in ran.err
    assert [ran.json["sheets"][1][key] for key in ("track", "names", "par")] == [
        second[key] for key in ("track", "names", "par")
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda whole: whole | {"version": 2}, "newer paperrace"),
        (lambda whole: whole | {"set": {}}, "damaged"),
        (lambda whole: json.dumps(whole).replace('"age": 8', '"age": 9').encode(), "edited"),
        (lambda whole: b"\xff[", "damaged"),
        (lambda whole: [whole], "damaged"),
        (lambda whole: None, "holds no set"),
    ],
)
def test_a_set_that_cannot_be_trusted_is_refused(run, change, cause):
    run("puzzles --age 8 --jobs 1 -o a.pdf")
    ran = run("reprint", with_set("a.pdf", "b.pdf", change))
    assert (ran.status, cause in ran.err) == (1, True)


def test_the_units_notes_name_the_same_pages_for_both_sides_as_the_terminal(run):
    ran = run(f"{SETS['unit']} -o a.pdf")

    def pages(runs):
        pairs = re.findall(r"(\d+)–(\d+)", runs)
        return {page for first, last in pairs for page in range(int(first), int(last) + 1)}

    notes = printouts.texts("a-key.pdf")[0]
    named = re.findall(r"Print ([\d–, ]+) on both sides|pages ([\d–]+), on both sides", notes)
    assert any(some for some, _ in named)
    assert pages(str(named)) == pages(re.search("print pages (.*) on both sides", ran.out)[1])


def test_a_previews_key_leaves_that_of_a_pdf_alone(run):
    run(f"make {ON_OVAL} --key -o k.pdf")
    key = Path("k-key.pdf").read_bytes()
    ran = run("make --seed other --key -o k.png --json")
    assert Path("k-key.pdf").read_bytes() == key
    assert ran.json["files"] == ["k.png", "k-key-2.pdf"] and "k-key-2.pdf" in ran.err


def test_an_edited_card_is_kept(run):
    assert run("template -o card.md").err == run("template -o card.md").err == ""
    Path("card.md").write_text("# Mine")
    assert "kept as card-old.md" in run("template -o card.md").err
    assert Path("card-old.md").read_text() == "# Mine" != Path("card.md").read_text()
