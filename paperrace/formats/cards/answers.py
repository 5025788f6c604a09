"""Telling a card's answers from what the pupils read.

Once an answer has begun, all that follows belongs to it, until the next question plainly comes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from paperrace.formats.cards.markdown import (
    ANSWER,
    ASIDE,
    FOLD,
    LABEL,
    SLANT,
    UNFOLD,
    Piece,
    printed,
)
from paperrace.formats.cards.words import asks, is_label, kind_of, names, phrases
from paperrace.formats.text import folded

_MARKS = rf"[ *>#{SLANT}{ASIDE}\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"  # with emoji
# A few words that begin a line, a sentence, a bracket or an emphasis, and end as a label does.
_LABEL = re.compile(
    rf"(?:^|(?<=[\n?؟？.!;(\[|–—{SLANT}])|(?<= -)|(?=\*\*)|(?=<\w))(?=({_MARKS}{{0,9}}+(?:<\w+>)?"
    rf"([^\W\d_][\w'’ʼ \u064b-\u0652-]{{0,50}}?)(?: ?\([^()\n]{{1,30}}\))?(?:</\w+>)?"
    rf"((?:{_MARKS}|\.){{0,5}}[:：=→]|[.)]?(?:\*\*|{SLANT})| [–—-] |[.\]]| *$)))",
    re.MULTILINE,
)
_ARROW = r"(?:[-=]{1,2}>|[→⇒⟶➔➜➡←⇐👉✓✔✅]\ufe0f?)"
_POINTED = re.compile(
    rf"(?:[?؟？][\s*(\[–{SLANT}{ASIDE}]{{0,12}}|^[ –{ASIDE}]{{0,4}}|[.!] )({_ARROW})|[?؟？]\** (=)",
    re.MULTILINE,
)
_AFTER_QUESTION = re.compile(rf"(.*[?؟？][*{SLANT}\"”»)]*)(.*)", re.DOTALL)
NUMBERED = re.compile(r"\**(?:([^\W\d]{1,12}) ?)?(\d{1,3})(?:[.):]\**| [–-]|\*\*|$)(?:\s+|$)")
_BLANK = re.compile(r"[\s*(\[]*(?:___|\.\.\.|…)[\W_]*(?:\w+\W*)?$")


@dataclass
class Run:
    """Answers that stand together, and the places of the questions that they may be for."""

    candidates: range
    pieces: list[Piece] = field(default_factory=list)
    number: int = 0  # in their heading


@dataclass
class Sorted:
    shown: list[Piece] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # shown, though they might be answers


def sort(pieces: Sequence[Piece], *, rules: bool = False, answered: bool = False) -> Sorted:
    """If `answered`, whatever follows a question is its answer."""
    out, lead, settled = Sorted(), "", 0
    run: Run | None = None
    opener, level, known = Piece(""), 0, set[str]()
    lettered = any(re.search(r"\bB\**[:.]", piece.text) for piece in pieces)  # "A:" is a choice
    for piece in pieces if rules else _apart(pieces):
        last = out.shown[-1] if out.shown else Piece("")
        if piece.level == UNFOLD:
            run, opener = None, Piece("")
            continue
        if run and (opener.level == FOLD or (piece.level > level > 0 and piece.level < LABEL)):
            run.pieces.append(piece)
            continue
        if piece.level and _opens(piece, rules):
            first = settled if settled < len(out.shown) else 0
            out.runs.append(run := Run(range(first, len(out.shown)), number=number_in(piece.text)))
            opener, settled = piece, len(out.shown)
            level = piece.level if piece.level < LABEL else level
            continue
        if piece.level:
            run, level = None, piece.level
            if rules or not asks(piece.text):
                lead += f"**{piece.text}.** "  # a subheading leads its first paragraph
                continue
        asked = bool(re.search("[?؟？]", last.text))
        bare = answered or bool(last.level and not run)
        words, answer = split(piece, asked, rules=rules, bare=bare, short=not lettered)
        number = 0 if words else number_in(piece.text[: piece.text.find(":", 0, 30) + 1])
        if run and not _resumes(piece, words, answer, last, run, opener, known):
            labelled = answer is not None and not words
            own = Piece(answer or "", 0, piece.listed and not number, number or piece.number)
            run.pieces.append(own if labelled else piece)
            continue
        run = None
        if printed(words):
            doubt = _doubt(words, asked and not (piece.listed and last.listed))
            out.doubts += [doubt] * bool(doubt)
            out.shown.append(piece._replace(text=lead + printed(words)))
            known.add(folded(words))
            lead = ""
        if answer is not None:
            count = len(out.shown)
            for_last = answer and (words or not NUMBERED.match(answer))
            candidates = range(max(count - 1, 0) if for_last else settled, count)
            out.runs.append(run := Run(candidates, [Piece(answer)] * bool(answer), number))
            opener, settled = Piece(answer, 0, bool(words) or piece.listed), count
    out.shown += [Piece(lead.strip())] * bool(lead)
    return out


def _apart(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Questions and answers on alternate lines are one paragraph to Markdown."""
    for piece in pieces:
        lines, answered = list[str](), False
        for line in piece.text.split("\n"):
            if answered and asks(line) and not (line[0].islower() or piece.listed):
                yield Piece("\n".join(lines))
                lines, answered = [], False
            lines.append(line)
            answered = answered or (len(lines) > 1 and any(_labels(Piece(line), True, False, True)))
        yield piece._replace(text="\n".join(lines))


