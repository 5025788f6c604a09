"""What one attempt at a centre line aims at."""

from dataclasses import dataclass

from paperrace.chance import Chance
from paperrace.circuits.belt import SHORTEST_STRAIGHT, Belt
from paperrace.circuits.slopes import nearest_heading


@dataclass(frozen=True)
class Sketch:
    """The centre line stays in the box from 0 to `room`, and its stretches keep `pitch` apart."""

    room: complex
    pitch: float
    cells: tuple[int, int]  # the columns and rows of a family's plan
    family: str | None  # None for a plan that is grown on no grid
    sweep: float  # the share of bends that would like to be wide
    keep: float  # the share of the plan's length to keep
    bays: float  # the least angle to turn against the way of the lap
    dents: int  # the fewest separate places in which to do so
    dash: float  # the share of the room's length along which a grown plan lets cars get fast
    start: float  # the length of the start straight
    at_bottom: bool  # whether it must run along the bottom, where there is room to widen it
    arm: float  # the least straight on each side of a crossing, in pitches; 0 for no crossing

    def wish(self, chance: Chance) -> float:
        """The radius that a new bend would like."""
        wide = chance.share() < self.sweep
        return self.pitch / 2 * (chance.between(1.6, 3) if wide else chance.between(1.15, 1.4))

    def has_bays(self, belt: Belt) -> bool:
        return belt.counter_turn >= self.bays and belt.dents >= self.dents

    def gaps(self, belt: Belt) -> float | None:
        """The room left on all four sides; None without room, a start straight or clear slopes."""
        has_start = False
        for pulley, (heading, length) in zip(belt.pulleys, belt.straights, strict=True):
            if abs(heading.real * heading.imag) < 1e-6:
                if length >= self.start and not has_start:
                    has_start = not self.at_bottom or (
                        heading.real > 0.5 and pulley.point(heading).imag < 0.5
                    )
            elif length >= SHORTEST_STRAIGHT and abs(nearest_heading(heading) - heading) > 1e-6:
                return None
        if not has_start:
            return None
        low, high = belt.box()
        gaps = (low.real, low.imag, self.room.real - high.real, self.room.imag - high.imag)
        return sum(gaps) if min(gaps) >= -0.01 else None
