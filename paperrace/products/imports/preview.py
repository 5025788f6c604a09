"""What imports made of their pictures, as PNG."""

import io
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from PIL import Image, ImageChops

from paperrace.messages import Wording
from paperrace.pages.preview import preview
from paperrace.paper import Paper
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.products.imports.tracing import Drawing, Traced
from paperrace.render.marks import Box
from paperrace.render.png import DPI

WIDEST = 3600  # pixels, of a whole class
THUMBNAIL = 360  # pixels
PALEST_BLACK = 90  # the level that black has in the source, under the track


def preview_png(layout: Layout, traced: Traced, heading: str) -> bytes:
    """Return the track over its source, and beside it.

    With no heading it has no words: the browser has them where a screen reader finds them.
    """
    setup = replace(layout.screen_setup, paper=Paper("a4", 5, landscape=True), scenery=False)
    wording = Wording(layout.look.lang)
    advice = [str(wording.word(flaw.advice)) for flaw in traced.flaws] if heading else []
    page, source, whole = preview(
        setup,
        traced.size,
        traced.circuit,
        [curve.tolist() for curve in traced.found],
        [flaw.place for flaw in traced.flaws],
        str(wording.word(heading)),
        advice,
    )
    image = _opened(one_document(setup, Medium(".png", ""), [page], "").files["output"].data)
    if traced.picture:
        left, top, right, bottom = _pixels(source)
        pale = traced.picture.convert("RGB").point(_paler)
        under = Image.new("RGB", image.size, "white")
        under.paste(pale.resize((right - left, bottom - top)), (left, top))
        image = ImageChops.darker(image, under)
    left, top, right, bottom = _pixels(whole)
    return _saved(image.crop((left, top, right, min(bottom, image.height))))


def thumbnail_png(drawing: Drawing) -> bytes:
    """Return a picture as it is, but small. A browser cannot show every kind by itself."""
    image = drawing.picture().image
    image.thumbnail((THUMBNAIL, THUMBNAIL))
    return _saved(image)


def contact_sheet(previews: Sequence[bytes]) -> bytes:
    """Return the previews in one picture. Each is wide, so there are more rows than columns."""
    across = round((len(previews) / 2) ** 0.5 + 0.3)
    down = ceil(len(previews) / across)
    widths, heights = zip(*(_opened(data).size for data in previews), strict=True)
    share = min(WIDEST / (across * max(widths)), 1)
    width, height = round(share * max(widths)), round(share * max(heights))
    sheet = Image.new("RGB", (across * width, down * height), "white")
    for n, image in enumerate(map(_opened, previews)):
        row, column = divmod(n, across)
        small = image.resize((round(share * image.width), round(share * image.height)))
        sheet.paste(small, (column * width, row * height))
    return _saved(sheet)


def _paler(level: int) -> int:
    return PALEST_BLACK + level * (255 - PALEST_BLACK) // 255


def _pixels(box: Box) -> list[int]:
    return [round(side * DPI / 25.4) for side in (box.left, box.top, box.right, box.bottom)]


def _opened(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data))


def _saved(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=3)
    return data.getvalue()
