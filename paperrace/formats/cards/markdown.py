"""Markdown as people type it, read into a flat row of headings and paragraphs.

The lines are first rewritten as sound Markdown, in which private signs carry what the parser would
lose. Its tokens then give the passages.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from paperrace.formats.cards.words import (
    LONGEST_HEADING,
    LONGEST_LABEL,
    is_answer_label,
    is_question,
    phrases,
    speaks_of,
)
from paperrace.formats.text import folded, one_line

if TYPE_CHECKING:
    from markdown_it.token import Token

# Unicode keeps these characters for a program's own use.
ANSWER_SIGN = "\ufdd0"  # before the answers in a table's row, or a line that heads answers
ASIDE_SIGN = "\ufdd1"  # before a quote or a nested item
ITALIC_SIGN = "\ufdd2"  # on both sides of italics
_NUMBER_SIGN = "\ufdd3"  # before the number that was typed for an item
_FOLD_SIGN, _UNFOLD_SIGN = "\ufdd4", "\ufdd5"  # <details> and </details>
PUPILS_SIGN = "\ufdd6"  # for the mark that keeps the rest of its line on the pupils' page
_WITHOUT_SIGNS = dict.fromkeys(range(ord(ANSWER_SIGN), ord(PUPILS_SIGN) + 1))

# Levels beyond Markdown's six: a line such as "Answers:", <details> and </details>.
LOWEST_HEADING, LABEL, FOLD, UNFOLD = 6, 7, 8, 9
_LEVEL_BY_SIGN = {ANSWER_SIGN: LABEL, _FOLD_SIGN: FOLD, _UNFOLD_SIGN: UNFOLD}

_TYPED_ITEM = re.compile(
    r"(?P<indent> *)(?:(?P<number>\d{1,3})[.)](?: +|(?=[^\W\d]|\*))|[*+•–-] +)"
    r"(?![-* ]*$)(?P<text>.*)"
)
# A number or a bullet that was typed after an item's own bullet.
_SECOND_MARKER = re.compile(rf"(?<![^{PUPILS_SIGN}])(?:(?P<number>\d{{1,3}})[.)]|[•*-](?= \D)) +")
_WORD_IN_BRACKETS = re.compile(r"\[(?P<word>\w{1,20})\](?!\() *")
_TYPED_HEADING = re.compile(r" {0,3}(?P<marks>#{1,6})(?![#\d])(?P<text>.*)")
_RULED_LINE = re.compile(r" *+([-=_*]) *+(?:\1 *+){2,}+")
_DETAILS = re.compile(
    r"<details\b[^<>]*>\s*(?:<summary\b[^<>]*>(?P<summary>.{0,500}?)</summary>)?|(?P<end></details>)",
    re.IGNORECASE | re.DOTALL,
)
_MOST_TABLE_COLUMNS = 20  # that are looked at for answers
_LONGEST_LOOSE_WORD = 6  # characters: a line such as "Key" is too short to head answers


class CardPassage(NamedTuple):
    """A heading, a paragraph or a list's item. Its text holds the signs, and `**` for bold."""

    text: str
    level: int = 0  # of a heading
    is_item: bool = False
    number: int = 0  # as typed

    @property
    def is_heading(self) -> bool:
        """Whether it is one of Markdown's own headings."""
        return 1 <= self.level <= LOWEST_HEADING

    @property
    def is_text(self) -> bool:
        """Whether it is a paragraph or an item."""
        return self.level == 0


def printed(text: str) -> str:
    """A passage's text on one line, without the signs."""
    return one_line(text.translate(_WITHOUT_SIGNS))


def passages_of(text: str) -> Iterator[CardPassage]:
    depth = 0  # in lists
    item = ""  # the text so far of the outermost item
    for previous, token in pairwise(_parse(_as_sound_markdown(text))):
        if token.type.startswith("list_item"):
            depth += token.nesting
            if depth == 0:
                yield _item_passage(item)
                item = ""
        elif token.type == "inline":
            words = _inline_text(token.children or ())
            if depth > 1:
                item += f"\n{ASIDE_SIGN}– {words}"
            elif depth == 1:
                item += f"\n{words}"
            elif previous.type == "heading_open" and "\n" not in words:
                level = _LEVEL_BY_SIGN.get(words[:1]) or int(previous.tag.removeprefix("h"))
                yield CardPassage(printed(words).replace("**", "").rstrip(": "), level)
            else:
                yield CardPassage(words)


