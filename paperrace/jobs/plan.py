"""Options with their files read and their open choices made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from paperrace.circuits.request import Request
from paperrace.errors import OptionError, about
from paperrace.file import File, Files
from paperrace.formats import track_source
from paperrace.formats.cards import Card, parse_card
from paperrace.formats.text import encoding_notes, one_line
from paperrace.formats.track_source import Source
from paperrace.game.rules import RULE_SETS, Rules
from paperrace.jobs.refusals import paper_words, refusal, too_large
from paperrace.lesson.rule_card import Ground, house_rules, rule_card
from paperrace.messages import Message, Way
from paperrace.options import GENERATING, GRADES, OPTIONS, RULING, Options
from paperrace.pages.parts.page import PageSetup
from paperrace.pages.parts.styles import STYLES
from paperrace.pages.parts.words import Words
from paperrace.paper import Paper, local_paper
from paperrace.render.fonts import fonts_with

MOST_WARNINGS = 10
LAP_SQUARES = {1: 5, 2: 6, 3: 7}  # mm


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
        words = Words(self.options.lang, self.options.notation)
        return PageSetup(
            self.paper,
            STYLES[self.options.style],
            words,
            fonts_with(self.font),
            self.options.scenery,
        )

    @property
    def ruling(self) -> dict[str, Any]:
        """The rules, as the values of their options."""
        rules, crash = self.rules, "restart" if self.rules.restart else "out"
        return dict(zip(RULING, (rules.name, crash, rules.choices, rules.laps), strict=True))

    @property
    def remembered(self) -> Options:
        """What a PDF passes on with its track."""
        own = {name: value for name, value in self.ruling.items() if value != OPTIONS[name].usual}
        return Options.among(
            own | {"rules": self.rules.name, "paper": self.paper.name, "square": self.paper.square}
        )

    @property
    def grade(self) -> str:
        """That to try first. Three laps of a medium track would make a long game."""
        asked = self.options.difficulty
        return asked if asked and asked in GRADES else GRADES[self.rules.laps < 3 or bool(asked)]

    def request(self, players: int, grade: str) -> Request:
        options = self.options
        width, oil = options.settled("width"), options.settled("oil")
        return Request(
            (0, 0), width, players, self.rules, grade, options.minutes, oil, options.crossing
        ).on(self.paper)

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
    source, notices = None, list[Message]()
    if options.track is not None:
        with about("track"):
            source = track_source.load(files.get("track") or str(options.track), options.sheet)
    notices += source.notices if source else ()
    rules, track = rules_of(options, source), source and source.track
    ground = Ground(bool(options.oil), options.crossing, options.crossing)
    if track:
        ground = Ground(bool(track.oil), track.gated, track.gated and len(track.holes) > 1)
    card = rule_card(rules, options.lang, ground)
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
    card = replace(card, title=one_line(options.title or "") or card.title)
    plan = Plan(options, _paper(options), rules, card, ground, source, files.get("font"))
    if not (source or options.square):
        plan = next(filter(_is_roomy, _with_larger_squares(plan)), plan)
    return plan, notices


def _with_larger_squares(plan: Plan) -> Iterator[Plan]:
    """More laps need a shorter track, and their trails are easier to follow in larger squares."""
    for half in range(2 * LAP_SQUARES[plan.rules.laps], 10, -1):
        yield replace(plan, paper=Paper(plan.paper.name, half / 2))


def _is_roomy(plan: Plan) -> bool:
    return plan.request(plan.options.settled("players"), plan.grade).has_room(spare=1)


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


def _paper(options: Options) -> Paper:
    return Paper(options.paper or local_paper(), options.settled("square"))
