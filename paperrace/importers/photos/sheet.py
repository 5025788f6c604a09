"""From a photo or a scan of our blank sheet to what was drawn on it."""

from collections import Counter
from itertools import combinations

import numpy as np
import shapely
from PIL import Image

from paperrace.circuits.curves import Indices
from paperrace.errors import PaperraceError
from paperrace.formats import corner_marks as marks
from paperrace.game.track import Handwriting
from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Blobs, Mask
from paperrace.importers.design import PIXELS, InkedBoard
from paperrace.importers.photos.shades import Shades, bare_paper, greatest_near, lightness, softened
from paperrace.importers.photos.sighting import Sighting, sightings
from paperrace.importers.photos.view import BoardView, fitted_to_grid, view_by_marks

FEWEST_MARKS = 3  # of a sheet's four
MOST_MARKS = 12
LARGE_SQUARE = 70  # tenths of a mm. Larger squares need more pixels to show a pencil line.
BLOCK = 6  # squares, across which the printed grid looks the same
SPECK = 1.6  # mm
# How dark ink must be, as a share of the paper's light and in multiples of the noise.
FAINT, FAINT_NOISE = 0.045, 3.5
CLEAR, CLEAR_NOISE = 0.09, 6
# In the title's box, a pixel is a tenth of a mm.
INSET = 7  # within the box
TITLE_PEN = 18  # half the width of the widest stroke
LEAST_LETTER = 15  # in height
ACCENT_REACH = 20  # from a letter
LEAST_DOT = 12  # in area
MOST_POINTS = 4000

_SAMPLE = np.s_[::3, ::3]  # enough pixels to find a median by


