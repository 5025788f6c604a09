"""The road along a loop that was drawn on screen."""

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats, Indices
from paperrace.circuits.road import BORDER, FINISH_GAP, SPACING
from paperrace.importers.design import MOST_MARKED, Design, Flaw
from paperrace.messages import Message

HALF_STRIP = 0.7  # half of the grass that parts two stretches
NEAREST = 1.9  # from the loop to the middle of that strip
LEAST_GRASS = 3  # square squares; less is paved over
TAPER = 3  # squares along the road for each that a wall of a wide start comes in by


class SketchRoad:
    """A road along a loop. It keeps to the board, and narrows where two stretches would meet."""

    def __init__(self, loop: Curve, size: tuple[int, int], width: int) -> None:
        self.size = size
        self.width = width
        self.loop = curves.resample(self._kept_on_board(loop, BORDER + width / 2), SPACING)
        crossings = [] if curves.as_ring(self.loop).is_simple else curves.crossings(self.loop)
        real = []
        for first, second in dict(crossings).items():
            lobes = np.split(np.roll(self.loop, -first), [second - first])
            # A tiny curl lies hidden under the road.
            if all(abs(curves.area(lobe)) > LEAST_GRASS for lobe in lobes):
                real.append(first)
        self.crossings = self.loop[real]

    def design(
        self,
        start: complex | None,
        oil: tuple[complex, ...],
        wide: tuple[complex, float] | None = None,
    ) -> Design:
        """The design with this start and oil, or the flaws that prevent one.

        `wide` is a place on the road, and how wide it must be there.
        """
        loop, crossings = self.loop, self.crossings
        if len(crossings) > 1:
            return self._flawed(crossings[:MOST_MARKED], Message("sketch.tangled"))
        half_widths = np.full(len(loop), self.width / 2)
        if wide:
            place, wanted_width = wide
            past_lines = self._way_round_from(curves.nearest(loop, place)) - FINISH_GAP - 1
            tapered = wanted_width / 2 - np.maximum(past_lines, 0) / TAPER
            half_widths = np.maximum(half_widths, tapered)
        wider = half_widths > self.width / 2
        middles = self._kept_on_board(loop, half_widths + BORDER)
        apron = shapely.buffer(shapely.points(curves.as_pairs(middles[wider])), half_widths[wider])
        paved = shapely.union_all([curves.as_ring(loop).buffer(self.width / 2), *apron])
        squeezes, room = self._squeezes(middles, half_widths)
        strips = shapely.MultiPoint(curves.as_pairs(squeezes[room >= NEAREST])).buffer(HALF_STRIP)
        road = max(shapely.get_parts(paved.difference(strips)), key=lambda part: part.area)
        infields = [ring for ring in road.interiors if shapely.Polygon(ring).area > LEAST_GRASS]
        if len(infields) > 1 + len(crossings) and len(squeezes):
            return self._flawed(squeezes[[room.argmin()]], Message("sketch.close"))
        if len(infields) <= len(crossings):
            places = crossings if len(crossings) else loop.mean(keepdims=True)
            return self._flawed(places, Message("sketch.small"))
        # Far from a crossing, an arrow can mean only one stretch.
        arrow = int(np.abs(loop - crossings[0]).argmax()) if len(crossings) else 0
        heading = complex(curves.headings(loop)[arrow])
        road = shapely.Polygon(road.exterior, infields)
        return Design(self.size, road, start, heading, complex(loop[arrow]), oil)

    def _flawed(self, places: Curve, advice: Message) -> Design:
        """A design with no road, and the same advice at each place."""
        flaws = tuple(Flaw(place, advice) for place in places.tolist())
        return Design(self.size, None, flaws=flaws)

    def _kept_on_board(self, points: Curve, margin: float | Floats) -> Curve:
        """The points, moved in to at least `margin` from the edge of the board."""
        columns, rows = self.size
        x = np.clip(points.real, margin, columns - margin)
        y = np.clip(points.imag, margin, rows - margin)
        return np.asarray(x + 1j * y)

    def _way_round_from(self, origin: int | Indices) -> Floats:
        """How far each point of the loop is from `origin`, the shorter way round."""
        steps = np.abs(np.arange(len(self.loop)) - origin)
        return np.asarray(SPACING * np.minimum(steps, len(self.loop) - steps), np.float64)

    def _squeezes(self, loop: Curve, half_widths: Floats) -> tuple[Curve, Floats]:
        """The places halfway between two stretches that leave too little grass, and how far off.

        Each is the middle of the largest circle that touches the loop at a point and holds none.
        """
        places, rooms = [], []
        chords = loop - loop[:, None]
        for side in (1j * curves.headings(loop), -1j * curves.headings(loop)):
            # The circles that touch the loop on this side of each point, and pass through another.
            rise = (chords * side.conj()[:, None]).real
            radii = np.where(rise > 1e-6, np.abs(chords) ** 2 / np.maximum(2 * rise, 1e-6), 1e6)
            room, opposite = radii.min(axis=1), radii.argmin(axis=1)
            tight = room < np.maximum(half_widths, half_widths[opposite]) + HALF_STRIP
            # The arms of a crossing are meant to meet, and so are those of a corner.
            for stretch in curves.runs(tight):
                points = stretch.indices(len(loop))
                if (np.abs(loop[points, None] - self.crossings) < 1).any():
                    tight[points] = False
            tight &= self._way_round_from(opposite) > self.width + 2
            places.append((loop + side * room)[tight])
            rooms.append(room[tight])
        return np.concatenate(places), np.concatenate(rooms)
