"""The little that the reading of a sheet needs of image processing, on shades of grey."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

Value = TypeVar("Value", np.uint8, np.float32)
Shades = NDArray[np.float32]
Places = NDArray[np.complex128]  # in pixels or squares, across and down


def lightness(image: Image.Image) -> Image.Image:
    """A grey in which even a yellow pen is dark."""
    red, green, blue = image.split()
    least = ImageChops.darker(ImageChops.darker(red, green), blue)
    return Image.blend(image.convert("L"), least, 0.5)


def paper(grey: Image.Image, reach: int) -> Shades:
    """The picture without its strokes. What is over twice `reach` wide stays, as a shadow."""
    # Noise would lift the level in the sharp picture, and a shadow's edge in the soft one.
    views = (np.asarray(grey), np.asarray(grey.filter(ImageFilter.BoxBlur(1))))
    level = np.minimum(*(~greatest(~greatest(own, reach), reach) for own in views))
    return np.asarray(np.maximum(level, 20), np.float32)


def darkness(grey: Image.Image, reach: int) -> Shades:
    """The share of the paper's light that strokes take."""
    return np.asarray(1 - np.asarray(grey) / paper(grey, reach), np.float32)


def greatest(values: NDArray[Value], reach: int) -> NDArray[Value]:
    """Within a square round each pixel."""
    values, done = np.pad(values, reach, mode="edge"), 0
    while step := min(done + 1, 2 * reach - done):
        values = np.maximum(values[step:], values[:-step])
        values = np.maximum(values[:, step:], values[:, :-step])
        done += step
    return values


def softened(values: Shades) -> Shades:
    values = np.pad(values, 1, mode="edge")
    values = values[2:] + 2 * values[1:-1] + values[:-2]
    return np.asarray((values[:, 2:] + 2 * values[:, 1:-1] + values[:, :-2]) / 16, np.float32)


def sampled(values: Shades, places: Places) -> Shades:
    """The middle of the first pixel is at (0.5, 0.5)."""
    height, width = values.shape
    x, y = np.clip(places.real - 0.5, 0, width - 1.01), np.clip(places.imag - 0.5, 0, height - 1.01)
    left, top = x.astype(np.intp), y.astype(np.intp)
    x, y = x - left, y - top
    upper, lower = (values[n, left] * (1 - x) + values[n, left + 1] * x for n in (top, top + 1))
    return np.asarray(upper * (1 - y) + lower * y, dtype=np.float32)
