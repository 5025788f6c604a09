"""What an option is, and the kinds of value that options take.

Each kind's `read` takes a Python value, or text as it is typed, and returns the checked value.
Its `shape` is how the help shows it.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, NamedTuple

from paperrace.errors import OptionError

FIT = "fit"
_SPELLINGS = {"gray": "grey", "color": "colour"}
_MILLIMETRES_IN = {"": 1, "mm": 1, "cm": 10, "in": 25.4, "inch": 25.4, '"': 25.4}
_LENGTH = re.compile(
    r"(?P<number>\d{0,9}\.?\d{1,20})(?:/(?P<divisor>[1-9]\d{0,8}))?\s*(?P<unit>\D*)", re.ASCII
)
_YES = ("true", "1", "yes", "on")
_NO = ("false", "0", "no", "off")


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    @property
    def shape(self) -> str:
        return f"{self.low}-{self.high}"

    def read(self, name: str, value: Any) -> int:
        with suppress(ValueError):
            number = int(str(value))
            if self.low <= number <= self.high:
                return number
        raise OptionError.of("option.whole", option=name, value=value, low=self.low, high=self.high)


@dataclass(frozen=True)
class Choice:
    values: Sequence[str | int]

    @property
    def shape(self) -> str:
        return "|".join(map(str, self.values))

    def read(self, name: str, value: Any) -> str | int:
        word = str(value).strip().lower()
        for choice in self.values:
            if str(choice) == _SPELLINGS.get(word, word):
                return choice
        raise OptionError.of("option.choice", option=name, value=value, choices=[*self.values])


@dataclass(frozen=True)
class Positive:
    shape = "N"

    def read(self, name: str, value: Any) -> float:
        with suppress(ValueError):
            number = float(str(value).replace(",", "."))
            if 0 < number < inf:
                return value if type(value) is int else number
        raise OptionError.of("option.positive", option=name, value=value)


@dataclass(frozen=True)
class Length:
    """Millimetres, from 5, "5mm", "0.5cm", "0,5cm" or "1/4in"; or FIT."""

    low: int
    high: int
    shape = "LENGTH"

    def read(self, name: str, value: Any) -> float | str:
        text = str(value).strip().lower().replace(",", ".")
        if text == FIT:
            return FIT
        parts = _LENGTH.fullmatch(text)
        if not parts or parts["unit"] not in _MILLIMETRES_IN:
            raise OptionError.of("option.length", option=name, value=value)
        number = float(parts["number"]) / int(parts["divisor"] or 1)
        length = round(number * _MILLIMETRES_IN[parts["unit"]], 3)
        if not self.low <= length <= self.high:
            raise OptionError.of(
                "option.millimetres", option=name, value=length, low=self.low, high=self.high
            )
        return length


@dataclass(frozen=True)
class Text:
    longest: float = inf
    shape: str = "TEXT"

    def read(self, name: str, value: Any) -> str:
        text = str(value)
        if len(text) > self.longest:
            raise OptionError.of("option.long", option=name, longest=self.longest)
        return text


@dataclass(frozen=True)
class Texts:
    """The option may be given more than once."""

    shape: str

    def read(self, name: str, value: Any) -> tuple[str, ...]:
        if isinstance(value, str | int):
            return (str(value),)
        return tuple(map(str, value))


@dataclass(frozen=True)
class Several(Texts):
    """Any of `values`, one at a time or with commas between them."""

    values: Sequence[str]

    def read(self, name: str, value: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.each_in(name, value)))

    def each_in(self, name: str, value: Any) -> list[str]:
        words = ",".join(super().read(name, value)).replace(",", " ").split()
        return [str(Choice(self.values).read(name, word)) for word in words]


@dataclass(frozen=True)
class Series(Several):
    """The same, but in order, and a value may come again."""

    longest: int

    def read(self, name: str, value: Any) -> tuple[str, ...]:
        chosen = self.each_in(name, value)
        if len(chosen) > self.longest:
            raise OptionError.of("option.many", option=name, most=self.longest)
        return tuple(chosen)


@dataclass(frozen=True)
class Flag:
    shape = ""

    def read(self, name: str, value: Any) -> bool:
        word = str(value).lower()
        if word not in _YES + _NO:
            raise OptionError.of("option.flag", option=name, value=value)
        return word in _YES


@dataclass(frozen=True)
class Input:
    """The name of a file. A product gets its bytes from the front end."""

    shape: str = "FILE"

    def read(self, name: str, value: Any) -> object:
        return value if isinstance(value, os.PathLike) else str(value)


Kind = Whole | Choice | Positive | Length | Text | Texts | Flag | Input


class Option(NamedTuple):
    """`usual` is what an option that is left open comes to, unless `unless` says otherwise."""

    part: Literal["track", "page", "files", "pack", "import", "server"]
    kind: Kind
    label: str
    help: str
    usual: Any = None
    unless: str = ""
