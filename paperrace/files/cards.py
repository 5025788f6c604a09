"""Cards: a title, rules and questions in Markdown."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from math import inf
from pathlib import Path

from paperrace.errors import PaperraceError
from paperrace.files.text import folded, mentions, one_line, read_text
from paperrace.language import in_any_language, template
from paperrace.options import LONGEST_TITLE

MOST_CHARACTERS = 50_000
# What boardgameBuilder writes for designers and for itself.
_NOT_FOR_PLAYERS = (
    "what it shows a designer",
    "what you need",
    "where the rules are written down",
    "its blocks",
    "saved state",
)
_HEADING = re.compile(r" {0,3}(#{1,6})(?!#)(?!\d)(.*)")
_ITEM = re.compile(r"(\s*)(?:(\d{1,3})(?:[.)]\s+|[.)](?=[^\W\d]|\*))|[-*+•–]\s+)(.*)")
_BAR = re.compile(r"={3,}|-{3,}|\*{3,}|_{3,}")
_ASKING = ("?", ";", "؟", "？")


@dataclass(frozen=True)
class Section:
    """Each item is one paragraph, in which `**` marks bold text."""

    heading: str = ""
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Card:
    title: str = ""
    rules: Section = Section()
    questions: Section = Section()
    unused: tuple[str, ...] = ()  # the beginnings of the parts that are none of these

    def over(self, base: "Card") -> "Card":
        """This card, with whatever it leaves out taken from `base`."""
        rules, questions = (
            Section(own.heading or other.heading, own.items) if own.items else other
            for own, other in ((self.rules, base.rules), (self.questions, base.questions))
        )
        return replace(self, title=self.title or base.title, rules=rules, questions=questions)


@dataclass
class _Part:
    heading: str
    items: list[str] = field(default_factory=list)
    listed: bool = False
    level: int = 6


@cache
def built_in_card(lang: str, rules: str) -> Card:
    return parse_card(template(lang, f"{rules}.md"), "the built-in card")


def read_card(path: Path) -> Card:
    return parse_card(read_text(path), str(path))


def parse_card(text: str, source: str) -> Card:
    title, parts = _parts(_printable_lines(text))
    exported = any(folded(part.heading) in _NOT_FOR_PLAYERS[2:] for part in parts)
    found: dict[str, Section] = {}
    unused: list[str] = []
    parts = parts[1:] if exported else parts  # An export begins with a blurb.
    parts = [p for p in parts if p.items and folded(p.heading) not in _NOT_FOR_PLAYERS]
    unused += [part.heading for part in parts if _named(part.heading) == "private"]
    parts = [part for part in parts if _named(part.heading) != "private"]
    named = {_named(part.heading) for part in parts}
    for part in parts:
        kind = _named(part.heading)
        if kind is None and (guess := _guess(part, found, len(parts))) not in {*named, *found}:
            kind = guess
        if kind is None:
            unused.append(part.heading or part.items[0][:40])
        else:
            before = found.get(kind, Section(part.heading))
            found[kind] = replace(before, items=(*before.items, *part.items))
    card = Card(
        title, found.get("rules", Section()), found.get("questions", Section()), tuple(unused)
    )
    if not (title or found):
        raise PaperraceError(
            f"{source} has no title, rules or questions. "
            "Start from the card that 'paperrace template' writes."
        )
    printed = (card.rules.heading, *card.rules.items, card.questions.heading, *card.questions.items)
    if len(title) > LONGEST_TITLE or sum(map(len, printed)) > MOST_CHARACTERS:
        raise PaperraceError(
            f"{source} is too long: the limit is {LONGEST_TITLE} characters for the title and "
            f"{MOST_CHARACTERS:,} for the rest. Shorten it."
        )
    return card


def _printable_lines(text: str) -> list[str]:
    """The lines outside front matter, comments and code fences."""
    text = re.sub(r"\A---\n\w+:.*?\n---\n", "", text, flags=re.DOTALL)
    first, *others = text.split("<!--")
    text = first + "".join(o.partition("-->")[2] if "-->" in o else "<!--" + o for o in others)
    lines, fenced = [], False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        elif not fenced:
            lines.append(line.rstrip())
    return lines


def _parts(lines: list[str]) -> tuple[str, list[_Part]]:
    title, parts = "", [_Part("")]
    paragraphs: list[list[list[str]]] = [[]]
    running, leading, indent = False, False, inf
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        item = _ITEM.fullmatch(line)
        if heading := _heading(line, following, alone=not running and not item):
            level, words = heading
            if level == 1 and not title and _named(words) in (None, "private"):
                title = words
            elif level > parts[-1].level > 1 and _named(parts[-1].heading) and not _named(words):
                paragraphs[-1].append([f"**{words}.**"])  # a subheading leads its first paragraph
                leading = True
            else:
                parts.append(_Part(words, level=level))
                paragraphs.append([])
                leading = False
            running = False
        elif not line or _BAR.fullmatch(line.strip()):
            running = False
        elif leading or (item and paragraphs[-1] and len(item[1]) > indent + 1):
            paragraphs[-1][-1].append(f"– {item[3]}" if item else line)
            running, leading = True, False
        elif line.startswith("|"):
            cells = [cell.strip() for cell in line.strip("|").split("|") if cell.strip(" :-")]
            paragraphs[-1] += [[" – ".join(cells)]]
            running = False
        elif item or not (running or (line[0].isspace() and paragraphs[-1])):
            paragraphs[-1].append([item[3] if item else line.lstrip("> ")])
            parts[-1].listed |= bool(item)
            indent = len(item[1]) if item else inf
            running = True
        else:
            paragraphs[-1][-1].append(line)
    for part, own in zip(parts, paragraphs, strict=True):
        part.items = [text for lines in own if (text := _plain(" ".join(lines)))]
    return title, parts


def _heading(line: str, following: str, *, alone: bool) -> tuple[int, str] | None:
    if found := _HEADING.fullmatch(line):
        words = found[2].rstrip("#") if found[2].rstrip("#").endswith(" ") else found[2]
        level = len(found[1])
    elif alone and line and re.fullmatch(r"={3,}|-{3,}", following):
        level, words = 1 if following[0] == "=" else 2, line
    elif folded(line) in _headings("rules") + _headings("questions") and not _ITEM.match(line):
        level, words = 2, line
    else:
        return None
    return level, _plain(words).replace("**", "").rstrip(":")


def _plain(text: str) -> str:
    """Text without pictures and the marks of links, code and emphasis; those of bold text stay."""
    text = re.sub(r"!\[[^\[\]]{0,200}\]\([^)\s]{1,500}\)", "", text)
    text = re.sub(r"\[([^\[\]]{1,200})\]\([^)\s]{0,400}[.:][A-Za-z/][^)\s]{1,400}\)", r"\1", text)
    text = re.sub(r"`([^`]{1,200})`", r"\1", text)
    text = re.sub(r"(?<!\w)__([^_\s][^_]{0,200})__(?!\w)", r"**\1**", text)
    text = re.sub(r"(?<![\w*\\])([*_])([^*_\s][^*_]{0,200})(?<!\s)\1(?![\w*])", r"\2", text)
    return one_line(re.sub(r"\\([_#.<>&\[\]*-])", r"\1", text))


@cache
def _headings(kind: str) -> list[str]:
    return [folded(words) for words in in_any_language("card", kind)]


def _named(heading: str) -> str | None:
    """The kind of section that a heading announces, in any of our languages."""
    words = folded(heading)
    kinds = ("private", "questions", "rules")
    return next((k for k in kinds if mentions(words, _headings(k))), None)


def _guess(part: _Part, found: dict[str, Section], parts: int) -> str | None:
    """The kind of a section whose heading is in another language, or missing."""
    if 2 * sum(item.rstrip("*").endswith(_ASKING) for item in part.items) > len(part.items):
        return "questions"
    if not (part.listed or part.heading or parts == 1):
        return None
    return "questions" if "rules" in found and parts == 2 else "rules"
