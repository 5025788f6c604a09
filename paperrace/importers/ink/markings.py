"""What is drawn on the road: the start line among the lines across it, and the arrows along it."""

from typing import NamedTuple

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS
from paperrace.importers.midline import Midline

# Lengths are in squares.
STEP = 0.1
TOGETHER = 5  # the most between a finish line and its start line
SLANTS = np.exp(1j * np.radians(np.arange(-48, 49, 4)))
BARBS = np.exp(1j * np.radians(np.arange(22, 53, 5)))


class Markings(NamedTuple):
    start: complex | None
    heading: complex | None
    arrow: complex | None


class _Line(NamedTuple):
    """One across the road, `along` this far from the first point of the midline."""

    along: float
    middle: complex
    chord: Curve
    chequered: bool
    rings: int


def markings(ink: Mask, spanned: shapely.Polygon, road: shapely.Polygon, way: Midline) -> Markings:
    """A line counts if it crosses the part of the road that is `spanned`."""
    centre = curves.resample(way.points, STEP)
    headings, lap = curves.headings(centre), curves.length(centre)
    tarmac = _painted(road.buffer(-0.25), ink.shape)
    lines = _lines(ink, _painted(spanned.buffer(-0.25), ink.shape), centre, way)
    tips, senses, weights = _arrows(ink, tarmac, centre, lines)
    sense = int(np.sign(senses @ weights))

    def ahead(line: _Line, of: _Line) -> float:
        return (line.along - of.along + lap / 2) % lap - lap / 2

    def beside(line: _Line) -> list[_Line]:
        return [other for other in lines if abs(ahead(other, line)) < TOGETHER]

    def claim(line: _Line) -> float:
        """A gate has neither rings nor a second line."""
        signs = sum(1 + own.chequered + min(own.rings, 2) for own in beside(line))
        return signs - float(np.abs(centre[tips] - line.middle).min(initial=40)) / 50

    start, place = None, int(tips[(senses * sense * weights).argmax()]) if sense else None
    if lines:
        group = beside(max(lines, key=claim))
        start = max(
            group, key=lambda own: (sense * ahead(own, group[0]), -own.chequered, own.rings)
        )
        finish = max(group, key=lambda own: abs(ahead(own, start)))
        if not sense and (start.rings > finish.rings + 1 or finish.chequered > start.chequered):
            sense, place = (
                int(np.sign(ahead(start, finish))),
                round(start.along / STEP) % len(centre),
            )
    middle = start.middle if start else None
    if place is None:
        return Markings(middle, None, None)
    return Markings(middle, complex(sense * headings[place]), complex(centre[place]))


