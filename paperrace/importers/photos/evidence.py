"""What a picture says for and against a line being a wall that somebody drew.

Places and lengths are in pixels, across and down a picture whose longer side has 1,000.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.ink.faces import mean_width
from paperrace.importers.midline import largest_part
from paperrace.importers.photos.contrast import BAND, Layers
from paperrace.importers.photos.enclosures import Enclosure, diagonals, strokes_at_each_threshold
from paperrace.importers.photos.shades import Shades

NEAR = 6  # Ink so near a line is on it,
BESIDE = 12  # and so far from it is something else.
AROUND = 50  # Ink so near a loop competes with it.
OTHER_PAPER = 0.2  # in density, between the two sides of a line
CROSSING = 60  # the length of wall that is put in doubt by each line that runs into it
MOST_AT_BORDER = 0.35  # of a wall, in a picture that is cropped right up to it
SCENERY = 36  # Kerbs and tyres along a wall reach so far.
LONG_STROKE = 400
USUAL_SWELLING = 1.8  # a road at its widest, against its mean


class Evidence(NamedTuple):
    """What is seen of a shape's outer wall, in shares of the way round it."""

    inked: float
    straight: float  # on long straight lines, as print has
    crossed: float  # beside other lines, which run into it
    edge: float  # along the edge of the picture or of the paper
    clutter: float  # the length of all the other strokes in and about it


def weigh(shape: Enclosure, layers: Layers) -> Evidence:
    """The evidence on a shape's outer wall."""
    rim, ink, density = shape
    wall = _points_round(rim)
    patches = wall[:, None] + _patch(NEAR)
    rivals = ink | (density > np.median(_at(density, patches).max(axis=1)) / 2)
    rivals &= bitmaps.painted(rim.buffer(AROUND) - rim.exterior.buffer(BESIDE), ink.shape)
    return Evidence(
        inked=inked(rim, ink),
        straight=float(_is_straight(patches, layers).mean()),
        crossed=crossed(rim.buffer(BESIDE), ink),
        edge=float(_is_edge(wall, rim, layers.paper).mean()),
        clutter=stroke_length(rivals) / rim.length,
    )


def _is_edge(wall: Curve, rim: shapely.Polygon, paper: Shades) -> Mask:
    """For each point of a wall, whether the picture or the paper ends there."""
    outward = -1j * BESIDE * curves.headings(curves.smooth(wall, spread=3))
    beyond = _at(paper, wall + outward)
    # A road that is coloured in is darker than its paper, as a sheet on a desk seldom is.
    goes_on = (_at(paper, wall - outward) - beyond).max(axis=0) < OTHER_PAPER
    # A pale road on a coloured ground has that ground in its infield.
    left, top, right, bottom = rim.bounds
    spots = (np.linspace(left, right, 12) + 1j * np.linspace(top, bottom, 12)[:, None]).ravel()
    within = _at(paper, spots[shapely.contains_xy(rim, spots.real, spots.imag)])
    alike = np.abs(within[:, None] - beyond[..., None]).max(axis=0) < OTHER_PAPER
    goes_on |= alike.sum(axis=1) > 0.1 * within.shape[1]
    at_border = _at_border(wall, paper.shape[1:])
    if at_border.mean() < MOST_AT_BORDER:
        return np.asarray(~goes_on & ~at_border)
    return np.asarray(~goes_on | at_border)


def stroke_length(ink: Mask) -> float:
    """About how long all the strokes are, whatever their width."""
    edges = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return float(edges / 2.4)  # A stroke has two edges, and a slanting one has steps.


def _is_straight(patches: Curve, layers: Layers) -> Mask:
    """For each patch of places, whether its darkest stroke is a long straight line."""
    straight, dark = (_at(layer, patches).max(axis=1) for layer in (layers.straight, layers.dark))
    return np.asarray(straight > 0.5 * dark)


def inked(shape: shapely.Polygon, ink: Mask) -> float:
    """The share of a shape's outline that has ink."""
    return float(_at(ink, _points_round(shape)[:, None] + _patch(NEAR)).any(axis=1).mean())


def crossed(shape: shapely.Geometry, ink: Mask) -> float:
    """The share of a shape's outline that is on ink, or near a line that crosses it."""
    shape = largest_part(shape)
    if shape.is_empty:
        return 0
    outline = _points_round(shape)
    on_ink = _at(ink, outline[:, None] + _patch(1)).any(axis=1) & ~_at_border(outline, ink.shape)
    crossings = np.count_nonzero(on_ink > np.roll(on_ink, 1))
    return min(float(on_ink.mean() + CROSSING * crossings / shape.length), 1)


