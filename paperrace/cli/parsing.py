"""The parameters of a command, which come from the table of options and the list of products."""

from collections.abc import Iterable
from typing import Any

import click

from paperrace.messages import flag, typed
from paperrace.option_kinds import Flag, Option, Several, Texts
from paperrace.options import LOOK, OPTIONS
from paperrace.product_list import Product

JSON = click.Option(["--json"], is_flag=True, help="Report as one JSON object.")
_ESCAPED = click.Option(
    ["--escaped"],
    is_flag=True,
    help="Read +24 in a value as $, and so on for any UTF-8 byte. Footers use this.",
)


def parameters_of(product: Product) -> list[click.Parameter]:
    parameters: list[click.Parameter] = [_argument(product, name) for name in product.arguments]
    parameters += [_option(name, _as_in(product, name)) for name in product.options]
    if product.output:
        parameters.append(click.Option(["-o", "--output"], metavar="FILE", help=product.output))
    for role, words in product.besides.items():
        parameters.append(click.Option([flag(role)], metavar="FILE", help=words))
    if product.in_footers:
        parameters.append(_ESCAPED)
    return [*parameters, JSON]


def option_parameters(names: Iterable[str]) -> list[click.Parameter]:
    return [_option(name, OPTIONS[name]) for name in names]


def _as_in(product: Product, name: str) -> Option:
    """Return an option with the help that is true of one product."""
    option = OPTIONS[name]
    if name in product.unseen:
        return option._replace(help="Changes no page, only the track in the JSON.", unless="")
    if product.stored_options and name in (*LOOK, "key"):
        return option._replace(usual=None, unless="as in the file")
    return option


def default_of(option: Option) -> str:
    """Return what the help says of an option that is left open."""
    if option.usual is True:
        usual = "on"
    elif option.usual is None or option.usual is False or option.usual == ():
        usual = ""
    else:
        usual = typed(option.usual)
    return ", or ".join(filter(None, (usual, option.unless)))


def meaning_of(option: Option) -> str:
    meaning = option.help
    if isinstance(option.kind, Several):
        meaning += f" Any of {', '.join(option.kind.values)}."
    if isinstance(option.kind, Texts):
        meaning += " Repeatable."
    return meaning


def _argument(product: Product, name: str) -> click.Argument:
    if name == "drawings":
        return click.Argument([name], metavar="FILE...", nargs=-1, required=True)
    return click.Argument([name], required=product.needs_arguments)


def _option(name: str, option: Option) -> click.Option:
    words = meaning_of(option)
    if default := default_of(option):
        words += f" [default: {default}]"
    if not isinstance(option.kind, Flag):
        repeatable = isinstance(option.kind, Texts)
        return click.Option(
            [flag(name)], metavar=option.kind.shape, multiple=repeatable, help=words
        )
    spelling = flag(name)
    # A refusal may advise switching off what shapes the track.
    if option.usual is not False or option.part == "track":
        spelling += "/" + flag(f"no_{name}")
    return click.Option([spelling], is_flag=True, default=None, help=words)


def unescape(values: dict[str, Any], names: Iterable[str]) -> None:
    """Turn the + codes in these options back into what they stand for."""
    from paperrace.shell import unescaped  # here, so that --help need not load it

    for name in names:
        value = values[name]
        if isinstance(value, tuple):
            values[name] = tuple(map(unescaped, value))
        elif isinstance(value, str):
            values[name] = unescaped(value)
