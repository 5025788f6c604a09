"""The little that the reading of a sheet needs of image processing, on shades of grey."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

Value = TypeVar("Value", np.uint8, np.float32)
Shades = NDArray[np.float32]
Places = NDArray[np.complex128]  # in pixels or squares, across and down


DIMMEST = 20  # the least light, of 255, that paper is taken to have


def lightness(image: Image.Image) -> Image.Image:
    """The picture in a grey in which even a yellow pen is dark."""
    red, green, blue = image.split()
    darkest = ImageChops.darker(ImageChops.darker(red, green), blue)
    return Image.blend(image.convert("L"), darkest, 0.5)


def bare_paper(grey: Image.Image, reach: int) -> Shades:
    """The picture without its strokes. What is over twice `reach` wide stays, as a shadow."""

    def without_strokes(image: Image.Image) -> NDArray[np.uint8]:
        lightest = greatest_near(np.asarray(image), reach)
        return ~greatest_near(~lightest, reach)  # the least near each pixel

    # Noise would lift the level in the sharp picture, and a shadow's edge in the soft one.
    level = np.minimum(without_strokes(grey), without_strokes(grey.filter(ImageFilter.BoxBlur(1))))
    return np.asarray(np.maximum(level, DIMMEST), np.float32)


def darkness(grey: Image.Image, reach: int) -> Shades:
    """The share of the paper's light that strokes take."""
    return np.asarray(1 - np.asarray(grey) / bare_paper(grey, reach), np.float32)


def greatest_near(values: NDArray[Value], reach: int) -> NDArray[Value]:
    """For each pixel, the greatest value within a square of this radius."""
    values = np.pad(values, reach, mode="edge")
    done = 0
    while done < 2 * reach:  # Each pass about doubles the square's side.
        step = min(done + 1, 2 * reach - done)
        values = np.maximum(values[step:], values[:-step])
        values = np.maximum(values[:, step:], values[:, :-step])
        done += step
    return values


def middle_of(values: NDArray[Value]) -> NDArray[Value]:
    """A sample of a picture's middle, which shows the paper and not what it lies on."""
    height, width = values.shape[-2:]
    return values[..., height // 5 : height * 4 // 5 + 1 : 2, width // 5 : width * 4 // 5 + 1 : 2]


def softened(values: Shades) -> Shades:
    """The shades, blurred with the weights 1, 2, 1 along each axis."""
    values = np.pad(values, 1, mode="edge")
    values = values[2:] + 2 * values[1:-1] + values[:-2]
    return np.asarray((values[:, 2:] + 2 * values[:, 1:-1] + values[:, :-2]) / 16, np.float32)


def sampled(values: Shades, places: Places) -> Shades:
    """The shade at each place, mixed from four pixels. The first pixel's middle is (0.5, 0.5)."""
    height, width = values.shape
    x = np.clip(places.real - 0.5, 0, width - 1.01)
    y = np.clip(places.imag - 0.5, 0, height - 1.01)
    left, top = x.astype(np.intp), y.astype(np.intp)
    across, down = x - left, y - top
    upper = values[top, left] * (1 - across) + values[top, left + 1] * across
    lower = values[top + 1, left] * (1 - across) + values[top + 1, left + 1] * across
    return np.asarray(upper * (1 - down) + lower * down, dtype=np.float32)
