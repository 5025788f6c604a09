"""What a PDF holds besides its picture: its identity, its text and its fonts."""

import re
import struct
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import printouts
import pymupdf_fonts
import pypdf
import pytest
import uharfbuzz
from making import layout_of, pdf_of

from paperrace.file import File
from paperrace.pages.parts.page import Page
from paperrace.render.rich_text import Span, marked, plain

LINES = [
    "Office **Αγώνας** Гонка (2,\u00a0−1)",
    "لا تلمس الجدار، وإلا خرجت من السباق.",
    "ابدأ من **خط البداية** ثم تحرّك 12 مربعًا.",
    "المتجه (2, −1) في ملف PDF هنا",
    "שלום **עולם** כיתה 12 טובה",
    "दौड़ क्षेत्र किताब **धर्म** हिन्दी 12",
    "สนามแข่ง น้ำ ที่นี่ **ทำ** 12",
    "Driver ليلى has 3 moves",
]


def written(text, font=None, attached=()):
    """A page with one line, which is also saved as a.pdf."""
    layout = layout_of({"font": File("f.ttf", font)} if font else {}, paper="a4")
    page = Page(layout.setup)
    page.write(20 + 20j, text, 12)
    Path("a.pdf").write_bytes(pdf_of(layout, [page], *attached, title="T"))
    return page


def described(page):
    return [desc.text for desc in ElementTree.fromstring(page.as_svg()).findall(".//{*}desc")]


def test_the_id_follows_the_content():
    def identity(text, *attached):
        written(text, attached=attached)
        return pypdf.PdfReader("a.pdf").trailer["/ID"][0].original_bytes

    found = [identity("ab"), identity("cd"), identity("abb"), identity("ab", File("t", b"1"))]
    assert len(set(found)) == 4
    assert identity("ab") == found[0]


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_text_copies_out_in_reading_order(line):
    page, words = written(marked(line)), plain(marked(line))
    for read in printouts.READERS:
        assert unicodedata.normalize("NFC", read("a.pdf")).split() == words.split(), read.__name__
    assert described(page) == [words]


def test_a_column_vector_keeps_its_turn_in_a_line_from_the_right():
    page = written((Span("المتجه "), Span("2", under="1"), Span(" هنا")))
    assert described(page) == ["المتجه ", "2", "1", " هنا"]


def test_an_arabic_word_is_bold_as_a_whole():
    assert marked("ابدأ ب**خط**ك هنا") == (Span("ابدأ "), Span("بخطك", True), Span(" هنا"))


def test_no_block_of_a_character_map_passes_100_entries():
    written("".join(map(chr, range(0x100, 0x180))))
    (font,) = pypdf.PdfReader("a.pdf").pages[0]["/Resources"]["/Font"].values()
    blocks = re.findall(rb"(?s)(\d+) beginbfchar(.*?)endbfchar", font["/ToUnicode"].get_data())
    assert [(int(n), block.count(b"<") // 2) for n, block in blocks] == [(100, 100), (28, 28)]


def variable_font(default):
    """One dot, which moves to the right as the weight goes from its default up to 900."""
    wish = uharfbuzz.SubsetInput()
    wish.unicode_set.add(ord("⠁"))
    wish.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    face = uharfbuzz.subset(uharfbuzz.Face(pymupdf_fonts.myfont("cascadia")), wish)
    tables = {tag: face.reference_table(tag).data for tag in face.table_tags}
    axis = struct.pack(">4s3i2H", b"wght", 100 << 16, default << 16, 900 << 16, 0, 256)
    tables["fvar"] = struct.pack(">8H", 1, 0, 16, 2, 1, 20, 0, 8) + axis
    moved = struct.pack(">5H4BhBx", 1, 10, 7, 0xA000, 0x4000, 1, 0, 0, 0x40, 4000, 0x80)
    count = face.glyph_count
    starts = struct.pack(f">{count + 1}H", 0, *range(0, count * len(moved) // 2, len(moved) // 2))
    head = struct.pack(">4HI2HI", 1, 0, 1, 0, 0, count, 0, 20 + len(starts))
    tables["gvar"] = head + starts + moved * (count - 1)
    index, body = struct.pack(">I4H", 0x10000, len(tables), 0, 0, 0), b""
    for tag, data in sorted(tables.items()):
        index += struct.pack(">4s3I", tag.encode(), 0, 12 + 16 * len(tables) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    return index + body


def test_a_variable_font_prints_at_regular_weight():
    def left(default):
        written("⠁", variable_font(default))
        return (printouts.picture("a.pdf", dpi=144) < 128).any(axis=0).argmax()

    # From 100, regular is three eighths of the way; an em has 2048 units, or 24 pixels.
    assert left(100) - left(400) == pytest.approx(4000 * 3 / 8 / 2048 * 24, abs=1)
