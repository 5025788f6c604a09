import io

import openpyxl
import pytest
from courses import DATA, file

from paperrace import OptionError, PaperraceError
from paperrace.file import File
from paperrace.formats.class_list import parse_class_list

LISTS = DATA / "class-lists"
THREE = ("Zoë Brandt", "José Núñez", "Sam Lee")


def read(text, *columns, encoding="utf-8"):
    return parse_class_list(file(text, "list", encoding), columns)


@pytest.mark.parametrize("path", sorted(LISTS.iterdir()), ids=lambda path: path.name)
def test_the_samples_give_the_same_eleven(path):
    names = parse_class_list(file(path)).names
    assert names == tuple((LISTS / "plain.txt").read_text(encoding="utf-8").splitlines())
    assert (len(names), names.count("Sam Lee")) == (11, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Brandt\rJosé Núñez\r\rSam Lee",
        "Class 7B\n1. Zoë Brandt\n2) José Núñez\n3 Sam Lee\n",
        "7B Science\nZoë Brandt\nJosé Núñez\nSam Lee\nTotal: 3",
        "Name of child\nZoë Brandt (nut allergy)\nJosé Núñez - front row\nSam Lee, absent",
        "Zoë Brandt 3/4/13\nJosé Núñez S12345\nSam Lee ID: 40213",
        "Zoë Brandt\n2. José Núñez\n3. Sam Lee",
        "No  Name        Year\n1   Zoë Brandt  7\n2   José Núñez  7\n3   Sam Lee     7",
        "Surname,Preferred Forename\nBrandt,Zoë\nNúñez,José\nSURNAME,FORENAME\nLee,Sam",
        "NAME\nZoë Brandt\nJosé Núñez\nSam Lee",
        "Brandt, Zoë\nNúñez, José\nLee, Sam",
        "Zoë Brandt <zoe@example.org>\nJosé Núñez (10442)\nSam Lee",
        "Zoë,Brandt\nJosé,Núñez\nSam,Lee",
        "17,Zoë Brandt,z@example.org\n18,José Núñez,j@example.org\n19,Sam Lee,s@example.org",
        "sep=|\nid|Student\n1|Zoë Brandt\n|\n2|José Núñez\n3|Sam Lee",
        "Apellidos;NOMBRE;Grupo\nBrandt;Zoë;A\nNúñez;José;A\nLee;Sam;B",
        "Ma classe\n\nNom\tPrénom\nBrandt\tZoë\nNúñez\tJosé\nLee\tSam",
        "Sobrenome,Nome,Turma\nBrandt,Zoë,7A\nNúñez,José,7A\nLee,Sam,7A",
        'Teacher,Name\nMs Ode,"Brandt, Zoë"\nMs Ode,"Núñez, José"\nMs Ode,"Lee, Sam"',
    ],
)
def test_lists_as_schools_have_them(text, encoding):
    assert read(text, encoding=encoding).names == THREE


def test_marks_in_a_name_stay_as_typed():
    names = ("<b>Al</b> & {Bo}", "**Cy** O'Ray")
    assert read("\n".join(names)).names == names


@pytest.mark.parametrize("form", ["Pupil {}", "Pupil{:04}", "Test Pupil {:03}"])
def test_numbers_stay_where_they_are_all_that_tells_pupils_apart(form):
    names = tuple(map(form.format, range(1, 13)))
    assert read("\n".join(names)).names == names


def test_lists_side_by_side_are_read_when_their_columns_are_named():
    text = "First,Last,First,Last\nZoë,Brandt,Sam,Lee\nJosé,Núñez,,"
    with pytest.raises(PaperraceError, match="--name-column"):
        read(text)
    assert read(text, "1,2,3,4").names == THREE


def test_a_workbook_with_a_title_and_empty_rows():
    book = openpyxl.Workbook()
    for row in (["Klasse 7b"], [], ["Nr", "Nachname", "Vorname"]):
        book.active.append(row)
    for n, name in enumerate(THREE):
        book.active.append([n, *reversed(name.split())])
        book.active.append([])
    book.save(data := io.BytesIO())
    found = parse_class_list(file(data.getvalue(), "list"))
    assert found.names == THREE
    assert " ".join(found.notes) == (
        "Read 3 names from list, by column 3 (Vorname), 2 (Nachname). "
        "Passed over line 1 (Klasse 7b), the header on line 3."
    )


def test_doubt_lists_the_columns_and_an_option_settles_it():
    text = "No,Driver,Helper\n1,Zoë Brandt,Ann Poe\n2,José Núñez,Bo Ek\n3,Sam Lee,Cy Ray"
    with pytest.raises(PaperraceError, match=r"--name-column.*2 \(Driver\), 3 \(Helper\)"):
        read(text)
    assert read(text, "driver").names == read(text, "2").names == read(text, "B").names == THREE
    with pytest.raises(OptionError, match="no column 'Pilot'"):
        read(text, "Pilot")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Name\n", "no names"),
        ("Al Ek, Bo Ek\nCy Ek, Di Ek\nEd Ek, Flo Ek", "two pupils"),
        ("Anna: Art, Music\nBen: Drama, Latin", "a group on each line, or one pupil with notes"),
        ("Zoë Brandt\nSam Lee\0\nAl Ek\n", "not text"),
        ('Name,Class\n"Zoë Brandt,7\nSam Lee,7', "never closed"),
        ("Name,Class\nBrandt, Zoë,7\nSam Lee,7", "line 2 has more cells"),
        ("Sam Lee, " * 600, "line 1 has a name of over|which column"),
        ("Sam Lee\n" * 10_001, "10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_trusted_is_refused(text, cause):
    with pytest.raises(PaperraceError, match=cause):
        read(text)


def test_text_that_is_not_unicode_is_read_as_said_or_with_a_note():
    names = ("Łukasz Żółć", "Małgorzata Bąk")
    data = "\n".join(names).encode("cp1250")
    assert "Windows-1252" in parse_class_list(File("list", data)).notes[-1]
    for saved in (data, "\n".join(names).encode()):
        found = parse_class_list(File("list", saved, "Windows-1250"))
        assert (found.names, len(found.notes)) == (names, 1)
    with pytest.raises(OptionError, match="--encoding"):
        parse_class_list(File("list", data, "klingon"))
