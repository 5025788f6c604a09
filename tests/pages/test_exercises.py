"""Each exercise is read off the pupils' page and worked with the reference engine.

The result must be what the key's page prints.
"""

import re
from itertools import pairwise
from math import dist, hypot

import numpy as np
import printouts
import pytest
import reference
import shapely
from courses import RULES

import paperrace

PAIR = r"\((-?\d+), (-?\d+)\)"
HOUSES = ({}, {}, {"choices": 5, "oil": 3}, {"choices": 25, "crossing": True}, {"laps": 2})


def pairs(text):
    return [(int(a), int(b)) for a, b in re.findall(PAIR, text)]


class Cell:
    """One sixth of a page: its words, and the arrows of its picture on the track's own grid."""

    def __init__(self, page, number, track):
        (phrases, strokes, fills), (row, column) = page, divmod(number, 2)
        heads = [p for p in phrases if p.size == 9.5 and p.text.strip() in ("1", "3", "5")]
        tops = [*(head.box.bounds[3] + 1 for head in heads), 16]
        box = shapely.box(106 * column, tops[row + 1], 106 * (column + 1), tops[row])
        self.phrases = [p for p in phrases if box.contains(p.box.centroid)]
        words = " ".join(p.text for p in self.phrases if p.size > 6.5)
        self.text = " ".join(words.split()).replace("−", "-")
        self.answer = self.text.partition("Answer: ")[2]

        # A picture's walls are drawn whole, under a clip, so they give its place and its scale.
        self._outer = np.array(track["outer"])
        self._wall = np.array(
            [s for s in strokes if s.closed][(1 + len(track["holes"])) * number].points
        )
        shafts = [s.points for s in strokes if len(s.points) == 2 and dist(*s.points) > 0.1]
        self.arrows = []
        for tip, left, right in (f.points for f in fills if len(f.points) == 3):
            if box.contains(shapely.Point(tip)):
                neck = np.add(0.2 * np.array(tip), 0.4 * np.add(left, right))
                tail = self.on_grid(next(a for a, b in shafts if dist(b, neck) < 0.02))
                self.arrows.append((tail, tuple(np.subtract(self.on_grid(tip), tail).tolist())))

    def on_grid(self, place):
        unit = np.ptp(self._wall[:, 0]) / np.ptp(self._outer[:, 0])
        return tuple(map(round, self._outer[0] + (place - self._wall[0]) / unit))


def second_page(path):
    return printouts.phrases(path, 1), printouts.strokes(path, 1), printouts.strokes(path, 1, b"f*")


@pytest.fixture(scope="module", params=[(r, n) for r in RULES for n in range(len(HOUSES))], ids=str)
def printed(request, tmp_path_factory):
    rules, seed = request.param
    options = paperrace.Options(
        seed=seed, rules=rules, paper="a4", exercises=True, key=True, **HOUSES[seed]
    )
    made = paperrace.make(options, tmp_path_factory.mktemp("exercises") / "a.pdf")
    track = made.sheets[0].track
    pages = [second_page(path) for path in made.files]
    cells = [[Cell(page, n, track) for page in pages] for n in range(6)]
    return reference.Game(
        track, rules, choices=made.sheets[0].choices, laps=made.sheets[0].laps
    ), cells


def car_after(arrow, progress=0):
    (x, y), move = arrow
    return (x + move[0], y + move[1], move, progress)


def test_the_count_of_bad_choices(printed):
    game, (asked, key) = printed[0], printed[1][0]
    (arrow,) = asked.arrows
    good = [
        c for c in game.onward(car_after(arrow, 0 if game.gated else -5)) if game.on_road(c[:2])
    ]
    assert key.answer == str(len(game.changes) - len(good))


def test_the_table_of_moves_and_changes(printed):
    asked, key = printed[1][1]
    moves = [move for _, move in asked.arrows]
    changes = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(moves)]
    assert (len(moves), pairs(key.text)) == (4, moves + changes)
    assert pairs(asked.text) == moves[:2] + changes[:1]


def test_the_sum_of_three_moves(printed):
    asked, key = printed[1][2]
    assert len(given := pairs(asked.text)) == 4
    assert pairs(key.answer) == [tuple(map(sum, zip(*given, strict=True)))]


def test_the_speed(printed):
    asked, key = printed[1][3]
    ((_, (a, b)),) = asked.arrows
    sign = "=" if hypot(a, b) % 1 == 0 else "≈"
    assert key.answer == f"√({abs(a)}² + {abs(b)}²) = √{a * a + b * b} {sign} {hypot(a, b):.1f}"


def test_the_stopping_point(printed):
    asked, key = printed[1][4]
    point, move = pairs(asked.text)
    assert [car_after(arrow)[:3] for arrow in asked.arrows] == [(*point, move)]
    while move != (0, 0):
        choices = sorted(
            ((move[0] + a, move[1] + b) for a, b in printed[0].changes), key=lambda m: hypot(*m)
        )
        assert hypot(*choices[0]) < hypot(*choices[1]), "the hardest braking is in no doubt"
        move = choices[0]
        point = (point[0] + move[0], point[1] + move[1])
    assert pairs(key.answer) == [point]


def test_the_car_that_can_be_saved(printed):
    game, (asked, key) = printed[0], printed[1][5]
    tags = [p for p in asked.phrases if p.size == 6.5]
    numbers = {asked.on_grid(t.box.centroid.coords[0]): t.text.strip() for t in tags}
    safe = [numbers[arrow[0]] for arrow in asked.arrows if game.lasts(car_after(arrow)) is None]
    assert (len(asked.arrows), len(safe)) == (3, 1)
    assert key.answer == f"Car {safe[0]}"
