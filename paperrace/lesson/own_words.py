"""A teacher's card, fitted to a sheet.

A card is read as changes to the edition of the built-in card that it was made from, its *origin*.
The same changes are then made to the sheet's own edition. So a paragraph that was left alone
follows the sheet's rules and language, and one that was reworded, added or deleted stays so.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple, Protocol

from paperrace.formats.cards import Answer, Card, Section
from paperrace.formats.cards.words import phrases
from paperrace.formats.text import folded
from paperrace.game.rules import Rules
from paperrace.language import entry
from paperrace.lesson import editions
from paperrace.lesson.editions import Edition
from paperrace.lesson.rule_card import Ground, house_topics, rule_card, wording_in

# A text is a rewording of another if they share this many words, and this part of all their words.
FEWEST_SHARED_WORDS, LEAST_LIKENESS = 8, 0.75
_LEAD = re.compile(r"\*\*(\w+)[.:]\*\*")  # such as "**Start.**"


class Race(Protocol):
    """What the built-in words depend on, besides the language and the age."""

    @property
    def rules(self) -> Rules: ...
    @property
    def ground(self) -> Ground: ...
    @property
    def first_game(self) -> bool: ...


class FittedCard(NamedTuple):
    card: Card  # as it is printed
    misfits: tuple[str, ...]  # the teacher's paragraphs that were written for another edition
    gained_house_rules: bool


class _Item(NamedTuple):
    """A rule or a question."""

    text: str
    place: int = 0  # on the teacher's card, counted from 1; 0 if nothing there means the same
    topic: str = ""  # of the built-in paragraph that it stands for, if it does
    is_copy: bool = False  # of that paragraph, word for word
    is_misfit: bool = False
    is_on_card: bool = True  # in these words or in others


def fit_card(card: Card, race: Race, lang: str, band: str) -> FittedCard:
    """Return the built-in card of a sheet, with the changes that a teacher's card makes."""
    built_in = rule_card(race.rules, lang, race.ground, band)
    sheet_rules = editions.rules_edition(race.rules, wording_in(lang), race.ground)
    sheet_questions = editions.questions_edition(race.rules, wording_in(lang), band)
    if race.first_game:  # The worked moves take the place of the questions.
        sheet_questions = {}

    house = house_topics(race.rules, race.ground)
    rules = _unchanged(sheet_rules)
    gained_house_rules = False
    if card.rules.items:
        rules = _merge(card.rules.items, editions.all_rules(), sheet_rules, required=house)
        gained_house_rules = any(item.topic in house and not item.is_on_card for item in rules)

    questions = _unchanged(sheet_questions)
    answers = card.answers
    if card.questions.items:
        questions = _merge(card.questions.items, editions.all_questions(), sheet_questions)
        answers = _renumbered(card, questions)

    fitted = replace(
        card,
        title=_heading(card.title, built_in.title),
        rules=_section(card.rules, built_in.rules, rules, lang),
        questions=_section(card.questions, built_in.questions, questions, lang),
        answers=answers,
    )
    misfits = tuple(item.text for item in rules + questions if item.is_misfit)
    placed = {item.place for item in questions}
    if card.questions.items:
        misfits += tuple(one.text for one in card.answers if one.question not in {0, *placed})
    return FittedCard(fitted, misfits, gained_house_rules)


def _unchanged(sheet: Edition) -> list[_Item]:
    return [_Item(text, topic=topic, is_on_card=False) for topic, (text, _) in sheet.items()]


def _heading(teachers: str, built_in: str) -> str:
    if not teachers or teachers in editions.all_headings():
        return built_in
    return teachers


def _section(teachers: Section, built_in: Section, items: Sequence[_Item], lang: str) -> Section:
    """Return a section as it is printed. A bare "Rules" of another language gives way too."""
    heading = _heading(teachers.heading, built_in.heading)
    native = entry(lang, "words", "card.rules") + entry(lang, "words", "card.questions")
    if folded(heading) in phrases("rules", "questions").difference(map(folded, native)):
        heading = built_in.heading
    return Section(heading, tuple(item.text for item in items), teachers.is_numbered)


def _renumbered(card: Card, questions: Sequence[_Item]) -> tuple[Answer, ...]:
    """Return a card's answers for the printed questions. One whose question is gone quotes it."""
    places = {item.place: place for place, item in enumerate(questions, 1) if item.place}
    answers = []
    for answer in card.answers:
        if not answer.question:
            answers.append(answer)
        elif answer.question in places:
            answers.append(Answer(places[answer.question], answer.text))
        else:
            answers.append(Answer(0, f"{card.questions.items[answer.question - 1]} {answer.text}"))
    return tuple(sorted(answers, key=lambda answer: answer.question))


