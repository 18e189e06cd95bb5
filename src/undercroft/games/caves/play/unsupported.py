"""What breaks at once in a Spelunky Classic custom level, because nothing holds it up."""

from typing import Final

from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.platformer.flags import SOLID
from undercroft.platformer.terrain import Terrain

_AIR: Final = CAVE_TILES.id("air")
_NEEDS_GROUND: Final = CAVE_TILES.table_of("tree_trunk", "spear_trap_top", "spear_trap_bottom", "spring_trap")
_NEEDS_TREE: Final = CAVE_TILES.table_of("leaves", "branch")
_TREE: Final = CAVE_TILES.table_of("tree_trunk", "tree_top")


def break_unsupported(terrain: Terrain) -> None:
    """Remove trunks and traps with no solid under them, then leaves and branches that no tree holds."""
    width, cells = terrain.width, terrain.cells
    for y in reversed(range(terrain.height)):
        for x in range(width):
            if _NEEDS_GROUND[cells[y * width + x]] and not terrain.at(x, y + 1) & SOLID:
                terrain.put(x, y, _AIR)
        row = cells[y * width : (y + 1) * width]
        for x in range(width):
            if _NEEDS_TREE[row[x]] and not (_reaches_tree(row[x:]) or _reaches_tree(row[x::-1])):
                terrain.put(x, y, _AIR)


def _reaches_tree(tiles: bytearray) -> bool:
    return next((bool(_TREE[tile]) for tile in tiles if not _NEEDS_TREE[tile]), False)