def _lines(ink: Mask, tarmac: Mask, centre: Curve, way: Midline) -> list[_Line]:
    near, headings = bitmaps.grown(ink, 4), curves.headings(centre)
    sides = 0.6j * headings[:, None] * SLANTS
    both = _at(near, centre[:, None] + sides) & _at(near, centre[:, None] - sides)
    tried = np.flatnonzero(_at(near, centre) & both.any(axis=1))
    if way.crossing is not None:
        # The walls of one road may run through the other.
        reach = 0.5 * way.infields[0].distance(way.infields[1]) + 0.8
        tried = tried[np.abs(centre[tried] - way.crossing) > reach]
    steps = np.arange(-45, 46) * 0.15
    chords = centre[tried, None, None] + 1j * (headings[tried, None] * SLANTS)[..., None] * steps
    on = _at(tarmac, chords)
    on[..., 45:] = np.logical_and.accumulate(on[..., 45:], axis=2)
    on[..., 45::-1] = np.logical_and.accumulate(on[..., 45::-1], axis=2)
    counts = np.maximum(on.sum(axis=2), 8)
    covered = (_at(near, chords) & on).sum(axis=2) / counts > 0.86
    exact = covered * (1 + (_at(bitmaps.grown(ink, 1), chords) & on).sum(axis=2) / counts)
    best = np.zeros(len(centre))
    best[tried] = exact.max(axis=1)
    solid, holes = bitmaps.grown(bitmaps.thick(ink, 8), 7), _holes(ink)
    lines = []
    for run in curves.runs(best > 0):
        own = run.indices(len(centre))
        fullest = own[best[own] > best[own].max() - 0.15]
        n = int(fullest[len(fullest) // 2])
        row = int(np.searchsorted(tried, n))
        chord = chords[row, exact[row].argmax()][on[row, exact[row].argmax()]]
        chequered = bool(_at(solid, chord).mean() > 0.55)
        rings = 0 if chequered else int((np.abs(holes[:, None] - chord).min(axis=1) < 0.6).sum())
        lines.append(_Line(n * STEP, complex(centre[n]), chord, chequered, rings))
    return lines


def _arrows(
    ink: Mask, tarmac: Mask, centre: Curve, lines: list[_Line]
) -> tuple[curves.Indices, curves.Floats, curves.Floats]:
    """For each arrow: the nearest point of the midline, 1 or -1 for its sense, and its length."""
    ys, xs = np.nonzero((ink & tarmac)[::2] | (ink & tarmac)[1::2])
    tips = np.unique(xs // 2 * 2 + 1 + 1j * (len(ink) - 2 * ys - 1)) / PIXELS
    tips = tips[:: len(tips) // 3000 + 1]
    tips = tips[_away(tips, [line for line in lines if line.chequered]) > 1.5]
    places = 5 * np.abs(tips[:, None] - centre[::5]).argmin(axis=1)
    near, turns = bitmaps.grown(ink, 1) & tarmac, np.concatenate([SLANTS[2:-2], -SLANTS[2:-2]])
    ways = curves.headings(centre)[places, None] * turns
    tip, turn = np.nonzero(_at(near, tips[:, None] - 1.1 * ways))
    # A shaft, two barbs that sweep back, and bare paper on each side of the point.
    barbs = -BARBS[:, None] * np.linspace(0.1, 0.6, 6)
    for side in (barbs[:, -1:], barbs[:, -1:].conj(), barbs, barbs.conj()):
        found = _at(near, tips[tip, None, None] + ways[tip, turn, None, None] * side)
        tip, turn = (own[np.any(np.all(found, axis=2), axis=1)] for own in (tip, turn))
    tips, places, ways = tips[tip, None], places[tip], ways[tip, turn, None]

    def inked(shape: Curve | curves.Floats, mask: Mask = near) -> Mask:
        return _at(mask, tips + ways * shape)

    found = inked(-np.linspace(0.7, 1.4, 8)).mean(axis=1) > 0.8
    beside = np.array([0.3 + 0.3j, 0.3 - 0.3j, 0.05 + 0.4j, 0.05 - 0.4j, -1.5 + 0.3j, -1.5 - 0.3j])
    bare = ~inked(beside, ink)
    lengths = inked(-np.arange(0, 3, STEP)).mean(axis=1) * bare.mean(axis=1) ** 3
    # A tail that leaves a line, or a ring on it, is rather like a head.
    lengths *= np.where(_away(tips[:, 0], lines) < 1, 0.3, 1)
    # Where the shaft is as wide as the barbs, it is only a thick line.
    found &= bare[:, :2].all(axis=1) & bare[:, 4:].any(axis=1)
    kept: list[int] = []
    for n in np.flatnonzero(found)[np.argsort(-lengths[found], kind="stable")].tolist():
        if all(abs(tips[n, 0] - tips[other, 0]) > 1.5 for other in kept):
            kept.append(n)
    return places[kept], np.sign(turns[turn[kept]].real), lengths[kept] ** 2


def _away(places: Curve, lines: list[_Line]) -> curves.Floats:
    chords = np.concatenate([np.empty(0), *(line.chord for line in lines)])
    return np.asarray(np.abs(places[:, None] - chords).min(axis=1, initial=np.inf))


def _holes(ink: Mask) -> Curve:
    """The middle of each scrap of paper that a ring could hold."""
    found = bitmaps.patches(~ink)
    boxes = found.boxes[(found.areas > 8) & (found.areas < PIXELS**2)]
    left, top, right, bottom = boxes.T
    return (
        np.asarray((left + right) / 2 + 1j * (len(ink) - (top + bottom) / 2), dtype=np.complex128)
        / PIXELS
    )


def _at(mask: Mask, places: Curve) -> Mask:
    rows = np.clip((len(mask) - places.imag * PIXELS).astype(np.intp), 0, len(mask) - 1)
    return np.asarray(
        mask[rows, np.clip((places.real * PIXELS).astype(np.intp), 0, mask.shape[1] - 1)]
    )


def _painted(shape: shapely.Geometry, size: tuple[int, ...]) -> Mask:
    pixels = shapely.transform(shape, lambda xy: xy * (PIXELS, -PIXELS) + (0, size[0]))
    return bitmaps.painted(pixels, size)
