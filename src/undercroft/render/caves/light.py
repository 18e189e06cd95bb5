"""Darkness: a picture multiplied by black with circles of one colour cut in it."""

from collections.abc import Iterable
from math import hypot
from typing import Final

from PIL import Image, ImageChops, ImageDraw

from undercroft.model.level import Level
from undercroft.model.parts import TILE

Circle = tuple[int, int, int]
Colour = tuple[int, int, int]

#: Each light's radius, and how much farther than it is it counts against the darkness, if it counts.
LIGHTS: Final = {
    "flare": (96, 0),
    "flare_crate": (96, 0),
    "lamp": (96, 0),
    "red_lamp": (96, 0),
    "lava": (32, 0),
    "tiki_torch": (32, 48),
    "lit": (32, 48),
    "fire_frog": (32, None),
    "ghost": (64, None),
    "scarab": (16, None),
}


def darken(image: Image.Image, circles: Iterable[Circle], tint: Colour) -> Image.Image:
    """The image, black but for the circles (x, y, radius), which are multiplied by the tint."""
    mask = Image.new(image.mode, image.size, "black")
    draw = ImageDraw.Draw(mask)
    for x, y, radius in circles:
        draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), tint)
    return ImageChops.multiply(image, mask)


def as_seen(image: Image.Image, level: Level) -> Image.Image:
    """A whole level's picture as the player at the entrance would see it. A lit level looks as it did."""
    if "dark" not in level.features:
        return image
    lava = level.tileset.id("lava")
    sources = [("lit" if e.properties.get("lit") else e.kind, e.x, e.y) for e in level.entities]
    sources += [
        ("lava", i % level.width, i // level.width) for i, tile in enumerate(level.cells) if tile == lava
    ]
    left, top = level.entrance
    circles, nearest = [], 160.0
    for kind, x, y in sources:
        if kind in LIGHTS:
            radius, extra = LIGHTS[kind]
            circles.append((x * TILE + 8, y * TILE + 8, radius))
            if extra is not None:
                nearest = min(
                    nearest, TILE * hypot(max(abs(x - left) - 1, 0), max(abs(y - top) - 1, 0)) + extra
                )
    darkness = min(nearest / 160, 0.9)
    circles.append((left * TILE + 8, top * TILE + 8, round(96 - 64 * darkness)))
    shade = round(255 * (1 - darkness))
    return darken(image, circles, (shade, shade, 255))
