"""The table of options. The command line, the form, the footer and the manual derive from it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from paperrace.errors import OptionError
from paperrace.house_rules import HOUSE_RULES
from paperrace.language import LANGUAGES
from paperrace.option_kinds import (
    Choice,
    Flag,
    Input,
    Length,
    Option,
    Positive,
    Series,
    Several,
    Text,
    Texts,
    Whole,
)
from paperrace.paper import PAPERS

FilePath = str | os.PathLike[str]
Wishes = Mapping[str, Any]  # the options that were given, checked, by their names

GRADES = ("easy", "medium", "hard")
RISING = "rising"
TOPICS = ("coordinates", "vectors", "patterns", "lengths", "graphs", "braking", "reasoning")
# fmt: off
KIND_NAMES = (
    "read-points", "end-point", "steady-drive", "count-choices",
    "read-moves", "safe-choice", "sum-and-difference", "changes", "scalar-multiples",
    "next-moves", "speeding-up", "triangular-numbers", "constant-acceleration",
    "count-moves", "compare-drives", "speed", "magnitude-and-direction",
    "distance-and-displacement",
    "read-graph", "graph-distance", "average-speed", "graph-acceleration", "velocity-time",
    "braking-distance", "safe-speed", "stopping-point", "square-law",
    "work-backward", "find-the-mistake", "explain-braking", "par-bound",
)
# fmt: on
MOST_QUESTIONS = 40
WIDTHS = Whole(3, 9)
SQUARES = Length(4, 10)
MOST_PLAYERS = 8
MOST_SHEETS = 10_000
MOST_DRAWINGS = 200
LONGEST_TITLE = 200
LONGEST_NAME = 120

NEEDS = ("difficulty_column", "lang_column", "large_print_column")
COLUMNS = ("group_column", *NEEDS, "absent_column")
# These make the rules, and a PDF passes them on.
RULING = ("rules", *(rule.name for rule in HOUSE_RULES if not rule.in_the_track))
TRACKSIDE = tuple(rule.name for rule in HOUSE_RULES if rule.in_the_track)
GENERATING = ("width", "difficulty", "minutes", *TRACKSIDE)  # idle on a given track
FOR_EXERCISES = ("topic", "kind", "versions")
LOOK = ("paper", "lang", "large_print", "style", "notation", "scenery", "duplex")  # and the font

# fmt: off
OPTIONS: dict[str, Option] = {
    "seed": Option(
        "track", Text(), "Track code", "Any text; the same text gives the same track.",
        unless="five random characters"),
    "track": Option(
        "track", Input("TRACK"), "Track", "A built-in track, a track file, or a paperrace PDF.",
        unless="a new one"),
    "sheet": Option(
        "track", Whole(1, MOST_SHEETS), "Sheet", "Which sheet, where the PDF is a pack."),
    "first_game": Option(
        "track", Flag(), "First game",
        "For people who have never played: a wide, short track, restarts, and three worked moves.",
        usual=False),
    "players": Option(
        "track", Whole(1, MOST_PLAYERS), "Players", "Cars in a race; 1 is a time trial.",
        usual=4, unless="a given track's start points"),
    "width": Option(
        "track", WIDTHS, "Road width", "In squares. The start widens if the cars need it.",
        usual=5),
    "difficulty": Option(
        "track", Choice((*GRADES, RISING)), "Difficulty",
        "How early a driver must brake. A pack or a page of puzzles can rise.",
        usual="medium", unless="easy if that does not fit; puzzles rise"),
    "minutes": Option(
        "track", Positive(), "Time limit", "The most minutes for a game, with its log."),
    "rules": Option(
        "track", Choice(("classic", "vector")), "Rules",
        "Walls crash a car in Racetrack; grass only stops it in Vector race.",
        usual="classic", unless="those of a given PDF"),
    **{rule.name: rule.option for rule in HOUSE_RULES},
    "paper": Option(
        "track", Choice(tuple(PAPERS)), "Paper", "The size of the page.",
        usual="a4", unless="letter where the locale uses it"),
    "square": Option(
        "track", SQUARES, "Square size",
        "From 4 to 10 mm, typed as 5, 0.5cm or 1/4in. With fit, a given track fills the page.",
        usual=5.0, unless="up to 7 for more laps and a first game"),

    "lang": Option(
        "page", Choice(LANGUAGES), "Language", "The language of the printed words.", usual="en"),
    "also_lang": Option(
        "page", Several("CODE", LANGUAGES), "Rules also in",
        "The rules once more, for a newcomer; on the back if the front is full.", usual=()),
    "age": Option(
        "page", Whole(7, 18), "Age",
        "Picks the words and the mathematics: 7 to 10, 11 to 14, or 15 to 18.",
        usual=12, unless="8 in a first game"),
    "large_print": Option(
        "page", Flag(), "Large print", "Text of 14 pt or more. The rules go on the back.",
        usual=False),
    "style": Option(
        "page", Choice(("grey", "photocopy", "colour")), "Style",
        "Photocopy is pure black and white.", usual="grey"),
    "notation": Option(
        "page", Choice(("pair", "column")), "Vectors", "Written as a pair or as a column.",
        usual="pair"),
    "scenery": Option(
        "page", Flag(), "Scenery", "Trees, a grandstand and more beside the road.", usual=True),
    "log": Option(
        "page", Flag(), "Move log", "One more page, cut into a strip for each driver's moves.",
        usual=False),
    "exercises": Option(
        "page", Flag(), "Exercises", "A page for each pupil, with their own numbers.",
        usual=False),
    "topic": Option(
        "page", Several("TOPIC", TOPICS), "Topics", "Set exercises on these alone.",
        usual=(), unless="all for the age"),
    "kind": Option(
        "page", Series("KIND", KIND_NAMES, MOST_QUESTIONS), "Questions",
        "Set these kinds of question, in this order.", usual=(), unless="six that suit the age"),
    "versions": Option(
        "page", Whole(1, MOST_SHEETS), "Versions",
        "How many different papers there are. Neighbours get different ones.",
        unless="one for each pupil"),
    "template": Option(
        "page", Input(), "Your own words",
        "A card with a title, rules and questions, in Markdown."),
    "font": Option(
        "page", Input(), "Extra font", "A TrueType font for letters that the built-in one lacks."),
    "title": Option(
        "page", Text(LONGEST_TITLE), "Title", "The heading of the sheet.", unless="the card's"),
    "encoding": Option(
        "page", Text(40, "NAME"), "Text encoding",
        "For a text file that is not Unicode, such as cp1250, cp1251 or mac-roman.",
        unless="Windows-1252"),
    "key": Option(
        "files", Flag(), "Answer key", "Also write the answer key, in a file of its own.",
        unless="on, except for make"),

    "count": Option(
        "pack", Whole(1, MOST_SHEETS), "Sheets",
        "How many sheets of a pack, or how many pupils get pages of their own.",
        unless="1 for exercises and puzzles, 30 for a unit"),
    "class_list": Option(
        "pack", Input(), "Class list", "The pupils' names: text, CSV, TSV, .xlsx, .xls or .ods."),
    "name_column": Option(
        "pack", Texts("COLUMN"), "Column of names",
        "Its heading, number or letter; two for first and last names.", usual=()),
    "group_column": Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of groups",
        "Pupils with the same entry share a sheet."),
    "difficulty_column": Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of levels",
        "Support, core or extension, for exercises, puzzles and tracks. No pupil sees it."),
    "lang_column": Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of languages",
        "A pupil's papers, and their group's rules, are in that language too."),
    "large_print_column": Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of large print",
        "Pupils who are marked in it get large print, and so does their group's sheet."),
    "absent_column": Option(
        "pack", Text(LONGEST_NAME, "COLUMN"), "Column of absences",
        "Pupils who are marked in it are left out."),
    "absent": Option(
        "pack", Texts("NAME"), "Absent", "Leave out this pupil. No other paper changes.",
        usual=()),
    "only": Option(
        "pack", Texts("NAME"), "Only",
        "Print just this pupil's papers. A number picks a sheet, or a version with no name.",
        usual=()),
    "add": Option(
        "pack", Texts("NAME"), "Add a pupil",
        "Bring in a new pupil, or one who was absent. It needs the teacher's file.", usual=()),
    "remove": Option(
        "pack", Texts("NAME"), "Leaves the league",
        "This pupil races no more. Their scores stay in the table.", usual=()),
    "rounds": Option(
        "pack", Whole(2, 12), "Rounds", "How many rounds the league has, from 2 to 12.", usual=6),
    "round": Option(
        "pack", Whole(1, 12), "Round", "The results are those of this round, to put them right.",
        unless="the round that the file prints"),
    "leaders": Option(
        "pack", Whole(0, 100), "Ranks on the wall, if not all",
        "Show the class only so many ranks, so that nobody is seen last; 0 shows all.", usual=0,
        unless="as in the last round"),
    "part": Option(
        "pack", Text(LONGEST_NAME, "PART"), "Paper of the unit",
        "Which of a unit's papers: lesson-2, lesson-3 or test.", usual="test"),
    "shuffle": Option(
        "pack", Flag(), "Mix the groups", "Shuffle the class list first.", usual=False),
    "same_track": Option(
        "pack", Flag(), "One track for all", "Give every group the same track.", usual=False),
    "duplex": Option(
        "pack", Flag(), "Two-sided printing",
        "Add empty pages, so that the whole file can be printed on both sides.", usual=False),
    "jobs": Option(
        "files", Whole(1, 256), "Workers", "Processes; the bytes are the same for any number.",
        unless="one for each core"),

    "reverse": Option("import", Flag(), "Reverse", "Race the other way round.", usual=False),
    "name": Option(
        "import", Text(LONGEST_NAME), "Name", "The track's name.",
        unless="its handwritten title, or the file's name"),

    "host": Option(
        "server", Text(255, "ADDRESS"), "Host", "The address to listen on; 0.0.0.0 is all of them.",
        usual="127.0.0.1"),
    "port": Option(
        "server", Whole(0, 65535), "Port", "0 takes a free one.",
        usual=8000, unless="a free one if that is taken"),
    "allow_host": Option("server", Texts("NAME"), "Names", "Also answer to this name.", usual=()),
    "no_browser": Option("server", Flag(), "No browser", "Do not open a browser.", usual=False),
    "quit_button": Option(
        "server", Flag(), "Quit button", "Give the page a button that stops the server.",
        usual=False),
}
# fmt: on


def checked(values: Mapping[str, Any], names: Iterable[str]) -> Wishes:
    """Return the options among `names` that have a value, each read and checked."""
    wishes = {}
    for name in names:
        if values.get(name) is not None:
            value = OPTIONS[name].kind.read(name, values[name])
            if value != ():
                wishes[name] = value
    if "sheet" in wishes and values.get("track") is None:
        raise OptionError.of("option.sheet", option="sheet")
    return wishes


def wished(wishes: Wishes, name: str) -> Any:
    """Return an option's value, or the usual one if it was left open."""
    return wishes.get(name, OPTIONS[name].usual)


