"""The table of options. The command line, the form, the footer and the manual derive from it."""

import os
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self

from paperrace.errors import OptionError
from paperrace.language import LANGUAGES
from paperrace.option_kinds import (
    Choice,
    Flag,
    Input,
    Kind,
    Length,
    Positive,
    Several,
    Text,
    Texts,
    Whole,
)
from paperrace.paper import PAPERS

FilePath = str | os.PathLike[str]

GRADES = ("easy", "medium", "hard")
RISING = "rising"
MOST_PLAYERS, MOST_SHEETS, MOST_DRAWINGS = 8, 10_000, 200
WIDTHS, SQUARES = Whole(3, 9), Length(4, 10)
LONGEST_TITLE, LONGEST_NAME = 200, 120
GENERATING = ("width", "difficulty", "minutes", "oil", "crossing")  # idle on a given track
TOPICS = ("coordinates", "vectors", "patterns", "lengths", "graphs", "braking", "reasoning")
COLUMNS = ("group_column", "difficulty_column", "lang_column", "absent_column")
HOUSE_RULES = ("crash", "choices", "laps", "oil", "crossing")
RULING = ("rules", "crash", "choices", "laps")  # These make the rules, and a PDF passes them on.


class Option(NamedTuple):
    """`usual` is what an option that is left open comes to, unless `unless` says otherwise."""

    part: Literal["track", "page", "files", "pack", "import", "server"]
    kind: Kind
    label: str
    help: str
    commands: str
    usual: Any = None
    unless: str = ""


def _entry(option: Option, default: object = None) -> Any:
    return field(default=default, metadata={"option": option})


_SHEETS = "make pack"
_TRACKED = f"{_SHEETS} exercises"
_PAGES = f"{_SHEETS} blank"
_GRIDS = f"{_PAGES} exercises"
_RULED = f"{_GRIDS} template tracks import solve referee"
_CLASS = "pack exercises puzzles unit"
_WORDED = f"make blank import {_CLASS}"


@dataclass(frozen=True, kw_only=True)
class Table:
    def __post_init__(self) -> None:
        for own in fields(self):
            value, kind = getattr(self, own.name), own.metadata["option"].kind
            value = own.default if value is None else kind.read(own.name, value)
            object.__setattr__(self, own.name, value)

    @classmethod
    def among(cls, values: dict[str, Any]) -> Self:
        return cls(**{own.name: values.get(own.name) for own in fields(cls)})

    def settled(self, name: str) -> Any:
        """An option's value, or the usual one where it is left open."""
        return OPTIONS[name].usual if (value := getattr(self, name)) is None else value


