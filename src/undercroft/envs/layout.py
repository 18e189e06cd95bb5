"""What all symbolic observations have in common."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import FrozenDict
from undercroft.model.style import Style
from undercroft.model.tiles import TILE_IDS
from undercroft.packs.pack import Pack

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

#: What stands for a kind of entity that has no id, such as one made up in a level's file.
UNKNOWN: Final = 1
#: Ids below this are built in, fixed for good and only ever added to. The rest belong to packs.
FIRST_PACK_ENTITY: Final = 512
ENTITY_IDS: Final = 1024


def entity_ids(table: Path, style: Style, pack: Pack) -> Mapping[str, int]:
    """By name. `table` has a line for each built-in id. A pack's own are numbered in alphabetical order."""
    lines = table.read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    ids = {name: int(number) for number, name in rows}
    added = sorted(pack.kinds(style.name).keys() - pack.inherited_kinds(style.name).keys())
    if len(added) > ENTITY_IDS - FIRST_PACK_ENTITY:
        raise UndercroftError(
            f"The pack adds {len(added)} kinds to {style.name}/kinds.toml, and observations have ids for "
            f"{ENTITY_IDS - FIRST_PACK_ENTITY}. Remove some."
        )
    return FrozenDict(ids | {name: number for number, name in enumerate(added, FIRST_PACK_ENTITY)})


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
