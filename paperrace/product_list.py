"""The one list of products. The commands, the routes and the browser's tabs derive from it.

Each product is a module in `products`, with a function `run(call)` that returns an `Output`.
The module is loaded only when it is run, so that --help is quick.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from paperrace.options import FOR_EXERCISES, GENERATING, LOOK, NEEDS, OPTIONS, RULING, TRACKSIDE


@dataclass(frozen=True)
class Screen:
    """A screen of the browser. Screens that share a tab have a `link` to each other."""

    path: str
    tab: str  # the key of the tab's word, and the name of its icon
    view: str  # the script that draws it
    link: str | None = None  # the key of the link's words
    first: tuple[str, ...] = ()  # the options in view at first, on a screen for a class
    count: int | None = None  # what such a screen offers with no class list


class Product(NamedTuple):
    name: str
    module: str
    takes: tuple[str, ...]  # options
    help: str = ""  # With none, it has no command.
    arguments: tuple[str, ...] = ()  # the files that its command names first
    needs_arguments: bool = True  # If not, it also has a use without them.
    suffixes: tuple[str, ...] = ()  # that -o may have; the first is the usual one
    output: str = ""  # the help of -o
    only_if_named: bool = False  # Without -o, it writes nothing.
    besides: Mapping[str, str] = {}  # the help of further outputs, by their role
    unseen: tuple[str, ...] = ()  # options that it still takes, but that change none of its pages
    key: bool = False  # whether it writes the teacher's file unasked
    assessed: bool = False  # whether its pupils' file must never lead to the answers
    stored_options: bool = False  # whether an option that is left open is as its file has it
    edited_by_hand: bool = False  # whether a file in its output's place may hold someone's work
    in_footers: bool = False  # whether pages print its command
    shares_work: bool = False  # whether workers pay for the time that they take to start
    screen: Screen | None = None

    @property
    def options(self) -> list[str]:
        """Return the options that it takes, in the order of their table, but the unseen last."""
        names = [name for name in OPTIONS if name in self.takes]
        return sorted(names, key=lambda name: name in self.unseen)


_TYPE = ("paper", "lang", "style")
_WORDS = (*_TYPE, "age", "large_print", "notation", "font", "encoding")
_BOARD = (*RULING, *TRACKSIDE, "players", "square")
_TRACK = (*_BOARD, *GENERATING, "seed", "track", "sheet", "first_game")
_CARD = ("title", "template", "also_lang")
_SHEET = (*_TRACK, *_WORDS, *_CARD, "scenery", "log", "exercises", *FOR_EXERCISES, "key")
_CLASS = ("seed", "count", "class_list", "name_column", *NEEDS, "absent_column", "absent", "duplex")
_GROUPS = ("players", "group_column", "shuffle")
_DRAWING = (*RULING, *_WORDS, "players", "width", "oil", "square", "reverse", "name")

_UNTAKEN = "[default: a name not yet taken]"
_PDF = f"A .pdf; - is standard output. {_UNTAKEN}"
_PDF_OR_PNG = f"A .pdf, or a .png preview; - is standard output. {_UNTAKEN}"

_LIST = (
    Product(
        "make",
        "make",
        _SHEET,
        """Print one race sheet.

        \b
        Examples:
          paperrace make --players 4 --width 5
          paperrace make --rules vector --key --log --exercises -o lesson.pdf
          paperrace make --track first-oval --style photocopy
        """,
        suffixes=(".pdf", ".png"),
        output=_PDF_OR_PNG,
        besides={"save_track": "Also write the track file."},
        in_footers=True,
        screen=Screen("", "sheet", "sheet"),
    ),
    Product(
        "pack",
        "pack",
        (*_SHEET, *_CLASS, *_GROUPS, "same_track", "jobs"),
        """Print many sheets in one PDF, and their keys in another.

        \b
        Examples:
          paperrace pack --count 30
          paperrace pack --class-list 7b.xlsx --shuffle --exercises --duplex
          paperrace pack --class-list 7b.xlsx --group-column Table --absent Elif
          paperrace pack --count 9 --difficulty rising -o week.pdf
        """,
        suffixes=(".pdf",),
        output=_PDF,
        besides={"seating": "Also write who sits where, for the projector."},
        key=True,
        in_footers=True,
        shares_work=True,
        screen=Screen(
            "class",
            "class",
            "class",
            first=(
                *("first_game", "players", "difficulty", "width", "rules"),
                *("paper", "log", "exercises", "shuffle"),
            ),
            count=8,
        ),
    ),
    Product(
        "exercises",
        "exercises",
        (*_TRACK, *_WORDS, *_CLASS, *FOR_EXERCISES, "title", "key"),
        """Print exercises, a version for each pupil, and their key.

        \b
        Examples:
          paperrace exercises --count 30 --age 13
          paperrace exercises --class-list 7b.xlsx --topic vectors --topic lengths
          paperrace exercises --count 30 --kind speed --kind safe-speed --versions 2
        """,
        unseen=(*GENERATING, "track", "sheet", "players", "square", "crash", "laps"),
        suffixes=(".pdf",),
        output=_PDF,
        assessed=True,
        key=True,
        in_footers=True,
        screen=Screen(
            "exercises",
            "lessons",
            "class",
            "screens.exercises",
            first=("age", "kind", "topic", "versions", "notation", "paper"),
            count=30,
        ),
    ),
    Product(
        "puzzles",
        "puzzles",
        (*_WORDS, *_CLASS, "difficulty", "title", "key", "jobs"),
        """Print pages of solo puzzles, and their solutions.

        \b
        Examples:
          paperrace puzzles
          paperrace puzzles --count 3 --age 9 --difficulty easy
        """,
        suffixes=(".pdf",),
        output=_PDF,
        assessed=True,
        key=True,
        in_footers=True,
        shares_work=True,
        screen=Screen(
            "puzzles",
            "lessons",
            "class",
            "screens.puzzles",
            first=("age", "difficulty", "paper"),
            count=1,
        ),
    ),
    Product(
        "unit",
        "unit",
        (*_WORDS, *_CLASS, *_GROUPS, "also_lang", "scenery", "versions"),
        """Print four lessons for a class, and the teacher's notes.

        With no class list and no count, the class has 30 pupils.

        \b
        Example:
          paperrace unit --class-list 7b.xlsx --age 12 --duplex
        """,
        suffixes=(".pdf",),
        output=f"The pupils' .pdf. The teacher's is NAME-key.pdf. {_UNTAKEN}",
        assessed=True,
        key=True,
        in_footers=True,
        screen=Screen(
            "unit",
            "lessons",
            "class",
            "screens.unit",
            first=("age", "players", "notation", "paper", "shuffle"),
            count=30,
        ),
    ),
    Product(
        "league",
        "league",
        (
            *(*_BOARD, *GENERATING, *_WORDS, *_CARD, "scenery", "log", "players", "jobs"),
            *(name for name in _CLASS if name != "count"),
            *("add", "remove", "rounds", "round", "leaders"),
        ),
        """Print a round of a league: its heats, and the standings so far.

        The first round needs a class list. Each later one needs only FILE, the last round's
        NAME-key.pdf, and RESULTS, the sheet from 'paperrace marks', filled in. The last results
        give the final standings and certificates. The tracks rise from easy to hard, unless
        --difficulty names a grade. The rules stay as the first round has them, and the look as
        the last had it.

        \b
        Examples:
          paperrace league --class-list 7b.xlsx --rounds 6 -o round-1.pdf
          paperrace marks round-1-key.pdf -o results-1.csv
          paperrace league round-1-key.pdf results-1.csv --absent Ben -o round-2.pdf
        """,
        arguments=("file", "results"),
        needs_arguments=False,
        suffixes=(".pdf",),
        output=f"The pupils' .pdf. The teacher's is NAME-key.pdf. {_UNTAKEN}",
        besides={"seating": "Also write the pages for the wall sideways, for the projector."},
        assessed=True,  # Its seed leads to the tracks of the rounds to come.
        key=True,
        shares_work=True,
        screen=Screen(
            "league",
            "league",
            "class",
            "screens.new_league",
            first=("rounds", "players", "rules", "leaders", "paper"),
        ),
    ),
    Product(
        "round",
        "league",
        (*LOOK, "font", "encoding", "round", "leaders", "absent", "add", "remove"),
        screen=Screen("round", "league", "round", "screens.round"),
    ),
    Product(
        "reprint",
        "reprint",
        (*LOOK, "font", "only", "absent", "add", "key", "jobs"),
        """Print a set again, or any part of it, with the same questions.

        FILE is either PDF of a set. The teacher's, NAME-key.pdf, gives both files. Whatever is not
        named stays as it was, and nobody else's paper changes.

        \b
        Examples:
          paperrace reprint monday-key.pdf --only Elif
          paperrace reprint monday-key.pdf --absent Ben --add "Zoe Brandt"
          paperrace reprint monday.pdf --paper a3
        """,
        arguments=("file",),
        suffixes=(".pdf",),
        output=_PDF,
        besides={"seating": "Also write who sits where, for the projector."},
        key=True,
        stored_options=True,
        shares_work=True,
        screen=Screen("reprint", "reprint", "reprint"),
    ),
    Product(
        "marks",
        "marks",
        ("part", "round"),
        """Write a sheet for the marks of exercises, or for a league's results.

        FILE is the teacher's file, NAME-key.pdf. Fill the sheet in with any spreadsheet, leave the
        rows of the absent empty, and give it to 'paperrace feedback' or 'paperrace league'.

        \b
        Example:
          paperrace marks test-key.pdf -o marks.csv
        """,
        arguments=("file",),
        suffixes=(".csv",),
        output=f"A .csv file; - is standard output. {_UNTAKEN}",
        edited_by_hand=True,
    ),
    Product(
        "feedback",
        "feedback",
        (*_TYPE, "large_print", "notation", "duplex", "font", "encoding", "part"),
        """Print a slip for each pupil, and what to teach again.

        FILE is the teacher's file, NAME-key.pdf. MARKS is the sheet from 'paperrace marks', filled
        in, as CSV, .xlsx, .xls or .ods.

        \b
        Example:
          paperrace feedback test-key.pdf marks.csv -o slips.pdf
        """,
        arguments=("file", "marks"),
        suffixes=(".pdf",),
        output=f"The slips' .pdf. The results are NAME-key.pdf. {_UNTAKEN}",
        key=True,
        stored_options=True,
        screen=Screen("marks", "lessons", "marks", "screens.marks"),
    ),
    Product("board", "play", _SHEET, screen=Screen("play", "play", "play")),
    Product(
        "tracks",
        "tracks",
        (*RULING, *_TYPE),
        """List the built-in tracks. Times are for four players.

        \b
        Examples:
          paperrace tracks
          paperrace tracks -o catalogue.pdf
        """,
        suffixes=(".pdf", ".png"),
        output="Also draw a catalogue, in a .pdf or .png; - is standard output.",
        only_if_named=True,
        screen=Screen("tracks", "tracks", "tracks"),
    ),
    Product(
        "import",
        "imports",
        (*_DRAWING, "scenery", "log", "title", "key"),
        """Turn drawings or a circuit's outline into tracks.

        FILE is a photo of a drawing, best on the sheet of 'paperrace blank', or an outline as
        GeoJSON, GPX, KML, SVG or CSV. Several files, a folder or a scanner's PDF become one pack
        with keys.

        \b
        Examples:
          paperrace import photo.jpg -o ours.json --preview ours.png
          paperrace import photos -o class.pdf --preview class.png
          paperrace import monaco.geojson --width 4 -o monaco.json
          paperrace make --track monaco.json --key
        """,
        arguments=("drawings",),
        suffixes=(".json", ".pdf"),
        output=f"A track file, .json, or a pack, .pdf; - is standard output. {_UNTAKEN}",
        besides={"preview": "Also draw the track over its source, in a .png."},
        key=True,
        shares_work=True,
        screen=Screen("import", "import", "import", "draw.from_file"),
    ),
    Product(
        "sketch",
        "sketch",
        (*_DRAWING, *_BOARD, "scenery", "first_game"),
        screen=Screen("draw", "import", "draw", "draw.on_screen"),
    ),
    Product(
        "template",
        "template",
        (*RULING, *TRACKSIDE, "lang", "age"),
        """Write out the built-in card, to edit and use with --template.

        A card changes the printed words, and not the rules behind par.

        \b
        Example:
          paperrace template --lang de -o card.md
        """,
        suffixes=(".md", ".markdown", ".txt"),
        output=f"A .md file; - is standard output. {_UNTAKEN}",
        edited_by_hand=True,
        screen=Screen("words", "template", "template"),
    ),
    Product(
        "blank",
        "blank",
        (*_BOARD, *_WORDS, *_CARD),
        """Print squared paper with the rules, to draw a track on.

        \b
        Example:
          paperrace blank --square 1/4in -o blank.pdf
        """,
        suffixes=(".pdf", ".png"),
        output=_PDF_OR_PNG,
        in_footers=True,
        screen=Screen("blank", "blank", "blank"),
    ),
    Product(
        "solve",
        "judging.solve",
        (*RULING, "sheet", "encoding"),
        """Find par and a fastest lap from each start point.

        TRACK is a built-in track's name, a track file, or a paperrace PDF.

        \b
        Examples:
          paperrace solve first-oval
          paperrace solve pack.pdf --sheet 17 --json
        """,
        arguments=("track",),
    ),
    Product(
        "referee",
        "judging.referee",
        (*RULING, *_TYPE, "sheet", "font", "encoding"),
        """Judge a race that was played on paper.

        TRACK is the sheet's PDF, a track file, or a built-in track's name. MOVES is a text file
        with one line for each car, in turn order. A move is (across, up), and @3 picks start
        point 3:

        \b
          Red: (1,0) (2,0) (3,1)
          Blue @3: (1,1) (2,0) (2,-1)

        \b
        Example:
          paperrace referee race.pdf moves.txt -o report.pdf
        """,
        arguments=("track", "moves"),
        suffixes=(".pdf", ".png"),
        output="Also draw the race, in a .pdf or .png; - is standard output.",
        only_if_named=True,
        screen=Screen("referee", "referee", "referee"),
    ),
)
PRODUCTS = {product.name: product for product in _LIST}
COMMANDS = {product.name: product for product in _LIST if product.help}