# ruff: noqa: RUF009
# fmt: off
@dataclass(frozen=True, kw_only=True)
class Options(Table):
    """The options of `paperrace make`, under the same names. None leaves a choice open."""

    seed: str | None = _entry(Option(
        "track", Text(), "Track code", "Any text; the same text gives the same track.",
        f"make {_CLASS}", unless="five random characters"))
    track: FilePath | None = _entry(Option(
        "track", Input("TRACK"), "Track", "A built-in track, a track file, or a paperrace PDF.",
        _TRACKED, unless="a new one"))
    sheet: int | None = _entry(Option(
        "track", Whole(1, MOST_SHEETS), "Sheet", "Which sheet, where the PDF is a pack.",
        f"{_TRACKED} solve referee"))
    first_game: bool = _entry(Option(
        "track", Flag(), "First game",
        "For people who have never played: a wide, short track, restarts, and three worked moves.",
        _TRACKED, False), False)
    players: int | None = _entry(Option(
        "track", Whole(1, MOST_PLAYERS), "Players", "Cars in a race; 1 is a time trial.",
        f"{_GRIDS} unit import", 4, "a given track's start points"))
    width: int | None = _entry(Option(
        "track", WIDTHS, "Road width", "In squares. The start widens if the cars need it.",
        f"{_TRACKED} import", 5))
    difficulty: str | None = _entry(Option(
        "track", Choice((*GRADES, RISING)), "Difficulty",
        "How early a driver must brake. A pack or a page of puzzles can rise.",
        f"{_TRACKED} puzzles", "medium", "easy if that does not fit; puzzles rise"))
    minutes: float | None = _entry(Option(
        "track", Positive(), "Time limit", "The most minutes for a game, with its log.",
        _TRACKED))
    rules: str | None = _entry(Option(
        "track", Choice(("classic", "vector")), "Rules",
        "Walls crash a car in Racetrack; grass only stops it in Vector race.",
        _RULED, "classic", "those of a given PDF"))
    crash: str | None = _entry(Option(
        "track", Choice(("out", "restart")), "After a crash",
        "A car is out, or it misses two rounds and starts again. Racetrack only.",
        _RULED, "out", "that of a given PDF"))
    choices: int | None = _entry(Option(
        "track", Choice((5, 9, 25)), "Choices", "How many points a driver may pick from.",
        _RULED, 9, "those of a given PDF"))
    laps: int | None = _entry(Option(
        "track", Whole(1, 3), "Laps", "More laps get a shorter track, with larger squares.",
        _RULED, 1, "those of a given PDF"))
    oil: int | None = _entry(Option(
        "track", Whole(0, 5), "Oil patches", "A car that lands on oil must repeat its last move.",
        f"{_GRIDS} template import", 0))
    crossing: bool = _entry(Option(
        "track", Flag(), "Figure of eight", "The road crosses itself, and gates mark the way.",
        f"{_GRIDS} template", False), False)
    paper: str | None = _entry(Option(
        "track", Choice(tuple(PAPERS)), "Paper", "The size of the page.",
        f"{_WORDED} tracks referee", "a4", "letter where the locale uses it"))
    square: float | str | None = _entry(Option(
        "track", SQUARES, "Square size",
        "From 4 to 10 mm, typed as 5, 0.5cm or 1/4in. With fit, a given track fills the page.",
        f"{_GRIDS} import", 5.0, "up to 7 for more laps and a first game"))
    lang: str = _entry(Option(
        "page", Choice(LANGUAGES), "Language", "The language of the printed words.",
        f"{_WORDED} template tracks referee", "en"), "en")
    also_lang: tuple[str, ...] = _entry(Option(
        "page", Several("CODE", LANGUAGES), "Rules also in",
        "The rules once more, for a newcomer; on the back if the front is full.",
        f"{_PAGES} unit"), ())
    age: int | None = _entry(Option(
        "page", Whole(7, 18), "Age",
        "Picks the words and the mathematics: 7 to 10, 11 to 14, or 15 to 18.",
        f"{_WORDED} template", 12, "8 in a first game"))
    large_print: bool = _entry(Option(
        "page", Flag(), "Large print", "Text of 14 pt or more. The rules go on the back.",
        _WORDED, False), False)
    style: str = _entry(Option(
        "page", Choice(("grey", "photocopy", "colour")), "Style",
        "Photocopy is pure black and white.", f"{_WORDED} tracks referee", "grey"), "grey")
    notation: str = _entry(Option(
        "page", Choice(("pair", "column")), "Vectors", "Written as a pair or as a column.",
        _WORDED, "pair"), "pair")
    scenery: bool = _entry(Option(
        "page", Flag(), "Scenery", "Trees, a grandstand and more beside the road.",
        f"{_SHEETS} unit import", True), True)
    log: bool = _entry(Option(
        "page", Flag(), "Move log", "A back for the sheet, on which each driver logs a stretch.",
        f"{_SHEETS} import", False), False)
    exercises: bool = _entry(Option(
        "page", Flag(), "Exercises", "A different page for each pupil; answers are in the key.",
        _SHEETS, False), False)
    topic: tuple[str, ...] = _entry(Option(
        "page", Several("TOPIC", TOPICS), "Topics", "Set exercises on these alone.",
        _TRACKED, unless="all for the age"), ())
    template: FilePath | None = _entry(Option(
        "page", Input(), "Your own words", "A card with a title, rules and questions, in Markdown.",
        _PAGES))
    font: FilePath | None = _entry(Option(
        "page", Input(), "Extra font", "A TrueType font for letters that the built-in one lacks.",
        f"{_WORDED} referee"))
    title: str | None = _entry(Option(
        "page", Text(LONGEST_TITLE), "Title", "The heading of the sheet.",
        f"{_GRIDS} puzzles import", unless="the card's"))
    encoding: str | None = _entry(Option(
        "page", Text(40, "NAME"), "Text encoding",
        "For a text file that is not Unicode, such as cp1250, cp1251 or mac-roman.",
        f"{_WORDED} solve referee", unless="Windows-1252"))
    key: bool | None = _entry(Option(
        "files", Flag(), "Answer key", "Also write the answer key, in a file of its own.",
        f"{_TRACKED} puzzles import", unless="on, except for make"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sheet is not None and self.track is None:
            raise OptionError.of("option.sheet", option="sheet")


@dataclass(frozen=True, kw_only=True)
class PackOptions(Table):
    count: int | None = _entry(Option(
        "pack", Whole(1, MOST_SHEETS), "Sheets",
        "How many sheets of a pack, or how many pupils get pages of their own.", _CLASS,
        unless="1 for exercises and puzzles, 30 for a unit"))
    class_list: FilePath | None = _entry(Option(
        "pack", Input(), "Class list",
        "The pupils' names: text, CSV, TSV, .xlsx or .ods.", _CLASS))
    name_column: tuple[str, ...] = _entry(Option(
        "pack", Texts("COLUMN"), "Column of names",
        "Its heading, number or letter; two for first and last names.", _CLASS), ())
    group_column: str | None = _entry(Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of groups",
        "Pupils with the same entry share a sheet.", "pack unit"))
    difficulty_column: str | None = _entry(Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of levels",
        "Easy, medium or hard. A group of mixed levels gets the easiest.", "pack puzzles"))
    lang_column: str | None = _entry(Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of languages",
        "A pupil's group gets the rules in that language too.", "pack unit"))
    absent_column: str | None = _entry(Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of absences",
        "Pupils who are marked in it are left out.", _CLASS))
    absent: tuple[str, ...] = _entry(Option(
        "pack", Texts("NAME"), "Absent",
        "Leave out this pupil. No track changes.", _CLASS), ())
    shuffle: bool = _entry(Option(
        "pack", Flag(), "Mix the groups", "Shuffle the class list first.",
        "pack unit", False), False)
    same_track: bool = _entry(Option(
        "pack", Flag(), "One track for all", "Give every group the same track.",
        "pack", False), False)
    duplex: bool = _entry(Option(
        "pack", Flag(), "Two-sided printing",
        "Add empty pages, so that the whole file can be printed on both sides.",
        _CLASS, False), False)
    jobs: int | None = _entry(Option(
        "files", Whole(1, 256), "Workers", "Processes; the bytes are the same for any number.",
        "pack puzzles", unless="one for each core"))


