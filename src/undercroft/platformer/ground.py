"""From tiles and cells to what the movement kernels take: a terrain, and a body on it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from undercroft.model.parts import TILE, Point
from undercroft.model.tiles import TILE_IDS, TileSet
from undercroft.platformer import flags
from undercroft.platformer.body import Body
from undercroft.platformer.terrain import Terrain, flag_table

_BITS: Final = {
    "solid": flags.SOLID,
    "platform": flags.PLATFORM,
    "climbable": flags.CLIMBABLE,
    "liquid": flags.LIQUID,
    "deadly": flags.DEADLY,
    "spiked": flags.SPIKED,
    "springy": flags.SPRINGY,
    "slippery": flags.SLIPPERY,
    "pushable": flags.PUSHABLE,
    "falling": flags.FALLING,
    "fragile": flags.FRAGILE,
    "clingable": flags.CLINGABLE,
}


@lru_cache(maxsize=8)
def _movement_table(tiles: TileSet) -> bytes:
    """How each tile of a set acts on a body, in the form that `Terrain` takes."""
    bits = [0] * TILE_IDS
    for tile in tiles.by_id.values():
        bits[tile.id] = sum({_BITS.get(flag, 0) for flag in tile.flags})
        if "solid" not in tile.flags:
            bits[tile.id] &= ~(flags.PUSHABLE | flags.FALLING | flags.FRAGILE)
    bits[tiles.id("exit")] |= flags.EXIT
    return flag_table(bits)


def lay_terrain(
    width: int, height: int, cells: bytes | bytearray, tiles: TileSet, sticky: Iterable[Point] = ()
) -> Terrain:
    """The terrain of these tile ids and sticky cells, as it is before the first step."""
    terrain = Terrain(width, height, cells, _movement_table(tiles))
    terrain.loosen_unsupported()
    for x, y in sticky:
        terrain.add(x, y, flags.STICKY)
    terrain.changed.clear()
    return terrain


def lay_exits(terrain: Terrain, cells: Iterable[Point]) -> None:
    for x, y in cells:
        terrain.add(x, y, flags.EXIT)


def body_at(cell: Point) -> Body:
    """A player with no gear, at rest in the middle of a cell."""
    return Body(cell[0] * TILE + TILE // 2, cell[1] * TILE + TILE // 2)


def cells_marked(marks: bytes | bytearray, width: int, mark: int = 1) -> Iterator[Point]:
    """The cells of a map, row after row, that hold a mark."""
    at = marks.find(mark)
    while at >= 0:
        yield at % width, at // width
        at = marks.find(mark, at + 1)
