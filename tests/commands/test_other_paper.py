"""Photos of paper that is not ours: what is a wall, what is not, and what is said when in doubt."""

from pathlib import Path

import drawings
import numpy as np
import photos
import pytest
import shapely
from courses import file
from designs import design
from drawings import bean, drawn, paper, photographed, walls
from making import call_of
from PIL import Image, ImageChops, ImageDraw, ImageOps

from paperrace.circuits import curves
from paperrace.errors import PaperraceError
from paperrace.formats.pictures import read_picture
from paperrace.importers.midline import find_midline
from paperrace.importers.photos.any_paper import trace
from paperrace.pages.preview import preview
from paperrace.products.imports.tracing import Importer
from paperrace.render.marks import Text

ROOM = (100, 75, 1100, 825)


def traced(image):
    image.save("photo.jpg", quality=85)
    return trace(read_picture(file(Path("photo.jpg"))), "photo.jpg", (38, 29))


def pad():
    """Squared paper under a warm lamp, with a grid as dark as a light pen."""
    return ImageChops.multiply(
        paper(squared=True, rule=(140, 140, 140)), Image.new("RGB", drawings.SIZE, (190, 168, 145))
    )


def under_a_lamp():
    light = Image.radial_gradient("L").resize(drawings.SIZE).point(lambda level: 190 - 0.6 * level)
    return light.convert("RGB")


@pytest.mark.parametrize(
    ("ground", "kind", "pen", "marks"),
    [
        (pad, "blob", "ballpoint", ("start",)),
        (pad, "eight", "pencil", ()),
        (under_a_lamp, "blob", "pencil", ("start", "letters")),
        (paper, "corners", "ballpoint", ("start", "trails")),
        (paper, "eight", "black", ("start", "trails")),
    ],
)
def test_the_road_is_the_one_that_was_drawn(ground, kind, pen, marks):
    true = design(kind, 2)
    image, pixels = photos.on_other_paper(ground(), ROOM, true, 2, pen, marks)
    found = traced(image)
    drawn_middle = curves.as_ring(pixels(find_midline(true.road).points))
    miss = drawn_middle.hausdorff_distance(curves.as_ring(np.conj(found.loop) * 1.2))
    assert miss < 0.5 * abs(pixels(1) - pixels(0))
    assert found.design
    assert found.unsure == ("trails" in marks)


def boxes(*corners):
    image = paper()
    for box in corners:
        ImageDraw.Draw(image).rectangle(box, outline="black", width=5)
    return image


def table():
    return boxes(*((200, 100, 200 + 240 * x, 100 + 240 * y) for x in (1, 2, 3) for y in (1, 2, 3)))


def page_with_a_shadow():
    image = Image.new("RGB", drawings.SIZE, (150, 140, 120))
    outline = [(200, 100), (700, 80), (950, 200), (1000, 750), (600, 820), (180, 760), (260, 400)]
    ImageDraw.Draw(image).polygon(outline, "white", (40, 40, 40), 4)
    return image


@pytest.mark.parametrize(
    "picture", [lambda: photographed(boxes((200, 300, 1000, 600))), table, page_with_a_shadow]
)
def test_print_and_the_edge_of_the_paper_are_no_walls(picture):
    with pytest.raises(PaperraceError, match="No closed loop"):
        traced(picture())


def coloured_in():
    image, road = paper(), shapely.LineString(bean()).buffer(55)
    for ring, colour in ((road.exterior, "grey"), (road.interiors[0], "lightgreen")):
        ImageDraw.Draw(image).polygon(list(ring.coords), colour, "black", 4)
    return photographed(image)


def with_tyres():
    image = walls(paper(), apart=110)
    for ring in shapely.get_rings(shapely.LineString(bean()).buffer(68)):
        for along in range(0, 700, 26):
            ImageDraw.Draw(image).circle(ring.interpolate(along).coords[0], 12, None, "black", 3)
    return image


@pytest.mark.parametrize("picture", [coloured_in, with_tyres])
def test_a_decorated_road_is_a_road(picture):
    assert traced(picture()).design


def test_a_map_may_be_cropped_right_up_to_its_line():
    image = drawn(paper(), width=10)
    assert traced(image.crop(ImageOps.invert(image).getbbox()))


def test_two_walls_drawn_with_a_ruler_are_a_road():
    assert traced(boxes((150, 100, 1050, 800), (270, 220, 930, 680))).design


@pytest.mark.parametrize("cut", [170, 450])  # the outer wall alone, and both
def test_a_loop_that_leaves_the_picture_is_refused_as_that(cut):
    image = walls(pad(), apart=110, ink="navy")
    right = shapely.LineString(bean()).bounds[2] + 55
    with pytest.raises(PaperraceError, match="runs out of the picture"):
        traced(ImageOps.crop(image, (0, 0, int(image.width - right) + cut - 90, 0)))


def test_a_road_that_the_ink_hardly_supports_comes_with_a_warning(run):
    image = walls(paper(), apart=110)
    inner = shapely.LineString(bean()).buffer(55).interiors[0]
    for share in (0.1, 0.25, 0.45, 0.6, 0.8, 0.95):
        ImageDraw.Draw(image).circle(
            inner.interpolate(share, normalized=True).coords[0], 22, "white"
        )
    image.save("broken.png")
    assert "may be wrong" in " ".join(run("import broken.png --json").json["notices"])


def test_two_flaws_at_one_place_both_show_their_numbers():
    setup = Importer.of(call_of("import")).layout.screen_setup
    page, _, _ = preview(setup, (38, 29), None, [], [9 + 9j, 9 + 9j], "", [])
    one, other = (mark.box.centre for mark in page.marks if isinstance(mark, Text))
    assert abs(one - other) > 5


def cut_short():
    drawn(paper()).save("whole.jpg")
    return Path("whole.jpg").read_bytes()[:3000]


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("IMG_1.MOV", lambda: b"\0\0\0\x14ftypqt  " + bytes(99), "is a video"),
        ("empty.jpg", bytes, "is empty"),
        ("cut.jpg", cut_short, "Copy it again"),
        ("lap.png", lambda: b'<?xml version="1.0"?><gpx></gpx>', "has no line or shape"),
    ],
)
def test_advice_fits_a_file_that_is_no_picture(run, name, data, advice):
    Path(name).write_bytes(data())
    assert advice in run("import", name).err
