"""Invented lists in the shapes that school systems write and teachers type."""

import json
import random

import pytest
from courses import DATA, file

from paperrace import OptionError, PaperraceError
from paperrace.file import File
from paperrace.formats.class_list import Pupil, parse_class_list
from paperrace.formats.text import folded
from paperrace.language import LANGUAGES, tables
from paperrace.options import COLUMNS
from paperrace.sets.roster import with_namesakes_numbered

LISTS = DATA / "school-lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))
FOUR = ("Zoë Brandt", "José Núñez", "Sam Lee", "Ida Holm")


def read(text, *names, **columns):
    return parse_class_list(file(text, "list"), names, columns)


def export(top, row, bottom="", names=FOUR):
    """`row` is filled in with each pupil's first name, last name, login and number."""
    rows = (
        row.format(f=first, l=last, u=folded(first + last), n=n)
        for n, (first, last) in enumerate(map(str.split, names), 1)
    )
    return "\n".join(filter(None, (top, *rows, bottom)))


def reasons(found):
    return [f"{row.text}: {row.reason}" for row in found.passed]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name):
    words = EXPECTED[name].get("options", [])
    options = {k[2:].replace("-", "_"): v for k, v in zip(words[::2], words[1::2], strict=True)}
    data = File(name, (LISTS / name).read_bytes(), options.pop("encoding", None))
    here = [pupil for pupil in parse_class_list(data, (), options).pupils if not pupil.absent]
    shown = [pupil.shown for pupil in with_namesakes_numbered(here)]
    assert EXPECTED[name]["names"] in ([pupil.name for pupil in here], shown)
    if groups := EXPECTED[name].get("groups"):
        assert [[p.name for p in here if p.group == g] for g in ("Red", "Blue")] == groups
        assert here[2] == Pupil("Carla Duarte", "Blue", "easy", "pt")


def said_of(path):
    try:
        return " ".join(parse_class_list(file(path)).notes)
    except PaperraceError as error:
        return str(error)


def test_what_the_samples_must_say():
    said = parse_class_list(file(LISTS / "windows-1250.csv")).notes[-1]
    assert all(words in said for words in ("not Unicode", "Windows-1252", "--encoding"))
    assert "Hidden rows left out: 2." in parse_class_list(file(LISTS / "filtered.xlsx")).notes[-1]
    for name, words in {
        "oneroster-users.csv": "line 6 (Bram Holt: has left the class), line 7 (Odo Marsh: a relat",
        "notes-after-comma.txt": "not printed: line 2 (ADHD), line 4 (EAL).",
        "notes-after-name.txt": "line 1 (EpiPen), line 2 (SEN), line 3 (dyslexia).",
        "notes-on-namesakes.txt": "Sam Lee (1) is line 1 (ADHD), Sam Lee (2) is line 2 (dyslexic)",
        "hidden-column.xlsx": "Hidden columns were not read: 1.",
        "chinese-excel.csv": "--encoding",
    }.items():
        assert words in said_of(LISTS / name)
    assert "(Ivo Marsh: staff)" in parse_class_list(file(LISTS / "with-staff.csv")).notes[1]


