"""A PDF as a picture."""

import io

from paperrace.errors import OptionError

DPI = 150
MOST_PAGES = 12
_POINTS_AN_INCH = 72


def png(data: bytes) -> bytes:
    """The picture of a PDF, with its pages one below the other."""
    import pypdfium2  # here, since only previews need these and they are slow to load
    from PIL import Image

    with pypdfium2.PdfDocument(data) as pdf:
        if len(pdf) > MOST_PAGES:
            raise OptionError.of("print.png", option="output", most=MOST_PAGES, pages=len(pdf))
        images = [page.render(scale=DPI / _POINTS_AN_INCH).to_pil() for page in pdf]
    width, height = images[0].size
    whole = Image.new("RGB", (width, height * len(images)))
    for n, image in enumerate(images):
        whole.paste(image, (0, n * height))
    picture = io.BytesIO()
    whole.save(picture, "PNG", dpi=(DPI, DPI))
    return picture.getvalue()
