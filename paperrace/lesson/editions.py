"""Every wording of the built-in card: under any rules, in any language, and of earlier releases."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from paperrace.formats.text import one_line
from paperrace.game.rules import CHANGES, MOST_LAPS, RULE_SETS, Rules
from paperrace.house_rules import ruled
from paperrace.language import LANGUAGES, tables
from paperrace.lesson.rule_card import PLAIN, Ground, paragraphs_of, rule_card

_BANDS = ("", "_young", "_older")


class Paragraph(NamedTuple):
    text: str
    meaning: str  # today's English for it


# The rules or the questions of one built-in card, by topic. A question's topic is its place.
Edition = dict[str, Paragraph]


def rules_edition(rules: Rules, lang: str, ground: Ground) -> Edition:
    """Return the built-in rules of a sheet."""
    english = paragraphs_of(rules, "en", ground)
    texts = paragraphs_of(rules, lang, ground)
    return {topic: Paragraph(text, english[topic]) for topic, text in texts.items()}


def questions_edition(rules: Rules, lang: str, band: str) -> Edition:
    """Return the built-in questions of a sheet."""
    english = rule_card(rules, "en", band=band).questions.items
    texts = rule_card(rules, lang, band=band).questions.items
    return {str(n): Paragraph(text, english[n]) for n, text in enumerate(texts)}


@cache
def all_rules() -> list[Edition]:
    """Return every edition of the rules, as a card's reader gives its texts."""
    editions = [
        rules_edition(rules, lang, ground)
        for rules, lang, ground in product(_every_ruling(), LANGUAGES, _every_ground())
    ]
    for card in tables("earlier_cards")["cards"]:
        if "rules" in card:
            today = rules_edition(RULE_SETS[card["rule_set"]], "en", PLAIN)
            editions.append(_worded(today, card["rules"]))
    return _as_read(editions)


@cache
def all_questions() -> list[Edition]:
    """Return every edition of the questions, as a card's reader gives its texts."""
    editions = [
        questions_edition(rules, lang, band)
        for rules, lang, band in product(RULE_SETS.values(), LANGUAGES, _BANDS)
    ]
    for card in tables("earlier_cards")["cards"]:
        today = questions_edition(RULE_SETS[card["rule_set"]], "en", "")
        editions.append(_worded(today, card["questions"]))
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


def _worded(edition: Edition, texts: Sequence[str]) -> Edition:
    """Return an edition that means the same in other words."""
    pairs = zip(edition.items(), texts, strict=True)
    return {topic: Paragraph(text, paragraph.meaning) for (topic, paragraph), text in pairs}


def _as_read(editions: Sequence[Edition]) -> list[Edition]:
    """Return the editions with plain spaces, and without invisible marks."""
    plain = cache(one_line)  # Thousands of editions share a few hundred texts.
    return [_worded(edition, [plain(text) for text, _ in edition.values()]) for edition in editions]