EXPORTS = {
    "classroom": (
        "Last Name,First Name,Email Address,Overall,Quiz\nDate,,,,4 Mar\nPoints,,,,20\nMax,,,,19",
        "{l},{f},{u}@example.org,80%,1{n}",
        "Class average,,,80%,12",
    ),
    "canvas": (
        "Student,ID,SIS User ID,Section,Quiz (1)\n,,,,Manual Posting\n  Points Possible,,,,10",
        '"{l}, {f}",20{n},S{n},Maths 8C,7',
        '"Student, Test",999,,Maths 8C,',
    ),
    "moodle": (
        "Vorname,Nachname,E-Mail-Adresse,Rollen\nUte,Ode,ode@example.org,Trainer/in",
        "{f},{l},{u}@example.org,Teilnehmer/in",
    ),
    "blackboard": (
        "Last Name\tFirst Name\tUsername\tLast Access",
        "{l}\t{f}\t{u}\t2026-03-0{n}",
        "Ode_PreviewUser\tUte\tuode_previewuser\t",
    ),
    "zoom": (
        "Meeting ID,Topic,Start Time,User Email,Participants\n812,Maths,9:00,o@example.org,6\n\n"
        "Name (Original Name),User Email,Join Time,Leave Time\nUte Ode (Host),o@example.org,9,10",
        "{f} {l},,9:0{n},9:20",
        "Sam Lee,,9:21,9:45\nUte Ode,o@example.org,10,11",
    ),
    "sims": ("Legal Surname,Preferred Surname,Forename,Reg,UPN", "{l},{l},{f},8C,A80{n}"),
    "untis": ("name;longName;foreName;klasse.name", "{l}Abc;{l};{f};8c"),
    "login as name": ("Name,First name,Surname", "{u},{f},{l}"),
    "login beside a whole name": ("Name,Student", "{u},{f} {l}"),
    "pronote": ("Élève;Né(e) le;Sexe;Classe", "{f} {l};0{n}/05/2013;F;4B", "Moyenne;;;12"),
    "powerschool": (
        'Student_Number,LastFirst,Course,Status\n9,"Ode, Al",Art,Withdrawn',
        '{n},"{l}, {f}",Maths,Active',
        '3,"Lee, Sam",Art,Active',
    ),
    "two names for one": ("Name,Display name", "{f} {l},{f} {l}"),
    "whole and first": ("Name,First name", "{f} {l},{f}"),
    "nickname": ("Name,Nickname", "{f} {l},Bo{f}"),
    "header over two rows": ("No,Pupil,,Mark\n,First,Last,", "{n},{f},{l},5"),
    "only the name over two rows": ("Name,\nSurname,Forename", "{l},{f}"),
    "parents too": ("Parent,,Student,\nFirst,Last,First,Last", "Al{f},Ek{l},{f},{l}"),
    "header broken in two": ("First,Last,Home\nname,name,town", "{f},{l},Ulm"),
    "merge lost in CSV": ("Name,,Mark", "{f},{l},5"),
    "no header, with roles": ("", "{f},{l},Student"),
    "no header, with logins": ("", "{f},{l},{u}"),
    "people page": ("Teachers\nUte Ode\nStudents", "{f} {l}"),
    "staff below": ("Name,Class", "{f} {l},7B", "\nStaff\nName,Phone\nUte Ode,12"),
    "a table of other things": ("Name,Class", "{f} {l},7B", "\nTopic,Notes,Grade\nBig Maps,a,1"),
    "printed pages": ("Name", "{f} {l}", "Page 1 of 2\nName\nPrinted: 3/4/26\nTotal 4"),
    "typed with a teacher": ("Ute Ode (teacher)", "{f} {l}"),
    "pasted twice": (export("", "{f} {l}"), "{f} {l}"),
    **{
        head: (head, "{l};{f};2B")
        for head in (
            *("Cognome;Nome;Classe", "Nazwisko;Imię;Klasa", "Příjmení;Jméno;Třída"),
            *("Efternamn;Förnamn;Klass", "Efternavn;Fornavn;Klasse", "Etternavn;Fornavn;Gruppe"),
            *("Sukunimi;Etunimi;Luokka", "Nume;Prenume;Clasa", "Vezetéknév;Keresztnév;Osztály"),
            *("SOYADI;ADI;SINIF", "Επώνυμο;Όνομα;Τάξη", "Фамилия;Имя;Класс", "Cognoms;Nom;Grup"),
        )
    },
}


@pytest.mark.parametrize("kind", EXPORTS)
def test_exports(kind):
    text = export(*EXPORTS[kind])
    found = read(text)
    assert found.names == FOUR
    filled = sum(bool(line.strip()) for line in text.split("\n"))
    assert filled - len(found.pupils) - len(found.passed) in (0, 1, 2), "the rest is the header"


@pytest.mark.parametrize(
    "shape",
    [
        ("", "{f} {l}"),
        ("", "{l}, {f}"),
        ("", "{f},{l}"),
        ("", "{n}. {f} {l}"),
        ("", "{f} {l} 0{n}/04/2013"),
        ("Name", "{f} {l}"),
        ("Name,Class", '"{l}, {f}",7B'),
        ("Surname,Forename", "{l},{f}"),
        ("First name,Last name,Role", "{f},{l},Student"),
    ],
    ids=str,
)
def test_a_surname_that_is_an_ordinary_word_is_never_dropped(shape):
    words = "Student Test Page Total Class Lehrer Points Kind Last Grade Table Teacher Date"
    for word in words.split():
        for place in (0, 2, 4):
            names = (*FOUR[:place], f"Maria {word}", *FOUR[place:])
            assert read(export(*shape, names=names)).names == names


def test_first_names_that_are_words_in_some_language():
    names = ("Ann", "Max", "Min", "Page", "Ad", "Nimi", "Mark", "Bo")
    assert read("\n".join(names)).names == names
    assert read("Name,Class\n" + "\n".join(f"{name},7B" for name in names)).names == names


