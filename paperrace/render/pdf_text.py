"""Text as PDF operators."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from paperrace.render.direction import with_unbroken_vectors
from paperrace.render.font_file import EM
from paperrace.render.fonts import Fonts, GlyphRun
from paperrace.render.marks import POINT, Colour, Text, decimal
from paperrace.render.operators import set_fill_colour
from paperrace.render.pdf_fonts import EmbeddedFont, PlacedGlyph, place_glyphs

_VISIBLE, _INVISIBLE = "0 Tr", "3 Tr"  # the modes in which text is rendered


class _Step(NamedTuple):
    """An operator that does not yet know where on the page its text is."""

    operator: str
    offset: complex | None = None  # from the text's origin: the place that fills its "%s %s"
    setting: str = ""  # what it sets, which then stays in force


class _GlyphShapes(NamedTuple):
    """Glyphs of one run that are drawn as shapes, and so do not copy out."""

    font: str
    start: float  # of the run, in font sizes
    glyphs: list[PlacedGlyph]


class Typesetter:
    """Writes the text of one document, and knows the fonts that this has used."""

    def __init__(self, fonts: Fonts, page_height: float) -> None:
        self._fonts = fonts
        self._page_height = page_height
        self.used_fonts: dict[str, EmbeddedFont] = {}
        # The same words come again and again, though in other places.
        self._steps = lru_cache(maxsize=4096)(self._find_steps)

    def write(self, texts: Iterable[Text]) -> Iterator[str]:
        """The operators of each text. No shape may come between them, since they share settings."""
        in_force: dict[str, str] = {}
        for text in texts:
            origin = complex(text.place.real, self._page_height - text.place.imag) / POINT
            steps = self._steps(text.size, text.colour, text.upward, text.runs, text.copied)
            operators = []
            for operator, offset, setting in steps:
                if offset is not None:
                    place = origin + offset
                    operators.append(operator % (decimal(place.real), decimal(place.imag)))
                elif not setting:
                    operators.append(operator)
                elif in_force.get(setting) != operator:
                    operators.append(operator)
                    in_force[setting] = operator
            yield " ".join(operators)

    def _find_steps(
        self,
        size: float,
        colour: Colour,
        upward: bool,
        runs: tuple[GlyphRun, ...],
        copied: str | None,
    ) -> list[_Step]:
        """The steps that write a `Text` with these fields."""
        onward = 1j if upward else 1
        if copied is None:
            mode = _VISIBLE
            text_steps, shapes = self._set_runs(runs, size, onward)
        else:  # The runs are drawn as shapes, with the text that copies out squeezed over them.
            mode = _INVISIBLE
            hidden = self._fonts.runs(copied, False, False) if copied else ()
            squeeze = sum(run.width for run in runs) / (sum(run.width for run in hidden) or 1)
            text_steps, _ = self._set_runs(hidden, size, onward, squeeze)
            shapes = [
                _GlyphShapes(run.font, start, place_glyphs(self._fonts.glyphs(run)))
                for run, start in _with_starts(runs)
            ]
        return [
            _Step(set_fill_colour(colour), setting="colour"),
            _Step(mode, setting="mode"),
            *text_steps,
            *self._draw_shapes(shapes, size * onward),
        ]

    def _set_runs(
        self, runs: Sequence[GlyphRun], size: float, onward: complex, squeeze: float = 1
    ) -> tuple[list[_Step], list[_GlyphShapes]]:
        """The steps that set runs as text, and the loose glyphs that are still to be drawn."""
        em = size * onward
        move = f"{_matrix(onward, squeeze)} Tm"
        # Simple runs just follow each other, but each string of shaped text is put in its place.
        shaped = any(run.glyphs for run in runs)
        steps = [] if shaped else [_Step(move, offset=0)]
        shapes = []
        # Some readers go by the places of the runs, and others by their order in the file.
        as_read = sorted(_with_starts(runs, squeeze), key=lambda pair: pair[0].reading_order)
        for run, start in as_read:
            if shaped:
                run = run._replace(text=with_unbroken_vectors(run.text))
            strings, loose = self._font(run.font).encode(run)
            for x, codes in strings:
                if shaped:
                    steps.append(_Step(f"ET BT {move}", offset=(start + x / EM) * em))
                steps.append(_Step(f"/{run.font} {decimal(size)} Tf", setting="font"))
                steps.append(_Step(f"<{codes}>Tj"))
            if loose:
                shapes.append(_GlyphShapes(run.font, start, loose))
        return steps, shapes

    def _draw_shapes(self, shapes: Sequence[_GlyphShapes], em: complex) -> Iterator[_Step]:
        """The steps that leave text mode, draw the glyphs as forms, and go back to it."""
        if not shapes:
            return
        yield _Step(f"ET q {_matrix(em / EM)} cm", offset=0)
        for font, start, glyphs in shapes:
            for glyph, x, y in glyphs:
                form = self._font(font).form_name(glyph)
                yield _Step(f"q 1 0 0 1 {round(EM * start) + x} {y} cm /{form} Do Q")
        yield _Step("Q BT")

    def _font(self, name: str) -> EmbeddedFont:
        if name not in self.used_fonts:
            self.used_fonts[name] = EmbeddedFont(self._fonts, name)
        return self.used_fonts[name]


def _with_starts(runs: Iterable[GlyphRun], squeeze: float = 1) -> Iterator[tuple[GlyphRun, float]]:
    """Each run with its distance from the text's origin, in font sizes."""
    start = 0.0
    for run in runs:
        yield run, start
        start += run.width * squeeze


@lru_cache(maxsize=64)
def _matrix(unit: complex, squeeze: float = 1) -> str:
    """The matrix that turns and scales the x axis to `unit`, with "%s %s" for its origin."""
    along = unit * squeeze
    up = 1j * unit * min(1, 2 * squeeze)  # Poppler takes very narrow letters for overprinted ones.
    return " ".join(f"{n:.5g}" for n in (along.real, along.imag, up.real, up.imag)) + " %s %s"
