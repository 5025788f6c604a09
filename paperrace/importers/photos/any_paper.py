"""The track in a drawing on any paper: two walls, a filled road, or one line.

No one threshold suits both a pencil on squared paper and a marker on a scan. So closed shapes are
sought in every layer of the picture, and each is weighed against the ink. The best of those that
pass are laid on the board, and read like our own sheet.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.errors import PaperraceError
from paperrace.formats.pictures import DecodedPicture
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS, Design, InkedBoard
from paperrace.importers.ink.faces import mean_width
from paperrace.importers.ink.reading import read_ink
from paperrace.importers.midline import find_midline
from paperrace.importers.photos.contrast import BAND, Layers, layers_of
from paperrace.importers.photos.enclosures import Enclosure, enclosures
from paperrace.importers.photos.evidence import (
    Evidence,
    doubt_of,
    inked,
    is_box,
    is_raced_on,
    leaving_strokes,
    weigh,
)
from paperrace.importers.placing import Placing, on_board

MOST_READINGS = 5
SURE, UNSURE, WORTHLESS = 0.08, 0.15, 0.5  # doubts: to read no further, to warn, and to refuse
ABOUT_AS_LARGE = 0.85  # a shape's area, against another's
LEAST_EXPLAINED = 0.7  # the share of a shape that the road read from it must span
# What the evidence on any outer wall must be:
LEAST_INKED, MOST_CROSSED, MOST_EDGE = 0.88, 0.45, 0.15
# A single line has less to show for itself, so it must stand clearer.
LINE_INKED, LINE_CROSSED, LINE_CLUTTER = 0.93, 0.15, 1.5
PRINT_STRAIGHT, PRINT_CLUTTER = 0.6, 0.4  # A straight line round so much else is print.
BOX_CLUTTER = 1.1  # leaves room for an inner wall and a start, and no more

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
    rim: shapely.Polygon  # in pixels across and down
    doubt: float  # from 0, for a track that is all ink and nothing else
    design: Design | None
    raced_on: bool = False

    @property
    def unsure(self) -> bool:
        """Whether the ink supports it so poorly that somebody should check it."""
        return self.doubt > UNSURE or self.raced_on


class _Candidate(NamedTuple):
    shape: Enclosure
    evidence: Evidence
    is_box: bool

    @property
    def area(self) -> float:
        return self.shape.rim.convex_hull.area

    @property
    def worth(self) -> float:
        """The length of outer wall that is beyond doubt."""
        inked, straight, crossed, edge, _ = self.evidence
        sure = 1 - 3 * (1 - inked) - crossed - edge - straight / 2
        return self.shape.rim.convex_hull.length * sure


def trace(picture: DecodedPicture, source: str, size: tuple[int, int]) -> Trace:
    """Find the track in a picture. Its design, if it has one, fills a board of this `size`."""
    layers = layers_of(picture.image)
    candidates = _candidates(layers)
    # A box is more likely a frame than a wall.
    boxes = [candidate for candidate in candidates if candidate.is_box]
    rounded = [candidate for candidate in candidates if not candidate.is_box]
    found = _best_trace(rounded, picture.image, size) or _box_road(boxes, picture.image, size)
    leaving = leaving_strokes(layers, found.rim if found else shapely.Polygon())
    # What is whole within such a stroke is only an inner wall, or a car's trail.
    if any(found is None or _goes_round(stroke, found.loop) for stroke in leaving):
        raise PaperraceError.of("picture.leaves", file=source)
    if found is None:
        raise PaperraceError.of("picture.no_loop", file=source)
    return found


def _goes_round(stroke: shapely.MultiPoint, loop: Curve) -> bool:
    """Whether a stroke follows most of a loop on the outside, as the loop's outer wall would."""
    places = shapely.points(loop.real, -loop.imag)
    reach = abs(curves.area(loop)) ** 0.5 / 2
    alongside = shapely.dwithin(stroke, places, reach) & stroke.convex_hull.contains(places)
    return bool(alongside.mean() > 0.7)


