"""The options that commands share, defined once, and the ways in which they report."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import click

from paperrace.errors import OptionError

F = TypeVar("F", bound=Callable[..., Any])
UNTAKEN = "[default: a name not yet taken]"


def _decimal(text: str) -> float:
    try:
        return float(str(text).replace(",", "."))
    except ValueError:
        raise ValueError(f"{text!r} is not a number.") from None


_OPTIONS: dict[str, dict[str, Any]] = {
    "players": {
        "type": int,
        "metavar": "1-8",
        "help": "Cars in a race; 1 is a time trial. [default: 4]",
    },
    "width": {"type": int, "metavar": "3-9", "help": "Width of the road, in squares. [default: 5]"},
    "rules": {
        "metavar": "RULES",
        "help": "classic or vector. [default: classic, or those of a given PDF]",
    },
    "difficulty": {
        "metavar": "GRADE",
        "help": "easy, medium or hard; in a pack also rising. [default: medium]",
    },
    "minutes": {"type": _decimal, "metavar": "N", "help": "The longest that a game should take."},
    "seed": {
        "metavar": "TEXT",
        "help": "Any text; the same seed gives the same track. [default: random]",
    },
    "track": {
        "metavar": "TRACK",
        "help": "A built-in track's name, a track file, or a paperrace PDF.",
    },
    "sheet": {"type": int, "metavar": "N", "help": "Which sheet, where TRACK is a pack."},
    "paper": {
        "metavar": "SIZE",
        "help": "a4, a3, letter, legal or tabloid. [default: a4 or letter, by locale]",
    },
    "square": {
        "metavar": "LENGTH",
        "help": "Side of a square, 4 to 10 mm: 5, 0.5cm, 1/4in. [default: 5mm]",
    },
    "style": {
        "default": "grey",
        "metavar": "STYLE",
        "help": "grey, photocopy or colour. [default: grey]",
    },
    "lang": {"default": "en", "metavar": "CODE", "help": "en, es, fr, de or pt. [default: en]"},
    "notation": {
        "default": "pair",
        "metavar": "KIND",
        "help": "Vectors as a pair or a column. [default: pair]",
    },
    "template": {"metavar": "FILE", "help": "Your own title, rules and questions, in Markdown."},
    "title": {"metavar": "TEXT", "help": "The heading."},
    "font": {
        "metavar": "FILE",
        "help": "A TrueType font for characters that the built-in one lacks.",
    },
    "log": {"is_flag": True, "help": "Add the move log."},
    "exercises": {
        "is_flag": True,
        "help": "Add a page of exercises; their answers are in the key.",
    },
}
PAGE = ("paper", "square", "style", "lang", "notation", "template", "title", "font")
SHEET = (
    "players",
    "width",
    "rules",
    "difficulty",
    "minutes",
    "seed",
    "track",
    "sheet",
    *PAGE,
    "log",
    "exercises",
)


def options(*names: str) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for name in reversed(names):
            command = click.option(f"--{name}", **_OPTIONS[name])(command)
        return command

    return decorate


def output(what: str, default: str = "") -> Callable[[F], F]:
    return click.option(
        "-o", "--output", metavar="FILE", help=f"{what}; - is standard output. {default}"
    )


json_option = click.option("--json", "as_json", is_flag=True, help="Report as one JSON object.")


def check_json(as_json: bool, *outputs: str | None) -> None:
    if as_json and "-" in outputs:
        raise OptionError("--json needs standard output to itself. Name a file in place of -.")


def report(data: object, lines: Iterable[str], as_json: bool, *outputs: str | None) -> None:
    """Print the JSON or the lines; these step aside when a file goes to standard output."""
    if as_json:
        click.echo(json.dumps(data, default=vars))
    else:
        click.echo("\n".join(lines), err="-" in outputs)


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)


def wrote(files: Sequence[str]) -> str:
    return "Wrote " + " and ".join("to standard output" if f == "-" else f for f in files)


def facts(name: str, grade: str, pars: Sequence[int], minutes: int) -> str:
    par = "/".join(map(str, pars if len(set(pars)) > 1 else pars[:1]))
    return ", ".join(
        filter(None, (name, grade, f"par {par}", f"about {counted(minutes, 'minute')}"))
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def table(rows: Sequence[Sequence[str]], left: Sequence[int]) -> list[str]:
    """Rows in aligned columns. Those in `left` hold words, and the others numbers."""
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + pad if n in left else pad + cell
            for n, cell in enumerate(row)
            for pad in [" " * (widths[n] - _columns(cell))]
        ).rstrip()
        for row in rows
    ]


def _columns(text: str) -> int:
    """How many columns of a terminal a text takes."""
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in shown)