def test_each_section_is_read_by_its_own_header():
    found = read(
        "Oak class\nSurname,Forename,Table\nBrandt,Zoë,1\nNúñez,José,2\n\n"
        "Elm class\nTable,Forename,Surname\n3,Sam,Lee\n4,Ida,Holm",
        group_column="Table",
    )
    assert [pupil[:2] for pupil in found.pupils] == list(zip(FOUR, "1234", strict=True))
    assert reasons(found) == [
        *("Oak class: heading", "Elm class: heading", "Table Forename Surname: another header")
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,ID,Class\nSam Lee,1,7B\nSam Lee,2,7C", ("Sam Lee (7B)", "Sam Lee (7C)")),
        ("Name,Known as\nSam Lee,Sammy\nSam Lee,", ("Sam Lee (Sammy)", "Sam Lee")),
        ("First,Middle,Last\nSam,Jo,Lee\nSam,Al,Lee", ("Sam Lee (Jo)", "Sam Lee (Al)")),
        ("Sam Lee 7B\nSam Lee 7C\nAl Ek 7B", ("Sam Lee (7B)", "Sam Lee (7C)", "Al Ek")),
        ("Sam (K.)\nSam\nAl (B)", ("Sam (K.)", "Sam", "Al")),
        ("Sam (asthma)\nSam", ("Sam", "Sam")),
        ("Sam (10442)\nSam (10443)", ("Sam", "Sam")),
        ("Name,DOB\nSam,1/2/13\nSam,3/4/13", ("Sam", "Sam")),
        ("Name,Email,Join time\nSam,a@example.org,9\nSam,b@example.org,9", ("Sam", "Sam")),
    ],
)
def test_namesakes_both_stay_with_the_mildest_difference(text, names):
    found = read(text)
    assert found.names == names
    assert any("share a name" in note for note in found.notes) == (len(set(names)) < len(names))


def test_one_pupil_in_two_rows():
    text = "ID,Name,Table\n1,Sam Lee,\n2,Al Ek,B\n1,Sam Lee,A\n"
    found = read(text, group_column="3")
    assert (found.pupils[0].group, reasons(found)) == ("A", ["Sam Lee: same pupil as line 2"])
    with pytest.raises(PaperraceError, match=r"lines 3 and 5.*--group-column"):
        read(text + "2,Al Ek,C", group_column="3")


@pytest.mark.parametrize("gap", [" ", "      ", "\t", ";"])
def test_numbered_names_side_by_side(gap):
    text = "Class 7B\n1. Zoë Brandt|3. Sam Lee\n2. José Núñez|4. Ida Holm"
    assert read(text.replace("|", gap)).names == FOUR
    assert read("1) Zoë Brandt|3) Sam Lee\n2) José Núñez".replace("|", gap)).names == FOUR[:3]


@pytest.mark.parametrize("gap", ["      ", "\t"])
def test_whole_names_side_by_side_may_be_parents_so_we_ask(gap):
    text = f"Zoë Brandt{gap}Sam Lee\nJosé Núñez{gap}Ida Holm"
    with pytest.raises(PaperraceError, match=r"--name-column.*1 \(Zoë Brandt\), 2 \(Sam Lee\)"):
        read(text)
    assert (read(text, "1", "2").names, read(text, "1").names) == (FOUR, FOUR[:2])


def test_a_header_in_a_language_that_we_do_not_know_is_not_seated():
    text = export("Abizena;Izena;Gela", "{l};{f};2B")
    with pytest.raises(PaperraceError, match=r"1 \(Abizena\), 2 \(Izena\)"):
        read(text)
    assert read(text, "Izena", "Abizena").names == FOUR


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((f"{typed}\nEk, Al", "Sam Lee Jr.") for typed in ("Lee, Sam Jr.", "Lee, Jr., Sam")),
        ("Lee, Sam, Jr.", "Sam Lee Jr."),
        ("Lee, Vi\nEk, Al", "Vi Lee"),
        ("Last,First,Suffix\nLee,Sam,Jr.\nEk,Al,", "Sam Lee Jr."),
        ("Achternaam;Tussenvoegsel;Roepnaam\nBerg;van der;Noah\nEk;;Al", "Noah van der Berg"),
        ("Nombre;Apellido 1;Apellido 2\nAna;Gil;Gil\nLuz;Paz;Rey", "Ana Gil Gil"),
    ],
)
def test_suffixes_and_particles(text, name):
    assert read(text).names[0] == name


def column(heading, cells, option):
    rows = "".join(f"\nAl Ek{'e' * n};{cell}" for n, cell in enumerate(cells.split("|")))
    return read(f"Name;{heading}{rows}", **{option: "B"})


@pytest.mark.parametrize(
    "cells",
    [
        *("1|2.0|Level 3", "*|★★☆|⭐⭐⭐", "Support|core|EXTENSION", "low|2 - mid|high"),
        *(
            "|".join(tables(lang, "words")["grade"][k] for k in ("easy", "medium", "hard"))
            for lang in LANGUAGES
        ),
    ],
)
def test_levels(cells):
    pupils = column("Set", cells + "|", "difficulty_column").pupils
    assert [pupil.difficulty for pupil in pupils] == ["easy", "medium", "hard", None]


