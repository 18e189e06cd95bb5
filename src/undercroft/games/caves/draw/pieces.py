"""Shared tile-sized images cut from the art. Asking twice gives the same object."""

from functools import cache
from typing import Final

import numpy as np
from PIL import Image, ImageChops

from undercroft.games.caves.draw.art import CaveArt
from undercroft.model.parts import TILE

#: The steps in a liquid's ripple.
RIPPLES: Final = 8
WAVE_HEIGHT: Final = 3
#: Water is blue mostly behind what swims in it, so that fish and treasure keep their colours.
WATER_OPACITY: Final = 45
#: Its colour at the surface, and at this many cells down and beyond.
SHALLOWS, DEPTHS, DEEPEST = (44, 140, 190, 160), (8, 22, 72, 205), 12
#: Shafts of light slant down for this many cells, and repeat every so many across.
SHAFT_DEPTH, SHAFT_PERIOD = 7, 5
LAVA_GLOW: Final = (255, 110, 40)

#: A sprite's name, and the pixel of it that falls on the tile's top left.
Cut = tuple[str, int, int]


def scatter(x: int, y: int, salt: int = 0) -> int:
    """A number that looks random but is fixed for a cell, to choose among ornaments."""
    mixed = (x * 0x9E3779B1 + y * 0x85EBCA77 + salt * 0xC2B2AE3D) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return (mixed ^ mixed >> 13) >> 4


@cache
def piece(art: CaveArt, *cuts: Cut, mirrored: bool = False) -> Image.Image | None:
    """The cuts laid one over another, or nothing if they are blank."""
    tile = Image.new("RGBA", (TILE, TILE))
    for name, x, y in cuts:
        tile.alpha_composite(art[name].crop((x, y, x + TILE, y + TILE)))
    if not tile.getbbox():
        return None
    return tile.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else tile


@cache
def liquid_tile(art: CaveArt, name: str, column: int, row: int, ripple: int | None) -> Image.Image:
    """One of the four tiles of a liquid's texture. Under the surface there is no ripple."""
    tile = art[name].crop((column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE))
    if name == "water":
        tile.putalpha(WATER_OPACITY)
    if ripple is not None:
        tile.paste((0, 0, 0, 0), (0, 0, TILE, WAVE_HEIGHT))
        tile.alpha_composite(ImageChops.offset(art[f"{name}_surface"], ripple * TILE // RIPPLES, 0))
    return tile


@cache
def water_depths(art: CaveArt, surface: bool, depth: int, column: int, ornament: str) -> Image.Image:
    """What is behind a cell of water, `depth` cells under the top of its pool."""
    down, across = np.mgrid[:TILE, :TILE] + np.array([depth, column])[:, None, None] * TILE
    # It darkens in dithered steps, as the rest of the art is shaded.
    share = np.minimum((down + (down + across) % 2 * 4) // 8 * 8 / (DEEPEST * TILE), 1)[..., None]
    pixels = np.array(SHALLOWS) * (1 - share) + np.array(DEPTHS) * share
    slant = (across + down // 2) % (SHAFT_PERIOD * TILE)
    in_shaft = (slant < 14) | ((slant > 20) & (slant < 25))
    pixels[..., :3] += (in_shaft * np.maximum(0, SHAFT_DEPTH - down // TILE) * 5)[..., None]
    pixels[: WAVE_HEIGHT - 1 if surface else 0] = 0
    tile = Image.fromarray(pixels.astype(np.uint8))
    if ornament:
        tile.alpha_composite(art[ornament])
    return tile


@cache
def lava_glow() -> Image.Image:
    """The light in the cell over lava."""
    tile = Image.new("RGBA", (TILE, TILE))
    for y in range(TILE):
        tile.paste((*LAVA_GLOW, (y // 2 + 1) ** 2), (0, y, TILE, y + 1))
    return tile
