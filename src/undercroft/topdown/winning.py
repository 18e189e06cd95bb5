"""What wins a lone floor. The walk and its proof both read this, so that they cannot differ."""

from collections.abc import Iterator
from typing import NamedTuple

from undercroft.topdown.barriers import find_all
from undercroft.topdown.floor_state import FloorState


class Ending(NamedTuple):
    """One way to win, and every cell where it can be done."""

    name: str
    cells: list[int]
    #: Whether there is something to pick up there, and not stairs to take or a cell to step on.
    is_item: bool = False
    #: The heaps that must be taken first.
    needs: tuple[int, ...] = ()


def wins(state: FloorState, event: str) -> bool:
    """Whether a turn with this event wins, where it leads to no other floor."""
    needs = _needs(state, event)
    return needs is not None and next(needs, None) is None


def endings(state: FloorState) -> list[Ending]:
    """Every way in which `wins` could come to hold, with the marked exit first."""
    level, mechanics = state.level, state.mechanics
    if state.goals:
        return [Ending("the goal", list(map(state.index, level.rules.goal)))]
    marked = [state.index(point) for point in (level.exit, level.entrance) if point is not None]
    prizes = [index for index in state.heaps if index in state.prizes]
    places: dict[str, list[int]] = {"down": [], "prize": prizes, "up": [], "branch": []}
    for index in dict.fromkeys(marked):
        places[stairway(state, index)].append(index)
    for tile in level.tileset.by_id.values():
        if event := mechanics.stairways.get(mechanics.opened.get(tile.name, tile.name)):
            places[event] += [index for index in find_all(state.cells, tile.id) if index not in marked]
    names = {"down": "the exit", "prize": state.named(*level.rules.goal_items)}
    found = []
    for event, cells in places.items():
        if cells and (needs := _needs(state, event)) is not None:
            first = int(event == "down" and level.exit is not None)
            groups = filter(None, (cells[:first], cells[first:]))
            name, heaps = names.get(event, "the stairs"), tuple(needs)
            found += [Ending(name, group, event == "prize", heaps) for group in groups]
    return found


def stairway(state: FloorState, index: int) -> str:
    """The event of taking the stairs on a cell. The level's marks count for more than its tiles."""
    marks = {state.level.entrance: "up", state.level.exit: "down"}
    return marks.get(state.point(index)) or state.mechanics.stairways.get(state.tile(index), "nothing")


def _needs(state: FloorState, event: str) -> Iterator[int] | None:
    """The heaps that keep an event from winning, or None if it never wins."""
    if state.goals:
        return iter(()) if event == "goal" else None
    if event in ("prize", "down"):
        return iter(())
    return state.holding(state.level.rules.collect) if event in state.level.rules.ways_back else None
