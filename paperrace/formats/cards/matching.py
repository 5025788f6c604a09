"""Which question each of a card's answers is for.

A question's *place* counts from 1, and 0 stands for no one question.
"""

import re
from collections.abc import Iterator, Sequence

from paperrace.formats.cards.answers import LEADING_NUMBER, AnswerGroup
from paperrace.formats.cards.markdown import CardPassage, printed
from paperrace.formats.cards.splitting import Surroundings, split_off_answer
from paperrace.formats.cards.words import phrases
from paperrace.formats.text import folded

_MOST_BUILT_IN_QUESTIONS = 9  # for which a card without questions may give answers
_REPEATED_QUESTION = re.compile(r"(?P<question>.*?[?؟？]\**)(?P<answer>.*)")


def match_answers(
    groups: Sequence[AnswerGroup], questions: Sequence[CardPassage]
) -> Iterator[tuple[int, str]]:
    """The text of each answer, after its question's place."""
    places = _Places(questions)
    for group in groups:
        yield from _match_group(group, places)


class _Places:
    """Finds a question by its number or its words."""

    def __init__(self, questions: Sequence[CardPassage]) -> None:
        numbered = list(enumerate(questions, 1))
        self._by_words = {folded(question.text): place for place, question in numbered}
        typed = [(question.number, place) for place, question in numbered if question.number]
        self._by_number = dict(typed)
        if not typed or len(self._by_number) < len(typed):  # The typed numbers are of no use.
            count = len(questions) or _MOST_BUILT_IN_QUESTIONS
            self._by_number = {place: place for place in range(1, count + 1)}

    def of_number(self, number: int) -> int:
        return self._by_number.get(number, 0)

    def of_words(self, words: str) -> int:
        return self._by_words.get(folded(words), 0)


def _match_group(group: AnswerGroup, places: _Places) -> Iterator[tuple[int, str]]:
    """Place each answer by its repeated question, or else by number, or else in order.

    A passage that shows nothing of the kind goes with the one before it.
    """
    passages = [passage for passage in group.passages if printed(passage.text)]
    answers = [passage for passage in passages if passage.is_item] or passages
    are_unnumbered = {answer.number for answer in answers} in ({0}, {1})
    go_in_order = are_unnumbered and len(answers) == len(group.questions)
    next_places = (index + 1 for index in group.questions)
    group_place = places.of_number(group.number)  # if they are all for one question
    if not group_place and len(group.questions) == 1:
        group_place = group.questions[0] + 1

    place = group_place
    for passage in passages:
        text = printed(passage.text)
        typed_place = places.of_number(passage.number)
        found = _by_repeated_question(text, places)
        if not found and not group_place:
            found = _by_leading_number(passage, places)
        if found:
            place, text = found
        elif typed_place and not passage.is_item:  # The number is that of its label.
            place = typed_place
        elif group_place:
            place = group_place
        elif go_in_order and passage.is_item == answers[0].is_item:
            place = next(next_places)
        elif passage.number:
            place = typed_place
            if not place:
                text = f"{passage.number}. {text}"
        elif not passage.is_text:
            place = 0
            text = f"**{text}**"
        if text:
            yield place, text


def _by_repeated_question(text: str, places: _Places) -> tuple[int, str] | None:
    """The place of the question that a text begins with, and the answer after it."""
    found = _REPEATED_QUESTION.match(text)
    place = places.of_words(found["question"]) if found else 0
    if not found or not place:
        return None
    rest = found["answer"].lstrip(" –:→")
    _, after_label, _ = split_off_answer(CardPassage(rest), Surroundings(follows_question=True))
    return place, after_label or rest


def _by_leading_number(passage: CardPassage, places: _Places) -> tuple[int, str] | None:
    """The place that a leading "2." or "Question 2:" names, and the answer after it."""
    text = printed(passage.text)
    lead = LEADING_NUMBER.match(text)
    if not lead or passage.number:
        return None
    rest = text[lead.end() :]
    if passage.is_text and not rest:  # The number is itself the answer.
        return None
    word = lead["word"] or ""
    if len(word) > 1 and folded(word) not in phrases("label", "answer"):
        return None
    place = places.of_number(int(lead["number"]))
    return (place, rest) if place else None