def is_box(rim: shapely.Polygon) -> bool:
    """Whether a shape has four straight sides, in any perspective."""
    corners = curves.from_ring(largest_part(rim.convex_hull.simplify(2)).exterior)
    while len(corners) > 4:  # The corner that adds the least area goes.
        before, after = np.roll(corners, 1) - corners, np.roll(corners, -1) - corners
        corners = np.delete(corners, np.abs((before.conj() * after).imag).argmin())
    wall = shapely.points(curves.as_pairs(_points_round(rim)))
    misses = shapely.distance(curves.as_ring(corners), wall)
    return bool(np.quantile(misses, 0.8) < max(0.005 * rim.length, NEAR))


def doubt_of(road: shapely.Polygon, shape: Enclosure) -> float:
    """How much speaks against a road that was read from a shape, from 0 for nothing to about 1.

    Its outer wall should be the shape's, its inner walls should be lone lines of ink, and it should
    nowhere be far wider than elsewhere, as it is if it has swallowed a part of its infield.
    """
    outer = shapely.Polygon(road.exterior)
    infields = [shapely.Polygon(ring) for ring in road.interiors]
    lengths = shapely.length(infields)
    bare = 1 - np.average([inked(infield, shape.ink) for infield in infields], weights=lengths)
    met = [_crossed_within(infield, shape.ink) for infield in infields]
    astray = outer.symmetric_difference(shape.rim).buffer(-BESIDE).area / shape.rim.area
    widest = 2 * shapely.maximum_inscribed_circle(road, tolerance=2).length
    swelling = max(widest / mean_width(road) - USUAL_SWELLING, 0)
    bare += 1 - inked(outer, shape.ink)
    return float(4 * bare + np.average(met, weights=lengths) + 4 * astray + swelling)


def is_raced_on(road: shapely.Polygon, ink: Mask) -> bool:
    """Whether a road is so full of lines that one of them may have been taken for a wall."""
    tarmac = bitmaps.painted(road.buffer(-NEAR), ink.shape)
    lines = ink & ~bitmaps.thick_parts(ink, BAND)  # A filled road has none.
    return stroke_length(lines & tarmac) > road.exterior.length


def _crossed_within(infield: shapely.Polygon, ink: Mask) -> float:
    """The share of an inner wall that lines run into, unless they are only scenery along it."""
    near, far = infield.buffer(-BESIDE), infield.buffer(-SCENERY)
    if largest_part(far).length < 0.5 * infield.length:
        return crossed(near, ink)
    return min(crossed(near, ink), crossed(far, ink) + 0.1)


def leaving_strokes(layers: Layers, track: shapely.Polygon) -> Iterator[shapely.MultiPoint]:
    """Points along each long, lone, bent stroke that runs off the picture in two places.

    What lies within the `track` is left out.
    """
    elsewhere = ~bitmaps.painted(track.buffer(NEAR), layers.dark.shape)
    for ink, cells in strokes_at_each_threshold((layers.unruled + layers.tinted) * elsewhere):
        strokes = bitmaps.find_blobs(bitmaps.grown(cells, 1))
        for stroke in np.flatnonzero(diagonals(strokes) > LONG_STROKE / 2):
            own = strokes.mask([int(stroke)])
            rows, columns = np.nonzero(own)
            places = 2 * (columns + 1j * rows)[:: len(rows) // 2000 + 1]
            exits = places[_at_border(places, ink.shape)]
            if len(exits) == 0 or np.abs(exits - exits[0]).max() < 3 * BESIDE:
                continue
            points = shapely.MultiPoint(curves.as_pairs(places))
            is_lone = ink[::2, ::2][bitmaps.grown(own, BESIDE) & ~own].mean() < 0.01
            is_lone &= 2 * stroke_length(own) < 2.5 * points.convex_hull.length
            is_bent = _is_straight(places[:, None] + _patch(NEAR), layers).mean() < 0.5
            light = _at(layers.paper, places[:, None] + BESIDE * np.array([1, 1j, -1, -1j]))
            on_paper = (np.ptp(light, axis=2).max(axis=0) < OTHER_PAPER).mean() > 0.85
            if is_lone and is_bent and on_paper:
                yield points


def _points_round(shape: shapely.Polygon) -> Curve:
    """Points close together along a shape's outline, with the shape on their left."""
    return curves.resample(curves.from_ring(shapely.orient_polygons(shape).exterior), 3)


def _patch(reach: int) -> Curve:
    """The steps from a pixel to every other one round it."""
    steps = np.arange(-reach, reach + 1, 2)
    return np.asarray((steps + 1j * steps[:, None]).ravel(), np.complex128)


def _at(values: NDArray[Any], places: Curve) -> NDArray[Any]:
    """The pixel at each place, or the nearest pixel for a place off the picture."""
    height, width = values.shape[-2:]
    rows = np.clip(places.imag.astype(np.intp), 0, height - 1)
    return values[..., rows, np.clip(places.real.astype(np.intp), 0, width - 1)]


def _at_border(places: Curve, shape: tuple[int, ...]) -> Mask:
    """Which places are at the edge of a picture that has this many rows and columns."""
    height, width = shape
    distances = [places.real, places.imag, width - places.real, height - places.imag]
    return np.asarray(np.min(distances, axis=0) < 3)
