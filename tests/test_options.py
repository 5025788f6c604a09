import ctypes
import pickle
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest

from paperrace import OptionError, Options
from paperrace.messages import Wording
from paperrace.options import OPTIONS
from paperrace.product_list import PRODUCTS
from paperrace.region import local_paper


@pytest.mark.parametrize(
    ("typed", "length"),
    [(5, 5), ("5", 5), ("5mm", 5), ("0.5cm", 5), ("0,5cm", 5), ("1/4in", 6.35), (" 10 MM", 10)],
)
def test_a_square_may_be_typed_in_many_ways(typed, length):
    assert Options(square=typed).square == length


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": 0},
        {"players": 9},
        {"players": 2.5},
        {"width": 2},
        {"width": 10},
        {"square": "3.9"},
        {"square": "1/0in"},
        {"square": "nan"},
        {"minutes": 0},
        {"minutes": float("nan")},
        {"paper": "a5"},
        {"lang": "xx"},
        {"rules": "chess"},
        {"title": "x" * 201},
        {"sheet": 2},
    ],
    ids=str,
)
def test_a_wrong_option_is_named(wrong):
    with pytest.raises(OptionError, match=f"--{next(iter(wrong))}"):
        Options(**wrong)


def test_python_has_just_the_options_of_make():
    assert list(vars(Options())) == PRODUCTS["make"].options


def test_choices_take_any_letter_case_and_spelling():
    options = Options(paper="A4", style="Color")
    assert (options.paper, options.style) == ("a4", "colour")


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB.UTF-8", "a4"), ("C", "a4")],
)
def test_the_locale_picks_the_paper(monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert local_paper() == paper


@pytest.mark.parametrize(
    ("system", "region", "paper"),
    [
        *(("win32", "GB", "a4"), ("win32", "CA", "letter"), ("linux", "GB", "letter")),
        *(("darwin", "en_GB", "a4"), ("darwin", "en_US@rg=gbzzzz", "a4")),
        ("darwin", "zh-Hant_US", "letter"),
    ],
)
def test_a_simulated_systems_region_outranks_an_editors_lang(monkeypatch, system, region, paper):
    def locale_info(name, kind, buffer, size):
        buffer.value = region
        return len(region) + 1

    settings = Path("Library/Preferences/.GlobalPreferences.plist")
    settings.parent.mkdir(parents=True)
    settings.write_bytes(plistlib.dumps({"AppleLocale": region}, fmt=plistlib.FMT_BINARY))
    windows = SimpleNamespace(kernel32=SimpleNamespace(GetLocaleInfoEx=locale_info))
    with monkeypatch.context() as patch:
        for name, value in {"LC_ALL": "", "LC_PAPER": "", "LANG": "en_US.UTF-8"}.items():
            patch.setenv(name, value)
        patch.setattr(Path, "home", Path)
        patch.setattr(ctypes, "windll", windows, raising=False)
        patch.setattr(sys, "platform", system)
        assert local_paper() == paper


def test_values_are_read_as_meant_however_they_come():
    typed = Options(players="4", width=numpy.int64(5), key="no", log=1, minutes="9,5")
    assert typed == Options(players=4, width=5, key=False, log=True, minutes=9.5)
    with pytest.raises(OptionError, match="true or false"):
        Options(key="perhaps")


def test_an_error_names_its_option_and_each_front_end_words_it():
    class Labels(Wording):
        def option(self, name):
            return OPTIONS[name].label

    with pytest.raises(OptionError) as caught:
        Options(width=12)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.option, str(error)[:12]) == ("width", "--width must")
    assert Labels().word(error.args[0]) == "Road width must be a whole number from 3 to 9, not 12."
