"""What a card's headings and labels announce, in any of our languages."""

import re
from functools import cache, lru_cache

from paperrace.formats.text import folded, mentions
from paperrace.language import in_any_language

LONGEST_LABEL = 60
_TAG = re.compile(r"</?\w{1,9}>")


@cache
def phrases(*kinds: str) -> frozenset[str]:
    return frozenset(folded(words) for kind in kinds for words in in_any_language(f"card.{kind}"))


@cache
def _words(*kinds: str) -> frozenset[str]:
    return frozenset(word for phrase in phrases(*kinds) for word in phrase.split())


def asks(text: str) -> bool:
    return text.rstrip('*_ "”»').endswith(("?", ";", "؟", "？"))


@lru_cache(maxsize=64)
def _bare(text: str) -> str:
    """The words, without numbers and without the likes of "your answer"."""
    words = " ".join(re.sub(r"\d+", " ", folded(_TAG.sub("", text[:200]))).split())
    for phrase in sorted(phrases("to_pupils"), key=lambda phrase: (-len(phrase), phrase)):
        words = f" {words} ".replace(f" {phrase} ", " - ").strip()
    return words


def names(text: str, *kinds: str) -> bool:
    return mentions(_bare(text), phrases(*kinds))


def is_label(text: str, *, short: bool = False) -> bool:
    """Whether it says "Model answer 2" or the like, and no more. If `short`, "A" will do."""
    if len(text) > LONGEST_LABEL:
        return False
    known = _words("answer", "answers", "teacher", "label", "short", "notes", "questions")
    if not set(folded(re.sub(r"\d+", " ", _TAG.sub("", text))).split()) <= known:
        return False
    return names(text, "answer", "answers", "teacher") or (
        short and _bare(text) in phrases("short")
    )


def kind_of(heading: str) -> str | None:
    """ "Rules and notes" are rules, and "Notes on the rules" are notes."""
    words = _bare(heading)
    if names(heading, "answer", "answers", "teacher") or (
        len(words) > 2 and words in phrases("short")
    ):
        return "answers"
    notes, shown = (
        min((at for p in own if (at := f" {words} ".find(f" {p} ")) >= 0), default=len(words))
        for own in (phrases("notes"), phrases("questions", "rules"))
    )
    if notes < shown:
        return "notes"
    return next(
        (k for k in ("questions", "rules") if mentions(folded(heading[:200]), phrases(k))), None
    )
