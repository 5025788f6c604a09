"""A picture, upright and small enough to work on, whatever made it."""

import io
import re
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
WORKING_SIDE, FINE_SIDE = 1000, 2048  # pixels, along a picture's longer side
FORMATS = ("PNG", "GIF", "BMP", "TIFF", "WEBP")
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp"),
    *(".heic", ".heif", ".avif", ".pdf"),
)
_JPEG, _PDF = b"\xff\xd8\xff", b"%PDF-"
_MAGIC = (b"\x89PNG", _JPEG, b"GIF8", b"II*\0", b"MM\0*", b"RIFF", _PDF)
_VIDEO = re.compile(rb"....ftyp(qt|iso|mp4|3gp|M4V)|RIFF....AVI|\x1aE\xdf\xa3", re.DOTALL)
_OUTLINE = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml|<svg|<gpx|<kml|\{)|PK\x03\x04")
_PDF_WITHIN = 1024  # bytes, in which a PDF's mark must come
_THUMBNAIL = 1  # a flag in a TIFF frame's NewSubfileType
_LEAST_JPEG_SIDE = 0.9 * FINE_SIDE  # A JPEG unpacks quickly at a half, a quarter or an eighth.
_LEAST_OPAQUE, _LEAST_PALE = 40, 200  # of 255
_TURN_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class DecodedPicture(NamedTuple):
    """One picture in two sizes: `fine` keeps more of the file's pixels than `image` does."""

    image: Image.Image
    fine: Image.Image


def is_picture(file: File) -> bool:
    """Whether a file starts as a picture or a video does, or is named as one and is no outline."""
    if file.data.startswith(_MAGIC) or _is_heic_or_avif(file) or _VIDEO.match(file.data):
        return True
    return PurePath(file.name).suffix.lower() in SUFFIXES and not _OUTLINE.match(file.data)


def _is_heic_or_avif(file: File) -> bool:
    return file.data[4:8] == b"ftyp"


def _why_unread(file: File) -> str:
    """The key of the words for a file that cannot be opened as a picture."""
    if not file.data:
        return "text.empty"
    if _VIDEO.match(file.data):
        return "picture.video"
    if file.data.startswith(_MAGIC) or _is_heic_or_avif(file):
        return "picture.cut_short"
    return "picture.damaged"


def page_count(file: File) -> int:
    with _opened(file) as (_, pages):
        return len(pages)


def read_picture(file: File, page: int = 0) -> DecodedPicture:
    """One page of the file, counted from 0."""
    with _opened(file) as (opened, pages):
        if isinstance(opened, Image.Image):
            fine = _read_frame(opened, pages[page], file)
        else:
            pdf_page = opened[page]
            scale = (FINE_SIDE - 0.5) / max(pdf_page.get_size())  # The size is rounded up.
            fine = pdf_page.render(scale=scale).to_pil()
        fine = _on_paper(fine)
    return DecodedPicture(_resized(fine, WORKING_SIDE), fine)


@contextmanager
def _opened(file: File) -> Iterator[tuple[Any, range | list[int]]]:
    """The open image or PDF, and which of its frames are pages. Any failure becomes a refusal."""
    try:
        with warnings.catch_warnings(action="ignore"), _open_by_kind(file) as opened:
            pages = _page_frames(opened) if isinstance(opened, Image.Image) else range(len(opened))
            if len(pages) > MOST_PAGES:
                raise PaperraceError.of("picture.pages", file=file.name, most=MOST_PAGES)
            yield opened, pages
    except Image.DecompressionBombError:
        raise PaperraceError.of("picture.large", file=file.name, most=MOST_MEGAPIXELS) from None
    except (PaperraceError, MemoryError):
        raise
    except Exception:  # A damaged picture fails in many ways.
        raise PaperraceError.of(_why_unread(file), file=file.name) from None


def _open_by_kind(file: File) -> Any:
    if file.data.startswith(_JPEG):  # `Image.open` would refuse the largest that phones take.
        return JpegImagePlugin.JpegImageFile(io.BytesIO(file.data))
    if _PDF in file.data[:_PDF_WITHIN]:
        import pypdfium2  # here, as below, since it is slow to load

        try:
            return pypdfium2.PdfDocument(file.data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise PaperraceError.of("picture.locked", file=file.name) from None
            raise
    if not _is_heic_or_avif(file):
        return Image.open(io.BytesIO(file.data), formats=FORMATS)
    from pillow_heif import register_heif_opener  # here, since it is slow to load

    register_heif_opener()
    return Image.open(io.BytesIO(file.data), formats=("AVIF", "HEIF"))


def _page_frames(image: Image.Image) -> list[int]:
    """The frames that are pages, not thumbnails, depth maps or a film. Only a TIFF has several."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        return [image.tell()]
    pages = []
    with suppress(EOFError):
        for frame in range(2 * MOST_PAGES + 1):  # Each page may have a thumbnail.
            image.seek(frame)
            if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL:
                pages.append(frame)
    return pages or [0]


def _read_frame(image: Image.Image, frame: int, file: File) -> Image.Image:
    """A frame's pixels, upright and no larger than `FINE_SIDE`."""
    image.seek(frame)
    most = MOST_JPEG_MEGAPIXELS if image.format == "JPEG" else MOST_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        raise PaperraceError.of("picture.large", file=file.name, most=most)
    if image.format == "JPEG":
        share = _LEAST_JPEG_SIDE / max(image.size)
        image.draft(None, (int(image.width * share) or 1, int(image.height * share) or 1))
    image.load()  # which turns a TIFF by itself
    turn = None
    with suppress(Exception):  # Damaged tags are no reason to refuse a picture.
        turn = _TURN_BY_ORIENTATION[image.getexif()[ExifTags.Base.Orientation]]
    small = _resized(_in_eight_bits(image), min(max(image.size), FINE_SIDE))
    return small if turn is None else small.transpose(turn)


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """The image in grey, RGB or RGBA, with 8 bits to a channel."""
    if image.mode.startswith(("I", "F")):  # grey, in integers or floats of any range
        levels = image.convert("F")
        brightest = float(np.asarray(levels).max()) or 1
        return levels.point(lambda level: level * (255 / brightest)).convert("L")
    if image.has_transparency_data:
        mode = "RGBA"
    elif image.mode in ("1", "L"):
        mode = "L"
    else:
        mode = "RGB"
    return image if image.mode == mode else image.convert(mode)


def _resized(image: Image.Image, side: int) -> Image.Image:
    """The image scaled so that its longer side has this many pixels."""
    share = side / max(image.size)
    size = (max(round(image.width * share), 1), max(round(image.height * share), 1))
    return image.resize(size, Image.Resampling.HAMMING if share < 1 else Image.Resampling.BILINEAR)


def _on_paper(image: Image.Image) -> Image.Image:
    """The image in RGB. What is transparent becomes white, or black if all the ink is pale."""
    if image.mode != "RGBA":
        return image.convert("RGB")
    pixels = np.asarray(image)
    ink = pixels[pixels[..., 3] > _LEAST_OPAQUE]
    pale = len(ink) > 0 and ink[:, :3].min() > _LEAST_PALE
    paper = Image.new("RGBA", image.size, "black" if pale else "white")
    return Image.alpha_composite(paper, image).convert("RGB")
