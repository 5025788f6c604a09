"""Random circuits: sketch, build, grade and prove, until one keeps every promise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import inf

from paperrace.chance import Chance
from paperrace.circuits import grading
from paperrace.circuits.curves import Curve
from paperrace.circuits.oil import oiled
from paperrace.circuits.proof import Circuit, Proof, greatest_par
from paperrace.circuits.request import Request
from paperrace.circuits.road import roads, with_lines
from paperrace.circuits.route import fully_gated, keeps_to_the_route, with_fewest_gates
from paperrace.circuits.search_area import SearchArea
from paperrace.circuits.walls import has_sliver

MOST_ATTEMPTS = 80
FUSSY = 35  # after this many attempts a plain shape is better than none
WIDE_PLACES = 0.5  # the share of roads that look for a place for overtaking
WIDE_ENOUGH = 7  # Such a road needs none, and would lose its shallow bays to one.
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
        centre = self.area.centre_line(self.chance, request.lap_length(least), self.fussy)
        if centre is None:
            return None
        low, high = grading.aim(request.grade, request.width)
        rates = []
        for proof in self._graded(centre):
            rates.append(rate := proof.crash_rate)
            if not low <= rate <= high:
                continue
            par = greatest_par(proof.walled)
            if par > most and (request.rules.laps > 1 or par > (request.most_par or inf)):
                self.area.was_too_long(most / par)
            if not least <= par <= most:
                return None
            if proof.gap == 0 and (circuit := self._finished(proof, most)):
                return circuit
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
        """The same road with its start in different places, driven both ways round."""
        request = self.request
        no_slivers = self.fussy and not self.area.is_cramped
        low, high = grading.aim(request.grade, request.width)
        narrow = self.fussy and request.is_plain and request.width < WIDE_ENOUGH
        chance = self.chance if narrow and self.chance.share() < WIDE_PLACES else None
        for road in islice(roads(centre, request.size, request.width, request.players, chance), 2):
            close = False
            if no_slivers and any(map(has_sliver, (road.outer, *road.holes))):
                return
            for way in self.chance.shuffled([road, road.reversed()]):
                # An early start is the harder one, so the other is tried only if it might help.
                for early in (True, False) if low else (False,):
                    track = next(with_lines(way, request.players, early=early), None)
                    if not (track := track and fully_gated(track, way, request.width)):
                        break
                    if request.first_game and self.fussy and track.start.forward != (1, 0):
                        break  # The worked moves and the small pictures all go to the right.
                    yield (
                        proof := Proof(
                            replace(track, name=self.name),
                            request.rules,
                            request.players,
                            regate=track.gated,
                        )
                    )
                    rate = proof.crash_rate
                    close |= low / 2 <= rate <= high + 0.2
                    if rate <= high or road.reach < 6:
                        break
            if not close:
                return
