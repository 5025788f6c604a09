"""Cards: a title, rules, questions and their answers in Markdown.

`markdown` reads the passages, `parts` groups them under their headings, `answers` and `splitting`
take the answers out, and `matching` finds the question of each.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.cards.answers import AnswerGroup, Separated, number_in, separate_answers
from paperrace.formats.cards.markdown import FOLD, UNFOLD, CardPassage, passages_of, printed
from paperrace.formats.cards.matching import match_answers
from paperrace.formats.cards.parts import CardPart, title_and_parts
from paperrace.formats.cards.words import QUESTION_MARK, is_question, speaks_of
from paperrace.formats.text import decode, folded
from paperrace.options import LONGEST_TITLE

MOST_CHARACTERS = 50_000  # that the pupils read
MOST_WITH_ANSWERS = 2 * MOST_CHARACTERS
MOST_IN_ALL = 4 * MOST_CHARACTERS  # with notes and markup, but without pictures and code
MOST_LINES = 2_000
MOST_MARKS = 10_000  # which cost the parser far more than letters do
_MARK = re.compile(r"_{3,80}|\*\*|[][*_`<|]")
_QUOTED = 40  # characters, of a part that has no heading
_CLASS_LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
# What boardgameBuilder writes for designers and for itself. Only an export has the first three.
_EXPORT_HEADINGS = ("where the rules are written down", "its blocks", "saved state")
_NOT_FOR_PLAYERS = (*_EXPORT_HEADINGS, "what it shows a designer", "what you need")
_UNPRINTED = re.compile(
    r"\A---\n\w+:.*?\n---\n"  # front matter
    r"|<!--(?:[^<-]++|(?!<!--|-->).)*+-->"  # a comment
    r"|!\[[^\[\]]{0,200}\]\([^()\s]+\)"  # a picture
    r"|^[ \t]*(?:```|~~~).*?(?:^[ \t]*(?:```|~~~)[^\n]*|\Z)",  # fenced code
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Section:
    """The items under a heading. Each is one paragraph, in which `**` marks bold text."""

    heading: str = ""
    items: tuple[str, ...] = ()
    is_numbered: bool = False  # whether the teacher gave questions numbers; rules always have them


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
    guesses: tuple[str, ...] = ()  # answers that no label announces, which might be instructions

    @property
    def unused(self) -> tuple[str, ...]:
        """The heading, or else the first words, of each part that is left out."""
        return tuple(part.heading or part.items[0][:_QUOTED] for part in self.left_out)

    def markdown(self) -> str:
        """The title, the rules and the questions as a card's file."""
        rules = "".join(f"{n}. {item}\n" for n, item in enumerate(self.rules.items, 1))
        questions = ""
        for n, item in enumerate(self.questions.items, 1):
            marker = f"{n}." if self.questions.is_numbered else "-"
            questions += f"{marker} {_marked_if_need_be(item)}\n"
        return (
            f"# {self.title}\n\n"
            f"## {self.rules.heading}\n\n{rules}\n"
            f"## {self.questions.heading}\n\n{questions}"
        )


def _marked_if_need_be(question: str) -> str:
    """Return a question as a card must have it, if all of it is to stay with the pupils."""
    shown = separate_answers(list(passages_of(f"- {question}"))).shown
    stays = [passage.text for passage in shown] == [printed(question)]
    return question if stays else f"[pupils] {question}"


def parse_card(file: File) -> Card:
    if file.name.lower().endswith(_CLASS_LIST_SUFFIXES):
        raise PaperraceError.of("card.empty", file=file.name)
    passages = [
        passage
        for passage in passages_of(_read_markdown(file))
        if not passage.is_text or printed(passage.text)
    ]
    title, parts = title_and_parts(passages)
    if any(folded(part.heading) in _EXPORT_HEADINGS for part in parts):
        parts = parts[1:]  # An export begins with a blurb.
    parts = [
        part for part in parts if part.passages and folded(part.heading) not in _NOT_FOR_PLAYERS
    ]
    texts = [passage.text for part in parts if part.kind != "notes" for passage in part.passages]
    if len(title) > LONGEST_TITLE or sum(map(len, texts)) > MOST_WITH_ANSWERS:
        raise _too_long(file)

    builder = _CardBuilder(parts)
    for part in parts:
        builder.add(part)
    card = builder.finish(title)
    if not (title or card.rules.items or card.questions.items or card.answers):
        raise PaperraceError.of("card.empty", file=file.name)
    shown = (card.rules.heading, *card.rules.items, card.questions.heading, *card.questions.items)
    if sum(map(len, shown)) > MOST_CHARACTERS:
        raise _too_long(file)
    return card


