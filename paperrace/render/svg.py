"""One page as SVG, to scale. Letters are outlines, so that it needs no font."""

from collections.abc import Iterable, Sequence
from html import escape

from paperrace.render.fonts import Fonts
from paperrace.render.marks import POINT, Box, Clip, Colour, Fill, Mark, Path, Stroke, Text, number


def svg(marks: Sequence[Mark], view: Box, fonts: Fonts, title: str) -> bytes:
    writer = _Writer(fonts)
    body = "\n".join(map(writer.element, marks))
    left, top, width, height = map(number, view)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{left} {top} {width} {height}" stroke-linejoin="round">'
        f"<title>{escape(title)}</title><defs>{''.join(writer.definitions.values())}</defs>"
        f'<path d="{_traced([view.corners], True)}" fill="#fff"/>\n{body}</svg>\n'
    ).encode()


class _Writer:
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.definitions: dict[str, str] = {}

    def element(self, mark: Mark) -> str:
        match mark:
            case Stroke(paths, width, colour, dash, closed, round_ends):
                pen = f'stroke="{_colour(colour)}" stroke-width="{number(width)}"'
                pen += ' stroke-linecap="round"' * round_ends
                if dash:
                    pen += f' stroke-dasharray="{" ".join(f"{length:.5g}" for length in dash)}"'
                return f'<path d="{_traced(paths, closed)}" fill="none" {pen}/>'
            case Fill(rings, colour):
                paint = f'fill="{_colour(colour)}" fill-rule="evenodd"'
                return f'<path d="{_traced(rings, True)}" {paint}/>'
            case Clip(rings, shapes):
                name = f"clip{len(self.definitions)}"
                inside = f'<path d="{_traced(rings, True)}" clip-rule="evenodd"/>'
                self.definitions[name] = f'<clipPath id="{name}">{inside}</clipPath>'
                return f'<g clip-path="url(#{name})">{"".join(map(self.element, shapes))}</g>'
            case Text():
                return self._text(mark)

    def _text(self, text: Text) -> str:
        uses, x = [], 0
        for run in text.runs:
            for glyph in self.fonts.glyphs(run):
                if (name := f"{run.font[0]}{glyph.number}") not in self.definitions:
                    steps = self.fonts.outline(run.font, glyph.number)
                    outline = "".join(step + " ".join(f"{n:g}" for n in at) for step, at in steps)
                    self.definitions[name] = f'<path id="{name}" d="{outline}"/>'
                uses.append(f'<use href="#{name}" x="{x + glyph.across}" y="{glyph.up}"/>')
                x += glyph.advance
        unit = text.size * POINT / 1000
        place = f"translate({number(text.place.real)} {number(text.place.imag)})"
        place += f"{' rotate(-90)' * text.upward} scale({unit:.5g} {-unit:.5g})"
        words = f"<desc>{escape(text.text)}</desc>"
        return f'<g transform="{place}" fill="{_colour(text.colour)}">{words}{"".join(uses)}</g>'


def _colour(colour: Colour) -> str:
    return "#" + bytes(round(255 * level) for level in (colour * 3)[:3]).hex()


def _traced(paths: Iterable[Path], closed: bool) -> str:
    return "".join(
        f"M{' '.join(f'{number(p.real)} {number(p.imag)}' for p in path)}{'Z' * closed}"
        for path in paths
    )
