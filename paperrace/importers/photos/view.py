"""Where each place of a board lies in a photo: roughly by the corner marks, then by the grid.

The marks give the perspective of a flat sheet. Real paper curls, so each place is also shifted by
a smooth warp: a sum of polynomials, fitted to the places whose shifts are known. The fit also says
how unsure it is elsewhere. The grid repeats, so it tells a shift only up to whole squares, and is
believed only where the warp is already sure enough to say which square it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.legendre import legvander
from PIL import Image

from paperrace.circuits.curves import Floats
from paperrace.errors import PaperraceError
from paperrace.formats.corner_marks import Ruling
from paperrace.importers.photos.shades import Places, Shades, darkness, softened
from paperrace.importers.photos.sighting import Sighting

WINDOW = 4  # squares, in which the grid is looked for at a time
MOST_WINDOWS = 14  # along each side
FINENESS = 16  # pixels to a square
FAINTEST_GRID = 0.012
LEAST_GRID = 0.25  # the share of the board that must show it
LEAST_FITTING = 0.85  # the share of those windows that the warp must explain
GRID_PASSES = 2  # Each cuts the board out anew,
INWARD_STEPS = 16  # and takes in the windows in so many steps.
QUAD = 32  # pixels, within which paper is flat
SLACK = 0.012  # of a board's width, by which a mark may miss its place on flat paper
NOISE = 0.04  # squares, in finding a place
DEGREE = 6  # of the warp
FADING = 0.4  # the likely size of a polynomial, against one of a degree less
_DEGREES = np.array([(x, y) for x in range(DEGREE + 1) for y in range(DEGREE + 1 - x)])


@dataclass(frozen=True)
class BoardView:
    """A flat board in perspective, which is warped so that the places `known` move by `shifts`."""

    ruling: Ruling
    perspective: Floats  # a 3 by 3 matrix
    known: Places = field(default_factory=lambda: np.zeros(0, complex))
    shifts: Places = field(default_factory=lambda: np.zeros(0, complex))

    def pixels(self, places: Places) -> Places:
        """Where places of the board, in squares, lie in the photo."""
        shifts, _ = self.warp(places.ravel())
        return _projected(self.perspective, places + shifts.reshape(places.shape))

    def warp(self, places: Places) -> tuple[Places, Floats]:
        """At each place: the smoothest shift that suits the known ones, and how unsure it is."""
        known, wanted = self._polynomials(self.known), self._polynomials(places)
        # This is Bayesian linear regression. `einsum` keeps to one thread, where `@` may wake many
        # that cost more than they save.
        precision = np.einsum("ni,nj", known, known) / NOISE**2 + np.eye(len(_DEGREES))
        influence = np.einsum("ni,ij->nj", wanted, np.linalg.inv(precision))
        evidence = np.einsum("ni,n", known, self.shifts) / NOISE**2
        return (influence * evidence).sum(axis=1), np.sqrt((influence * wanted).sum(axis=1))

    def _polynomials(self, places: Places) -> Floats:
        """At each place, the terms of which a warp is a sum, each at its likely size."""
        columns, rows, _ = self.ruling
        height = rows + columns / 15  # with the marks above and below
        in_x = legvander(2 * places.real / columns - 1, DEGREE)[:, _DEGREES[:, 0]]
        in_y = legvander((2 * places.imag - rows) / height, DEGREE)[:, _DEGREES[:, 1]]
        return np.asarray(in_x * in_y * FADING ** _DEGREES.sum(axis=1) * 2)

    def cut_out(
        self, photo: Image.Image, corner: complex, size: tuple[int, int], fineness: float
    ) -> Image.Image:
        """A part of the sheet as if from straight above, at `fineness` pixels to a square."""
        xs, ys = ([*range(0, side, QUAD), side] for side in size)
        nodes = self.pixels(corner + (np.array(xs)[:, None] + 1j * np.array(ys)) / fineness)
        # Thin lines would slip between samples that are far apart, so a large photo is reduced.
        photo_pixels_to_one = float(np.abs(nodes[1, :] - nodes[0, :]).mean()) / QUAD
        reduction = max(round(photo_pixels_to_one + 0.1), 1)
        nodes /= reduction
        mesh = []
        for x, y in product(range(len(xs) - 1), range(len(ys) - 1)):
            quad = np.array([nodes[x, y], nodes[x, y + 1], nodes[x + 1, y + 1], nodes[x + 1, y]])
            mesh.append(((xs[x], ys[y], xs[x + 1], ys[y + 1]), quad.view(float).tolist()))
        return photo.reduce(reduction).transform(
            size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor="white"
        )


def view_by_marks(seen: Sequence[Sighting]) -> BoardView | None:
    """The view that some corner marks give, or None if they cannot be the marks of one sheet."""
    ruling = seen[0].ruling
    places = np.array([ruling.hubs(mark.corner) for mark in seen]).ravel() * ruling.unit
    pixels = np.array([mark.hubs for mark in seen]).ravel()
    # Each hub gives two linear equations in the matrix's first eight entries. The ninth is 1.
    xy1 = np.column_stack([places.real, places.imag, np.ones(len(places))])
    terms = np.hstack([xy1, 1j * xy1, -pixels[:, None] * xy1[:, :2]])
    equations = np.vstack([terms.real, terms.imag])
    entries, *_ = np.linalg.lstsq(equations, np.concatenate([pixels.real, pixels.imag]))
    perspective = np.append(entries, 1).reshape(3, 3)
    shifts = _projected(np.linalg.pinv(perspective), pixels) - places
    fits = np.abs(shifts).max() < SLACK * ruling.columns
    return BoardView(ruling, perspective, places, shifts) if fits else None


def _projected(perspective: Floats, places: Places) -> Places:
    """The places as they are seen in a perspective."""
    x, y, depth = (a * places.real + b * places.imag + c for a, b, c in perspective)
    return np.asarray((x + 1j * y) / depth)


def fitted_to_grid(by_marks: BoardView, grey: Image.Image) -> BoardView:
    """The view, warped to follow the printed grid. Paper that is bent too far is an error."""
    columns, rows, _ = by_marks.ruling
    view = by_marks
    for _ in range(GRID_PASSES):
        board = view.cut_out(grey, 0, (columns * FINENESS, rows * FINENESS), FINENESS)
        places, misses = _grid_misses(softened(darkness(board, FINENESS // 2)))
        if len(places) < LEAST_GRID * columns * rows / WINDOW**2:
            return view  # A copier has lost the grid.
        shifts, _ = view.warp(places + misses)
        view, share_fitting = _followed_inward(by_marks, places, shifts + misses)
    if share_fitting < LEAST_FITTING:
        raise PaperraceError.of("picture.bent")
    return view


def _followed_inward(
    by_marks: BoardView, places: Places, shifts: Places
) -> tuple[BoardView, float]:
    """The view that takes in shifts of the grid, and the share of them that fit it.

    It works inward from the marks, where it is surest, so that no square is taken for the next.
    """
    view = by_marks
    taken = np.zeros(len(places), bool)
    for _ in range(INWARD_STEPS):
        guesses, doubts = view.warp(places)
        errors = shifts - guesses
        errors -= errors.round()  # The grid says nothing of whole squares.
        most_doubt = 1 if taken.all() else max(np.quantile(doubts[~taken], 0.25), 0.15)
        taken = (doubts <= most_doubt) & (np.abs(errors) < 0.12 + np.minimum(doubts, 0.25))
        view = replace(
            by_marks,
            known=np.concatenate([by_marks.known, places[taken]]),
            shifts=np.concatenate([by_marks.shifts, (guesses + errors)[taken]]),
        )
    return view, float(taken.mean())


def _grid_misses(dark: Shades) -> tuple[Places, Places]:
    """The middle of each window that shows the grid, and how far that is from where it belongs."""
    rows, columns = (side // FINENESS for side in dark.shape)
    squares = dark.reshape(rows, FINENESS, columns, FINENESS)
    # Each square's darkness from left to right, and from top to bottom.
    profiles = np.stack([squares.mean(axis=1), squares.mean(axis=3).transpose(0, 2, 1)], axis=2)
    ys, xs = (
        np.linspace(0, side - WINDOW, min(side // 3, MOST_WINDOWS)).round().astype(np.intp)
        for side in (rows, columns)
    )
    windows = sliding_window_view(profiles, (WINDOW, WINDOW), axis=(0, 1))[ys][:, xs]
    # Most squares have no stroke, so their median is the bare grid.
    grid = np.median(windows.reshape(-1, 2, FINENESS, WINDOW**2), axis=3)
    grid -= np.median(grid, axis=2, keepdims=True)
    heights = grid.max(axis=2, keepdims=True)
    peaks = np.maximum(grid - 0.3 * heights, 0)
    # With a square's width as one turn of a circle, the peaks' mean angle is where its line is.
    phases = (peaks * np.exp(2j * np.pi * (np.arange(FINENESS) + 0.5) / FINENESS)).sum(axis=2)
    one_line = (heights[..., 0] > FAINTEST_GRID) & (np.abs(phases) > 0.8 * peaks.sum(axis=2))
    clear = one_line.all(axis=1)
    places = (xs + 1j * ys[:, None]).ravel() + WINDOW * (0.5 + 0.5j)
    misses = np.angle(phases) @ (1, 1j) / (2 * np.pi)
    return places[clear], misses[clear]
