"""The order of mixed left-to-right and right-to-left text."""

import random
import re

import bidi
import pytest

from paperrace.render.direction import stretches

WORDS = ["سباق", "المُنْعَطَف", "כיתה", "abc", "7-2", "3.5", "50%", "١٢", "\U000e0031", *"()[]:،    "]


def parts_as_seen(line, backward):
    return [(line[part.start : part.stop], part.backward) for part in stretches(line, backward)]


def turned_round(text):
    """From the right, with each vowel mark after its letter, and with brackets mirrored."""
    letters = re.findall(".[\u064b-\u0652]*", text)
    return "".join(reversed(letters)).translate(str.maketrans("()[]", ")(]["))


@pytest.mark.parametrize("backward", [False, True])
def test_the_stretches_make_up_the_line_as_the_unicode_algorithm_shows_it(backward):
    chance = random.Random(1)
    for _ in range(300):
        line = "".join(chance.choices(WORDS, k=chance.randint(1, 12))) + chance.choice(WORDS[:8])
        seen = "".join(
            turned_round(text) if turned else text for text, turned in parts_as_seen(line, backward)
        )
        assert seen == bidi.get_display(line, base_dir="R" if backward else "L")


def test_a_stretch_is_as_long_as_it_can_be_and_a_lone_character_has_its_direction():
    assert parts_as_seen("Group ב", False) == [("Group ", False), ("ב", True)]
    assert parts_as_seen("כיתה B!", True) == [("!", True), ("B", False), ("כיתה ", True)]
    assert parts_as_seen("", True) == []
