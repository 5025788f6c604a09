"""A loop with its small bends drawn large enough to drive, at the cost of its straights.

Each step of the line keeps its heading and gives up its length, so a bend keeps its angle.
"""

import numpy as np

from paperrace.circuits import curves
from paperrace.circuits.curves import Curve, Floats
from paperrace.circuits.request import GRASS, Request
from paperrace.importers.loops import bends, spacing

STAGES, ROUNDS = 30, 8
SHORTEST_BEND = 4.5  # squares: a shorter one is lost when the walls snap to the grid
SHORTEST_STRAIGHT = 0.35  # of its own length
# What each wish weighs, against 1 for a step's heading.
APART, ON_BOARD, OWN_LENGTH, OWN_PLACE = 0.25, 0.5, 0.05, 0.002
DAMPING = 0.175


def caricature(placed: Curve, request: Request, blur: float) -> Curve:
    """The first point is the middle of the start straight. Bends under `blur` squares are lost."""
    pitch = request.width + GRASS
    source = bends.evened(placed)
    model, least = _stretched(
        curves.smooth(source, blur * len(source) / curves.length(source)), pitch
    )
    natural = np.abs(curves.steps(model))
    headings = curves.steps(model) / natural
    home = _between(natural)[0] <= spacing.start_length(request) / 2 + 0.5
    headings[home] = max((1, 1j, -1, -1j), key=lambda way: (headings[home].sum() / way).real)
    least = np.where(home, natural, np.maximum(least, SHORTEST_STRAIGHT * natural))
    # On a ring of equal springs, a Fourier transform finds how all the points give way at once.
    stiffness = 2 - 2 * np.cos(2 * np.pi * np.fft.fftfreq(len(model))) + DAMPING
    line = model
    for stage in range(STAGES):
        # Growing slowly keeps one stretch from being pushed through another.
        growth = min(0.08 + 1.6 * stage / STAGES, 1)
        between = _between(np.abs(curves.steps(line)))
        bulge = growth * spacing.bulge_of(between[0], request.extra)
        met = curves.crossings(line) if request.crossing else []
        wanted = spacing.distances(between, growth * pitch, bulge, met)
        for _ in range(ROUNDS):
            steps = curves.steps(line)
            lengths = (1 - OWN_LENGTH) * (steps / headings).real + OWN_LENGTH * natural
            strain = np.maximum(lengths, growth * least) * headings - steps
            force = np.roll(strain, 1) - strain + OWN_PLACE * (model - line)
            force += APART * spacing.pushes(line, wanted)[0]
            force += ON_BOARD * (spacing.within_room(line, request, bulge) - line)
            line = line + spacing.limited(np.fft.ifft(np.fft.fft(force) / stiffness), 0.3)
    return line


def _stretched(source: Curve, pitch: float) -> tuple[Curve, Floats]:
    """Points that are a square apart once the bends have grown, and the steps' least lengths."""
    turns, needs = np.abs(curves.turns(source)), np.zeros(len(source))
    for bend in bends.bends(source):
        needs[bend] = turns[bend] * max(pitch / 2, SHORTEST_BEND / turns[bend].sum())
    needs = (needs + np.roll(needs, -1)) / 2
    along = np.append(0, np.maximum(np.abs(curves.steps(source)), needs).cumsum())
    places = np.linspace(0, along[-1], max(round(along[-1]), 12) + 1)
    model = np.interp(places[:-1], along, np.append(source, source[0])).astype(np.complex128)
    return model, np.diff(np.interp(places, along, np.append(0, needs.cumsum())))


def _between(lengths: Floats) -> Floats:
    """The shorter way round from each point to each other."""
    along = lengths.cumsum() - lengths
    between: Floats = np.abs(along[:, None] - along)
    return np.minimum(between, float(lengths.sum()) - between)
