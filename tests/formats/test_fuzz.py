"""Whatever a file holds, a reader gives a value or a clear error."""

import json
import random

import drawings
import pytest
from courses import DATA, ring

from paperrace import PaperraceError
from paperrace.file import File
from paperrace.formats.cards import parse_card
from paperrace.formats.class_list import parse_class_list
from paperrace.formats.moves import parse_moves
from paperrace.formats.outlines import parse_outline
from paperrace.formats.text import parse_json
from paperrace.formats.track_file import track_from_json
from paperrace.game.rules import CLASSIC
from paperrace.importers.loops.cleaning import sound_loop
from paperrace.lesson.rule_card import rule_card
from paperrace.messages import Message

SPLINTERS = [
    *(bytes([c]) for c in b'"\n\r\0,;:\t@#()[]{}-.*`|\\\xff\xc3 0'),
    *(word.encode() for word in ("−", "٣", "²", "1e999", "NaN", "9" * 5000, "<!--", "## ", "sep=")),
]
VALUES = [None, True, -1, 0, 1.5, 10**400, float("nan"), "", "x", [], [[]], {}, [1], [[1, 2]] * 3]
LOOP = drawings.bean()[::21] + drawings.bean()[:1]
GEOJSON = {
    "type": "Feature",
    "properties": {"name": "Bean"},
    "geometry": {"type": "Polygon", "coordinates": [[[x / 1e5, y / 1e5] for x, y in LOOP]]},
}
SVG = (
    '<svg><rect width="99" height="99" rx="2"/><g transform="rotate(9 1 1) scale(2)">'
    '<path d="M9 9h20c5 0 5 9 0 9s-4 5-9 5q-3 0-3 2t-4 1A5 9 0 0 1 9 9z"/></g></svg>'
)

NAME = "7b-upload.dat"


def read_track(file):
    return track_from_json(parse_json(file), file.name)


def read_own_columns(file):
    options = ("group_column", "difficulty_column", "lang_column", "absent_column")
    return parse_class_list(file, (), dict(zip(options, "2345", strict=True)))


def read_outline(file):
    return sound_loop(parse_outline(file), file.name)


READERS = {
    "track": (
        read_track,
        json.dumps(ring(checkpoints=[[[1, 8], [6, 8]]], version=2, oil=[[3, 3]], gated=True)),
    ),
    "moves": (
        lambda file: parse_moves(file, "abc"),
        "Red: (1,0) [2,-1] 3,0; # x\nBlue @3: (1,1)\n",
    ),
    "card": (parse_card, rule_card(CLASSIC, "en").markdown()),
    "geojson": (read_outline, json.dumps(GEOJSON)),
    "outline": (read_outline, "# x,y\n" + "".join(f"{x:.1f},{y:.1f}\n" for x, y in LOOP)),
    **{
        name: (parse_outline, (DATA / "outlines" / name).read_bytes())
        for name in ("walk.gpx", "map.kml", "with-pit-lane.geojson")
    },
    "svg": (parse_outline, SVG),
    "degrees": (parse_outline, "nr;Lat (N);lon\n1;50°0'1\"N;5,1 W\n2;50,01;5°W\n3;50 1 N;-5,2\n"),
    **{
        path.name: (parse_class_list, path.read_bytes())
        for path in sorted((DATA / "class-lists").iterdir())
    },
    **{
        name: (parse_class_list, (DATA / "school-lists" / name).read_bytes())
        for name in ("test-student.csv", "two-columns.txt", "suffixes.txt")
    },
    "own-groups.csv": (read_own_columns, (DATA / "school-lists/own-groups.csv").read_bytes()),
}


def damaged(data, chance):
    for _ in range(chance.randint(1, 4)):
        cut = chance.randint(0, len(data))
        end = cut + chance.choice((0, 0, 1, 1, 5, 40, len(data)))
        data = data[:cut] + chance.choice([*SPLINTERS, b"", data[cut // 2 : cut]]) + data[end:]
    return data


def with_a_wrong_value(value, chance):
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.15:
        return chance.choice(VALUES)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_a_wrong_value(value[key], chance)
    return value


def outcomes(read, files):
    seen = set()
    for data in files:
        try:
            read(File(NAME, data))
            seen.add("value")
        except PaperraceError as error:
            assert str(error).startswith(NAME) or f" {NAME} " in str(error)
            assert isinstance(error.args[0], Message), "it can be put into another language"
            assert len(str(error).splitlines()) == 1
            assert len(str(error)) < 900
            seen.add("error")
    return seen


@pytest.mark.parametrize("name", READERS)
def test_damaged_files(name):
    (read, sound), chance = READERS[name], random.Random(name)
    sound = sound.encode() if isinstance(sound, str) else sound
    assert outcomes(read, (damaged(sound, chance) for _ in range(400))) == {"value", "error"}


@pytest.mark.parametrize("name", ["track", "geojson"])
def test_wrong_values(name):
    (read, sound), chance = READERS[name], random.Random(name)
    files = (json.dumps(with_a_wrong_value(json.loads(sound), chance)).encode() for _ in range(300))
    assert outcomes(read, files) == {"value", "error"}