def read_sheet(photo: Image.Image) -> InkedBoard | None:
    """What was drawn on our blank sheet, or None if the photo does not show one."""
    grey = lightness(photo)
    view = _locate_board(grey)
    if view is None:
        return None
    columns, rows, square = view.ruling
    zoom = 2 if square > LARGE_SQUARE else 1
    fineness = zoom * PIXELS
    board = view.cut_out(photo, 0, (columns * fineness, rows * fineness), fineness)
    light = lightness(board)
    paper = bare_paper(light, PIXELS // 2)
    dark = softened(1 - np.asarray(light) / paper)
    palest_grid, grid = _printed_grid(dark, fineness)
    # Fine dots fall unevenly on a scanner's pixels, so the grid is allowed what it is seen to vary.
    variation = grid - palest_grid
    uneven = softened(variation - 1.6 * float(np.median(variation[_SAMPLE])))
    doubt = np.maximum(0.25 * grid, 2.5 * uneven)
    added = (dark - grid) / np.maximum(1 - grid, 0.5)
    ink = _ink_in(added, paper, doubt, speck=SPECK * 10 * fineness / square)
    ink = np.asarray(ink.reshape(rows * PIXELS, zoom, -1, zoom).any(axis=(1, 3)))
    return InkedBoard((columns, rows), ink, board.reduce(zoom), _read_title(view, grey))


def _locate_board(grey: Image.Image) -> BoardView | None:
    """Where the board lies in a photo; None if the photo has no corner mark at all."""
    seen = sightings(grey)
    if not seen:
        return None
    votes = Counter(mark.ruling for mark in seen)
    seen = [mark for mark in seen if votes[mark.ruling] >= FEWEST_MARKS][:MOST_MARKS]
    views = []
    used: set[Sighting] = set()
    for chosen in (*combinations(seen, 4), *combinations(seen, FEWEST_MARKS)):
        one_ruling = len({mark.ruling for mark in chosen}) == 1
        corners_differ = len({mark.corner for mark in chosen}) == len(chosen)
        if one_ruling and corners_differ and used.isdisjoint(chosen):
            view = view_by_marks(chosen)
            if view is not None:
                views.append(view)
                used.update(chosen)
    if len(views) > 1:
        raise PaperraceError.of("picture.several")
    view = fitted_to_grid(views[0], grey) if views else None
    if view is None or not _is_whole(view, grey):
        raise PaperraceError.of("picture.marks")
    return view


def _is_whole(view: BoardView, photo: Image.Image) -> bool:
    """Whether all of the board is in the photo, but for the tip of a corner."""
    columns, rows, _ = view.ruling
    corners = np.array([complex(x, y) for x in (1, columns - 1) for y in (1, rows - 1)])
    return all(
        0 < pixel.real < photo.width and 0 < pixel.imag < photo.height
        for pixel in view.pixels(corners)
    )


def _printed_grid(dark: Shades, fineness: int) -> Shades:
    """Two pictures of the grid in this photo: at its palest, and as in most squares of a block."""
    rows, columns = (side // fineness for side in dark.shape)
    squares = dark.reshape(rows, fineness, columns, fineness)
    grids = np.empty((2, *squares.shape), np.float32)
    for ys in np.array_split(np.arange(rows), max(rows // BLOCK, 1)):
        for xs in np.array_split(np.arange(columns), max(columns // BLOCK, 1)):
            block = np.s_[ys[0] : ys[-1] + 1, :, xs[0] : xs[-1] + 1]
            grids[:, *block] = np.quantile(squares[block], (0.05, 0.45), axis=(0, 2), keepdims=True)
    return grids.reshape(2, *dark.shape)


def _ink_in(dark: Shades, paper: Shades, doubt: Shades | float, speck: float) -> Mask:
    """The pixels that a pen darkened, by more than `doubt`.

    A faint stretch counts where it continues a clear stroke that is longer than a speck.
    """
    low, usual = np.quantile(dark[_SAMPLE], (0.16, 0.5))  # one standard deviation apart
    noise = float(usual - low)
    # A camera that sharpens draws a dark line along the edge of a shadow, and ripples beside it.
    halo = np.maximum(softened(softened(softened(paper))) / paper - 1, 0)
    dimmest_near = -greatest_near(-paper, 4)
    ripples = 0.4 * (1 - dimmest_near / greatest_near(paper, 4))
    dark = dark - float(usual) - 1.5 * greatest_near(np.asarray(halo, np.float32), 1)
    blurred_edge = 0.35 * greatest_near(dark, 2)
    faint = dark > np.maximum(max(FAINT, FAINT_NOISE * noise) + doubt, blurred_edge)
    clear = faint & (dark > max(CLEAR, CLEAR_NOISE * noise) + doubt + ripples)
    strokes = bitmaps.find_blobs(bitmaps.grown(faint, 1))
    left, top, right, bottom = strokes.boxes.T
    lengths = np.maximum(right - left, bottom - top) - 2  # before they were grown
    # A few dots of the grid, where a scanner made them heavy, are as long but have less ink.
    inked = np.bincount(strokes.owners_of(faint), minlength=len(lengths))
    are_lines = (lengths > speck) & (inked > speck)
    kept = np.intersect1d(strokes.owners_of(clear), np.flatnonzero(are_lines))
    return np.asarray(faint & strokes.mask(kept))


def _read_title(view: BoardView, grey: Image.Image) -> Handwriting:
    """The outlines of what is written in the title's box, in tenths of a millimetre."""
    square = view.ruling.square
    top_left, bottom_right = (place * view.ruling.unit * square for place in marks.TITLE)
    width = round((bottom_right - top_left).real) - 2 * INSET
    height = round((bottom_right - top_left).imag) - 2 * INSET
    light = view.cut_out(grey, (top_left + INSET * (1 + 1j)) / square, (width, height), square)
    paper = bare_paper(light, TITLE_PEN)
    dark = softened(1 - np.asarray(light) / paper)
    ink = _ink_in(dark, paper, doubt=0.03, speck=4) & (dark > 0.5 * greatest_near(dark, 5))
    blobs = bitmaps.find_blobs(ink, corners=True)
    left, top, right, bottom = blobs.boxes.T
    # What keeps to an edge is the box itself.
    within_box = np.min([right, bottom, width - left, height - top], axis=0) > INSET
    letters = within_box & (bottom - top > LEAST_LETTER)
    if not letters.any():
        return ()
    # Dots and accents are above or below words, and a copier's specks are anywhere.
    words = bitmaps.find_blobs(bitmaps.grown(blobs.mask(np.flatnonzero(letters)), ACCENT_REACH))
    word_left, _, word_right, _ = words.boxes.T
    by_a_word = ((right[:, None] > word_left) & (left[:, None] < word_right)).any(axis=1)
    return _outlines(blobs, np.flatnonzero(within_box & by_a_word & (blobs.areas > LEAST_DOT)))


def _outlines(blobs: Blobs, chosen: Indices) -> Handwriting:
    """The outlines of some blobs, from their own top left. The shortest may be left out."""
    runs = np.isin(blobs.owners, chosen)
    rows, starts, ends = blobs.rows[runs], blobs.starts[runs], blobs.ends[runs]
    shape = shapely.union_all(shapely.box(starts, rows, ends, rows + 1)).simplify(1)
    rings = sorted(shapely.get_rings(shapely.get_parts(shape)), key=lambda ring: -ring.length)
    outlines = [shapely.get_coordinates(ring)[:-1].astype(int) for ring in rings]
    points_so_far = np.cumsum([len(outline) for outline in outlines])
    outlines = outlines[: np.count_nonzero(points_so_far <= MOST_POINTS)]
    if not outlines:
        return ()
    origin = np.vstack(outlines).min(axis=0)
    return tuple(tuple((x, y) for x, y in (outline - origin).tolist()) for outline in outlines)