def unusual(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options whose values are not the usual ones."""
    return {name: value for name, value in values.items() if value != OPTIONS[name].usual}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `paperrace make`, under the same names. None leaves a choice open."""

    seed: str | None = None
    track: FilePath | None = None
    sheet: int | None = None
    first_game: bool = False
    players: int | None = None
    width: int | None = None
    difficulty: str | None = None
    minutes: float | None = None
    rules: str | None = None
    crash: str | None = None
    choices: int | None = None
    laps: int | None = None
    oil: int | None = None
    crossing: bool = False
    paper: str | None = None
    square: float | str | None = None
    lang: str = "en"
    also_lang: tuple[str, ...] = ()
    age: int | None = None
    large_print: bool = False
    style: str = "grey"
    notation: str = "pair"
    scenery: bool = True
    log: bool = False
    exercises: bool = False
    topic: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    versions: int | None = None
    template: FilePath | None = None
    font: FilePath | None = None
    title: str | None = None
    encoding: str | None = None
    key: bool | None = None

    def __post_init__(self) -> None:
        wishes = checked(vars(self), vars(self))
        for field in fields(self):
            object.__setattr__(self, field.name, wishes.get(field.name, field.default))


def chosen(values: Mapping[str, Any]) -> Wishes:
    """Return the values that differ from those of a bare `Options()`."""
    return {name: value for name, value in values.items() if value != getattr(Options, name, None)}
