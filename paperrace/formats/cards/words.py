"""What a card's headings and labels announce, in any of our languages.

A *topic* is a key of the table `card` in `words.toml`, such as "rules", "answers" or "hint".
"""

import re
from functools import cache, lru_cache

from paperrace.formats.text import folded, mentions
from paperrace.language import in_any_language

LONGEST_LABEL = 60  # characters
LONGEST_HEADING = 200  # characters that are looked at
QUESTION_MARK = re.compile("[?؟？]")
_GREEK_WORD = re.compile("[\u0386-\u03ce]{3}")  # One letter alone is mathematics.
_TAG = re.compile(r"</?\w{1,9}>")
_LABEL_TOPICS = ("answer", "answers", "teacher", "label", "short", "notes", "questions")


@cache
def phrases(*topics: str) -> frozenset[str]:
    """The folded phrases of these topics, in all languages."""
    return frozenset(
        folded(phrase) for topic in topics for phrase in in_any_language(f"card.{topic}")
    )


@cache
def _label_words() -> frozenset[str]:
    return frozenset(word for phrase in phrases(*_LABEL_TOPICS) for word in phrase.split())


def is_question(text: str) -> bool:
    """Whether a text ends in a question mark. After Greek words, that is a semicolon."""
    text = text.rstrip('*_ "”»')
    if text.endswith((";", "\u037e")):
        return _GREEK_WORD.search(text) is not None
    return text.endswith(("?", "؟", "？"))


@lru_cache(maxsize=64)
def _bare_words(text: str) -> str:
    """The folded words, without numbers and without the likes of "your answer"."""
    words = folded(_TAG.sub("", text[:LONGEST_HEADING]))
    words = " ".join(re.sub(r"\d+", " ", words).split())
    longest_first = sorted(phrases("to_pupils"), key=lambda phrase: (-len(phrase), phrase))
    for phrase in longest_first:
        words = f" {words} ".replace(f" {phrase} ", " - ").strip()
    return words


def speaks_of(text: str, *topics: str) -> bool:
    """Whether a text holds a phrase of one of these topics."""
    return mentions(_bare_words(text), phrases(*topics))


def is_answer_label(text: str, *, allow_short: bool = False) -> bool:
    """Whether it says "Model answer 2" or the like, and no more. If `allow_short`, "A" will do."""
    if len(text) > LONGEST_LABEL:
        return False
    words = folded(re.sub(r"\d+", " ", _TAG.sub("", text))).split()
    if not _label_words().issuperset(words):
        return False
    if speaks_of(text, "answer", "answers", "teacher"):
        return True
    return allow_short and _bare_words(text) in phrases("short")


def kind_of(heading: str) -> str | None:
    """What a heading announces: "answers", "notes", "questions", "rules", or nothing we know."""
    words = _bare_words(heading)
    if speaks_of(heading, "answer", "answers", "teacher"):
        return "answers"
    if len(words) > 2 and words in phrases("short"):  # "Key", but not "A"
        return "answers"
    # "Rules and notes" are rules, and "Notes on the rules" are notes.
    if _first_mention(words, "notes") < _first_mention(words, "questions", "rules"):
        return "notes"
    for kind in ("questions", "rules"):
        if mentions(folded(heading[:LONGEST_HEADING]), phrases(kind)):
            return kind
    return None


def _first_mention(words: str, *topics: str) -> int:
    """Where the first phrase of these topics begins, or the end if there is none."""
    places = (f" {words} ".find(f" {phrase} ") for phrase in phrases(*topics))
    return min((place for place in places if place >= 0), default=len(words))
