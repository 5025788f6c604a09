"""Made-up circuits, in metres, whose chicanes and hairpins are far narrower than the road."""

import numpy as np
import pytest
import shapely
from promises import broken_by_road

from paperrace.circuits import curves
from paperrace.circuits.request import Request
from paperrace.formats.outlines import Outline
from paperrace.formats.outlines.lines import Projection
from paperrace.game.rules import CLASSIC
from paperrace.importers.loops.bends import evened, fidelity, find_bends
from paperrace.importers.loops.building import circuit_along
from paperrace.importers.loops.cleaning import sound_loop


def rounded(*corners):
    return curves.smooth(curves.resample(np.array(corners, dtype=complex), 2), 3)


BOX = rounded(0, 1000, 1000 + 700j, 700j)
BUS_STOP = rounded(0, 1000, 1000 + 700j, 560 + 700j, 540 + 665j, 480 + 665j, 460 + 700j, 700j)
HAIRPIN = rounded(0, 1000, 1000 + 700j, 520 + 700j, 520 + 560j, 490 + 560j, 490 + 700j, 700j)


def test_the_measure_counts_bends_with_their_sense():
    assert fidelity(BUS_STOP / 30, BUS_STOP / 30)[:2] == (7, 7)
    assert fidelity(BUS_STOP / 30, BOX / 30)[:2] == (7, 4)
    outward = np.where(BUS_STOP.imag > 660, BUS_STOP.conj() + 1400j, BUS_STOP)
    assert fidelity(BUS_STOP / 30, outward / 30).kept < 7
    assert fidelity(BOX / 30, BOX / 30 + 1 + 1j).distance == pytest.approx(1.2, abs=0.3)


@pytest.mark.parametrize(
    ("loop", "width", "depth"), [(BUS_STOP, 3, 3), (BUS_STOP, 5, 3), (HAIRPIN, 4, 6)], ids=range(3)
)
def test_small_bends_are_in_the_walls(loop, width, depth):
    request = Request((38, 34), width, 4, CLASSIC, "easy")
    circuit, placing = circuit_along(loop, request, "", upright=False)
    assert circuit.fair
    assert broken_by_road(circuit.track, width) == []
    ground = shapely.Polygon(circuit.track.outer)
    edge = shapely.points(ground.exterior.coords)
    dents = shapely.distance(edge, ground.convex_hull.exterior)
    assert dents.max() >= depth
    place = (505 + 650j) * placing.turn + placing.shift
    assert edge[dents.argmax()].distance(shapely.Point(place.real, place.imag)) < 5


def test_jitter_is_no_chicane():
    def found(points):
        return len(find_bends(evened(sound_loop(Outline(points, Projection()), "walk")[0])))

    field = curves.resample(BOX / 8, 3)
    jitter = np.random.default_rng(1).normal(size=(len(field), 2)) @ [1, 1j]
    assert (found(field + jitter), found(BUS_STOP)) == (4, 7)
