"""From a photo or a scan of our blank sheet to what was drawn on it."""

from collections import Counter
from itertools import combinations

import numpy as np
import shapely
from PIL import Image

from paperrace.errors import PaperraceError
from paperrace.formats import corner_marks as marks
from paperrace.game.track import Handwriting
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.design import PIXELS, Drawing
from paperrace.importers.photos.shades import Shades, greatest, lightness, paper, softened
from paperrace.importers.photos.sighting import Sighting, sightings
from paperrace.importers.photos.view import View, on_grid, view_of

MOST_MARKS = 12
BLOCK = 6  # squares, across which the printed grid looks the same
SPECK = 1.6  # mm
INSET = 7  # tenths of a mm within the title's box
MOST_POINTS = 4000


def read_sheet(photo: Image.Image) -> Drawing | None:
    """None if it does not show our blank sheet."""
    grey = lightness(photo)
    if not (view := locate(grey)):
        return None
    columns, rows, square = view.ruling
    times = 1 + (square > 70)  # Large squares need more pixels to show a pencil line.
    fine = times * PIXELS
    board = view.cut(photo, 0, (columns * fine, rows * fine), fine)
    level = paper(light := lightness(board), PIXELS // 2)
    dark = softened(1 - np.asarray(light) / level)
    least, grid = _printed(dark, fine)
    # Fine dots fall unevenly on a scanner's pixels, so the grid is allowed what it is seen to vary.
    uneven = softened(grid - least - 1.6 * float(np.median((grid - least)[::3, ::3])))
    doubt = np.maximum(0.25 * grid, 2.5 * uneven)
    added = (dark - grid) / np.maximum(1 - grid, 0.5)
    ink = _strokes(added, level, doubt, SPECK * 10 * fine / square)
    ink = np.asarray(ink.reshape(rows * PIXELS, times, -1, times).any(axis=(1, 3)))
    return Drawing((columns, rows), ink, board.reduce(times), _title(view, grey))


def locate(grey: Image.Image) -> View | None:
    if not (seen := sightings(grey)):
        return None
    votes = Counter(own.ruling for own in seen)
    seen = [own for own in seen if votes[own.ruling] >= 3][:MOST_MARKS]
    sheets = list[tuple[set[Sighting], View]]()
    for some in (*combinations(seen, 4), *combinations(seen, 3)):
        alike = len({own.ruling for own in some}) == 1
        apart = len({own.corner for own in some}) == len(some)
        fresh = all(taken.isdisjoint(some) for taken, _ in sheets)
        if alike and apart and fresh and (view := view_of(some)):
            sheets.append((set(some), view))
    if len(sheets) > 1:
        raise PaperraceError.of("picture.several")
    if not sheets or not _is_whole(view := on_grid(sheets[0][1], grey), grey):
        raise PaperraceError.of("picture.marks")
    return view


def _is_whole(view: View, photo: Image.Image) -> bool:
    """Whether all of the board is in the photo, but for the tip of a corner."""
    columns, rows, _ = view.ruling
    corners = view.pixels(
        np.array([complex(x, y) for x in (1, columns - 1) for y in (1, rows - 1)])
    )
    return all(0 < own.real < photo.width and 0 < own.imag < photo.height for own in corners)


def _printed(dark: Shades, fine: int) -> Shades:
    """The grid as this photo shows it: at its palest, and as in most squares of each block."""
    rows, columns = (side // fine for side in dark.shape)
    squares = dark.reshape(rows, fine, columns, fine)
    grids = np.empty((2, *squares.shape), np.float32)
    for ys in np.array_split(np.arange(rows), max(rows // BLOCK, 1)):
        for xs in np.array_split(np.arange(columns), max(columns // BLOCK, 1)):
            block = np.s_[ys[0] : ys[-1] + 1, :, xs[0] : xs[-1] + 1]
            grids[:, *block] = np.quantile(squares[block], (0.05, 0.45), axis=(0, 2), keepdims=True)
    return grids.reshape(2, *dark.shape)


def _strokes(dark: Shades, level: Shades, doubt: Shades | float, speck: float) -> Mask:
    """A faint stretch counts where it continues a clear stroke that is longer than a speck."""
    low, usual = np.quantile(dark[::3, ::3], (0.16, 0.5))
    dark, noise = dark - float(usual), float(usual - low)
    # A camera that sharpens draws a dark line along the edge of a shadow, and ripples beside it.
    halo = np.maximum(softened(softened(softened(level))) / level - 1, 0)
    dark = dark - 1.5 * greatest(np.asarray(halo, np.float32), 1)
    faint = dark > np.maximum(max(0.045, 3.5 * noise) + doubt, 0.35 * greatest(dark, 2))
    found = bitmaps.patches(bitmaps.grown(faint, 1))
    ripples = 0.4 * (1 + greatest(-level, 4) / greatest(level, 4))
    rows, columns = np.nonzero(faint & (dark > max(0.09, 6 * noise) + doubt + ripples))
    pitch = dark.shape[1]
    runs = np.searchsorted(found.rows * pitch + found.starts, rows * pitch + columns, "right") - 1
    left, top, right, bottom = found.boxes.T
    long = np.flatnonzero(np.maximum(right - left, bottom - top) - 2 > speck)
    return np.asarray(faint & found.mask(np.intersect1d(found.owners[runs], long)))


def _title(view: View, grey: Image.Image) -> Handwriting:
    """At a pixel to a tenth of a millimetre."""
    square = view.ruling.square
    low, high = (place * view.ruling.unit * square for place in marks.TITLE)
    size = (round((high - low).real) - 2 * INSET, round((high - low).imag) - 2 * INSET)
    light = view.cut(grey, (low + INSET * (1 + 1j)) / square, size, square)
    level = paper(light, 18)
    dark = softened(1 - np.asarray(light) / level)
    ink = _strokes(dark, level, 0.03, 4) & (dark > 0.5 * greatest(dark, 5))
    found = bitmaps.patches(ink, corners=True)
    left, top, right, bottom = found.boxes.T
    # What keeps to an edge is the box itself.
    inner = np.min([right, bottom, size[0] - left, size[1] - top], axis=0) > INSET
    tall = inner & (bottom - top > 15)
    if not tall.any():
        return ()
    # Dots and accents are near letters, and a copier's specks are anywhere.
    near = bitmaps.patches(bitmaps.grown(found.mask(np.flatnonzero(tall)), 20)).boxes
    inner &= ((right[:, None] > near[:, 0]) & (left[:, None] < near[:, 2])).any(axis=1)
    return _outlines(found, np.flatnonzero(inner & (found.areas > 12)))


def _outlines(found: bitmaps.Patches, chosen: bitmaps.Ints) -> Handwriting:
    runs = np.isin(found.owners, chosen)
    rows, starts, ends = found.rows[runs], found.starts[runs], found.ends[runs]
    shape = shapely.union_all(shapely.box(starts, rows, ends, rows + 1)).simplify(1)
    rings = sorted(shapely.get_rings(shapely.get_parts(shape)), key=lambda ring: -ring.length)
    points = [shapely.get_coordinates(ring)[:-1].astype(int) for ring in rings]
    within = np.cumsum([len(own) for own in points]) <= MOST_POINTS
    if not (points := points[: within.sum()]):
        return ()
    origin = np.vstack(points).min(axis=0)
    return tuple(tuple((x, y) for x, y in (own - origin).tolist()) for own in points)
