"""Markdown as people type it, read into a flat row of headings and paragraphs."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from paperrace.formats.cards.words import LONGEST_LABEL, asks, is_label, names, phrases
from paperrace.formats.text import folded, one_line

if TYPE_CHECKING:
    from markdown_it.token import Token

# Unicode keeps these for a program's own use. They carry the layout through the parser.
_SIGNS = tuple(map(chr, range(0xFDD0, 0xFDD6)))
ANSWER, ASIDE, SLANT, _NUMBER, _FOLD, _UNFOLD = _SIGNS
LABEL, FOLD, UNFOLD = 7, 8, 9  # levels: a line that serves as a heading; <details>; </details>
_UNSIGNED = dict.fromkeys(map(ord, _SIGNS))
_TYPED_ITEM = re.compile(r"( *)(?:(\d{1,3})[.)](?: +|(?=[^\W\d]|\*))|[*+•–-] +)(?![-* ]*$)(.*)")
_DETAILS = re.compile(
    r"<details\b[^<>]*>\s*(?:<summary\b[^<>]*>(.{0,500}?)</summary>)?|(</details>)", re.I | re.S
)


class Piece(NamedTuple):
    """`**` marks bold, SLANT italics, ASIDE a quote or nested item, ANSWER a table's answer."""

    text: str
    level: int = 0  # of a heading
    listed: bool = False
    number: int = 0  # as typed


def printed(text: str) -> str:
    return one_line(text.translate(_UNSIGNED))


def pieces_of(text: str) -> Iterator[Piece]:
    from markdown_it import MarkdownIt  # here, since most sheets have no card of their own

    parser = MarkdownIt("js-default", {"maxNesting": 8}).disable(
        ["code", "reference", "table", "strikethrough"]
    )
    # In a maths lesson, [2,1](3,0) is no link.
    parser.validateLink = lambda url: bool(re.search("[.:][A-Za-z/]", url))  # type: ignore[method-assign]
    text = re.sub(r"[^\S\n]", " ", text.translate(_UNSIGNED).expandtabs(4))
    text = re.sub(r"(:\**) *\n\s*(?=___)", r"\1 ", _DETAILS.sub(_unfolded, text))
    lines = _as_markdown(_without_tables(re.sub(r"\n\s*\n", "\n\n", text).split("\n")))
    depth, item = 0, ""
    for before, token in pairwise(parser.parse("\n".join(lines))):
        if token.type.startswith("list_item"):
            depth += token.nesting
            if not depth:
                number = re.match(rf"\n{_NUMBER}(\d+)", item)
                words = re.sub(rf"{_NUMBER}\d+ ?", "", item).strip()
                yield Piece(words, 0, True, int(number[1]) if number else 0)
                item = ""
        elif token.type == "inline":
            words = _text(token.children or ())
            if depth:
                item += f"\n{ASIDE}– {words}" if depth > 1 else f"\n{words}"
            elif before.type == "heading_open" and "\n" not in words:
                level = {ANSWER: LABEL, _FOLD: FOLD, _UNFOLD: UNFOLD}.get(words[:1])
                words = printed(words).replace("**", "").rstrip(": ")
                yield Piece(words, level or int(before.tag[1]))
            else:
                yield Piece(words)


def _unfolded(tag: re.Match[str]) -> str:
    summary = re.sub(r"</?\w+>", "", tag[1] or "")
    shown = summary if asks(summary) else ""
    return f"\n\n#{_UNFOLD}\n\n" if tag[2] else f"\n\n{shown}\n\n#{_FOLD}\n\n"


