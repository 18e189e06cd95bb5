"""The picture of the ending: he walks out of the hillside at dawn, to the damsels that he saved."""

from collections.abc import Iterator
from functools import cache
from typing import Final

import numpy as np
from PIL import Image, ImageColor

from undercroft.games.caves.draw.art import CaveArt
from undercroft.games.caves.draw.pieces import scatter
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.render.blit import HEIGHT, SIZE, WIDTH, Blit, centred, standing

#: The rows of tiles, where `#` is the jungle's ground.
HILLSIDE: Final = (
    *["...................."] * 6,
    "#...................",
    "##..................",
    "####................",
    "#...................",
    "#.>................#",
    *["####################"] * 4,
)
FLOOR: Final = 11 * TILE
#: The part of the picture that is inside the hill.
CAVE: Final = (0, 8 * TILE + 8, 3 * TILE + 8, FLOOR)
DOOR, RESTING_PLACE, HOARD, FIRST_DAMSEL, LAST_DAMSEL = 40, 136, 98, 156, 292
PACE: Final = 2
ARRIVAL: Final = (RESTING_PLACE - DOOR) // PACE

#: From the top down to the horizon.
SKY: Final = ("#131f3d", "#2a1740", "#4b2568", "#7b3c96", "#b565bd", "#f58f4a", "#fde77a")
HORIZON: Final = 158
SUN_X, SUN_Y, SUN_RADIUS = 236, 140, 15
#: From far to near: a colour, its lit edge's, the mean row of its skyline, and how far that strays.
RIDGES: Final = (
    ("#b565bd", "#eaa0d0", 146, 10),
    ("#7b3c96", "#b565bd", 157, 7),
    ("#2a1740", "#4b2568", 167, 3),
)
STARS: Final = 50
DITHER: Final = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16

TREASURES: Final = ("gold_chunk", "ruby", "gold_nugget", "emerald", "gold_bar", "sapphire", "diamond")
#: The hoard has a piece for each such sum, as far as its places go. A place is across from `HOARD`, and up.
PIECE_WORTH: Final = 12_000
PLACES: Final = ((0, 0), (-11, 0), (11, 0), (-5, 6), (6, 6), (-20, 0), (20, 0), (0, 12), (-14, 6), (15, 6))


def dawn_blits(art: CaveArt, age: int, damsels: int, money: int) -> Iterator[Blit]:
    """The picture after `age` steps."""
    yield Blit(_backdrop(art), 0, 0)
    pieces = min(money // PIECE_WORTH, len(PLACES))
    for number, (across, up) in reversed(list(enumerate(PLACES[:pieces]))):
        yield standing(art[TREASURES[number % len(TREASURES)]], HOARD + across, FLOOR - up)
    if pieces:
        across, up = PLACES[scatter(age // 12, 0) % pieces]
        yield centred(_frame(art, "twinkle", "", age // 4), HOARD + across, FLOOR - up - 7)
    arrived = age >= ARRIVAL
    pitch = min(18, (LAST_DAMSEL - FIRST_DAMSEL) // max(1, damsels - 1))
    for number in range(damsels):
        x, beat = FIRST_DAMSEL + number * pitch, age + 11 * number
        yield standing(_frame(art, "damsel", "", beat // 12, True), x, FLOOR - arrived * _hop(beat) // 2)
        if arrived and beat % 90 < 30:
            yield centred(art["kiss"], x, FLOOR - 22 - beat % 90 // 2)
    x, lift = min(DOOR + PACE * age, RESTING_PLACE), _hop(age - ARRIVAL) * arrived
    pose = "jump" if lift else "carry" if arrived else "carry_walk"
    yield standing(_frame(art, "player", pose, age // 4), x, FLOOR - lift)
    yield standing(art["idol"], x, FLOOR - lift - 15)


def _hop(age: int) -> int:
    return max(0, 36 - (age % 36 - 6) ** 2) // 4


def _frame(art: CaveArt, kind: str, pose: str, frame: int, left: bool = False) -> Image.Image:
    names = art.frame_names(kind, pose)
    return art.sprite(names[frame % len(names)], left)


@cache
def _backdrop(art: CaveArt) -> Image.Image:
    ground = CAVE_TILES.by_name[art.looks["jungle"].ground].glyph
    ids = {tile.glyph: tile.id for tile in CAVE_TILES.by_id.values()}
    cells = bytes(ids[glyph] for glyph in "".join(HILLSIDE).replace("#", ground))
    level = Level(
        style="caves", area="jungle", width=20, height=15, cells=cells, entrance=(3, 10), exit=(2, 10)
    )
    image, scenery = _sky(), CaveScenery(level, art)
    image.paste(art.looks["jungle"].shades[2], CAVE)
    for y in range(level.height):
        for x in range(level.width):
            for layer, tile in zip(scenery.layers, scenery.tiles_at(cells, x, y), strict=True):
                if tile and layer.name not in ("wall", "shadow"):
                    image.paste(tile, (x * TILE, y * TILE), tile)
    return image


def _sky() -> Image.Image:
    down, across = np.mgrid[:HEIGHT, :WIDTH]
    from_sun = np.hypot(across - SUN_X, down - SUN_Y)
    height = (down / HORIZON) ** 2 * (len(SKY) - 1.6) + 1.5 * np.maximum(0, 1 - from_sun / 80)
    bands = np.minimum((height + DITHER[down % 4, across % 4]).astype(int), len(SKY) - 1)
    pixels = np.array([ImageColor.getrgb(colour) for colour in SKY], np.uint8)[bands]
    for star in range(STARS):
        pixels[scatter(star, 1) % (HORIZON // 2), scatter(star, 2) % WIDTH] = 130 + scatter(star, 3) % 120
    pixels[from_sun < SUN_RADIUS] = ImageColor.getrgb("#fff8d0")
    for number, (colour, edge, row, strays) in enumerate(RIDGES):
        waves = sum(
            np.abs(np.sin(across * pace / 70 + number * 2 + pace)) / pace for pace in (1, 2.3, 5.1, 13)
        )
        skyline = row + strays * (waves - 1.1) * 1.6
        pixels[down > skyline] = ImageColor.getrgb(edge)
        pixels[down > skyline + 1] = ImageColor.getrgb(colour)
    return Image.frombytes("RGB", SIZE, pixels.tobytes())
