"""An exercise in words: its question, its answers, its working and what its marks are for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paperrace.game.geometry import Move, Point
from paperrace.lesson.exercises.exercise import Exercise, Formula, QuestionPart
from paperrace.lesson.exercises.extras import Extra
from paperrace.lesson.phrase import Phrase
from paperrace.pages.parts.maths import Snippet, answer_snippet, part_names, worded
from paperrace.pages.parts.words import Words
from paperrace.render.marks import BLACK, Colour
from paperrace.render.rich_text import Rich, joined, plain, rich

_PART_KEYS = "abc"
# By the type of an answer: the words for the other ways to write it.
_ACCEPTED = {Move: "move", Point: "point", float: "decimal", Formula: "unit"}


def kind_name(words: Words, kind: str) -> str:
    return words.text(f"exercises.name_{kind.replace('-', '_')}")


def part_questions(words: Words, exercise: Exercise) -> list[tuple[str, Rich]]:
    """Return the letter and the words of each part. A lone part has no words of its own."""
    if len(exercise.parts) == 1:
        return []
    key, values = exercise.question
    letters = part_names(words, len(exercise.parts))
    return [
        (letter, words(f"{key}_{suffix}", **values))
        for letter, suffix in zip(letters, _PART_KEYS, strict=False)
    ]


def marks_note(words: Words, exercise: Exercise) -> Rich:
    """Return what a question is worth, and whether its working counts."""
    key = "exercises.marks_working" if exercise.has_method_marks else "exercises.marks"
    return words(key, n=exercise.marks)


def answers(words: Words, exercise: Exercise, colour: Colour = BLACK) -> list[Snippet]:
    snippets = [Snippet(rich(words("exercises.answer"), bold=True))]
    letters = part_names(words, len(exercise.parts))
    for letter, answer in zip(letters, exercise.answers, strict=True):
        if letter:
            snippets.append(Snippet(rich(letter), leads=True))
        snippets.append(answer_snippet(words, answer, colour))
    return snippets


def working(words: Words, exercise: Exercise) -> list[Snippet]:
    return [Snippet(words("exercises.working")), *_steps(words, exercise.working)]


def first_step(words: Words, exercise: Exercise) -> list[Snippet]:
    return [Snippet(words("exercises.first_step")), *_steps(words, exercise.first_step)]


def investigation(words: Words, extra: Extra) -> list[Snippet]:
    return [Snippet(joined((words("exercises.extra"), worded(words, extra.question)), " "))]


def _steps(words: Words, steps: Sequence[Formula | Phrase]) -> list[Snippet]:
    snippets = []
    for step in steps:
        if isinstance(step, Phrase):
            text = worded(words, step)
            snippets.append(Snippet(text, leads=plain(text).endswith(":")))
        else:
            snippets.append(Snippet(worded(words, step), is_formula=True, gap=1.8))
    return snippets


def likely_mistake(
    words: Words, exercise: Exercise, lead: str = "exercises.mistake"
) -> list[Snippet]:
    sentences = [words(lead), words(f"exercises.slip_{exercise.mistake}")]
    if exercise.wrong is not None:
        sentences.append(words("exercises.gives", wrong=exercise.wrong))
    return [Snippet(joined(sentences, " "))]


def marks_of(words: Words, part: QuestionPart) -> Rich:
    """Return what each mark of a part is for, and when to follow through."""
    sentences = []
    if part.method:
        method = Phrase(f"exercises.for_{part.method}")
        sentences.append(words("exercises.for_method", what=method))
    sentences.append(words("exercises.for_answer"))
    if part.reason:
        reason = Phrase(f"exercises.because_{part.reason}")
        sentences.append(words("exercises.for_reason", what=reason))
    if part.follows is not None:
        earlier = words.entry("exercises.parts")[part.follows]
        sentences.append(words("exercises.follows", part=earlier))
    return joined(sentences, " ")


def accepted(words: Words, part: QuestionPart) -> Rich:
    """Return which other ways to write an answer are right, if there are any."""
    form = _ACCEPTED.get(type(part.answer))
    return words(f"exercises.accept_{form}") if form else ()


def reported(words: Words, exercise: Exercise) -> dict[str, Any]:
    """Return an exercise as it stands in JSON. A pupils' file knows no answers."""
    words = replace(words, notation="pair")  # Plain text has no columns.
    letters = part_names(words, len(exercise.parts))
    parts = [_reported_part(words, part) for part in exercise.parts]
    lines = [worded(words, exercise.question)]
    lines += [joined(part, " ") for part in part_questions(words, exercise)]
    lettered = zip(letters, parts, strict=True)
    return {
        "kind": exercise.kind,
        "topic": exercise.topic,
        "marks": exercise.marks,
        "question": _text(joined(lines, " ")),
        "answer": "  ".join(
            f"{letter} {part['answer']}".strip() for letter, part in lettered if part["answer"]
        ),
        "parts": parts,
    }


def _reported_part(words: Words, part: QuestionPart) -> dict[str, Any]:
    answer = _text(worded(words, part.answer))
    if not answer:
        return {"answer": "", "accept": "", "marks": part.marks, "for": ""}
    return {
        "answer": answer,
        "accept": _text(joined((answer, accepted(words, part)), ". ")),
        "marks": part.marks,
        "for": _text(marks_of(words, part)),
    }


def _text(text: Rich) -> str:
    return plain(text).replace("\u00a0", " ")
