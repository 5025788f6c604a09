import pytest
from courses import file

from paperrace import PaperraceError
from paperrace.formats.outlines import parse_outline


@pytest.mark.parametrize(
    "text",
    [
        "0,0\n1200.5,0\n600,-400",
        "# x_m, y_m, width\n0, 0, 7\n\n1200.5, 0, 7\n600, −400, 7\n",
        "My circuit\nx y\n0 0\n1200.5 0\n600 -400",
        'x,y\n0,0\n"1,200.5",0\n"600","-400"',
        "sep=;\nx;y\n0;0\n1.200,5;0\n600 m;-400 m\n;",
        "y_m\tx_m\n0\t0\n0\t1 200,5\n-400\t600",
    ],
)
def test_a_csv_as_people_save_it(text):
    assert parse_outline(file(text)).points.tolist() == [0, 1200.5, 600 - 400j]


def test_a_broken_first_point_is_not_taken_for_the_header():
    with pytest.raises(PaperraceError, match="line 2"):
        parse_outline(file("x,y\nn/a,0\n0,0\n9,0\n5,5"))


@pytest.mark.parametrize(
    "text", ["lon,lat\n9,60\n9.02,60\n9,60.01", "lat,lng\n60,9\n60,9.02\n60.01,9"]
)
def test_degrees_are_not_squashed(text):
    assert parse_outline(file(text)).points == pytest.approx([0, 1112, 1112j], abs=1)
