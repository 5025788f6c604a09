"""What is said to the user, as values that each front end puts into its own words.

The texts are in `templates/*/messages.toml`. There, {--seed} is an option and {@pack} a command.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import partial
from string import Formatter
from typing import Any

from paperrace.language import entry

Way = Mapping[str, object]  # a way out of a refusal: other values for some options


def flag(option: str) -> str:
    """Return an option's name as the command line spells it."""
    return "--" + option.replace("_", "-")


class Wording(Formatter):
    """The words of the command line and of Python. The browser has a subclass."""

    def __init__(self, lang: str = "en") -> None:
        self.lang = lang

    def option(self, name: str) -> str:
        return flag(name)

    def command(self, name: str) -> str:
        return f"'paperrace {name}'"

    def way(self, way: Way) -> str:
        """Return a way out as the options that the user would give."""
        words = []
        for name, value in way.items():
            if isinstance(value, bool):
                words.append(flag(name if value else f"no_{name}"))
            else:
                words += [flag(name), typed(value)]
        return " ".join(words)

    def text(self, key: str, values: Mapping[str, Any]) -> str:
        text = self.vformat(entry(self.lang, "messages", key, values.get("n")), (), values)
        return text.rstrip() if "way_out" in values else text  # A refusal may have none.

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Return what fills one pair of braces in a text."""
        name = str(key)
        if name.startswith("@"):
            return self.command(name.removeprefix("@"))
        if name.startswith("--"):
            return self.option(name.removeprefix("--"))
        if name == "option":
            return self.option(kwargs[name])
        if name == "ways":
            return self.text("join.or", {}).join(map(self.way, kwargs[name]))
        return self.word(kwargs[name])

    def word(self, value: object) -> object:
        """Return a message or a list as text, and any other value as it is."""
        if isinstance(value, list):
            between = " " if value and isinstance(value[0], Pair) else ", "
            return between.join(str(self.word(item)) for item in value)
        if isinstance(value, Name):
            return isolated(value, backward=entry(self.lang, "words", "language.backward"))
        return self.text(value.key, value.values) if isinstance(value, Message) else value


class Message(str):
    """As a string it is the command line's wording; `key` and `values` serve the others."""

    key: str
    values: dict[str, Any]

    def __new__(cls, key: str, /, **values: Any) -> "Message":
        message = super().__new__(cls, Wording().text(key, values))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.key, **self.values), ()


class Pair(str):
    """A move or a point as a moves file has it. A page writes its `parts` in its own way."""

    parts: Sequence[float]

    def __new__(cls, parts: Sequence[float]) -> "Pair":
        pair = super().__new__(cls, f"({round(parts[0], 2):g},{round(parts[1], 2):g})")
        pair.parts = parts
        return pair

    def __reduce__(self) -> tuple[Any, ...]:
        return Pair, (self.parts,)


class Name(str):
    """A person's name. In a message, it cannot turn the words round it to its own direction."""


def isolated(name: str, *, backward: bool = False) -> str:
    """Return a name between Unicode's isolates, if it has letters that run against its sentence."""
    against = ("L",) if backward else ("R", "AL", "AN")
    if any(unicodedata.bidirectional(letter) in against for letter in name):
        return f"\u2068{name}\u2069"
    return str(name)


def typed(value: object) -> str:
    """Return an option's value as a person would type it."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