def _without_tables(lines: list[str]) -> Iterator[str]:
    """Each row becomes one line that begins with a bar, with its answers last."""
    hidden: list[int] | None = None
    for line, below in pairwise([*lines, ""]):
        cells = [cell.strip() for cell in line.strip().removeprefix("|").split("|")]
        ruled = "|" in below and "-" in below and not below.strip("|-: ")
        if "|" not in line:
            hidden = None
        elif ruled or (hidden is None and line.lstrip().startswith("|")):
            hidden = [
                n
                for n, cell in enumerate(cells[:20])
                if is_label(cell, short=n > 0 and "B" not in cells)
                or (ruled and names(cell, "answer", "answers") and not asks(cell))
            ]
            if hidden:
                continue
        if hidden or line.startswith("|"):
            shown, answers = (
                " – ".join(
                    c
                    for n, c in enumerate(cells)
                    if c.strip(" :-") and (n in (hidden or ())) == own
                )
                for own in (False, True)
            )
            if answers and shown.rstrip(".").isdigit():  # the number of a question elsewhere
                shown, answers = "", f"{shown.rstrip('.')}. {answers}"
            yield f"|{shown} {ANSWER} {answers}" if answers else f"|{shown}"
        else:
            yield line


def _as_markdown(lines: Iterator[str]) -> Iterator[str]:
    """People type "#Title", "Rules:", "1)Go", "• Why?" and "____", and indent as they please."""
    indent, plain, line = inf, False, ""
    for typed in lines:
        running = bool(line) and line[0] != "#"
        line, underlines, plain = typed.rstrip().replace("___", r"\_\_\_"), plain, False
        if item := _TYPED_ITEM.fullmatch(line):
            nested = len(item[1]) > indent + 1
            indent = indent if nested else len(item[1])
            yield f"{'  ' * nested}- {_NUMBER}{item[2] or 0} {item[3]}"
            continue
        indent = indent if line[:1] in " " else inf
        if heading := re.match(r" {0,3}(#{1,6})(?![#\d])(.*)", line):
            yield f"{heading[1]} {heading[2]}"
        elif len(line) < 200 and folded(line) in phrases("rules", "questions"):
            yield f"## {line}"
        elif line.startswith("|"):
            yield f"\n{_unmarked(line[1:].strip())}\n"
        elif re.fullmatch(r" *+([-=_*] *+){3,}+", typed):
            yield line if underlines and line[-1] in "=-" else ""
        elif indent == inf and _heads_answers(line.strip(), running):
            yield f"# {ANSWER} {line.lstrip(' >#')}"
        else:
            plain, text = bool(line), line.lstrip()
            if re.match(r">(?![\d=])" if running else ">", text):
                text = f"{ASIDE} {text.lstrip(' >')}"
            yield " " * (len(line) - len(line.lstrip())) + _unmarked(text)


def _heads_answers(line: str, running: bool) -> bool:
    """The last word of a sentence that was wrapped does not."""
    if not 0 < len(line) <= LONGEST_LABEL or asks(line) or re.search(r":.*[^\s*_]", line):
        return False
    set_off = line.endswith(":") or line[0] == line[-1] in "*_"
    if set_off and names(line, "answers") and not line.rstrip("*_").endswith((".", "!")):
        return True
    return (set_off or not (running and line[0].islower())) and is_label(line, short=len(line) > 6)


def _unmarked(text: str) -> str:
    """A line that the parser is not to take for a list, a quote or a heading."""
    return re.sub(r"^(\d+(?=[.)])|(?=[>#+=-]|\* ))", r"\1\\", text)


def _text(tokens: Sequence["Token"]) -> str:
    """The words without the marks of links, code and emphasis; those of bold text stay."""
    parts, opened = list[str](), list[int]()
    for n, token in enumerate(tokens):
        parts.append("**" if token.tag == "strong" else token.content * (token.type != "image"))
        if token.type.endswith("break"):
            parts[n] = "\n"
        elif token.type == "em_open":
            opened.append(n)
        elif token.type == "em_close":
            first = opened.pop()
            before = tokens[first - 1].content[-1:] if first else ""
            after = tokens[n + 1].content[:1] if n + 1 < len(tokens) else ""
            if before.isalnum() or after.isalnum():  # 2*3*4
                parts[first] = parts[n] = "*"
            else:
                parts[first] = parts[n] = SLANT
    return "".join(parts)
