"""A cave's symbolic observation, scaled and one-hot."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from undercroft.envs.features import Features, bearing, joined, marked, middle
from undercroft.envs.layout import UNSEEN, Symbols
from undercroft.games.caves.env.layout import PLAYER
from undercroft.model.level import Level
from undercroft.model.tiles import FIRST_PACK_TILE, Tile, TileSet
from undercroft.platformer.motion import GONE

#: The cells across and down from the player in which more than solids is shown.
NEAR: Final = 4, 3
#: A plane for each of these groups of tiles' flags.
PLANES: Final = (
    ("climbable",),
    ("platform", "pushable", "falling", "fragile"),
    ("spiked", "deadly"),
    ("liquid",),
)
#: The entries of the player's vector that are shown: what is taken from each, and what it is divided by.
SCALES: Final = {
    **dict.fromkeys(("x_in_cell", "y_in_cell"), (7.5, 7.5)),
    **dict.fromkeys(("vx", "vy"), (0, 600)),
    **dict.fromkeys(("facing", "crouching", "swimming", "jump_held", "hand_held", "carrying"), (0, 1)),
    **dict.fromkeys(("fall_steps", "stun", "invincible", "swing"), (0, 20)),
    **dict.fromkeys(("hearts", "bombs", "ropes"), (0, 4)),
}
MOST_TILE_SETS: Final = 64


class CaveFeatures(Features):
    def __init__(self, tiles: TileSet, ids: Mapping[str, int]) -> None:
        def flagged(*flags: str) -> NDArray[np.bool_]:
            return marked(tile.id for tile in tiles.by_id.values() if set(flags) & set(tile.flags))

        self._solid, self._exit = flagged("solid"), marked([tiles.id("exit")])
        self._planes = [flagged(*flags) for flags in PLANES]
        self._ids, self._web = ids, ids["web"]
        self._pack_tiles = {tile for tile in tiles.by_id.values() if tile.id >= FIRST_PACK_TILE}
        #: By the tiles that a level has brought with it, the features that know them.
        self._others: dict[tuple[Tile, ...], CaveFeatures] = {}
        fields = list(PLAYER)
        self._mode, self._scaled = fields.index("mode"), [fields.index(name) for name in SCALES]
        self._middles, self._scales = np.array(list(SCALES.values())).T

    def observe(self, seen: Symbols, episodes: list[Any]) -> NDArray[Any]:
        """A level of one's own may have tiles that the pack lacks, or gives other flags."""
        rows = self(seen)
        if seen["tiles"].max() >= FIRST_PACK_TILE:
            for index, episode in enumerate(episodes):
                if not self._pack_tiles.issuperset(episode.level.pack_tiles):
                    own = {name: layer[index : index + 1] for name, layer in seen.items()}
                    rows[index] = self._knowing(episode.level)(own)[0]
        return rows

    def _knowing(self, level: Level) -> "CaveFeatures":
        if level.pack_tiles not in self._others:
            if len(self._others) >= MOST_TILE_SETS:
                self._others.clear()
            self._others[level.pack_tiles] = CaveFeatures(level.tileset, self._ids)
        return self._others[level.pack_tiles]

    def __call__(self, seen: Symbols) -> NDArray[Any]:
        tiles, player = seen["tiles"], seen["player"]
        near = middle(tiles, *NEAR)
        return joined(
            [
                self._solid[tiles],
                *(plane[near] for plane in self._planes),
                middle(seen["objects"], *NEAR) == self._web,
                middle(seen["actors"], *NEAR) != 0,
                middle(seen["sight"], *NEAR) == UNSEEN,
                bearing(self._exit[tiles]),
                (player[:, self._scaled] - self._middles) / self._scales,
                player[:, self._mode, None] == np.arange(GONE + 1),
            ]
        )
