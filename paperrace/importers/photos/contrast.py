"""How much ink each pixel of a picture has, whatever the light, the pen and the paper's ruling.

Ink is measured as density: the logarithm of the light that it takes from the paper beside it. So a
shadow changes nothing, and a stroke over a ruled line is the sum of the two.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from paperrace.importers import bitmaps
from paperrace.importers.bitmaps import Mask
from paperrace.importers.photos.ruling import ruling_among, straight_lines
from paperrace.importers.photos.shades import Shades, bare_paper, greatest_near, middle_of, softened

# Lengths are in pixels of a picture whose longer side has 1,000.
PEN_REACH = 10  # half of the widest stroke
BAND = 13  # A stroke so wide is a filled road.
SHRINKING, BAND_REACH = 8, 9  # Filled roads are sought in a picture so many times smaller.
# In levels of light, of 255:
SAME_COLOUR = 6
OTHER_COLOUR = 24
DARK_BOARD = 160
CHALK = 110  # above the board
GLARE = 12  # is added to all, so that the noise in black is no ink
COLOUR_GAIN = 3  # A pen's tint is so much weaker than its darkness.


class Layers(NamedTuple):
    """A picture taken apart. `paper` is the logarithm of its light with no strokes, in RGB."""

    paper: Shades
    straight: Shades  # the long straight lines
    dark: Shades  # all strokes
    unruled: Shades  # the same, less the ruled lines
    tinted: Shades  # the strokes whose colour is not that of the ruled lines
    filled: Shades  # what is too broad for a stroke

    @property
    def inks(self) -> tuple[Shades, ...]:
        """Each way to see the ink. The earlier ones lose less of a drawing."""
        return self.dark, self.unruled, (self.unruled + self.tinted) / 2, self.tinted, self.filled


def layers_of(image: Image.Image) -> Layers:
    """Take an RGB picture apart."""
    if _is_chalk(np.asarray(image)):
        image = ImageChops.invert(image)
    channels = image.split()
    paper = np.log(np.stack([bare_paper(channel, PEN_REACH) for channel in channels]) + GLARE)
    light = np.log(np.array(channels, np.float32) + GLARE)
    density = np.stack([softened(channel) for channel in paper - light])
    density -= np.median(middle_of(density), axis=(1, 2), keepdims=True)  # Most paper is bare.
    dark = np.maximum(density.mean(axis=0) + density.max(axis=0), 0) / 2  # so that yellow counts
    straight = straight_lines(dark)
    ruled = ruling_among(straight)
    unruled = np.maximum(dark - ruled, 0)
    return Layers(paper, straight, dark, unruled, _tint(density, dark, ruled), _filled(image))


def _is_chalk(pixels: NDArray[np.uint8]) -> bool:
    """Whether the picture is dark, and its strokes are lighter than their ground."""
    grey = pixels.min(axis=2)
    if np.median(pixels[::3, ::3].max(axis=2)) > DARK_BOARD:
        return False
    ground = np.asarray(Image.fromarray(grey).filter(ImageFilter.BoxBlur(2 * PEN_REACH)))
    return bool(np.quantile(grey.astype(np.int16) - ground, 0.998) > CHALK)


def _tint(density: Shades, dark: Shades, ruled: Shades) -> Shades:
    """How much of each stroke's density cannot be had from the colour of the ruled lines."""
    on_ruling = middle_of(ruled) > middle_of(dark)
    colour = middle_of(density)[:, on_ruling].sum(axis=1) + 1  # With no ruling it is grey.
    colour /= np.linalg.norm(colour)
    rest = density - colour[:, None, None] * np.einsum("c,cyx->yx", colour, density)
    tint = np.sqrt(sum(softened(channel) ** 2 for channel in rest))
    # A camera smears colour, so it counts only where there is a stroke.
    return np.asarray(np.minimum(COLOUR_GAIN * tint, 2 * dark), np.float32)


def _filled(image: Image.Image) -> Shades:
    """The density of what is as broad as a filled road; or, in a map, the outline of it all."""
    pixels = np.asarray(image)
    on_flat = _on_flat_background(pixels)
    if on_flat is not None:
        return on_flat.astype(np.float32)
    grey = Image.fromarray(pixels.min(axis=2))
    small = Image.fromarray(bare_paper(grey.reduce(SHRINKING), BAND_REACH))
    paper = np.asarray(small.resize(image.size, Image.Resampling.BILINEAR))
    density = softened(np.log((paper + GLARE) / (np.asarray(grey, np.float32) + GLARE)))
    return greatest_near(-greatest_near(-density, BAND // 2), BAND // 2)


def _on_flat_background(pixels: NDArray[np.uint8]) -> Mask | None:
    """What differs from a background of one exact colour, as in a map, with areas hollow."""
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    background = np.median(border, axis=0).astype(np.int16)
    if (np.abs(border - background).max(axis=1) < SAME_COLOUR).mean() < 0.8:
        return None
    ink: Mask = np.abs(pixels - background).max(axis=2) > OTHER_COLOUR
    return ink & bitmaps.near_bare(bitmaps.thick_parts(ink, BAND), 3)