@dataclass(frozen=True, kw_only=True)
class ImportOptions(Table):
    reverse: bool = _entry(Option(
        "import", Flag(), "Reverse", "Race the other way round.", "import", False), False)
    name: str | None = _entry(Option(
        "import", Text(LONGEST_NAME), "Name", "The track's name.", "import",
        unless="its handwritten title, or the file's name"))


@dataclass(frozen=True, kw_only=True)
class ServeOptions(Table):
    host: str = _entry(Option(
        "server", Text(255, "ADDRESS"), "Host", "The address to listen on; 0.0.0.0 is all of them.",
        "serve", "127.0.0.1"), "127.0.0.1")
    port: int | None = _entry(Option(
        "server", Whole(0, 65535), "Port", "0 takes a free one.",
        "serve", 8000, "a free one if that is taken"))
    allow_host: tuple[str, ...] = _entry(Option(
        "server", Texts("NAME"), "Names", "Also answer to this name.", "serve"), ())
    no_browser: bool = _entry(Option(
        "server", Flag(), "No browser", "Do not open a browser.", "serve", False), False)
# fmt: on


OPTIONS: dict[str, Option] = {
    own.name: own.metadata["option"]
    for table in (Options, PackOptions, ImportOptions, ServeOptions)
    for own in fields(table)
}


def options_of(command: str) -> dict[str, Option]:
    return {name: option for name, option in OPTIONS.items() if command in option.commands.split()}
