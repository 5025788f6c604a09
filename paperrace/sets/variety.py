"""The roads of a pack, kept clearly different, so that no two sheets are mixed up."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import prod
from typing import NamedTuple

from paperrace import language
from paperrace.circuits.likeness import Shape
from paperrace.circuits.request import GRASS
from paperrace.errors import PaperraceError
from paperrace.game.track import Track
from paperrace.sets.proving import Draw, study
from paperrace.sets.refusals import refusal
from paperrace.sets.seeds import track_name
from paperrace.sets.spec import Spec

MOST_RETRIES = 60
CLASSROOM = 30  # sheets in a row that should also differ clearly
MOST_ALIKE = 0.72
MOST_PLAIN = 1 / 3  # the share of those sheets that may be a ring with one dent or none
PLAIN_EXCESS = 0.001  # One plain ring too many counts for little beside a twin.
# The seeds that a pack may turn down. On a cramped board all roads are alike, so only a few.
PATIENCE = 300.0
CRAMPED_PATIENCE = 8.0
PATIENCE_A_SHEET = 0.03
ROOMY = 12  # the least room for a classroom of different roads, in square pitches


def seeds_with_different_names(seed: str, count: int) -> list[str]:
    """Return a seed for each sheet. Two of one name would be a trap when keys are handed round."""
    half_of_all_names = prod(map(len, language.tables("names").values())) // 2
    taken = set[str]()
    seeds = []
    for number in range(1, count + 1):
        if len(taken) >= half_of_all_names:
            taken.clear()
        seeds.append(_seed_with_new_name(f"{seed}-{number}", taken))
    return seeds


def _seed_with_new_name(first: str, taken: set[str]) -> str:
    """Return `first`, or a seed after it whose track's name is not taken; and take that name."""
    seeds = (f"{first}.{n}" if n > 1 else first for n in range(1, MOST_RETRIES))
    seed = next((seed for seed in seeds if track_name(seed) not in taken), first)
    taken.add(track_name(seed))
    return seed


class _Candidate(NamedTuple):
    excess: float
    draw: Draw
    track: Track
    shape: Shape


class Roads:
    """The roads that a pack has had so far."""

    def __init__(
        self, spec: Spec, seeds: Iterable[str], count: int, earlier: Sequence[Track] = ()
    ) -> None:
        self._spec = spec
        self._names = set(map(track_name, seeds)) | {track.name for track in earlier}
        self._all = {hash(track.road) for track in earlier}
        self._recent = deque(map(Shape, earlier), maxlen=CLASSROOM - 1)
        self._most_plain = max(int(MOST_PLAIN * min(count, CLASSROOM)), 1)
        if _is_roomy(spec):
            self._patience = PATIENCE
            self._tries = MOST_RETRIES
        else:
            self._patience = CRAMPED_PATIENCE
            self._tries = 1

    def take(self, draw: Draw, track: Track) -> Draw:
        """Return the draw of the next sheet: this one, or a later one if this is like another."""
        if len(self._all) == CLASSROOM:  # A long pack is for many rooms, and must stay quick.
            self._patience = min(self._patience, CRAMPED_PATIENCE)
            self._tries = 1
        self._patience += PATIENCE_A_SHEET
        candidates = []
        for tried, road in self._with_later_seeds(draw, track):
            if hash(road.road) in self._all:
                continue
            shape = Shape(road)
            candidates.append(_Candidate(self._excess(shape), tried, road, shape))
            if not candidates[-1].excess or self._patience < 1 or len(candidates) > self._tries:
                break
            self._patience -= 1
        if not candidates:
            raise refusal("fit.too_few", [{"same_track": True}], count=len(self._all))
        best = min(candidates, key=lambda candidate: candidate.excess)
        self._all.add(hash(best.track.road))
        self._recent.append(best.shape)
        return best.draw

    def _with_later_seeds(self, draw: Draw, track: Track) -> Iterator[tuple[Draw, Track]]:
        """Yield a sheet's own track, and then those of later seeds, made as they are needed."""
        yield draw, track
        for retry in range(MOST_RETRIES):
            later = draw._replace(
                seed=_seed_with_new_name(f"{draw.seed}x{retry or ''}", self._names)
            )
            with suppress(PaperraceError):
                yield later, study(self._spec.track, later).circuit.track

    def _excess(self, shape: Shape) -> float:
        """Return how far a road is from being different enough."""
        alike = max((shape.likeness(other, MOST_ALIKE) for other in self._recent), default=0)
        excess = max(alike - MOST_ALIKE, 0)
        if _is_plain(shape) and sum(map(_is_plain, self._recent)) >= self._most_plain:
            excess += PLAIN_EXCESS
        return excess


def _is_plain(shape: Shape) -> bool:
    return shape.dents < 2


def _is_roomy(spec: Spec) -> bool:
    """Return whether the board has room for a classroom of different roads."""
    request = spec.track.request(spec.players, spec.track.difficulty)
    room = prod(side - request.extra for side in request.room) / (request.width + GRASS) ** 2
    return request.is_plain and request.minutes is None and room >= ROOMY
