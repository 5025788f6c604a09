"""Exercises as a pupil sees them in a PDF, and a second way to work each kind."""

import re
from itertools import count, groupby, pairwise
from math import atan2, degrees, dist, hypot

import numpy as np
import printouts

WAYS = {"right": (1, 0), "left": (-1, 0), "up": (0, 1), "down": (0, -1)}
WAYS |= dict(zip("→←↑↓", WAYS.values(), strict=True))
STEP = r"(\d+) ?(right|left|up|down|[→←↑↓])"


def numbers(text):
    """All the numbers of a text in which moves may be spoken, but for the labels of moves."""

    def pair(found):
        steps = (int(n) * np.array(WAYS[way]) for n, way in re.findall(STEP, found[0]))
        return "({}, {})".format(*sum(steps))

    text = re.sub(rf"{STEP}(,? {STEP})?", pair, re.sub(r"[Mm]ove \d(?= is)|\[.*?\]", "", text))
    return [float(n) if "." in n else int(n) for n in re.findall(r"-?\d+(?:\.\d)?", text)]


class Row:
    """One exercise, between two heights. Places in its picture are in squares."""

    def __init__(self, phrases, strokes, fills, top, bottom):
        phrases = [p for p in phrases if bottom < p.box.centroid.y < top]
        words = " ".join(p.text for p in phrases[1:] if p.size > 8)
        self.text = " ".join(words.split()).replace("−", "-")
        self.small = [(p.text.strip(), p.box) for p in phrases if p.size == 6.5]
        strokes = sorted(strokes, key=lambda s: s.operation)
        own = [s for s in strokes if all(bottom < y < top for _, y in s.points)]
        squares = np.array([s.points for s in own if abs(s.width - 0.13) < 0.01])
        if not len(squares):
            return
        self.corner, xs = squares.min(axis=(0, 1)), np.unique(squares[..., 0])
        self.unit = np.ptp(xs) / (len(xs) - 1)
        self.size = self.at(squares.max(axis=(0, 1)))
        grid = next(s.operation for s in own if abs(s.width - 0.13) < 0.01)
        self.rings = [s.points for s in strokes if s.closed and s.operation > grid]
        self.paths = [[*map(self.at, s.points)] for s in own if len(s.points) == 4 and not s.closed]
        self.arrows = []
        for tip, left, right in (f.points for f in fills if len(f.points) == 3):
            if bottom < tip[1] < top:
                neck = np.add(0.2 * np.array(tip), 0.4 * np.add(left, right))
                tail = next(s.points[0] for s in own if dist(s.points[-1], neck) < 0.02)
                self.arrows.append((self.at(tail), self.at(tip) - self.at(tail)))

    def at(self, place):
        return np.rint((np.array(place) - self.corner) / self.unit).astype(int)

    @property
    def axes(self):
        """The numbers below the picture, and those beside it."""
        own = [(int(t.replace("−", "-")), b) for t, b in self.small if re.fullmatch(r"−?\d+", t)]
        below = [n for n, box in own if box.centroid.y < self.corner[1] - 1]
        return below, [
            n
            for n, box in own
            if box.bounds[2] < self.corner[0] - 0.9 and box.centroid.y > self.corner[1] - 1
        ]

    @property
    def letters(self):
        return {t: self.at(box.centroid.coords[0]) for t, box in self.small if t in "ABCD"}

    def shift(self, track):
        """From the picture to the track, whose outer wall is drawn whole under a clip."""
        wall = next(ring for ring in self.rings if len(ring) == len(track["outer"]))
        return np.array(track["outer"][0]) - self.at(wall[0])


def rows(path):
    for number in range(len(printouts.texts(path))):
        strokes, phrases = printouts.strokes(path, number), printouts.phrases(path, number)
        fills = printouts.strokes(path, number, b"f*")
        rules = [s.points[0][1] for s in strokes if dist(s.points[0], s.points[-1]) > 189]
        for top, bottom in pairwise([*rules, 14.5]):
            yield Row(phrases, strokes, fills, top, bottom)


def answer_in(text):
    """The letters and numbers of an answer in the JSON."""
    text = text.replace("−", "-").replace("²", "")
    return [*re.findall("[A-D]", text), *numbers(text)]


def tenth(value):
    return int(value * 10 + 0.5 + 1e-9) / 10