def _merge(
    texts: Sequence[str],
    known: Sequence[Edition],
    sheet: Edition,
    *,
    required: Collection[str] = (),
) -> list[_Item]:
    """Return a sheet's rules or questions, with the changes that the teacher's texts make.

    The `required` topics cannot be deleted.
    """
    topics = {text: topic for edition in known for topic, (text, _) in edition.items()}
    teachers = _identify(texts, topics)
    if not any(_nearest(item.text, topics) for item in teachers if item.topic):
        # It is wholly the teacher's, and takes the place of all that is built in.
        lacking = set(required) - {item.topic for item in teachers}
        return teachers + [item for item in _unchanged(sheet) if item.topic in lacking]

    origin = _origin(teachers, known, sheet)
    merged = []
    for item in teachers:
        fits = _agree(origin, sheet, item.topic)
        if not item.topic:
            merged.append(item)
        elif not item.is_copy:
            merged.append(item._replace(is_misfit=not fits))
        elif item.topic in sheet:
            # One that now means something else is no longer the card's, and has no answer there.
            merged.append(_Item(sheet[item.topic].text, item.place if fits else 0, item.topic))
    deleted = origin.keys() - {item.topic for item in teachers} - set(required)
    return _with_the_rest(merged, [item for item in _unchanged(sheet) if item.topic not in deleted])


def _identify(texts: Sequence[str], topics: dict[str, str]) -> list[_Item]:
    """Return the texts as items. `topics` has the topic of each built-in text.

    A topic goes to its copy, or else to a rewording, or else to a text with the same leading word.
    """
    leads = {_lead(text): topic for text, topic in topics.items() if _lead(text)}
    claims = (
        [topics.get(text) for text in texts],
        [topics.get(_nearest(text, topics)) for text in texts],
        [leads.get(_lead(text)) for text in texts],
    )
    found: dict[int, str] = {}
    for claimed in claims:
        for n, topic in enumerate(claimed):
            if topic and n not in found and topic not in found.values():
                found[n] = topic
    return [
        _Item(text, n + 1, found[n], is_copy=text in topics) if n in found else _Item(text, n + 1)
        for n, text in enumerate(texts)
    ]


def _origin(teachers: Sequence[_Item], known: Sequence[Edition], sheet: Edition) -> Edition:
    """Return the edition that the fewest changes turn into the teacher's items."""
    texts = {item.topic: item.text for item in teachers if item.topic}
    likeness = cache(_likeness)

    def nearness(edition: Edition) -> tuple[float, int, int]:
        kept = [topic for topic in edition if topic in texts]
        alike = sum(likeness(texts[topic], edition[topic].text) for topic in kept)
        deleted = len(edition) - len(kept)
        # Where the card leaves it open, it is taken to be written for this sheet.
        return alike, -deleted, sum(_agree(edition, sheet, topic) for topic in edition)

    return max(known, key=nearness)


def _agree(edition: Edition, sheet: Edition, topic: str) -> bool:
    """Return whether the sheet has a topic, and the edition says nothing else about it."""
    if topic not in sheet:
        return False
    return topic not in edition or edition[topic].meaning == sheet[topic].meaning


def _with_the_rest(items: Sequence[_Item], built_in: Sequence[_Item]) -> list[_Item]:
    """Return the items with the built-in ones that they lack, each before its successor."""
    merged = list(items)
    position = len(merged)
    for item in reversed(built_in):
        topics = [other.topic for other in merged]
        if item.topic in topics:
            position = topics.index(item.topic)
        else:
            merged.insert(position, item)
    return merged


def _nearest(text: str, built_in: Collection[str]) -> str:
    """Return the built-in text of which a text is a copy or a rewording, or "" if there is none."""
    if text in built_in:
        return text
    reworded = [other for other in built_in if _is_rewording(_words(text), _words(other))]
    return max(reworded, key=lambda other: _likeness(text, other), default="")


def _likeness(text: str, built_in: str) -> float:
    """Return how much of a built-in text another has kept, from 0 to 1."""
    words, built_in_words = _words(text), _words(built_in)
    # Any two texts share a few words by chance, but a number such as that of the laps is telling.
    shares_number = any(word.isdigit() for word in words & built_in_words)
    if text == built_in or shares_number or _is_rewording(words, built_in_words):
        return _shared_part(words, built_in_words)
    return 0


def _is_rewording(words: frozenset[str], others: frozenset[str]) -> bool:
    if len(words & others) < FEWEST_SHARED_WORDS:
        return False
    return _shared_part(words, others) >= LEAST_LIKENESS


def _shared_part(words: frozenset[str], others: frozenset[str]) -> float:
    return 2 * len(words & others) / (len(words) + len(others))


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    return frozenset(folded(text).split())


def _lead(text: str) -> str:
    """Return the word that heads a paragraph, or "" if none does."""
    lead = _LEAD.match(text)
    return folded(lead[1]) if lead else ""