def _parse(markdown: str) -> list["Token"]:
    from markdown_it import MarkdownIt  # here, since most sheets have no card of their own

    parser = MarkdownIt("js-default", {"maxNesting": 8})
    parser.disable(["code", "reference", "table", "strikethrough"])
    # In a maths lesson, [2,1](3,0) is no link.
    parser.validateLink = lambda url: bool(re.search("[.:][A-Za-z/]", url))  # type: ignore[method-assign]
    return parser.parse(markdown)


def _item_passage(item: str) -> CardPassage:
    number = re.match(rf"\n{_NUMBER_SIGN}(\d+)", item)
    text = re.sub(rf"{_NUMBER_SIGN}\d+ ?", "", item).strip()
    return CardPassage(text, is_item=True, number=int(number[1]) if number else 0)


def _inline_text(tokens: Sequence["Token"]) -> str:
    """The words without the marks of links and code. Bold keeps `**`; italics get their sign."""
    parts = [_token_text(token) for token in tokens]
    opened = []
    for n, token in enumerate(tokens):
        if token.type == "em_open":
            opened.append(n)
        elif token.type == "em_close":
            first = opened.pop()
            before = tokens[first - 1].content[-1:] if first > 0 else ""
            after = tokens[n + 1].content[:1] if n + 1 < len(tokens) else ""
            within_word = before.isalnum() or after.isalnum()  # 2*3*4
            parts[first] = parts[n] = "*" if within_word else ITALIC_SIGN
    return "".join(parts)


def _token_text(token: "Token") -> str:
    if token.tag == "strong":
        return "**"
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return "" if token.type == "image" else token.content


def _as_sound_markdown(text: str) -> str:
    text = re.sub(r"[^\S\n]", " ", text.translate(_WITHOUT_SIGNS).expandtabs(4))
    text = "\n".join(map(_with_pupils_sign, text.split("\n")))
    text = _DETAILS.sub(_details_as_heading, text)
    text = re.sub(r"(:\**) *\n\s*(?=___)", r"\1 ", text)  # A blank to fill in joins its label.
    text = re.sub(r"\n\s*\n", "\n\n", text)
    return "\n".join(_mend_lines(_flatten_tables(text.split("\n"))))


def _with_pupils_sign(line: str) -> str:
    """The line with a sign for its first mark such as [pupils]. What follows can hold no tag."""
    for found in _WORD_IN_BRACKETS.finditer(line):
        if folded(found["word"]) in phrases("pupils"):
            rest = line[found.end() :].replace("<", "&lt;")
            return line[: found.start()] + PUPILS_SIGN + rest
    return line


def _details_as_heading(tag: re.Match[str]) -> str:
    """A heading with the sign for <details> or </details>. A summary stays if it is a question."""
    if tag["end"]:
        return f"\n\n#{_UNFOLD_SIGN}\n\n"
    summary = re.sub(r"</?\w+>", "", tag["summary"] or "")
    question = summary if is_question(summary) else ""
    return f"\n\n{question}\n\n#{_FOLD_SIGN}\n\n"


def _flatten_tables(lines: list[str]) -> Iterator[str]:
    """The lines, in which each row of a table begins with a bar and has its answers last."""
    answer_columns: list[int] | None = None  # None outside a table
    for line, below in pairwise([*lines, ""]):
        cells = [cell.strip() for cell in line.strip().removeprefix("|").split("|")]
        is_underlined = "|" in below and "-" in below and not below.strip("|-: ")
        if "|" not in line:
            answer_columns = None
        elif is_underlined or (answer_columns is None and line.lstrip().startswith("|")):
            answer_columns = _find_answer_columns(cells, is_underlined)
            if answer_columns:  # The header is not printed.
                continue
        if answer_columns or line.startswith("|"):
            yield _flatten_row(cells, answer_columns or [])
        else:
            yield line


