"""Commands whose options come from the table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from paperrace.errors import OptionError
from paperrace.messages import flag, typed
from paperrace.option_kinds import Flag, Texts
from paperrace.options import Option, Options, options_of

UNTAKEN = "[default: a name not yet taken]"


def default_of(option: Option) -> str:
    usual = "" if option.usual is None or option.usual is False else typed(option.usual)
    return ", or ".join(filter(None, (usual, option.unless)))


def _parameter(name: str, option: Option) -> click.Option:
    words = option.help + (f" [default: {default}]" if (default := default_of(option)) else "")
    if isinstance(option.kind, Flag):
        both = f"/--no-{flag(name)[2:]}" * (option.usual is not False or option.part == "track")
        return click.Option([flag(name) + both], is_flag=True, default=None, help=words)
    several = isinstance(option.kind, Texts)
    return click.Option([flag(name)], metavar=option.kind.shape, multiple=several, help=words)


def command(name: str, output: str = "") -> Callable[[Callable[..., None]], click.Command]:
    """The function gets checked `Options`, and all the values by name. `output` describes -o."""
    parameters: list[click.Parameter] = [_parameter(*pair) for pair in options_of(name).items()]
    if output:
        parameters.append(click.Option(["-o", "--output"], metavar="FILE", help=output))
    parameters.append(click.Option(["--json"], is_flag=True, help="Report as one JSON object."))

    def decorate(function: Callable[[Options, dict[str, Any]], None]) -> click.Command:
        @wraps(function)
        def run(**values: Any) -> None:
            if values["json"] and is_piped(values):
                raise OptionError(
                    "--json needs standard output to itself. Name a file in place of -."
                )
            function(Options.among(values), values)

        return click.command(name, params=parameters)(run)

    return decorate


def is_piped(values: dict[str, Any]) -> bool:
    return "-" in map(values.get, ("output", "save_track", "preview"))
