"""Push blocks that can only be pushed along a tunnel until they jam.

The upper bound walks through whatever can move. But nobody gets round a block that has rock over it and
under it, so the cell in which it would jam is as good as a wall.
"""

from typing import NamedTuple

from undercroft.model.parts import TILE, Point
from undercroft.platformer.flags import FALLING, FRAGILE, PUSHABLE, SOLID
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.prove.marks import YIELDING, cells_with
from undercroft.platformer.terrain import Terrain


class Jams(NamedTuple):
    #: With a wall where each such block would stop, and for any other block that would stop it.
    terrain: Terrain
    #: The cells behind those other blocks. All this holds only as long as he never gets to one of them.
    back_doors: list[Point]


def jam_blocks(terrain: Terrain, start: Point) -> Jams:
    """Push every block in a dead-end tunnel as far from the start as it would go."""
    jams = Jams(terrain.copy(), [])
    if terrain.wrap or terrain.shapes or any(box.x % TILE for box in terrain.boxes):
        # He may come from either side, or be on the far side of a block already.
        return jams
    marks = cells_with(terrain, PUSHABLE, FALLING | FRAGILE)
    blocks = [cell for cell in cells_marked(marks, terrain.width) if _in_tunnel(terrain, *cell)]
    for x, y in sorted(blocks, key=lambda cell: (abs(cell[0] - start[0]), cell)):
        if _is_block(jams.terrain, x, y):
            _jam(jams, terrain, x, y, -1 if x < start[0] else 1)
    return jams


def _jam(jams: Jams, terrain: Terrain, x: int, y: int, way: int) -> None:
    end = x
    while _in_tunnel(terrain, end, y) and not terrain.at(end + way, y) & SOLID:
        end += way
    stop = end + way
    if not _in_tunnel(terrain, end, y):
        return
    if _is_block(terrain, stop, y) and _is_firm(terrain, stop, y + 1):
        jams.terrain.remove(stop, y, PUSHABLE)
        jams.back_doors.append((stop + way, y))
    elif not _is_firm(terrain, stop, y):
        return
    jams.terrain.remove(x, y, SOLID | PUSHABLE)
    jams.terrain.add(end, y, SOLID)


def _is_block(terrain: Terrain, x: int, y: int) -> bool:
    return terrain.at(x, y) & YIELDING == PUSHABLE


def _is_firm(terrain: Terrain, x: int, y: int) -> bool:
    return terrain.at(x, y) & (SOLID | YIELDING) == SOLID


def _in_tunnel(terrain: Terrain, x: int, y: int) -> bool:
    return _is_firm(terrain, x, y - 1) and _is_firm(terrain, x, y + 1)
