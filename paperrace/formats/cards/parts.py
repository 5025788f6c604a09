"""A card's title, and its parts: the passages under each main heading."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from paperrace.formats.cards.markdown import LOWEST_HEADING, CardPassage
from paperrace.formats.cards.words import is_answer_label, is_question, kind_of, phrases, speaks_of
from paperrace.formats.text import folded


@dataclass
class CardPart:
    heading: str
    kind: str | None = None  # as `kind_of` gives it
    level: int = LOWEST_HEADING
    passages: list[CardPassage] = field(default_factory=list)


def title_and_parts(passages: Sequence[CardPassage]) -> tuple[str, list[CardPart]]:
    """The title, and the parts, of which the first is what comes before any heading.

    A subheading stays in its part, and nothing under a heading for answers leaves it.
    """
    title = ""
    parts = [CardPart("")]
    for n, passage in enumerate(passages):
        part = parts[-1]
        if not passage.is_heading:
            part.passages.append(passage)
            continue
        kind = kind_of(passage.text)
        if kind == "answers" and is_question(passage.text):
            kind = None
        if passage.level == 1 and not title and _is_title(passages, n, kind):
            title = passage.text
            # "House rules of 8C" heads the rules too, unless another heading does.
            if n == 0 and kind in ("rules", "questions") and not _has_heading(passages[1:], kind):
                part.kind = kind
        elif passage.level > part.level and _keeps_subheading(part, kind):
            part.passages.append(passage)
        else:
            parts.append(CardPart(passage.text, kind, passage.level))
    return title, parts


def _keeps_subheading(part: CardPart, kind: str | None) -> bool:
    """Whether a subheading of this kind belongs to the part."""
    if part.kind == "answers":
        return True
    if kind == "answers" and part.kind != "notes" and part.passages:
        return True
    return part.level > 1 and part.kind is not None and kind in (None, "answers")


def _has_heading(passages: Sequence[CardPassage], kind: str) -> bool:
    return any(passage.is_heading and kind_of(passage.text) == kind for passage in passages)


def _is_title(passages: Sequence[CardPassage], index: int, kind: str | None) -> bool:
    """Whether a top heading of this kind is the title.

    "House rules of 8C" is. "Rules" is not, nor is one of several top headings over their texts.
    """
    if kind is None or kind == "notes":
        return True
    if not all(passage.is_text for passage in passages[:index]):
        return False
    if kind == "answers" and index > 0:
        return False
    heading = passages[index].text
    below = passages[index + 1] if index + 1 < len(passages) else None
    if below and below.is_heading and kind_of(below.text):
        return True
    heads_text = below is not None and below.is_text
    if kind == "answers":
        if is_answer_label(heading, allow_short=True):
            return False
        return not (heads_text and speaks_of(heading, "answers"))
    if folded(heading) in phrases(kind):
        return False
    is_only_top_heading = sum(passage.level == 1 for passage in passages) == 1
    return is_only_top_heading or not heads_text
