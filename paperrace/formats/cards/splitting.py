"""Where, within one passage, the pupils' words end and an answer begins."""

import re
from typing import NamedTuple

from paperrace.formats.cards.markdown import (
    ANSWER_SIGN,
    ASIDE_SIGN,
    ITALIC_SIGN,
    PUPILS_SIGN,
    CardPassage,
    printed,
)
from paperrace.formats.cards.words import (
    QUESTION_MARK,
    is_answer_label,
    is_question,
    phrases,
    speaks_of,
)
from paperrace.formats.text import folded

# Markup and emoji, which may stand round a label.
_ORNAMENT = rf"[ *>#{ITALIC_SIGN}{ASIDE_SIGN}\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
# A few words that might be a label. The match is a lookahead, so that candidates may overlap.
_POSSIBLE_LABEL = re.compile(
    # They begin a line, a sentence, a bracket, an emphasis or a tag.
    rf"(?:^|(?<=[\n?؟？.!;(\[|–—{ITALIC_SIGN}])|(?<= -)|(?=\*\*)|(?=<\w))"
    rf"(?=(?P<label>{_ORNAMENT}{{0,9}}+(?:<\w+>)?"
    r"(?P<words>[^\W\d_][\w'’ʼ \u064b-\u0652-]{0,50}?)(?: ?\([^()\n]{1,30}\))?(?:</\w+>)?"
    # They end in a colon or the like, with the emphasis, at a dash or a stop, or with the line.
    rf"(?P<ending>(?:{_ORNAMENT}|\.){{0,5}}[:：=→]"
    rf"|[.)]?(?:\*\*|{ITALIC_SIGN})| [–—-] |[.\]]| *$)))",
    re.MULTILINE,
)
_ARROW = r"(?:[-=]{1,2}>|[→⇒⟶➔➜➡←⇐👉✓✔✅]\ufe0f?)"
# An arrow after a question, at the start of a line or after a sentence; or "=" after a question.
_POINTER = re.compile(
    rf"(?:[?؟？][\s*(\[–{ITALIC_SIGN}{ASIDE_SIGN}]{{0,12}}|^[ –{ASIDE_SIGN}]{{0,4}}|[.!] )"
    rf"(?P<arrow>{_ARROW})|[?؟？]\** (?P<equals>=)",
    re.MULTILINE,
)
_QUESTION_AND_TAIL = re.compile(rf".*[?؟？][*{ITALIC_SIGN}\"”»)]*(?P<tail>.*)", re.DOTALL)
# Never an answer: the rest of a line that is marked, and a sentence with a blank to fill in.
_FOR_PUPILS = re.compile(
    rf"{PUPILS_SIGN}.*|(?:^|(?<=[?؟？.!]))"
    rf"(?:[ *–{ASIDE_SIGN}]*[^\W\d]{{1,4}}\.)?[^?؟？.!\n{PUPILS_SIGN}]*"  # "Ans." ends no sentence.
    r"(?:___|\.{4}|(?<=[=→>:*]) ?(?:\.{3}|…))[_.…]*(?:[^\n:→?]*$)?",
    re.MULTILINE,
)
_MARKED = re.compile(f"{PUPILS_SIGN}.*")
_HIDDEN = re.compile(rf"[^?؟？–{ASIDE_SIGN}]")  # of such words, all but what gives a card its shape
_BARE_VALUE = re.compile(r"[ *]*(?:[-−+]?\d|\([-−+ \d]+[,;|])[\W\d]*")  # 7, or (2, −1); not (2)
_FEW_WORDS = 3  # which may be an answer, where more are a sentence
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# How many characters are looked at:
_BEFORE_LABEL, _START_OF_HINT, _START_OF_ANSWER = 9, 20, 40

_Gap = tuple[int, int]  # where the pupils' words end, and where the answer begins