def _read_markdown(file: File) -> str:
    """The text without what is never printed. One that would take long to parse is refused."""
    # A picture may be large, but it has few of the bytes that make `_UNPRINTED` slow.
    if sum(map(file.data.count, b"\n<[-")) > MOST_IN_ALL:
        raise _too_long(file)
    text = _UNPRINTED.sub("", decode(file, "advice.card"), count=MOST_MARKS)
    if len(text) > MOST_IN_ALL:
        raise _too_long(file)
    filled_lines = [line for line in text.split("\n") if line.strip()]
    if len(filled_lines) > MOST_LINES or len(_MARK.findall(text)) > MOST_MARKS:
        raise PaperraceError.of("card.busy", file=file.name, lines=MOST_LINES, marks=MOST_MARKS)
    return text


def _too_long(file: File) -> PaperraceError:
    return PaperraceError.of("card.long", file=file.name, title=LONGEST_TITLE, most=MOST_CHARACTERS)


class _CardBuilder:
    """Sorts a card's parts, in their order, into rules, questions, answers and the rest."""

    def __init__(self, parts: Sequence[CardPart]) -> None:
        self._headed_kinds = {part.kind for part in parts}
        self._parts_for_pupils = sum(part.kind not in ("answers", "notes") for part in parts)
        self._sections: dict[str, Section] = {}  # the rules and the questions
        self._questions: list[CardPassage] = []
        self._groups: list[AnswerGroup] = []
        self._left_out: list[Section] = []
        self._doubts: list[str] = []
        self._guesses: list[str] = []
        self._answers_have_begun = False

    def add(self, part: CardPart) -> None:
        if part.kind == "answers":
            self._add_answers(part)
            return
        kind = part.kind
        if kind != "rules":
            separated = separate_answers(part.passages)
            kind = kind or self._guess_kind(part.heading, separated.shown)
        if kind == "rules":
            separated = separate_answers(part.passages, in_rules=True)
            if part.kind is None and part.heading and self._questions:
                self._doubts.append(part.heading)  # After the questions, it might head answers.
        self._add_section(kind, part.heading, separated)

    def finish(self, title: str) -> Card:
        answers = [Answer(*answer) for answer in match_answers(self._groups, self._questions)]
        return Card(
            title,
            self._sections.get("rules", Section()),
            self._sections.get("questions", Section()),
            tuple(sorted(answers, key=lambda answer: answer.question)),
            tuple(self._left_out),
            tuple(self._doubts),
            tuple(self._guesses),
        )

    def _has(self, kind: str) -> bool:
        """Whether some heading announces this kind, or an earlier part was taken for it."""
        return kind in self._headed_kinds or kind in self._sections

    def _add_answers(self, part: CardPart) -> None:
        """Add a part headed as answers. "Questions and answers" may give the questions too."""
        names_both = speaks_of(part.heading, "questions") and not speaks_of(part.heading, "teacher")
        if names_both and not self._has("questions"):
            separated = separate_answers(part.passages, any_tail_answers=True)
            if separated.shown and QUESTION_MARK.search(separated.shown[0].text):
                self._add_section("questions", "", separated)
                return
        passages = [passage for passage in part.passages if passage.level not in (FOLD, UNFOLD)]
        questions = range(len(self._questions))
        self._groups.append(AnswerGroup(questions, passages, number_in(part.heading)))
        self._answers_have_begun = True

    def _guess_kind(self, heading: str, shown: Sequence[CardPassage]) -> str | None:
        """The kind of a part whose heading is in another language, or missing."""
        if not shown:
            return None
        if self._answers_have_begun and not is_question(shown[0].text):
            return None  # The answers may well go on.
        has_items = any(passage.is_item for passage in shown)
        if sum(is_question(passage.text) for passage in shown) > len(shown) / 2:
            kind = "questions"
        elif not heading and not has_items and self._parts_for_pupils != 1:
            return None  # It is an introduction.
        elif "rules" in self._sections and self._parts_for_pupils == 2:
            kind = "questions"
        else:
            kind = "rules"
        return None if self._has(kind) else kind

    def _add_section(self, kind: str | None, heading: str, separated: Separated) -> None:
        if kind == "questions":
            earlier = len(self._questions)
            for group in separated.groups:
                questions = range(earlier + group.questions.start, earlier + group.questions.stop)
                self._groups.append(replace(group, questions=questions))
            self._questions += separated.shown
            self._doubts += separated.doubts
        else:
            self._groups += [replace(group, questions=range(0)) for group in separated.groups]
        self._guesses += separated.guesses
        items = tuple(passage.text for passage in separated.shown)
        if not items:
            return
        if kind in ("rules", "questions"):
            section = self._sections.get(kind, Section(heading))
            is_numbered = kind == "questions" and all(asked.number for asked in self._questions)
            self._sections[kind] = Section(section.heading, section.items + items, is_numbered)
        else:
            self._left_out.append(Section(heading, items))
