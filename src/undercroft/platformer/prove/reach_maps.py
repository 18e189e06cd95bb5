"""A search's rough maps: one for each arrangement of the ground that the player has brought about."""

from typing import Any

from undercroft.platformer.flags import PUSHABLE, SOLID
from undercroft.platformer.prove.guide import Guide
from undercroft.platformer.prove.moves import FAR
from undercroft.platformer.prove.reach_map import ReachMap
from undercroft.platformer.terrain import Terrain

#: The cells of all maps together are held to this, which bounds the memory of a search.
MAPPED_CELLS = 4_000_000


class ReachMaps:
    def __init__(self, origin: Terrain, guide: Guide, fine: bool) -> None:
        self.origin = origin
        self.guide = guide
        self.fine = fine
        self.first = ReachMap(origin, guide)
        self.count = 1
        self.known: dict[Any, ReachMap] = {}
        #: The map of the level with no push blocks, once it is needed.
        self.cleared: ReachMap | None = None

    def of(self, terrain: Terrain, cell: int) -> ReachMap | None:
        """The map for the ground as it is with the player in a cell, or None if there is no room for it."""
        arrangement = _arrangement(terrain, self.fine)
        if not self.known:
            self.known[_arrangement(self.origin, self.fine)] = self.first
        if arrangement not in self.known and self.count * len(terrain.cells) < MAPPED_CELLS:
            reach = self.known[arrangement] = ReachMap(terrain, self.guide)
            reach.serial = self.count = len(self.known)
            # With a block on the exit or across the way, he would otherwise search blind.
            if reach.distance[cell] == FAR:
                if self.cleared is None:
                    self.cleared = ReachMap(_without_blocks(self.origin), self.guide)
                reach.distance = self.cleared.distance
        return self.known.get(arrangement)

    def spots_reached(self) -> bytes:
        """1 for each cell in which he has stood, hung, climbed or swum, row after row."""
        width = self.origin.width
        reached = bytearray(width * self.origin.height)
        for reach in [self.first, *self.known.values()]:
            for row in range(self.origin.height):
                for column in range(width):
                    if reach.visited[reach.index(column, row)]:
                        reached[row * width + column] = 1
        return bytes(reached)


def _arrangement(terrain: Terrain, fine: bool) -> tuple[Any, ...]:
    """What tells one map's ground from another's: its tiles, and the cells of its push blocks.

    A block that is a pixel out of its cell may stop up a shaft, so a fine search tells that apart too.
    """
    if fine:
        blocks = [((box.x >> 3) + ((box.x + 7) >> 3), box.y >> 3) for box in terrain.boxes]
    else:
        blocks = [((box.x + 8) >> 4, (box.y + 8) >> 4) for box in terrain.boxes if box.flags & PUSHABLE]
    return bytes(terrain.cells), *sorted(blocks)


def _without_blocks(terrain: Terrain) -> Terrain:
    cleared = terrain.copy()
    cleared.boxes.clear()
    for row in range(terrain.height):
        for column in range(terrain.width):
            if terrain.at(column, row) & PUSHABLE:
                cleared.remove(column, row, SOLID)
    return cleared
