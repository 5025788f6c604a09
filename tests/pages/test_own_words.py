"""A teacher's cards, titles and fonts."""

import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import printouts
import pymupdf_fonts
import pypdf
import pytest
from courses import RULES, file
from making import output_of

from paperrace.formats.cards import Answer, parse_card
from paperrace.game.rules import RULE_SETS
from paperrace.language import LANGUAGES
from paperrace.lesson.rule_card import Ground, rule_card
from paperrace.render import rich_text as texts
from paperrace.render.fonts import built_in, fonts_with
from paperrace.sets.proving import study

QUICK = "make --track first-oval -o a.pdf"
CARDS = Path(__file__).parents[1] / "data/cards"
EXPECTED = json.loads((CARDS / "expected.json").read_text("utf-8"))


def test_words_and_style_never_change_the_track(run):
    Path("card.md").write_text("# Ours\n\n## Rules\n" + "1. Go on and on.\n" * 90)
    plain = run("make --seed s --json").json
    study.cache_clear()
    dressed = run("make --seed s --lang fr --style colour --template card.md --title T --json").json
    assert plain["sheets"][0]["track"] == dressed["sheets"][0]["track"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_written_out_card_prints_as_the_built_in_one(run, lang, rules):
    """It goes on a sheet in another language, where a part that was not known would show."""
    run(f"template --lang {lang} --rules {rules} -o card.md")
    written = rule_card(RULE_SETS[rules], lang)
    assert parse_card(file(Path("card.md"))).markdown().split() == written.markdown().split()
    other = "de" if lang == "en" else "en"
    assert run(f"{QUICK} --lang {other} --template card.md").err == ""
    card, printed = rule_card(RULE_SETS["classic"], other), " ".join(printouts.texts("a.pdf"))
    parts = (card.title, card.questions.heading, *card.questions.items, card.rules.items[0])
    assert [p for p in parts if " ".join(p.replace("**", "").split()) not in printed] == []


def test_a_long_card_goes_on_to_further_pages_whole(run):
    rules = [f"Rule{n} says that a careful driver always looks ahead." for n in range(150)]
    Path("card.md").write_text("## Rules\n" + "".join(f"- {rule}\n" for rule in rules))
    assert "second page" in run(f"{QUICK} --template card.md").err
    pages = printouts.texts("a.pdf")
    assert "Continued" in pages[0]
    assert re.findall(r"Rule(\d+)", " ".join(pages)) == [str(n) for n in range(150)]
    assert "Talk about it" in pages[-1]
    assert printouts.flaws("a.pdf") == []


@pytest.mark.parametrize("name", EXPECTED)
def test_answers_are_in_the_key_and_not_on_the_sheet(run, name):
    told = run(f"{QUICK} --key --template", str(CARDS / name)).err
    sheet, key = (" ".join(printouts.texts(file)) for file in ("a.pdf", "a-key.pdf"))
    pdf = pypdf.PdfReader("a.pdf")
    unprinted = repr((dict(pdf.attachments), pdf.metadata, pdf.outline, pdf.xmp_metadata))
    assert all(words in sheet for words in EXPECTED[name]["on_the_sheet"])
    for words in EXPECTED[name]["not_on_the_sheet"]:
        assert (words in sheet, "in the key" in told) == (False, True)
        assert f"Where did you brake? {words}" in key
        assert words not in unprinted
    assert "The answers follow" not in key
    assert printouts.flaws("a-key.pdf") == []


@pytest.mark.parametrize(
    "command", ["make --track first-oval", "blank", "pack --count 1 --track first-oval --no-key"]
)
def test_without_a_key_the_teacher_hears_how_to_get_one(run, command):
    assert "--key" in run(f"{command} -o a.pdf --template", str(CARDS / "bold-answers.md")).err
    assert "hairpin" not in " ".join(printouts.texts("a.pdf"))


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_many_answers_go_on_to_further_pages_whole(run, lang):
    pairs = (f"- Why {n}? Answer: Reply{n} {'goes on ' * 20}\n" for n in range(60))
    Path("card.md").write_text("## Questions\n" + "".join(pairs))
    run(f"{QUICK} --key --lang {lang} --template card.md")
    found = re.findall(r"Reply(\d+)", " ".join(printouts.texts("a-key.pdf")[1:]))
    assert sorted(map(int, found)) == list(range(60))
    assert lang == "ar" or "The answers follow" in printouts.texts("a-key.pdf")[0]
    assert printouts.flaws("a-key.pdf") == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_card_is_saved_with_its_answers_and_its_other_parts(lang):
    def saved(card):
        return output_of("template", {"template": card}, lang=lang).files["output"]

    text = "## Rules\n- Go.\n## Questions\n- Why? A: So.\n\nAnd so.\n- Who?\n## Homework\nRead."
    once = saved(file(text))
    card = parse_card(once)
    assert (card.questions.items, card.answers) == (("Why?", "Who?"), (Answer(1, "So. And so."),))
    assert [part.items for part in card.left_out] == [("Read.",)]
    assert saved(once).data == once.data


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_built_in_words_are_taken_for_answers(lang):
    for rules, band in product(RULE_SETS.values(), ("", "_young", "_older")):
        card = rule_card(replace(rules, laps=2), lang, Ground(True, True, True), band)
        read = parse_card(file(card.markdown()))
        assert read.markdown().split() == card.markdown().split()
        assert (read.answers, read.doubts) == ((), ())


def test_a_title_prints_as_typed(run):
    title = "<b>R&D</b> {n} **7b** (a\\b) 100%"
    assert run(QUICK, "--title", title).err == ""
    assert printouts.texts("a.pdf")[0].startswith(title)


def test_the_longest_title_fits(run):
    run(QUICK, "--title", "Wide words " * 18)
    assert printouts.flaws("a.pdf") == []


@pytest.mark.parametrize("title", ["Αγώνας", "Гонка", "سباق", "מרוץ", "दौड़ क्षेत्र", "สนามแข่ง"])
def test_a_title_in_any_of_our_scripts_has_its_glyphs(run, title):
    assert run(QUICK, "--title", title) == run(QUICK)
    fonts = fonts_with(None)
    numbers = [g.number for r in fonts.runs(title, True, False) for g in fonts.glyphs(r)]
    assert len(numbers) >= 4
    assert all(numbers)


def test_letters_join_and_reorder():
    def glyphs(text, backward=False):
        return [
            g.number for run in fonts_with(None).runs(text, False, backward) for g in run.glyphs
        ]

    assert len(set(glyphs("ببب", True))) == 3  # first, middle and last forms
    assert glyphs("कि")[1] == glyphs("क")[0]  # the vowel is seen first
    seen = texts.pieces(fonts_with(None), texts.rich("כיתה 12 abc"), True)
    assert [run.text.strip() for run in seen if run.text.strip()] == ["abc", "12", "כיתה"]


def test_joined_letters_are_measured_as_they_are_set():
    fonts, text = fonts_with(None), "متى بدأت بالفرملة قبل المنعطف"
    assert fonts.width(text) == pytest.approx(
        sum(run.width for run in fonts.runs(text, False, True))
    )


def test_digits_after_arabic_letters_and_brackets_take_their_places():
    def seen(text):
        return [run.text.strip() for run in texts.pieces(fonts_with(None), texts.rich(text), True)]

    assert seen("صف 7-2")[:3] == ["2", "-", "7"]  # rule W2 of UAX 9
    assert seen("כיתה abc (def)")[0] == "abc (def)"  # rule N0


def test_a_vector_reads_left_to_right_in_any_script():
    seen = texts.pieces(fonts_with(None), texts.rich("למשל (2, -1) או"), True)
    assert "(2, -1)" in [run.text for run in seen]


def test_a_missing_glyph_is_named_and_a_font_supplies_it(run):
    warning = run(QUICK, "--title", "Dots ⠿⠛").err
    assert "Dots ⠿⠛" in warning
    assert "--font" in warning
    Path("extra.ttf").write_bytes(pymupdf_fonts.myfont("cascadia"))
    assert run(f"{QUICK} --font extra.ttf", "--title", "Dots ⠿⠛").err == ""
    assert b"Cascadia" in Path("a.pdf").read_bytes()
    Path("extra.ttf").write_bytes(built_in("regular"))  # The same name must not be enough.
    assert "--font" in run(f"{QUICK} --font extra.ttf", "--title", "Dots ⠿⠛").err


def with_terms(flags):
    data = pymupdf_fonts.myfont("cascadia")
    at = int.from_bytes(data[data.index(b"OS/2") :][8:12]) + 8
    return data[:at] + flags.to_bytes(2) + data[at + 2 :]


BAD_FONTS = {
    "text": b"not a font",
    "no tables": b"\0\1\0\0" + b"x" * 99,
    "no outlines": with_terms(0).replace(b"glyf", b"CFF ", 1),
    "not to be embedded": with_terms(2),
    "not to be cut down": with_terms(0x100),
}


@pytest.mark.parametrize("name", BAD_FONTS)
def test_a_broken_font_is_refused(run, name):
    Path("bad.ttf").write_bytes(BAD_FONTS[name])
    ran = run(f"{QUICK} --font bad.ttf")
    assert (ran.status, "TrueType" in ran.err) == (1, True)
