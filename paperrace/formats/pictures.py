"""A picture, upright and small enough to work on, whatever made it."""

import io
import warnings
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from paperrace.errors import PaperraceError
from paperrace.file import File

MOST_PIXELS = 100_000_000
WORKING_SIDE = 1000
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".pdf")
_MAGIC = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF")


class Picture(NamedTuple):
    """`zoom` is the pixels of the file for each pixel of `image`."""

    image: Image.Image
    zoom: float


def is_picture(file: File) -> bool:
    return file.data.startswith(_MAGIC) or PurePath(file.name).suffix.lower() in SUFFIXES


def read_picture(source: File) -> Picture:
    too_large = PaperraceError.of("picture.large", file=source.name)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(source.data), formats=FORMATS) as file,
        ):
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            longest = max(file.size)
            file.draft(None, (2 * WORKING_SIDE, 2 * WORKING_SIDE))
            ImageOps.exif_transpose(file, in_place=True)
            return Picture(_flattened(_shrunk(file)), longest / WORKING_SIDE)
    except Image.DecompressionBombError:
        raise too_large from None
    except (PaperraceError, MemoryError):
        raise
    except Exception:  # A damaged picture fails in many ways.
        raise PaperraceError.of("picture.damaged", file=source.name) from None


def _shrunk(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        levels = image.convert("F")
        top = float(np.asarray(levels).max()) or 1
        image = levels.point(lambda level: level * (255 / top)).convert("L")
    elif image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode != "RGB":
        image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    share = WORKING_SIDE / max(image.size)
    size = (max(round(image.width * share), 1), max(round(image.height * share), 1))
    return image.resize(size, Image.Resampling.BOX if share < 0.5 else Image.Resampling.BILINEAR)


def _flattened(image: Image.Image) -> Image.Image:
    """On white paper, or on black where only pale ink is drawn on nothing."""
    if image.mode != "RGBA":
        return image.convert("RGB")
    pixels = np.asarray(image)
    drawn = pixels[pixels[..., 3] > 40]
    pale = len(drawn) > 0 and drawn[:, :3].min() > 200
    paper = Image.new("RGBA", image.size, "black" if pale else "white")
    return Image.alpha_composite(paper, image).convert("RGB")
