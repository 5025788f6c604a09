"""Pictures of a loop, as they might come from a paint program, a scanner or a phone."""

import random

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

SIZE = (1200, 900)


def bean(size=SIZE, turns=1.0):
    """A loop with one deep bay, in pixels."""
    angle = np.linspace(0, 2 * np.pi * turns, 400) + 0.4
    radius = 0.75 + 0.2 * np.cos(2 * angle) + 0.17 * np.sin(3 * angle)
    x, y = radius * np.cos(angle), radius * np.sin(angle)
    return list(zip(size[0] * (0.5 + 0.4 * x), size[1] * (0.47 + 0.4 * y), strict=True))


def eight(size=SIZE):
    angle = np.linspace(0, 2 * np.pi, 400)
    x, y = np.cos(angle), np.sin(2 * angle)
    return list(zip(size[0] * (0.5 + 0.4 * x), size[1] * (0.5 + 0.3 * y), strict=True))


def paper(size=SIZE, *, squared=False, lined=False, rule=(150, 180, 220), pitch=28):
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)
    for y in range(pitch, size[1], pitch) if squared or lined else ():
        pen.line([(0, y), (size[0], y)], rule)
    for x in range(pitch, size[0], pitch) if squared else ():
        pen.line([(x, 0), (x, size[1])], rule)
    if lined:
        pen.line([(size[0] // 7, 0), (size[0] // 7, size[1])], (230, 90, 90), 2)
    return image


def drawn(image, path=None, width=5, ink="black"):
    ImageDraw.Draw(image).line(path or bean(image.size), ink, width, joint="curve")
    return image


def walls(image, path=None, apart=70, width=4, ink="black"):
    road = shapely.LineString(path or bean(image.size)).buffer(apart / 2)
    for ring in (road.exterior, *road.interiors):
        drawn(image, list(ring.coords), width, ink)
    return image


def specked(image, count=300):
    chance, pen = random.Random(1), ImageDraw.Draw(image)
    for _ in range(count):
        place = chance.uniform(0, image.width), chance.uniform(0, image.height)
        pen.circle(place, chance.uniform(0.5, 4), "black")
    return image


def photographed(image, desk=(90, 60, 40)):
    """Slightly turned on a desk, unevenly lit, soft and noisy."""
    scene = Image.new("RGB", (int(image.width * 1.14), int(image.height * 1.14)), desk)
    scene.paste(image, (int(image.width * 0.07), int(image.height * 0.07)))
    scene = scene.rotate(3, Image.Resampling.BILINEAR, fillcolor=desk)
    pixels = np.asarray(scene.filter(ImageFilter.GaussianBlur(0.9)), dtype=float)
    light = (
        np.linspace(0.4, 0.95, scene.width)[None, :] * np.linspace(1, 0.8, scene.height)[:, None]
    )
    noise = np.random.default_rng(1).normal(0, 3, pixels.shape)
    return Image.fromarray((pixels * light[..., None] + noise).clip(0, 255).astype(np.uint8))
