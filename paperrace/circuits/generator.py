"""Random circuits: sketch, build, grade and prove, until one keeps every promise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import inf, radians

from paperrace.circuits import curves, grading
from paperrace.circuits.chance import Chance
from paperrace.circuits.curves import Curve
from paperrace.circuits.proof import Circuit, greatest_par, prove, spread
from paperrace.circuits.request import GRASS, SHORTEST_START, Request
from paperrace.circuits.road import apron_length, roads, with_lines
from paperrace.circuits.shaping import Sketch, centre_line
from paperrace.circuits.walls import has_sliver
from paperrace.engine.masks import ClassicMasks
from paperrace.engine.rules import Classic
from paperrace.engine.solver import Solver
from paperrace.engine.track import Track

MOST_ATTEMPTS = 80
FUSSY = 35  # after this many attempts a plain shape is better than none
FAMILY_ODDS = {
    "easy": ("fast", "fast", "serpentine", "serpentine", "twisting", "horseshoe"),
    "medium": ("fast", "serpentine", "serpentine", "twisting", "twisting", "horseshoe"),
    "hard": ("fast", "serpentine", "twisting", "twisting", "twisting", "horseshoe"),
}
# Long straights make any track hard, so the gentler grades do not fill the largest boards.
LONGEST_SIDE = {"easy": 46, "medium": 54, "hard": inf}
GENTLE_SIDE = 33
MOST_CELLS = {"easy": 20, "medium": 25, "hard": 30}
# On a board like the default one, these pars make a game of 10 to 15 minutes for four.
LESSON_PARS = {"easy": (0, 42), "medium": (30, 45), "hard": (30, 50)}
USUAL_SIDES = range(28, 40)
SQUARES_PER_MOVE = 3.3
BOLD_AFTER = 3  # tracks that were too easy; then the start straight runs the length of the board
FLAT_AFTER = 10
MOST_SOLID = 0.87  # the share of its convex hull that a lap with room for bays may fill
MOST_SPARE = 3.5
FEW_CHECKPOINTS = 6
SQUARES_PER_CHECKPOINT = 280  # so that a board larger than any on A4 may have more
LEAST_BAYS = (radians(55), radians(110), radians(110))
MANY_BAYS = (radians(130), radians(170), radians(200))


def generate(
    request: Request, seed: str, name: str = "", attempts: int = MOST_ATTEMPTS
) -> Circuit | None:
    """A proven circuit with equal par and a race for all; None if the attempts run out."""
    if not (request.has_room() and request.has_time()):
        return None
    search = _Search(request, name, *request.room)
    search.narrow(LONGEST_SIDE[request.grade])
    for attempt in range(attempts):
        if circuit := search.attempt(Chance(seed, request.grade, attempt), fussy=attempt < FUSSY):
            return circuit
    return None


@dataclass
class _Search:
    """The attempts for one circuit. The room shrinks when laps come out too long or too hard."""

    request: Request
    name: str
    across: float
    up: float
    too_easy: int = 0  # attempts so far

    def attempt(self, chance: Chance, *, fussy: bool) -> Circuit | None:
        request = self.request
        least, most = self._pars(fussy)
        if (centre := self._centre_line(chance, least, fussy)) is None:
            return None
        low, high = grading.AIMS[request.grade]
        rates = []
        for track, masks, rate in self._graded(centre, chance, fussy):
            rates.append(rate)
            if not low <= rate <= high:
                continue
            classic = Solver(Classic(track), masks)
            par = greatest_par(classic)
            if request.most_par is not None and par > request.most_par:
                self._shorten(request.most_par / par)
            if not least <= par <= most:
                return None
            if spread(classic.pars, request.players) == 0:
                circuit = prove(classic, request.rules, request.players, rate)
                if circuit and self._is_good(circuit, fussy) and max(circuit.pars) <= most:
                    return circuit
        self.too_easy += bool(rates) and max(rates) < low
        if rates and min(rates) > high:
            # A wider road is a faster one, so it needs shorter straights to be as gentle.
            gentle = GENTLE_SIDE - 2 * max(request.width - 5, 0) if fussy else request.smallest[0]
            self.narrow(max(0.95 * max(self.across, self.up), gentle, request.smallest[0]))
        return None

    def _is_good(self, circuit: Circuit, fussy: bool) -> bool:
        columns, rows = self.request.size
        gates = max(FEW_CHECKPOINTS, columns * rows // SQUARES_PER_CHECKPOINT) if fussy else inf
        sound = circuit.fair and circuit.race is not None and not circuit.has_short_cut
        return sound and len(circuit.track.checkpoints) <= gates

    def narrow(self, longest: float) -> None:
        self.across, self.up = min(self.across, longest), min(self.up, longest)

    def _shorten(self, share: float) -> None:
        """Take room from the shorter side first, to keep the straights that a grade needs."""
        along, across = self.request.smallest
        longer, shorter = sorted((self.across, self.up), reverse=True)
        if self.request.grade == "easy" or longer > GENTLE_SIDE:
            longer = max(longer * share, along)
        shorter = min(max(shorter * share, across), longer)
        self.across, self.up = (longer, shorter) if self.across >= self.up else (shorter, longer)

    def _pars(self, fussy: bool) -> tuple[float, float]:
        request = self.request
        usual = fussy and request.width == 5 and all(side in USUAL_SIDES for side in request.size)
        least, most = LESSON_PARS[request.grade] if usual else (0, inf)
        if request.most_par is not None and request.most_par < most:
            return (least if request.most_par > least + 8 else 0), request.most_par
        return least, most

    def _centre_line(self, chance: Chance, least_par: float, fussy: bool) -> Curve | None:
        """A centre line in the middle of the board, turned and mirrored at random."""
        request = self.request
        along = request.smallest[0]
        upright = chance.share() < 0.5
        bold = self.too_easy >= BOLD_AFTER
        if bold or min(self.across, self.up) < along:
            upright = self.up > self.across
        # Roads that all hug the edge of the board would be much alike.
        spare = [
            self._spare(side, chance) * (fussy and not bold) for side in (self.across, self.up)
        ]
        across, up = self.across - spare[0], self.up - spare[1]
        middle = complex(*request.size) / 2 + complex(*(n * (chance.share() - 0.5) for n in spare))
        box = complex(up, across) if upright else complex(across, up)
        if self.too_easy >= FLAT_AFTER:
            # A flatter room makes tighter bends at the ends of the straights.
            box = complex(
                box.real, chance.between(min(request.smallest[1] + 2, box.imag), box.imag)
            )
        sketch = self._sketch(box - 1j * request.extra, chance, fussy)
        if bold:
            longest = (box.real - sketch.pitch) * chance.between(0.75, 0.98)
            sketch = replace(sketch, start=max(sketch.start, longest), sweep=0.1)
        centre = centre_line(sketch, chance, least_par * SQUARES_PER_MOVE)
        if centre is None:
            return None
        hull = curves.as_ring(centre).convex_hull.area
        if fussy and min(sketch.cells) > 2 and curves.area(centre) > MOST_SOLID * hull:
            return None
        centre += 1j * request.extra - box / 2
        centre = chance.pick((1, -1)) * (centre.conj() if chance.share() < 0.5 else centre)
        return centre * (1j if upright else 1) + middle

    def _spare(self, side: float, chance: Chance) -> float:
        """Some squares that a side of the room can give up without losing a lane."""
        pitch = self.request.width + GRASS
        lanes, left = divmod(side - self.request.extra, pitch)
        return chance.share() * min(left, MOST_SPARE) if lanes >= 3 else 0

    def _sketch(self, room: complex, chance: Chance, fussy: bool) -> Sketch:
        request = self.request
        pitch = request.width + GRASS
        # On a cramped board, a thinner strip of grass is better than a lap with no bays.
        if self._cramped(room):
            lanes = (side / min(int(side / request.tightest), 2) for side in (room.real, room.imag))
            pitch = min(pitch, *(lane - 1e-6 for lane in lanes))
        columns, rows = int(room.real / pitch), int(room.imag / pitch)
        most = MOST_CELLS[request.grade] * chance.between(0.6, 1)
        while columns * rows > most:
            if room.real / columns < room.imag / rows:
                columns -= 1
            else:
                rows -= 1
        start = apron_length(request.extra) if request.extra else 7
        # With many cells to use, one dent does not make a circuit of a box.
        bays = LEAST_BAYS if columns * rows < 12 or request.width > 4 else MANY_BAYS
        return Sketch(
            room,
            pitch,
            (columns, rows),
            chance.pick(FAMILY_ODDS[request.grade]),
            sweep=chance.between(0.2, 0.7),
            keep=chance.between(0.84, 0.92),
            bays=chance.pick(bays)
            if fussy and min(columns, rows) > 1 and columns * rows > 4
            else -1,
            start=max(min(start, room.real - 2 * pitch), request.home, SHORTEST_START),
            at_bottom=request.extra > 0,
        )

    def _cramped(self, room: complex) -> bool:
        return min(room.real, room.imag) < 2 * (self.request.width + GRASS)

    def _graded(
        self, centre: Curve, chance: Chance, fussy: bool
    ) -> Iterator[tuple[Track, ClassicMasks, float]]:
        """The same road with its start in different places, driven both ways round."""
        request = self.request
        roomy = not self._cramped(complex(self.across, self.up) - request.extra * (1 + 1j))
        low, high = grading.AIMS[request.grade]
        for road in islice(roads(centre, request.size, request.width, request.players), 2):
            close = False
            if fussy and roomy and (has_sliver(road.outer) or has_sliver(road.hole)):
                return
            for way in chance.shuffled([road, road.reversed()]):
                # An early start is the harder one, so the other is tried only if it might help.
                for early in (True, False) if low else (False,):
                    if not (track := next(with_lines(way, request.players, early=early), None)):
                        break
                    track = replace(track, name=self.name)
                    masks = ClassicMasks(Classic(track))
                    rate = grading.crash_rate(track, masks)
                    yield track, masks, rate
                    close |= low / 2 <= rate <= high + 0.2
                    if rate <= high or road.reach < 6:
                        break
            if not close:
                return
