"""What a proof of a floor has to reach."""

from collections.abc import Iterator
from typing import NamedTuple

from undercroft.core.paths import Flood
from undercroft.model.parts import Entity
from undercroft.sim.dungeon.barriers import FREE, Barrier, table_of
from undercroft.sim.dungeon.site import Site
from undercroft.sim.dungeon.walker import ALL_KEYS, spoken


class Goal(NamedTuple):
    cell: int
    name: str
    #: Whether there is something to pick up, or it is enough to get there.
    is_item: bool


def find_all(barriers: bytearray, barrier: Barrier) -> Iterator[int]:
    index = -1
    while (index := barriers.find(barrier, index + 1)) >= 0:
        yield index


def errands(site: Site) -> list[Goal]:
    """Every key, solving potion and iron-locked room; in the mine, the dark gold."""
    flood = Flood(site.barriers, site.width, site.index(site.level.entrance))
    flood.spread(table_of(FREE))
    goals = []
    for door in find_all(site.barriers, Barrier.IRON_LOCK):
        behind = [cell for cell in site.around(door) if cell != door and not flood.reaches(cell)]
        behind = [cell for cell in behind if site.barriers[cell] != Barrier.WALL]
        straight = [
            cell for cell in behind if abs(cell - door) in (1, site.width) and site.barriers[cell] in FREE
        ]
        # Where no step leads straight on, opening the door is as far as the proof goes.
        cells = straight or ([door] if _shuts_off(site, door, behind) else [])
        goals += [Goal(cell, "the room behind the locked door", False) for cell in cells]
    for index, heap in site.heaps.items():
        if wanted := [item for item in heap if _is_wanted(item, site)]:
            goals.append(Goal(index, f"the {spoken(wanted[0].kind)}", True))
    # What lies only behind a crystal door is the player's choice to have or leave.
    flood.spread(table_of({*Barrier} - {Barrier.WALL, Barrier.CRYSTAL_LOCK, Barrier.CHASM}))
    without_crystal = [flood.reaches(goal.cell) for goal in goals]
    flood.spread(table_of({*Barrier} - {Barrier.WALL, Barrier.CHASM}))
    return [
        goal
        for goal, near in zip(goals, without_crystal, strict=True)
        if near or not flood.reaches(goal.cell)
    ]


def _shuts_off(site: Site, door: int, unreached: list[int]) -> bool:
    """Whether a door guards anything: not if one can walk to both of its sides."""
    sides = [
        cell for cell in (door - 1, door + 1, door - site.width, door + site.width) if cell not in unreached
    ]
    return bool(unreached) and sum(site.barriers[cell] in FREE for cell in sides) < 2


def _is_wanted(item: Entity, site: Site) -> bool:
    if item.kind == "dark_gold":
        return site.level.branch == 1
    if not (item.kind in ALL_KEYS or "solves" in item.properties):
        return False
    in_pit = any(room.kind == "pit" and room.contains(item.x, item.y) for room in site.level.rooms)
    return not in_pit and item.properties.get("heap") != "crystal_chest"


def ending(site: Site) -> Goal | None:
    """Where the walk ends, if the floor has anywhere."""
    level = site.level
    if level.exit is not None:
        return Goal(site.index(level.exit), "the exit", False)
    for index, heap in site.heaps.items():
        if any(item.kind == "amulet" for item in heap):
            return Goal(index, "the amulet", True)
    return Goal(site.index(level.entrance), "the stairs", False) if level.branch == 1 else None
