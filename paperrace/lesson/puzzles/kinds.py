"""The kinds of puzzle. Each turns a drive into goals that only this drive may meet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.game.geometry import REST, Move, Point


class Goal(NamedTuple):
    points: tuple[Point, ...]
    onward: Move | None = None


def _reach(trail: Sequence[Point], _: Chance) -> Goal | None:
    return Goal((trail[-1],))


def _flags(trail: Sequence[Point], chance: Chance) -> Goal | None:
    """They are sorted, so that their order gives nothing away."""
    flags = sorted([*chance.shuffled(trail[2:-1])[: 1 + (len(trail) > 5)], trail[-1]])
    apart = all(a.to(b).length >= 2 for a in flags for b in flags if a < b)
    return Goal(tuple(flags)) if apart else None


def _garage(trail: Sequence[Point], _: Chance) -> Goal | None:
    return Goal((trail[-1],), REST) if trail[-2] == trail[-1] else None


def _gap(trail: Sequence[Point], _: Chance) -> Goal | None:
    onward = trail[-2].to(trail[-1])
    return Goal((trail[-2],), onward) if onward.length >= 2 else None


KINDS: dict[str, Callable[[Sequence[Point], Chance], Goal | None]] = {
    "reach": _reach,
    "flags": _flags,
    "garage": _garage,
    "gap": _gap,
}


def kinds_for(grade: str) -> list[str]:
    """A greedy driver never brakes in time, so no garage is easy."""
    return [kind for kind in KINDS if (kind, grade) != ("garage", "easy")]
