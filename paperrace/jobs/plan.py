"""Options with their files read and their open choices made."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from paperrace.errors import about
from paperrace.file import File, Files
from paperrace.formats import track_source
from paperrace.formats.cards import Card, parse_card
from paperrace.formats.text import encoding_notes, one_line
from paperrace.formats.track_source import Source
from paperrace.game.rules import RULE_SETS, Rules
from paperrace.jobs.refusals import paper_words, too_large
from paperrace.lesson.rule_card import rule_card
from paperrace.messages import Message
from paperrace.options import GENERATING, Options
from paperrace.pages.parts.page import PageSetup
from paperrace.pages.parts.styles import STYLES
from paperrace.pages.parts.words import Words
from paperrace.paper import Paper, local_paper
from paperrace.render.fonts import fonts_with

MOST_WARNINGS = 10


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to know, besides which sheet to make."""

    options: Options
    paper: Paper
    rules: Rules
    card: Card
    source: Source | None
    font: File | None

    @property
    def setup(self) -> PageSetup:
        words = Words(self.options.lang, self.options.notation)
        return PageSetup(self.paper, STYLES[self.options.style], words, fonts_with(self.font))

    @property
    def remembered(self) -> Options:
        """What a PDF passes on with its track."""
        return Options(rules=self.rules.name, paper=self.paper.name, square=self.paper.square)

    def unprintable(self, texts: Iterable[str]) -> list[Message]:
        """A warning for each text with characters that no font has."""
        missing = fonts_with(self.font).missing
        lacking = [(text, letters) for text in dict.fromkeys(texts) if (letters := missing(text))]
        notices = [
            Message("note.no_glyph", letters=own[:12], text=t[:60])
            for t, own in lacking[:MOST_WARNINGS]
        ]
        if len(lacking) > MOST_WARNINGS:
            notices.append(Message("note.more_glyphs", count=len(lacking) - MOST_WARNINGS))
        return notices


def read_plan(options: Options, files: Files) -> tuple[Plan, list[Message]]:
    """The plan, and what the user should hear about it."""
    source, notices = None, []
    if options.track is not None:
        with about("track"):
            source = track_source.load(files.get("track") or str(options.track), options.sheet)
    rules = rules_of(options, source)
    card = rule_card(rules, options.lang)
    if file := files.get("template"):
        with about("template"):
            card = parse_card(file).over(card)
        notices += encoding_notes(file)
        if card.unused:
            notices.append(Message("note.unused", file=file.name, parts="; ".join(card.unused[:5])))
    card = replace(card, title=one_line(options.title or "") or card.title)
    return Plan(options, _paper(options), rules, card, source, files.get("font")), notices


def sheet_plan(options: Options, files: Files) -> tuple[Plan, list[Message]]:
    """The plan for pages whose squares are true to size, so that the paper must hold the track."""
    plan, notices = read_plan(options, files)
    card, source = plan.card, plan.source
    if source:
        own = source.options.paper and not (options.paper or options.square)
        if own and not plan.paper.holds(source.track.size):
            plan = replace(plan, paper=_paper(source.options))
            notices.append(Message("note.own_paper", paper=paper_words(plan.paper)))
        if not plan.paper.holds(source.track.size):
            raise too_large(source, plan.paper)
        idle = (name for name in GENERATING if getattr(options, name))
        notices += (Message("note.idle", option=name) for name in idle)
    texts = [card.title, source.track.name if source else ""]
    texts += (text for part in (card.rules, card.questions) for text in (part.heading, *part.items))
    return plan, notices + plan.unprintable(texts)


def rules_of(options: Options, source: Source | None) -> Rules:
    return RULE_SETS[options.rules or (source.options if source else options).settled("rules")]


def _paper(options: Options) -> Paper:
    return Paper(options.paper or local_paper(), options.settled("square"))
