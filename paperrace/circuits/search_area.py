"""The part of the board that a search draws its centre lines in, and what it learns there."""

from bisect import bisect
from dataclasses import replace
from math import inf, radians

from paperrace.chance import Chance
from paperrace.circuits import curves
from paperrace.circuits.curves import Curve
from paperrace.circuits.request import GRASS, SHORTEST_START, Request
from paperrace.circuits.road import apron_length
from paperrace.circuits.shaping import centre_line
from paperrace.circuits.sketch import Sketch

FAMILY_ODDS = {
    "easy": ("fast", "fast", "serpentine", "serpentine", "twisting", "horseshoe"),
    "medium": ("fast", "serpentine", "serpentine", "twisting", "twisting", "horseshoe"),
    "hard": ("fast", "serpentine", "twisting", "twisting", "twisting", "horseshoe"),
}
# Long straights make any track hard, so the gentler grades do not fill the largest boards.
LONGEST_SIDE = {"easy": 46, "medium": 54, "hard": inf}
WEAK_SIDE = 23
MOST_CELLS = {"easy": 20, "medium": 25, "hard": 30}
# After so many tracks that were too easy, the start straight runs the length of the room; later
# the room is flattened too, which tightens the bends at its ends.
BOLD_AFTER, FLAT_AFTER = 3, 10
GROWN_BOLD_AFTER = 7
MOST_SOLID = 0.87  # the share of its convex hull that a lap with room for bays may fill
# Drivers crash only where they can get fast, so the harder grades need a longer run.
DASH = {"easy": 0.4, "medium": 0.85, "hard": 0.92}
MOST_STUNTED = 4  # attempts in which no plan would grow, before the families take over
DENT_AREAS = (4.5, 10, 23)  # the room, in square pitches, that one dent needs, and two, and three
MOST_SPARE = 3.5
LEAST_BAYS = (radians(55), radians(110), radians(110))
GROWN_BAYS = radians(70)
MANY_BAYS = (radians(130), radians(170), radians(200))