def number_in(label: str) -> int:
    numbers = re.findall(r"\d{1,3}", label)
    return int(numbers[0]) if len(numbers) == 1 else 0


def _opens(heading: Piece, rules: bool) -> bool:
    if heading.level >= LABEL or is_label(heading.text, short=not rules):
        return True
    if rules:
        return names(heading.text, "answers", "teacher")
    return kind_of(heading.text) == "answers" and not asks(heading.text)


def split(
    piece: Piece, asked: bool, *, rules: bool, bare: bool, short: bool
) -> tuple[str, str | None]:
    """The pupils' words, and the answer if one begins here. `asked`: a question came before."""
    text = piece.text
    cuts = [(at, at + 1)] if (at := text.find(ANSWER)) >= 0 else []
    cuts += islice(_labels(piece, asked, rules, short and not rules), 1)
    arrow = None if rules or asks(text) else _POINTED.search(text)
    if arrow and (arrow.start() or asked):
        cuts.append(arrow.span(arrow.lastindex or 0))
    if not (cuts or rules):
        parts = _AFTER_QUESTION.match(text)
        tail = parts[2] if parts else text * asked
        if re.search(r"[^\W_]", tail) and (bare or _is_aside(tail) or _tells(tail)):
            cuts.append((len(text) - len(tail),) * 2)
    return _cut(text, *min(cuts)) if cuts else (text, None)


def _labels(piece: Piece, asked: bool, rules: bool, short: bool) -> Iterator[tuple[int, int]]:
    """Where a label stands. "The **answer** is" has none, nor has a rule led by "Solution:"."""
    text, question = piece.text, re.search("[?؟？]", piece.text)
    after = -1 if asked or not rules else question.start() if question else len(text)
    for label in _LABEL.finditer(text):
        (start, end), words, colon = label.span(1), label[2], label[3].endswith((":", "："))
        before = text[max(start - 9, 0) : start].rstrip(f" *{SLANT}{ASIDE}")
        begins = not before or before[-1] in "\n?؟？.!([|–—-"
        brief = short and begins and bool(start or asked) and (colon or label[3][:2] == ".*")
        # After a question, "Good answers include:" is one too.
        loose = colon and begins and bool(question and question.start() < start)
        loose = loose and names(words, "answers") and not names(words, "hint")
        if not (loose or is_label(words, short=brief)) or _BLANK.match(text[end : end + 200]):
            continue
        capital, goes_on = not words[0].islower(), text[end : end + 2].strip()[:1].islower()
        leads_item = start == 0 and piece.listed
        stands_out = (begins or capital) if colon else begins and capital
        private = colon and (not (before or piece.listed) or names(words, "notes"))
        if stands_out and (colon or not (leads_item and goes_on)) and (start > after or private):
            yield start, end


def _cut(text: str, start: int, end: int) -> tuple[str, str]:
    """The two sides, without the brackets and marks that the cut has left unpaired."""
    words, answer = text[:start].rstrip(f" \n–—-|{ASIDE}{SLANT}"), printed(text[end:])
    if words.count("**") % 2:
        words = words.removesuffix("**") if words.endswith("**") else f"{words}**"
    if words.endswith(("(", "[")):
        words, answer = words[:-1], re.sub(r"[)\]](?=\W{0,5}$)", "", answer)
    if answer.count("**") % 2:
        answer = answer.replace("**", "", 1)
    return words.strip(), re.sub(r"^(?:</\w+>)?[\s:]*(?:[–—] )?", "", answer)


def _tells(tail: str) -> bool:
    """Whether it begins like "The answer is"."""
    begins = f"{folded(tail[:40])} ".startswith(tuple(f"{p} " for p in phrases("telling")))
    return begins and "___" not in tail


def _is_aside(tail: str) -> bool:
    """A quote, or one nested item. Several are choices, and "Hint: …" is for the pupils."""
    tail = tail.strip()
    return tail.startswith(ASIDE) and tail.count(f"{ASIDE}–") < 2 and not names(tail[:20], "hint")


def _doubt(words: str, follows: bool) -> str:
    if (arrow := re.search(_ARROW, words)) and not asks(words):
        return printed(words[arrow.start() :])
    parts = _AFTER_QUESTION.match(words)
    tail = parts[2] if parts else words * (follows and not asks(words))
    if parts and not re.match(rf" *[\n(\[–—*{SLANT}-]", tail):
        return ""
    return printed(tail) if re.search(r"[^\W_]", tail) and not names(tail[:20], "hint") else ""


def _has_question(piece: Piece, words: str) -> bool:
    return asks(words) or (piece.listed and bool(re.search("[?؟？]", words)))


def _resumes(
    piece: Piece,
    words: str,
    answer: str | None,
    last: Piece,
    run: Run,
    opener: Piece,
    known: set[str],
) -> bool:
    """Whether the next question has come, after these answers."""
    if not printed(words) or folded(words) in known or words.startswith(ASIDE):
        return False
    if piece.level:
        return True
    counts_on = piece.listed and last.number > 0 and piece.number == last.number + 1
    if opener.level or not printed(opener.text):
        if not run.pieces and opener.level and len(run.candidates) > 1:
            return False
        item = next((own for own in run.pieces if own.listed), None)
        if item and (len(run.candidates) > 1 or item.number):
            return False
        return counts_on or (piece.listed == last.listed and _has_question(piece, words))
    if counts_on or _has_question(piece, words) or answer is not None:
        return True
    alike = piece.listed and last.listed and piece.number == last.number < 2
    return alike and opener.listed and not opener.text.endswith(":")
