"""What a proof of a floor has to reach before it ends. `sim.dungeon.winning` says where it may end."""

from typing import NamedTuple

from undercroft.core.paths import Flood
from undercroft.model.level import Level
from undercroft.topdown.barriers import FREE, Barrier, find_all, table_of
from undercroft.topdown.prove.budget import LOOK, Budget
from undercroft.topdown.site import Site
from undercroft.topdown.walker import ALL_KEYS, spoken
from undercroft.topdown.winning import Ending, has_amulet


class Goal(NamedTuple):
    cell: int
    name: str
    #: Whether there is something to pick up, or it is enough to get there.
    is_item: bool


def errands(site: Site, budget: Budget) -> list[Goal]:
    """Every iron-locked room, key and solving potion."""
    budget.spend(3 * len(site.cells) + 10 * LOOK * site.barriers.count(Barrier.IRON_LOCK))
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
    goals += _wanted_items(site)
    # What lies only behind a crystal door is the player's choice to have or leave.
    flood.spread(table_of({*Barrier} - {Barrier.WALL, Barrier.CRYSTAL_LOCK, Barrier.CHASM}))
    without_crystal = [flood.reaches(goal.cell) for goal in goals]
    flood.spread(table_of({*Barrier} - {Barrier.WALL, Barrier.CHASM}))
    return [
        goal
        for goal, near in zip(goals, without_crystal, strict=True)
        if near or not flood.reaches(goal.cell)
    ]


def needs_of(ending: Ending) -> list[Goal]:
    return [Goal(cell, "the dark gold", True) for cell in ending.needs]


def _shuts_off(site: Site, door: int, unreached: list[int]) -> bool:
    """Whether a door guards anything: not if one can walk to both of its sides."""
    sides = [
        cell for cell in (door - 1, door + 1, door - site.width, door + site.width) if cell not in unreached
    ]
    return bool(unreached) and sum(site.barriers[cell] in FREE for cell in sides) < 2


def _wanted_items(site: Site) -> list[Goal]:
    """Not what lies with an amulet, since taking that heap ends the walk."""
    pits = _pits(site.level)
    goals = []
    for index, heap in site.heaps.items():
        wanted = [
            item.kind
            for item in heap
            if (item.kind in ALL_KEYS or "solves" in item.properties)
            and item.properties.get("heap") != "crystal_chest"
        ]
        if wanted and not pits[heap[0].y] >> heap[0].x & 1 and not has_amulet(heap):
            goals.append(Goal(index, f"the {spoken(wanted[0])}", True))
    return goals


def _pits(level: Level) -> list[int]:
    """For each row, a bit for each cell that is in a pit room."""
    rows = [0] * level.height
    for room in level.rooms:
        left, right = max(room.x, 0), min(room.x + room.width, level.width)
        if room.kind == "pit" and left < right:
            span = (1 << right) - (1 << left)
            for y in range(max(room.y, 0), min(room.y + room.height, level.height)):
                rows[y] |= span
    return rows
