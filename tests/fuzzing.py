"""Whatever users bring, they get a result or a clear error. `scripts/fuzz.py` runs this at length.

Each of `TARGETS` makes one input from its chance, and gives the call that reads it.
"""

import io
import json
import random
import time
import warnings
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import designs
import drawings
import numpy as np
import photos
import pypdfium2
from courses import DATA, ring
from damage import damaged, flipped, noisy, zipped
from making import call_of
from PIL import Image

from paperrace import PaperraceError, products
from paperrace.file import File
from paperrace.formats import track_source
from paperrace.formats.cards import parse_card
from paperrace.formats.class_list import parse_class_list
from paperrace.formats.moves import parse_moves
from paperrace.formats.outlines import parse_outline
from paperrace.formats.pictures import read_picture
from paperrace.importers.loops.cleaning import sound_loop
from paperrace.messages import Message
from paperrace.products.imports.tracing import Importer, drawings_in
from paperrace.products.imports.track import import_track

NAME = "7b-upload.dat"
TITLE = [[[0, 0], [90, 5], [40, 60]], [[100, 0], [160, 0], [160, 50], [100, 50]]]
KEYS = {"checkpoints": [[[1, 8], [6, 8]]], "oil": [[3, 3]], "gated": True, "handwriting": TITLE}
TRACK = json.dumps(ring(version=2, **KEYS)).encode()
MOVES = b"Red: (1,0) [2,-1] 3,0; # x\nBlue @3: (1,1) (2,0) (3,0) (3,1)\n"
SVG = (
    b'<svg><rect width="99" height="99" rx="2"/><g transform="rotate(9 1 1) scale(2)">'
    b'<path d="M9 9h20c5 0 5 9 0 9s-4 5-9 5q-3 0-3 2t-4 1A5 9 0 0 1 9 9z"/></g></svg>'
)
STYLED_SVG = (
    b'<svg viewBox="0 0 99 99"><style>/* a */.a,#b{fill:none;stroke:#123;stroke-width:3}</style>'
    b'<symbol id="s" viewBox="0 0 50 50"><path class="a" d="M5 5h40v40M42 45H5V8"/></symbol>'
    b'<use href="#s" x="2" width="90%" opacity=".5" style="transform:rotate(2deg)"/></svg>'
)
DEGREES = (
    "nr;Lat (N);lon\n1;50°0'1\"N;5,1 W\n2;50,01;5°W\n3;50 1 N;-5,2\n4;50°0'1\"N;5,1 W".encode()
)
COLUMNS = ("group_column", "difficulty_column", "lang_column", "absent_column")
MODES = {"PNG": "RGBA", "JPEG": "CMYK", "GIF": "P", "BMP": "1", "TIFF": "F", "WEBP": "RGB"}
MODES |= {"AVIF": "RGB", "PDF": "L"}


class Case(NamedTuple):
    outcome: str  # "result", or the key of the refusal
    seconds: float


def case(target, number):
    """Anything but a result or a clear refusal is raised, and so is a warning."""
    call = TARGETS[target](random.Random(f"{target} {number}"))
    began = time.process_time()
    try:
        with warnings.catch_warnings(action="error"):
            refusal = getattr(call(), "report", {}).get("error")
    except PaperraceError as error:
        refusal = error.args[0]
        assert target not in READERS or NAME in refusal, refusal
    if refusal:
        assert isinstance(refusal, Message), "it can be put into another language"
        assert len(refusal.splitlines()) == 1, refusal
        assert len(refusal.encode().decode()) < 900, refusal
    return Case(refusal.key if refusal else "result", time.process_time() - began)


@cache
def samples(*patterns):
    paths = sorted(path for pattern in patterns for path in DATA.glob(pattern))
    return [path.read_bytes() for path in paths if path.name != "expected.json"]


def spoilt(read, sound):
    return lambda chance: partial(read, File(NAME, damaged(chance.choice(sound), chance)))


def read_outline(file):
    return sound_loop(parse_outline(file), file.name)


def read_own_columns(file):
    return parse_class_list(file, (), dict(zip(COLUMNS, "2345", strict=True)))


def saved(image, kind="PNG"):
    image.save(data := io.BytesIO(), kind)
    return data.getvalue()


@cache
def small_picture(kind):
    return saved(drawings.drawn(drawings.paper()).reduce(16).convert(MODES[kind]), kind)


def picture(chance):
    data = chance.choice((flipped, flipped, noisy))(small_picture(chance.choice([*MODES])), chance)
    return partial(read_picture, File(NAME, data))


def pdf(chance):
    """The PDF is damaged, or else the track inside it."""
    with pypdfium2.PdfDocument(sound := chance.choice(samples("released/*/*.pdf"))) as document:
        inside = document.get_attachment(0)
        inside.set_data(damaged(bytes(inside.get_data()), chance) or b" ")
        document.save(data := io.BytesIO())
    data = chance.choice((data.getvalue(), flipped(sound, chance), noisy(sound, chance)))
    return partial(track_source.load, File(NAME, data), 1)


def odd_call(chance, product, files=None, **more):
    rules, paper = chance.choice(("classic", "vector")), chance.choice(("a4", "letter"))
    return call_of(product, files, rules=rules, paper=paper, **more)


def printed_track(chance):
    files = {"track": File(NAME, damaged(TRACK, chance))}
    return partial(products.run, odd_call(chance, "make", files, track=NAME, key=True))


def printed_card(chance):
    card = File(NAME, damaged(chance.choice(samples("cards/*.md")), chance))
    files = {"track": File("ring", TRACK), "template": card}
    return partial(products.run, odd_call(chance, "make", files, track="ring", key=True))


