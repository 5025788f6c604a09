"""Where a picture has ink, whatever the light, the pen and the desk that the paper lies on."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from shapely.geometry.base import BaseGeometry

from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask, painted

Ink = NDArray[np.float32]
EDGE = 7  # pixels inside the paper's edge at which its shadow has ended


def inks(image: Image.Image) -> Iterator[Ink]:
    """How dark the ink is at each pixel, judged in one or more ways, the likeliest first."""
    pixels = np.asarray(image)
    if (flat := _flat(pixels)) is not None:
        yield flat
    paper = _paper(pixels.min(axis=2))
    if paper is not None:
        pixels = np.where(
            paper[..., None], pixels, np.median(pixels[paper], axis=0).astype(np.uint8)
        )
    for light in _views(pixels):
        yield _ink(light) if paper is None else _ink(light) * paper


def _flat(pixels: NDArray[np.uint8]) -> Ink | None:
    """In a mask or a map, whatever differs from a background of one exact colour, if much does."""
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ground = np.median(edge, axis=0).astype(np.int16)
    if (np.abs(edge - ground).max(axis=1) < 6).mean() < 0.9:
        return None
    ink = np.abs(pixels - ground).max(axis=2) > 24
    return ink.astype(np.float32) if bitmaps.thick(ink, EDGE).sum() > 0.7 * ink.sum() else None


def _paper(light: NDArray[np.uint8]) -> Mask | None:
    """The sheet of paper, if it has four sharp edges against a darker desk."""
    light = np.asarray(Image.fromarray(light).filter(ImageFilter.MaxFilter(5)))
    desk = np.median(np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]]))
    bright = bitmaps.patches(light > desk + max(0.2 * (np.quantile(light, 0.9) - desk), 15))
    if not len(bright.rows) or bright.areas.max() < 0.15 * light.size:
        return None
    sheet = bright.outline(int(bright.areas.argmax())).convex_hull
    if not is_boxy(sheet) or sheet.buffer(-3 * EDGE).is_empty:
        return None
    core, inside, around = (painted(sheet.buffer(n * EDGE), light.shape) for n in (-2, -1, 2))
    rim, beyond = light[inside & ~core], light[around & ~bitmaps.grown(inside, 2 * EDGE)]
    return inside if len(beyond) and np.median(rim) > 1.2 * np.median(beyond) else None


def _views(pixels: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
    """The picture in ways that make ink dark, the likeliest first."""
    darkest, lightest = pixels.min(axis=2), pixels.max(axis=2)
    views = [darkest]
    if np.median(lightest) < 160 and np.quantile(darkest, 0.998) > np.median(darkest) + 110:
        views.insert(0, 255 - darkest)  # chalk on a board
    if np.quantile(colour := lightest - darkest, 0.998) > 40:
        views.append(255 - colour)  # a coloured pen on black print
    return views


def _ink(light: NDArray[np.uint8]) -> Ink:
    """How much darker each pixel is than the paper round it, which undoes uneven light."""
    image = Image.fromarray(light)
    small = image.resize(
        (max(image.width // 8, 1), max(image.height // 8, 1)), Image.Resampling.BOX
    )
    paper = small.filter(ImageFilter.MaxFilter(19)).filter(ImageFilter.MinFilter(19))
    level = np.asarray(paper.resize(image.size, Image.Resampling.BILINEAR), dtype=np.float32)
    return np.asarray(np.maximum(level - light, 0) / np.maximum(level, 40), dtype=np.float32)


def is_boxy(shape: BaseGeometry) -> bool:
    """Whether a shape is close to having four straight sides."""
    if shape.area > 0.95 * shape.minimum_rotated_rectangle.area:
        return True
    corners = shape.convex_hull.simplify(0.06 * shape.area**0.5)
    return len(shapely.get_coordinates(corners)) <= 6 and abs(corners.area / shape.area - 1) < 0.03