class Surroundings(NamedTuple):
    """What is known of a passage from those round it."""

    follows_question: bool
    in_rules: bool = False  # where only a plain label begins an answer
    allow_short_labels: bool = True  # whether "A:" is a label, and not a choice
    any_tail_answers: bool = False  # whether whatever follows a question is its answer


class Split(NamedTuple):
    words: str  # for the pupils
    answer: str | None = None
    is_guess: bool = False  # whether no word says that the answer is one


def split_off_answer(passage: CardPassage, surroundings: Surroundings) -> Split:
    """The pupils' words in a passage, and the answer if one begins there."""
    text = _hiding_pupils_words(passage.text)
    labels = [_find_sign(text), find_label(passage._replace(text=text), surroundings)]
    gaps = list(labels)
    if not surroundings.in_rules:
        gaps.append(_find_pointer(text, surroundings))
        if not any(gaps):
            gaps.append(_find_answering_tail(text, surroundings))
    gap = min(filter(None, gaps), default=None)
    if gap is None:
        return Split(passage.text)
    _, answer_start = gap
    before, after = passage.text[:answer_start], passage.text[answer_start:]
    if is_for_pupils(after):  # The label leads to a blank.
        return Split(passage.text)
    marked_later = _MARKED.findall(after)
    words, answer = _cut_at(before + _MARKED.sub("", after), gap)
    is_guess = gap not in labels and not _tells_answer(answer)
    return Split(" ".join((words, *marked_later)).strip(), answer, is_guess)


def is_for_pupils(text: str) -> bool:
    """Whether a text holds only marked words and blanks."""
    rest = _hiding_pupils_words(text)
    return PUPILS_SIGN in rest and not _LETTER_OR_DIGIT.search(rest)


def _hiding_pupils_words(text: str) -> str:
    """The text, with a sign over each letter that can be no part of an answer."""
    return _FOR_PUPILS.sub(lambda found: _HIDDEN.sub(PUPILS_SIGN, found[0]), text)


def _find_sign(text: str) -> _Gap | None:
    index = text.find(ANSWER_SIGN)
    return (index, index + 1) if index >= 0 else None


def find_label(passage: CardPassage, surroundings: Surroundings) -> _Gap | None:
    """Where the first label such as "Answer:" stands. "The **answer** is" has none."""
    question_mark = QUESTION_MARK.search(passage.text)
    for label in _POSSIBLE_LABEL.finditer(passage.text):
        after_mark = question_mark is not None and question_mark.start() < label.start("label")
        if _begins_answer(label, passage, surroundings, after_mark):
            return label.span("label")
    return None


def _begins_answer(
    label: re.Match[str], passage: CardPassage, surroundings: Surroundings, after_mark: bool
) -> bool:
    """Whether a possible label is one. `after_mark`: its passage has a question mark before it."""
    text = passage.text
    start, end = label.span("label")
    words, ending = label["words"], label["ending"]
    before = text[max(start - _BEFORE_LABEL, 0) : start].rstrip(f" *{ITALIC_SIGN}{ASIDE_SIGN}")
    begins_sentence = not before or before[-1] in "\n?؟？.!([|–—-"
    has_colon = ending.endswith((":", "："))

    # It has to say "answer". "Ans.", "A:" or "**A.**" will do, but not before any question.
    if len(words.strip()) == 1:
        looks_short = surroundings.allow_short_labels and (has_colon or ending.startswith(".*"))
    else:
        looks_short = has_colon or ending.startswith(".")
    allow_short = (
        looks_short
        and not surroundings.in_rules
        and begins_sentence
        and (start > 0 or surroundings.follows_question)
    )
    if not is_answer_label(words, allow_short=allow_short):
        # After a question, "Good answers include:" will do too.
        if not (after_mark and begins_sentence and has_colon):
            return False
        if not speaks_of(words, "answers") or speaks_of(words, "hint"):
            return False

    # It has to stand out from the sentence round it.
    is_capitalised = not words[0].islower()
    if has_colon:
        stands_out = begins_sentence or is_capitalised
    else:
        goes_on_small = text[end : end + 2].strip()[:1].islower()
        is_first_word_of_item = passage.is_item and start == 0 and goes_on_small
        stands_out = begins_sentence and is_capitalised and not is_first_word_of_item
    if not stands_out:
        return False

    if not surroundings.in_rules or surroundings.follows_question or after_mark:
        return True
    # A rule may well be led by "Solution:", but not a paragraph; and "Teacher's note:" is private.
    leads_paragraph = not before and not passage.is_item
    return has_colon and (leads_paragraph or speaks_of(words, "notes"))


