import re
from pathlib import Path

import printouts
import pytest
from courses import RULES

from paperrace.game.geometry import Move
from paperrace.game.rules import RULE_SETS
from paperrace.language import LANGUAGES, tables
from paperrace.lesson.rule_card import rule_card
from paperrace.options import OPTIONS
from paperrace.pages.parts.words import Words


def shape(words):
    """Each key, with the names that its text fills in."""
    return {
        (table, key): set(re.findall(r"\{([-@\w]+)[}:!]", str(entry)))
        for table, entries in words.items()
        for key, entry in entries.items()
        if table != "language" or key not in ("two", "few", "many")  # plurals that few have
    }


def test_the_seven_languages_are_there():
    assert set(LANGUAGES) >= {"en", "es", "fr", "de", "pt", "uk", "ar"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_word_is_missing(lang):
    for name in (path.stem for path in (Path(__file__).parents[2] / "templates/en").glob("*.toml")):
        own = {
            table: words
            for table, words in tables(lang, name).items()
            if (name, table) != ("screen", "option")
        }
        assert shape(own) == shape(tables("en", name))
    shown = {name for name, option in OPTIONS.items() if option.part != "server"} - {"jobs"}
    assert lang == "en" or set(tables(lang, "screen")["option"]) == shown
    for rules in RULE_SETS.values():
        card, english = rule_card(rules, lang), rule_card(rules, "en")
        assert card.title
        assert (len(card.rules.items), len(card.questions.items)) == (len(english.rules.items), 3)


def test_plurals_decimal_marks_and_pairs_follow_the_language():
    english, german = Words("en", "pair"), Words("de", "pair")
    assert [english.text("sheet.minutes", n=n) for n in (1, 2)] == [
        *("about 1 minute", "about 2 minutes")
    ]
    assert (english.value(2.25).text, german.value(2.25).text) == ("2.3", "2,3")
    ukrainian = Words("uk", "pair")
    assert len({ukrainian.text("sheet.par", n=n).replace(str(n), "") for n in (21, 22, 25)}) == 3
    assert german.value(Move(2, -1)).text == "(2|−1)"
    assert Words("de", "column").value(Move(2, -1)).under == "−1"


EXTREMES = [
    "--paper a4",
    "--paper letter --players 8 --width 3 --square 4 --notation column",
    "--paper a3 --players 1 --width 7 --square 10",
]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("options", EXTREMES)
def test_every_page_fits(run, lang, rules, options):
    common = f"{options} --lang {lang} --rules {rules} --json"
    made = run(f"make --seed fit --key --log --exercises -o a.pdf {common}").json
    blank = run(f"blank -o b.pdf {re.sub(r'--width .', '', common)}").json
    assert [notice for notice in made["notices"] + blank["notices"] if "page" in notice] == []
    # The key; for several drivers, the marking table; the scheme, which column vectors double.
    players = len(made["sheets"][0]["par"])
    assert made["key_pages"] == {1: 2, 4: 3, 8: 4}[players]
    # The sheet, the log, whose eight strips need their backs, and the exercises.
    assert made["pages"] == {1: 2, 4: 2, 8: 3}[players] + players
    for name in ("a.pdf", "a-key.pdf", "b.pdf"):
        assert printouts.flaws(name) == [], name
