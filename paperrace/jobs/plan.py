"""Options with their files read and their open choices made."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from paperrace.circuits.request import Request
from paperrace.errors import OptionError, about
from paperrace.file import File, Files
from paperrace.formats import track_source
from paperrace.formats.cards import Card, parse_card
from paperrace.formats.text import encoding_notes, one_line
from paperrace.formats.track_source import Source
from paperrace.game.rules import RULE_SETS, Rules
from paperrace.jobs import idle
from paperrace.jobs.paper_choice import for_given_track, for_new_track, paper_of
from paperrace.jobs.refusals import refusal
from paperrace.language import band_of
from paperrace.lesson.rule_card import Ground, house_rules, rule_card
from paperrace.messages import Message, Way
from paperrace.option_kinds import FIT
from paperrace.options import GRADES, MOST_PLAYERS, OPTIONS, RULING, Options
from paperrace.pages.parts.instructions import Instructions
from paperrace.pages.parts.page import PageSetup
from paperrace.pages.parts.styles import STYLES
from paperrace.pages.parts.words import Words
from paperrace.paper import Paper
from paperrace.render.fonts import fonts_with

MOST_WARNINGS = 10


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to know, besides which sheet to make."""

    options: Options
    paper: Paper
    rules: Rules
    card: Card
    ground: Ground
    source: Source | None
    font: File | None

    @property
    def setup(self) -> PageSetup:
        words = Words(
            self.options.lang, self.options.notation, band_of(self.options.settled("age"))
        )
        return PageSetup(
            self.paper,
            STYLES[self.options.style],
            words,
            fonts_with(self.font),
            self.options.scenery,
        )

    @property
    def instructions(self) -> Instructions:
        options, band = self.options, band_of(self.options.settled("age"))
        others = (lang for lang in options.also_lang if lang != options.lang)
        cards = tuple((lang, rule_card(self.rules, lang, self.ground, band)) for lang in others)
        return Instructions(self.card, self.rules, cards, options.first_game)

    @property
    def ruling(self) -> dict[str, Any]:
        """The rules, as the values of their options."""
        rules, crash = self.rules, "restart" if self.rules.restart else "out"
        return dict(zip(RULING, (rules.name, crash, rules.choices, rules.laps), strict=True))

    @cached_property
    def remembered(self) -> Options:
        """What a PDF passes on with its track."""
        own = {name: value for name, value in self.ruling.items() if value != OPTIONS[name].usual}
        return Options.among(
            own | {"rules": self.rules.name, "paper": self.paper.name, "square": self.paper.square}
        )

    @property
    def players(self) -> int:
        """How many a sheet is for, unless its group says otherwise."""
        if self.source and not self.options.players:
            return min(len(self.source.track.starts), MOST_PLAYERS)
        return int(self.options.settled("players"))

    @property
    def grade(self) -> str:
        """That to try first. Three laps of a medium track would make a long game."""
        asked = self.options.difficulty
        return asked if asked and asked in GRADES else GRADES[self.rules.laps < 3 or bool(asked)]

    def request(self, players: int, grade: str) -> Request:
        options = self.options
        width, oil = options.settled("width"), options.settled("oil")
        return Request(
            (0, 0),
            width,
            players,
            self.rules,
            grade,
            options.minutes,
            oil,
            options.crossing,
            options.first_game,
            options.log,
        ).on(self.paper)

    def overflow(self, pages: int) -> list[Message]:
        """Large print and other languages are expected to need the back."""
        expected = self.options.large_print or self.options.also_lang
        return [Message("note.overflow")] * (pages > 1 and not expected)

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


