"""The track in a drawing on any paper: two walls, a filled road, or one line.

No one threshold suits both a pencil on squared paper and a marker on a scan. So the ink is read
in many ways, and the largest closed shapes are laid on the board and read like our own sheet.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.errors import PaperraceError
from paperrace.formats.pictures import DecodedPicture
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS, Design, InkedBoard
from paperrace.importers.ink.faces import mean_width
from paperrace.importers.ink.reading import read_ink
from paperrace.importers.midline import find_midline
from paperrace.importers.photos.contrast import darknesses
from paperrace.importers.photos.enclosures import Enclosure, enclosures, flipped
from paperrace.importers.placing import Placing, on_board

MOST_READINGS = 4
# A shape's area, against the largest:
ABOUT_AS_LARGE = 0.88
FAIRLY_LARGE = 0.7
LARGE_ENOUGH = 0.65
# Against the best single line so far, a shape that is worth reading has so much area, or ink:
MORE_AREA = 1.13
MORE_INK = 1.25
LEAST_EXPLAINED = 0.7  # the share of a shape that the road read from it must span
BAND = 13  # A stroke so many pixels wide is a filled road.

READING_BOARD = (44, 44)  # Every shape is read at this one scale, whatever the board.
NARROWEST = 2.6  # squares on average, for walls to be kept
MOST_TILT = np.radians(6)
MUCH_LARGER = 1.2  # what a quarter turn must gain


class Trace(NamedTuple):
    """The track in a picture. It has a `design` if it has walls, and is wide enough to race on.

    `loop` is the middle of the road, in pixels across and up from the picture's top left. It runs
    as the arrow does, or else anticlockwise.
    """

    loop: Curve
    crossing: bool
    walled: bool  # or else it was a single line
    design: Design | None


def trace(picture: DecodedPicture, source: str, size: tuple[int, int]) -> Trace:
    """Find the track in a picture. Its design, if it has one, fills a board of this `size`."""
    boxes: list[Enclosure] = []
    for darkness in darknesses(picture.image):
        shapes = list(enclosures(darkness))
        # A box is more likely a frame or the edge of the paper than a track.
        boxes += [shape for shape in shapes if shape.boxy]
        if found := _best_trace([shape for shape in shapes if not shape.boxy], picture.image, size):
            return found
    if found := _best_trace(boxes, picture.image, size):
        return found
    raise PaperraceError.of("picture.no_loop", file=source)


def _best_trace(shapes: list[Enclosure], image: Image.Image, size: tuple[int, int]) -> Trace | None:
    """The first road with walls among the likeliest shapes, or else the largest single line.

    Where the inner of two walls is read badly, the outer one looks like a single line.
    """
    areas = np.array([shape.rim.convex_hull.area for shape in shapes])
    # To close wide gaps may also tie a margin or a shadow to the track, so the measure of a large
    # shape is one that was closed as drawn.
    bridged = np.array([shape.bridged for shape in shapes], dtype=np.bool_)
    closed = areas[~bridged & (areas > LARGE_ENOUGH * areas.max(initial=0))]
    largest = closed.max(initial=1) if len(closed) else areas.max(initial=1)
    shares = areas / largest
    likeliest = sorted(
        range(len(shapes)),
        key=lambda n: (shares[n] < ABOUT_AS_LARGE, bridged[n], shares[n] < FAIRLY_LARGE),
    )
    single_line = None
    its_area = its_ink = 0.0
    for n in likeliest[:MOST_READINGS]:
        ink = float(np.diff(shapes[n].ink).sum())  # by its edges, whatever the pen's width
        larger = areas[n] > MORE_AREA * its_area
        # A second wall takes a good deal more ink than a single line.
        may_be_walled = shares[n] >= ABOUT_AS_LARGE and ink > MORE_INK * its_ink
        if not (larger or may_be_walled):
            continue
        traced = _traced(shapes[n], image, size)
        if traced and traced.walled:
            return traced
        if traced and larger:
            single_line = traced
            its_area = areas[n]
            its_ink = ink
    return single_line


def _traced(shape: Enclosure, image: Image.Image, size: tuple[int, int]) -> Trace | None:
    """Read one shape as if it were drawn on our sheet. None if it shows no track."""
    for_reading = _filling(shape.rim, READING_BOARD)
    design, line = read_ink(InkedBoard(READING_BOARD, _ink_to_read(shape, for_reading), image), 2)
    least_area = LEAST_EXPLAINED * shape.rim.convex_hull.area * abs(for_reading.turn) ** 2
    if design.road is None or design.road.convex_hull.area < least_area:
        return None

    def in_picture(loop: Curve) -> Curve:
        """The loop in the picture's pixels, running the way that the race goes."""
        if design.runs_against(loop):
            loop = loop[::-1]
        return (loop - for_reading.shift) / for_reading.turn

    if line is not None:
        crossing = not curves.as_ring(line).is_simple
        return Trace(in_picture(line), crossing, walled=False, design=None)
    midline = find_midline(design.road)
    for_racing = _filling(shape.rim, size)
    turn = for_racing.turn / for_reading.turn
    moved = _moved(design, Placing(turn, for_racing.shift - for_reading.shift * turn), size)
    kept = None
    if moved.road is not None and mean_width(moved.road) >= NARROWEST:
        kept = replace(moved, picture=on_board(image, for_racing, size))
    return Trace(in_picture(midline.points), midline.crossing is not None, walled=True, design=kept)


