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

_ARROWS = {"right": "→", "left": "←", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class Words:
    """Call it with a key of `words.toml` to get the words that are printed."""

    lang: str
    notation: str  # of a move: "pair" or "column"
    band: str = ""  # of ages

    @cached_property
    def backward(self) -> bool:
        """Whether the language reads from the right."""
        return bool(self.entry("language.backward"))

    @cached_property
    def young(self) -> bool:
        """Whether moves go without negative numbers."""
        return self.band == band_of(7)

    def __call__(self, key: str, **values: Value | Phrase) -> Rich:
        """Return the words under `table.key`, filled in. The value `n` picks a plural."""
        spans = []
        text = entry(self.lang, "words", for_band(key, self.band), values.get("n"))
        for literal, name in _split_at_blanks(text):
            if literal.text:
                spans.append(literal)
            if name:
                value = values[name]
                if self.young and isinstance(value, Move):
                    value = self.move_in_words(value)
                written = self.value(value)
                spans.append(Span(written.text, literal.bold, written.under))
        return tuple(spans)

    def text(self, key: str, **values: Value) -> str:
        """Return the words as plain text."""
        return plain(self(key, **values))

    def entry(self, key: str) -> Any:
        """Return what stands under a key as it is, be it a list or a setting."""
        return entry(self.lang, "words", key)

    def value(self, value: Value | Phrase) -> Span:
        """Return a value as it is written alone, such as in the cell of a table."""
        if isinstance(value, Phrase):
            return Span(plain(self(value.key, **value.values)))
        if isinstance(value, Move) and self.young:
            parts = [f"{squares}{_ARROWS[way]}" for squares, way in _legs(value)]
            return Span("\u00a0".join(parts) or "0")
        if isinstance(value, Move) and self.notation == "column":
            return Span(_signed(value.across), under=_signed(value.up))
        if isinstance(value, tuple):
            return Span(self.pair(*map(_signed, value)))
        if isinstance(value, float):
            return Span(self.decimal(value, places=1))
        return Span(_signed(value) if isinstance(value, int) else value)

    def pair(self, x: str, y: str) -> str:
        """Return two numbers as the language writes a point."""
        return self._pair_pattern.format(x=x, y=y)

    @cached_property
    def _pair_pattern(self) -> str:
        return str(self.entry("language.pair")).replace(" ", "\u00a0")

    def move_in_words(self, move: Move) -> str:
        parts = [self.text(f"direction.{way}", n=squares) for squares, way in _legs(move)]
        return self.text("direction.between").join(parts) or self.text("direction.still")

    def decimal(self, number: float, places: int) -> str:
        """Return a number with the language's decimal sign, rounded half up as at school."""
        rounded = Decimal(repr(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        return str(rounded).replace(".", self.entry("language.decimal"))


class PrintedWording(Wording):
    """Messages as a page has them."""

    def __init__(self, words: Words) -> None:
        self.lang = words.lang
        self.words = words

    def word(self, value: object) -> object:
        if not isinstance(value, Pair):
            return super().word(value)
        decimal_sign = self.words.entry("language.decimal")
        x, y = (_signed(f"{round(part, 2):g}").replace(".", decimal_sign) for part in value.parts)
        return self.words.pair(x, y)


@lru_cache(maxsize=1024)
def _split_at_blanks(text: str) -> list[tuple[Span, str | None]]:
    """Return each stretch of words, with the name of the value that follows it."""
    return [
        (Span(literal, span.bold), name)
        for span in marked(text)
        for literal, name, _, _ in Formatter().parse(span.text)
    ]


def _legs(move: Move) -> list[tuple[int, str]]:
    """Return how many squares a move goes which way, leaving out a part that is nought."""
    legs = []
    if move.across:
        legs.append((abs(move.across), "right" if move.across > 0 else "left"))
    if move.up:
        legs.append((abs(move.up), "up" if move.up > 0 else "down"))
    return legs


def _signed(number: int | str) -> str:
    """Return a number with a true minus sign."""
    return str(number).replace("-", "−")
