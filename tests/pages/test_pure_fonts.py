"""Windows on ARM has no HarfBuzz and an older python-bidi. Here that is simulated."""

import subprocess
import sys
from pathlib import Path

import printouts
import pymupdf_fonts
import pytest

from paperrace.render import pure_font_file
from paperrace.render.fonts import built_in

WITHOUT = """if True:
    import sys, bidi
    sys.modules["uharfbuzz"] = None
    vars(bidi).pop("get_display", None)
    from paperrace.cli import main
    main()"""


@pytest.mark.parametrize("lang", ["de", "ar"])
def test_a_sheet_reads_and_looks_as_with_harfbuzz(run, lang):
    Path("extra.ttf").write_bytes(pymupdf_fonts.myfont("cascadia"))
    words = f"make --track camel --lang {lang} --font extra.ttf --title Dots⠿ -o"
    run(words, "usual.pdf")
    subprocess.run([sys.executable, "-c", WITHOUT, *words.split(), "pure.pdf"], check=True)
    usual, pure = (printouts.texts(name)[0].split() for name in ("usual.pdf", "pure.pdf"))
    assert sorted(usual) == sorted(pure) and printouts.flaws("pure.pdf") == []
    usual, pure = (printouts.picture(name, dpi=20) / 255 for name in ("usual.pdf", "pure.pdf"))
    assert abs(usual - pure).mean() < 0.005


def test_letters_join_and_are_drawn_as_with_harfbuzz():
    font_file = pytest.importorskip("paperrace.render.font_file")
    usual, pure = (own.FontFile(built_in("regular")) for own in (font_file, pure_font_file))
    for word in ("السباق", "لا", "الأولى", "(مضمار)", "שלום"):
        one, other = ([g.number for g in own.shaped(word, True)[0]] for own in (usual, pure))
        assert one == other
        # A contour may begin at any of its points.
        curves = [
            {at for n in one for s, at in own.outline(n) if s == "Q"} for own in (usual, pure)
        ]
        assert curves[0] == curves[1] != set()
    with pytest.raises(ValueError, match="damaged"):
        pure_font_file.FontFile(built_in("regular")[:500])
