"""A PDF as a reader sees it. Lengths are in millimetres from the lower left corner."""

import ctypes
import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdf
import pypdfium2
import shapely
from pypdfium2 import raw

MM = 25.4 / 72


class Stroke(NamedTuple):
    points: list[tuple[float, float]]
    width: float
    closed: bool
    operation: int


class Phrase(NamedTuple):
    """Glyphs that are shown by one operator, with the box round their ink."""

    text: str
    size: float
    box: shapely.Polygon


def _open(path):
    return pypdfium2.PdfDocument(Path(path).read_bytes())


def texts(path):
    """The words of each page, singly spaced."""
    with _open(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def by_pdfium(path):
    with _open(path) as pdf:
        return pdf[0].get_textpage().get_text_range()


def by_pypdf(path):
    return pypdf.PdfReader(path).pages[0].extract_text()


READERS = (by_pdfium, by_pypdf)  # Each gives the first page's text, with its line breaks.


def phrases(path, number=0):
    with _open(path) as pdf:
        page = pdf[number]
        words = page.get_textpage()
        found = [_phrase(shown, words) for shown in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])]
        return [phrase for phrase in found if phrase.text.strip()]


def _phrase(shown, words):
    size, letters = ctypes.c_float(), (ctypes.c_ushort * 1000)()
    raw.FPDFTextObj_GetFontSize(shown, size)
    raw.FPDFTextObj_GetText(shown, words, letters, ctypes.sizeof(letters))
    text = bytes(letters).decode("utf-16-le").rstrip("\0")
    return Phrase(text, size.value, shapely.box(*(n * MM for n in shown.get_bounds())))


def strokes(path, number=0, painted=b"S"):
    page = pypdf.PdfReader(path).pages[number]
    matrix, width, paths, found = [1, 0, 0, 1, 0, 0], 0, [], []
    for n, (values, operator) in enumerate(page.get_contents().operations):
        if operator == b"cm":
            matrix = [float(value) for value in values]
        elif operator == b"w":
            width = float(values[0]) * matrix[0] * MM
        elif operator in (b"m", b"l"):
            paths += [[]] * (operator == b"m")
            x, y = values
            paths[-1].append(((matrix[0] * x + matrix[4]) * MM, (matrix[3] * y + matrix[5]) * MM))
        elif operator == b"h":
            paths[-1].append(None)
        elif operator in (b"S", b"f*", b"n"):
            if operator == painted:
                found += [Stroke(list(filter(None, p)), width, None in p, n) for p in paths]
            paths = []
    return found


def squared_paper(path, number=0):
    """The places of the board's upright lines, and of its level ones."""
    for _, together in groupby(strokes(path, number), key=lambda stroke: stroke.operation):
        lines = [stroke.points for stroke in together]
        places = [sorted(a[n] for a, b, *_ in lines if a[n] == b[n]) for n in (0, 1)]
        if min(map(len, places)) > 10 and sum(map(len, places)) == len(lines):
            return places
    raise AssertionError("the page has no squared paper")


def picture(path, number=0, dpi=150, mode="L"):
    with _open(path) as pdf:
        return np.array(pdf[number].render(scale=dpi / 72).to_pil().convert(mode))


def flaws(path):
    """Every breach of the margin and of the least text size, and every overprinted phrase."""
    found = []
    for number, text in enumerate(texts(path)):
        if not text:
            continue
        ink = picture(path, number, dpi=127) < 250  # five pixels to the millimetre
        if ink.sum() != ink[40:-40, 40:-40].sum():
            found.append((number, "ink within 8 mm of the edge"))
        own = phrases(path, number)
        found += [(number, "too small", p.text) for p in own if p.size < 6.5]
        boxes = [p.box.buffer(-0.25) for p in own]
        pairs = shapely.STRtree(boxes).query(boxes, predicate="intersects").T
        found += [(number, "overprinted", own[a].text, own[b].text) for a, b in pairs if a < b]
        found += [(number, "not filled in", mark) for mark in re.findall(r"\{\w+\}|\*\*", text)]
    return found
