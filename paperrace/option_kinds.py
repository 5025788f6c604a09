"""The kinds of value that options take. Each reads a Python value, or text as it is typed."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from paperrace.errors import OptionError

_SPELLINGS = {"gray": "grey", "color": "colour"}
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": 25.4, "inch": 25.4, '"': 25.4}
FIT = "fit"
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    @property
    def shape(self) -> str:
        return f"{self.low}-{self.high}"

    def read(self, name: str, value: Any) -> int:
        with suppress(ValueError):
            if self.low <= (number := int(str(value))) <= self.high:
                return number
        raise OptionError.of("option.whole", option=name, value=value, **vars(self))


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
            if 0 < (number := float(str(value).replace(",", "."))) < inf:
                return value if type(value) is int else number
        raise OptionError.of("option.positive", option=name, value=value)


@dataclass(frozen=True)
class Length:
    """Millimetres, from 5, "5mm", "0.5cm", "0,5cm" or "1/4in"; or FIT."""

    low: int
    high: int
    shape = "LENGTH"

    def read(self, name: str, value: Any) -> float | str:
        if (text := str(value).strip().lower().replace(",", ".")) == FIT:
            return FIT
        found = re.fullmatch(r"(\d{0,9}\.?\d{1,20})(?:/([1-9]\d{0,8}))?\s*(\D*)", text, re.ASCII)
        if not found or found[3] not in _UNITS:
            raise OptionError.of("option.length", option=name, value=value)
        length = round(float(found[1]) / int(found[2] or 1) * _UNITS[found[3]], 3)
        if not self.low <= length <= self.high:
            raise OptionError.of("option.millimetres", option=name, value=length, **vars(self))
        return length


@dataclass(frozen=True)
class Text:
    longest: float = inf
    shape: str = "TEXT"

    def read(self, name: str, value: Any) -> str:
        if len(text := str(value)) > self.longest:
            raise OptionError.of("option.long", option=name, longest=self.longest)
        return text


@dataclass(frozen=True)
class Texts:
    """The option may be given more than once."""

    shape: str

    def read(self, name: str, value: Any) -> tuple[str, ...]:
        return (str(value),) if isinstance(value, str | int) else tuple(map(str, value))


@dataclass(frozen=True)
class Several(Texts):
    """Any of `values`, one at a time or with commas between them."""

    values: Sequence[str]

    def read(self, name: str, value: Any) -> tuple[str, ...]:
        words = ",".join(super().read(name, value)).replace(",", " ").split()
        return tuple(dict.fromkeys(str(Choice(self.values).read(name, word)) for word in words))


@dataclass(frozen=True)
class Flag:
    shape = ""

    def read(self, name: str, value: Any) -> bool:
        if (word := str(value).lower()) not in _YES + _NO:
            raise OptionError.of("option.flag", option=name, value=value)
        return word in _YES


@dataclass(frozen=True)
class Input:
    """The name of a file. A job gets its bytes from the front end."""

    shape: str = "FILE"

    def read(self, name: str, value: Any) -> object:
        return value if isinstance(value, os.PathLike) else str(value)


Kind = Whole | Choice | Positive | Length | Text | Texts | Flag | Input
