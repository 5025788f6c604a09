"""Telling a card's answers from what the pupils read.

Once an answer has begun, all that follows belongs to it, until the next question plainly comes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from paperrace.formats.cards.markdown import ASIDE_SIGN, FOLD, UNFOLD, CardPassage, printed
from paperrace.formats.cards.splitting import (
    Surroundings,
    find_label,
    is_for_pupils,
    possible_answer,
    split_off_answer,
)
from paperrace.formats.cards.words import (
    QUESTION_MARK,
    is_answer_label,
    is_question,
    kind_of,
    speaks_of,
)
from paperrace.formats.text import folded

# The "2." or "Question 2:" before an answer.
LEADING_NUMBER = re.compile(
    r"\**(?:(?P<word>[^\W\d]{1,12}) ?)?(?P<number>\d{1,3})(?:[.):]\**| [–-]|\*\*|$)(?:\s+|$)"
)
_COLON_WITHIN = 30  # characters, after a label with a number
_NO_PASSAGE = CardPassage("")


@dataclass
class AnswerGroup:
    """Answers that stand together."""

    questions: range  # the indices of those that they may be for
    passages: list[CardPassage] = field(default_factory=list)
    number: int = 0  # in their heading or label


@dataclass
class Separated:
    shown: list[CardPassage] = field(default_factory=list)  # to the pupils
    groups: list[AnswerGroup] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # shown, though they might be answers
    guesses: list[str] = field(default_factory=list)  # taken for answers, with no label to say so


def separate_answers(
    passages: Sequence[CardPassage], *, in_rules: bool = False, any_tail_answers: bool = False
) -> Separated:
    """One part of a card, as what the pupils read and the answers.

    With `any_tail_answers`, whatever follows a question is its answer.
    """
    has_choice_b = any(re.search(r"\bB\**[:.]", passage.text) for passage in passages)
    separator = _Separator(in_rules, any_tail_answers, allow_short_labels=not has_choice_b)
    for passage in passages if in_rules else _split_alternate_lines(passages):
        separator.read(passage)
    return separator.finish()


def number_in(label: str) -> int:
    """The number in a label such as "Answer 2", or 0 unless it has exactly one."""
    numbers = re.findall(r"\d{1,3}", label)
    return int(numbers[0]) if len(numbers) == 1 else 0


def _split_alternate_lines(passages: Sequence[CardPassage]) -> Iterator[CardPassage]:
    """The passages, cut before each question that follows an answer.

    Questions and answers on alternate lines are one paragraph to Markdown.
    """
    after_question = Surroundings(follows_question=True)
    for passage in passages:
        if passage.is_item:
            yield passage
            continue
        lines: list[str] = []
        is_answered = False
        for line in passage.text.split("\n"):
            if is_answered and is_question(line) and not line[0].islower():
                yield CardPassage("\n".join(lines))
                lines = []
                is_answered = False
            if lines and not is_answered:
                is_answered = find_label(CardPassage(line), after_question) is not None
            lines.append(line)
        yield passage._replace(text="\n".join(lines))


class _Separator:
    """Reads the passages in order, and is either among the questions or in a group of answers."""

    def __init__(self, in_rules: bool, any_tail_answers: bool, allow_short_labels: bool) -> None:
        self._in_rules = in_rules
        self._any_tail_answers = any_tail_answers
        self._allow_short_labels = allow_short_labels
        self._result = Separated()
        self._open_group: AnswerGroup | None = None
        self._opener = _NO_PASSAGE  # the heading or the first answer of that group
        self._heading_level = 0  # of the last heading
        self._first_unanswered = 0  # the index of the first question since the last group began
        self._subheadings = ""  # in bold, waiting to lead the next paragraph
        self._seen: set[str] = set()  # the folded words of all that is shown

    @property
    def _last_shown(self) -> CardPassage:
        return self._result.shown[-1] if self._result.shown else _NO_PASSAGE

    def read(self, passage: CardPassage) -> None:
        if passage.level == UNFOLD:
            self._open_group = None
            self._opener = _NO_PASSAGE
        elif self._open_group and self._is_under_opener(passage):
            self._open_group.passages.append(passage)
        elif passage.is_text:
            self._read_words(passage)
        elif self._announces_answers(passage):
            self._open_under_heading(passage)
        else:
            self._open_group = None
            self._heading_level = passage.level
            if is_question(passage.text) and not self._in_rules:
                self._read_words(passage)
            else:
                self._subheadings += f"**{passage.text}.** "

    def finish(self) -> Separated:
        if self._subheadings:
            self._result.shown.append(CardPassage(self._subheadings.strip()))
        return self._result

    def _is_under_opener(self, passage: CardPassage) -> bool:
        """Whether it is inside <details>, or a subheading of the answers."""
        if self._opener.level == FOLD:
            return True
        return passage.is_heading and 0 < self._heading_level < passage.level

    def _announces_answers(self, heading: CardPassage) -> bool:
        if not heading.is_heading:  # It is a label on a line of its own, or <details>.
            return True
        if is_answer_label(heading.text, allow_short=not self._in_rules):
            return True
        if self._in_rules:
            return speaks_of(heading.text, "answers", "teacher")
        return kind_of(heading.text) == "answers" and not is_question(heading.text)

    def _open(self, group: AnswerGroup, opener: CardPassage) -> None:
        self._result.groups.append(group)
        self._open_group = group
        self._opener = opener
        self._first_unanswered = len(self._result.shown)

    def _open_under_heading(self, heading: CardPassage) -> None:
        """Open a group for the questions since the last one, or for all if there are none."""
        shown_count = len(self._result.shown)
        first = self._first_unanswered if self._first_unanswered < shown_count else 0
        self._open(AnswerGroup(range(first, shown_count), number=number_in(heading.text)), heading)
        if heading.is_heading:
            self._heading_level = heading.level

    def _read_words(self, passage: CardPassage) -> None:
        """Add a passage to the open group, or else show its words and open a group for its answer.

        It is a paragraph, an item, or a heading that is a question.
        """
        last = self._last_shown
        follows_question = bool(QUESTION_MARK.search(last.text))
        under_question_heading = last.is_heading and self._open_group is None
        surroundings = Surroundings(
            follows_question,
            self._in_rules,
            self._allow_short_labels,
            self._any_tail_answers or under_question_heading,
        )
        words, answer, is_guess = split_off_answer(passage, surroundings)
        if answer and is_guess and not self._any_tail_answers:
            self._result.guesses.append(answer)
        label_number = 0 if words else _number_before_colon(passage.text)

        group = self._open_group
        stays = is_for_pupils(words)
        if group and not stays and not self._is_next_question(passage, words, answer, group):
            if answer is None and self._opener.is_text and printed(self._opener.text):
                self._result.guesses.append(printed(words))  # It only follows an answer.
            if answer is not None and not words:  # It is led by a label, which is dropped.
                is_item = passage.is_item and not label_number
                passage = CardPassage(
                    answer, is_item=is_item, number=label_number or passage.number
                )
            group.passages.append(passage)
            return

        self._open_group = None
        if stays and last.is_heading and not passage.is_item and not self._subheadings:
            # It is the instruction under a question that is a heading.
            self._result.shown[-1] = last._replace(text=f"{last.text} {printed(words)}")
        elif printed(words):
            is_next_item = passage.is_item and last.is_item
            self._show(passage, words, may_answer_last=follows_question and not is_next_item)
        if answer is not None:
            self._open_with_answer(passage, words, answer, label_number)

    def _show(self, passage: CardPassage, words: str, may_answer_last: bool) -> None:
        """Give the words to the pupils, and note a doubt if they might be an answer."""
        if doubt := possible_answer(words, may_answer_last):
            self._result.doubts.append(doubt)
        self._result.shown.append(passage._replace(text=self._subheadings + printed(words)))
        self._subheadings = ""
        self._seen.add(folded(words))

    def _open_with_answer(self, passage: CardPassage, words: str, answer: str, number: int) -> None:
        """Open a group for the last question or, if a list may begin here, for all unanswered."""
        shown_count = len(self._result.shown)
        is_bare_label = not answer
        is_numbered = LEADING_NUMBER.match(answer) and not LEADING_NUMBER.fullmatch(answer)
        may_begin_list = is_bare_label or (not words and is_numbered)
        first = self._first_unanswered if may_begin_list else max(shown_count - 1, 0)
        passages = [CardPassage(answer)] if answer else []
        opener = CardPassage(answer, is_item=passage.is_item or bool(words))
        self._open(AnswerGroup(range(first, shown_count), passages, number), opener)

    def _is_next_question(
        self, passage: CardPassage, words: str, answer: str | None, group: AnswerGroup
    ) -> bool:
        """Whether a passage with these words for the pupils ends the open group of answers."""
        if not printed(words) or folded(words) in self._seen or words.startswith(ASIDE_SIGN):
            return False
        last, opener = self._last_shown, self._opener
        has_next_number = passage.is_item and last.number > 0 and passage.number == last.number + 1
        asks = is_question(words) or (passage.is_item and bool(QUESTION_MARK.search(words)))

        if opener.is_text and printed(opener.text):  # The group began with an answer.
            if has_next_number or asks or answer is not None:
                return True
            # Bullets never count up, nor does a list that numbers every item "1.".
            is_marked_alike = passage.is_item and last.is_item and passage.number == last.number
            is_next_bullet = is_marked_alike and passage.number <= 1
            return is_next_bullet and opener.is_item and not opener.text.endswith(":")

        # It began with a heading or a bare label, so a list of answers may follow.
        is_for_several = len(group.questions) > 1
        if is_for_several and not opener.is_text and not group.passages:
            return False
        first_item = next((earlier for earlier in group.passages if earlier.is_item), None)
        if first_item and (is_for_several or first_item.number):
            return False
        return has_next_number or (asks and passage.is_item == last.is_item)


def _number_before_colon(text: str) -> int:
    """The 2 of "Answer 2: …", or 0."""
    label, colon, _ = text[:_COLON_WITHIN].partition(":")
    return number_in(label) if colon else 0