def _candidates(layers: Layers) -> list[_Candidate]:
    """The closed shapes that could be a track's outer wall, the best supported first."""
    candidates = []
    for density in layers.inks:
        for shape in enclosures(density):
            evidence = weigh(shape, layers)
            inked, _, crossed, edge, _ = evidence
            if inked > LEAST_INKED and crossed < MOST_CROSSED and edge < MOST_EDGE:
                candidates.append(_Candidate(shape, evidence, is_box(shape.rim)))
    # Of those that are about equal, the earliest has lost the least ink.
    best = max((candidate.worth for candidate in candidates), default=1)
    return sorted(candidates, key=lambda candidate: round((best - candidate.worth) / best / 0.06))


def _best_trace(
    candidates: list[_Candidate], image: Image.Image, size: tuple[int, int]
) -> Trace | None:
    """The first road with two whole walls, or else the best that the likeliest shapes show.

    Where the inner of two walls is read badly, the outer one looks like a single line.
    """
    best, least_area = None, 0.0
    for candidate in candidates[:MOST_READINGS]:
        if candidate.area < least_area:
            continue
        traced = _traced(candidate.shape, image, size)
        if traced is None or traced.doubt > WORTHLESS:
            continue
        if not (traced.walled or _stands_clear(candidate.evidence)):
            continue
        if traced.walled and traced.doubt < SURE:
            return traced
        if best is None or (traced.walled, -traced.doubt) > (best.walled, -best.doubt):
            best, least_area = traced, ABOUT_AS_LARGE * candidate.area
    return best


def _stands_clear(evidence: Evidence) -> bool:
    """Whether a single line is plainly a drawn loop."""
    inked, straight, crossed, _, clutter = evidence
    most_clutter = PRINT_CLUTTER if straight > PRINT_STRAIGHT else LINE_CLUTTER
    return inked > LINE_INKED and crossed < LINE_CROSSED and clutter < most_clutter


def _box_road(boxes: list[_Candidate], image: Image.Image, size: tuple[int, int]) -> Trace | None:
    """The road in a box that holds an inner wall and little else."""
    bare = [box for box in boxes if box.evidence.clutter < BOX_CLUTTER]
    traced = _best_trace(bare, image, size)
    return traced if traced and traced.design and traced.doubt < SURE else None


def _traced(shape: Enclosure, image: Image.Image, size: tuple[int, int]) -> Trace | None:
    """Read one shape as if it were drawn on our sheet. None if it shows no track."""
    rim = shapely.transform(shape.rim, lambda xy: xy * (1, -1))  # with y running up
    for_reading = _filling(rim, READING_BOARD)
    design, line = read_ink(InkedBoard(READING_BOARD, _ink_to_read(shape, for_reading), image), 2)
    least_area = LEAST_EXPLAINED * rim.convex_hull.area * abs(for_reading.turn) ** 2
    if design.road is None or design.road.convex_hull.area < least_area:
        return None

    def in_picture(loop: Curve) -> Curve:
        """The loop in the picture's pixels, running the way that the race goes."""
        if design.runs_against(loop):
            loop = loop[::-1]
        return (loop - for_reading.shift) / for_reading.turn

    def in_pixels(xy: Floats) -> Floats:
        return curves.as_pairs(
            np.conj((curves.as_curve(xy) - for_reading.shift) / for_reading.turn)
        )

    if line is not None:
        crossing = not curves.as_ring(line).is_simple
        doubt = 4 * (1 - inked(shape.rim, shape.ink))
        return Trace(
            in_picture(line), crossing, walled=False, rim=shape.rim, doubt=doubt, design=None
        )
    road = shapely.transform(design.road, in_pixels)
    midline = find_midline(design.road)
    for_racing = _filling(rim, size)
    turn = for_racing.turn / for_reading.turn
    moved = _moved(design, Placing(turn, for_racing.shift - for_reading.shift * turn), size)
    kept = None
    if moved.road is not None and mean_width(moved.road) >= NARROWEST:
        kept = replace(moved, picture=on_board(image, for_racing, size))
    return Trace(
        in_picture(midline.points),
        midline.crossing is not None,
        walled=True,
        rim=shape.rim,
        doubt=doubt_of(road, shape),
        design=kept,
        raced_on=is_raced_on(road, shape.ink),
    )


def _ink_to_read(shape: Enclosure, placing: Placing) -> Mask:
    """The ink in and about a shape, laid on the reading board. A filled road gives its edges."""
    ink = shape.ink & bitmaps.painted(shape.rim.buffer(BAND), shape.ink.shape)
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