def read_plan(
    options: Options, files: Files, source: Source | None = None
) -> tuple[Plan, list[Message]]:
    """The plan, and what the user should hear about it. A `source` stands for a given track."""
    notices = list[Message]()
    if options.track is not None and not source:
        with about("track"):
            source = track_source.load(files.get("track") or str(options.track), options.sheet)
    notices += source.notices if source else ()
    options = _as_first_game(options, source) if options.first_game else options
    rules, track = rules_of(options, source), source and source.track
    ground = Ground(bool(options.oil), options.crossing, options.crossing)
    if track:
        ground = Ground(
            bool(track.oil), track.gated, track.gated and len(track.holes) > 1, not track.is_circuit
        )
    card = rule_card(rules, options.lang, ground, band_of(options.settled("age")))
    if options.first_game:  # The worked moves take the place of the questions.
        card = replace(card, questions=replace(card.questions, items=()))
    if file := files.get("template"):
        with about("template"):
            own = parse_card(file)
        added = house_rules(rules, options.lang, ground, own) if own.rules.items else ()
        card = replace(own, rules=replace(own.rules, items=own.rules.items + added)).over(card)
        notices += [
            *encoding_notes(file),
            *[Message("note.house_rules", file=file.name)] * bool(added),
        ]
        if card.unused:
            notices.append(Message("note.unused", file=file.name, parts="; ".join(card.unused[:5])))
        if card.answers:
            notices.append(Message("card.in_key" if options.key else "card.no_key", file=file.name))
        if card.doubts:
            parts = "; ".join(doubt[:40].rstrip(".") for doubt in card.doubts[:5])
            notices.append(Message("card.doubt", file=file.name, parts=parts))
    card = replace(card, title=one_line(options.title or "") or card.title)
    plan = Plan(options, paper_of(options), rules, card, ground, source, files.get("font"))

    def has_room(paper: Paper) -> bool:
        return (
            replace(plan, paper=paper)
            .request(options.settled("players"), plan.grade)
            .has_room(spare=1)
        )

    if not source:
        plan = replace(plan, paper=for_new_track(plan.paper, options, has_room))
    return plan, notices


def _as_first_game(options: Options, source: Source | None) -> Options:
    """Whatever was chosen stays."""
    wishes: dict[str, Any] = (
        {"age": 8} if source else {"age": 8, "width": 6, "difficulty": GRADES[0]}
    )
    wishes["crash"] = "restart" if rules_of(options, source).walls_crash else None
    return replace(
        options, **{name: getattr(options, name) or wish for name, wish in wishes.items()}
    )


def sheet_plan(
    options: Options, files: Files, source: Source | None = None
) -> tuple[Plan, list[Message]]:
    """The plan for pages whose squares are true to size, so that the paper must hold the track."""
    plan, notices = read_plan(options, files, source)
    card, source = plan.card, plan.source
    if source:
        paper, source, more = for_given_track(plan.paper, options, source)
        plan = replace(plan, paper=paper, source=source)
        notices += (*more, *idle.on_given_track(options))
    elif options.square == FIT:
        notices.append(Message("note.no_fit"))
    notices += [Message("note.no_exercises")] * bool(options.topic and not options.exercises)
    texts = [card.title, source.track.name if source else ""]
    texts += (text for part in (card.rules, card.questions) for text in (part.heading, *part.items))
    texts += (answer.text for answer in card.answers if options.key)
    return plan, notices + plan.unprintable(texts)


def rules_of(options: Options, source: Source | None) -> Rules:
    """What is left open is as a given PDF had it."""
    passed_on = source.options if source else options
    name, crash, choices, laps = (getattr(options, n) or passed_on.settled(n) for n in RULING)
    base = RULE_SETS[name]
    if options.crash == "restart" and not base.walls_crash:
        ways: list[Way] = [{"crash": "out"}, {"rules": base.walled.name}]
        raise refusal("fit.no_crash", ways, kind=OptionError)
    if laps > 1 and source and not source.track.holes:
        raise refusal("fit.no_circuit", [{"laps": 1}], file=source.label)
    return replace(
        base, restart=crash == "restart" and base.walls_crash, choices=choices, laps=laps
    )