def refereed(chance):
    files = {"track": File("ring", TRACK), "moves": File(NAME, damaged(MOVES, chance))}
    call = odd_call(chance, "referee", files, track="ring")
    return partial(products.run, replace(call, suffix=".pdf"))


def imported(data, chance):
    call = odd_call(chance, "import", oil=chance.choice((0, 0, 2)), reverse=chance.random() < 0.2)
    drawing = drawings_in({"file": File(NAME, data)})[0]
    return partial(import_track, Importer.of(call), drawing, "worded")


def scribble(chance):
    """A closed path within the unit square: a blob, a tangle, a polygon, a sliver or a dot."""
    t = np.linspace(0, 2 * np.pi, chance.choice((2, 3, 4, 5, 7, 12, 90, 90, 90, 90)))
    path, wild = np.exp(1j * t), chance.choice((0, 0.1, 0.2, 0.3, 1))
    for n in (-3, -2, -1, 2, 3, 4):
        path += chance.uniform(0, wild) * np.exp(1j * (n * t + chance.uniform(0, 7)))
    across, up = (chance.choice((1, 1, 1, 0.9, 0.8, 0.6, 0.2, 0)) for _ in "xy")
    x, y = (part / (np.abs(part).max() or 1) for part in (path.real, path.imag))
    return (1 + across * x + 1j * (1 + up * y)) / 2


def odd_paths(chance, size):
    """A sound design with strokes lost or added, two walls of any shape, or mere scribble."""
    paths = [scribble(chance) for _ in range(chance.choice((0, 1, 1, 2, 6)))]
    paths = [size[0] * path.real + 1j * size[1] * path.imag for path in paths]
    middle, kind = complex(*size) / 2, chance.random()
    if kind < 0.3:
        return [middle + (path - middle) * n for path in paths[:1] for n in (1, 0.4 + 1.8 * kind)]
    if kind < 0.55:
        return paths
    design = designs.design(chance.choice(designs.KINDS), chance.randrange(99), size)
    own = photos.strokes(design, 1, marks=("start", "arrow", "rings", "finish", "doodles"))
    own = [path[: round(len(path) * chance.choice((1, 1, 1, 0.93))) + 1] for path in own]
    return own + [chance.choice(own)[0] + (path - middle) * chance.random() ** 2 for path in paths]


def on_our_sheet(chance):
    sheet = photos.sheet()
    page, width = sheet.page.copy(), chance.choice((2, 4, 4, 10, 30))
    for path in odd_paths(chance, sheet.size):
        drawings.drawn(page, [(p.real, p.imag) for p in sheet.pixels(path)], width)
    return imported(saved(page.reduce(2), "JPEG"), chance)


def on_any_paper(chance):
    page, width = drawings.paper(squared=chance.random() < 0.3), chance.choice((2, 5, 5, 20, 70))
    for path in odd_paths(chance, (38, 29)):
        drawings.drawn(page, [(p.real, p.imag) for p in path * 20 + 40 + 20j], width)
    if chance.random() < 0.3:
        page = page.resize([chance.choice((1, 2, 9, 60, 300, 5000)) for _ in "xy"])
    if chance.random() < 0.1:
        page = Image.frombytes("L", page.size, chance.randbytes(page.width * page.height))
    return imported(saved(page), chance)


def odd_outline(chance):
    points = scribble(chance) * chance.choice((1e-7, 1, 900, 900, 1e8))
    return imported("".join(f"{p.real},{p.imag}\n" for p in points).encode(), chance)


def odd_sketch(chance):
    places = {"loop": scribble(chance)}
    for key, most in (("start", 1), ("patches", 3)):
        places[key] = chance.choices(places["loop"], k=chance.randint(0, most))
    drawn = {key: " ".join(f"{p.real},{p.imag}" for p in own) for key, own in places.items()}
    call = odd_call(
        chance,
        "sketch",
        name="Mine",
        width=chance.choice((3, 4, 7)),
        players=chance.choice((2, 4, 6)),
    )
    return partial(products.run, replace(call, fields=drawn))


READERS = {
    "track": spoilt(track_source.load, [TRACK]),
    "pdf": pdf,
    "moves": spoilt(partial(parse_moves, starts="abc"), [MOVES]),
    "card": spoilt(parse_card, samples("cards/*.md", "released/*/card.md")),
    "class-list": spoilt(parse_class_list, samples("*-lists/*.csv", "*-lists/*.txt")),
    "workbook": spoilt(parse_class_list, samples("*-lists/*.xlsx", "*-lists/*.ods")),
    "xls": spoilt(parse_class_list, samples("*-lists/excel-97.xls")),
    "web-page": spoilt(parse_class_list, samples("*-lists/web-page.xls")),
    "own-columns": spoilt(read_own_columns, samples("school-lists/own-groups.csv")),
    "csv": spoilt(read_outline, [DEGREES, *samples("outlines/*.csv")]),
    "geojson": spoilt(read_outline, samples("outlines/*.geojson")),
    "gpx": spoilt(read_outline, samples("outlines/*.gpx")),
    "kml": spoilt(read_outline, [kml := samples("outlines/*.kml")[0], zipped({"doc.kml": kml})]),
    "svg": spoilt(read_outline, [SVG, STYLED_SVG, *samples("outlines/*.svg", "drawn-roads/*.svg")]),
    "picture": picture,
}
JOBS = (printed_track, printed_card, refereed, on_our_sheet, on_any_paper, odd_outline, odd_sketch)
TARGETS = READERS | {job.__name__.replace("_", "-"): job for job in JOBS}
