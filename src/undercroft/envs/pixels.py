"""Pixel observations of any size: the symbolic one in the game's own art, with the player in the middle."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from undercroft.envs.blitter import Canvas, Sprite
from undercroft.envs.episode import Episode
from undercroft.envs.layout import BYTE, Symbols
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.options import number_between
from undercroft.model.parts import TILE
from undercroft.model.tiles import TILE_IDS

SMALLEST, LARGEST = 16, 1024
#: About how many cells the shorter side shows.
CELLS_ACROSS: Final = 13
MOST_ATLASES: Final = 64
#: In hundredths: the light on what is only remembered, and on sprites, which darken as they shrink.
DIMMED, BRIGHTENED = 55, 135


class Look(ABC):
    """A level's art at full size, with one picture for each tile and figure."""

    @abstractmethod
    def __init__(self, level: Level) -> None: ...

    @staticmethod
    @abstractmethod
    def name_of(level: Level) -> Hashable:
        """What is shared by the levels that are drawn alike, packs apart."""

    @abstractmethod
    def tile(self, number: int) -> Image.Image:
        """As RGB."""

    @abstractmethod
    def figure(self, name: str, pose: str, mirrored: bool) -> Image.Image:
        """As RGBA."""


class Atlas(dict[Any, Sprite]):
    """A look at one scale. Its sprites are by the blitter's numbers, or by the arguments of `figure`."""

    def __init__(self, look: Look, level: Level, names: Mapping[int, str], cell: int) -> None:
        self._look, self._names, self._cell = look, names, cell
        tiles = np.zeros((2, TILE_IDS, cell, cell, 3), np.uint16)
        for number in level.tileset.by_id:
            tiles[:, number] = self._scaled(look.tile(number))
        tiles[1] = tiles[1] * DIMMED // 100
        self.tiles = tiles.astype(BYTE).tobytes()

    def __missing__(self, key: Any) -> Sprite:
        asked = (self._names.get(key // 2, "unknown"), "", key % 2 == 1) if isinstance(key, int) else key
        pixels = self._scaled(self._look.figure(*asked).convert("RGBA")).astype(np.uint16)
        if self._cell < TILE:
            pixels = np.minimum(pixels * BRIGHTENED // 100, 255)
        self[key] = sprite = pixels.shape[1], pixels.shape[0], pixels.astype(BYTE).tobytes()
        return sprite

    def _scaled(self, image: Image.Image) -> NDArray[np.uint8]:
        width, height = (max(2, (side * self._cell + TILE // 2) // TILE) for side in image.size)
        return np.asarray(image.resize((width, height), Image.Resampling.BOX))


class PixelObserver:
    """It draws pictures of `size`, which is (height, width), from symbolic maps of `shape`."""

    def __init__(
        self, size: object, shape: tuple[int, ...], look: type[Look], ids: Mapping[str, int]
    ) -> None:
        if not (isinstance(size, tuple | list) and len(size) == 2):
            raise UndercroftError(f"pixels is {quote(size)}. Give a height and a width, such as (64, 64).")
        self.size = height, width = tuple(number_between("pixels", side, SMALLEST, LARGEST) for side in size)
        # However long the picture, and wherever he is in his cell, the maps must cover it.
        least = max(-(-side // (cells - 1)) for side, cells in zip(self.size, shape, strict=True))
        self._cell = max(2, least, (min(height, width) + CELLS_ACROSS // 2) // CELLS_ACROSS)
        self._look, self._names = look, {number: name for name, number in ids.items()}
        self._atlases: dict[Hashable, Atlas] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_atlases": {}}

    def __call__(self, seen: Symbols, episodes: list[Episode]) -> NDArray[np.uint8]:
        (height, width), cell = self.size, self._cell
        canvas = Canvas(seen, height, width, cell)
        for episode in episodes:
            atlas = self._atlases.get(episode.look)
            if atlas is None:
                atlas = self._atlas_for(episode)
            x, y, player, badges = episode.portrait()
            canvas.draw_next(atlas.tiles, atlas, x, y)
            canvas.stamp(atlas[player], width // 2, height // 2)
            for place, badge in enumerate(badges):
                canvas.stamp(atlas[badge, "", False], place * cell + cell // 2, cell // 2)
        return np.ndarray((len(episodes), height, width, 3), BYTE, canvas.pixels)

    def _atlas_for(self, episode: Episode) -> Atlas:
        level = episode.level
        shapes = tuple(level.rules.shapes.items())
        episode.look = self._look.name_of(level), level.pack_tiles, tuple(level.definitions.items()), shapes
        if episode.look not in self._atlases:
            if len(self._atlases) >= MOST_ATLASES:
                del self._atlases[next(iter(self._atlases))]
            self._atlases[episode.look] = Atlas(self._look(level), level, self._names, self._cell)
        return self._atlases[episode.look]
