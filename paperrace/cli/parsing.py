"""Commands whose options come from the table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from paperrace.errors import OptionError
from paperrace.messages import flag, typed
from paperrace.option_kinds import Flag, Several, Texts
from paperrace.options import Option, Options, options_of

UNTAKEN = "[default: a name not yet taken]"
IN_FOOTERS = ("make", "blank", "exercises", "puzzles", "unit")


def default_of(option: Option) -> str:
    usual = "on" if option.usual is True else typed(option.usual)
    usual = "" if option.usual is None or option.usual is False else usual
    return ", or ".join(filter(None, (usual, option.unless)))


def meaning_of(option: Option) -> str:
    among = f" Any of {', '.join(option.kind.values)}." if isinstance(option.kind, Several) else ""
    return option.help + among + " Repeatable." * isinstance(option.kind, Texts)


def _parameter(name: str, option: Option) -> click.Option:
    default = default_of(option)
    words = meaning_of(option) + (f" [default: {default}]" if default else "")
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
    if name in IN_FOOTERS:
        words = "Read +24 in a value as $, and so on for any UTF-8 byte. Footers use this."
        parameters.append(click.Option(["--escaped"], is_flag=True, help=words))
    parameters.append(click.Option(["--json"], is_flag=True, help="Report as one JSON object."))

    def decorate(function: Callable[[Options, dict[str, Any]], None]) -> click.Command:
        @wraps(function)
        def run(**values: Any) -> None:
            if values["json"] and is_piped(values):
                raise OptionError(
                    "--json needs standard output to itself. Name a file in place of -."
                )
            if values.get("escaped"):
                values |= {own: _unescaped(values[own]) for own in options_of(name)}
            function(Options.among(values), values)

        return click.command(name, params=parameters)(run)

    return decorate


def _unescaped(value: object) -> object:
    from paperrace.jobs.remake import unescaped

    if isinstance(value, tuple):
        return tuple(map(unescaped, value))
    return unescaped(value) if isinstance(value, str) else value


def is_piped(values: dict[str, Any]) -> bool:
    return "-" in map(values.get, ("output", "save_track", "preview", "seating"))
