"""A picture, upright and small enough to work on, whatever made it."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin, TiffImagePlugin

from paperrace.errors import PaperraceError
from paperrace.file import File

MOST_MEGAPIXELS = 120
MOST_JPEG_MEGAPIXELS = 210  # which are never all unpacked
MOST_PAGES = 200
WORKING_SIDE, FINE_SIDE = 1000, 2048
FORMATS = ("PNG", "GIF", "BMP", "TIFF", "WEBP")
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp"),
    *(".heic", ".heif", ".avif", ".pdf"),
)
_JPEG, _PDF = b"\xff\xd8\xff", b"%PDF-"
_MAGIC = (b"\x89PNG", _JPEG, b"GIF8", b"II*\0", b"MM\0*", b"RIFF", _PDF)
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Picture(NamedTuple):
    """`fine` keeps more of the file's pixels than `image` does."""

    image: Image.Image
    fine: Image.Image


def is_picture(file: File) -> bool:
    known = file.data.startswith(_MAGIC) or file.data[4:8] == b"ftyp"
    return known or PurePath(file.name).suffix.lower() in SUFFIXES


def page_count(file: File) -> int:
    with _opened(file) as (_, pages):
        return len(pages)


def read_picture(file: File, page: int = 0) -> Picture:
    with _opened(file) as (opened, pages):
        if isinstance(opened, Image.Image):
            fine = _decoded(opened, pages[page], file)
        else:
            sheet = opened[page]
            fine = sheet.render(scale=(FINE_SIDE - 0.5) / max(sheet.get_size())).to_pil()
        fine = _flattened(fine)
    return Picture(_resized(fine, WORKING_SIDE), fine)


@contextmanager
def _opened(file: File) -> Iterator[tuple[Any, range | list[int]]]:
    """An image or a PDF, and which of its frames are pages."""
    try:
        with warnings.catch_warnings(action="ignore"), _reader(file) as opened:
            pages = _frames(opened) if isinstance(opened, Image.Image) else range(len(opened))
            if len(pages) > MOST_PAGES:
                raise PaperraceError.of("picture.pages", file=file.name, most=MOST_PAGES)
            yield opened, pages
    except Image.DecompressionBombError:
        raise PaperraceError.of("picture.large", file=file.name, most=MOST_MEGAPIXELS) from None
    except (PaperraceError, MemoryError):
        raise
    except Exception:  # A damaged picture fails in many ways.
        raise PaperraceError.of("picture.damaged", file=file.name) from None


def _reader(file: File) -> Any:
    if file.data.startswith(_JPEG):  # `Image.open` would refuse the largest that phones take.
        return JpegImagePlugin.JpegImageFile(io.BytesIO(file.data))
    if _PDF in file.data[:1024]:
        import pypdfium2  # here, as below, since it is slow to load

        try:
            return pypdfium2.PdfDocument(file.data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise PaperraceError.of("picture.locked", file=file.name) from None
            raise
    if file.data[4:8] != b"ftyp":
        return Image.open(io.BytesIO(file.data), formats=FORMATS)
    from pillow_heif import register_heif_opener  # here, since it is slow to load

    register_heif_opener()
    return Image.open(io.BytesIO(file.data), formats=("AVIF", "HEIF"))


def _frames(image: Image.Image) -> list[int]:
    """Only a TIFF has pages. Thumbnails, depth maps and the frames of a film are none."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        return [image.tell()]
    pages = []
    with suppress(EOFError):
        for frame in range(2 * MOST_PAGES + 1):
            image.seek(frame)
            if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & 1:
                pages.append(frame)
    return pages or [0]


def _decoded(image: Image.Image, frame: int, file: File) -> Image.Image:
    image.seek(frame)
    most = MOST_JPEG_MEGAPIXELS if image.format == "JPEG" else MOST_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        raise PaperraceError.of("picture.large", file=file.name, most=most)
    if image.format == "JPEG":
        share = 0.9 * FINE_SIDE / max(image.size)
        image.draft(None, (int(image.width * share) or 1, int(image.height * share) or 1))
    image.load()  # which turns a TIFF by itself
    turn = None
    with suppress(Exception):  # Damaged tags are no reason to refuse a picture.
        turn = _UPRIGHT[image.getexif()[ExifTags.Base.Orientation]]
    small = _resized(_plain(image), min(max(image.size), FINE_SIDE))
    return small if turn is None else small.transpose(turn)


def _plain(image: Image.Image) -> Image.Image:
    """In grey, RGB or RGBA, of 8 bits."""
    if image.mode.startswith(("I", "F")):
        levels = image.convert("F")
        top = float(np.asarray(levels).max()) or 1
        return levels.point(lambda level: level * (255 / top)).convert("L")
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _resized(image: Image.Image, side: int) -> Image.Image:
    share = side / max(image.size)
    size = (max(round(image.width * share), 1), max(round(image.height * share), 1))
    return image.resize(size, Image.Resampling.HAMMING if share < 1 else Image.Resampling.BILINEAR)


def _flattened(image: Image.Image) -> Image.Image:
    """On white paper, or on black where only pale ink is drawn on nothing."""
    if image.mode != "RGBA":
        return image.convert("RGB")
    pixels = np.asarray(image)
    drawn = pixels[pixels[..., 3] > 40]
    pale = len(drawn) > 0 and drawn[:, :3].min() > 200
    paper = Image.new("RGBA", image.size, "black" if pale else "white")
    return Image.alpha_composite(paper, image).convert("RGB")
