"""The road along a loop that was drawn on screen."""

import numpy as np
import shapely

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats, Indices
from paperrace.circuits.road import BORDER, FINISH_GAP, SPACING
from paperrace.importers.design import Design, Flaw
from paperrace.messages import Message

GRASS = 0.7  # half of the strip that parts two stretches
NEAREST = 1.9  # from the loop to the middle of that strip
SPECK = 3  # square squares; less grass is paved over
TAPER = 3  # squares along the road for each that a wall of a wide start comes in by


class SketchRoad:
    """It keeps to the board, and narrows where two stretches would run into each other."""

    def __init__(self, loop: Curve, size: tuple[int, int], width: int) -> None:
        self.size, self.width = size, width
        self.loop = curves.resample(self._on_board(loop, BORDER + width / 2), SPACING)
        met = [] if curves.as_ring(self.loop).is_simple else curves.crossings(self.loop)
        # A tiny curl lies hidden under the road.
        lobes = {a: np.split(np.roll(self.loop, -a), [b - a]) for a, b in met}
        real = [a for a, own in lobes.items() if min(map(abs, map(curves.area, own))) > SPECK]
        self.crossings = self.loop[real]

    def design(
        self,
        start: complex | None,
        oil: tuple[complex, ...],
        wide: tuple[complex, float] | None = None,
    ) -> Design:
        """`wide` is a place on the road, and how wide it must be there."""
        loop, crossings = self.loop, self.crossings
        if len(crossings) > 1:
            return self._flawed(crossings[:5], Message("sketch.tangled"))
        reach = np.full(len(loop), self.width / 2)
        if wide:
            beyond = self._along(int(np.abs(loop - wide[0]).argmin())) - FINISH_GAP - 1
            reach = np.maximum(reach, wide[1] / 2 - np.maximum(beyond, 0) / TAPER)
        wider = reach > self.width / 2
        middles = self._on_board(loop, reach + BORDER)
        apron = shapely.buffer(shapely.points(curves.as_pairs(middles[wider])), reach[wider])
        paved = shapely.union_all([curves.as_ring(loop).buffer(self.width / 2), *apron])
        between, room = self._between(middles, reach)
        strips = shapely.MultiPoint(curves.as_pairs(between[room >= NEAREST])).buffer(GRASS)
        road = max(shapely.get_parts(paved.difference(strips)), key=lambda part: part.area)
        fields = [ring for ring in road.interiors if shapely.Polygon(ring).area > SPECK]
        if len(fields) > 1 + len(crossings) and len(room):
            return self._flawed(between[[room.argmin()]], Message("sketch.close"))
        if len(fields) <= len(crossings):
            place = crossings if len(crossings) else loop.mean(keepdims=True)
            return self._flawed(place, Message("sketch.small"))
        # Far from a crossing, an arrow can mean only one stretch.
        arrow = int(np.abs(loop - crossings[0]).argmax()) if len(crossings) else 0
        heading = complex(curves.headings(loop)[arrow])
        road = shapely.Polygon(road.exterior, fields)
        return Design(self.size, road, start, heading, complex(loop[arrow]), oil)

    def _flawed(self, places: Curve, advice: Message) -> Design:
        return Design(self.size, None, flaws=tuple(Flaw(own, advice) for own in places.tolist()))

    def _on_board(self, points: Curve, edge: float | Floats) -> Curve:
        across = np.clip(points.real, edge, self.size[0] - edge)
        return np.asarray(across + 1j * np.clip(points.imag, edge, self.size[1] - edge))

    def _along(self, origin: int | Indices) -> Floats:
        """How far each point of the loop is from `origin`, the shorter way round."""
        steps = np.abs(np.arange(len(self.loop)) - origin)
        return np.asarray(SPACING * np.minimum(steps, len(self.loop) - steps), np.float64)

    def _between(self, loop: Curve, reach: Floats) -> tuple[Curve, Floats]:
        """The places halfway between two stretches that leave too little grass, and how far off.

        Each is the middle of the largest circle that touches the loop at a point and holds none.
        """
        places, rooms = [], []
        chords = loop - loop[:, None]
        for side in (1j * curves.headings(loop), -1j * curves.headings(loop)):
            rise = (chords * side.conj()[:, None]).real
            radii = np.where(rise > 1e-6, np.abs(chords) ** 2 / np.maximum(2 * rise, 1e-6), 1e6)
            room, other = radii.min(axis=1), radii.argmin(axis=1)
            tight = room < np.maximum(reach, reach[other]) + GRASS
            for run in curves.runs(tight):
                own = run.indices(len(loop))
                # The arms of a crossing are meant to meet.
                tight[own] = not (np.abs(loop[own, None] - self.crossings) < 1).any()
            tight &= self._along(other) > self.width + 2  # and so are those of a corner
            places.append((loop + side * room)[tight])
            rooms.append(room[tight])
        return np.concatenate(places), np.concatenate(rooms)
