"""What a proof of a floor has to reach before it ends. `winning` says where it may end."""

from typing import NamedTuple

from undercroft.core.paths import Flood
from undercroft.model.level import Level
from undercroft.topdown.barriers import find_all, table_of, table_without
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import FREE, Barrier
from undercroft.topdown.path_search import PathSearch
from undercroft.topdown.prove.budget import LOOK, Budget
from undercroft.topdown.winning import Ending


class Goal(NamedTuple):
    cell: int
    name: str
    #: Whether there is something to pick up, or it is enough to get there.
    is_item: bool


def errands(state: FloorState, budget: Budget) -> list[Goal]:
    """Every room behind the main lock or a named one, key and solving potion."""
    lock = state.mechanics.main_lock
    budget.spend(3 * len(state.cells) + 10 * LOOK * (state.barriers.count(lock) + len(state.locks)))
    flood = Flood(state.barriers, state.width, state.index(state.level.entrance), state.level.rules.diagonals)
    flood.spread(table_of(FREE))
    reaches = _heeding_one_ways(state).reaches if state.one_ways else flood.reaches
    goals = []
    for door in (*find_all(state.barriers, lock), *find_all(state.barriers, Barrier.LOCK)):
        behind = [cell for cell in state.around(door) if cell != door and not reaches(cell)]
        behind = [
            cell for cell in behind if state.level.rules.diagonals or abs(cell - door) in (1, state.width)
        ]
        behind = [cell for cell in behind if state.barriers[cell] != Barrier.WALL]
        straight = [
            cell for cell in behind if abs(cell - door) in (1, state.width) and state.barriers[cell] in FREE
        ]
        # Where no step leads straight on, opening the door is as far as the proof goes.
        cells = straight or ([door] if _shuts_off(state, door, behind) else [])
        goals += [Goal(cell, "the room behind the locked door", False) for cell in cells]
    goals += _wanted_items(state)
    # What lies only behind any other lock is the player's choice to have or leave.
    flood.spread(table_without(Barrier.WALL, Barrier.CHASM, *state.mechanics.optional_locks))
    are_near = [flood.reaches(goal.cell) for goal in goals]
    flood.spread(table_without(Barrier.WALL, Barrier.CHASM))
    return [goal for goal, near in zip(goals, are_near, strict=True) if near or not flood.reaches(goal.cell)]


def _heeding_one_ways(state: FloorState) -> PathSearch:
    """Where he gets with nothing in hand. A flood would go the wrong way through a one-way door."""
    search = PathSearch(state.barriers, state.width, state.entries)
    search.extend(state.index(state.level.entrance), table_of(FREE), bytes(len(state.cells)))
    return search


def needs_of(state: FloorState, ending: Ending) -> list[Goal]:
    name = state.named(*state.level.rules.collect)
    return [Goal(cell, name, True) for cell in ending.needs]


def _shuts_off(state: FloorState, door: int, unreached: list[int]) -> bool:
    """Whether a door guards anything: not if one can walk to both of its sides."""
    sides = [
        cell for cell in (door - 1, door + 1, door - state.width, door + state.width) if cell not in unreached
    ]
    return bool(unreached) and sum(state.barriers[cell] in FREE for cell in sides) < 2


def _wanted_items(state: FloorState) -> list[Goal]:
    """Not what lies with a prize, since taking that heap ends the walk."""
    fallen, mechanics = landings(state.level), state.mechanics
    optional = [
        heap for heap, key in mechanics.chest_keys.items() if key in mechanics.optional_locks.values()
    ]
    goals = []
    for index, heap in state.heaps.items():
        wanted = [
            item.kind
            for item in heap
            if (item.kind in state.key_kinds or "solves" in item.properties)
            and item.properties.get("heap") not in optional
        ]
        if wanted and not fallen[heap[0].y] >> heap[0].x & 1 and index not in state.prizes:
            goals.append(Goal(index, state.named(wanted[0]), True))
    return goals


def landings(level: Level) -> list[int]:
    """For each row, a bit for each cell that is in a room that is entered by a fall."""
    rows, kinds = [0] * level.height, set(level.rules.falls.values())
    for room in level.rooms:
        left, right = max(room.x, 0), min(room.x + room.width, level.width)
        if room.kind in kinds and left < right:
            span = (1 << right) - (1 << left)
            for y in range(max(room.y, 0), min(room.y + room.height, level.height)):
                rows[y] |= span
    return rows
