"""One TrueType font: its measures, and the part of it that a PDF has to carry."""

import re
import struct
from collections.abc import Iterable

import uharfbuzz

from paperrace.render.glyphs import REGULAR_AXES, TABLES, Glyph, Outline, Subset, check_licence

_POSTSCRIPT_NAME = uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME


class FontFile:
    """Lengths are in thousandths of the font size. A font that will not do raises ValueError."""

    def __init__(self, data: bytes) -> None:
        self._face = face = _at_regular_weight(uharfbuzz.Face(data))
        head, terms = (face.reference_table(tag).data for tag in ("head", "OS/2"))
        if len(head) < 54 or not all(face.reference_table(tag).data for tag in ("glyf", "loca")):
            raise ValueError("no TrueType outlines")
        check_licence(int.from_bytes(terms[8:10]))
        self._font = font = uharfbuzz.Font(face)
        font.scale = (1000, 1000)
        self.name = re.sub(r"[^\w-]", "", face.get_name(_POSTSCRIPT_NAME) or "Font", flags=re.ASCII)
        self.box = [round(n * 1000 / face.upem) for n in struct.unpack_from(">4h", head, 36)]
        self.ascent, self.descent, _ = font.get_font_extents("ltr")
        inks = (font.get_glyph_extents(glyph) for glyph in range(face.glyph_count))
        self.empty = next((glyph for glyph, ink in enumerate(inks) if ink and not any(ink)), 0)

    def glyph(self, character: str) -> int:
        return self._font.get_nominal_glyph(ord(character)) or 0

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph))

    def outline(self, glyph: int) -> Outline:
        pen, steps = uharfbuzz.DrawFuncs(), Outline()
        for letter, kind in zip("MLQ", ("move_to", "line_to", "quadratic_to"), strict=True):
            getattr(pen, f"set_{kind}_func")(
                lambda *at, letter=letter: steps.append((letter, at[:-1]))
            )
        self._font.draw_glyph(glyph, pen, None)
        return steps

    def shaped(self, text: str, backward: bool | None) -> tuple[tuple[Glyph, ...], bool]:
        """From left to right, and whether they read backward."""
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(c) for c in text])
        if backward is not None:
            buffer.direction = "rtl" if backward else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, {"liga": False})
        glyphs = tuple(
            Glyph(info.codepoint, place.x_advance, place.x_offset, place.y_offset, info.cluster)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        )
        return glyphs, buffer.direction == "rtl"

    def subset(self, glyphs: Iterable[int]) -> Subset:
        wish = uharfbuzz.SubsetInput()
        wish.glyph_set.update(set(glyphs))
        wish.flags = uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
        others = set(self._face.table_tags) - TABLES
        wish.drop_table_tag_set.update({int.from_bytes(tag.encode()) for tag in others})
        return _cut(self._face, wish)


def _at_regular_weight(face: uharfbuzz.Face) -> uharfbuzz.Face:
    """A PDF shows a variable font as its default, which is often Thin. So its axes are fixed."""
    if not face.has_var_data:
        return face
    wish = uharfbuzz.SubsetInput()
    wish.keep_everything()
    for axis in face.axis_infos:
        regular = REGULAR_AXES.get(axis.tag, axis.default_value)
        wish.pin_axis_location(face, axis.tag, min(max(regular, axis.min_value), axis.max_value))
    return uharfbuzz.Face(_cut(face, wish).data)


def _cut(face: uharfbuzz.Face, wish: uharfbuzz.SubsetInput) -> Subset:
    try:
        plan = uharfbuzz.SubsetPlan(face, wish)
        return Subset(bytes(plan.execute().blob.data), dict(plan.old_to_new_glyph_mapping.items()))
    except RuntimeError as error:
        raise ValueError("damaged") from error
