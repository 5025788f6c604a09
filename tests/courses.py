"""Tracks for tests: the samples, small ones to reason about, and odd random ones."""

import json
import random
from functools import cache
from itertools import combinations
from math import cos, sin, tau
from pathlib import Path

from paperrace.circuits.generator import generate
from paperrace.circuits.request import Request
from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.track_file import track_from_json
from paperrace.formats.track_source import BUILT_IN, built_in
from paperrace.game.geometry import Point
from paperrace.game.rules import RULE_SETS
from paperrace.paper import Paper

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent
RULES = ("classic", "vector")


HOUSE_RULES = (
    "crash=restart",
    "choices=5",
    "choices=25",
    "laps=2",
    "laps=3",
    "oil=2",
    "crossing=1",
)


def house_pairs(rules):
    """Every two house rules that go together, as options."""
    pairs = (dict(own.split("=") for own in pair) for pair in combinations(HOUSE_RULES, 2))
    return [
        pair for pair in pairs if len(pair) == 2 and (rules == "classic" or "crash" not in pair)
    ]


def flags(options):
    return " ".join(
        "--crossing" if name == "crossing" else f"--{name} {value}"
        for name, value in options.items()
    )


def sample(name):
    return json.loads((DATA / "tracks" / f"{name}.json").read_text(encoding="utf-8"))


def ring(**changes):
    """A 20 x 14 box round an island, driven anticlockwise from the bottom straight."""
    return {
        "format": "paperrace-track",
        "version": 1,
        "size": [22, 16],
        "outer": [[1, 1], [21, 1], [21, 15], [1, 15]],
        "holes": [[[6, 6], [16, 6], [16, 10], [6, 10]]],
        "start": [[11, 6], [11, 1]],
        "finish": [[9, 6], [9, 1]],
        "starts": [[11, 2], [11, 3], [11, 4], [11, 5]],
    } | changes


def sprint(**changes):
    """A straight course from A to B, with a wall one square after the finish line."""
    course = {
        "size": [12, 7],
        "outer": [[0, 1], [10, 1], [10, 6], [0, 6]],
        "holes": [],
        "start": [[1, 6], [1, 1]],
        "finish": [[9, 6], [9, 1]],
        "starts": [[1, 2], [1, 3], [1, 4], [1, 5]],
    }
    return ring(**course | changes)


def file(content, name="file", encoding="utf-8"):
    """Named bytes, from text, bytes or a path."""
    if isinstance(content, Path):
        return File(content.name, content.read_bytes())
    return File(name, content.encode(encoding) if isinstance(content, str) else content)


def gallery():
    return {name: built_in(name).track for name in BUILT_IN}


def load(data):
    return track_from_json(data, "the test track")


def road_points(track):
    columns, rows = track.size
    board = (Point(x, y) for y in range(rows + 1) for x in range(columns + 1))
    return [point for point in board if track.on_road(point)]


@cache
def generated(seed, rules="classic", grade="medium", width=5, players=4):
    rules = RULE_SETS[rules]
    size = Paper("a4", 5).board(players, rules)
    return generate(Request(size, width, players, rules, grade), str(seed), "Test Track")


def odd(seed):
    """A valid track with walls of any slope, any islands, and lines in any place."""
    chance = random.Random(seed)
    for _ in range(2000):
        size = [chance.randint(8, 13), chance.randint(8, 13)]

        def point(size=size):
            return [chance.randint(0, side) for side in size]

        def star(low, high, size=size):
            angles = sorted(chance.uniform(0, tau) for _ in range(chance.randint(3, 9)))
            spokes = [(angle, chance.uniform(low, high)) for angle in angles]
            return [
                [round(size[0] * (1 + r * cos(a)) / 2), round(size[1] * (1 + r * sin(a)) / 2)]
                for a, r in spokes
            ]

        def level(through, size=size):
            axis, ends = chance.randrange(2), [list(through), list(through)]
            ends[0][axis] = chance.randint(0, through[axis])
            ends[1][axis] = chance.randint(through[axis], size[axis])
            return chance.sample(ends, 2)

        first = point()
        start = level(first)
        data = ring(
            size=size,
            outer=star(0.75, 1),
            holes=[star(0.1, 0.45) for _ in range(chance.choice((0, 1, 1, 1)))],
            start=start,
            finish=level(point()),
            starts=[first],
            checkpoints=[[point(), point()] for _ in range(chance.randrange(4))],
        )
        try:
            track = load(data)
        except PaperraceError:
            continue
        free = [p for p in track.start.points() if p not in track.finish.points()]
        return data | {"starts": [list(p) for p in free if track.on_road(p)][:3]}
    raise AssertionError("no valid track was drawn")
