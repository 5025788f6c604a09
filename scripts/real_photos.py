"""Draw tracks onto the paper and light of real photos, and count how many are read rightly.

    python scripts/real_photos.py FOLDER [--count 60] [--keep FOLDER]

What is written on each photo is rubbed out. Its ruling, grain, shadows, edges and desk stay.
"""

import argparse
import io
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import photos
from designs import KINDS, design

from paperrace.circuits import curves
from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.pictures import read_picture
from paperrace.importers import bitmaps
from paperrace.importers.midline import find_midline
from paperrace.importers.photos.any_paper import trace
from paperrace.importers.photos.contrast import layers_of
from paperrace.importers.photos.shades import bare_paper

MARKS = ((), ("start",), ("start", "arrow", "letters"), ("start", "trails"))
MOST_MISS = 1  # squares, between the middle of the road as drawn and as read
OUTCOMES = ("read", "refused", "wrong, with a warning", "wrong, in silence")


class Ground(NamedTuple):
    """A photo with bare paper, and the left, top, right and bottom of the room to draw in."""

    name: str
    image: Image.Image
    room: tuple[int, int, int, int]


def ground_of(path):
    picture = read_picture(File(path.name, path.read_bytes()))
    layers, photo = layers_of(picture.image), picture.fine
    sheet = sheet_in(layers.paper)
    lines = layers.straight[sheet]
    if (lines > 0).mean() > 0.2 and np.quantile(lines, 0.97) < 0.45:  # pale ruling all over
        written = (layers.unruled > 0.1) & (layers.dark > 0.3) | (layers.tinted > 0.2)
    else:
        written = layers.dark > 0.07
    written = bitmaps.grown(written, 3)
    rubber = Image.fromarray(written & sheet).convert("L").resize(photo.size)
    paper = np.dstack([bare_paper(channel, 24) for channel in photo.split()]).astype(np.uint8)
    bare = Image.composite(Image.fromarray(paper), photo, rubber.filter(ImageFilter.BoxBlur(2)))
    scale = photo.width / picture.image.width
    return Ground(path.stem, bare, tuple(round(side * scale) for side in room_on(sheet)))


def sheet_in(light):
    """The mask of the paper in the middle of a picture: what is reached with no step in light."""
    steps = np.hypot(*np.gradient(light, axis=(1, 2))).max(axis=0)
    even = bitmaps.find_blobs(~bitmaps.grown(steps > 0.03, 2))
    rows, columns = steps.shape
    central = (abs(even.rows - rows / 2) < rows / 8) & (even.starts < columns / 2)
    central &= even.ends > columns / 2
    return bitmaps.painted(even.outline(np.bincount(even.owners[central]).argmax()), steps.shape)


def room_on(sheet):
    """The largest box of a board's shape, upright or on its side, that fits on the sheet."""
    sums = np.pad((~sheet).cumsum(axis=0).cumsum(axis=1), (1, 0))
    for long in range(900, 100, -20):
        for across, down in ((long, long * 3 // 4), (long * 3 // 4, long)):
            strips = sums[down:] - sums[:-down]
            fits = np.argwhere(strips[:, across:] == strips[:, :-across])
            if len(fits):
                top, left = fits[len(fits) // 2]
                return left, top, left + across, top + down
    raise SystemExit("A photo shows too little paper.")


def outcome_of(photo, true_middle, square):
    """Import a photo. The middle of its road and the `square` are in its pixels."""
    try:
        picture = read_picture(photo)
        found = trace(picture, photo.name, (38, 29))
    except PaperraceError:
        return "refused"
    middle = np.conj(found.loop) * picture.fine.width / picture.image.width
    miss = curves.as_ring(middle).hausdorff_distance(curves.as_ring(true_middle))
    if found.walled and miss < MOST_MISS * square:
        return "read"
    return "wrong, in silence" if found.walled and not found.unsure else "wrong, with a warning"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="of photos of paper, in JPEG")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the photos that are made")
    arguments = parser.parse_args()
    grounds = [ground_of(path) for path in sorted(arguments.folder.rglob("*.jp*g"))]
    outcomes = Counter()
    for n in range(arguments.count):
        seed = arguments.seed + n
        chance, ground = np.random.default_rng(seed), grounds[n % len(grounds)]
        kind, pen = chance.choice(KINDS), chance.choice(list(photos.THIN_PENS))
        marks, true = MARKS[chance.integers(len(MARKS))], design(kind, seed)
        image, pixels = photos.on_other_paper(ground.image, ground.room, true, seed, pen, marks)
        image.save(packed := io.BytesIO(), "JPEG", quality=80)
        photo = File(f"{n} {ground.name} {kind} {pen} {' '.join(marks)}.jpg", packed.getvalue())
        if arguments.keep:
            (arguments.keep / photo.name).write_bytes(photo.data)
        square = abs(pixels(1) - pixels(0))
        outcome = outcome_of(photo, pixels(find_midline(true.road).points), square)
        outcomes[outcome] += 1
        if outcome != "read":
            print(f"{photo.name}: {outcome}")
    for outcome in OUTCOMES:
        print(f"{outcome}: {outcomes[outcome]} ({outcomes[outcome] / arguments.count:.0%})")


if __name__ == "__main__":
    main()
