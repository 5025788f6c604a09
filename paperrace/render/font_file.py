"""One TrueType font: its measures, its shaping, and the part of it that a PDF has to carry.

Lengths are in thousandths of the font size.
"""

import re
import struct
from collections.abc import Iterable
from typing import NamedTuple

import uharfbuzz

EM = 1000  # the font size

# All that a PDF reader or a printer looks at. The text is already shaped.
_NEEDED_TABLES = {
    *("OS/2", "cmap", "cvt ", "fpgm", "glyf", "head", "hhea"),
    *("hmtx", "loca", "maxp", "name", "post", "prep"),
}
_REGULAR_AXES = {"wght": 400, "wdth": 100}
_POSTSCRIPT_NAME = uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME
_HEAD_LENGTH, _HEAD_BOX_OFFSET = 54, 36  # bytes, in the table "head"
_LICENCE_BYTES = slice(8, 10)  # fsType, in the table "OS/2"
_NO_EMBEDDING, _NO_SUBSETTING, _BITMAPS_ONLY = 0x002, 0x100, 0x200  # values of fsType

GlyphOutline = list[tuple[str, tuple[float, ...]]]  # the steps of an SVG path, with y up


class Glyph(NamedTuple):
    number: int
    advance: int
    x_offset: int = 0
    y_offset: int = 0
    cluster: int = 0  # where its letter, or group of letters, starts in the run's text


class Subset(NamedTuple):
    data: bytes
    new_numbers: dict[int, int]  # of the glyphs, by their numbers in the whole font


class FontFile:
    """Raises ValueError for a font that cannot be embedded."""

    def __init__(self, data: bytes) -> None:
        self._face = _at_regular_weight(uharfbuzz.Face(data))
        head = self._table("head")
        if len(head) < _HEAD_LENGTH or not self._table("glyf") or not self._table("loca"):
            raise ValueError("no TrueType outlines")
        licence = int.from_bytes(self._table("OS/2")[_LICENCE_BYTES])
        if licence == _NO_EMBEDDING or licence & (_NO_SUBSETTING | _BITMAPS_ONLY):
            raise ValueError("its licence forbids embedding")
        self._font = uharfbuzz.Font(self._face)
        self._font.scale = (EM, EM)
        name = self._face.get_name(_POSTSCRIPT_NAME) or "Font"
        self.name = re.sub(r"[^\w-]", "", name, flags=re.ASCII)
        edges = struct.unpack_from(">4h", head, _HEAD_BOX_OFFSET)
        self.box = [round(edge * EM / self._face.upem) for edge in edges]
        self.ascent, self.descent, _ = self._font.get_font_extents("ltr")
        self.blank_glyph = self._first_blank_glyph()

    def _table(self, tag: str) -> bytes:
        data: bytes = self._face.reference_table(tag).data
        return data

    def _first_blank_glyph(self) -> int:
        for glyph in range(self._face.glyph_count):
            extents = self._font.get_glyph_extents(glyph)
            if extents and not any(extents):
                return glyph
        return 0

    def glyph_number(self, character: str) -> int:
        """The number of a character's usual glyph, or 0 if the font lacks it."""
        return self._font.get_nominal_glyph(ord(character)) or 0

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph))

    def reach(self, glyph: Glyph) -> tuple[int, int]:
        """How far a shaped glyph's ink lies above the baseline, and how far below."""
        extents = self._font.get_glyph_extents(glyph.number)
        if not extents:
            return 0, 0
        top = extents.y_bearing + glyph.y_offset
        return top, -(top + extents.height)

    def outline(self, glyph: int) -> GlyphOutline:
        steps: GlyphOutline = []
        pen = uharfbuzz.DrawFuncs()
        pen.set_move_to_func(lambda x, y, _: steps.append(("M", (x, y))))
        pen.set_line_to_func(lambda x, y, _: steps.append(("L", (x, y))))
        pen.set_quadratic_to_func(lambda x1, y1, x, y, _: steps.append(("Q", (x1, y1, x, y))))
        self._font.draw_glyph(glyph, pen, None)
        return steps

    def shape(self, text: str, backward: bool | None) -> tuple[tuple[Glyph, ...], bool]:
        """The glyphs from left to right, and whether they read backward.

        If `backward` is None, the text's script decides.
        """
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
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
        """A font with only these glyphs."""
        request = uharfbuzz.SubsetInput()
        request.glyph_set.update(set(glyphs))
        request.flags = uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
        needless = set(self._face.table_tags) - _NEEDED_TABLES
        request.drop_table_tag_set.update({int.from_bytes(tag.encode()) for tag in needless})
        return _cut_down(self._face, request)


def _at_regular_weight(face: uharfbuzz.Face) -> uharfbuzz.Face:
    """The face with its axes fixed: a PDF shows a variable font as its default, often Thin."""
    if not face.has_var_data:
        return face
    request = uharfbuzz.SubsetInput()
    request.keep_everything()
    for axis in face.axis_infos:
        regular = _REGULAR_AXES.get(axis.tag, axis.default_value)
        request.pin_axis_location(face, axis.tag, min(max(regular, axis.min_value), axis.max_value))
    return uharfbuzz.Face(_cut_down(face, request).data)


def _cut_down(face: uharfbuzz.Face, request: uharfbuzz.SubsetInput) -> Subset:
    try:
        plan = uharfbuzz.SubsetPlan(face, request)
        return Subset(bytes(plan.execute().blob.data), dict(plan.old_to_new_glyph_mapping.items()))
    except RuntimeError as error:
        raise ValueError("damaged") from error
