"""What a walker can do in one turn."""

from enum import IntEnum
from typing import Final

from undercroft.model.frozen import FrozenDict


class Move(IntEnum):
    """A step into a locked door or a boss's gate opens it, and one into rock that can be dug digs it."""

    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7
    #: Find the hidden doors and traps nearby.
    SEARCH = 8
    #: Pick up what lies here, opening its chest or paying its price.
    TAKE = 9
    #: Use the potion that solves a hazard beside the walker.
    USE = 10
    #: Take the stairs that he stands on.
    STAIRS = 11


_OFFSETS: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

#: The (dx, dy) of each step, and the other way round.
STEPS: Final = FrozenDict(zip(Move, _OFFSETS, strict=False))
MOVES: Final = FrozenDict(zip(_OFFSETS, Move, strict=False))
