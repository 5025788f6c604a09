"""What the commands print."""

import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from paperrace.cli.parsing import is_piped


def report(values: dict[str, Any], data: Mapping[str, Any], lines: Iterable[str]) -> None:
    """Print the JSON or the lines; these step aside when a file goes to standard output."""
    tell(data.get("notices", ()))
    if values["json"]:
        click.echo(json.dumps(data, default=vars))
    else:
        click.echo("\n".join((*lines, *data.get("budget", ()))), err=is_piped(values))


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """It appears with the first sheet, when the number of sheets is known."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def show(done: int, total: int) -> None:
            if not bars:
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, show_pos=True, file=sys.stderr, hidden=hidden)
                bars.append(stack.enter_context(bar))
            bars[0].update(done - bars[0].pos)

        yield show


def wrote(files: Sequence[str]) -> str:
    *others, last = ("to standard output" if file == "-" else file for file in files)
    return "Wrote " + " and ".join(filter(None, (", ".join(others), last)))


def facts(sheet: dict[str, Any]) -> str:
    pars = sheet["par"] if len(set(sheet["par"])) > 1 else sheet["par"][:1]
    par, time = f"par {'/'.join(map(str, pars))}", f"about {counted(sheet['minutes'], 'minute')}"
    if all(clean := sheet.get("clean_par") or [None]):
        par += f", clean par {'/'.join(map(str, clean if len(set(clean)) > 1 else clean[:1]))}"
    return ", ".join(filter(None, (sheet["track"]["name"], sheet["difficulty"], par, time)))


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
