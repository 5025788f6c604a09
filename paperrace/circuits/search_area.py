"""The part of the board that a search draws its centre lines in, and what it learns there."""

from bisect import bisect
from dataclasses import replace
from math import inf, radians

from paperrace.chance import Chance
from paperrace.circuits import curves
from paperrace.circuits.blueprint import Blueprint
from paperrace.circuits.curves import Curve
from paperrace.circuits.request import GRASS, SHORTEST_START, Request
from paperrace.circuits.road import apron_length
from paperrace.circuits.shaping import shape_centre_line

FAMILY_ODDS = {
    "easy": ("fast", "fast", "serpentine", "serpentine", "twisting", "horseshoe"),
    "medium": ("fast", "serpentine", "serpentine", "twisting", "twisting", "horseshoe"),
    "hard": ("fast", "serpentine", "twisting", "twisting", "twisting", "horseshoe"),
}
# Long straights make any track hard, so the gentler grades do not fill the largest boards.
LONGEST_SIDE = {"easy": 46, "medium": 54, "hard": inf}
LONGEST_WITH_WEAK_BRAKES = 23  # for an easy track with five choices
USUAL_WIDTH = 5
LAP_TO_SIDES = 1.9  # the length of a plain lap, against the length plus the height of its box
REGROWTH = 0.25  # squares that each side takes back when no road fits
SHRINKAGE = 0.95  # what is left of the longer side after a track that was too hard
MOST_CELLS = {"easy": 20, "medium": 25, "hard": 30}
MANY_CELLS = 12
# After so many tracks that were too easy, the start straight runs the length of the room; later
# the room is flattened too, which tightens the bends at its ends.
BOLD_AFTER = 3
GROWN_BOLD_AFTER = 7
FLAT_AFTER = 10
MOST_SOLID = 0.87  # the share of its convex hull that a lap with room for bays may fill
# Drivers crash only where they can get fast, so the harder grades need a longer dash.
DASH_SHARES = {"easy": 0.4, "medium": 0.85, "hard": 0.92}
USUAL_START = 7  # squares of start straight
MOST_STUNTED = 4  # attempts in which no plan would grow, before the families take over
DENT_AREAS = (4.5, 10, 23)  # the room, in square pitches, that one dent needs, and two, and three
MOST_SPARE = 3.5  # squares by which a box may be smaller than the area
# The least angles to turn against the way of the lap, of which one is picked.
FEW_BAYS = (radians(55), radians(110), radians(110))
MANY_BAYS = (radians(130), radians(170), radians(200))
GROWN_BAYS = radians(70)
# The least straight on each side of a crossing, in pitches.
LONG_ARM = 0.7
SHORT_ARM = 0.49


