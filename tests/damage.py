"""Seeded ways to spoil a file: as bytes, and by its lines, values, elements and zipped parts."""

import io
import json
import re
import zipfile
from contextlib import suppress

SPLINTERS = [
    *(bytes([c]) for c in b'"\n\r\0,;:\t@#()[]{}-.*`|\\\xff\xc3 0'),
    *(word.encode() for word in ("−", "٣", "²", "1e999", "NaN", "9" * 5000, "<!--", "## ", "sep=")),
]
VALUES = [None, True, -1, 0, 1.5, 10**400, float("nan"), "", "x", [], [[]], {}, [1], [[1, 2]] * 3]
VALUES += ["\ud800", "a" * 300, 200, 10**12]
NUMBERS = b"0 -1 1 2 0.0 90 -90 180 200 1048576 999999999 1e-320 1e308 nan inf".split()
# A line, a cell, a word, an element, an attribute.
PIECES = (
    rb".*\n",
    rb"[^,;\t\n]+[,;\t]?",
    rb"\w+",
    rb"<([\w:]+)[^<>]*(/>|>.*?</\1>)",
    rb' \S+="[^"]*"',
)


def noisy(data, chance):
    cut = chance.randint(0, len(data))
    end = cut + chance.choice((0, 0, 1, 1, 5, 40, len(data)))
    return data[:cut] + chance.choice([*SPLINTERS, b"", data[cut // 2 : cut]]) + data[end:]


def flipped(data, chance):
    """Every byte keeps its place. Headers are hit most."""
    data = bytearray(data)
    for _ in range(chance.choice((1, 2, 8))):
        data[int(len(data) * chance.random() ** 4)] = chance.choice((0, 255, chance.randrange(256)))
    return bytes(data)


def renumbered(data, chance):
    if not (found := list(re.finditer(rb"-?\d+(\.\d+)?", data))):
        return data
    own = chance.choice(found)
    near = str(round(float(own[0][:9])) + chance.choice((-5, -1, 1, 2))).encode()
    return data[: own.start()] + chance.choice((near, chance.choice(NUMBERS))) + data[own.end() :]


def rearranged(data, chance):
    """One piece is lost, repeated, or replaced by another of its kind."""
    first = chance.randint(0, len(data) // 2)
    if not (found := list(re.compile(chance.choice(PIECES)).finditer(data, first))):
        return data
    own = chance.choice(found)
    new = chance.choice((b"", own[0] * 2, own[0] * 9, chance.choice(found)[0]))
    return data[: own.start()] + new + data[own.end() :]


def revalued(data, chance):
    with suppress(ValueError):
        return json.dumps(_with_a_wrong_value(json.loads(data), chance)).encode()
    return rearranged(data, chance)


def _with_a_wrong_value(value, chance):
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.15:
        return chance.choice(VALUES)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = _with_a_wrong_value(value[key], chance)
    return value


def zipped(parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def damaged(data, chance):
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return flipped(data, chance)
    if data.startswith(b"PK\x03\x04"):
        if chance.random() < 0.1:
            return flipped(data, chance)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice([n for n in parts if re.search("sheet|book|String|content|kml", n)])
        return zipped(parts | {name: damaged(parts[name], chance)})
    for _ in range(chance.choice((1, 1, 2, 4))):
        data = chance.choice((noisy, renumbered, rearranged, revalued))(data, chance)
    return data
