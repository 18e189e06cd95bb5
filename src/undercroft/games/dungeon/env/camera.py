"""Pictures of the cells round a walker, as he sees and remembers them."""

from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from undercroft.envs.layout import IN_VIEW, REMEMBERED, UNSEEN
from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.env.episode import DungeonEpisode
from undercroft.games.dungeon.env.layout import REACH, SIDE
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.render.picture import BACKGROUND
from undercroft.render.scenery import Figure

SIZE: Final = (SIDE * TILE, SIDE * TILE)
#: By sight, how much of 255 is hidden.
FOG: Final = {UNSEEN: 255, IN_VIEW: 0, REMEMBERED: 140}
_FOG_TABLE: Final = [FOG.get(sight, 0) for sight in range(256)]


class Camera:
    """Draws each cell of a floor when first seen, and again when it or a neighbour changes."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._scenery = DungeonScenery(level)
        self._cells = level.cells
        self._drawn: set[Point] = set()
        self._back = Image.new("RGB", (level.width * TILE, level.height * TILE))
        self._front = Image.new("RGBA", self._back.size)

    def picture(self, episode: DungeonEpisode) -> Image.Image:
        seen, site = episode.observe(), episode.view.site
        sight = seen["sight"]
        left, top = (seen["player"][:2] - REACH).tolist()
        self._notice_changes(bytes(site.cells))
        self._draw_terrain(sight, left, top)
        area = left * TILE, top * TILE, (left + SIDE) * TILE, (top + SIDE) * TILE
        image = self._back.crop(area)
        near = [it for it in site.entities() if 0 <= it.x - left < SIDE and 0 <= it.y - top < SIDE]
        for entity in DungeonScenery.stacked(near):
            column, row = entity.x - left, entity.y - top
            is_creature = entity.category in ("monster", "npc")
            shows = sight[row, column] == IN_VIEW or (sight[row, column] == REMEMBERED and not is_creature)
            if shows and not entity.properties.get("spent"):
                _paste(image, self._scenery.figure(entity), column, row)
        _paste(image, self._scenery.sprite("hero"), REACH, REACH)
        front = self._front.crop(area)
        image.paste(front, mask=front)
        fog = Image.fromarray(sight).point(_FOG_TABLE).resize(SIZE, Image.Resampling.NEAREST)
        image.paste(BACKGROUND, mask=fog)
        return image

    def _notice_changes(self, cells: bytes) -> None:
        changed = np.frombuffer(cells, np.uint8) != np.frombuffer(self._cells, np.uint8)
        for at in np.flatnonzero(changed).tolist():
            y, x = divmod(at, self.level.width)
            self._drawn.difference_update(product(range(x - 1, x + 2), range(y - 1, y + 2)))
        self._cells = cells

    def _draw_terrain(self, sight: NDArray[np.uint8], left: int, top: int) -> None:
        known = {(left + column, top + row) for row, column in np.argwhere(sight != UNSEEN).tolist()}
        for x, y in known - self._drawn:
            cell = x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE
            self._back.paste(BACKGROUND, cell)
            self._front.paste(0, cell)
            for layer, tile in zip(
                self._scenery.layers, self._scenery.tiles_at(self._cells, x, y), strict=True
            ):
                if tile is not None and layer.in_front:
                    self._front.alpha_composite(tile, cell[:2])
                elif tile is not None:
                    self._back.paste(tile, cell, tile)
        self._drawn |= known


def _paste(image: Image.Image, figure: Figure | None, column: int, row: int) -> None:
    if figure is not None:
        image.paste(figure.image, (column * TILE + figure.dx, row * TILE + figure.dy), figure.image)
