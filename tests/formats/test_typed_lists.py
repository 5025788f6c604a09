"""No note on a pupil is printed, and no pupil is dropped on a guess. A bar ends each line here."""

import pytest
from courses import file

from paperrace.formats.class_list import parse_class_list

THREE = "Anna Miller|Ben Carter|Chloe Davis"


def read(lines):
    return parse_class_list(file(lines.replace("|", "\n"), "list"))


def quoted(found, key):
    lines = [line for note in found.notes if note.key == key for line in note.values["lines"]]
    return "|".join(line.values["text"] for line in lines)


@pytest.mark.parametrize(
    "shape", ["Anna Miller|Ben Carter{}|Chloe Davis", "Miller, Anna|Carter, Ben{}|Davis, Chloe"]
)
@pytest.mark.parametrize(
    "note",
    [
        *(", ADHD", ", PP", ", Shy", ",Shy", ", shy, new", "; Shy", ": needs a table", "\tShy"),
        *("     Shy", " *EpiPen", " SEN", " sits with Anna", " Dyslexic", " (Shy", " [Shy]"),
        *(" - Shy", " -Shy", "—Shy", " / Shy", " ⭐ Shy", "!! Shy", ' "Shy"', " <Shy>", "، ربو"),
    ],
)
def test_what_one_line_adds_is_a_note(shape, note):
    found = read(shape.format(note))
    assert "|".join(found.names) == THREE
    assert quoted(found, "read.left_off")


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Anna Miller, SEN|Ben Carter, PP|Chloe Davis, FSM", THREE),
        ("Anna Miller, Shy|Ben Carter, Chatty|Chloe Davis", THREE),
        ("Anna Miller: Shy, New|Ben Carter: Loud, Tall|Chloe Davis:", THREE),
        ("Anna Miller Year 7|Ben Carter Year 8|Chloe Davis Year 7", THREE),
        ("Anna Miller|Ben Carter Needs help|Chloe Davis", THREE),
        ("Anna Miller|Carter, Ben|Chloe Davis", THREE),
        ("Miller, Anna|Ben Carter, ADHD|Davis, Chloe", THREE),
        ('First,Last|Anna,Miller SEN|Ben (shy),Carter|Chloe,"Davis, EAL"', THREE),
        ("Anna,ADHD|Ben,SEN|Chloe,", "Anna|Ben|Chloe"),
        ("Name,|Anna,SEN|Ben,EAL|Chloe,PP", "Anna|Ben|Chloe"),
        ("Anna SEN|Ben shy|Chloe|Max: asthma|Sam B", "Anna|Ben|Chloe|Max|Sam B"),
        ("Anna, Ben (ADHD, EAL), Chloe", "Anna|Ben|Chloe"),
        ("Sam Lee (PP)|Sam Lee|Al Ek, SEN|Al Ek, EAL", "Sam Lee|Sam Lee|Al Ek|Al Ek"),
        ("BRANDT Zoë|LEE Sam SEN|LE GALL Ida", "BRANDT Zoë|LEE Sam|LE GALL Ida"),
        ("Ms Ode's class|Gil Paz, Ana|Ruiz Rey, José Luis", "Ana Gil Paz|José Luis Ruiz Rey"),
        ("Red: Anna, Ben and Chloe|Blue: Dev, SEN, Emma", "Anna|Ben|Chloe|Dev|Emma"),
        ("Team Oak: Anna, Ben|Team Elm: Chloe", "Anna|Ben|Chloe"),
        ("Teachers|Ute Ode|Al Ode|Students|Anna Miller", "Anna Miller"),
        ("Table 1|Anna, Ben, Chloe|Table 2|Dev, Emma, Finn", "Anna|Ben|Chloe|Dev|Emma|Finn"),
        ("Red Team|Anna Miller|Ben Carter|Blue Team|Chloe Davis", THREE),
        ("Anna Miller|Ben Carter||Staff|Ute Ode||Chloe Davis", THREE),
        ("Név|Anna|Ben", "Anna|Ben"),
        ("Name,Quiz|Max marks,20|Anna,12|Ben,13|Out of,20", "Anna|Ben"),
        ("Name,Kennung|Al Ek,al.ek|Bo Ek,bo.ek|Cy Ek,cy.ek|Al Ek,al.ek", "Al Ek|Bo Ek|Cy Ek"),
        ("Name,Role|Al,Student|Bo,Assistant|Cy,Student|Di,Guardian", "Al|Cy"),
        ("Name,enabledUser|Al,true|Bo,false", "Al"),
    ],
)
def test_the_whole_list_shows_its_shape(lines, names):
    assert "|".join(read(lines).names) == names


@pytest.mark.parametrize(
    "names",
    [
        "Zoë BRANDT|Marie Claire DUPONT|Sam LEE",
        "Anna miller|Amartya Sen|Li WANG|TJ Smith|Gia St. John|Dev Raman III",
        "Ravi s/o Kumar|Thabo ka Mbeki|Ana da Silva e Sousa|Maria de los Angeles Ruiz",
        'Robert "Bob" Lee|Kim Min-jun|Seán Ó Briain|Ahmad bin Ali',
        "Anna|Nev|Ben|Nome|Aula|Kind",
        "Smith|Jones|Staff|Brown|Green",
        "Mia Ek|Mia Ek|Leo Ek|Leo Ek|Ava Ek",
    ],
)
def test_names_that_look_like_something_else_stay_whole(names):
    assert "|".join(read(names).names) == names


@pytest.mark.parametrize(
    ("lines", "doubted"),
    [
        ("Red team|Anna|Ben", "Red team"),
        ("Lions|Al Ek|Bo Ek||Tigers|Cy Ek|Di Ek", "Lions|Tigers"),
        ("Nev|Anna|Ben", "Nev"),
        ("Al Ek|Mr Smith|Bo Ek", "Mr Smith"),
        ("Name,Quiz|Max,20|Al Ek,12|Bo Ek,13", "Max"),
        ("First,Last,Quiz|Bestwert,,20|Al,Ek,12|Bo,Ek,13|Cy,Ek,1", "Bestwert"),
        ("Surname,Forename|Ek,Al|Staff,|Ek,Bo|Ek,Cy", "Staff"),
        ("Name,Role|Al,Presenter|Bo,Assistant|Cy,Scribe|Di,Host", "Bo|Di"),
        ("Name,Role|Al,Student|Bo,Visitor|Cy,Student", "Bo"),
        ("Name,Login|Ben Ek,bek|Benjamin Ek,bek|Deleted user,x1", "Benjamin Ek|Deleted user"),
        ("Al Ek|Bo Ek, table 3|Cy Ek|Max Page", ""),
    ],
)
def test_a_row_in_doubt_is_kept_and_named(lines, doubted):
    found = read(lines)
    assert not found.passed
    assert quoted(found, "read.doubted") == doubted
    assert any("To leave one out" in note for note in found.notes) == bool(doubted)
