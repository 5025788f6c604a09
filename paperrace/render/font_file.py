"""One TrueType font: its measures, and the part of it that a PDF has to carry."""

import re
import struct
from collections.abc import Iterable
from typing import NamedTuple

import uharfbuzz

# All that a PDF reader or a printer looks at. The text is already shaped.
_TABLES = {"OS/2", "cmap", "cvt ", "fpgm", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name"}
_TABLES |= {"post", "prep"}
_POSTSCRIPT_NAME = uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME


class Subset(NamedTuple):
    data: bytes
    numbers: dict[int, int]  # each glyph's new number


class FontFile:
    """Lengths are in thousandths of the font size. A font that will not do raises ValueError."""

    def __init__(self, data: bytes) -> None:
        self._face = face = _at_regular_weight(uharfbuzz.Face(data))
        head, terms = (face.reference_table(tag).data for tag in ("head", "OS/2"))
        if len(head) < 54 or not all(face.reference_table(tag).data for tag in ("glyf", "loca")):
            raise ValueError("no TrueType outlines")
        if (bans := int.from_bytes(terms[8:10])) == 2 or bans & 0x300:
            raise ValueError("its licence forbids embedding")
        self.font = font = uharfbuzz.Font(face)
        font.scale = (1000, 1000)
        self.name = re.sub(r"[^\w-]", "", face.get_name(_POSTSCRIPT_NAME) or "Font", flags=re.ASCII)
        self.box = [round(n * 1000 / face.upem) for n in struct.unpack_from(">4h", head, 36)]
        self.ascent, self.descent, _ = font.get_font_extents("ltr")
        inks = (font.get_glyph_extents(glyph) for glyph in range(face.glyph_count))
        self.empty = next((glyph for glyph, ink in enumerate(inks) if ink and not any(ink)), 0)

    def subset(self, glyphs: Iterable[int]) -> Subset:
        wish = uharfbuzz.SubsetInput()
        wish.glyph_set.update(set(glyphs))
        wish.flags = uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
        others = set(self._face.table_tags) - _TABLES
        wish.drop_table_tag_set.update({int.from_bytes(tag.encode()) for tag in others})
        return _cut(self._face, wish)


def _at_regular_weight(face: uharfbuzz.Face) -> uharfbuzz.Face:
    """A PDF shows a variable font as its default, which is often Thin. So its axes are fixed."""
    if not face.has_var_data:
        return face
    wish = uharfbuzz.SubsetInput()
    wish.keep_everything()
    for axis in face.axis_infos:
        regular = {"wght": 400, "wdth": 100}.get(axis.tag, axis.default_value)
        wish.pin_axis_location(face, axis.tag, min(max(regular, axis.min_value), axis.max_value))
    return uharfbuzz.Face(_cut(face, wish).data)


def _cut(face: uharfbuzz.Face, wish: uharfbuzz.SubsetInput) -> Subset:
    try:
        plan = uharfbuzz.SubsetPlan(face, wish)
        return Subset(bytes(plan.execute().blob.data), dict(plan.old_to_new_glyph_mapping.items()))
    except RuntimeError as error:
        raise ValueError("damaged") from error
