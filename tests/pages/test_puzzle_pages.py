from functools import cache
from pathlib import Path

import printouts
import pytest
from making import layout_of, pdf_of

from paperrace.language import LANGUAGES
from paperrace.lesson.puzzles import puzzle_set
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages


@cache
def puzzles():
    return puzzle_set(("pages",), 12, None)


def printed(*solved, **options):
    layout = layout_of(**options)
    title = " ".join(layout.setup.words.text(f"puzzles.{key}") for key in ("title", "answers"))
    frame = Frame(title, number=1, command="paperrace puzzles")
    pages = [p for own in solved for p in puzzle_pages(layout.setup, frame, puzzles(), solved=own)]
    Path("p.pdf").write_bytes(pdf_of(layout, pages))
    return printouts.texts("p.pdf")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_six_fit_a_page_in_every_language(lang):
    assert len(printed(True, lang=lang, paper="letter", age=8)) == 1
    assert printouts.flaws("p.pdf") == []
    across, _ = printouts.squared_paper("p.pdf")
    assert across[1] - across[0] > 4.6


@pytest.mark.parametrize("lang", ["de", "ar"])
def test_large_print_takes_more_pages(lang):
    options = {"large_print": True, "notation": "column", "style": "photocopy"}
    assert len(printed(True, lang=lang, paper="letter", **options)) == 3
    assert printouts.flaws("p.pdf") == []


def test_only_the_key_lists_the_moves():
    sheet, key = printed(False, True, paper="a4")
    for puzzle in puzzles():
        assert f"{len(puzzle.missing)} moves" in sheet
        listed = (f"{n} ({a}, {b})" for n, (a, b) in enumerate(puzzle.missing, 1))
        moves = " ".join(listed).replace("-", "−")
        assert moves in key
        assert moves not in sheet


def test_the_young_see_no_negative_number():
    assert not {"−", "-"} & set("".join(printed(False, True, age=8)))
