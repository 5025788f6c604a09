"""Little roads. A plan gives the corners of the walls, and then those corners are cut."""

from collections.abc import Callable, Iterator, Sequence

from paperrace.chance import Chance
from paperrace.game.geometry import Line, Move, Point
from paperrace.game.track import Track

RIGHT, TOP = 13, 10  # a plan reaches from (0, 0) to here
SIZE = (RIGHT + 2, TOP + 2)  # with a square of grass all round

Corners = Sequence[tuple[int, int]]
Roll = Callable[[int, int], int]  # picks a whole number between two others, ends included
RoadPlan = Callable[[Roll], list[Corners]]  # returns the outer wall, and then any islands
# Ways to cut a square corner, as steps back along one wall and on along the other.
_CURVES: tuple[Corners, ...] = (
    ((3, 0), (1, 1), (0, 3)),
    ((4, 0), (2, 1), (1, 2), (0, 4)),
    ((4, 0), (1, 1), (0, 3)),
    ((3, 0), (1, 1), (0, 4)),
    ((2, 0), (0, 2)),
)
_BEVEL: Corners = ((1, 0), (0, 1))
_NO_LINE = Line(Point(0, 0), Point(0, 0))


def _bend(roll: Roll) -> list[Corners]:
    x = RIGHT - roll(4, 5)
    y = roll(4, 5)
    cut = roll(1, 2)
    inside = [(x, y + cut), (x - cut * roll(1, 2), y)]
    return [[(0, 0), (RIGHT, 0), (RIGHT, TOP), (x, TOP), *inside, (0, y)]]


def _hairpin(roll: Roll) -> list[Corners]:
    x = roll(6, 8)
    upper_end = roll(0, 3)
    finger = [(upper_end, 6), (x, 6), (x + 1, 5), (x, 4), (0, 4)]
    return [[(0, 0), (RIGHT, 0), (RIGHT, TOP), (upper_end, TOP), *finger]]


def _horseshoe(roll: Roll) -> list[Corners]:
    left = roll(4, 5)
    right = RIGHT - roll(4, 5)
    y = roll(4, 5)
    right_end = TOP - roll(0, 2)
    inside = [(right, right_end), (right, y), (left, y), (left, TOP)]
    return [[(0, 0), (RIGHT, 0), (RIGHT, right_end), *inside, (0, TOP)]]


def _chicane(roll: Roll) -> list[Corners]:
    left = roll(4, 5)
    right = left + roll(4, 5)
    low = roll(4, 5)
    high = TOP - roll(4, 5)
    below = [(0, 0), (right, 0), (right, high), (RIGHT, high)]
    above = [(RIGHT, TOP), (left, TOP), (left, low), (0, low)]
    return [[*below, *above]]


def _ramp(roll: Roll) -> list[Corners]:
    x = roll(5, 6)
    rise = roll(5, 6)
    below = [(0, 0), (x, 0), (x + rise, rise), (RIGHT, rise)]
    above = [(RIGHT, TOP), (x + 3, TOP), (x - 3, 4), (0, 4)]
    return [[*below, *above]]


def _slalom(roll: Roll) -> list[Corners]:
    first = roll(4, 5)
    second = roll(8, 9)
    below = [(0, 0), (first - 2, 0), (first, 4), (first + 2, 0), (RIGHT, 0)]
    above = [(RIGHT, TOP), (second + 2, TOP), (second, TOP - 4), (second - 2, TOP), (0, TOP)]
    return [[*below, *above]]


def _valley(roll: Roll) -> list[Corners]:
    x = roll(5, 7)
    y = roll(4, 5)
    notch = [(x + 2, TOP), (x + 2, y + 2), (x + 1, y), (x, y), (x - 1, y + 2), (x - 1, TOP)]
    return [[(0, 5), (5, 0), (8, 0), (RIGHT, 5), (RIGHT, TOP), *notch, (0, TOP)]]


def _oval(roll: Roll) -> list[Corners]:
    left = roll(4, 5)
    right = RIGHT - roll(4, 5)
    low = roll(3, 4)
    high = TOP - roll(3, 4)
    island = [(left, low), (right, low), (right, high), (left, high)]
    return [[(0, 0), (RIGHT, 0), (RIGHT, TOP), (0, TOP)], island]


def _islands(roll: Roll) -> list[Corners]:
    low = roll(3, 4)
    places = ((3, low), (8, TOP - 2 - low))
    islands = [[(x, y + 1), (x + 1, y), (x + 2, y + 1), (x + 1, y + 2)] for x, y in places]
    return [[(0, 0), (RIGHT - 4, 0), (RIGHT, 4), (RIGHT, TOP), (4, TOP), (0, TOP - 4)], *islands]


def _fork(roll: Roll) -> list[Corners]:
    x = roll(3, 5)
    y = TOP - roll(4, 5)
    return [[(x, 0), (x + 5, 0), (x + 5, y), (RIGHT, y), (RIGHT, TOP), (0, TOP), (0, y), (x, y)]]


PLANS: tuple[RoadPlan, ...] = (
    _bend,
    _hairpin,
    _horseshoe,
    _chicane,
    _ramp,
    _slalom,
    _valley,
    _oval,
    _islands,
    _fork,
)


def little_road(plan: RoadPlan, chance: Chance) -> Track:
    """Build a road from a plan, perhaps flipped. It has no start or finish: only walls count."""
    rings = plan(lambda low, high: low + chance.below(high - low + 1))
    flip_x = chance.below(2)
    flip_y = chance.below(2)
    curve = chance.pick(_CURVES)
    walls = []
    for ring in rings:
        rounded = _cut_corners([Point(*corner) for corner in ring], curve)
        flipped = ((RIGHT - x if flip_x else x, TOP - y if flip_y else y) for x, y in rounded)
        distinct = dict.fromkeys(flipped)
        walls.append(tuple(Point(x + 1, y + 1) for x, y in distinct))
    outer, *holes = walls
    return Track(SIZE, outer, tuple(holes), _NO_LINE, _NO_LINE, ())


def _cut_corners(ring: Sequence[Point], curve: Corners) -> Iterator[Point]:
    """Yield the ring with its square corners cut.

    The outside of a bend takes the curve if its walls are long enough. Other corners are bevelled.
    """
    for n, corner in enumerate(ring):
        before = ring[n - 1]
        after = ring[(n + 1) % len(ring)]
        back = corner.to(before)
        on = corner.to(after)
        if _is_slanting(back) or _is_slanting(on):
            yield corner
            continue
        turns_left = Line(before, corner).lead(after) > 0
        is_island = len(ring) <= 4
        is_corner_of_plan = corner.x in (0, RIGHT) and corner.y in (0, TOP)
        cut = _BEVEL
        if is_corner_of_plan or (turns_left and not is_island):
            cut = _fitting_cut(curve, room=min(back.length, on.length) / 2)
        for steps_back, steps_on in cut:
            across = steps_back * back.across / back.length + steps_on * on.across / on.length
            up = steps_back * back.up / back.length + steps_on * on.up / on.length
            yield corner.after(Move(round(across), round(up)))


def _is_slanting(wall: Move) -> bool:
    return wall.across != 0 and wall.up != 0


def _fitting_cut(curve: Corners, room: float) -> Corners:
    """Return the curve, or else a smaller cut, so that it takes less than `room` of each wall."""
    for cut in (curve, _CURVES[0]):
        if max(map(max, cut)) < room:
            return cut
    return _BEVEL
