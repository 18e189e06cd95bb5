"""A floor's symbolic observation, scaled and one-hot."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from undercroft.envs.features import Features, bearing, joined, marked, middle
from undercroft.envs.layout import UNSEEN, Symbols
from undercroft.games.dungeon.env.layout import PLAYER
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.rules import NAMED_KEYS
from undercroft.model.tiles import TileSet
from undercroft.topdown.mechanics import Barrier

#: The cells across and down from the walker in which more than the open ground is shown.
NEAR: Final = 3, 3
FIRST_COUNT: Final = list(PLAYER).index("iron_key")


class DungeonFeatures(Features):
    def __init__(self, tiles: TileSet, ids: Mapping[str, int]) -> None:
        self._open = marked((Barrier.NONE, Barrier.TRAP))
        self._locked = marked((Barrier.GATE, Barrier.LOCK, *MECHANICS.locks))
        self._exit = marked(map(tiles.id, ("exit", "locked_exit", "unlocked_exit")))
        self._door = marked(map(tiles.id, ("door", "open_door")))
        self._key = marked(ids[name] for name in (*MECHANICS.keys, *NAMED_KEYS) if name in ids)

    def __call__(self, seen: Symbols) -> NDArray[Any]:
        tiles, barriers = seen["tiles"], seen["barriers"]
        passable, unseen, locked = self._open[barriers], seen["sight"] == UNSEEN, self._locked[barriers]
        # Ground with something unseen beside it is where there is more to find.
        around = np.pad(unseen, ((0, 0), (1, 1), (1, 1)))
        edge = passable & (
            around[:, :-2, 1:-1] | around[:, 2:, 1:-1] | around[:, 1:-1, :-2] | around[:, 1:-1, 2:]
        )
        goals = self._exit[tiles], self._key[seen["objects"]], locked, edge
        others = self._door[tiles], barriers == Barrier.TRAP, seen["objects"] != 0, unseen
        return joined(
            [
                passable,
                *(middle(plane, *NEAR) for plane in (*goals, *others)),
                *map(bearing, goals),
                seen["player"][:, FIRST_COUNT:] > 0,
            ]
        )
