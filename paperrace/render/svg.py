"""One page as SVG, to scale. Letters are outlines, so that it needs no font."""

from collections.abc import Iterable, Sequence
from html import escape

from paperrace.render.font_file import EM
from paperrace.render.fonts import Fonts
from paperrace.render.marks import POINT, Box, Clip, Colour, Fill, Mark, Path, Stroke, Text, decimal


def svg(marks: Sequence[Mark], view: Box, fonts: Fonts, title: str) -> bytes:
    """The file that shows the marks within `view`, on white."""
    writer = _SvgWriter(fonts)
    body = "\n".join(map(writer.element, marks))
    left, top, width, height = map(decimal, view)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{left} {top} {width} {height}" stroke-linejoin="round">'
        f"<title>{escape(title)}</title><defs>{''.join(writer.definitions.values())}</defs>"
        f'<path d="{_path_data([view.corners], closed=True)}" fill="#fff"/>\n{body}</svg>\n'
    ).encode()


class _SvgWriter:
    """Turns marks into elements, and gathers the glyphs and clips that these refer to."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.definitions: dict[str, str] = {}  # by id

    def element(self, mark: Mark) -> str:
        match mark:
            case Stroke(paths, width, colour, dash, closed, round_ends):
                pen = f'stroke="{_hex_colour(colour)}" stroke-width="{decimal(width)}"'
                if round_ends:
                    pen += ' stroke-linecap="round"'
                if dash:
                    pattern = " ".join(f"{length:.5g}" for length in dash)
                    pen += f' stroke-dasharray="{pattern}"'
                return f'<path d="{_path_data(paths, closed)}" fill="none" {pen}/>'
            case Fill(rings, colour):
                paint = f'fill="{_hex_colour(colour)}" fill-rule="evenodd"'
                return f'<path d="{_path_data(rings, closed=True)}" {paint}/>'
            case Clip(rings, shapes):
                name = f"clip{len(self.definitions)}"
                inside = f'<path d="{_path_data(rings, closed=True)}" clip-rule="evenodd"/>'
                self.definitions[name] = f'<clipPath id="{name}">{inside}</clipPath>'
                return f'<g clip-path="url(#{name})">{"".join(map(self.element, shapes))}</g>'
            case Text():
                return self._text_element(mark)

    def _text_element(self, text: Text) -> str:
        uses = []
        x = 0
        for run in text.runs:
            for glyph in self.fonts.glyphs(run):
                name = self._define_glyph(run.font, glyph.number)
                uses.append(f'<use href="#{name}" x="{x + glyph.x_offset}" y="{glyph.y_offset}"/>')
                x += glyph.advance
        transform = f"translate({decimal(text.place.real)} {decimal(text.place.imag)})"
        if text.upward:
            transform += " rotate(-90)"
        scale = text.size * POINT / EM
        transform += f" scale({scale:.5g} {-scale:.5g})"
        content = f"<desc>{escape(text.text)}</desc>{''.join(uses)}"
        return f'<g transform="{transform}" fill="{_hex_colour(text.colour)}">{content}</g>'

    def _define_glyph(self, font: str, glyph: int) -> str:
        """Define a glyph's outline unless that is done, and return its id."""
        name = f"{font[0]}{glyph}"
        if name not in self.definitions:
            outline = "".join(
                step + " ".join(f"{n:g}" for n in coordinates)
                for step, coordinates in self.fonts.outline(font, glyph)
            )
            self.definitions[name] = f'<path id="{name}" d="{outline}"/>'
        return name


def _hex_colour(colour: Colour) -> str:
    if len(colour) == 1:
        (grey,) = colour
        colour = (grey, grey, grey)
    return "#" + bytes(round(255 * level) for level in colour).hex()


def _path_data(paths: Iterable[Path], closed: bool) -> str:
    ending = "Z" if closed else ""
    return "".join(
        "M" + " ".join(f"{decimal(place.real)} {decimal(place.imag)}" for place in path) + ending
        for path in paths
    )
