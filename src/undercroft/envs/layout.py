"""What all symbolic observations have in common."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from undercroft.envs.ids import ENTITY_IDS
from undercroft.model.tiles import TILE_IDS

Symbols: TypeAlias = dict[str, NDArray[Any]]
#: The least and the greatest value of each entry of a vector, by name.
Fields: TypeAlias = Mapping[str, tuple[int, int]]

# Arrays are laid over bytearrays, which are quick to fill whether compiled or not. The low byte comes first.
BYTE: Final = np.dtype("u1")
SIGNED_BYTE: Final = np.dtype("i1")
ENTITY: Final = np.dtype("<i2")
NUMBER: Final = np.dtype("<i4")

#: The values of the `sight` layer.
UNSEEN, IN_VIEW, REMEMBERED = 0, 1, 2
#: Counts with no limit in the rules stop here in an observation.
MOST: Final = 1_000_000


def box(low: Any, high: Any, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Box:
    return Box(np.full(shape, low, dtype), np.full(shape, high, dtype), shape, dtype.type)


def common_spaces(shape: tuple[int, int], player: Fields) -> dict[str, Box]:
    lows, highs = zip(*player.values(), strict=True)
    return {
        "tiles": box(0, TILE_IDS - 1, shape, BYTE),
        "sight": box(UNSEEN, REMEMBERED, shape, BYTE),
        "actors": box(0, ENTITY_IDS - 1, shape, ENTITY),
        "objects": box(0, ENTITY_IDS - 1, shape, ENTITY),
        "player": box(lows, highs, (len(player),), NUMBER),
    }
