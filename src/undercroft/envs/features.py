"""Symbolic observations as one vector of small numbers, which a plain network can learn from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from undercroft.envs.layout import ENTITY_IDS, Symbols
from undercroft.model.tiles import TileSet

FLOAT: Final = np.dtype(np.float32)


class Features(ABC):
    """A game's choice of features, for a pack's tiles and the ids of its entities."""

    @abstractmethod
    def __init__(self, tiles: TileSet, ids: Mapping[str, int]) -> None: ...

    @abstractmethod
    def __call__(self, seen: Symbols) -> NDArray[Any]:
        """A row for each of a batch of observations."""

    def observe(self, seen: Symbols, episodes: list[Any]) -> NDArray[Any]:
        return self(seen)


def marked(ids: Iterable[int]) -> NDArray[np.bool_]:
    """A table that is true at these ids of tiles or entities."""
    table = np.zeros(ENTITY_IDS, bool)
    table[list(ids)] = True
    return table


def middle(maps: NDArray[Any], across: int, down: int) -> NDArray[Any]:
    """The cells within these distances of the player."""
    row, column = maps.shape[1] // 2, maps.shape[2] // 2
    return maps[:, row - down : row + down + 1, column - across : column + across + 1]


def bearing(maps: NDArray[np.bool_]) -> NDArray[Any]:
    """Of each map's nearest true cell: whether there is one and he is in it, its offset and its signs."""
    count, rows, columns = maps.shape
    down, across = np.indices((rows, columns)).reshape(2, -1) - [[rows // 2], [columns // 2]]
    order = np.argsort(across**2 + down**2, kind="stable")
    cells = maps.reshape(count, -1)[:, order]
    nearest, found = order[cells.argmax(1)], cells.any(1)
    x, y = across[nearest], down[nearest]
    return np.stack([found, cells[:, 0], x / (columns // 2), y / (rows // 2), np.sign(x), np.sign(y)], 1)


def joined(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """A row for each environment, with every number between -1 and 1."""
    rows = np.concatenate([part.reshape(len(part), -1) for part in parts], 1, dtype=FLOAT)
    return rows.clip(-1, 1, out=rows)


def blank(spaces: Any) -> Symbols:
    """A batch of one observation, all 0."""
    return {name: np.zeros((1, *space.shape), space.dtype) for name, space in spaces.items()}