def worked(kind, row, game):
    """The numbers of the answer, from the pupil's page and the reference engine's rules."""
    n = numbers(row.text)
    pairs = [np.array(n[k : k + 2]) for k in range(0, len(n) - 1, 2)]
    moves = [move for _, move in getattr(row, "arrows", ())]
    most = max(game.changes)[0]

    def brake(move):
        while any(move := min((np.add(move, c) for c in game.changes), key=lambda m: hypot(*m))):
            yield move

    def stop(speed):
        return sum(move[0] for move in brake((speed, 0)))

    def legal(drive):
        return [tuple(b - a) in game.changes for a, b in pairwise(drive)]

    def safe(end):
        moved = game.drive(car, tuple((end - car[:2]).tolist()))
        return bool(moved) and game.on_road(moved[:2])

    if kind in ("safe-choice", "count-choices"):
        shift, ((tail, last),) = row.shift(game.track), row.arrows
        car = (*(tail + shift + last).tolist(), tuple(last.tolist()), 0)
        ends = [np.add(car[:2], move) for move in game.choices(car)]
    if kind in ("read-graph", "graph-distance", "average-speed"):
        bars = [path[1][1] for path in row.paths]
        assert all(legal([np.array((bar, 0)) for bar in (0, *bars)]))
    if kind in ("graph-acceleration", "velocity-time"):
        beside = row.axes[1]
        times, speeds = zip(*((x, beside[y]) for x, y in row.paths[0]), strict=True)
    if kind not in ("find-the-mistake", "safe-choice"):
        assert all(legal(moves))
    match kind:
        case "read-points":
            return [row.letters[name] + [axis[0] for axis in row.axes] for name in "AB"]
        case "end-point":
            assert all(legal(pairs[1:]))
            return [sum(pairs)]
        case "work-backward":
            assert all(legal(pairs[:3]))
            return [pairs[3] - sum(pairs[:3])]
        case "steady-drive":
            later = next(k for k in range(99) if list(pairs[0] + k * pairs[1]) == n[5:7])
            return [pairs[0] + n[4] * pairs[1], later]
        case "count-choices":
            assert [axis[0] for axis in row.axes] == list(shift)
            return [car[:2] + last, sum(not safe(end) for end in ends)]
        case "safe-choice":
            points = {name: place + shift for name, place in row.letters.items()}
            assert len({*map(tuple, points.values())} & {*map(tuple, ends)}) == 4
            (name,) = (name for name, point in points.items() if safe(point))
            return [name, points[name] - car[:2]]
        case "read-moves":
            return moves
        case "sum-and-difference":
            return [pairs[0] + pairs[1], pairs[0] - pairs[1]]
        case "changes":
            return [moves[0], *np.diff(moves, axis=0)]
        case "scalar-multiples":
            factor = next(k for k in range(-20, 20) if list(k * pairs[0]) == n[6:8])
            return [n[4] * pairs[0] - n[5] * pairs[1], factor]
        case "next-moves":
            assert all(legal(pairs[:3]))
            return [2 * pairs[2] - pairs[1], 2 * pairs[2] - pairs[0]]
        case "speeding-up":
            lengths = range(n[0], 999, n[1])[: n[2]]
            assert n[1] <= most
            return [lengths[-1], sum(lengths)]
        case "triangular-numbers":
            sums = list(np.cumsum(range(99)))
            return [sums[n[-2]], sums.index(n[-1])]
        case "constant-acceleration":
            drive = [pairs[0] + k * np.array(n[3:5]) for k in range(1, n[2] + 1)]
            assert all(legal(drive))
            return [drive[-1], sum(drive)]
        case "count-moves":
            return [len(moves), sum(moves)[0]]
        case "compare-drives":
            a, b = (sum(numbers(part)) for part in re.findall("Car [AB]:([^.]*)", row.text))
            return [a, a - b]
        case "speed":
            return [moves[0], tenth(hypot(*moves[0]))]
        case "magnitude-and-direction":
            return [tenth(hypot(*n)), round(degrees(atan2(n[1], n[0]))) % 360]
        case "distance-and-displacement":
            assert tenth(sum(tenth(hypot(*m)) for m in moves)) == tenth(
                sum(hypot(*m) for m in moves)
            )
            return [tenth(sum(hypot(*m) for m in moves)), sum(moves), tenth(hypot(*sum(moves)))]
        case "read-graph":
            return [bars[n[0] - 1], *(k for k, bar in enumerate(bars, 1) if bar == max(bars))]
        case "graph-distance":
            return [sum(bars[: n[0]]), sum(bars)]
        case "average-speed":
            return [sum(bars), tenth(sum(bars) / len(bars))]
        case "graph-acceleration":
            rising, _, falling = np.diff(speeds) / np.diff(times)
            assert rising <= 4 and -falling <= 7  # as a real car does
            return [rising, falling]
        case "velocity-time":
            fine = np.interp(np.arange(0.005, times[-1], 0.01), times, speeds)
            forward = len(list(next(groupby(fine > 0))[1]))
            return np.round([forward / 100, abs(fine).sum() / 100, fine.sum() / 100], 3)
        case "braking-distance":
            assert n[2] == most
            return [stop(n[1]), n[0] - stop(n[1])]
        case "safe-speed":
            speed = next(k for k in count() if stop(k + 1) > n[0])
            return [speed, n[0] - stop(speed)]
        case "stopping-point":
            return [next(brake(pairs[1])), pairs[0] + sum(brake(pairs[1]))]
        case "square-law":
            assert abs(stop(n[2]) / stop(n[1]) / n[3] - 1) < 0.06
            return [stop(n[1]), stop(n[2])]
        case "find-the-mistake":
            (turn,) = (k for k, allowed in enumerate(legal(moves), 2) if not allowed)
            to_ring = row.arrows[turn - 1][0] + moves[turn - 2]
            assert all(to_ring > 0)
            assert all(to_ring < row.size)
            return [turn, moves[turn - 1] - moves[turn - 2]]
        case "explain-braking":
            assert stop(n[0]) > n[2]
            return [stop(n[0]), stop(n[0]) - n[2]]
        case "par-bound":
            reach = np.cumsum(range(0, 999, most))
            return [reach[n[1]], np.argmax(reach > n[2])]
    raise AssertionError(f"no second way to work {kind}")
