"""The card that a sheet would have, to edit."""

from dataclasses import asdict
from itertools import groupby

from paperrace.file import Files
from paperrace.formats.cards import Section
from paperrace.formats.cards.words import kind_of
from paperrace.jobs.plan import read_plan
from paperrace.jobs.results import Output, named
from paperrace.language import entry
from paperrace.options import Options


def template(options: Options, files: Files) -> Output:
    plan, notices = read_plan(options, files)
    card, lang = plan.card, options.lang
    lines = tuple(answer.text for answer in card.answers if not answer.question)
    for n, own in groupby(card.answers, lambda answer: answer.question):
        lines += (f"{n}. {' '.join(answer.text for answer in own)}",) * (n > 0)
    answers = Section(entry(lang, "words", "key.title"), lines)
    # Headed as notes, a part that was left out stays out, whatever else is edited.
    notes = entry(lang, "words", "card.notes")[0].capitalize()
    rest = "".join(
        _markdown(part.heading if kind_of(part.heading) else f"{notes}: {part.heading}", part.items)
        for part in card.left_out
    )
    text = card.markdown() + _markdown(answers.heading, lines) + rest
    report = asdict(card) | {"answers": asdict(answers), "unused": card.unused, "rest": rest}
    return Output({"output": named("racetrack card", ".md", text.encode())}, report, notices)


def _markdown(heading: str, paragraphs: tuple[str, ...]) -> str:
    return f"\n## {heading}\n" + "".join(f"\n{text}\n" for text in paragraphs) if paragraphs else ""
