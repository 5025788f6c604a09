"""From a simulated photo of the blank sheet to what was drawn on it."""

from functools import cache, reduce
from pathlib import Path

import numpy as np
import photos
import printouts
import pytest
import shapely
from designs import design
from PIL import Image, ImageDraw, ImageOps

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats import corner_marks
from paperrace.formats.pictures import read_picture
from paperrace.importers.photos.sheet import read_sheet

ALL = ("start", "arrow", "rings", "finish", "letters", "doodles")
PHOTOS = {
    "askew": {"tilt": 35, "turn": 200, "shadow": 0.6, "pen": "blue", "sharpened": 100},
    "pencil along a copied grid": {
        "snapped": True,
        "copied": True,
        "pen": "pencil",
        "stretch": 0.98,
    },
    "curled, under a thumb": {
        "curl": 10,
        "tilt": 20,
        "thumbs": [2],
        "pen": "orange",
        "table": "white",
    },
    "small squares": {"blank": {"paper": "letter", "square": 4, "style": "photocopy"}, "turn": 8},
    "large squares": {
        "blank": {
            "paper": "a3",
            "square": 10,
            "lang": "ar",
            "large_print": True,
            "style": "colour",
        },
        "pen": "pencil",
    },
}


@pytest.mark.parametrize("kind", PHOTOS)
def test_only_what_was_drawn_is_kept(kind):
    conditions = PHOTOS[kind]
    drawn = design("blob", 1, photos.board(conditions.get("blank")))
    drawing = read_sheet(photos.photo(drawn, 1, marks=ALL, **conditions))
    paths = photos.strokes(drawn, 1, marks=ALL, snapped="snapped" in conditions)
    kept, stray = photos.judged(drawing, paths)
    assert (drawing.size, drawing.picture.size) == (drawn.size, drawing.ink.shape[::-1])
    assert kept > 0.99
    assert stray < 0.03
    assert title_misses(drawing, 1) < 0.8


def title_misses(drawing, seed):
    """The most mm between the title as it was written and as it was read."""
    rings = (shapely.Polygon(np.array(ring) / 10).buffer(0) for ring in drawing.handwriting)
    read = reduce(shapely.symmetric_difference, rings)
    words = shapely.MultiLineString([np.c_[own.real, own.imag] for own in photos.scribble(seed)])
    written = words.buffer(0.25)
    assert read.bounds[:2] == (0, 0)
    assert read.area < 2.5 * written.area
    # A copier's speck among the letters cannot be told from the dot of an i.
    read = shapely.MultiPolygon([part for part in shapely.get_parts(read) if part.area > 0.6])
    return read.hausdorff_distance(shapely.transform(written, lambda p: p - written.bounds[:2]))


@cache
def scan():
    return photos.page(design("eight", 2, photos.board()), 2).reduce(2)


def test_a_mirror_is_undone():
    drawing = read_sheet(ImageOps.mirror(scan()))
    kept, _ = photos.judged(drawing, photos.strokes(design("eight", 2, photos.board()), 2))
    assert kept > 0.99
    assert title_misses(drawing, 2) < 0.8


@pytest.mark.parametrize("options", ["", "--paper a3 --square 9.6 --players 1 --lang ar"])
def test_an_untouched_sheet_has_no_ink_and_no_title(run, options):
    run(f"blank -o a.pdf {options}")
    drawing = read_sheet(read_picture(File("a", Path("a.pdf").read_bytes())).fine)
    assert (drawing.ink.sum(), drawing.handwriting) == (0, ())


@pytest.mark.parametrize("square", [7.77, 8])
def test_a_scan_in_black_and_white_leaves_no_grid(run, square):
    run(f"blank -o a.pdf --square {square} --style photocopy")
    page = Image.fromarray(printouts.picture("a.pdf", dpi=200) > 150)
    page.save("a.png")
    assert not read_sheet(read_picture(File("a", Path("a.png").read_bytes())).fine).ink.any()


def test_other_pictures_are_not_the_sheet(run):
    run("make --track first-oval -o a.pdf")
    targets = Image.new("RGB", (900, 600), "white")
    for x, y in np.ndindex(5, 5):
        for radius, ink in ((9, "black"), (6.5, "white"), (3, "black")):
            ImageDraw.Draw(targets).circle((100 + 165 * x, 100 + 90 * y), radius, ink)
    race = Image.fromarray(printouts.picture("a.pdf", mode="RGB"))
    assert [read_sheet(own) for own in (race, targets, Image.new("RGB", (1, 1)))] == [None] * 3


def doubled(page):
    return Image.fromarray(np.hstack([page, page]))


def creased(page):
    """Its middle is half a square out of line."""
    pixels = np.array(page)
    pixels[250:500] = np.roll(pixels[250:500], 10, axis=1)
    return Image.fromarray(pixels)


@pytest.mark.parametrize(
    ("spoilt", "advice"),
    [
        (lambda page: page.crop((0, 0, page.width, 600)), "all four marks"),
        (doubled, "more than one sheet"),
        (creased, "Smooth it flat"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_what_to_do(spoilt, advice):
    with pytest.raises(PaperraceError, match=advice):
        read_sheet(spoilt(scan()))


@pytest.mark.parametrize("ruling", [(38, 29, 50), (70, 95, 40), (19, 11, 100)])
def test_no_wrong_chequer_passes_the_check(ruling):
    for corner in range(4):
        bits = corner_marks.Ruling(*ruling).bits(corner)
        assert corner_marks.decoded(bits) == (ruling, corner)
        for wrong in range(len(bits)):
            assert not corner_marks.decoded([bit != (n == wrong) for n, bit in enumerate(bits)])
