"""Random circuits: sketch, build, grade and prove, until one keeps every promise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import starmap
from math import inf

from paperrace.chance import Chance
from paperrace.circuits import grading
from paperrace.circuits.curves import Curve
from paperrace.circuits.oil import oiled
from paperrace.circuits.proof import Circuit, Proof, greatest_par
from paperrace.circuits.request import Request
from paperrace.circuits.road import Road, roads, with_lines
from paperrace.circuits.route import fully_gated, keeps_to_the_route, with_fewest_gates
from paperrace.circuits.search_area import SearchArea
from paperrace.circuits.walls import has_sliver

MOST_ATTEMPTS = 80
FUSSY = 35  # after this many attempts a plain shape is better than none
WIDE_PLACES = 0.5  # the share of roads that look for a place for overtaking
WIDE_ENOUGH = 7  # Such a road needs none, and would lose its shallow bays to one.
LONG_REACH = 8  # squares from the middle of a straight to its ends
TO_BE_SURE = 1.03  # A lap of just the length for the least par falls short one time in three.
NEAR_MISS = 0.2  # in crash rate
FEW_CHECKPOINTS = 6
SQUARES_PER_CHECKPOINT = 280  # so that a board larger than those of A4 may have more


def generate(
    request: Request, seed: str, name: str = "", attempts: int = MOST_ATTEMPTS
) -> Circuit | None:
    """A proven circuit with equal par and a race for all; None if the attempts run out."""
    if not (request.has_room() and request.has_time()):
        return None
    area = SearchArea(request)
    for n in range(attempts):
        attempt = _Attempt(request, area, name, Chance(seed, request.grade, n), fussy=n < FUSSY)
        if circuit := attempt.circuit():
            return circuit
    return None


@dataclass
class _Attempt:
    """One centre line. If it fails, the area hears why."""

    request: Request
    area: SearchArea
    name: str
    chance: Chance
    fussy: bool

    def circuit(self) -> Circuit | None:
        request, (least, most) = self.request, self._pars()
        shortest = request.lap_length(least) * TO_BE_SURE
        centre = self.area.centre_line(self.chance, shortest, self.fussy)
        low, high = grading.aim(request.grade, request.width)
        rates = []
        for proof in () if centre is None else self._graded(centre):
            rates.append(rate := proof.crash_rate)
            if len(rates) > 1 and min(rates) > high + NEAR_MISS:
                break
            if not low <= rate <= high:
                continue
            par = greatest_par(proof.walled)
            if par > most and (request.rules.laps > 1 or par > (request.most_par or inf)):
                self.area.was_too_long(most / par)
            if not least <= par <= most:
                return None
            if proof.gap == 0 and (circuit := self._finished(proof, most)):
                return circuit
        if not (rates or self.fussy):
            self.area.gave_no_road()
        if rates and max(rates) < low:
            self.area.was_too_easy()
        if rates and min(rates) > high:
            self.area.was_too_hard(self.fussy)
        return None

    def _finished(self, proof: Proof, most: float) -> Circuit | None:
        """A fair road with its gates and its oil."""
        low, high = grading.aim(self.request.grade, self.request.width)

        def in_grade(own: Proof) -> bool:
            return low <= own.crash_rate <= high

        proof = with_fewest_gates(proof)
        circuit = proof.circuit() if in_grade(proof) else None
        if circuit and self.request.oil and self._is_good(circuit):
            circuit = oiled(circuit, self.request.oil, self.chance, in_grade)
        sound = circuit and self._is_good(circuit) and low <= circuit.crash_rate <= high
        return circuit if circuit and sound and max(circuit.pars) <= most else None

    def _pars(self) -> tuple[float, float]:
        request = self.request
        least, most = request.usual_pars if self.fussy else (0, 0)
        most = most or inf
        if request.most_par is not None and request.most_par < most:
            return (least if request.most_par > least + 8 else 0), request.most_par
        return least, most

    def _is_good(self, circuit: Circuit) -> bool:
        columns, rows = self.request.size
        few = max(FEW_CHECKPOINTS, columns * rows // SQUARES_PER_CHECKPOINT)
        sound = circuit.fair and circuit.race is not None and not circuit.has_short_cut
        sound = sound and keeps_to_the_route(circuit)
        return sound and not (self.fussy and len(circuit.track.checkpoints) > few)

    def _graded(self, centre: Curve) -> Iterator[Proof]:
        """The same road with its start in different places, driven both ways round.

        Each straight gets one try before any gets a second, since they differ most.
        """
        low, high = grading.aim(self.request.grade, self.request.width)
        again = []
        for way in self._ways(centre):
            # From an early start on a long straight, most drivers crash at its end.
            early = high == 1 or (low > 0 and way.reach < LONG_REACH)
            if proof := self._proof(way, early):
                yield proof
                rate = proof.crash_rate
                if low and low / 2 <= rate <= high + NEAR_MISS and way.reach > 2:
                    again.append((way, not early))
        yield from filter(None, starmap(self._proof, again))

    def _ways(self, centre: Curve) -> list[Road]:
        request, chance = self.request, self.chance
        narrow = self.fussy and request.is_plain and request.width < WIDE_ENOUGH
        wide = chance if narrow and chance.share() < WIDE_PLACES else None
        found = list(roads(centre, request.size, request.width, request.players, wide))
        if self.fussy and not self.area.is_cramped:
            found = [own for own in found if not any(map(has_sliver, (own.outer, *own.holes)))]
        ways = [way for own in found for way in chance.shuffled([own, own.reversed()])]
        # Cars get fastest on the longest straight when they come to it flying, not from the start.
        return chance.shuffled(ways) if request.grade == "medium" else ways

    def _proof(self, way: Road, early: bool) -> Proof | None:
        request = self.request
        track = next(with_lines(way, request.players, early=early), None)
        if not (track := track and fully_gated(track, way, request.width)):
            return None
        if request.first_game and self.fussy and track.start.forward != (1, 0):
            return None  # The worked moves and the small pictures all go to the right.
        track = replace(track, name=self.name)
        return Proof(track, request.rules, request.players, regate=track.gated)
