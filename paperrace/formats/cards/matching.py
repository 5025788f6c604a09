"""Which question each of a card's answers is for."""

import re
from collections.abc import Callable, Iterator, Sequence

from paperrace.formats.cards.answers import NUMBERED, Run, split
from paperrace.formats.cards.markdown import Piece, printed
from paperrace.formats.cards.words import phrases
from paperrace.formats.text import folded


def matched(runs: Sequence[Run], questions: Sequence[Piece]) -> Iterator[tuple[int, str]]:
    """Each answer with its question's place, counted from 1, or with 0 if that is not clear."""
    typed = [question.number for question in questions]
    places = (
        {n: at for at, n in enumerate(typed, 1)}
        if len(set(typed) - {0}) == len(typed) - typed.count(0) and any(typed)
        else {}
    )
    repeated = {folded(question.text): at for at, question in enumerate(questions, 1)}

    def place_of(number: int) -> int:
        return places.get(number, 0) if places else number * (number <= (len(questions) or 9))

    for run in runs:
        yield from _placed(run, place_of, repeated)


def _placed(
    run: Run, place_of: Callable[[int], int], repeated: dict[str, int]
) -> Iterator[tuple[int, str]]:
    """By the question's words if they are repeated, or else by number, or else in order."""
    pieces = [piece for piece in run.pieces if printed(piece.text)]
    listed = [piece for piece in pieces if piece.listed] or pieces
    in_order = len(listed) == len(run.candidates) and {p.number for p in listed} in ({0}, {1})
    order = iter(run.candidates)
    only = run.candidates[0] + 1 if len(run.candidates) == 1 else 0
    place = fixed = place_of(run.number) or only
    for piece in pieces:
        text, number = printed(piece.text), piece.number
        start = re.match(r"(.*?[?؟？]\**)(.*)", text)
        lead = NUMBERED.match(text)
        if start and (again := repeated.get(folded(start[1]))):
            place, text = again, start[2].lstrip(" –:→")
            text = split(Piece(text), True, rules=False, bare=False, short=True)[1] or text
        elif (
            lead
            and not number
            and not fixed
            and (lead.end() < len(text) or piece.level)
            and (len(lead[1] or "") < 2 or folded(lead[1]) in phrases("label", "answer"))
            and place_of(int(lead[2]))
        ):
            place, text = place_of(int(lead[2])), text[lead.end() :]
        elif number and not piece.listed and place_of(number):  # from its label
            place = place_of(number)
        elif fixed:
            place = fixed
        elif in_order and (piece.listed or not listed[0].listed):
            place = next(order) + 1
        elif number:
            place = place_of(number)
            text = text if place else f"{number}. {text}"
        elif piece.level:
            place, text = 0, f"**{text}**"
        if text:
            yield place, text
