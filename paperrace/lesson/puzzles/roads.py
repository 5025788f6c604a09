"""Little roads. Each plan gives its walls, from (0, 0) to (W, H), and then its corners are cut."""

from collections.abc import Callable, Iterator, Sequence

from paperrace.chance import Chance
from paperrace.game.geometry import Line, Point
from paperrace.game.track import Track

W, H = 13, 10
SIZE = (W + 2, H + 2)  # with a square of grass all round

Corners = Sequence[tuple[int, int]]
Roll = Callable[[int, int], int]  # a whole number between two others, ends included
Plan = Callable[[Roll], list[Corners]]
# Ways to cut a square corner, as steps back along one wall and on along the other.
_ROUND: tuple[Corners, ...] = (
    ((3, 0), (1, 1), (0, 3)),
    ((4, 0), (2, 1), (1, 2), (0, 4)),
    ((4, 0), (1, 1), (0, 3)),
    ((3, 0), (1, 1), (0, 4)),
    ((2, 0), (0, 2)),
)
_BEVEL: Corners = ((1, 0), (0, 1))
_NO_LINE = Line(Point(0, 0), Point(0, 0))


def _bend(roll: Roll) -> list[Corners]:
    x, y, cut = W - roll(4, 5), roll(4, 5), roll(1, 2)
    inside = [(x, y + cut), (x - cut * roll(1, 2), y)]
    return [[(0, 0), (W, 0), (W, H), (x, H), *inside, (0, y)]]


def _hairpin(roll: Roll) -> list[Corners]:
    x, short = roll(6, 8), roll(0, 3)
    finger = [(short, 6), (x, 6), (x + 1, 5), (x, 4), (0, 4)]
    return [[(0, 0), (W, 0), (W, H), (short, H), *finger]]


def _horseshoe(roll: Roll) -> list[Corners]:
    left, right, y, top = roll(4, 5), W - roll(4, 5), roll(4, 5), H - roll(0, 2)
    return [[(0, 0), (W, 0), (W, top), (right, top), (right, y), (left, y), (left, H), (0, H)]]


def _chicane(roll: Roll) -> list[Corners]:
    x, wide, low, high = roll(4, 5), roll(4, 5), roll(4, 5), H - roll(4, 5)
    right = x + wide
    return [[(0, 0), (right, 0), (right, high), (W, high), (W, H), (x, H), (x, low), (0, low)]]


def _ramp(roll: Roll) -> list[Corners]:
    x, y = roll(5, 6), roll(5, 6)
    below = [(x, 0), (x + y, y), (W, y)]
    return [[(0, 0), *below, (W, H), (x + 3, H), (x - 3, 4), (0, 4)]]


def _slalom(roll: Roll) -> list[Corners]:
    a, b = roll(4, 5), roll(8, 9)
    below = [(a - 2, 0), (a, 4), (a + 2, 0)]
    above = [(b + 2, H), (b, H - 4), (b - 2, H)]
    return [[(0, 0), *below, (W, 0), (W, H), *above, (0, H)]]


def _valley(roll: Roll) -> list[Corners]:
    x, deep = roll(5, 7), roll(4, 5)
    notch = [(x + 2, H), (x + 2, deep + 2), (x + 1, deep), (x, deep), (x - 1, deep + 2)]
    return [[(0, 5), (5, 0), (8, 0), (W, 5), (W, H), *notch, (x - 1, H), (0, H)]]


def _oval(roll: Roll) -> list[Corners]:
    left, right, low, high = roll(4, 5), W - roll(4, 5), roll(3, 4), H - roll(3, 4)
    island = [(left, low), (right, low), (right, high), (left, high)]
    return [[(0, 0), (W, 0), (W, H), (0, H)], island]


def _islands(roll: Roll) -> list[Corners]:
    low = roll(3, 4)
    places = ((3, low), (8, H - 2 - low))
    islands = [[(x, y + 1), (x + 1, y), (x + 2, y + 1), (x + 1, y + 2)] for x, y in places]
    return [[(0, 0), (W - 4, 0), (W, 4), (W, H), (4, H), (0, H - 4)], *islands]


def _fork(roll: Roll) -> list[Corners]:
    x, y = roll(3, 5), H - roll(4, 5)
    return [[(x, 0), (x + 5, 0), (x + 5, y), (W, y), (W, H), (0, H), (0, y), (x, y)]]


PLANS: tuple[Plan, ...] = (
    *(_bend, _hairpin, _horseshoe, _chicane, _ramp),
    *(_slalom, _valley, _oval, _islands, _fork),
)


def little_road(plan: Plan, chance: Chance) -> Track:
    """It has no start or finish, so only its walls count."""
    rings = plan(lambda low, high: low + chance.below(high - low + 1))
    flip_x, flip_y, curve = chance.below(2), chance.below(2), chance.pick(_ROUND)
    outer, *holes = (
        tuple(
            dict.fromkeys(
                Point(1 + (W - x if flip_x else x), 1 + (H - y if flip_y else y))
                for x, y in _rounded([Point(*corner) for corner in ring], curve)
            )
        )
        for ring in rings
    )
    return Track(SIZE, outer, tuple(holes), _NO_LINE, _NO_LINE, ())


def _rounded(ring: Sequence[Point], curve: Corners) -> Iterator[Point]:
    """Each square corner takes the curve, or a bevel if its walls are too short for that."""
    for n, corner in enumerate(ring):
        back, on = corner.to(ring[n - 1]), corner.to(ring[(n + 1) % len(ring)])
        if all(back) or all(on):
            yield corner
            continue
        room = min(back.length, on.length) / 2
        outside = Line(ring[n - 1], corner).lead(corner.after(on)) > 0 and len(ring) > 4
        outside |= corner.x in (0, W) and corner.y in (0, H)
        fitting = (c for c in (curve, _ROUND[0]) if outside and max(map(max, c)) < room)
        for a, b in next(fitting, _BEVEL):
            x, y = (a * p / back.length + b * q / on.length for p, q in zip(back, on, strict=True))
            yield Point(corner.x + round(x), corner.y + round(y))