def test_languages_and_groups():
    cells = "UK|pt-BR|Deutsch|العربية|Spanish (Mexico)|Polish|polish|es_MX||de Polonia"
    found = column("L1", cells, "lang_column")
    assert " ".join(p.lang or "-" for p in found.pupils) == "uk pt de ar es - - es - -"
    assert found.notes[-1].startswith("There are no rules in Polish, de Polonia, so")
    pupils = column("T", "2.0|2| Red  one||2.5", "group_column").pupils
    assert [pupil.group for pupil in pupils] == ["2", "2", "Red one", "", "2.5"]


@pytest.mark.parametrize(
    ("heading", "cells", "absent"),
    [
        ("Absent", "x|yes|1|krank|A|TRUE|no|0|P|present||-", "111111000000"),
        ("Anwesend", "x|ja|P|1|nein|0||krank", "00001111"),
        ("Present?", "x|✗|✓", "110"),
        ("Present", "|no|", "010"),
        ("Present", "||", "000"),
        ("Attendance", "P|A|late|Absent (ill)|", "01010"),
    ],
)
def test_absences(heading, cells, absent):
    pupils = column(heading, cells, "absent_column").pupils
    assert "".join(str(int(pupil.absent)) for pupil in pupils) == absent


@pytest.mark.parametrize(
    ("heading", "cell", "option", "says"),
    [
        ("Level", "4", "difficulty_column", "easy, medium or hard"),
        ("Level", "easy/hard", "difficulty_column", "easy, medium or hard"),
        ("Absent", "maybe", "absent_column", "absent or present"),
        ("Status", "x", "absent_column", "may mean absent or present"),
    ],
)
def test_a_value_that_cannot_be_read_is_refused(heading, cell, option, says):
    with pytest.raises(PaperraceError, match=f"line 3 .*'{cell}'.*{says}") as caught:
        column(heading, f"|{cell}", option)
    assert caught.value.option == option


def offered(found):
    return [note.values["option"] for note in found.notes if note.key == "read.unused"]


def test_columns_that_no_option_names_are_offered():
    data = file(LISTS / "own-groups.csv")
    found = parse_class_list(data, (), dict.fromkeys(COLUMNS) | {"lang_column": "language"})
    assert found.columns == ("1 (Name)", "2 (Table)", "3 (Level)", "4 (Language)", "5 (Absent)")
    assert offered(found) == ["group_column", "difficulty_column", "absent_column"]
    assert "Column 2 (Table) was not used. To use it, name it with --group-column." in found.notes
    assert {pupil[1:3] for pupil in found.pupils} == {("", None)}
    others = export("Name,Group,Level,Status", "{f} {l},7B,B2,Active")
    assert offered(read(others, **dict.fromkeys(COLUMNS))) == []
    with pytest.raises(OptionError, match=r"'Desk' for --group-column.*2 \(Table\)") as caught:
        parse_class_list(data, (), {"group_column": "Desk"})
    assert caught.value.option == "group_column"


def test_the_order_of_the_columns_does_not_matter():
    chance = random.Random(1)
    cells = {"Surname": "{l}", "Forename": "{f}", "Login": "{u}", "No": "{n}", "Role": "Student"}
    cells |= {"Parent": "Al{f} Ek", "Table": "Red", "Nickname": "Bo{f}", "Quiz": "1{n}"}
    for _ in range(60):
        heads = chance.sample(list(cells), len(cells))
        glue = chance.choice(",;\t").join
        assert read(export(glue(heads), glue(map(cells.get, heads)))).names == FOUR


def test_no_word_has_two_meanings():
    for table in ("heading", "level", "attendance", "language"):
        lists = [
            phrases for key, phrases in tables("class_list")[table].items() if key != "joining"
        ]
        words = [folded(word) for phrases in lists for word in phrases.split(",")]
        assert all(words)
        assert len(words) == len(set(words))
    assert set(tables("class_list")["language"]) == set(LANGUAGES)


def test_spaces_of_another_kind_or_in_another_place():
    assert read(export("Sur Name,Fore Name", "{l},{f}")).names == FOUR
    assert read("Lee, Sam\nHolm, Jr., Ida\nRaman,\xa0Dev").names[2] == "Dev Raman"


def test_marks_before_the_names_do_not_make_a_pupil_of_a_summary():
    rows = export("Quiz,Last Name,First Name\n20,Points,", "1{n},{l},{f}")
    assert read(rows).names == tuple(FOUR)


def test_times_are_no_names():
    with pytest.raises(PaperraceError):
        read(export("Joined,Minutes", "9:0{n} AM,4{n}"))
