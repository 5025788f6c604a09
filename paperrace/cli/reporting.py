"""What the commands print."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from paperrace.call import Output


def report(files: Sequence[str] | None, output: "Output", *, as_json: bool, piped: bool) -> None:
    """Print the notes, and then the JSON or the lines. These step aside for a `piped` file.

    `files` is None for a command that never writes any.
    """
    for notice in output.notices:
        click.echo(f"Note: {notice}", err=True)
    if output.failure and not output.report:
        return
    if as_json:
        data: dict[str, Any] = {} if files is None else {"files": files}
        if output.report:
            data |= {**output.report, "notices": output.notices}
        click.echo(json.dumps(data, default=vars))
        return
    lines = list(output.lines)
    if files:
        lines.append(
            f"{_wrote(files)}: {output.summary}." if output.summary else f"{_wrote(files)}."
        )
    lines += output.report.get("budget", ())
    click.echo("\n".join(lines), err=piped)


def _wrote(files: Sequence[str]) -> str:
    *others, last = ("to standard output" if file == "-" else file for file in files)
    return f"Wrote {', '.join(others)} and {last}" if others else f"Wrote {last}"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows progress. The bar appears when the total is known."""
    with ExitStack() as stack:
        bar: Any = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                hidden = not sys.stderr.isatty()
                bar = stack.enter_context(
                    click.progressbar(length=total, show_pos=True, file=sys.stderr, hidden=hidden)
                )
            bar.update(done - bar.pos)

        yield show
