"""No label covers another, or a badge, and the key fills its page."""

from itertools import combinations

import pytest

from paperrace import Options
from paperrace.jobs.plan import sheet_plan
from paperrace.jobs.sheet import Group, draw_sheet, study_of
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
    plan, _ = sheet_plan(Options(key=True, log=True, exercises=True, **options), {})
    group = Group("pages", options.get("players"), options.get("difficulty"))
    return plan, study_of(plan, group)[0], draw_sheet(plan, group, lambda page: page)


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
    plan, study, sheet = drawn(options)
    (report,) = report_pages(plan.setup, study.circuit.game, [study.debrief.lap], [()], ())
    assert [pair for p in (*sheet.pages, *sheet.key_pages, report) for pair in overlaps(p)] == []


@pytest.mark.parametrize("options", CASES, ids=str)
def test_the_key_numbers_every_move_and_fills_its_page(options):
    plan, study, sheet = drawn(options)
    texts = [mark for mark in sheet.key_pages[0].marks if isinstance(mark, Text)]
    table = min(text.box.top for text in texts if text.text == plan.setup.words.text("table.turn"))
    moves = {str(n + 1) for n in range(study.debrief.lap.turns)}
    on_board = {t.text for t in texts if t.box.bottom < table and t.colour == (0,)}
    assert moves <= on_board
    paper = plan.setup.paper
    foot = paper.height - 8 - 8 * paper.scale
    assert max(t.box.bottom for t in texts if t.box.bottom < foot) > foot - 0.06 * paper.height
