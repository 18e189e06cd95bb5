"""Sets of cells held as bytes or as bits, so that the largest level is sifted without a loop over it."""

from collections.abc import Iterator
from typing import Final, TypeAlias

from undercroft.model.parts import TILE
from undercroft.platformer.flags import FALLING, FRAGILE, PUSHABLE, SOLID
from undercroft.platformer.terrain import Terrain

#: The solids that can move or break.
YIELDING: Final = PUSHABLE | FALLING | FRAGILE

#: An integer for each row, with a bit at each cell's first pixel. All are `MARGIN` bits up, to leave room for
#: what lies left of the level. The last `SPARE_ROWS` are two below the level, and row -1 above it.
Rows: TypeAlias = list[int]
MARGIN: Final = 2 * TILE
SPARE_ROWS: Final = 3


def cells_with(terrain: Terrain, flags: int, without: int = 0) -> bytes:
    """1 for each cell that has all of `flags` and none of `without`, row after row."""
    tested = flags | without
    low = terrain.low.translate(bytes(own & tested == flags & 255 for own in range(256)))
    high = terrain.high.translate(bytes(own & tested >> 8 == flags >> 8 for own in range(256)))
    return (int.from_bytes(low, "big") & int.from_bytes(high, "big")).to_bytes(len(low), "big")


def firm_cells(terrain: Terrain) -> bytes:
    """The solids that stay where they are."""
    return cells_with(terrain, SOLID, YIELDING)


def rows_of(marks: bytes | bytearray, width: int) -> Rows:
    """The same cells as `Rows`."""
    spaced = bytearray(2 * len(marks))
    spaced[::2] = marks
    rows = [spaced[at : at + 2 * width] for at in range(0, len(spaced), 2 * width)]
    return [int.from_bytes(row, "little") << MARGIN for row in rows] + [0] * SPARE_ROWS


def bit_of(column: int) -> int:
    return 1 << MARGIN + column * TILE


def columns_in(row: int) -> Iterator[int]:
    while row:
        lowest = row & -row
        yield (lowest.bit_length() - 1 - MARGIN) // TILE
        row ^= lowest
