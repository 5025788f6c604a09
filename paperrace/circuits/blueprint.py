"""What one attempt at a centre line aims at."""

from dataclasses import dataclass

from paperrace.chance import Chance
from paperrace.circuits.belt import SHORTEST_STRAIGHT, TOLERANCE, Belt
from paperrace.circuits.slopes import nearest_heading

# The radii that bends would like, against the tightest.
WIDE_BENDS = (1.6, 3)
TIGHT_BENDS = (1.15, 1.4)


@dataclass(frozen=True)
class Blueprint:
    """The room for a centre line, and the kind of shape that it should have."""

    room: complex  # The line stays in the box from 0 to this corner.
    pitch: float  # the least distance between two of its stretches
    cells: tuple[int, int]  # the columns and rows of a family's plan
    family: str | None  # None for a plan that is grown on no grid
    wide_share: float  # the share of bends that would like to be wide
    kept_share: float  # the share of the plan's length to keep
    least_counter_turn: float  # the angle to turn against the way of the lap
    least_dents: int  # the separate places in which to do so
    dash_share: float  # the share of the room's length along which a grown plan lets cars get fast
    start_length: float  # of the start straight
    start_at_bottom: bool  # where there is room to widen it
    least_arm: float  # the straight on each side of a crossing, in pitches; 0 for no crossing

    @property
    def crossed(self) -> bool:
        return self.least_arm > 0

    def pick_wish(self, chance: Chance) -> float:
        """A random radius for a new bend to aim at."""
        low, high = WIDE_BENDS if chance.share() < self.wide_share else TIGHT_BENDS
        return self.pitch / 2 * chance.between(low, high)

    def has_bays(self, belt: Belt) -> bool:
        """Whether the belt turns against the way of the lap far enough, and often enough."""
        return belt.counter_turn >= self.least_counter_turn and belt.dents >= self.least_dents

    def spare_room(self, belt: Belt) -> float | None:
        """The sum of the room that a belt leaves on its four sides, or None if it does not fit.

        To fit, it must stay in the room, have a start straight, and take only allowed slopes.
        """
        has_start = False
        for pulley, (heading, length) in zip(belt.pulleys, belt.straights, strict=True):
            if abs(heading.real * heading.imag) < 1e-6:  # along a grid line
                if length >= self.start_length and not has_start:
                    at_bottom = heading.real > 0.5 and pulley.point(heading).imag < 0.5
                    has_start = at_bottom or not self.start_at_bottom
            elif length >= SHORTEST_STRAIGHT and abs(nearest_heading(heading) - heading) > 1e-6:
                return None
        if not has_start:
            return None
        low, high = belt.box()
        gaps = (low.real, low.imag, self.room.real - high.real, self.room.imag - high.imag)
        return sum(gaps) if min(gaps) >= -TOLERANCE else None
