"""The move log, as a teacher cuts it up and a driver fills it in."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import printouts
import pytest
import shapely
import shapely.affinity
from making import layout_of, pdf_of, race_of

from paperrace.language import LANGUAGES
from paperrace.pages.log import log_pages
from paperrace.printing.layout import Layout
from paperrace.printing.races import heat_of
from paperrace.sets.content import Roster

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal")


@cache
def one_race(rules):
    house = {"crash": "restart"} if rules == "classic" else {}
    layout = layout_of(seed="log", players=8, rules=rules, **house)
    return layout, heat_of(layout, Roster(()), race_of(layout))


def print_log(drivers, rules="classic", age=12, names=NAMES, **look):
    """Write log.pdf, and return its layout and its heat."""
    layout, heat = one_race(rules)
    layout = Layout(replace(layout.spec, age=age), replace(layout.look, **look))
    course = replace(heat.course, pars=heat.course.pars[:drivers])
    heat = replace(heat, course=course, names=names, number=12)
    Path("log.pdf").write_bytes(pdf_of(layout, log_pages(layout.setup, heat)))
    return layout, heat


def cut_up(paper):
    """The phrases of each piece that has any, front and back, after cutting along the dashes."""
    pieces = [shapely.box(0, 0, paper.width, paper.height)]
    for stroke in printouts.strokes("log.pdf"):
        line = shapely.LineString(stroke.points)
        if line.length > 0.9 * paper.width and stroke.width == pytest.approx(0.25, abs=0.01):
            blade = shapely.affinity.scale(line, 2, 2).buffer(1)
            pieces = [part for piece in pieces for part in shapely.get_parts(piece - blade)]
    phrases = printouts.phrases("log.pdf")
    if len(printouts.texts("log.pdf")) > 1:
        for phrase in printouts.phrases("log.pdf", 1):
            seen_through = shapely.affinity.scale(phrase.box, -1, 1, origin=(paper.width / 2, 0))
            phrases.append(phrase._replace(box=seen_through))
    strips = [[phrase for phrase in phrases if piece.contains(phrase.box)] for piece in pieces]
    assert sum(map(len, strips)) == len(phrases), "a cut goes through some words"
    return [strip for strip in strips if strip]


def has_rows_to_write_in(strip):
    """Whether the numbers 0 to 4 stand one under another, a pencil's height apart."""
    places = [[p.box.centroid for p in strip if p.text.strip() == n] for n in "01234"]
    steps_of_columns = (list(pairwise(column)) for column in product(*places))
    return any(
        all(abs(upper.x - lower.x) < 1 and upper.y - lower.y > 5.2 for upper, lower in steps)
        for steps in steps_of_columns
    )


def check_strips(drivers, **options):
    layout, heat = print_log(drivers, **options)
    assert len(printouts.texts("log.pdf")) <= 2
    assert printouts.flaws("log.pdf") == []
    owners = []
    for strip in cut_up(layout.paper):
        texts = [phrase.text.strip() for phrase in strip]
        (owner,) = set(texts) & set(NAMES)
        owners.append(owner)
        assert heat.code in texts
        assert set(heat.course.track.name.split()) <= set(" ".join(texts).split())
        assert has_rows_to_write_in(strip)
    assert sorted(owners) == list(NAMES[:drivers])


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("drivers", range(1, 9))
def test_each_driver_cuts_off_a_strip_that_is_all_their_own(run, drivers, large_print):
    paper, notation = list(product(("a4", "letter"), ("pair", "column")))[drivers % 4 - 1]
    check_strips(drivers, large_print=large_print, paper=paper, notation=notation)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_smallest_strips_hold_the_longest_words(run, lang):
    for rules, age in (("classic", 16), ("vector", 12), ("vector", 8)):
        check_strips(8, rules=rules, age=age, lang=lang, large_print=True, paper="letter")


@pytest.mark.parametrize(("drivers", "large_print"), [(4, False), (8, False), (2, True), (8, True)])
@pytest.mark.parametrize("lang", ["en", "uk"])
def test_a_long_name_is_printed_whole(run, drivers, large_print, lang):
    name = "Maximiliana Oluwadamilola Featherstonehaugh de la Cruz"
    layout, _ = print_log(
        drivers, names=(name,), large_print=large_print, lang=lang, paper="letter"
    )
    assert set(name.split()) <= set(printouts.texts("log.pdf")[0].split())
    assert printouts.flaws("log.pdf") == []
    assert all(map(has_rows_to_write_in, cut_up(layout.paper)))


def test_the_worked_row_follows_from_the_one_before(run):
    print_log(1)
    (text,) = printouts.texts("log.pdf")
    pairs = re.findall(r"\((-?\d+), (-?\d+)\)", text.replace("−", "-").split("Turn")[1])
    before, move, start, end, change = (complex(int(x), int(y)) for x, y in pairs)
    assert (start + move, before + change) == (end, move)
    assert text.count(f"{abs(move):.1f}") == 2


@pytest.mark.parametrize(("drivers", "age", "plots"), [(4, 12, 4), (8, 12, 8), (4, 8, 0)])
def test_those_who_work_out_speeds_get_totals_and_a_plot(run, drivers, age, plots):
    print_log(drivers, age=age, paper="letter")
    text = " ".join(printouts.texts("log.pdf"))
    assert text.count("Plot your speed") == text.count("Average speed") == plots


@pytest.mark.parametrize("options", ["", "--duplex", "--large-print --players 8"])
def test_the_log_is_one_more_piece_of_paper_for_each_sheet(run, options):
    pack = f"pack --count 2 --seed log --no-key --jobs 1 {options} --json"
    plain, logged = run(f"{pack} -o a.pdf").json, run(f"{pack} --log -o b.pdf").json
    assert logged["pieces"] == plain["pieces"] + 2
    has_log = ["e.g." in page or "In row 0" in page for page in printouts.texts("b.pdf")]
    assert has_log.index(True) == plain["pages"]
