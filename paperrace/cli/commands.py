"""A command for each product, and how each failure ends.

Commands import the library only when they run, so that --help is quick.
"""

import io
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from paperrace.cli.parsing import parameters_of, unescape
from paperrace.cli.reporting import progress_bar, report
from paperrace.cli.serving import serve
from paperrace.errors import OptionError, PaperraceError
from paperrace.product_list import COMMANDS, Product
from paperrace.version import VERSION


def command_of(product: Product) -> click.Command:
    callback = partial(_carry_out, product)
    return click.Command(product.name, None, callback, parameters_of(product), product.help)


def _carry_out(product: Product, /, **values: Any) -> None:
    piped = any(values.get(role) == "-" for role in ("output", *product.besides))
    if values["json"] and piped:
        raise OptionError("--json needs standard output to itself. Name a file in place of -.")
    if values.get("escaped"):
        unescape(values, product.options)
    from paperrace import local

    with progress_bar() as progress:
        files, output = local.carry_out(product, values, progress, head_start=True)
    report(files if product.suffixes else None, output, as_json=values["json"], piped=piped)
    if output.failure:
        raise output.failure


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """Return them in the order of the list, and not that of the alphabet."""
        return list(self.commands)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[serve, *map(command_of, COMMANDS.values())],
)
@click.version_option(VERSION, message="paperrace %(version)s")
@click.pass_context
def paperrace(context: click.Context) -> None:
    """Print proven sheets for the pencil games Racetrack and Vector race.

    \b
    Examples:
      paperrace serve
      paperrace make --players 4 --width 5
      paperrace pack --count 30
      paperrace make --help
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status. Every failure is one message."""
    try:
        with paperrace.make_context("paperrace", list(arguments)) as context:
            paperrace.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "paperrace"
        return _failed(f"{_misuse(error)} See '{command} --help'.", 2)
    except PaperraceError as error:
        return _failed(str(error), 2 if isinstance(error, OptionError) else 1)
    except MemoryError:
        return _failed("Out of memory. Close other programs, or use a smaller track or pack.", 1)
    except OSError as error:
        # Whatever is still waiting for standard output must not fail again at exit.
        sys.stdout = io.StringIO()
        if isinstance(error, BrokenPipeError):
            return 1
        return _failed(
            f"{error.strerror}: {error.filename or 'standard output'}. Check it and try again.", 1
        )
    return 0


def _misuse(error: click.UsageError) -> str:
    """Return what is wrong with a call. Another command's option gets no guess at its spelling."""
    if isinstance(error, click.NoSuchOption) and error.ctx:
        commands = paperrace.commands.items()
        owners = [name for name, command in commands if error.option_name in _flags(command)]
        if owners:
            wrong = error.ctx.info_name
            return f"{error.option_name} is not an option of {wrong}, but of {', '.join(owners)}."
    words = error.format_message()
    if words.startswith("Got unexpected extra"):
        return (
            f"{words}. Put an option such as -o before a file, and quotes round words with spaces."
        )
    return words


def _flags(command: click.Command) -> list[str]:
    return [flag for option in command.params for flag in (*option.opts, *option.secondary_opts)]


def _failed(message: str, status: int) -> int:
    """Print a failure, and return its exit status."""
    click.echo(f"Error: {message}", err=True)
    return status
