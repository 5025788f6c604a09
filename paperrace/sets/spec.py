"""The options, settled. A `Spec` decides what a set holds, and a `Look` only how it is printed."""

from collections.abc import Mapping
from dataclasses import dataclass

from paperrace.circuits.request import Request
from paperrace.file import File
from paperrace.formats.cards import Card
from paperrace.formats.track_source import Source
from paperrace.game.rules import Rules
from paperrace.lesson.rule_card import Ground
from paperrace.options import GRADES, RISING
from paperrace.paper import Paper

EASY, MEDIUM, HARD = GRADES
FITTING = "fitting"  # a difficulty: the usual grade, or an easier one if that does not fit


@dataclass(frozen=True, kw_only=True)
class TrackSpec:
    """All that decides a track, besides its seed and its players."""

    rules: Rules
    source: Source | None  # a given track; with none, tracks are generated
    paper: Paper  # whose board a new track fills
    width: int
    difficulty: str  # a grade, RISING or FITTING
    minutes: float | None  # None is no limit.
    logged: bool  # whether a move log counts against those minutes
    oil: int
    crossing: bool
    first_game: bool

    def first_grade(self, difficulty: str) -> str:
        """Return the grade to try first. Three laps of a medium track would make a long game."""
        if difficulty in GRADES:
            return difficulty
        if self.rules.laps < 3 or difficulty == RISING:
            return MEDIUM
        return EASY

    def request(self, players: int, difficulty: str) -> Request:
        """Return what the generator is asked for."""
        request = Request(
            size=(0, 0),
            width=self.width,
            players=players,
            rules=self.rules,
            grade=self.first_grade(difficulty),
            minutes=self.minutes,
            oil=self.oil,
            crossing=self.crossing,
            first_game=self.first_game,
            logged=self.logged,
        )
        return request.on(self.paper)

    @property
    def ground(self) -> Ground:
        """What the tracks have that needs words of its own."""
        if self.source is None:
            return Ground(oil=bool(self.oil), gated=self.crossing, crossing=self.crossing)
        track = self.source.track
        return Ground(
            oil=bool(track.oil),
            gated=track.gated,
            crossing=track.gated and len(track.holes) > 1,
            a_to_b=not track.is_circuit,
        )


@dataclass(frozen=True, kw_only=True)
class Spec:
    version: str  # of the paperrace in which the seed gives this set
    seed: str  # The pupils' share of assessed work has none.
    track: TrackSpec
    sheet: int | None  # which of a given PDF was asked for, for the footer
    players: int  # on a sheet
    most_players: int  # in a group that the teacher has made
    same_track: bool  # for all groups
    age: int
    title: str  # the teacher's own, or ""
    card: Card  # the teacher's own, which may be empty
    card_file: str  # its name, for the footer
    encoding: str  # as it was named, for the footer
    also_lang: tuple[str, ...]
    log: bool
    exercises: bool
    topics: tuple[str, ...]
    kinds: tuple[str, ...]  # of the questions, in order; with none, the topics decide
    versions: int | None  # None gives each pupil their own.
    assessed: bool  # whether the set has exercises, a test or puzzles
    key: bool
    class_options: Mapping[str, tuple[str, ...] | bool]  # as they were given, for the footer


@dataclass(frozen=True, kw_only=True)
class Look:
    paper: str
    lang: str
    style: str
    notation: str
    large_print: bool
    scenery: bool
    duplex: bool
    font: File | None
