"""Random circuits: shape, build, grade and prove, until one keeps every promise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from paperrace.chance import Chance
from paperrace.circuits import grading
from paperrace.circuits.curves import Curve
from paperrace.circuits.effort import FULL, Effort, work_of_attempt
from paperrace.circuits.oil import oiled
from paperrace.circuits.proof import Circuit, Proof, greatest_par
from paperrace.circuits.request import Request
from paperrace.circuits.road import WalledRoad, roads, with_lines
from paperrace.circuits.route import fully_gated, keeps_to_the_route, with_fewest_gates
from paperrace.circuits.search_area import SearchArea
from paperrace.circuits.walls import has_sliver
from paperrace.game.geometry import Move

MOST_ATTEMPTS = 80
FUSSY_ATTEMPTS = 35  # After so many, a plain shape is better than none.
WIDE_PLACES = 0.5  # the share of roads that look for a place for overtaking
WIDE_ENOUGH = 7  # Such a road needs none, and would lose its shallow bays to one.
LONG_REACH = 8  # squares from the middle of a straight to its ends
SHORT_REACH = 2  # On such a straight, an early start is no different from a late one.
TO_BE_SURE = 1.03  # A lap of just the length for the least par falls short one time in three.
NARROW_PARS = 8  # A range of so few pars is too hard to hit, and loses its lower end.
NEAR_MISS = 0.2  # in crash rate
FEW_CHECKPOINTS = 6
SQUARES_PER_CHECKPOINT = 280  # so that a board larger than those of A4 may have more
TO_THE_RIGHT = Move(1, 0)


def generate(request: Request, seed: str, name: str = "", effort: Effort = FULL) -> Circuit | None:
    """A proven circuit with equal par and a race for all; None if the effort runs out."""
    if not request.is_worth_a_search():
        return None
    area = SearchArea(request)
    work = 0.0
    for n in range(MOST_ATTEMPTS):
        if work >= effort.work or effort.is_late:
            break
        chance = Chance(seed, request.grade, n)
        attempt = _Attempt(request, area, name, chance, fussy=n < FUSSY_ATTEMPTS)
        if circuit := attempt.circuit():
            return circuit
        work += work_of_attempt(request, attempt.graded, attempt.completed)
    return None


@dataclass
class _Attempt:
    """A try with one centre line. If it fails, the area hears why.

    While it is `fussy`, it turns down tracks that are merely sound.
    """

    request: Request
    area: SearchArea
    name: str
    chance: Chance
    fussy: bool
    graded: int = 0  # tracks so far
    completed: int = 0

    def circuit(self) -> Circuit | None:
        """The first track along a new centre line that keeps every promise, if there is one."""
        request = self.request
        least_par, most_par = self._par_range()
        shortest = request.lap_length(least_par) * TO_BE_SURE
        centre = self.area.centre_line(self.chance, shortest, self.fussy)
        proofs = () if centre is None else self._proofs_along(centre)
        _, most_rate = grading.aim(request.grade, request.width)
        rates = []
        for proof in proofs:
            rates.append(proof.crash_rate)
            self.graded += 1
            if len(rates) > 1 and min(rates) > most_rate + NEAR_MISS:
                break
            if not self._has_the_grade(proof):
                continue
            par = greatest_par(proof.walled)
            over_time = request.most_par is not None and par > request.most_par
            if par > most_par and (over_time or request.rules.laps > 1):
                self.area.was_too_long(most_par / par)
            if not least_par <= par <= most_par:
                return None
            if proof.gap == 0:
                circuit = self._completed(proof)
                if circuit and max(circuit.pars) <= most_par:
                    return circuit
        self._tell_area(rates)
        return None

    def _tell_area(self, rates: list[float]) -> None:
        """Let the search area learn from the crash rates of the tracks that were turned down."""
        least_rate, most_rate = grading.aim(self.request.grade, self.request.width)
        if not rates:
            if not self.fussy:
                self.area.gave_no_road()
        elif max(rates) < least_rate:
            self.area.was_too_easy()
        elif min(rates) > most_rate:
            self.area.was_too_hard(self.fussy)

    def _has_the_grade(self, graded: Proof | Circuit) -> bool:
        least_rate, most_rate = grading.aim(self.request.grade, self.request.width)
        return least_rate <= graded.crash_rate <= most_rate

    def _completed(self, proof: Proof) -> Circuit | None:
        """The circuit of a fair track, with its gates and its oil; None if they spoil it."""
        self.completed += 1
        proof = with_fewest_gates(proof)
        if not self._has_the_grade(proof):
            return None
        circuit = proof.circuit()
        if circuit and self.request.oil and self._is_good(circuit):
            circuit = oiled(circuit, self.request.oil, self.chance, self._has_the_grade)
        if circuit and self._is_good(circuit) and self._has_the_grade(circuit):
            return circuit
        return None

    def _par_range(self) -> tuple[float, float]:
        """The least and the greatest par that will do."""
        request = self.request
        least, most = request.usual_pars if self.fussy else (0, 0)
        if most == 0:
            most = inf
        if request.most_par is not None and request.most_par < most:
            most = request.most_par
            if most <= least + NARROW_PARS:
                least = 0
        return least, most

    def _is_good(self, circuit: Circuit) -> bool:
        """Whether it is fair, all can finish, no lap cheats, and its checkpoints are few enough."""
        columns, rows = self.request.size
        few = max(FEW_CHECKPOINTS, columns * rows // SQUARES_PER_CHECKPOINT)
        if self.fussy and len(circuit.track.checkpoints) > few:
            return False
        return (
            circuit.fair
            and circuit.race is not None
            and not circuit.has_short_cut
            and keeps_to_the_route(circuit)
        )

    def _proofs_along(self, centre: Curve) -> Iterator[Proof]:
        """Proofs for the same road with its start in different places, driven both ways round.

        Each straight gets one try before any gets a second, since they differ most.
        """
        grade = self.request.grade
        least_rate, most_rate = grading.aim(grade, self.request.width)
        second_tries = []
        for road in self._roads_along(centre):
            # From an early start on a long straight, most drivers crash at its end.
            early = grade == "hard" or (grade == "medium" and road.reach < LONG_REACH)
            if proof := self._proof(road, early):
                yield proof
                near_miss = least_rate / 2 <= proof.crash_rate <= most_rate + NEAR_MISS
                if near_miss and grade != "easy" and road.reach > SHORT_REACH:
                    second_tries.append((road, not early))
        for road, early in second_tries:
            if proof := self._proof(road, early):
                yield proof

    def _roads_along(self, centre: Curve) -> list[WalledRoad]:
        """The road for each start straight and each direction, in the order to try them."""
        request, chance = self.request, self.chance
        may_widen = self.fussy and request.is_plain and request.width < WIDE_ENOUGH
        widening = chance if may_widen and chance.share() < WIDE_PLACES else None
        found = list(roads(centre, request.size, request.width, request.players, widening))
        if self.fussy and not self.area.is_cramped:
            found = [road for road in found if not any(map(has_sliver, (road.outer, *road.holes)))]
        both_ways = []
        for road in found:
            both_ways += chance.shuffled([road, road.reversed()])
        # Cars get fastest on the longest straight when they come to it flying, not from the start.
        return chance.shuffled(both_ways) if request.grade == "medium" else both_ways

    def _proof(self, road: WalledRoad, early: bool) -> Proof | None:
        """The proof for a road with its lines and gates; None if they find no place."""
        request = self.request
        track = next(with_lines(road, request.players, early=early), None)
        if track is not None:
            track = fully_gated(track, road.centre, road.crossing, request.width)
        if track is None:
            return None
        if request.first_game and self.fussy and track.start.forward != TO_THE_RIGHT:
            return None  # The worked moves and the small pictures all go to the right.
        track = replace(track, name=self.name)
        return Proof(track, request.rules, request.players, regate=track.gated)
