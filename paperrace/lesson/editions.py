"""Every wording of the built-in card: under any rules, in any language, and of earlier releases."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from paperrace.formats.text import one_line
from paperrace.game.rules import CHANGES, MOST_LAPS, RULE_SETS, Rules
from paperrace.house_rules import ruled
from paperrace.language import LANGUAGES, tables
from paperrace.lesson.rule_card import (
    PLAIN,
    Ground,
    Wording,
    paragraphs_of,
    questions_of,
    rule_card,
    wording_in,
)

_BANDS = ("", "_young", "_older")


class Paragraph(NamedTuple):
    text: str
    meaning: str  # today's English for it


# The rules or the questions of one built-in card, by topic. A question's topic is its place.
Edition = dict[str, Paragraph]


def rules_edition(rules: Rules, wording: Wording, ground: Ground) -> Edition:
    """Return the built-in rules of a sheet."""
    return _rules_worded(rules, ground, paragraphs_of(rules, wording, ground))


def questions_edition(rules: Rules, wording: Wording, band: str) -> Edition:
    """Return the built-in questions of a sheet."""
    return _questions_worded(rules, band, questions_of(rules, wording, band))


@cache
def all_rules() -> list[Edition]:
    """Return every edition of the rules, as a card's reader gives its texts."""
    editions = [
        rules_edition(rules, wording, ground)
        for rules, wording, ground in product(_every_ruling(), _every_wording(), _every_ground())
    ]
    for card in tables("earlier_cards")["cards"]:
        editions.append(_rules_worded(RULE_SETS[card["rule_set"]], PLAIN, card["rules"]))
    return _as_read(editions)


@cache
def all_questions() -> list[Edition]:
    """Return every edition of the questions, as a card's reader gives its texts."""
    editions = [
        questions_edition(rules, wording, band)
        for rules, wording, band in product(RULE_SETS.values(), _every_wording(), _BANDS)
    ]
    for card in tables("earlier_cards")["cards"]:
        editions.append(_questions_worded(RULE_SETS[card["rule_set"]], "", card["questions"]))
    return _as_read(editions)


@cache
def all_headings() -> frozenset[str]:
    """Return every built-in title and heading."""
    cards = [rule_card(*pair) for pair in product(RULE_SETS.values(), LANGUAGES)]
    return frozenset(
        one_line(text)
        for card in cards
        for text in (card.title, card.rules.heading, card.questions.heading)
    )


def _every_wording() -> list[Wording]:
    return [*map(wording_in, LANGUAGES), *tables("earlier_cards")["wordings"]]


def _every_ruling() -> list[Rules]:
    mixes = product(RULE_SETS.values(), ("out", "restart"), CHANGES, range(1, MOST_LAPS + 1))
    rulings = (
        ruled(rules, {"crash": crash, "choices": choices, "laps": laps})
        for rules, crash, choices, laps in mixes
    )
    return list(dict.fromkeys(rulings))


def _every_ground() -> Iterator[Ground]:
    for flags in product((False, True), repeat=len(Ground._fields)):
        ground = Ground(*flags)
        if ground.gated or not ground.crossing:
            yield ground


def _rules_worded(rules: Rules, ground: Ground, texts: Mapping[str, str]) -> Edition:
    meanings = _meanings(rules, ground)
    return {topic: Paragraph(text, meanings[topic]) for topic, text in texts.items()}


@cache
def _meanings(rules: Rules, ground: Ground) -> dict[str, str]:
    return paragraphs_of(rules, wording_in("en"), ground)


def _questions_worded(rules: Rules, band: str, texts: Sequence[str]) -> Edition:
    meanings = questions_of(rules, wording_in("en"), band)
    return {str(n): Paragraph(text, meanings[n]) for n, text in enumerate(texts)}


def _as_read(editions: Sequence[Edition]) -> list[Edition]:
    """Return the editions with plain spaces, and without invisible marks."""
    plain = cache(one_line)  # Thousands of editions share a few hundred texts.
    return [
        {topic: Paragraph(plain(text), meaning) for topic, (text, meaning) in edition.items()}
        for edition in editions
    ]