def _find_answer_columns(headings: Sequence[str], is_underlined: bool) -> list[int]:
    columns = []
    for n, heading in enumerate(headings[:_MOST_TABLE_COLUMNS]):
        # "A" heads a choice if there is a "B".
        is_label = is_answer_label(heading, allow_short=n > 0 and "B" not in headings)
        if is_label or (
            is_underlined and speaks_of(heading, "answer", "answers") and not is_question(heading)
        ):
            columns.append(n)
    return columns


def _flatten_row(cells: Sequence[str], answer_columns: Sequence[int]) -> str:
    filled = [(n, cell) for n, cell in enumerate(cells) if cell.strip(" :-")]
    shown = " – ".join(cell for n, cell in filled if n not in answer_columns)
    answers = " – ".join(cell for n, cell in filled if n in answer_columns)
    if not answers:
        return f"|{shown}"
    number = shown.rstrip(".")
    if number.isdigit():  # that of a question elsewhere
        return f"| {ANSWER_SIGN} {number}. {answers}"
    return f"|{shown} {ANSWER_SIGN} {answers}"


def _mend_lines(lines: Iterable[str]) -> Iterator[str]:
    """Markdown for what people type: "#Title", "Rules:", "1)Go", "• Why?", "____", any indent."""
    list_indent: int | None = None  # of the outermost items; None outside a list
    line = ""
    is_prose = False
    for typed in lines:
        continues_text = line != "" and not line.startswith("#")
        under_prose = is_prose
        is_prose = False
        line = typed.rstrip().replace("___", r"\_\_\_")
        if item := _TYPED_ITEM.fullmatch(line):
            mended = _mend_item(item["number"], item["text"])
            if list_indent is not None and len(item["indent"]) > list_indent + 1:
                yield f"  {mended}"
            else:
                list_indent = len(item["indent"])
                yield mended
            continue
        if line and not line.startswith(" "):
            list_indent = None
        if heading := _TYPED_HEADING.match(line):
            yield f"{heading['marks']} {heading['text']}"
        elif line.lstrip().startswith(PUPILS_SIGN):
            yield line
        elif len(line) < LONGEST_HEADING and folded(line) in phrases("rules", "questions"):
            yield f"## {line}"
        elif line.startswith("|"):
            yield f"\n{_escape_start(line[1:].strip())}\n"
        elif _RULED_LINE.fullmatch(typed):  # Under prose, it makes that a heading.
            yield line if under_prose and line.endswith(("=", "-")) else ""
        elif list_indent is None and _heads_answers(line.strip(), continues_text):
            yield f"# {ANSWER_SIGN} {line.lstrip(' >#')}"
        else:
            is_prose = line != ""
            yield _mend_prose(line, continues_text)


def _mend_item(number: str | None, text: str) -> str:
    """An item with one marker. In "- 1. Why?", that is the number."""
    if not number and (second := _SECOND_MARKER.search(text)):
        number = second["number"]
        text = text[: second.start()] + text[second.end() :]
    return f"- {_NUMBER_SIGN}{number or 0} {text}"


def _heads_answers(line: str, continues_text: bool) -> bool:
    """Whether a line of its own announces answers. The last word of a wrapped sentence does not."""
    goes_on = re.search(r":.*[^\s*_]|\. *\\_", line)  # with words, or with a blank
    if not line or len(line) > LONGEST_LABEL or is_question(line) or goes_on:
        return False
    is_emphasised = line[0] in "*_" and line[-1] == line[0]
    if is_emphasised or line.endswith(":"):
        is_sentence = line.rstrip("*_").endswith((".", "!"))
        if speaks_of(line, "answers") and not is_sentence:
            return True
    elif continues_text and line[0].islower():
        return False
    return is_answer_label(line, allow_short=len(line) > _LONGEST_LOOSE_WORD)


def _mend_prose(line: str, continues_text: bool) -> str:
    """A line of a paragraph, with a quote's mark as its sign."""
    text = line.lstrip()
    indent = " " * (len(line) - len(text))
    is_comparison = continues_text and re.match(r">[\d=]", text)
    if text.startswith(">") and not is_comparison:
        text = f"{ASIDE_SIGN} {text.lstrip(' >')}"
    return indent + _escape_start(text)


def _escape_start(text: str) -> str:
    """The line with a backslash, if the parser would take it for a list, a quote or a heading."""
    return re.sub(r"^(\d+(?=[.)])|(?=[>#+=-]|\* ))", r"\1\\", text)
