"""Small pictures of a batch of symbolic observations, drawn straight into one array."""

from collections.abc import Mapping
from typing import Any

from undercroft.envs.layout import IN_VIEW, UNSEEN, Symbols
from undercroft.model.parts import TILE
from undercroft.model.tiles import TILE_IDS

#: A sprite's width and height, and its RGBA pixels.
Sprite = tuple[int, int, bytes]


class Canvas:
    """Black pictures of `height` by `width` pixels, in which a cell is `cell` across.

    Compiled, it reads and writes through bare pointers: every index is clipped here, or is a tile's id.
    """

    def __init__(self, seen: Symbols, height: int, width: int, cell: int) -> None:
        count, self.rows, self.columns = seen["tiles"].shape
        self.height = height
        self.width = width
        self.cell = cell
        self.tiles = seen["tiles"].tobytes()
        self.sight = seen["sight"].tobytes()
        self.objects = seen["objects"].tobytes()
        self.actors = seen["actors"].tobytes()
        self.motion = seen["motion"].tobytes() if "motion" in seen else b""
        self.channels = len(self.motion) // len(self.tiles)
        self.pixels = bytearray(count * height * width * 3)
        self.slot = -1

    def draw_next(self, atlas: bytes, sprites: Mapping[Any, Sprite], x: int, y: int) -> None:
        """Draw the next observation, with the point (x, y) of the player's cell in the middle.

        `atlas` has every tile's RGB pixels as it is seen, and then every tile's as it is remembered.
        `sprites` are by twice an entity's id, plus one if it faces left.
        """
        cell = self.cell
        self.slot += 1
        left = self.width // 2 - x * cell // TILE - self.columns // 2 * cell
        top = self.height // 2 - y * cell // TILE - self.rows // 2 * cell
        self.lay_tiles(atlas, left, top)
        self.place(self.objects, sprites, left, top, False)
        self.place(self.actors, sprites, left, top, self.channels > 0)

    def lay_tiles(self, atlas: bytes, left: int, top: int) -> None:
        cell, stride = self.cell, 3 * self.width
        source, pixels, tiles, sight = atlas, self.pixels, self.tiles, self.sight
        for row in range(self.rows):
            y = top + row * cell
            first_line, end_line = max(0, -y), min(cell, self.height - y)
            for column in range(self.columns):
                x = left + column * cell
                first, end = max(0, -x), min(cell, self.width - x)
                at = (self.slot * self.rows + row) * self.columns + column
                if first >= end or sight[at] == UNSEEN:
                    continue
                tile = tiles[at] + (0 if sight[at] == IN_VIEW else TILE_IDS)
                for line in range(first_line, end_line):
                    read = 3 * ((tile * cell + line) * cell + first)
                    write = (self.slot * self.height + y + line) * stride + 3 * (x + first)
                    for _ in range(end - first):
                        red, green, blue = source[read], source[read + 1], source[read + 2]
                        pixels[write], pixels[write + 1], pixels[write + 2] = red, green, blue
                        read += 3
                        write += 3

    def place(self, layer: bytes, sprites: Mapping[Any, Sprite], left: int, top: int, moving: bool) -> None:
        cell, ids, motion = self.cell, layer, self.motion
        at = self.slot * self.rows * self.columns
        for row in range(self.rows):
            for column in range(self.columns):
                number = ids[2 * at] | ids[2 * at + 1] << 8
                if number:
                    x, y, mirrored = column * TILE + TILE // 2, row * TILE + TILE // 2, 0
                    if moving:
                        x += (motion[at * self.channels] ^ 128) - 128
                        y += (motion[at * self.channels + 1] ^ 128) - 128
                        mirrored = motion[at * self.channels + 4] >> 7
                    self.stamp(
                        sprites[2 * number + mirrored], left + x * cell // TILE, top + y * cell // TILE
                    )
                at += 1

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        """Blend a sprite into the last picture drawn, with its centre at a pixel."""
        width, height, rgba = sprite
        source, pixels = rgba, self.pixels
        x -= width // 2
        y -= height // 2
        for row in range(max(0, -y), min(height, self.height - y)):
            for column in range(max(0, -x), min(width, self.width - x)):
                read = 4 * (row * width + column)
                write = 3 * ((self.slot * self.height + y + row) * self.width + x + column)
                if not (alpha := source[read + 3]):
                    continue
                for part in range(3):
                    mixed = source[read + part] * alpha + pixels[write + part] * (255 - alpha)
                    pixels[write + part] = mixed // 255
