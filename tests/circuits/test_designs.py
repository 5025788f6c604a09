"""From ink to a proven track that is the one that was drawn. The drawings are simulated."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from designs import EXTRAS, KINDS, Pen, design, farthest, inked, overlap, shared_wall
from promises import broken_by_road, game_of, keeps_to_the_route

from paperrace.circuits import curves
from paperrace.game.rules import CLASSIC, VECTOR
from paperrace.importers.design import Design
from paperrace.importers.ink.faces import Faces
from paperrace.importers.ink.reading import read_design
from paperrace.importers.midline import find_midline
from paperrace.importers.walls.building import build

SIZE = (38, 29)
OVAL = Design(SIZE, shapely.box(3, 3, 35, 26) - shapely.box(8, 8, 30, 21), 18 + 5.5j, 1)
RULES = (CLASSIC, VECTOR, replace(CLASSIC, restart=True, laps=2), replace(VECTOR, choices=5))


def true_design(kind, seed):
    return design(kind, seed) if kind in KINDS else shared_wall(kind)


def road_of(track):
    return shapely.Polygon(track.outer, track.holes)


def keys(flaws):
    return [flaw.advice.key for flaw in flaws]


def assert_read(found, true):
    assert farthest(found.road, true.road) < 0.8
    assert len(found.road.interiors) == len(true.road.interiors)
    assert abs(((found.start - true.start) / true.heading).real) < 0.7
    centre = find_midline(true.road).points
    assert found.heading
    assert found.runs_against(centre) == true.runs_against(centre)


def proven(drawn, rules=CLASSIC, players=4, **more):
    built = build(drawn, rules, players, "ours", **more)
    circuit = built.circuit
    assert set(broken_by_road(circuit.track, 2)) <= {"infields", "lines from wall to wall"}
    game = game_of(circuit.track, rules)
    assert all(game.finishes([lap]) for lap in circuit.laps)
    assert game.finishes(circuit.race)
    return built


@pytest.mark.parametrize("kind", [*KINDS, "outer", "inner"])
@pytest.mark.parametrize("seed", [0, 3])
def test_a_drawing_comes_back_as_it_was_drawn(kind, seed):
    true, rules = true_design(kind, seed), RULES[(seed + len(kind)) % 4]
    assert_read(found := read_design(inked(true, seed).drawing()), true)
    built = proven(found, rules)
    track = built.circuit.track
    assert overlap(road_of(track), true.road) >= 0.85
    assert farthest(road_of(track), true.road) <= 1
    assert len(track.holes) == len(true.road.interiors)
    assert (complex(*track.start.forward) / true.heading).real > 0
    assert (
        shapely.LineString(track.start).distance(shapely.Point(true.start.real, true.start.imag))
        < 2
    )
    assert (track.gated, built.notices) == (kind == "eight", [])
    if track.gated and rules.walls_crash:
        assert keeps_to_the_route(track, built.circuit.laps[0], rules.laps)


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("seed", [1, 2])
def test_other_marks_do_no_harm(extra, seed):
    true = design("eight" if extra == "through" else "blob", seed)
    found = read_design(inked(true, seed, (extra, "rings" * (extra == "gate"))).drawing())
    assert_read(found, true)
    assert found.flaws == ()


def test_rings_ahead_of_a_finish_line_need_no_arrow():
    pen = Pen(SIZE, width=2)
    pen.walls(OVAL.road)
    for x in (18, 20):
        pen.across(OVAL.road, x + 5j, 1)
    for y in range(4, 8):
        pen.ring(complex(18, y), 0.35)
    assert_read(read_design(pen.drawing()), replace(OVAL, heading=-1))


def test_a_solid_centre_line_is_no_wall():
    pen = inked(OVAL)
    pen.walls(shapely.box(5.5, 5.5, 32.5, 23.5))
    assert farthest(read_design(pen.drawing()).road, OVAL.road) < 0.5


@pytest.mark.parametrize("place", [19 + 26j, 19 + 21j])
@pytest.mark.parametrize(("gap", "flaws"), [(1.4, []), (4, ["design.gap"]), (10, ["design.open"])])
def test_a_gap_is_closed_or_marked(place, gap, flaws):
    pen = Pen(SIZE, width=3)
    pen.walls(OVAL.road)
    pen.rub_out(place, gap)
    found = read_design(pen.drawing())
    assert keys(found.flaws) == flaws
    assert all(abs(flaw.place - place) < 0.5 for flaw in found.flaws)
    assert found.road is None if gap > 7 else farthest(found.road, OVAL.road) < 0.5


def test_a_wall_may_run_off_the_board():
    road = shapely.Point(19, 12).buffer(13.5) - shapely.Point(19, 12).buffer(8)
    pen = Pen(SIZE)
    pen.walls(road)
    found = read_design(pen.drawing())
    assert keys(found.flaws) == ["design.off_board"]
    assert abs(found.flaws[0].place - 19) < 0.5
    assert farthest(road_of(proven(found).circuit.track), road & shapely.box(0, 0, *SIZE)) <= 1


@pytest.mark.parametrize("kind", ["blob", "eight"])
def test_a_single_line_is_the_middle_of_a_road(kind):
    pen, line = Pen(SIZE), find_midline(design(kind, 1).road).points
    pen.line(*line, line[0])
    built = proven(read_design(pen.drawing(), 5))
    assert overlap(road_of(built.circuit.track), curves.as_ring(line).buffer(2.5)) > 0.85
    assert keys(built.flaws) == ["design.one_line"]
    assert built.circuit.track.gated == (kind == "eight")


@pytest.mark.parametrize(("shift", "raced"), [((4, 0), True), ((9, 0), False), ((0, 7), False)])
def test_a_wall_that_leaves_the_board_is_told_as_that(shift, raced):
    pen = Pen(SIZE, 1, width=3)
    pen.walls(shapely.affinity.translate(design("blob", 1).road, *shift))
    found = read_design(pen.drawing())
    assert (keys(found.flaws), found.road is not None) == (["design.off_board"], raced)


def test_a_trail_into_a_wall_is_no_shared_wall():
    pen = inked(OVAL)
    pen.line(12 + 23.5j, 17 + 23.5j, 22 + 24.5j, 26 + 26j)
    assert farthest(read_design(pen.drawing()).road, OVAL.road) < 0.5


def test_bare_paper_and_scribble_are_no_track():
    pen = Pen(SIZE)
    assert keys(build(read_design(pen.drawing()), CLASSIC, 4, "").flaws) == ["design.empty"]
    pen.line(3 + 3j, 30 + 3j, 30 + 20j)
    assert keys(read_design(pen.drawing()).flaws) == ["design.open"]


@pytest.mark.parametrize("width", [0.1, 1])
def test_a_neck_is_widened_and_marked(width):
    inner = [
        (8, 8),
        (30, 8),
        (30, 21),
        (25, 21),
        (21, 26 - width),
        (17, 26 - width),
        (13, 21),
        (8, 21),
    ]
    true = replace(OVAL, road=shapely.Polygon(OVAL.road.exterior, [inner]))
    built = proven(read_design(inked(true).drawing()))
    assert overlap(road_of(built.circuit.track), true.road) > 0.93
    assert keys(built.flaws) == ["design.narrow"]
    assert abs(built.flaws[0].place - (19 + 25.5j)) < 3


def test_walls_on_grid_lines_stay_exactly():
    assert road_of(proven(read_design(inked(OVAL).drawing())).circuit.track).equals(OVAL.road)


def test_a_gate_spans_both_sides_of_an_island():
    islands = shapely.box(12, 23, 26, 24) | shapely.box(32, 10, 33, 19) | shapely.box(5, 10, 6, 19)
    track = proven(replace(OVAL, road=OVAL.road - islands), VECTOR).circuit.track
    ends = shapely.points([end for gate in track.checkpoints for end in gate])
    assert (len(track.holes), len(ends) > 0) == (4, True)
    assert shapely.distance(ends, OVAL.road.boundary).max() == 0


def test_what_was_not_drawn_is_chosen_and_said():
    for reverse, sense in ((False, "design.anticlockwise"), (True, "design.clockwise")):
        built = proven(Design(SIZE, OVAL.road), reverse=reverse)
        assert [notice.key for notice in built.notices] == ["design.no_start", sense]
        assert shapely.LinearRing(built.circuit.laps[0]).is_ccw != reverse


def test_a_start_that_is_unfair_or_too_short_stays_and_is_marked():
    built = [proven(replace(OVAL, start=complex(x, 5.5)), players=6) for x in range(24, 31)]
    assert all("design.few" in keys(own.flaws) for own in built)
    assert all(("design.unfair" in keys(own.flaws)) != own.circuit.fair for own in built)
    assert not all(own.circuit.fair for own in built)
    assert np.abs([own.circuit.track.start.a.x for own in built] - np.arange(24, 31)).max() <= 1


def test_oil_lies_where_it_was_put():
    track = proven(replace(OVAL, oil=(20 + 23j,))).circuit.track
    assert track.oil == {(x, y) for x in (19, 20, 21) for y in (22, 23, 24)}


def test_a_corner_is_no_sharper_than_it_was_drawn():
    road = shapely.box(2, 2, 36, 27) - shapely.box(7, 7, 31.45, 22.1)
    (hole,) = proven(replace(OVAL, road=road)).circuit.track.holes
    assert np.abs(curves.turns(curves.as_curve(hole))).max() < np.radians(91)


def test_three_lines_that_all_but_meet_leave_no_island():
    corners = [(20, 5), (20 + 1e-13, 5), (20, 5 + 1e-13), (20, 5)]
    lines = [*shapely.get_parts(OVAL.road.boundary), shapely.LineString(corners)]
    assert len(Faces(lines, [], SIZE).road().interiors) == 1
