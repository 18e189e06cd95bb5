"""Keeping a floor's named keys and its goal to the places that were chosen for them.

Copies come from loot tables, quotas, shops, drawn rooms and users' classes. Taking them out of the finished
floor covers every source, and moves nothing else.
"""

from collections.abc import Collection

from undercroft.core.grid import Point
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.model.frozen import FrozenDict


def remove_strays(floor: DungeonFloor, kinds: Collection[str], meant: Collection[tuple[str, Point]]) -> None:
    """Leave only the `meant` items of these kinds. Doors and chests that took the rest are unlocked."""
    chests = [heap for heap, key in MECHANICS.chest_keys.items() if key in kinds]
    floor.entities[:] = [
        it.__replace__(properties=FrozenDict(it.properties, heap="chest"))
        if it.properties.get("heap") in chests
        else it
        for it in floor.entities
        if it.kind not in kinds or (it.kind, (it.x, it.y)) in meant
    ]
    for tile, barrier in MECHANICS.tile_barriers.items():
        if (lock := MECHANICS.locks.get(barrier)) and lock.item in kinds:
            floor.fill(floor.bounds, lock.leaves, tile)
