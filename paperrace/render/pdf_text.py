"""Text as PDF operators."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from paperrace.render.direction import tied
from paperrace.render.fonts import Fonts, Run
from paperrace.render.marks import POINT, Colour, Text, number
from paperrace.render.operators import ink
from paperrace.render.pdf_fonts import Embedded, Loose, placed


class _Step(NamedTuple):
    """With an `offset`, the operator has a gap for that place. What it `sets` stays in force."""

    operator: str
    offset: complex | None = None
    sets: str = ""


class Typesetter:
    """It serves one document, and knows the fonts that this has used."""

    def __init__(self, fonts: Fonts, height: float) -> None:
        self._fonts, self._height = fonts, height
        self.embedded: dict[str, Embedded] = {}
        # The same words come again and again, though in other places.
        self._steps = lru_cache(maxsize=4096)(lambda *look: tuple(self._steps_of(*look)))

    def written(self, texts: Iterable[Text]) -> Iterator[str]:
        """Texts that follow each other with no shape between them."""
        state: dict[str, str] = {}
        for text in texts:
            origin, words = complex(text.place.real, self._height - text.place.imag) / POINT, []
            for operator, offset, sets in self._steps(*text[1:]):
                if offset is not None:
                    place = origin + offset
                    words.append(operator % (number(place.real), number(place.imag)))
                elif not sets or state.get(sets) != operator:
                    words.append(operator)
                    state[sets] = operator
            yield " ".join(words)

    def _steps_of(
        self, size: float, colour: Colour, upward: bool, runs: tuple[Run, ...], copied: str | None
    ) -> Iterator[_Step]:
        em, squeeze = size * (1j if upward else 1), 1.0
        yield _Step(ink(colour), sets="colour")
        starts = list(accumulate((run.width for run in runs), initial=0.0))
        drawn: list[tuple[str, float, Loose]] = []
        if copied is not None:
            for run, start in zip(runs, starts, strict=False):
                drawn.append((run.font, start, placed(self._fonts.glyphs(run))))
            runs = self._fonts.runs(copied, False, False) if copied else ()
            squeeze = starts[-1] / (sum(run.width for run in runs) or 1)
            starts = list(accumulate((run.width * squeeze for run in runs), initial=0.0))
        yield _Step("0 Tr" if copied is None else "3 Tr", sets="ink")
        plain, matrix = not any(run.glyphs for run in runs), _matrix(em / size, squeeze)
        if plain:
            yield _Step(f"{matrix} Tm", 0)
        # Some readers go by the places of the runs, and others by their order in the file.
        for run, start in sorted(zip(runs, starts, strict=False), key=lambda pair: pair[0].turn):
            own = run if plain else run._replace(text=tied(run.text))
            strings, loose = self._font(run.font).shown(own)
            for x, codes in strings:
                if not plain:
                    yield _Step(f"ET BT {matrix} Tm", (start + x / 1000) * em)
                yield _Step(f"/{run.font} {number(size)} Tf", sets="font")
                yield _Step(f"<{codes}>Tj")
            if loose and copied is None:
                drawn.append((run.font, start, loose))
        if drawn:
            yield _Step(f"ET q {_matrix(em / 1000)} cm", 0)
            for name, start, loose in drawn:
                for glyph, x, y in loose:
                    form = self._font(name).form(glyph)
                    yield _Step(f"q 1 0 0 1 {round(1000 * start) + x} {y} cm /{form} Do Q")
            yield _Step("Q BT")

    def _font(self, name: str) -> Embedded:
        if name not in self.embedded:
            self.embedded[name] = Embedded(self._fonts, name)
        return self.embedded[name]


@lru_cache(maxsize=64)
def _matrix(unit: complex, squeeze: float = 1) -> str:
    """With a gap for its origin."""
    along = unit * squeeze
    up = 1j * unit * min(1, 2 * squeeze)  # Poppler takes very narrow letters for overprinted ones.
    return " ".join(f"{n:.5g}" for n in (along.real, along.imag, up.real, up.imag)) + " %s %s"
