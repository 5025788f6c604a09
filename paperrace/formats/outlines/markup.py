"""XML, bare or in a KMZ. No entity is expanded, and nothing is fetched."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.outlines.lines import MOST_POINTS, check_count
from paperrace.formats.text import MOST_BYTES, check_size, one_line

ELEMENTS_A_POINT = 3  # with its height and time; a file that has more meets the limit on bytes


def unzipped(file: File) -> File:
    """The map in a KMZ, or else the file as it is."""
    check_size(file)
    if not file.data.startswith(b"PK\x03\x04"):
        return file
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            name = next(name for name in archive.namelist() if name.lower().endswith(".kml"))
            with archive.open(name) as part:
                return File(file.name, part.read(MOST_BYTES + 1), file.encoding)
    except Exception:  # A damaged archive fails in many ways.
        raise PaperraceError.of("outline.other", file=file.name) from None


def parse(text: str, source: str) -> Element:
    elements = text.count("<") - text.count("</")
    check_count(max(text.count("<trkpt"), elements // ELEMENTS_A_POINT - MOST_POINTS // 10), source)
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    try:
        # Each & is read as the plain sign, so that no entity is ever referred to.
        parser.Parse(
            text.lstrip().replace("&#", "\0").replace("&", "&amp;").replace("\0", "&#"), True
        )
    except expat.ExpatError as error:
        line = error.lineno + text[: -len(text.lstrip())].count("\n")
        raise PaperraceError.of("outline.markup", file=source, line=line) from None
    return builder.close()


def tag(element: Element) -> str:
    """Without its prefix, which files often fail to declare."""
    return element.tag.rpartition(":")[2]


def children(element: Element, name: str) -> Iterator[Element]:
    return (child for child in element if tag(child) == name)


def words(text: str | None) -> str:
    return one_line(html.unescape(re.sub(r"(?<=&#)\d{9,}", "0", (text or "")[:1000])))


def text_of(element: Element, name: str) -> str:
    return next((words(child.text) for child in children(element, name)), "")