class SearchArea:
    """While a search is `fussy`, it turns down shapes that are merely sound."""

    def __init__(self, request: Request) -> None:
        self.request = request
        longest = LONGEST_SIDE[request.grade]
        if request.grade == "easy" and request.rules.choices == 5 and not request.crossing:
            longest = max(WEAK_SIDE, request.smallest[0] + 1)
        self._largest = [min(side, longest) for side in request.room]
        self.across, self.up = self._largest
        if request.rules.laps > 1 and (par := request.usual_pars[1]):
            # The way round the box is about the length of a plain lap.
            self.was_too_long(min(request.lap_length(par) / (1.9 * sum(self._largest)), 1))
        self._too_easy = self._stunted = 0

    @property
    def is_cramped(self) -> bool:
        return self._is_cramped(min(self.across, self.up) - self.request.extra)

    def gave_no_road(self) -> None:
        """It may have shrunk too far, so it takes back a little of the room that it gave up."""
        self.across = min(self.across + 0.25, self._largest[0])
        self.up = min(self.up + 0.25, self._largest[1])

    def was_too_easy(self) -> None:
        """The longer side takes back a little of any room that it gave up."""
        self._too_easy += 1
        if self.across >= self.up:
            self.across = min(self.across + 1, self._largest[0])
        else:
            self.up = min(self.up + 1, self._largest[1])

    def was_too_hard(self, fussy: bool) -> None:
        request = self.request
        # A wider road is a faster one, so it needs shorter straights to be as gentle.
        gentle = request.gentle_side - 2 * max(request.width - 5, 0) if fussy else 0
        longest = max(0.95 * max(self.across, self.up), gentle, request.smallest[0])
        self.across, self.up = min(self.across, longest), min(self.up, longest)

    def was_too_long(self, share: float) -> None:
        """Only `share` of the lap fits the time. The straights that a grade needs are kept."""
        along, across = self.request.smallest
        longer, shorter = sorted((self.across, self.up), reverse=True)
        least = (
            along
            if self.request.grade == "easy"
            else max(min(longer, self.request.gentle_side), along)
        )
        longer = max(longer * share, least)
        shorter = min(max(shorter * share, across), longer)
        self.across, self.up = (longer, shorter) if self.across >= self.up else (shorter, longer)

    def centre_line(self, chance: Chance, shortest: float, fussy: bool) -> Curve | None:
        """A centre line near the middle of the board, turned and mirrored at random."""
        request, bold = self.request, self._too_easy >= BOLD_AFTER
        upright = chance.share() < 0.5
        grown = fussy and request.is_plain and chance.share() < self._grown_share()
        if bold or grown or min(self.across, self.up) < request.smallest[0]:
            upright = self.up > self.across
        # Roads that all hug the edge of the board would be much alike.
        spare = [self._spare(side) * chance.share() for side in (self.across, self.up)]
        spare = spare if fussy and not (bold or grown) else [0, 0]
        across, up = self.across - spare[0], self.up - spare[1]
        middle = complex(*request.size) / 2 + complex(*(n * (chance.share() - 0.5) for n in spare))
        length, height = (up, across) if upright else (across, up)
        if self._too_easy >= FLAT_AFTER and not shortest:  # A flat room holds no long lap.
            height = chance.between(min(request.smallest[1] + 2, height), height)

        sketch = self._sketch(complex(length, height - request.extra), chance, fussy, grown)
        if sketch is None:
            return None
        if bold and (not grown or self._too_easy >= GROWN_BOLD_AFTER):
            longest = (length - sketch.pitch) * chance.between(0.75, 0.98)
            sketch = replace(sketch, start=max(sketch.start, longest), sweep=0.1)
        if (centre := centre_line(sketch, chance, shortest)) is None:
            self._stunted += grown
            return None
        hull = curves.as_ring(centre).convex_hull.area
        solid = curves.area(centre) > MOST_SOLID * hull
        if solid and not grown and sketch.bays > 0 and min(sketch.cells) > 2:
            return None
        centre += 1j * request.extra - complex(length, height) / 2
        centre = chance.pick((1, -1)) * (centre.conj() if chance.share() < 0.5 else centre)
        return centre * (1j if upright else 1) + middle

    def _grown_share(self) -> float:
        """A grid of few cells has few plans, but one of many fills a large board better."""
        area = self.across * self.up / (self.request.width + GRASS) ** 2
        if area < DENT_AREAS[0] or self._stunted >= MOST_STUNTED:
            return 0
        return 0.92 if area < DENT_AREAS[-1] else 0.5

    def _spare(self, side: float) -> float:
        """The squares that a side can give up without losing a lane."""
        lanes, left = divmod(side - self.request.extra, self.request.width + GRASS)
        return min(left, MOST_SPARE) if lanes >= 3 else 0

    def _is_cramped(self, side: float) -> bool:
        return side < 2 * (self.request.width + GRASS)

    def _sketch(self, box: complex, chance: Chance, fussy: bool, grown: bool) -> Sketch | None:
        request = self.request
        pitch = request.width + GRASS
        # On a cramped board, a thinner strip of grass is better than a lap with no bays.
        if self._is_cramped(min(box.real, box.imag)):
            lanes = (side / min(int(side / request.tightest), 2) for side in (box.real, box.imag))
            pitch = min(pitch, *(lane - 1e-6 for lane in lanes))
        columns, rows = int(box.real / pitch), int(box.imag / pitch)
        most = MOST_CELLS[request.grade] * chance.between(0.6, 1)
        if request.crossing and min(columns, rows) < 2:
            return None
        while columns * rows > most:
            if box.real / columns < box.imag / rows:
                columns -= 1
            else:
                rows -= 1
        start = apron_length(request.extra) if request.extra else 7
        # With many cells to use, one dent does not make a circuit of a box.
        bays = LEAST_BAYS if columns * rows < 12 or request.width > 4 else MANY_BAYS
        needs_bays = fussy and min(columns, rows) > 1 and columns * rows > 4 and request.is_plain
        area = box.real * box.imag / pitch**2
        return Sketch(
            box,
            pitch,
            (columns, rows),
            None if grown else chance.pick(FAMILY_ODDS[request.grade]),
            sweep=chance.between(0.2, 0.7),
            keep=1 if grown else chance.between(0.84, 0.92) + 0.06 * request.crossing,
            bays=max(chance.pick(bays) if needs_bays else -1, GROWN_BAYS if grown else -1),
            dents=bisect(DENT_AREAS, area * chance.between(1, 1.25)) if grown else 0,
            dash=DASH[request.grade],
            start=max(min(start, box.real - 2 * pitch), request.home, SHORTEST_START),
            at_bottom=request.extra > 0,
            arm=request.crossing * (0.7 if fussy and min(columns, rows) > 2 else 0.49),
        )
