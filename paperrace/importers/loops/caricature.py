"""A loop with its small bends drawn large enough to drive, at the cost of its straights.

Each step of the line keeps its heading and gives up its length, so a bend keeps its angle. The
line is a ring of springs. Stage by stage the bends' steps ask for more length and the stretches
for more room, and in each round the ring gives way a little to the forces on it.
"""

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.circuits.request import GRASS, Request
from paperrace.importers.loops import bends, spacing

STAGES = 30
ROUNDS = 8  # in each stage
SHORTEST_BEND = 4.5  # squares: a shorter one is lost when the walls snap to the grid
SHORTEST_STRAIGHT = 0.35  # of its length in the source
# What each wish weighs, against 1 for a step's heading.
KEEP_APART = 0.25
KEEP_ON_BOARD = 0.5
KEEP_LENGTH = 0.05
KEEP_PLACE = 0.002
DAMPING = 0.175
LONGEST_SHIFT = 0.3  # squares in a round


def caricature(placed: Curve, request: Request, blur: float) -> Curve:
    """The loop with its bends enlarged, but for those under `blur` squares, which are lost.

    The first point is the middle of the start straight.
    """
    pitch = request.width + GRASS
    source = bends.evened(placed)
    source = curves.smooth(source, blur * len(source) / curves.length(source))
    model, bend_lengths = _respaced_for_bends(source, pitch)
    natural = np.abs(curves.steps(model))
    headings = curves.steps(model) / natural
    # The start straight keeps its length, and runs along the nearest axis.
    on_start = _ways_round(natural)[0] <= spacing.start_length(request) / 2 + 0.5
    ahead = headings[on_start].sum()
    headings[on_start] = max((1, 1j, -1, -1j), key=lambda axis: (ahead / axis).real)
    least = np.where(on_start, natural, np.maximum(bend_lengths, SHORTEST_STRAIGHT * natural))
    # On a ring of equal springs, a Fourier transform finds how all the points give way at once.
    stiffness = 2 - 2 * np.cos(2 * np.pi * np.fft.fftfreq(len(model))) + DAMPING
    line = model
    for stage in range(STAGES):
        growth = min(spacing.FIRST_GROWTH + 1.6 * stage / STAGES, 1)
        ways_round = _ways_round(np.abs(curves.steps(line)))
        bulge = growth * spacing.start_bulge(ways_round[0], request.extra)
        crossings = curves.crossings(line) if request.crossing else []
        wanted = spacing.least_distances(ways_round, growth * pitch, bulge, crossings)
        for _ in range(ROUNDS):
            steps = curves.steps(line)
            lengths = (1 - KEEP_LENGTH) * (steps / headings).real + KEEP_LENGTH * natural
            strain = np.maximum(lengths, growth * least) * headings - steps
            push, _ = spacing.pushes(line, wanted)
            force = np.roll(strain, 1) - strain + KEEP_PLACE * (model - line)
            force += KEEP_APART * push
            force += KEEP_ON_BOARD * (spacing.within_room(line, request, bulge) - line)
            shifts = np.fft.ifft(np.fft.fft(force) / stiffness)
            line = line + spacing.shortened(shifts, LONGEST_SHIFT)
    return line


def _respaced_for_bends(source: Curve, pitch: float) -> tuple[Curve, Floats]:
    """Points that are a square apart once the bends have grown, and the steps' least lengths."""
    turns = np.abs(curves.turns(source))
    needs = np.zeros(len(source))  # the length of arc at each point
    for bend in bends.find_bends(source):
        radius = max(pitch / 2, SHORTEST_BEND / turns[bend].sum())
        needs[bend] = turns[bend] * radius
    needs = (needs + np.roll(needs, -1)) / 2  # and now along each step
    along = np.append(0, np.maximum(np.abs(curves.steps(source)), needs).cumsum())
    places = np.linspace(0, along[-1], max(round(along[-1]), spacing.FEWEST_POINTS) + 1)
    model = np.interp(places[:-1], along, np.append(source, source[0])).astype(np.complex128)
    return model, np.diff(np.interp(places, along, np.append(0, needs.cumsum())))


def _ways_round(lengths: Floats) -> Floats:
    """The shorter way round from each point to each other, given the lengths of the steps."""
    along = lengths.cumsum() - lengths
    one_way: Floats = np.abs(along[:, None] - along)
    return np.minimum(one_way, float(lengths.sum()) - one_way)
