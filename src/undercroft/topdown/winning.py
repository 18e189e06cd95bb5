"""What wins a lone floor. The walk and its proof both read this, so that they cannot differ."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from undercroft.model.level import Level
from undercroft.model.parts import Entity
from undercroft.topdown.barriers import OPENED, find_all
from undercroft.topdown.site import Site

#: The event of taking the stairs on each tile that has any.
STAIRWAYS: Final = {
    "exit": "down",
    "unlocked_exit": "down",
    "entrance": "up",
    "paved_entrance": "up",
    "branch_stairs": "branch",
}


class Ending(NamedTuple):
    """One way to win, and every cell where it can be done."""

    name: str
    cells: list[int]
    #: Whether there is something to pick up there, and not stairs to take.
    is_item: bool = False
    #: The heaps that must be taken first.
    needs: tuple[int, ...] = ()


def wins(site: Site, event: str) -> bool:
    """Whether a turn with this event wins, where it leads to no other floor."""
    needs = _needs(site, event)
    return needs is not None and next(needs, None) is None


def endings(site: Site) -> list[Ending]:
    """Every way in which `wins` could come to hold, with the marked exit first."""
    level = site.level
    marked = [site.index(point) for point in (level.exit, level.entrance) if point is not None]
    places: dict[str, list[int]] = {"down": [], "amulet": [], "up": [], "branch": []}
    places["amulet"] = [index for index, heap in site.heaps.items() if has_amulet(heap)]
    for index in dict.fromkeys(marked):
        places[stairway(level, index, site.tile(index))].append(index)
    for tile in level.tileset.by_id.values():
        if event := STAIRWAYS.get(OPENED.get(tile.name, tile.name)):
            places[event] += [index for index in find_all(site.cells, tile.id) if index not in marked]
    found = []
    for event, cells in places.items():
        if cells and (needs := _needs(site, event)) is not None:
            name = {"down": "the exit", "amulet": "the amulet"}.get(event, "the stairs")
            first = int(event == "down" and level.exit is not None)
            groups = filter(None, (cells[:first], cells[first:]))
            heaps = tuple(needs)
            found += [Ending(name, group, event == "amulet", heaps) for group in groups]
    return found


def stairway(level: Level, index: int, tile: str) -> str:
    """The event of taking the stairs on a cell. The level's marks count for more than its tiles."""
    here = index % level.width, index // level.width
    return (
        "down" if here == level.exit else "up" if here == level.entrance else STAIRWAYS.get(tile, "nothing")
    )


def has_amulet(heap: tuple[Entity, ...]) -> bool:
    return any(item.kind == "amulet" for item in heap)


def _needs(site: Site, event: str) -> Iterator[int] | None:
    """The heaps that keep an event from winning, or None if it never wins."""
    if event in ("amulet", "down"):
        return iter(())
    # The stairs to the mine, taken in the mine, lead back to its entrance.
    if site.level.branch and (event == "up" or (event == "branch" and site.level.branch != 1)):
        return (index for index, heap in site.heaps.items() if any(item.kind == "dark_gold" for item in heap))
    return None
