"""The families of circuit, as rough plans: an infield of whole cells, with the road round it."""

from collections.abc import Callable

from paperrace.chance import Chance

Cell = tuple[int, int]
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def _block(columns: int, rows: int) -> set[Cell]:
    return {(x, y) for x in range(columns) for y in range(rows)}


def _may_flip(infield: set[Cell], cell: Cell) -> bool:
    """Whether the infield stays in one piece, with one road round it, if `cell` changes sides."""
    x, y = cell
    inside = [(x + dx, y + dy) in infield for dx, dy in AROUND]
    changes = sum(inside[n] != inside[n - 1] for n in range(8))
    return changes == 2 and 0 < sum(inside[::2]) < 4


def _dig(infield: set[Cell], chance: Chance, depth: int, turning: float, mouth: int) -> None:
    """Dig a slot from outside, at a cell with `mouth` open sides; 2 bites off a corner."""
    entries = [
        ((x, y), (-dx, -dy))
        for x, y in sorted(infield)
        for dx, dy in SIDES
        if (x + dx, y + dy) not in infield
        and sum((x + a, y + b) not in infield for a, b in SIDES) == mouth
        and _may_flip(infield, (x, y))
    ]
    if not entries:
        return
    (x, y), (dx, dy) = chance.pick(entries)
    for _ in range(depth):
        infield.remove((x, y))
        ways = chance.shuffled([(-dy, dx), (dy, -dx)])
        ways.insert(2 if chance.share() < turning else 0, (dx, dy))
        ways = [(a, b) for a, b in ways if (x + a, y + b) in infield]
        ways = [(a, b) for a, b in ways if _may_flip(infield, (x + a, y + b))]
        if not ways:
            return
        dx, dy = ways[0]
        x, y = x + dx, y + dy


def fast(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """Long straights and open bends: a block with a bite or two out of it."""
    infield = _block(columns, rows)
    for _ in range(1 + chance.below(1 + columns * rows // 6)):
        _dig(infield, chance, 1 + chance.below(3), turning=0.7, mouth=chance.pick((1, 2, 2)))
    return infield


def horseshoe(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """Two arms round one deep bay."""
    infield = _block(columns, rows)
    _dig(infield, chance, max(columns, rows) * min(columns, rows) // 4, turning=0, mouth=1)
    for _ in range(chance.below(1 + columns * rows // 6)):
        _dig(infield, chance, 1, turning=0, mouth=chance.pick((2, 3)))
    return infield


def twisting(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """A road that leaves the rim and winds through the infield."""
    infield = _block(columns, rows)
    for _ in range(1 + columns * rows // 12 + chance.below(2)):
        _dig(infield, chance, 2 + chance.below(columns + rows), turning=0.5, mouth=1)
    if chance.share() < 0.6:
        _dig(infield, chance, 1, turning=0, mouth=2)
    return infield


def serpentine(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """A thin infield that snakes and branches, with bays on several sides."""
    return max((_vine(chance, columns, rows) for _ in range(5)), key=_bays)


def _bays(infield: set[Cell]) -> int:
    """How many separate stretches of the road turn against the way of the lap."""
    plan = corners(infield)
    against = [
        ((p - plan[n - 1]) / (plan[n - 1] - plan[n - 2])).imag < 0 for n, p in enumerate(plan)
    ]
    starts = [n for n in range(len(plan)) if against[n] and not against[n - 1]]
    # A bend that one short step parts from the last belongs to the same bay.
    return sum(not against[n - 2] for n in starts)


def _vine(chance: Chance, columns: int, rows: int) -> set[Cell]:
    board = _block(columns, rows)
    grown = [(chance.below(columns), chance.below(rows))]
    infield = set(grown)
    for _ in range(len(board)):
        shoots = [
            (x + dx, y + dy)
            for x, y in reversed(grown)
            for dx, dy in chance.shuffled(SIDES)
            if (cell := (x + dx, y + dy)) in board
            and cell not in infield
            and sum((cell[0] + a, cell[1] + b) in infield for a, b in SIDES) == 1
            and _may_flip(infield, cell)
        ]
        if not shoots:
            break
        grown.append(shoots[0] if chance.share() < 0.5 else chance.pick(shoots))
        infield.add(grown[-1])
    return infield


FAMILIES: dict[str, Callable[[Chance, int, int], set[Cell]]] = {
    family.__name__: family for family in (fast, horseshoe, twisting, serpentine)
}


def figure_of_eight(chance: Chance, columns: int, rows: int) -> list[complex]:
    """The corners round two infields that touch at a point: the first anticlockwise."""
    x, y = ((side + chance.below(2)) // 2 for side in (columns, rows))
    first = _block(x, y)
    second = {(a, b) for a, b in _block(columns, rows) if a >= x and b >= y}
    # Each may grow into the free corners, as long as it keeps a cell away from the other.
    free = sorted(_block(columns, rows) - first - second)
    for a, b in chance.shuffled(free * 2)[: int(len(free) * chance.between(0, 1.2))]:
        for own, other in chance.shuffled([(first, second), (second, first)]):
            apart = not any((a + dx, b + dy) in other for dx, dy in ((0, 0), *AROUND))
            if apart and (a, b) not in own and _may_flip(own, (a, b)):
                own.add((a, b))
    plan = []
    for loop in (corners(first), corners(second)[::-1]):
        pinch = loop.index(complex(x, y))
        plan += loop[pinch + 1 :] + loop[:pinch]
    return plan


def corners(infield: set[Cell]) -> list[complex]:
    """The corners of the road round an infield, anticlockwise."""
    onward = {}
    for x, y in infield:
        square = (complex(x + 1, y), complex(x + 1, y + 1), complex(x, y + 1), complex(x, y))
        for n, (dx, dy) in enumerate(SIDES):
            if (x + dx, y + dy) not in infield:
                onward[square[n]] = square[(n + 1) % 4]
    path = [complex(*min(infield))]
    while len(path) < len(onward):
        path.append(onward[path[-1]])
    return [
        p for p, before in zip(path, path[-1:] + path, strict=False) if p - before != onward[p] - p
    ]