def _find_pointer(text: str, surroundings: Surroundings) -> _Gap | None:
    """Where an arrow or an equals sign points from a question to its answer."""
    if is_question(text):
        return None
    pointer = _POINTER.search(text)
    if pointer is None or (pointer.start() == 0 and not surroundings.follows_question):
        return None
    return pointer.span("arrow" if pointer["arrow"] else "equals")


def _find_answering_tail(text: str, surroundings: Surroundings) -> _Gap | None:
    """Where the words after the last question begin, if they are its answer."""
    if found := _QUESTION_AND_TAIL.match(text):
        tail = found["tail"]
    elif surroundings.follows_question:
        tail = text
    else:
        return None
    if not _LETTER_OR_DIGIT.search(tail):
        return None
    is_set_off = surroundings.any_tail_answers or _is_answering_aside(tail)
    if is_set_off or _BARE_VALUE.fullmatch(tail) or _tells_answer(tail):
        start = len(text) - len(tail)
        return start, start
    return None


def _is_answering_aside(tail: str) -> bool:
    """Whether it is a quote, or one nested item. Several are choices, and a hint is for pupils."""
    tail = tail.strip()
    nested_items = tail.count(f"{ASIDE_SIGN}–")
    return tail.startswith(ASIDE_SIGN) and nested_items < 2 and not _is_hint(tail)


def _is_hint(text: str) -> bool:
    return speaks_of(text[:_START_OF_HINT], "hint")


def _tells_answer(tail: str) -> bool:
    """Whether it begins like "The answer is"."""
    start = folded(tail[:_START_OF_ANSWER]) + " "
    return any(start.startswith(f"{phrase} ") for phrase in phrases("telling"))


def _cut_at(text: str, gap: _Gap) -> tuple[str, str]:
    """The two sides of a gap, without the brackets and marks that the cut has left unpaired."""
    start, end = gap
    words = text[:start].rstrip(f" \n–—-|{ASIDE_SIGN}{ITALIC_SIGN}")
    answer = printed(text[end:])
    if words.count("**") % 2 == 1:
        words = words.removesuffix("**") if words.endswith("**") else f"{words}**"
    if words.endswith(("(", "[")):
        words = words[:-1]
        answer = re.sub(r"[)\]](?=\W{0,5}$)", "", answer)
    if answer.count("**") % 2 == 1:
        answer = answer.replace("**", "", 1)
    return words.strip(), re.sub(r"^(?:</\w+>)?[\s:]*(?:[–—] )?", "", answer)


def possible_answer(words: str, follows_question: bool) -> str:
    """The part of the pupils' words that might be an answer after all, or nothing."""
    words = _hiding_pupils_words(words)
    arrow = re.search(_ARROW, words)
    if arrow and not is_question(words):
        return printed(words[arrow.start() :])
    if found := _QUESTION_AND_TAIL.match(words):
        tail = found["tail"]
        is_set_off = re.match(rf" *[\n(\[–—*{ITALIC_SIGN}-]", tail)
        if not is_set_off and len(tail.split()) > _FEW_WORDS:
            return ""
    elif follows_question and not is_question(words):
        tail = words
    else:
        return ""
    return printed(tail) if _LETTER_OR_DIGIT.search(tail) and not _is_hint(tail) else ""
