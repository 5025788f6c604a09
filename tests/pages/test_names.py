"""Names and titles that are long, or in other scripts, on every kind of page."""

import re
from pathlib import Path

import printouts
import pytest

from paperrace.render import rich_text
from paperrace.render.fonts import fonts_with
from paperrace.render.marks import POINT
from paperrace.render.stand_ins import GAP, LINE, printable

UNPRINTABLE = ("রাহুল দাস", "ச. முருகன்", "李明", "王芳", "김민준")
LONG = "Oluwadamilola Featherstonehaugh-Cholmondeley"
PACK = "pack --class-list class.txt --seed names --log --exercises --seating seats.pdf --jobs 1"


def all_text(path):
    return " ".join(printouts.texts(path))


def test_a_name_that_no_font_has_is_a_line_with_the_label_that_a_note_gives(run):
    Path("class.txt").write_text("\n".join(UNPRINTABLE), encoding="utf-8")
    notes = run(f"{PACK} -o a.pdf").err
    assert notes.count("--font") == 1
    labels = dict(re.findall(r'"(.+)" is printed as "_+ (\w+)"', notes))
    assert tuple(labels) == UNPRINTABLE
    assert len(set(labels.values())) == len(UNPRINTABLE)
    # The pupils have a sheet, a log and exercises; the teacher an overview and a marking table.
    for path, times in (("a.pdf", 3), ("a-key.pdf", 2), ("seats.pdf", 1)):
        text = all_text(path)
        assert not fonts_with(None).missing(text)
        assert {text.count(f"{LINE} {label}") for label in labels.values()} == {times}


@pytest.mark.parametrize(
    ("text", "shown"),
    [("Ana 🌸", f"Ana {GAP}"), ("Sa\ua7c1a", f"Sa{GAP}a"), ("Zoë O’Neil", "Zoë O’Neil")],
)
def test_a_sign_or_one_letter_leaves_a_short_gap(text, shown):
    assert printable(fonts_with(None), text) == shown


def test_a_long_name_keeps_its_words_whole_in_large_print(run):
    Path("class.txt").write_text(f"{LONG}\nVenkatanarasimharaju\n", encoding="utf-8")
    run(f"{PACK} --large-print --paper letter -o a.pdf")
    for path, times in (("a.pdf", 3), ("a-key.pdf", 2), ("seats.pdf", 1)):
        text = all_text(path)
        words = [*re.split("[ -]", LONG), "Venkatanarasimharaju"]
        (count,) = {text.count(word) for word in words}
        assert count >= times
        assert printouts.flaws(path) == []


def test_a_word_that_is_too_long_breaks_at_its_hyphen():
    fonts = fonts_with(None)
    room = fonts.width("Featherstonehaugh-Chol") * 10 * POINT
    lines = rich_text.wrap(fonts, rich_text.rich(LONG), 10, room)
    assert list(map(rich_text.plain, lines)) == LONG.replace("-", "- ").split()


@pytest.mark.parametrize("title", ["سباق في حي جميل", "سباق في حي جميل " * 9, "สนามแข่งผู้ใหญ่"])
def test_a_tall_script_keeps_clear_of_the_lines_under_it(run, title):
    run("make --track camel --lang es --paper a4 -o a.pdf --title", title.strip())
    phrases = printouts.phrases("a.pdf")
    of_title = [phrase for phrase in phrases if phrase.size > 11 and not phrase.text.isascii()]
    under = [phrase for phrase in phrases if phrase.size < 10]
    assert min(one.box.distance(other.box) for one in of_title for other in under) > 0.5
    assert printouts.flaws("a.pdf") == []


def test_an_arabic_overview_has_each_caption_under_its_track(run):
    run("pack --count 1 --seed names --lang ar --paper a4 --jobs 1 -o a.pdf")
    walls = [stroke for stroke in printouts.strokes("a-key.pdf") if stroke.closed]
    assert min(x for wall in walls for x, _ in wall.points) > 150
