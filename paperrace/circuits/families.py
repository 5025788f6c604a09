"""The families of circuit, as rough plans: an infield of whole cells, with the road round it."""

from collections.abc import Callable

from paperrace.chance import Chance

Cell = tuple[int, int]
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


VINES_TRIED = 5


def _block(columns: int, rows: int) -> set[Cell]:
    """All cells of a rectangle."""
    return {(x, y) for x in range(columns) for y in range(rows)}


def _open_sides(infield: set[Cell], cell: Cell) -> int:
    """How many of the four cells beside this one are outside the infield."""
    x, y = cell
    return len([1 for dx, dy in SIDES if (x + dx, y + dy) not in infield])


def _may_flip(infield: set[Cell], cell: Cell) -> bool:
    """Whether the infield stays in one piece, with one road round it, if `cell` changes sides."""
    x, y = cell
    inside = [(x + dx, y + dy) in infield for dx, dy in AROUND]
    # Its neighbours in the infield must make one unbroken arc, which holds some of its sides.
    changes = sum(inside[n] != inside[n - 1] for n in range(len(AROUND)))
    return changes == 2 and 0 < inside[::2].count(True) < len(SIDES)


def _dig(infield: set[Cell], chance: Chance, depth: int, turning: float, mouth: int) -> None:
    """Dig a slot of up to `depth` cells into the infield. `turning` is the odds of each bend.

    It begins at a cell with `mouth` open sides: 1 is on an edge, and 2 bites off a corner.
    """
    entries = [
        ((x, y), (-dx, -dy))
        for x, y in sorted(infield)
        for dx, dy in SIDES
        if (x + dx, y + dy) not in infield
        and _open_sides(infield, (x, y)) == mouth
        and _may_flip(infield, (x, y))
    ]
    if not entries:
        return
    (x, y), (dx, dy) = chance.pick(entries)
    for _ in range(depth):
        infield.remove((x, y))
        sideways = chance.shuffled([(-dy, dx), (dy, -dx)])
        ways = [*sideways, (dx, dy)] if chance.share() < turning else [(dx, dy), *sideways]
        for dx, dy in ways:
            if (x + dx, y + dy) in infield and _may_flip(infield, (x + dx, y + dy)):
                x, y = x + dx, y + dy
                break
        else:
            return


def fast(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """An infield for long straights and open bends: a block with a bite or two out of it."""
    infield = _block(columns, rows)
    for _ in range(1 + chance.below(1 + columns * rows // 6)):
        _dig(infield, chance, depth=1 + chance.below(3), turning=0.7, mouth=chance.pick((1, 2, 2)))
    return infield


def horseshoe(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """An infield with two arms round one deep bay."""
    infield = _block(columns, rows)
    _dig(infield, chance, depth=columns * rows // 4, turning=0, mouth=1)
    for _ in range(chance.below(1 + columns * rows // 6)):
        _dig(infield, chance, depth=1, turning=0, mouth=chance.pick((2, 3)))
    return infield


def twisting(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """An infield through which the road winds, away from the rim."""
    infield = _block(columns, rows)
    for _ in range(1 + columns * rows // 12 + chance.below(2)):
        _dig(infield, chance, depth=2 + chance.below(columns + rows), turning=0.5, mouth=1)
    if chance.share() < 0.6:
        _dig(infield, chance, depth=1, turning=0, mouth=2)
    return infield


def serpentine(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """A thin infield that snakes and branches, with bays on several sides."""
    return max((_vine(chance, columns, rows) for _ in range(VINES_TRIED)), key=_count_bays)


def _count_bays(infield: set[Cell]) -> int:
    """How many separate stretches of the road turn against the way of the lap."""
    plan = corners(infield)
    turns_right = [
        ((plan[n] - plan[n - 1]) / (plan[n - 1] - plan[n - 2])).imag < 0 for n in range(len(plan))
    ]
    # A bend that one short step parts from the last belongs to the same bay.
    return sum(
        1
        for n, right in enumerate(turns_right)
        if right and not turns_right[n - 1] and not turns_right[n - 2]
    )


def _vine(chance: Chance, columns: int, rows: int) -> set[Cell]:
    """An infield one cell thick, grown from a random cell until it has no room left."""
    board = _block(columns, rows)
    grown = [(chance.below(columns), chance.below(rows))]
    infield = set(grown)
    for _ in range(len(board)):
        neighbours = [  # those of the newest cell first
            (x + dx, y + dy) for x, y in reversed(grown) for dx, dy in chance.shuffled(SIDES)
        ]
        shoots = [
            cell
            for cell in neighbours
            if cell in board
            and cell not in infield
            and _open_sides(infield, cell) == 3
            and _may_flip(infield, cell)
        ]
        if not shoots:
            break
        shoot = shoots[0] if chance.share() < 0.5 else chance.pick(shoots)
        grown.append(shoot)
        infield.add(shoot)
    return infield


FAMILIES: dict[str, Callable[[Chance, int, int], set[Cell]]] = {
    family.__name__: family for family in (fast, horseshoe, twisting, serpentine)
}


def figure_of_eight(chance: Chance, columns: int, rows: int) -> list[complex]:
    """The corners round two infields that touch at a point: the first anticlockwise."""
    pinch_x = (columns + chance.below(2)) // 2
    pinch_y = (rows + chance.below(2)) // 2
    first = _block(pinch_x, pinch_y)
    second = {(x, y) for x, y in _block(columns, rows) if x >= pinch_x and y >= pinch_y}
    # Each may grow into the free corners, as long as it keeps a cell away from the other.
    free = sorted(_block(columns, rows) - first - second)
    offers = chance.shuffled(free * 2)
    for x, y in offers[: int(len(free) * chance.between(0, 1.2))]:
        for infield, other in chance.shuffled([(first, second), (second, first)]):
            touches_other = any((x + dx, y + dy) in other for dx, dy in ((0, 0), *AROUND))
            if not touches_other and (x, y) not in infield and _may_flip(infield, (x, y)):
                infield.add((x, y))
    plan = []
    for loop in (corners(first), corners(second)[::-1]):
        pinch = loop.index(complex(pinch_x, pinch_y))
        plan += loop[pinch + 1 :] + loop[:pinch]
    return plan


def corners(infield: set[Cell]) -> list[complex]:
    """The corners of the road round an infield, anticlockwise."""
    onward = {}  # from each point on the infield's edge to the next
    for x, y in infield:
        square = (complex(x + 1, y), complex(x + 1, y + 1), complex(x, y + 1), complex(x, y))
        for n, (dx, dy) in enumerate(SIDES):
            if (x + dx, y + dy) not in infield:
                onward[square[n]] = square[(n + 1) % 4]
    path = [complex(*min(infield))]
    while len(path) < len(onward):
        path.append(onward[path[-1]])
    return [point for n, point in enumerate(path) if point - path[n - 1] != onward[point] - point]
