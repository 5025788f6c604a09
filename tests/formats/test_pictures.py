"""Pictures as phones and scanners write them."""

import io

import numpy as np
import pillow_heif
import pypdf
import pytest
from PIL import Image, ImageOps

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.pictures import is_picture, page_count, read_picture

pillow_heif.register_heif_opener()
UPRIGHT = Image.fromarray(np.uint8([[0, 60, 120], [180, 220, 255]]).repeat(32, 0).repeat(32, 1))


def saved(image, kind, **settings):
    image.save(data := io.BytesIO(), kind, **settings)
    return File("upload", data.getvalue())


def shows(picture, image=UPRIGHT):
    assert (picture.fine.mode, max(picture.image.size)) == ("RGB", 1000)
    assert picture.fine.width / picture.fine.height == pytest.approx(
        image.width / image.height, 0.01
    )
    seen = picture.fine.convert("L").resize(image.size)
    return np.abs(np.asarray(seen, int) - np.asarray(image)).mean() < 6


def tagged(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags


@pytest.mark.parametrize("kind", ["TIFF", "TIFF tiff_lzw", "JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_every_orientation_comes_out_upright(kind):
    kind, *packing = kind.split()
    for orientation in range(1, 9) if kind not in ("AVIF", "HEIF") else (5, 6):
        stored = UPRIGHT.convert("RGB")
        stored.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
        more = {"compression": packing[0]} if packing else {}
        file = saved(
            ImageOps.exif_transpose(stored), kind, exif=tagged(orientation).tobytes(), **more
        )
        assert is_picture(file)
        assert shows(read_picture(file)), orientation


# An orientation of 6, beside a tag whose value is of a type that it cannot have.
ODD = b"Exif\0\0II*\0\x08\0\0\0\x02\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"
ODD += b"\x1a\x01\x02\0\x03\0\0\0ab\0\0\0\0\0\0"
KINDS = {
    "odd tag": lambda: saved(UPRIGHT.rotate(90, expand=True), "JPEG", exif=ODD),
    "cut tags": lambda: saved(UPRIGHT, "JPEG", exif=ODD[:19]),
    "no tags at all": lambda: saved(UPRIGHT, "PNG", exif=b"Exif\0\0nonsense"),
    "orientation 0": lambda: saved(UPRIGHT, "JPEG", exif=tagged(0)),
    "cmyk": lambda: saved(UPRIGHT.convert("CMYK"), "JPEG"),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(UPRIGHT, np.uint16) * 257), "PNG"),
    "mpo": lambda: saved(UPRIGHT, "MPO", save_all=True, append_images=[UPRIGHT.rotate(180)]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_odd_pictures(kind):
    file = KINDS[kind]()
    assert page_count(file) == 1
    assert shows(read_picture(file))


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_pages(kind):
    pages = [UPRIGHT, UPRIGHT.rotate(90, expand=True), ImageOps.invert(UPRIGHT)]
    file = saved(pages[0], kind, save_all=True, append_images=pages[1:])
    assert page_count(file) == 3
    assert all(shows(read_picture(file, n), page) for n, page in enumerate(pages))
    dot = Image.new("L", (1, 1))
    with pytest.raises(PaperraceError, match="200 pages"):
        page_count(saved(dot, kind, save_all=True, append_images=[dot] * 200))


def test_a_pdf_that_is_turned_locked_or_cut():
    scan = saved(UPRIGHT.rotate(90, expand=True), "PDF")
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(scan.data))
    writer.pages[0].rotate(90)
    assert shows(read_picture(File("a", writer.write(io.BytesIO())[1].getvalue())))
    writer.encrypt("secret")
    with pytest.raises(PaperraceError, match="password"):
        page_count(File("a", writer.write(io.BytesIO())[1].getvalue()))
    with pytest.raises(PaperraceError, match="damaged"):
        page_count(File("a", scan.data[:200]))


def test_a_jpeg_of_200_megapixels_and_no_more():
    def claiming(width, height):
        """The decoder fills in what the data lacks."""
        head, mark, rest = saved(UPRIGHT, "JPEG").data.partition(b"\xff\xc0")
        size = height.to_bytes(2) + width.to_bytes(2)
        return File("a", head + mark + rest[:3] + size + rest[7:])

    picture = read_picture(claiming(16320, 12240))
    assert picture.fine.size == (2040, 1530)
    with pytest.raises(PaperraceError, match="210 megapixels"):
        read_picture(claiming(16320, 13000))
