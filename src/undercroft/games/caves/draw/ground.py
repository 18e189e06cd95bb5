"""Ground, shaded by which of its neighbours are open: an outline, a lit lip, and a darker heart.

A cell's surroundings are a number with a bit for each cell of its 3 x 3 block, in reading order.
"""

from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from undercroft.games.caves.draw.art import CaveArt, Material
from undercroft.model.parts import TILE

ABOVE, LEFT, RIGHT, BELOW = 1 << 1, 1 << 3, 1 << 5, 1 << 7

#: Pixels of ground farther than this from the open are a shade darker.
HEART_DEPTH: Final = 10
#: How far a rough side is worn in at each pixel along it. The ends are whole, so that tiles meet.
WEAR: Final = (0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0)
#: The opacity of the shadow on the back wall, by pixels from the ground that casts it.
SHADOW: Final = (120, 120, 120, 80, 80, 40, 40, 16, 16)
SHADOW_OFFSET: Final = 2

Mask = NDArray[np.bool_]
Shades = NDArray[np.int8]
_MIDDLE: Final = np.s_[TILE : 2 * TILE, TILE : 2 * TILE]


@cache
def texture(art: CaveArt, name: str) -> Shades:
    """A sprite drawn in the shades 0 to 5, as numbers. Clear pixels are negative."""
    return np.array([[ord(key) - ord("0") for key in row] for row in art.rows[name]], np.int8)


def ground_tile(art: CaveArt, material: Material, open_cells: int, x: int, y: int) -> Image.Image:
    period = len(texture(art, material.texture)) // TILE
    return _ground_tile(art, material, _without_hidden_corners(open_cells), x % period, y % period)


def shadow_tile(solid_cells: int) -> Image.Image | None:
    """What the ground round an open cell casts on the wall behind it."""
    return _shadow_tile(_without_hidden_corners(solid_cells)) if solid_cells else None


@cache
def _without_hidden_corners(cells: int) -> int:
    """A corner cell makes no difference beside a side cell, which leaves 47 cases of the 256."""
    for corner, sides in ((0, ABOVE | LEFT), (2, ABOVE | RIGHT), (6, BELOW | LEFT), (8, BELOW | RIGHT)):
        if cells & sides:
            cells |= 1 << corner
    return cells


@cache
def _ground_tile(art: CaveArt, material: Material, open_cells: int, column: int, row: int) -> Image.Image:
    inside, outline, light = _relief(open_cells, material.rough, material.bevel)
    grain = texture(art, material.texture)[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]
    shades = np.where(outline, 0, np.clip(grain + light, 0, len(material.ramp) - 1))
    pixels = np.array([art.palette[key] for key in material.ramp], np.uint8)[shades]
    pixels[~inside] = 0
    return Image.fromarray(pixels)


@cache
def _relief(open_cells: int, rough: bool, bevel: int) -> tuple[Mask, Mask, Shades]:
    """A tile's shape, its outline, and the shades that the light adds to its texture."""
    air = _block(open_cells)
    tile = air[_MIDDLE]
    if rough:
        wear = np.array(WEAR, np.bool_)
        tile[:, 0] |= wear & bool(open_cells & LEFT)
        tile[:, -1] |= wear[::-1] & bool(open_cells & RIGHT)
        tile[-1] |= wear & bool(open_cells & BELOW)
    down, across = np.mgrid[:TILE, :TILE]
    for side, sideways in ((LEFT, across), (RIGHT, across[:, ::-1])):
        for end, inward, worn in ((ABOVE, down, 1), (BELOW, down[::-1], 4)):
            if open_cells & side and open_cells & end:
                tile |= sideways + inward < (worn if rough else bevel)
    depth = _distance(air, HEART_DEPTH + 2)
    light = np.zeros((TILE, TILE), np.int8)
    light[depth + (down + across) % 2 > HEART_DEPTH] = -1
    light[_shifted(air, -2, 0) | _shifted(air, 0, -2) | _shifted(air, 0, -3)] = -1
    light[_shifted(air, 2, 0) | _shifted(air, 0, 2)] = 1
    return ~tile, depth == 1, light


@cache
def _shadow_tile(solid_cells: int) -> Image.Image:
    solid = _block(solid_cells)
    cast = solid | np.roll(solid, (SHADOW_OFFSET, SHADOW_OFFSET), (0, 1))
    pixels = np.zeros((TILE, TILE, 4), np.uint8)
    pixels[..., 3] = np.array([*SHADOW, 0])[_distance(cast, len(SHADOW))]
    return Image.fromarray(pixels)


def _block(cells: int) -> Mask:
    """The 48 x 48 pixels of a block of cells."""
    bits = np.array([cells >> bit & 1 for bit in range(9)], np.bool_).reshape(3, 3)
    return bits.repeat(TILE, 0).repeat(TILE, 1)


def _shifted(block: Mask, dx: int, dy: int) -> Mask:
    return block[TILE - dy : 2 * TILE - dy, TILE - dx : 2 * TILE - dx]


def _distance(block: Mask, limit: int) -> Shades:
    """For the middle tile, the steps from each pixel to the nearest that is set, up to a limit."""
    distance = np.zeros((TILE, TILE), np.int8)
    for _ in range(limit):
        distance += ~block[_MIDDLE]
        grown = block.copy()
        grown[1:] |= block[:-1]
        grown[:-1] |= block[1:]
        grown[:, 1:] |= block[:, :-1]
        grown[:, :-1] |= block[:, 1:]
        block = grown
    return distance
