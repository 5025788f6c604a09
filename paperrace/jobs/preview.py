"""What imports made of their pictures, as PNG."""

import io
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageChops

from paperrace.jobs.pile import bound
from paperrace.jobs.plan import Plan
from paperrace.jobs.tracing import Traced
from paperrace.messages import Wording
from paperrace.pages.preview import preview
from paperrace.paper import Paper
from paperrace.render.marks import Box
from paperrace.render.png import DPI

WIDEST = 3600  # pixels, of a whole class


def preview_png(plan: Plan, traced: Traced, heading: str) -> bytes:
    """With no heading it has no words: the browser has them where a screen reader finds them."""
    options = replace(plan.options, style="colour", scenery=False)
    plan = replace(plan, options=options, paper=Paper("a4", 5, landscape=True))
    texts = (heading, *(flaw.advice for flaw in traced.flaws if heading))
    heading, *advice = (str(Wording(options.lang).word(text)) for text in texts)
    marks = [flaw.place for flaw in traced.flaws]
    page, source, whole = preview(
        plan.setup,
        traced.size,
        traced.circuit,
        [own.tolist() for own in traced.found],
        marks,
        heading,
        advice,
    )
    image = _opened(bound(plan, "", [page], "", ".png").files["output"].data)
    if traced.picture:
        left, top, right, bottom = _pixels(source)
        under = Image.new("RGB", image.size, "white")
        pale = traced.picture.convert("RGB").point(lambda level: 90 + level * 165 // 255)
        under.paste(pale.resize((right - left, bottom - top)), (left, top))
        image = ImageChops.darker(image, under)
    left, top, right, bottom = _pixels(whole)
    return _saved(image.crop((left, top, right, min(bottom, image.height))))


def contact_sheet(previews: Sequence[bytes]) -> bytes:
    across = round((len(previews) / 2) ** 0.5 + 0.3)
    sizes = [_opened(data).size for data in previews]
    width, height = map(max, zip(*sizes, strict=True))
    share = min(WIDEST / (across * width), 1)
    width, height = round(share * width), round(share * height)
    sheet = Image.new("RGB", (across * width, -(-len(previews) // across) * height), "white")
    for n, image in enumerate(map(_opened, previews)):
        small = image.resize((round(share * image.width), round(share * image.height)))
        sheet.paste(small, (n % across * width, n // across * height))
    return _saved(sheet)


def _pixels(box: Box) -> list[int]:
    return [round(side * DPI / 25.4) for side in (box.left, box.top, box.right, box.bottom)]


def _opened(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data))


def _saved(image: Image.Image) -> bytes:
    image.save(data := io.BytesIO(), "PNG", compress_level=3)
    return data.getvalue()
