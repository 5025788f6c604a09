import pytest
from courses import file

from paperrace import PaperraceError
from paperrace.formats.moves import doubts, parse_moves
from paperrace.game.race import Entry

STARTS = ["first", "second", "third"]


def read(text, encoding="utf-8"):
    cars = parse_moves(file(text, "moves", encoding), STARTS)
    return [Entry(car.player, car.start, car.listed.moves) for car in cars]


@pytest.mark.parametrize(
    "typed",
    [
        "Red: (1,0) (2,-1)",
        "  Red :( 1 , 0 )(2, - 1)  ",
        "Red: [1,0] [2,-1]",
        "Red: [[1, 0], [2, -1]]",
        "Red: 1,0 2,-1",
        "Red: 1,0; 2,-1;",
        "Red: 1 0;  2 -1",
        "Red: (+1,0), (+2,−1).",
        "Red: 1,0 - 2,-1",
        "Red: 1,0-2,-1",
        "Red: (1,0) – (2,-1)",
        "Red: 1,0 -> 2,-1",
        "Red: 1→, 2→ 1↓",
        "Red: 1 ➡️; 1↓2→.",
        "Red: (1|0) (2;–1)",
        "# the final\n\nRed: (1,0) (2,-1) # so far\r\n\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_moves_as_people_type_them(typed, encoding):
    assert read(typed, encoding) == [("Red", "first", ((1, 0), (2, -1)))]


def test_start_points_and_names():
    entries = read("Аня @3: (1,0)\nCar #2:\nليلى @1: (0,0)")
    assert [entry[:2] for entry in entries] == [
        *(("Аня", "third"), ("Car #2", "second"), ("ليلى", "first"))
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Red: (1,0)\nBlue: (1,0) (2;x)", "line 2, column 13"),
        ("Red: (1.5,0)", "line 1, column 6"),
        ("Red: 1→ 2→ 1↓", "column 6: .* Put commas between moves"),
        ("Red: 1→, 2→ 3→", "column 10"),
        ("Red (1,0)", "column 5: a name and a colon"),
        ("Red @4: (1,0)", "track has 1 to 3"),
        ("Red @2: (1,0)\nBlue: (1,0)", "Red already has start point 2"),
        ("Red: " + "(0,0)" * 2001, "2,000"),
        ("# nothing", "no cars"),
    ],
    ids=lambda value: value[:25],
)
def test_what_cannot_be_read_gets_its_place(typed, message):
    with pytest.raises(PaperraceError, match=message):
        read(typed)


def test_a_heading_or_a_second_line_that_became_a_car_is_pointed_out():
    twice, heading = doubts(read("Table 4:\nRed: (1,0)\nRed: (2,0)"))
    assert twice.startswith("Red has 2 lines")
    assert heading.startswith("Table 4 has no moves")
