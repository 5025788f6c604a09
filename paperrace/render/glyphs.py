"""What a font file gives. Lengths are in thousandths of the font size."""

from typing import NamedTuple

# All that a PDF reader or a printer looks at. The text is already shaped.
TABLES = {"OS/2", "cmap", "cvt ", "fpgm", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name"}
TABLES |= {"post", "prep"}
REGULAR_AXES = {"wght": 400, "wdth": 100}

Outline = list[tuple[str, tuple[float, ...]]]  # the steps of an SVG path, with y up


class Glyph(NamedTuple):
    number: int
    advance: int
    across: int
    up: int
    cluster: int = 0  # where its letter, or group of letters, starts in the run's text


class Subset(NamedTuple):
    data: bytes
    numbers: dict[int, int]  # each glyph's new number


def check_licence(bans: int) -> None:
    if bans == 2 or bans & 0x300:
        raise ValueError("its licence forbids embedding")
