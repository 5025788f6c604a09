"""The words of one language, with numbers, points and moves written its way."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any

from paperrace.game.geometry import Move
from paperrace.language import band_of, entry, for_band
from paperrace.lesson.phrase import Phrase, Value
from paperrace.messages import Pair, Wording
from paperrace.render.rich_text import Rich, Span, marked, plain


@dataclass(frozen=True)
class Words:
    lang: str
    notation: str
    band: str = ""

    @cached_property
    def backward(self) -> bool:
        return bool(self.entry("language.backward"))

    @cached_property
    def young(self) -> bool:
        """Whether moves go without negative numbers."""
        return self.band == band_of(7)

    def __call__(self, key: str, **values: Value | Phrase) -> Rich:
        """The words under `table.key`, filled in. The value `n` picks a plural."""
        spans = []
        text = entry(self.lang, "words", for_band(key, self.band), values.get("n"))
        for literal, name in _blanks(text):
            if literal.text:
                spans.append(literal)
            if name:
                value = values[name]
                value = self._spoken(value) if self.young and isinstance(value, Move) else value
                top, _, under = self.value(value)
                spans.append(Span(top, literal.bold, under))
        return tuple(spans)

    def text(self, key: str, **values: Value) -> str:
        return plain(self(key, **values))

    def entry(self, key: str) -> Any:
        return entry(self.lang, "words", key)

    def value(self, value: Value | Phrase) -> Span:
        if isinstance(value, Phrase):
            return Span(plain(self(value.key, **value.values)))
        if isinstance(value, Move) and self.young:  # short, for the cell of a table
            parts = (
                f"{abs(n)}{arrows[n < 0]}"
                for n, arrows in zip(value, ("→←", "↑↓"), strict=True)
                if n
            )
            return Span("\u00a0".join(parts) or "0")
        if isinstance(value, Move) and self.notation == "column":
            return Span(_signed(value.across), under=_signed(value.up))
        if isinstance(value, tuple):
            return Span(self.pair(*map(_signed, value)))
        if isinstance(value, float):
            return Span(self.decimal(value, places=1))
        return Span(_signed(value) if isinstance(value, int) else value)

    def pair(self, x: str, y: str) -> str:
        return self._pair.format(x=x, y=y)

    @cached_property
    def _pair(self) -> str:
        return str(self.entry("language.pair")).replace(" ", "\u00a0")

    def _spoken(self, move: Move) -> str:
        ways = zip(move, (("right", "left"), ("up", "down")), strict=True)
        parts = [self.text(f"direction.{way[n < 0]}", n=abs(n)) for n, way in ways if n]
        return self.text("direction.between").join(parts) or self.text("direction.still")

    def decimal(self, number: float, places: int) -> str:
        """Rounded half up, as at school."""
        rounded = Decimal(repr(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        return str(rounded).replace(".", self.entry("language.decimal"))


class PrintedWording(Wording):
    """Messages as a page has them."""

    def __init__(self, words: Words) -> None:
        self.lang, self.words = words.lang, words

    def word(self, value: object) -> object:
        if not isinstance(value, Pair):
            return super().word(value)
        mark = self.words.entry("language.decimal")
        x, y = (_signed(f"{round(part, 2):g}").replace(".", mark) for part in value.parts)
        return self.words.pair(x, y)


@lru_cache(maxsize=1024)
def _blanks(text: str) -> list[tuple[Span, str | None]]:
    """Each stretch of words, with the name of the value that follows it."""
    return [
        (Span(literal, span.bold), name)
        for span in marked(text)
        for literal, name, _, _ in Formatter().parse(span.text)
    ]


def _signed(number: int | str) -> str:
    return str(number).replace("-", "−")
