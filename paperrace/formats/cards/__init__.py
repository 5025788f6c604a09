"""Cards: a title, rules, questions and their answers in Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.cards.answers import Run, Sorted, number_in, sort
from paperrace.formats.cards.markdown import FOLD, LABEL, Piece, pieces_of, printed
from paperrace.formats.cards.matching import matched
from paperrace.formats.cards.words import asks, is_label, kind_of, names, phrases
from paperrace.formats.text import decode, folded
from paperrace.options import LONGEST_TITLE

MOST_CHARACTERS = 50_000
MOST_LINES = 2_000
MOST_MARKS = 10_000  # which cost the parser far more than letters do
_MARK = re.compile(r"_{3,80}|\*\*|[][*_`<|]")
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
    r"\A---\n\w+:.*?\n---\n|<!--(?:[^<-]++|(?!<!--|-->).)*+-->|!\[[^\[\]]{0,200}\]\([^()\s]+\)"
    r"|^[ \t]*(?:```|~~~).*?(?:^[ \t]*(?:```|~~~)[^\n]*|\Z)",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Section:
    """Each item is one paragraph, in which `**` marks bold text."""

    heading: str = ""
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    question: int  # its place, counted from 1; 0 if it is for no one question
    text: str


@dataclass(frozen=True)
class Card:
    title: str = ""
    rules: Section = Section()
    questions: Section = Section()
    answers: tuple[Answer, ...] = ()  # for the key alone
    left_out: tuple[Section, ...] = ()  # the parts that are none of these
    doubts: tuple[str, ...] = ()  # words among the questions that might be answers

    @property
    def unused(self) -> tuple[str, ...]:
        return tuple(part.heading or part.items[0][:40] for part in self.left_out)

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
    kind: str | None = None
    level: int = 6
    pieces: list[Piece] = field(default_factory=list)


def parse_card(file: File) -> Card:
    if file.name.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")):  # It is a class list.
        raise PaperraceError.of("card.empty", file=file.name)
    too_long = PaperraceError.of(
        "card.long", file=file.name, title=LONGEST_TITLE, most=MOST_CHARACTERS
    )
    # A picture may be large, but it has few of the bytes that make the next line slow.
    if len(file.data) - len(file.data.translate(None, b"\n<[-")) > 4 * MOST_CHARACTERS:
        raise too_long
    if len(text := _UNPRINTED.sub("", decode(file), MOST_MARKS)) > 4 * MOST_CHARACTERS:
        raise too_long
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    if lines > MOST_LINES or len(_MARK.findall(text)) > MOST_MARKS:
        raise PaperraceError.of("card.busy", file=file.name, lines=MOST_LINES, marks=MOST_MARKS)
    pieces = [piece for piece in pieces_of(text) if piece.level or printed(piece.text)]
    title, parts = _parts(pieces)
    if any(folded(part.heading) in _NOT_FOR_PLAYERS[2:] for part in parts):
        parts = parts[1:]  # An export begins with a blurb.
    parts = [p for p in parts if p.pieces and folded(p.heading) not in _NOT_FOR_PLAYERS]
    weight = sum(len(piece.text) for p in parts if p.kind != "notes" for piece in p.pieces)
    if len(title) > LONGEST_TITLE or weight > 2 * MOST_CHARACTERS:
        raise too_long
    card = _card(title, parts)
    if not (title or card.rules.items or card.questions.items or card.answers):
        raise PaperraceError.of("card.empty", file=file.name)
    shown = (card.rules.heading, *card.rules.items, card.questions.heading, *card.questions.items)
    if sum(map(len, shown)) > MOST_CHARACTERS:
        raise too_long
    return card


def _parts(pieces: Sequence[Piece]) -> tuple[str, list[_Part]]:
    """A subheading stays in its part, and nothing under a heading for answers leaves it."""
    title, parts, tops = "", [_Part("")], sum(piece.level == 1 for piece in pieces)
    for n, piece in enumerate(pieces):
        part, level = parts[-1], piece.level
        kind = kind_of(piece.text) if 0 < level < LABEL else None
        kind = None if kind == "answers" and asks(piece.text) else kind
        if level == 1 and not title and _is_title(pieces, n, kind, tops):
            title = piece.text
            if n == 0 and kind in ("rules", "questions") and _stands_alone(pieces, kind):
                part.kind = kind
        elif not level or level >= LABEL or (level > part.level and _holds(part, kind)):
            part.pieces.append(piece)
        else:
            parts.append(_Part(piece.text, kind, level))
    return title, parts


def _holds(part: _Part, kind: str | None) -> bool:
    """Whether a subheading of this kind belongs to the part."""
    if part.kind == "answers" or (kind == "answers" and part.kind != "notes" and part.pieces):
        return True
    return part.level > 1 and part.kind is not None and kind in (None, "answers")


def _stands_alone(pieces: Sequence[Piece], kind: str) -> bool:
    return not any(0 < p.level < LABEL and kind_of(p.text) == kind for p in pieces[1:])


def _is_title(pieces: Sequence[Piece], n: int, kind: str | None, tops: int) -> bool:
    """ "House rules of 8C" is one. "Rules" is not, nor is one of several such headings."""
    if kind in (None, "notes"):
        return True
    if any(piece.level for piece in pieces[:n]) or (n and kind == "answers"):
        return False
    words, below = pieces[n].text, pieces[n + 1] if n + 1 < len(pieces) else Piece("", 1)
    if 0 < below.level < LABEL and kind_of(below.text):
        return True
    if kind == "answers":
        return not (is_label(words, short=True) or (names(words, "answers") and not below.level))
    return folded(words) not in phrases(kind) and (tops == 1 or bool(below.level))


def _card(title: str, parts: Sequence[_Part]) -> Card:
    named = {part.kind for part in parts}
    count = sum(part.kind not in ("answers", "notes") for part in parts)
    found: dict[str, Section] = {}
    questions, runs, left_out, doubts = list[Piece](), list[Run](), list[Section](), list[str]()
    answered = False  # Under an unknown heading, answers may well go on.
    for part in parts:
        kind, heading = part.kind, part.heading
        both = kind == "answers" and names(heading, "questions") and not names(heading, "teacher")
        if (
            both
            and "questions" not in {*named, *found}
            and (own := sort(part.pieces, answered=True)).shown
            and re.search("[?؟？]", own.shown[0].text)
        ):
            kind, heading = "questions", ""
        elif kind == "answers":
            pieces = [piece for piece in part.pieces if piece.level < FOLD]
            runs.append(Run(range(len(questions)), pieces, number_in(heading)))
            answered = True
            continue
        else:
            own = sort(part.pieces)
        if kind is None and own.shown:
            guess = _guess(part, own, found, count)
            if guess not in {*named, *found} and not (answered and not asks(own.shown[0].text)):
                kind = guess
                doubts += [heading] * (kind == "rules" and bool(questions and heading))
        own = sort(part.pieces, rules=True) if kind == "rules" else own
        first, items = len(questions), tuple(piece.text for piece in own.shown)
        for run in own.runs:
            span = range(first + run.candidates.start, first + run.candidates.stop)
            runs.append(replace(run, candidates=span if kind == "questions" else range(0)))
        if kind == "questions":
            questions += own.shown
            doubts += own.doubts
        if items and kind in ("rules", "questions"):
            before = found.get(kind, Section(heading))
            found[kind] = replace(before, items=(*before.items, *items))
        elif items:
            left_out.append(Section(heading, items))
    answers = [Answer(*answer) for answer in matched(runs, questions)]
    return Card(
        title,
        found.get("rules", Section()),
        found.get("questions", Section()),
        tuple(sorted(answers, key=lambda answer: answer.question)),
        tuple(left_out),
        tuple(doubts),
    )


def _guess(part: _Part, own: Sorted, found: dict[str, Section], parts: int) -> str | None:
    """The kind of a section whose heading is in another language, or missing."""
    if 2 * sum(asks(piece.text) for piece in own.shown) > len(own.shown):
        return "questions"
    if not (any(piece.listed for piece in own.shown) or part.heading or parts == 1):
        return None
    return "questions" if "rules" in found and parts == 2 else "rules"
