"""What is drawn on the road: the start line among the lines across it, and the way to go."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS
from paperrace.importers.ink.arrows import distances_to, find_arrows
from paperrace.importers.ink.probing import SLANTS, mask_of, probe
from paperrace.importers.midline import Midline

# Lengths are in squares.
STEP = 0.1  # between the points of the centre line
KERB = 0.25  # along each wall, whose ink is no marking
TOGETHER = 5  # the most between a finish line and its start line
RING_REACH = 0.6  # from a line to the middle of a ring on it
# A chord runs across the road. It is probed at so many points each way, this far apart.
CHORD_REACH, CHORD_STEP = 45, 0.15
FEWEST_ON_ROAD = 8  # of those points
LEAST_INKED = 0.86  # the share of them that a line covers
LEAST_SOLID = 0.55  # and that a chequered line covers with thick ink


class Markings(NamedTuple):
    """A point of the start line, and the heading of the race at the place `arrow`."""

    start: complex | None
    heading: complex | None
    arrow: complex | None


class _CrossLine(NamedTuple):
    """A line that is drawn across the road."""

    along: float  # from the first point of the centre line
    middle: complex
    chord: Curve
    chequered: bool
    rings: int


def read_markings(
    ink: Mask, spanned: shapely.Polygon, road: shapely.Polygon, midline: Midline
) -> Markings:
    """The start and the heading that are drawn. A line counts if it crosses all of `spanned`."""
    centre = curves.resample(midline.points, STEP)
    lap = curves.length(centre)
    lines = _cross_lines(ink, mask_of(spanned.buffer(-KERB), like=ink), centre, midline)
    tarmac = mask_of(road.buffer(-KERB), like=ink)
    chequers = _points_of(line for line in lines if line.chequered)
    arrows = find_arrows(ink, tarmac, centre, _points_of(lines), chequers)
    # 1 if the race goes the way that the centre line runs, -1 if against it, and 0 if unknown.
    sense = int(np.sign(arrows.senses @ arrows.weights))
    place = None  # of the centre line, at which that is shown
    if sense != 0:
        place = int(arrows.places[(arrows.senses * sense * arrows.weights).argmax()])

    def lead(line: _CrossLine, over: _CrossLine) -> float:
        """How far a line is ahead of another along the centre line, the shorter way round."""
        return (line.along - over.along + lap / 2) % lap - lap / 2

    def group_of(line: _CrossLine) -> list[_CrossLine]:
        return [other for other in lines if abs(lead(other, over=line)) < TOGETHER]

    def likelihood(line: _CrossLine) -> float:
        """How much it looks like the start. A gate has neither rings nor a second line."""
        group = group_of(line)
        signs = sum((2 if other.chequered else 1) + min(other.rings, 2) for other in group)
        to_arrow = float(np.abs(centre[arrows.places] - line.middle).min(initial=40))
        return signs - to_arrow / 50  # The arrow only settles ties.

    middle = None
    if lines:
        group = group_of(max(lines, key=likelihood))
        # The start line is the foremost; or else one that is not chequered, with the most rings.
        start = max(
            group,
            key=lambda line: (sense * lead(line, over=group[0]), not line.chequered, line.rings),
        )
        middle = start.middle
        finish = max(group, key=lambda line: abs(lead(line, over=start)))
        told_apart = start.rings > finish.rings + 1 or (finish.chequered and not start.chequered)
        if sense == 0 and told_apart:  # The finish lies behind the start.
            sense = int(np.sign(lead(start, over=finish)))
            place = round(start.along / STEP) % len(centre)
    if place is None:
        return Markings(middle, None, None)
    heading = complex(sense * curves.headings(centre)[place])
    return Markings(middle, heading, complex(centre[place]))


def _points_of(lines: Iterable[_CrossLine]) -> Curve:
    return np.concatenate([np.empty(0, np.complex128), *(line.chord for line in lines)])


def _cross_lines(ink: Mask, tarmac: Mask, centre: Curve, midline: Midline) -> list[_CrossLine]:
    """The lines of ink that run from one edge of the tarmac to the other."""
    near_ink = bitmaps.grown(ink, 4)
    headings = curves.headings(centre)
    # Only a point with ink on it, and a little way to both sides, is worth trying.
    aside = 0.6j * headings[:, None] * SLANTS
    both_sides = probe(near_ink, centre[:, None] + aside) & probe(near_ink, centre[:, None] - aside)
    tried = np.flatnonzero(probe(near_ink, centre) & both_sides.any(axis=1))
    if midline.crossing is not None:
        # The walls of one road may run through the other.
        reach = 0.5 * midline.infields[0].distance(midline.infields[1]) + 0.8
        tried = tried[np.abs(centre[tried] - midline.crossing) > reach]

    # The axes are: the point tried, the slant, and the place along the chord.
    steps = np.arange(-CHORD_REACH, CHORD_REACH + 1) * CHORD_STEP
    chords = centre[tried, None, None] + 1j * (headings[tried, None] * SLANTS)[..., None] * steps
    on_road = probe(tarmac, chords)
    for outward in (np.s_[..., CHORD_REACH:], np.s_[..., CHORD_REACH::-1]):  # to the first wall
        on_road[outward] = np.logical_and.accumulate(on_road[outward], axis=2)
    lengths = np.maximum(on_road.sum(axis=2), FEWEST_ON_ROAD)
    roughly_inked = (probe(near_ink, chords) & on_road).sum(axis=2) / lengths
    closely_inked = (probe(bitmaps.grown(ink, 1), chords) & on_road).sum(axis=2) / lengths
    fits = np.where(roughly_inked > LEAST_INKED, 1 + closely_inked, 0)
    best_fits = np.zeros(len(centre))
    best_fits[tried] = fits.max(axis=1)

    solid = bitmaps.grown(bitmaps.thick_parts(ink, 8), 7)
    holes = _ring_holes(ink)
    lines = []
    for stretch in curves.runs(best_fits > 0):  # Each is one line.
        points = stretch.indices(len(centre))
        fullest = points[best_fits[points] > best_fits[points].max() - 0.15]
        middle = int(fullest[len(fullest) // 2])
        row = int(np.searchsorted(tried, middle))
        slant = fits[row].argmax()
        chord = chords[row, slant][on_road[row, slant]]
        chequered = bool(probe(solid, chord).mean() > LEAST_SOLID)
        rings = 0 if chequered else int(np.count_nonzero(distances_to(holes, chord) < RING_REACH))
        lines.append(_CrossLine(middle * STEP, complex(centre[middle]), chord, chequered, rings))
    return lines


def _ring_holes(ink: Mask) -> Curve:
    """The middle of each scrap of paper that a ring could hold: from a few pixels to a square."""
    scraps = bitmaps.find_blobs(~ink)
    left, top, right, bottom = scraps.boxes[(scraps.areas > 8) & (scraps.areas < PIXELS**2)].T
    middles = (left + right) / 2 + 1j * (len(ink) - (top + bottom) / 2)
    return np.asarray(middles, dtype=np.complex128) / PIXELS
