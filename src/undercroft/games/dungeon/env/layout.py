"""The shape of a symbolic observation of a dungeon floor."""

from typing import Final

from gymnasium.spaces import Box

from undercroft.envs.layout import BYTE, MOST, Fields, box, common_spaces
from undercroft.model.frozen import FrozenDict

#: As far as the walker usually sees.
REACH: Final = 8
SIDE: Final = 2 * REACH + 1
#: There is room for more than there are.
BARRIER_IDS: Final = 32

#: The kinds that open a way, and are counted in the `player` vector.
COUNTED: Final = (
    *("iron_key", "crystal_key", "golden_key", "gold"),
    *("potion_invisibility", "potion_haste", "potion_purity"),
    *("potion_frost", "potion_liquid_flame", "potion_levitation"),
)
PLAYER: Final[Fields] = FrozenDict(dict.fromkeys(("x", "y", "depth", *COUNTED), (0, MOST)))


def dungeon_spaces() -> dict[str, Box]:
    return {**common_spaces((SIDE, SIDE), PLAYER), "barriers": box(0, BARRIER_IDS - 1, (SIDE, SIDE), BYTE)}
