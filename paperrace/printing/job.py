"""Options with their files read and their open choices made."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from paperrace.files import sources
from paperrace.files.cards import Card, built_in_card, read_card
from paperrace.files.sources import Source
from paperrace.files.text import one_line
from paperrace.options import USUAL_RULES, USUAL_SQUARE, Options
from paperrace.paper import Paper, local_paper
from paperrace.printing.advice import too_large
from paperrace.sheets.fonts import fonts_with
from paperrace.sheets.page import Look
from paperrace.sheets.styles import STYLES
from paperrace.sheets.words import Words

MOST_WARNINGS = 10


@dataclass(frozen=True)
class Job:
    """All that a worker needs to know, besides which sheet to make."""

    options: Options
    paper: Paper
    rules: str
    card: Card
    source: Source | None

    @property
    def look(self) -> Look:
        return look_of(self.options, self.paper)

    @property
    def inputs(self) -> list[Path]:
        paths = (self.options.template, self.options.font, self.source and self.source.path)
        return [Path(path) for path in paths if path]


def paper_of(options: Options) -> Paper:
    return Paper(options.paper or local_paper(), float(options.square or USUAL_SQUARE))


def look_of(options: Options, paper: Paper) -> Look:
    fonts = fonts_with(None if options.font is None else Path(options.font))
    return Look(paper, STYLES[options.style], Words(options.lang, options.notation), fonts)


def prepare(options: Options) -> tuple[Job, list[str]]:
    """The job, and what the user should hear about it."""
    notices = []
    paper = paper_of(options)
    source = None if options.track is None else sources.load(str(options.track), options.sheet)
    if source:
        if (
            not paper.holds(source.track.size)
            and source.paper
            and not (options.paper or options.square)
        ):
            paper = source.paper
            notices.append(
                f"Using {paper.name} paper with {paper.square:g} mm squares, as the PDF did."
            )
        if not paper.holds(source.track.size):
            raise too_large(source, paper)
        if idle := [f"--{n}" for n in ("width", "difficulty", "minutes") if getattr(options, n)]:
            notices.append(f"The track is given, so {' and '.join(idle)} cannot change it.")
    rules = options.rules or (source and source.rules) or USUAL_RULES

    card = built_in_card(options.lang, rules)
    if options.template is not None:
        card = read_card(Path(options.template)).over(card)
        if card.unused:
            notices.append(
                f"Only a card's title, rules and questions are printed, so these parts of "
                f"{options.template} are left out: {'; '.join(card.unused[:5])}."
            )
    card = replace(card, title=one_line(options.title or "") or card.title)
    job = Job(options, paper, rules, card, source)
    texts = [card.title, source.track.name if source else ""]
    texts += (text for part in (card.rules, card.questions) for text in (part.heading, *part.items))
    return job, notices + unprintable(job.look, texts)


def unprintable(look: Look, texts: Iterable[str]) -> list[str]:
    """A warning for each text with characters that no font has."""
    lacking = [
        (text, missing) for text in dict.fromkeys(texts) if (missing := look.fonts.missing(text))
    ]
    notices = [
        f'No font here has {missing[:12]} in "{text[:60]}", so boxes are printed instead. '
        "Add a TrueType font that has them with --font."
        for text, missing in lacking[:MOST_WARNINGS]
    ]
    if len(lacking) > MOST_WARNINGS:
        notices.append(f"{len(lacking) - MOST_WARNINGS:,} more texts need --font as well.")
    return notices
