"""The advice on a file that is no text fits both the file and the job."""

import gzip
import io
from functools import partial

import pytest
from damage import zipped
from PIL import Image

from paperrace import PaperraceError
from paperrace.file import File
from paperrace.formats.cards import parse_card
from paperrace.formats.class_list import parse_class_list
from paperrace.formats.marks_sheet import read_filled_sheet
from paperrace.formats.moves import parse_moves
from paperrace.formats.text import OLE_MAGIC

JOBS = {
    "paste the names": parse_class_list,
    "A card is plain text": parse_card,
    "Type the moves": partial(parse_moves, starts="abc"),
    "Fill in the sheet": read_filled_sheet,
}


def picture(kind):
    Image.new("RGB", (8, 8)).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.mark.parametrize("advice", JOBS)
def test_what_a_file_is_and_what_to_give_instead(advice):
    kinds = ("JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP", "AVIF")
    said_by_data = {picture(kind): f"is a picture.*{advice}" for kind in kinds} | {
        picture("PDF"): f"is a PDF.*{advice}",
        zipped({"[Content_Types].xml": "", "word/document.xml": ""}): f"office document.*{advice}",
        bytes(range(256)) * 9: f"not text.*{advice}",
        gzip.compress(b"<gpx/>"): "Unpack it",
        zipped({"7b.csv": "Al Ek"}): "Unpack it",
        OLE_MAGIC + "EncryptedPackage".encode("utf-16-le"): "without the password",
    }
    for data, said in said_by_data.items():
        with pytest.raises(PaperraceError, match=said) as caught:
            JOBS[advice](File("upload", data))
        assert "UTF-8" not in str(caught.value)
