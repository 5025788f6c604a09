"""Where a picture has ink, whatever the light, the pen and the desk that the paper lies on."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from shapely.geometry.base import BaseGeometry

from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.photos.shades import Shades

Levels = NDArray[np.uint8]  # of light, from 0 to 255

EDGE = 7  # pixels inside the paper's edge at which its shadow has ended
# In levels of light:
SAME_COLOUR = 6
OTHER_COLOUR = 24
DARK_BOARD = 160
CHALK = 110  # above the board
COLOURFUL = 40  # between a pixel's lightest and darkest channels
DIMMEST_PAPER = 40
BRIGHTEST_QUANTILE = 0.998
# The paper's own light is found in a picture that is so many times smaller, over so many pixels.
SHRINKING, WINDOW = 8, 19


def darknesses(image: Image.Image) -> Iterator[Shades]:
    """How dark the ink is at each pixel, judged in one or more ways, the likeliest first."""
    pixels = np.asarray(image)
    filled = _on_flat_background(pixels)
    if filled is not None:
        yield filled.astype(np.float32)
    paper = _sheet_on_desk(pixels.min(axis=2))
    if paper is not None:
        paper_colour = np.median(pixels[paper], axis=0).astype(np.uint8)
        pixels = np.where(paper[..., None], pixels, paper_colour)
    for light in _greys(pixels):
        darkness = _against_the_paper(light)
        if paper is not None:
            darkness[~paper] = 0
        yield darkness


def _border(pixels: Levels) -> Levels:
    """The pixels along a picture's four edges."""
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _on_flat_background(pixels: Levels) -> Mask | None:
    """What differs from a background of one exact colour, as in a map, if it is mostly thick."""
    border = _border(pixels)
    background = np.median(border, axis=0).astype(np.int16)
    if (np.abs(border - background).max(axis=1) < SAME_COLOUR).mean() < 0.9:
        return None
    ink: Mask = np.abs(pixels - background).max(axis=2) > OTHER_COLOUR
    return ink if bitmaps.thick_parts(ink, EDGE).sum() > 0.7 * ink.sum() else None


def _sheet_on_desk(light: Levels) -> Mask | None:
    """The sheet of paper, if it has four sharp edges against a darker desk."""
    light = np.asarray(Image.fromarray(light).filter(ImageFilter.MaxFilter(5)))  # less its ink
    desk = np.median(_border(light))
    bright = bitmaps.find_blobs(light > desk + max(0.2 * (np.quantile(light, 0.9) - desk), 15))
    if len(bright.rows) == 0 or bright.areas.max() < 0.15 * light.size:
        return None
    sheet = bright.outline(int(bright.areas.argmax())).convex_hull
    if not is_boxy(sheet) or sheet.buffer(-3 * EDGE).is_empty:
        return None
    core = bitmaps.painted(sheet.buffer(-2 * EDGE), light.shape)
    inside = bitmaps.painted(sheet.buffer(-EDGE), light.shape)
    around = bitmaps.painted(sheet.buffer(2 * EDGE), light.shape)
    just_inside = light[inside & ~core]
    just_outside = light[around & ~bitmaps.grown(inside, 2 * EDGE)]
    if len(just_outside) and np.median(just_inside) > 1.2 * np.median(just_outside):
        return inside
    return None


def _greys(pixels: Levels) -> list[Levels]:
    """The picture in greys that make ink dark, the likeliest first."""
    darkest, lightest = pixels.min(axis=2), pixels.max(axis=2)
    greys = [darkest]
    is_dark = np.median(lightest) < DARK_BOARD
    if is_dark and np.quantile(darkest, BRIGHTEST_QUANTILE) > np.median(darkest) + CHALK:
        greys.insert(0, 255 - darkest)  # chalk on a board
    colour = lightest - darkest
    if np.quantile(colour, BRIGHTEST_QUANTILE) > COLOURFUL:
        greys.append(255 - colour)  # a coloured pen on black print
    return greys


def _against_the_paper(light: Levels) -> Shades:
    """How much darker each pixel is than the paper round it, which undoes uneven light."""
    image = Image.fromarray(light)
    small_size = (max(image.width // SHRINKING, 1), max(image.height // SHRINKING, 1))
    small = image.resize(small_size, Image.Resampling.BOX)
    no_ink = small.filter(ImageFilter.MaxFilter(WINDOW)).filter(ImageFilter.MinFilter(WINDOW))
    paper = np.asarray(no_ink.resize(image.size, Image.Resampling.BILINEAR), dtype=np.float32)
    return np.asarray(np.maximum(paper - light, 0) / np.maximum(paper, DIMMEST_PAPER), np.float32)


def is_boxy(shape: BaseGeometry) -> bool:
    """Whether a shape is close to having four straight sides."""
    if shape.area > 0.95 * shape.minimum_rotated_rectangle.area:
        return True
    # In perspective it is no rectangle, but a few corners still give nearly all its area.
    simple = shape.convex_hull.simplify(0.06 * shape.area**0.5)
    corners = len(shapely.get_coordinates(simple)) - 1
    return corners <= 5 and abs(simple.area / shape.area - 1) < 0.03
