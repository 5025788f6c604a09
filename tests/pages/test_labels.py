"""No label covers another, or a badge, and the key fills its page."""

from itertools import combinations

import pytest
import shapely
from making import drawn_heat, layout_of, study_of

from paperrace.pages.parts.shapes import outline
from paperrace.pages.report import report_pages
from paperrace.render.marks import WHITE, Stroke, Text, around

CASES = [
    {"paper": "letter", "rules": "vector", "players": 8},
    {"paper": "a4", "style": "photocopy", "square": 4, "difficulty": "hard"},
    {"paper": "a4", "square": 10, "difficulty": "easy", "lang": "de"},
    {"paper": "a3", "square": 8, "rules": "vector", "oil": 2},
    {"paper": "letter", "laps": 3, "players": 8},
    {"paper": "a4", "crossing": True},
    {"paper": "a3", "track": "camel"},
]


def drawn(options):
    layout = layout_of(seed="pages", key=True, log=True, exercises=True, **options)
    return layout, study_of(layout), drawn_heat(layout)


def overlaps(page):
    """White figures stand on a disc, which is drawn just before them and counts as theirs."""
    labels = []
    for before, mark in zip([None, *page.marks], page.marks, strict=False):
        if isinstance(mark, Text) and mark.text.strip():
            box = mark.box
            if mark.colour == WHITE and isinstance(before, Stroke):
                box = before.box
            labels.append((mark.text, around(box.centre, box.width - 0.05, box.height - 0.05)))
    return [(a, b) for (a, one), (b, other) in combinations(labels, 2) if one.overlaps(other)]


@pytest.mark.parametrize("options", CASES, ids=str)
def test_no_labels_overlap_on_any_kind_of_page(options):
    layout, study, sheet = drawn(options)
    (report,) = report_pages(
        layout.setup,
        study.circuit.game,
        [study.debrief.lap],
        [()],
        (),
        facts=layout.setup.words("table.rank"),
    )
    pages = (*sheet.pages, *sheet.log_pages, *sheet.key_pages, report)
    assert [pair for page in pages for pair in overlaps(page)] == []


@pytest.mark.parametrize("seed", [6, 9, 33])
def test_no_number_of_the_key_lies_on_the_chequers(seed):
    layout = layout_of(seed=f"chequers{seed}", paper="a4", key=True)
    marks = drawn_heat(layout).key_pages[0].marks
    dashed = (mark for mark in marks if isinstance(mark, Stroke) and len(mark.dash) == 1)
    chequers = next(mark for mark in dashed if mark.dash[0] == mark.width)
    area = shapely.MultiLineString([[(p.real, p.imag) for p in row] for row in chequers.paths])
    area = area.buffer(chequers.width / 2, cap_style="flat")
    numbers = (mark for mark in marks if isinstance(mark, Text) and mark.text.isdecimal())
    assert [number.text for number in numbers if outline(number.box).intersects(area)] == []


@pytest.mark.parametrize("options", CASES, ids=str)
def test_the_key_numbers_every_move_and_fills_its_page(options):
    layout, study, sheet = drawn(options)
    texts = [mark for mark in sheet.key_pages[0].marks if isinstance(mark, Text)]
    table = min(
        text.box.top for text in texts if text.text == layout.setup.words.text("table.turn")
    )
    moves = {str(n + 1) for n in range(study.debrief.lap.turns)}
    on_board = {t.text for t in texts if t.box.bottom < table and t.colour == (0,)}
    assert moves <= on_board
    paper = layout.setup.paper
    foot = paper.height - 8 - 8 * paper.scale
    assert max(t.box.bottom for t in texts if t.box.bottom < foot) > foot - 0.06 * paper.height
