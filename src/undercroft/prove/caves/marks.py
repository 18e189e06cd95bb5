"""Sets of cells held as a byte for each, so that the largest level is sifted without a loop over it."""

from undercroft.core.motion import FALLING, FRAGILE, PUSHABLE, SOLID
from undercroft.core.terrain import Terrain

#: The solids that can move or break.
YIELDING = PUSHABLE | FALLING | FRAGILE


def cells_with(terrain: Terrain, flags: int, without: int = 0) -> bytes:
    """1 for each cell that has all of `flags` and none of `without`, row after row."""
    tested = flags | without
    low = terrain.low.translate(bytes(own & tested == flags & 255 for own in range(256)))
    high = terrain.high.translate(bytes(own & tested >> 8 == flags >> 8 for own in range(256)))
    return (int.from_bytes(low, "big") & int.from_bytes(high, "big")).to_bytes(len(low), "big")


def firm_cells(terrain: Terrain) -> bytes:
    """The solids that stay where they are."""
    return cells_with(terrain, SOLID, YIELDING)
