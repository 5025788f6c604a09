"""Cards: a title, rules and questions in Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from math import inf
from typing import TYPE_CHECKING

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.text import decode, folded, mentions, one_line
from paperrace.language import in_any_language
from paperrace.options import LONGEST_TITLE

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

MOST_CHARACTERS = 50_000
# What boardgameBuilder writes for designers and for itself.
_NOT_FOR_PLAYERS = (
    "what it shows a designer",
    "what you need",
    "where the rules are written down",
    "its blocks",
    "saved state",
)
# Front matter, comments, code fences and pictures, which may be of any length.
_UNPRINTED = re.compile(
    r"\A---\n\w+:.*?\n---\n|<!--(?:(?!<!--).)*?-->|!\[[^\[\]]{0,200}\]\([^()\s]+\)"
    r"|^[ \t]*(?:```|~~~).*?(?:^[ \t]*(?:```|~~~)[^\n]*|\Z)",
    re.DOTALL | re.MULTILINE,
)
_TYPED_ITEM = re.compile(r"( *)(?:\d{1,3}[.)](?: +|(?=[^\W\d]|\*))|[*+•–-] +)(?![-* ]*$)(.*)")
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

    def markdown(self) -> str:
        rules = "".join(f"{n}. {item}\n" for n, item in enumerate(self.rules.items, 1))
        questions = "".join(f"- {item}\n" for item in self.questions.items)
        first, second = self.rules.heading, self.questions.heading
        return f"# {self.title}\n\n## {first}\n\n{rules}\n## {second}\n\n{questions}"


@dataclass
class _Part:
    heading: str
    items: list[str] = field(default_factory=list)
    listed: bool = False
    level: int = 6


def parse_card(file: File) -> Card:
    too_long = PaperraceError.of(
        "card.long", file=file.name, title=LONGEST_TITLE, most=MOST_CHARACTERS
    )
    if len(text := _UNPRINTED.sub("", decode(file))) > 4 * MOST_CHARACTERS:
        raise too_long
    title, parts = _parts(_blocks(text))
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
        raise PaperraceError.of("card.empty", file=file.name)
    printed = (card.rules.heading, *card.rules.items, card.questions.heading, *card.questions.items)
    if len(title) > LONGEST_TITLE or sum(map(len, printed)) > MOST_CHARACTERS:
        raise too_long
    return card


def _blocks(text: str) -> list["Node"]:
    from markdown_it import MarkdownIt  # here, since most sheets have no card of their own
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("js-default", {"maxNesting": 20}).disable(
        ["code", "reference", "table", "strikethrough"]
    )
    # In a maths lesson, [2,1](3,0) is no link.
    parser.validateLink = lambda url: bool(re.search("[.:][A-Za-z/]", url))  # type: ignore[method-assign]
    return SyntaxTreeNode(parser.parse("\n".join(_as_markdown(text)))).children


def _as_markdown(text: str) -> Iterator[str]:
    """People type "#Title", "Rules:", "1)Go", "• Why?" and "____", and indent as they please."""
    indent, plain, line = inf, False, ""
    for typed in re.sub(r"[^\S\n]", " ", text.expandtabs(4)).split("\n"):
        running = bool(line) and line[0] != "#"
        line, underlines, plain = typed.rstrip().replace("___", r"\_\_\_"), plain, False
        if item := _TYPED_ITEM.fullmatch(line):
            nested = len(item[1]) > indent + 1
            indent = indent if nested else len(item[1])
            yield f"{'  ' * nested}- {_unmarked(item[2])}"
            continue
        indent = indent if line[:1] in " " else inf
        if heading := re.match(r" {0,3}(#{1,6})(?![#\d])(.*)", line):
            yield f"{heading[1]} {heading[2]}"
        elif folded(line) in _headings("rules") + _headings("questions"):
            yield f"## {line}"
        elif line.startswith("|"):
            cells = (cell.strip() for cell in line.split("|") if cell.strip(" :-"))
            yield f"\n{_unmarked(' – '.join(cells))}\n"
        elif re.fullmatch(r" *([-=_*] *){3,}", typed):
            yield line if underlines and line[-1] in "=-" else ""
        else:
            plain = bool(line)
            text = line.lstrip(" " if running else " >")
            yield " " * (len(line) - len(line.lstrip())) + _unmarked(text)


def _unmarked(text: str) -> str:
    """In "2. - 1 square", only the first mark makes a list."""
    return re.sub(r"^(\d+(?=[.)])|(?=[>#+=-]|\* ))", r"\1\\", text)


def _parts(blocks: list["Node"]) -> tuple[str, list[_Part]]:
    title, parts, lead = "", [_Part("")], ""
    for block in blocks:
        part = parts[-1]
        if block.type != "heading" or "\n" in block.children[0].content:
            part.listed |= block.type.endswith("list")
            for item in filter(None, _items(block)):
                part.items.append(lead + item)
                lead = ""
            continue
        level, words = int(block.tag[1]), one_line(_text(block)).replace("**", "").rstrip(":")
        if level == 1 and not title and _named(words) in (None, "private"):
            title = words
        elif level > part.level > 1 and _named(part.heading) and not _named(words):
            lead += f"**{words}.** "  # a subheading leads its first paragraph
        else:
            part.items += [lead.strip()] * bool(lead)
            parts.append(_Part(words, level=level))
            lead = ""
    parts[-1].items += [lead.strip()] * bool(lead)
    return title, parts


def _items(block: "Node") -> list[str]:
    """A paragraph for each item of a list."""
    if block.type in ("paragraph", "heading", "list_item"):
        return [one_line(_text(block))]
    return [item for child in block.children for item in _items(child)]


def _text(node: "Node") -> str:
    """The words without the marks of links, code and emphasis; those of bold text stay."""
    if node.type == "image" or not node.children:
        return " " if node.type.endswith("break") else node.content * (node.type != "image")
    parts = [_text(child) for child in node.children]
    if node.type in ("strong", "em"):
        before, after = (n.content if n else "" for n in (node.previous_sibling, node.next_sibling))
        times = before[-1:].isalnum() or after[:1].isalnum()  # 2*3*4
        mark = "**" if node.type == "strong" else "*" * times
        return mark + "".join(parts) + mark
    if node.type.endswith("list"):
        return "".join(f"– {part} " for part in parts)
    return ("" if node.type in ("inline", "link") else " ").join(parts)


@cache
def _headings(kind: str) -> list[str]:
    return [folded(words) for words in in_any_language(f"card.{kind}")]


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
