"""Named cases for each rule of docs/rules.md."""

from fractions import Fraction

import pytest
from courses import load, ring, sprint

from paperrace.game.driving import Car, Crash, Game
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.rules import CLASSIC, VECTOR

GATES = [[[16, 8], [21, 8]], [[6, 8], [1, 8]]]


def drive(rules, point, move, progress=0, held=()):
    return rules.drive(Car(Point(*point), Move(*move), progress), Move(*move), held)


@pytest.fixture
def classic():
    return Game(load(ring()), CLASSIC)


@pytest.fixture
def vector():
    return Game(load(ring(checkpoints=GATES)), VECTOR)


def test_a_wall_is_not_road(classic):
    assert [classic.track.on_road(Point(11, y)) for y in (0, 1, 2, 5, 6, 7)] == [
        *(False, False, True, True, False, False)
    ]


def test_the_choices_lie_round_the_principal_point(classic):
    choices = classic.choices(Car(Point(11, 3), Move(3, -1)))
    assert sorted(choices) == [(across, up) for across in (2, 3, 4) for up in (-2, -1, 0)]


def test_a_classic_car_may_stay_or_step_any_way_at_first(classic):
    assert sorted(classic.choices(Car(Point(11, 3)))) == [
        (across, up) for across in (-1, 0, 1) for up in (-1, 0, 1)
    ]


def test_grazing_a_corner_is_a_crash(classic):
    assert drive(classic, (15, 5), (2, 2)) == Crash(16, 6, wall=True)
    assert isinstance(drive(classic, (15, 5), (3, 2)), Car)


def test_running_along_a_wall_is_a_crash_where_it_begins(classic):
    assert drive(classic, (18, 6), (-4, 0)) == Crash(16, 6, wall=True)


def test_ending_on_a_wall_is_a_crash(classic):
    assert drive(classic, (18, 3), (3, 0)) == Crash(21, 3, wall=True)


def test_jumping_a_thin_wall_is_a_crash_only_under_classic():
    track = load(ring(holes=[[[6, 6], [16, 7], [6, 7]]]))
    assert drive(Game(track, CLASSIC), (15, 5), (0, 3)) == Crash(15, Fraction(69, 10), wall=True)
    assert drive(Game(track, VECTOR), (15, 5), (0, 3)).point == (15, 8)


def test_landing_on_the_finish_line_is_not_yet_a_finish(classic):
    on_it = drive(classic, (7, 3), (2, 0))
    assert not classic.finished(on_it)
    assert classic.finished(classic.drive(on_it, Move(1, 0)))


def test_reversing_over_the_finish_line_gains_nothing(classic):
    behind = drive(classic, (10, 3), (-2, 0))
    assert behind.progress == -1
    assert not classic.finished(drive(classic, behind.point, (2, 0), behind.progress))


def test_a_move_through_the_end_of_a_line_does_not_cross_it():
    line = Line(Point(0, 4), Point(0, 0))
    assert line.crossing(Point(-1, 3), Point(1, 5)) is None
    assert line.crossing(Point(-1, 3), Point(1, 4)) == (True, Fraction(1, 2))


def test_a_wall_or_a_car_after_the_finish_line_does_not_matter():
    rules = Game(load(sprint()), CLASSIC)
    assert rules.finished(drive(rules, (7, 3), (6, 0)))
    assert rules.finished(drive(rules, (7, 3), (6, 0), held={Point(13, 3)}))


def test_a_wall_before_the_finish_line_does_matter():
    rules = Game(load(sprint(holes=[[[7, 2], [8, 3], [7, 4]]])), CLASSIC)
    assert drive(rules, (6, 3), (4, 0)) == Crash(7, 3, wall=True)


def test_a_car_may_pass_over_another_but_not_land_on_it(classic):
    held = {Point(13, 3)}
    assert drive(classic, (11, 3), (2, 0), held=held) == Crash(13, 3, wall=False)
    assert isinstance(drive(classic, (11, 3), (3, 0), held=held), Car)


def test_the_first_vector_move_goes_beyond_the_start_line(vector):
    assert sorted(vector.choices(Car(Point(11, 3)))) == [(1, -1), (1, 0), (1, 1)]


@pytest.mark.parametrize("point", [(10, 8), (16, 8)], ids=["grass", "wall"])
def test_a_car_off_the_road_has_lost_its_speed(vector, point):
    choices = vector.choices(Car(Point(*point), Move(4, 2)))
    assert len(choices) == 8
    assert {move.length for move in choices} == {1, 2**0.5}


def test_held_points_and_those_off_the_board_cannot_be_chosen(vector):
    car = Car(Point(19, 3), Move(4, 0))
    assert sorted(vector.choices(car, {Point(22, 3)})) == [(3, -1), (3, 1)]
    assert vector.choices(car._replace(last=Move(5, 0))) == []


def test_a_finishing_move_may_leave_the_board():
    assert len(Game(load(sprint()), VECTOR).choices(Car(Point(8, 3), Move(7, 0)))) == 9


def test_checkpoints_count_only_forward_and_in_order(vector):
    assert drive(vector, (18, 7), (0, 2)).progress == 1
    assert drive(vector, (18, 9), (0, -2)).progress == 0
    assert drive(vector, (3, 9), (0, -2)).progress == 0
    assert drive(vector, (8, 3), (2, 0), progress=1).progress == 1
    assert vector.finished(drive(vector, (8, 3), (2, 0), progress=2))


def test_one_move_crosses_several_lines_in_the_order_that_it_meets_them():
    near, far = [[5, 6], [5, 1]], [[7, 6], [7, 1]]
    assert drive(Game(load(sprint(checkpoints=[near, far])), VECTOR), (4, 3), (6, 0)).progress == 3
    assert drive(Game(load(sprint(checkpoints=[far, near])), VECTOR), (4, 3), (6, 0)).progress == 1
