"""Things to investigate after the last question, for extension. They earn no marks."""

from collections.abc import Collection
from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.language import band_of
from paperrace.lesson.exercises.exercise import say
from paperrace.lesson.phrase import Phrase


class Extra(NamedTuple):
    """Each states its own rules, so it holds under any house rules."""

    question: Phrase
    findings: Phrase | None = None  # for the teacher


def _farthest(is_young: bool) -> Extra:
    moves = 11 if is_young else 49
    return Extra(
        say("extra_farthest", count=moves),
        say("found_farthest", count=moves, far=((moves + 1) // 2) ** 2),
    )


def _ways(is_young: bool) -> Extra:
    distance = 7 if is_young else 9
    count = len(drives_of(distance))
    return Extra(say("extra_ways", far=distance), say("found_ways", count=count))


def drives_of(distance: int) -> list[tuple[int, ...]]:
    """Return each row of moves that goes so far, from 1 to 1, and changes by at most 1 a move."""
    waiting: list[tuple[int, ...]] = [(1,)]
    drives = []
    while waiting:
        drive = waiting.pop()
        if sum(drive) < distance:
            waiting += [(*drive, n) for n in range(max(drive[-1] - 1, 1), drive[-1] + 2)]
        elif sum(drive) == distance and drive[-1] == 1:
            drives.append(drive)
    return drives


def _plain(name: str) -> Extra:
    return Extra(say(f"extra_{name}"), say(f"found_{name}"))


def extra_for(age: int, seed: str, done: Collection[Extra] = ()) -> Extra:
    """Pick the extra of a paper. It is the same for all, so that they can work on it together."""
    is_young = band_of(age) == band_of(7)
    names = ("braking", "orders") if is_young else ("reach", "home")
    extras = [_farthest(is_young), _ways(is_young), *map(_plain, names)]
    return min(Chance("extra", seed).shuffled(extras), key=lambda extra: extra in done)
