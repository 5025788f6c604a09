"""The card that a sheet would have, to edit."""

from dataclasses import asdict
from itertools import groupby

from paperrace.call import Call, Output
from paperrace.formats.cards import Card, Section
from paperrace.formats.cards.words import kind_of
from paperrace.language import entry
from paperrace.printing.document import named
from paperrace.printing.layout import Layout
from paperrace.sets.settling import settle


def run(call: Call) -> Output:
    spec, look, notices = settle(call)
    card = Layout(spec, look).card
    answers = Section(entry(look.lang, "words", "key.title"), _answer_lines(card))
    rest = "".join(_markdown(_as_notes(section, look.lang)) for section in card.left_out)
    text = card.markdown() + _markdown(answers) + rest
    files = {"output": named("racetrack card", ".md", text.encode())}
    if not call.sample:
        return Output(files, notices=notices)
    parts = asdict(card) | {"answers": asdict(answers), "unused": card.unused, "rest": rest}
    return Output(files, parts, notices)


def _answer_lines(card: Card) -> tuple[str, ...]:
    """Return the answers to no one question, and then the others after their numbers."""
    lines = [answer.text for answer in card.answers if not answer.question]
    for question, answers in groupby(card.answers, lambda answer: answer.question):
        if question:
            lines.append(f"{question}. {' '.join(answer.text for answer in answers)}")
    return tuple(lines)


def _as_notes(section: Section, lang: str) -> Section:
    """Head a part that was left out as notes, so that it stays out whatever else is edited."""
    if kind_of(section.heading):
        return section
    notes = entry(lang, "words", "card.notes")[0].capitalize()
    return Section(f"{notes}: {section.heading}", section.items)


def _markdown(section: Section) -> str:
    if not section.items:
        return ""
    return f"\n## {section.heading}\n" + "".join(f"\n{text}\n" for text in section.items)
