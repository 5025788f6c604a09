"""The words of one language, with numbers, points and moves written its way."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from string import Formatter
from typing import Any

from paperrace.engine.geometry import Move, Point
from paperrace.language import words_of
from paperrace.sheets.text import Rich, Span, marked, plain

Value = str | int | float | Move | Point


@dataclass(frozen=True)
class Words:
    lang: str
    notation: str

    def __call__(self, key: str, **values: Value) -> Rich:
        """The words under `table.key`, filled in. The value `n` picks a plural."""
        entry = self.entry(key)
        if isinstance(entry, dict):
            entry = entry["one" if values["n"] in self.entry("language.one") else "other"]
        spans = []
        for span in marked(entry):
            for literal, name, _, _ in Formatter().parse(span.text):
                if literal:
                    spans.append(Span(literal, span.bold))
                if name:
                    spans.append(self.value(values[name])._replace(bold=span.bold))
        return tuple(spans)

    def text(self, key: str, **values: Value) -> str:
        return plain(self(key, **values))

    def entry(self, key: str) -> Any:
        table, name = key.split(".")
        return words_of(self.lang)[table][name]

    def value(self, value: Value) -> Span:
        if isinstance(value, Move) and self.notation == "column":
            return Span(_signed(value.across), under=_signed(value.up))
        if isinstance(value, tuple):
            pair = self.entry("language.pair").replace(" ", "\u00a0")
            return Span(pair.format(x=_signed(value[0]), y=_signed(value[1])))
        if isinstance(value, float):
            return Span(self.decimal(value, places=1))
        return Span(_signed(value) if isinstance(value, int) else value)

    def decimal(self, number: float, places: int) -> str:
        """Rounded half up, as at school."""
        rounded = Decimal(repr(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        return str(rounded).replace(".", self.entry("language.decimal"))


def _signed(number: int) -> str:
    return str(number).replace("-", "−")
