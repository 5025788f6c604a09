"""The kinds of puzzle. Each turns a drive into goals that only this drive may meet."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.geometry import REST, Move, Point


class Goal(NamedTuple):
    """The points to land on, and perhaps the move that must follow."""

    points: tuple[Point, ...]
    onward: Move | None = None


def _reach(trail: Sequence[Point], _: Chance) -> Goal | None:
    """Land on the last point."""
    return Goal((trail[-1],))


def _flags(trail: Sequence[Point], chance: Chance) -> Goal | None:
    """Land on the last point and on one or two before it, which must not be neighbours."""
    on_the_way = 2 if len(trail) > 5 else 1
    # Sorted, so that their order gives nothing away.
    flags = sorted([*chance.shuffled(trail[2:-1])[:on_the_way], trail[-1]])
    if any(one != other and one.to(other).length < 2 for one, other in combinations(flags, 2)):
        return None
    return Goal(tuple(flags))


def _garage(trail: Sequence[Point], _: Chance) -> Goal | None:
    """Come to rest on the last point."""
    return Goal((trail[-1],), REST) if trail[-2] == trail[-1] else None


def _gap(trail: Sequence[Point], _: Chance) -> Goal | None:
    """Fill the gap up to the last move, which is printed."""
    onward = trail[-2].to(trail[-1])
    return Goal((trail[-2],), onward) if onward.length >= 2 else None


KINDS: dict[str, Callable[[Sequence[Point], Chance], Goal | None]] = {
    "reach": _reach,
    "flags": _flags,
    "garage": _garage,
    "gap": _gap,
}


def kinds_for(grade: str) -> list[str]:
    """Return the kinds of a grade. A greedy driver never brakes, so no garage is easy."""
    return [kind for kind in KINDS if (kind, grade) != ("garage", "easy")]
