"""The terrain of a game, in patches that are drawn when first seen and again only when a cell changes."""

from collections.abc import Iterable
from itertools import product
from typing import Final, NamedTuple

from PIL import Image

from undercroft.games.caves.draw.pieces import RIPPLES
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.render.blit import HEIGHT, WIDTH, Blit

#: The side of a patch, in cells: small enough that scrolling onto new ones causes no stutter.
PATCH: Final = 4
SIDE: Final = PATCH * TILE


class Patch(NamedTuple):
    back: Image.Image
    #: What goes over the figures, at each step of the ripple; none if there is no liquid.
    fronts: tuple[Image.Image, ...]


class TerrainChunks:
    def __init__(self, level: Level, scenery: CaveScenery) -> None:
        self.cells = level.cells
        self._level = level
        self._scenery = scenery
        self._patches: dict[Point, Patch] = {}

    def change(self, cells: bytes, changed: Iterable[Point]) -> None:
        self.cells = cells
        for x, y in changed:
            # A cell has a say in how its neighbours look.
            for column, row in product((x - 1, x + 1), (y - 1, y + 1)):
                self._patches.pop((column // PATCH, row // PATCH), None)

    def blits(self, left: int, top: int, ripple: int) -> tuple[list[Blit], list[Blit]]:
        """What goes behind the figures and what in front, with this pixel at the screen's top left."""
        right = min(left + WIDTH, self._level.width * TILE)
        bottom = min(top + HEIGHT, self._level.height * TILE)
        behind, in_front = [], []
        for row in range(max(top, 0) // SIDE, (bottom - 1) // SIDE + 1):
            for column in range(max(left, 0) // SIDE, (right - 1) // SIDE + 1):
                if (column, row) not in self._patches:
                    self._patches[column, row] = self._draw(column * PATCH, row * PATCH)
                back, fronts = self._patches[column, row]
                x, y = column * SIDE - left, row * SIDE - top
                behind.append(Blit(back, x, y))
                if fronts:
                    in_front.append(Blit(fronts[ripple % len(fronts)], x, y))
        return behind, in_front

    def _draw(self, left: int, top: int) -> Patch:
        across, down = min(PATCH, self._level.width - left), min(PATCH, self._level.height - top)
        back = Image.new("RGB", (across * TILE, down * TILE))
        still = Image.new("RGBA", back.size)
        waves = {}
        for dx, dy in product(range(across), range(down)):
            corner = dx * TILE, dy * TILE
            *tiles, liquid = self._scenery.tiles_at(self.cells, left + dx, top + dy)
            for tile in tiles:
                if tile is not None:
                    back.paste(tile, corner, tile)
            if liquid is not None:
                still.paste(liquid, corner)
                if wave := self._scenery.wave_at(self.cells, left + dx, top + dy):
                    waves[corner] = wave
        if not waves:
            return Patch(back, (still,) if still.getbbox() else ())
        fronts = tuple(still.copy() for _ in range(RIPPLES))
        for corner, wave in waves.items():
            for front, tile in zip(fronts, wave, strict=True):
                front.paste(tile, corner)
        return Patch(back, fronts)
