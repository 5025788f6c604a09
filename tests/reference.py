"""A slow, plain engine, written from docs/rules.md. It imports nothing from paperrace.

It reads a track file's JSON. A car is (x, y, last move or None, progress).
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise

NINE = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
FIVE = [(a, b) for a, b in NINE if abs(a) + abs(b) <= 1]
TWENTY_FIVE = [(across, up) for across in range(-2, 3) for up in range(-2, 3)]


def cross(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def on_segment(a, b, p):
    return (
        cross(a, b, p) == 0
        and min(a[0], b[0]) <= p[0] <= max(a[0], b[0])
        and min(a[1], b[1]) <= p[1] <= max(a[1], b[1])
    )


def segments_meet(a, b, p, q):
    if max(a[0], b[0]) < min(p[0], q[0]) or max(p[0], q[0]) < min(a[0], b[0]):
        return False
    if max(a[1], b[1]) < min(p[1], q[1]) or max(p[1], q[1]) < min(a[1], b[1]):
        return False
    if cross(a, b, p) * cross(a, b, q) < 0 and cross(p, q, a) * cross(p, q, b) < 0:
        return True
    return on_segment(a, b, p) or on_segment(a, b, q) or on_segment(p, q, a) or on_segment(p, q, b)


def crossing(line, p, q):
    """(+1 forward or -1 backward, share of the move, point), or None."""
    a, b = line
    before, after = cross(a, b, p), cross(a, b, q)
    if (before > 0) == (after > 0):
        return None
    share = Fraction(before, before - after)
    point = (p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1]))
    if not on_segment(a, b, point) or point in (tuple(a), tuple(b)):
        return None
    return (1 if after > 0 else -1), share, point


class Game:
    def __init__(self, track, rules, crash="out", choices=9, laps=1, clean=False):
        self.track, self.classic = track, rules == "classic"
        self.restart, self.clean = crash == "restart", clean
        self.changes = {5: FIVE, 9: NINE, 25: TWENTY_FIVE}[choices]
        self.oil = {tuple(point) for point in track.get("oil", [])}
        self.gated = not self.classic or track.get("gated", False)
        rings = [track["outer"], *track["holes"]]
        self.walls = [(ring[n - 1], ring[n]) for ring in rings for n in range(len(ring))]
        self.lines = [*track.get("checkpoints", []), track["finish"]]
        self.goal = laps * len(self.lines) if self.gated else laps
        self.on_road = cache(self._on_road)
        self.touches = cache(self._touches)
        self.onward = cache(self._onward)
        self.alone = cache(lambda x, y, progress, move: self.drive((x, y, None, progress), move))
        self.meets = cache(lambda line, p, q: crossing(self.lines[line], p, q))

    def _on_road(self, p):
        if any(on_segment(a, b, p) for a, b in self.walls):
            return False
        rising = [(a, b) if a[1] < b[1] else (b, a) for a, b in self.walls]
        return sum(a[1] <= p[1] < b[1] and cross(a, b, p) > 0 for a, b in rising) % 2 == 1

    def _touches(self, p, q):
        return any(segments_meet(a, b, p, q) for a, b in self.walls)

    def choices(self, car, held=()):
        x, y, last, _ = car
        across, up = last or (0, 0)
        moves = [(across + a, up + b) for a, b in self.changes]
        if (x, y) in self.oil and (across or up):
            moves = [last]
        if self.classic:
            return moves
        if last is None:
            moves = [(a, b) for a, b in NINE if cross(*self.track["start"], (x + a, y + b)) > 0]
        elif not self.on_road((x, y)):
            moves = [move for move in NINE if move != (0, 0)]
        columns, rows = self.track["size"]

        def free(p):
            on_board = 0 <= p[0] <= columns and 0 <= p[1] <= rows
            return on_board and p not in held and (self.on_road(p) or not self.clean)

        return [
            (a, b)
            for a, b in moves
            if free((x + a, y + b)) or self.drive(car, (a, b))[3] == self.goal
        ]

    def drive(self, car, move, held=()):
        """The car after a move, or None if it crashes."""
        x, y, _, progress = car
        p, q = (x, y), (x + move[0], y + move[1])
        if self.gated:
            done, counted = 0, set()
            while progress < self.goal and (line := progress % len(self.lines)) not in counted:
                met = self.meets(line, p, q)
                if not met or met[0] < 0 or met[1] < done:
                    break
                progress, done = progress + 1, met[1]
                counted.add(line)
        elif met := self.meets(-1, p, q):
            progress += met[0]
        if self.classic and (
            self.touches(p, met[2]) if progress == self.goal else self.touches(p, q) or q in held
        ):
            return None
        return (*q, move, progress)

    def _onward(self, car):
        x, y, _, progress = car
        return [moved for move in self.choices(car) if (moved := self.alone(x, y, progress, move))]

    def par(self, start):
        level = {(*start, None, 0)}
        seen, depth = set(level), 0
        while level:
            depth += 1
            level = {moved for car in level for moved in self.onward(car)} - seen
            if any(car[3] == self.goal for car in level):
                return depth
            seen |= level
        return None

    def pars(self):
        return [self.par(start) for start in self.track["starts"]]

    def race(self, starts, moves):
        """(status, turns, rank) for each car."""
        cars = {n: (*start, None, 0) for n, start in enumerate(starts)}
        ended, places = {}, {}
        left, missing, turns = (
            [list(own) for own in moves],
            dict.fromkeys(cars, 0),
            dict.fromkeys(cars, 0),
        )
        for turn in range(1, 3 * max(map(len, moves)) + 2):
            for n in [n for n in range(len(starts)) if n not in ended]:
                if missing[n]:
                    missing[n] -= 1
                    continue
                car = cars.pop(n)
                held = {other[:2] for other in cars.values()}
                choices = self.choices(car, held)
                if not choices:
                    ended[n] = ("out", turns[n])
                elif not left[n]:
                    ended[n], cars[n] = ("running", turns[n]), car
                elif (move := tuple(left[n].pop(0))) not in choices:
                    ended[n] = ("illegal", turns[n])
                elif (moved := self.drive(car, move, held)) is None and self.restart:
                    cars[n], missing[n], turns[n] = (*car[:2], (0, 0), car[3]), 2, turn
                elif moved is None:
                    ended[n] = ("out", turn)
                elif moved[3] == self.goal:
                    ended[n] = ("finished", turn)
                    places[n] = (turn, 0 if self.classic else -cross(*self.track["finish"], moved))
                else:
                    cars[n], turns[n] = moved, turn
        ranks = {n: 1 + sum(other < own for other in places.values()) for n, own in places.items()}
        return [(*ended[n], ranks.get(n)) for n in range(len(starts))]

    def finishes(self, laps):
        """Whether every car finishes, with its last move, when these points are raced."""
        moves = [[(q[0] - p[0], q[1] - p[1]) for p, q in pairwise(lap)] for lap in laps]
        results = self.race([tuple(lap[0]) for lap in laps], moves)
        return [result[:2] for result in results] == [("finished", len(own)) for own in moves]

    def lasts(self, car, most=40):
        """The most moves that a car can make that end on the road; None if there is no end."""
        level = {car}
        for moves in range(most):
            level = {
                moved
                for before in level
                for moved in self.onward(before)
                if moved[3] == self.goal or self.on_road(moved[:2])
            }
            if not level:
                return moves
            if any(moved[3] == self.goal or moved[2] == (0, 0) for moved in level):
                return None
        raise AssertionError("a car can neither stop nor crash")
