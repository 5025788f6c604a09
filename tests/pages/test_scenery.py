"""Kerbs, arrows and scenery: they decorate the board and hide nothing."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from itertools import combinations

import numpy as np
import printouts
import pypdfium2
import pytest
import shapely
from courses import RULES, road_points
from making import drawn_heat, layout_of, pdf_of, study_of

from paperrace.chance import Chance
from paperrace.formats.class_list import Pupil
from paperrace.pages.parts import props, site_plan, trackside
from paperrace.pages.parts.board import Board
from paperrace.pages.parts.cars import driver_mark
from paperrace.pages.parts.doodle import Doodle
from paperrace.pages.parts.landscapes import landscape
from paperrace.pages.parts.layers import lay_out, mark_up
from paperrace.pages.parts.page import Page
from paperrace.pages.parts.scenery import _outside, draw_scenery
from paperrace.pages.screen import screen_board
from paperrace.printing.document import Medium
from paperrace.render.marks import Fill, Text

PIXELS = 10  # to the millimetre
CASES = [
    {},
    {"rules": "vector", "style": "photocopy", "square": 4, "players": 8},
    {"rules": "vector", "style": "colour", "square": 10},
    {"oil": 2, "crossing": True},
    {"age": 15, "large_print": True},
]


def circuit_of(**options):
    layout = layout_of(seed="scenery", paper="a4", **options)
    return layout, study_of(layout).circuit


def bare_board(layout, circuit, **setup):
    page = Page(replace(layout.setup, **setup))
    board = Board(page, circuit.track, 12 + 12j, layout.setup.paper.square)
    board.ground()
    return board


def picture(layout, page):
    with pypdfium2.PdfDocument(pdf_of(layout, [page])) as pdf:
        return np.array(pdf[0].render(scale=PIXELS * printouts.MM - 1e-6).to_pil().convert("L"))


def patch(image, place, reach):
    x, y = round(place.real * PIXELS), round(place.imag * PIXELS)
    return image[y - reach : y + reach, x - reach : x + reach]


def ink_of(mark):
    paths = [[(p.real, p.imag) for p in path] for path in mark[0]]
    if isinstance(mark, Fill):
        return shapely.GeometryCollection([shapely.Polygon(path) for path in paths])
    return shapely.MultiLineString(paths).buffer(mark.width / 2)


@pytest.mark.parametrize("options", CASES, ids=str)
def test_scenery_keeps_to_the_grass_and_off_walls_and_signs(options):
    layout, circuit = circuit_of(**options)
    board = bare_board(layout, circuit)
    signs = lay_out(board, circuit.game, circuit.lie, dots=True)
    labels = [m.box for m in board.page.marks if isinstance(m, Text)]
    board.page.marks.clear()
    # Where walls crash, no grid point is put back, so every mark is scenery.
    game = replace(circuit.game, rules=circuit_of()[1].game.rules)
    draw_scenery(board, game, circuit.lie, signs.lines, signs.taken)
    assert len(board.page.marks) > 25
    ink = shapely.GeometryCollection([ink_of(mark) for mark in board.page.marks])
    assert ink.distance(board.road) > board.wall / 2 + 0.15
    frame = board.box
    assert shapely.box(frame.left, frame.top, frame.right, frame.bottom).covers(ink.envelope)
    assert min(ink.distance(shapely.box(b.left, b.top, b.right, b.bottom)) for b in labels) > 0


@pytest.mark.parametrize("options", CASES, ids=str)
def test_no_point_that_a_car_may_land_on_is_hidden(options):
    layout, circuit = circuit_of(**options)
    track, images = circuit.track, []
    for scenery in (False, True):
        board = bare_board(layout, circuit, scenery=scenery)
        mark_up(board, circuit.game, circuit.lie, dots=True)
        images.append(picture(layout, board.page))
    for place in board.path(road_points(track)):
        plain, decorated = (patch(image, place, 2).astype(int) for image in images)
        assert np.abs(plain - decorated).max() < 60
    if not circuit.game.rules.walls_crash:
        for place in board.path(np.ndindex(track.size[0] + 1, track.size[1] + 1)):
            plain, decorated = (patch(image, place, 3) for image in images)
            # As it was, or else a dark cross in a clearing.
            if np.abs(patch(images[0], place, 1) - patch(images[1], place, 1).astype(int)).any():
                assert patch(images[1], place, 1).min() < 128
                assert decorated.max() > 200 or plain.max() <= 200


@pytest.mark.parametrize("rules", RULES)
def test_a_copier_keeps_the_squares_of_the_road_and_the_points_of_the_grass(rules):
    layout, circuit = circuit_of(rules=rules, style="photocopy")
    board, track = bare_board(layout, circuit), circuit.track
    black = picture(layout, board.page) < 128
    for x, y in np.ndindex(track.size[0] - 1, track.size[1] - 1):
        place = board.at((x + 1, y + 1))
        assert patch(black, place, 2).any()
        for between in (place + 2.5, place + 2.5j):
            point = shapely.Point(between.real, between.imag)
            if board.road.boundary.distance(point) > 0.5:
                assert patch(black, between, 2).any() == board.road.contains(point)


def test_the_track_alone_decides_the_scenery():
    layout, circuit = circuit_of()
    first = screen_board(layout.setup, circuit)
    assert screen_board(layout.setup, circuit) == first
    assert len(screen_board(replace(layout.setup, scenery=False), circuit)) < 0.8 * len(first)


def test_scenery_suits_the_name():
    assert landscape("Dolphin", "", Chance()).sights[0] is props.DOLPHIN
    assert landscape("Monte Drago", "", Chance()).sights[:2] == (props.MOUNTAINS, props.DRAGON)
    names = tomllib.loads((files("paperrace.templates") / "names.toml").read_text())
    assert len({landscape(word, "", Chance()).sights[0] for word in names["first"]}) > 12
    assert landscape("", "", Chance()).plants


def test_scenery_grows_up_with_the_age(monkeypatch):
    def doodles(age):
        drawn = set()
        monkeypatch.setattr(Doodle, "draw", lambda doodle, *_: drawn.add(doodle))
        layout, circuit = circuit_of(age=age)
        mark_up(bare_board(layout, circuit), circuit.game, circuit.lie, dots=True)
        return drawn - {trackside.TUFT}

    young, middle, older = map(doodles, (10, 14, 15))
    assert trackside.SMILING_GRANDSTAND in young - middle
    assert trackside.GRANDSTAND in middle
    assert len(older) > 5
    assert all(doodle in vars(site_plan).values() for doodle in older)


def test_eight_drivers_have_eight_marks_that_look_different():
    layout, _ = circuit_of()
    page = Page(layout.setup)
    for driver in range(8):
        driver_mark(page, driver, 20 + 10 * driver + 20j, 4)
        assert max(page.marks[-1].box[2:]) < 4.4
    black = picture(layout, page) < 128
    marks = [patch(black, 20 + 10 * driver + 20j, 25) for driver in range(8)]
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(marks, 2)) < 0.5


def test_the_mesh_agrees_with_shapely_on_what_is_free():
    road = bare_board(*circuit_of()).road.buffer(1)
    xs, ys = np.arange(0.013, 210, 1.7), np.arange(0.013, 180, 1.3)
    assert (_outside(road, xs, ys) != shapely.contains_xy(road, xs, ys[:, None])).all()


def test_a_sheet_is_the_same_after_others_that_share_parts_with_it():
    def sheet(*names, **options):
        layout, _ = circuit_of(**options)
        return drawn_heat(layout, [*map(Pupil, names)], medium=Medium(".pdf", "")).pages

    first = sheet("Ada")
    others = [sheet("Bo"), sheet("Ada", lang="de"), sheet("Ada", style="colour")]
    assert sheet("Ada") == first
    assert first not in others