def _ink_to_read(shape: Enclosure, placing: Placing) -> Mask:
    """The ink in and about a shape, laid on the reading board. A filled road gives its edges."""
    ink = shape.ink & bitmaps.painted(flipped(shape.rim.buffer(BAND)), shape.ink.shape)
    band = bitmaps.thick_parts(ink, BAND)
    if band.sum() > 0.6 * ink.sum():
        ink = bitmaps.grown(band, 1) & bitmaps.near_bare(band, 1)
    if abs(placing.turn) * PIXELS < 0.9:  # It will shrink, and thin lines would be lost.
        ink = bitmaps.grown(ink, 1)
    grey = on_board(Image.fromarray(ink).convert("L"), placing, READING_BOARD)
    return np.asarray(grey) > 90


def _filling(rim: shapely.Polygon, size: tuple[int, int]) -> Placing:
    """The placing in which a shape fills the board, but for a square of grass all round.

    Straights that are nearly level are made level.
    """
    corners = curves.from_ring(rim.exterior)
    headings = curves.headings(curves.smooth(curves.resample(corners, spacing=4), spread=5))
    tilt = np.angle((headings**4).sum()) / 4  # To the fourth power, all four axes point one way.
    level = np.exp(-1j * tilt) if abs(tilt) < MOST_TILT else 1

    def fitted(turn: complex) -> Placing:
        xy = curves.as_pairs(corners * turn)
        scale = float(((np.array(size) - 2) / np.ptp(xy, axis=0)).min())
        middle = complex(*(xy.min(axis=0) + xy.max(axis=0))) / 2
        return Placing(turn * scale, complex(*size) / 2 - middle * scale)

    upright, sideways = fitted(level), fitted(level * 1j)
    return sideways if abs(sideways.turn) > MUCH_LARGER * abs(upright.turn) else upright


def _moved(design: Design, placing: Placing, size: tuple[int, int]) -> Design:
    """A design's road, markings and flaws, moved to another board."""
    assert design.road is not None
    turn, shift, _ = placing
    road = shapely.transform(
        design.road, lambda xy: curves.as_pairs(curves.as_curve(xy) * turn + shift)
    )
    return Design(
        size,
        road,
        start=None if design.start is None else design.start * turn + shift,
        heading=None if design.heading is None else design.heading * turn / abs(turn),
        arrow=None if design.arrow is None else design.arrow * turn + shift,
        flaws=tuple(flaw._replace(place=flaw.place * turn + shift) for flaw in design.flaws),
    )
