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
from paperrace.formats.text import MOST_BYTES, ZIP_MAGIC, check_size, one_line

ELEMENTS_A_POINT = 3  # with its height and time; a file that has more meets the limit on bytes
_OTHER_ELEMENTS = MOST_POINTS // 10  # what a file may hold besides its points, counted as points
_LONGEST_NAME = 1000  # characters that are read
_MAP_NAME = re.compile(r"(.*/)?[^./][^/]*\.kml", re.IGNORECASE)  # macOS adds a ._doc.kml
# Unicode is known by its bytes. The other names are of Python's codecs that are no encodings.
_DECLARATION = re.compile(
    rb"""\s*<\?xml[^>]{0,60}encoding ?= ?["'](?!utf|unicode|raw|puny|idna)([\w-]{1,40})["']""",
    re.IGNORECASE,
)


def unzipped(file: File) -> File:
    """The map in a KMZ, or else the file as it is."""
    check_size(file)
    if not file.data.startswith(ZIP_MAGIC):
        return file
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            maps = [name for name in archive.namelist() if _MAP_NAME.fullmatch(name)]
            if not maps:
                return file
            # The map at the root counts. Those in folders are only what it may link to.
            name = min(maps, key=lambda name: (name.count("/"), name.lower() != "doc.kml"))
            with archive.open(name) as part:
                return File(file.name, part.read(MOST_BYTES + 1), file.encoding)
    except Exception:  # A damaged archive fails in many ways.
        raise PaperraceError.of("outline.other", file=file.name) from None


def with_declared_encoding(file: File) -> File:
    """The file in UTF-8, if it is XML that declares an older encoding and keeps to it."""
    declared = _DECLARATION.match(file.data)
    if not declared or file.encoding:
        return file
    try:
        return File(file.name, file.data.decode(declared[1].decode()).encode())
    except (LookupError, UnicodeError):
        return file


def parse(text: str, source: str) -> Element:
    """The root element. A file with too many points is refused before it is parsed."""
    elements = text.count("<") - text.count("</")
    check_count(source, points=text.count("<trkpt"))
    check_count(source, points=elements // ELEMENTS_A_POINT - _OTHER_ELEMENTS)

    def check_entity(_name: str, _is_parameter: int, value: str | None, *_: str | None) -> None:
        if "&" in (value or ""):
            raise PaperraceError.of("outline.entities", file=source)

    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.specified_attributes = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = check_entity
    xml = text.lstrip()
    try:
        # Each & but that of &#233; is read as the plain sign, so no entity is ever referred to.
        parser.Parse(xml.replace("&", "&amp;").replace("&amp;#", "&#"), True)
    except expat.ExpatError as error:
        line = error.lineno + text.removesuffix(xml).count("\n")
        raise PaperraceError.of("outline.markup", file=source, line=line) from None
    return builder.close()


def tag(element: Element) -> str:
    """An element's tag without its prefix, which files often fail to declare."""
    return element.tag.rpartition(":")[2]


def children(element: Element, name: str) -> Iterator[Element]:
    return (child for child in element if tag(child) == name)


def printable(text: str | None) -> str:
    """A name on one line, with the characters that the likes of &eacute; stand for."""
    text = (text or "")[:_LONGEST_NAME]
    text = re.sub(r"(?<=&#)\d{9,}", "0", text)  # No character has such a number.
    return one_line(html.unescape(text))


def child_text(element: Element, name: str) -> str:
    """The text of the first child with this tag, or nothing."""
    return next((printable(child.text) for child in children(element, name)), "")