class SearchArea:
    """A box of `across` by `up` squares, which shrinks and grows with what the attempts tell it.

    While a search is `fussy`, it turns down shapes that are merely sound.
    """

    def __init__(self, request: Request) -> None:
        self.request = request
        longest = LONGEST_SIDE[request.grade]
        if request.grade == "easy" and request.rules.choices == 5 and not request.crossing:
            least_length, _ = request.smallest
            longest = max(LONGEST_WITH_WEAK_BRAKES, least_length + 1)
        self._most_across, self._most_up = (min(side, longest) for side in request.room)
        self.across, self.up = self._most_across, self._most_up
        _, most_par = request.usual_pars
        if request.rules.laps > 1 and most_par > 0:
            plain_lap = LAP_TO_SIDES * (self.across + self.up)
            self.was_too_long(min(request.lap_length(most_par) / plain_lap, 1))
        self._times_too_easy = 0
        self._times_stunted = 0

    @property
    def is_cramped(self) -> bool:
        """Whether the box is too low for a lap with bays and the usual strip of grass."""
        return self._has_under_two_lanes(min(self.across, self.up) - self.request.extra)

    @property
    def _usual_pitch(self) -> float:
        """The width of a lane: the road, and the grass beside it."""
        return self.request.width + GRASS

    def _has_under_two_lanes(self, side: float) -> bool:
        return side < 2 * self._usual_pitch

    def gave_no_road(self) -> None:
        """Take back a little of the room that was given up, since it may have been too much."""
        self.across = min(self.across + REGROWTH, self._most_across)
        self.up = min(self.up + REGROWTH, self._most_up)

    def was_too_easy(self) -> None:
        """Let the longer side take back a square of any room that it gave up."""
        self._times_too_easy += 1
        if self.across >= self.up:
            self.across = min(self.across + 1, self._most_across)
        else:
            self.up = min(self.up + 1, self._most_up)

    def was_too_hard(self, fussy: bool) -> None:
        """Shorten the longer side a little, and with it the straights."""
        request = self.request
        least_length, _ = request.smallest
        if fussy:
            # A wider road is a faster one, so it needs shorter straights to be as gentle.
            gentle = request.gentle_side - 2 * max(request.width - USUAL_WIDTH, 0)
            least_length = max(least_length, gentle)
        longest = max(SHRINKAGE * max(self.across, self.up), least_length)
        self.across = min(self.across, longest)
        self.up = min(self.up, longest)

    def was_too_long(self, share: float) -> None:
        """Shrink to the share of the lap that fits the time, but keep the grade's straights."""
        least_length, least_height = self.request.smallest
        shorter, longer = sorted((self.across, self.up))
        if self.request.grade != "easy":
            least_length = max(min(longer, self.request.gentle_side), least_length)
        longer = max(longer * share, least_length)
        shorter = min(max(shorter * share, least_height), longer)
        self.across, self.up = (longer, shorter) if self.across >= self.up else (shorter, longer)

    def centre_line(self, chance: Chance, shortest: float, fussy: bool) -> Curve | None:
        """A centre line near the middle of the board, turned and mirrored at random.

        It is at least `shortest` squares long. None if this attempt found no such line.
        """
        request = self.request
        least_length, least_height = request.smallest
        bold = self._times_too_easy >= BOLD_AFTER
        upright = chance.share() < 0.5  # whether the start straight runs up the board
        grown = fussy and request.is_plain and chance.share() < self._grown_share()
        if bold or grown or min(self.across, self.up) < least_length:
            upright = self.up > self.across
        # Roads that all hug the edge of the board would be much alike.
        spare_across = self._spare(self.across) * chance.share()
        spare_up = self._spare(self.up) * chance.share()
        if bold or grown or not fussy:
            spare_across = spare_up = 0
        across, up = self.across - spare_across, self.up - spare_up
        shift = complex(spare_across * (chance.share() - 0.5), spare_up * (chance.share() - 0.5))
        length, height = (up, across) if upright else (across, up)
        if self._times_too_easy >= FLAT_AFTER and shortest == 0:  # A flat room holds no long lap.
            height = chance.between(min(least_height + 2, height), height)

        blueprint = self._blueprint(complex(length, height - request.extra), chance, fussy, grown)
        if blueprint is None:
            return None
        if self._times_too_easy >= (GROWN_BOLD_AFTER if grown else BOLD_AFTER):
            blueprint = _with_long_start(blueprint, chance)
        centre = shape_centre_line(blueprint, chance, shortest)
        if centre is None:
            if grown:
                self._times_stunted += 1
            return None
        if not grown and _is_needlessly_solid(centre, blueprint):
            return None
        centre += 1j * request.extra - complex(length, height) / 2
        half_turn = chance.pick((1, -1))
        if chance.share() < 0.5:
            centre = centre.conj()  # mirrored
        quarter_turn = 1j if upright else 1
        middle = complex(*request.size) / 2 + shift
        return half_turn * centre * quarter_turn + middle

    def _grown_share(self) -> float:
        """The share of plans to grow, and not to take from a family.

        A grid of few cells has few plans, but one of many fills a large board better.
        """
        area = self.across * self.up / self._usual_pitch**2
        if area < DENT_AREAS[0] or self._times_stunted >= MOST_STUNTED:
            return 0
        return 0.92 if area < DENT_AREAS[-1] else 0.5

    def _spare(self, side: float) -> float:
        """The squares that a side can give up without losing a lane."""
        lanes, left_over = divmod(side - self.request.extra, self._usual_pitch)
        return min(left_over, MOST_SPARE) if lanes >= 3 else 0

    def _pitch_in(self, box: complex) -> float:
        """The distance to keep between the stretches of a centre line in this box."""
        pitch = self._usual_pitch
        # On a cramped board, a thinner strip of grass is better than a lap with no bays.
        if self._has_under_two_lanes(min(box.real, box.imag)):
            for side in (box.real, box.imag):
                lanes = min(int(side / self.request.tightest), 2)
                pitch = min(pitch, side / lanes - 1e-6)
        return pitch

    def _blueprint(
        self, box: complex, chance: Chance, fussy: bool, grown: bool
    ) -> Blueprint | None:
        """Random aims for a centre line in a box; None if a crossing has no room in it."""
        request = self.request
        pitch = self._pitch_in(box)
        columns, rows = int(box.real / pitch), int(box.imag / pitch)
        most_cells = MOST_CELLS[request.grade] * chance.between(0.6, 1)
        if request.crossing and min(columns, rows) < 2:
            return None
        while columns * rows > most_cells:
            if box.real / columns < box.imag / rows:
                columns -= 1
            else:
                rows -= 1

        family = None if grown else chance.pick(FAMILY_ODDS[request.grade])
        wide_share = chance.between(0.2, 0.7)
        kept_share = 1 if grown else chance.between(0.84, 0.92)
        least_arm = 0.0
        if request.crossing:
            kept_share += 0.06
            least_arm = LONG_ARM if fussy and min(columns, rows) > 2 else SHORT_ARM
        counter_turn = -inf
        if fussy and request.is_plain and min(columns, rows) > 1 and columns * rows > 4:
            # With many cells to use, one dent does not make a circuit of a box.
            roomy = columns * rows >= MANY_CELLS and request.width < USUAL_WIDTH
            counter_turn = chance.pick(MANY_BAYS if roomy else FEW_BAYS)
        dents = 0
        if grown:
            counter_turn = max(counter_turn, GROWN_BAYS)
            area = box.real * box.imag / pitch**2
            dents = bisect(DENT_AREAS, area * chance.between(1, 1.25))
        wanted_start = apron_length(request.extra) if request.extra else USUAL_START
        return Blueprint(
            room=box,
            pitch=pitch,
            cells=(columns, rows),
            family=family,
            wide_share=wide_share,
            kept_share=kept_share,
            least_counter_turn=counter_turn,
            least_dents=dents,
            dash_share=DASH_SHARES[request.grade],
            start_length=max(min(wanted_start, box.real - 2 * pitch), request.home, SHORTEST_START),
            start_at_bottom=request.extra > 0,
            least_arm=least_arm,
        )


def _with_long_start(blueprint: Blueprint, chance: Chance) -> Blueprint:
    """A harder blueprint: its start straight runs most of the room, and few bends are wide."""
    length = (blueprint.room.real - blueprint.pitch) * chance.between(0.75, 0.98)
    return replace(blueprint, start_length=max(blueprint.start_length, length), wide_share=0.1)


def _is_needlessly_solid(centre: Curve, blueprint: Blueprint) -> bool:
    """Whether a lap is nearly convex, though it should have bays and has the room for them."""
    if blueprint.least_counter_turn <= 0 or min(blueprint.cells) <= 2:
        return False
    return bool(curves.area(centre) > MOST_SOLID * curves.as_ring(centre).convex_hull.area)
