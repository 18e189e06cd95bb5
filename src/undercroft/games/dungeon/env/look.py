"""A floor's art for small pictures: each tile as it looks on open ground."""

from typing import Final

from PIL import Image, ImageEnhance

from undercroft.envs.pixels import Look
from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.draw.tile_looks import region_of
from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.level import Level
from undercroft.model.parts import TILE

#: The art of the ground is dark, and a few pixels of it would be lost beside the walls.
GROUND_LIGHT: Final = 1.3


class DungeonLook(Look):
    def __init__(self, level: Level) -> None:
        # With no seed, the same variants of the tiles are drawn whichever level comes first.
        self._tiles = level.tileset
        blank = level.__replace__(width=3, height=3, cells=bytes(9), seed=None, depth=1)
        self._scenery = DungeonScenery(blank, DUNGEON.art)

    @staticmethod
    def name_of(level: Level) -> str:
        return region_of(level)

    def tile(self, number: int) -> Image.Image:
        # Water, grass and chasms would have a border all round, which is most of a small cell.
        flags = self._tiles.by_id[number].flags
        is_ground = {"passable", "pit"} & set(flags) and "solid" not in flags
        cells = [number if is_ground else self._tiles.id("floor")] * 9
        cells[4] = number
        image = Image.new("RGBA", (TILE, TILE), "black")
        for layer in filter(None, self._scenery.tiles_at(cells, 1, 1)):
            image.alpha_composite(layer)
        return ImageEnhance.Brightness(image.convert("RGB")).enhance(GROUND_LIGHT)

    def figure(self, name: str, pose: str, mirrored: bool) -> Image.Image:
        return self._scenery.sprite(name).image
