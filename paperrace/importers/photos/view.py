"""Where each place of a board lies in a photo: roughly by the corner marks, then by the grid."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray
from PIL import Image

from paperrace.errors import PaperraceError
from paperrace.formats.corner_marks import Ruling
from paperrace.importers.photos.shades import Places, Shades, darkness, softened
from paperrace.importers.photos.sighting import Sighting

Reals = NDArray[np.float64]
WINDOW = 4  # squares, in which the grid is looked for at a time
FINENESS = 16  # pixels to a square
QUAD = 32  # pixels, within which paper is flat
SLACK = 0.012  # of a board's width, by which a mark may miss its place on flat paper
NOISE = 0.04  # squares, in finding a place
_ORDERS = np.array([(x, y) for x in range(7) for y in range(7 - x)])


@dataclass(frozen=True)
class View:
    """A flat board in perspective, which bends so that the places `known` move by `shifts`."""

    ruling: Ruling
    matrix: Reals
    known: Places = field(default_factory=lambda: np.zeros(0, complex))
    shifts: Places = field(default_factory=lambda: np.zeros(0, complex))

    def pixels(self, places: Places) -> Places:
        return _projected(self.matrix, places + self.bend(places.ravel())[0].reshape(places.shape))

    def bend(self, places: Places) -> tuple[Places, Reals]:
        """The smoothest shift that suits the known ones, and how unsure it is, in squares."""
        known, wanted = self._waves(self.known), self._waves(places)
        # `einsum` keeps to one thread, where `@` may wake many that cost more than they save.
        spread = np.linalg.inv(np.einsum("ni,nj", known, known) / NOISE**2 + np.eye(len(_ORDERS)))
        reach = np.einsum("ni,ij->nj", wanted, spread)
        pull = np.einsum("ni,n", known, self.shifts) / NOISE**2
        return (reach * pull).sum(axis=1), np.sqrt((reach * wanted).sum(axis=1))

    def _waves(self, places: Places) -> Reals:
        """The shapes of which a bend is a sum, each as large as it is likely to be."""
        columns, rows, _ = self.ruling
        x = legvander(2 * places.real / columns - 1, _ORDERS.max())
        y = legvander((2 * places.imag - rows) / (rows + columns / 15), _ORDERS.max())
        return np.asarray(
            x[:, _ORDERS[:, 0]] * y[:, _ORDERS[:, 1]] * 0.4 ** _ORDERS.sum(axis=1) * 2
        )

    def cut(
        self, photo: Image.Image, corner: complex, size: tuple[int, int], fine: float
    ) -> Image.Image:
        """A part of the sheet as if from straight above, at `fine` pixels to a square."""
        xs, ys = ([*range(0, side, QUAD), side] for side in size)
        at = self.pixels(corner + (np.array(xs)[:, None] + 1j * np.array(ys)) / fine)
        # Thin lines would slip between samples that are far apart.
        coarse = max(round(float(np.abs(at[1, :] - at[0, :]).mean()) / QUAD + 0.1), 1)
        at /= coarse
        mesh = []
        for x, y in product(range(len(xs) - 1), range(len(ys) - 1)):
            quad = np.array([at[x, y], at[x, y + 1], at[x + 1, y + 1], at[x + 1, y]])
            mesh.append(((xs[x], ys[y], xs[x + 1], ys[y + 1]), quad.view(float).tolist()))
        return photo.reduce(coarse).transform(
            size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor="white"
        )


def view_of(seen: Sequence[Sighting]) -> View | None:
    """Unless these cannot be the marks of one sheet."""
    ruling = seen[0].ruling
    places = np.array([ruling.hubs(own.corner) for own in seen]).ravel() * ruling.unit
    pixels = np.array([own.hubs for own in seen]).ravel()
    rows = np.column_stack([places.real, places.imag, np.ones(len(places))])
    terms = np.hstack([rows, 1j * rows, -pixels[:, None] * rows[:, :2]])
    solved = np.linalg.lstsq(np.vstack([terms.real, terms.imag]), np.r_[pixels.real, pixels.imag])
    matrix = np.append(solved[0], 1).reshape(3, 3)
    shifts = _projected(np.linalg.pinv(matrix), pixels) - places
    fits = np.abs(shifts).max() < SLACK * ruling.columns
    return View(ruling, matrix, places, shifts) if fits else None


def _projected(matrix: Reals, places: Places) -> Places:
    x, y, depth = (a * places.real + b * places.imag + c for a, b, c in matrix)
    return np.asarray((x + 1j * y) / depth)


def on_grid(view: View, grey: Image.Image) -> View:
    """Follow the printed grid from the marks inward, so that no square is taken for the next."""
    columns, rows, _ = view.ruling
    marked = view
    for _ in range(2):
        board = view.cut(grey, 0, (columns * FINENESS, rows * FINENESS), FINENESS)
        places, misses = _grid(softened(darkness(board, FINENESS // 2)))
        if len(places) < 0.25 * columns * rows / WINDOW**2:
            return view  # A copier has lost the grid.
        shifts = view.bend(places + misses)[0] + misses
        view, taken = marked, np.zeros(len(places), bool)
        for _ in range(16):
            guess, doubt = view.bend(places)
            off = (shifts - guess).view(float)
            off = (off - off.round()).view(complex)
            reach = np.quantile(doubt[~taken], 0.25) if not taken.all() else 1
            taken = (doubt <= max(reach, 0.15)) & (np.abs(off) < 0.12 + np.minimum(doubt, 0.25))
            view = replace(
                marked,
                known=np.r_[marked.known, places[taken]],
                shifts=np.r_[marked.shifts, (guess + off)[taken]],
            )
    if taken.mean() < 0.85:
        raise PaperraceError.of("picture.bent")
    return view


def _grid(dark: Shades) -> tuple[Places, Places]:
    """The middle of each window that shows the grid, and how far that is from where it belongs."""
    rows, columns = (side // FINENESS for side in dark.shape)
    squares = dark.reshape(rows, FINENESS, columns, FINENESS)
    profiles = np.stack([squares.mean(axis=1), squares.mean(axis=3).transpose(0, 2, 1)], axis=2)
    ys, xs = (
        np.linspace(0, side - WINDOW, min(side // 3, 14)).round().astype(np.intp)
        for side in (rows, columns)
    )
    windows = sliding_window_view(profiles, (WINDOW, WINDOW), axis=(0, 1))[ys][:, xs]
    # Most squares have no stroke, so their median is the bare grid.
    lines = np.median(windows.reshape(-1, 2, FINENESS, WINDOW**2), axis=3)
    lines -= np.median(lines, axis=2, keepdims=True)
    height = lines.max(axis=2, keepdims=True)
    peaks = np.maximum(lines - 0.3 * height, 0)
    phases = (peaks * np.exp(2j * np.pi * (np.arange(FINENESS) + 0.5) / FINENESS)).sum(axis=2)
    clear = ((height[..., 0] > 0.012) & (np.abs(phases) > 0.8 * peaks.sum(axis=2))).all(axis=1)
    places = (xs + 1j * ys[:, None]).ravel() + WINDOW * (0.5 + 0.5j)
    return places[clear], (np.angle(phases) @ (1, 1j) / (2 * np.pi))[clear]
