"""The two writers draw the same page, and every mark lies in its box."""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import printouts
import pytest
import resvg_py
from making import drawn_heat, layout_of, pdf_of
from PIL import Image, ImageFilter

from paperrace.formats.class_list import Pupil
from paperrace.pages.exercises import Version, exercise_pages, scheme_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.parts.page import Page
from paperrace.sets.composing import usual_worksheets
from paperrace.sets.content import Roster

DPI = 127  # five pixels to the millimetre


def pages_of(**options):
    layout = layout_of(seed="writers", players=2, key=True, log=True, exercises=True, **options)
    pupils = (Pupil("ليلى (7) حسن"), Pupil("अर्जुन"))
    drawn = drawn_heat(layout, pupils, 1)
    sheets = usual_worksheets(layout.spec, Roster(pupils), [0, 1])
    versions = [Version(1, pupils[s.place].name, s.code, s.exercises) for s in sheets]
    asked = exercise_pages(layout.setup, Frame("Exercises"), versions[0])
    working = scheme_pages(layout.setup, Frame("Answers"), versions[1:])
    return layout, drawn.pages + drawn.log_pages + asked + working + drawn.key_pages


def from_svg(page):
    data = resvg_py.svg_to_bytes(svg_string=page.as_svg().decode(), dpi=DPI, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(data))).convert("RGB")


def blurred(image):
    return np.array(image.filter(ImageFilter.GaussianBlur(2)), dtype=int)


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "a4"},
        {"paper": "letter", "style": "photocopy", "rules": "vector", "notation": "column"},
        {"paper": "a4", "style": "colour", "lang": "fr", "title": "Гонка <&> מרוץ"},
    ],
    ids=str,
)
def test_the_svg_and_the_pdf_look_the_same(options):
    layout, pages = pages_of(**options)
    Path("a.pdf").write_bytes(pdf_of(layout, pages))
    assert len(pages) >= 5
    for number, page in enumerate(pages):
        svg = from_svg(page)
        # The PDF's renderer fattens hairlines, which shows less at three times the size.
        pdf = Image.fromarray(printouts.picture("a.pdf", number, 3 * DPI, "RGB")).reduce(3)
        assert np.abs(np.subtract(svg.size, pdf.size)).max() <= 1
        assert np.abs(blurred(svg) - blurred(pdf.crop((0, 0, *svg.size))))[:-9, :-9].max() < 45


def test_a_title_stays_text_in_svg():
    title = '<script>"&"</script>'
    root = ElementTree.fromstring(pages_of(title=title, paper="letter")[1][0].as_svg(title))
    assert (root.get("width"), root.get("height")) == ("215.9mm", "279.4mm")
    assert list(root.itertext()).count(title) == 2


def test_each_kind_of_mark_fills_its_box():
    layout, (sheet, log, *_, key) = pages_of(paper="a4")
    kinds = {
        (type(m), getattr(m, "upward", None)): m for m in (*key.marks, *log.marks, *sheet.marks)
    }
    assert len(kinds) == 5
    for mark in kinds.values():
        page = Page(layout.setup)
        page.marks = [mark if not hasattr(mark, "colour") else mark._replace(colour=(0,))]
        rows, columns = np.nonzero(np.array(from_svg(page).convert("L")) < 200)
        ink = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / 5
        box = mark.box
        inset = (ink - (box.left, box.top, box.right, box.bottom)) * (1, 1, -1, -1)
        assert inset.min() > -0.5, mark
        assert inset.max() < 1.5 or hasattr(mark, "shapes"), mark
