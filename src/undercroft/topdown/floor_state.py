"""One floor as a walk has left it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace

from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.topdown.barriers import barrier_map
from undercroft.topdown.doors import entries_of, locks_of, one_ways_of
from undercroft.topdown.mechanics import Barrier, Mechanics
from undercroft.topdown.path_search import entry_bit


def amount(item: Entity, name: str, usual: int) -> int:
    value = item.properties.get(name, usual)
    return max(value, 0) if isinstance(value, int) else usual


class FloorState:
    """Cells are known by their index, `y * width + x`."""

    def __init__(self, level: Level, mechanics: Mechanics) -> None:
        self.level = level
        if level.rules.money:
            mechanics = replace(mechanics, money=level.rules.money)
        self.mechanics = mechanics
        self.width = level.width
        self.cells = bytearray(level.cells)
        #: The named locks, open or not, and the one-way doors.
        self.locks, self.one_ways = locks_of(level, mechanics), one_ways_of(level, mechanics)
        self.barriers = barrier_map(level, mechanics, self.locks)
        self.entries = entries_of(level, self.one_ways)
        #: The cells that win when he stands on one. If there are any, nothing else does.
        self.goals = frozenset(map(self.index, level.rules.goal))
        named = {lock.key for lock in self.locks.values()} - mechanics.potions - {mechanics.money}
        #: The kinds of item that are kept in `keys`, and so work only on this floor.
        self.key_kinds = mechanics.keys | named
        piles: dict[int, list[Entity]] = {}
        for entity in level.entities:
            if entity.category == "item":
                piles.setdefault(entity.y * self.width + entity.x, []).append(entity)
        #: What lies on each cell that has any item.
        self.heaps = {index: tuple(pile) for index, pile in piles.items()}
        #: The cells whose heaps win when they are taken.
        self.prizes = frozenset(() if self.goals else self.holding(level.rules.goal_items))
        self.keys: Counter[str] = Counter()
        #: A 1 for each cell that has been seen.
        self.memory = bytearray(len(self.cells))

    def index(self, point: Point) -> int:
        return point[1] * self.width + point[0]

    def point(self, index: int) -> Point:
        return index % self.width, index // self.width

    def points(self, cells: Iterable[int]) -> Iterator[Point]:
        """They share their numbers, which halves the memory of a million."""
        width, numbers = self.width, list(range(max(self.width, self.level.height)))
        return ((numbers[cell % width], numbers[cell // width]) for cell in cells)

    def step_from(self, index: int, step: Point) -> int | None:
        """The cell that a step leads into, whatever is there, or None if no such step is allowed."""
        target = index + step[1] * self.width + step[0]
        return target if 0 <= target < len(self.cells) and self.entries[target] & entry_bit(*step) else None

    def tile(self, index: int) -> str:
        return self.level.tileset.by_id[self.cells[index]].name

    def change(self, index: int, tile: str, barrier: int = Barrier.NONE) -> None:
        self.cells[index] = self.level.tileset.id(tile)
        self.barriers[index] = barrier

    def around(self, index: int, reach: int = 1) -> list[int]:
        """The cells within some steps of one, itself included."""
        x, y = self.point(index)
        columns = range(max(x - reach, 0), min(x + reach + 1, self.width))
        rows = range(max(y - reach, 0), min(y + reach + 1, self.level.height))
        return [row * self.width + column for row in rows for column in columns]

    def chest_key(self, index: int) -> str:
        """The key that a cell's heap takes, if any."""
        return self.mechanics.chest_keys.get(str(self.heaps[index][0].properties.get("heap")), "")

    def price(self, index: int) -> int:
        return sum(amount(item, "price", 0) for item in self.heaps[index])

    def holding(self, kinds: Collection[str]) -> Iterator[int]:
        """The cells whose heaps have an item of one of these kinds."""
        return (index for index, heap in self.heaps.items() if any(item.kind in kinds for item in heap))

    def named(self, *kinds: str) -> str:
        return "the " + " or ".join(map(self.mechanics.in_words, kinds))

    def entities(self) -> list[Entity]:
        """The level's entities as they are now: without what was taken, and with traps found or spent."""
        present = [item for heap in self.heaps.values() for item in heap]
        containers = self.mechanics.containers
        for entity in self.level.entities:
            index = entity.y * self.width + entity.x
            if entity.category == "trap" and self.cells[index] != self.level.cells[index]:
                state = {"hidden": False, "spent": self.tile(index) == "spent_trap"}
                present.append(entity.__replace__(properties={**entity.properties, **state}))
            elif entity.kind == self.mechanics.lock_mark and index in self.locks:
                present += [entity] * (self.barriers[index] == Barrier.LOCK)
            elif entity.category != "item" and (index in self.heaps or not entity.kind.endswith(containers)):
                present.append(entity)
        return present

    def contents(self) -> tuple[object, ...]:
        """All that a walk can change, and the floor that it started from. A heap is only ever taken whole."""
        maps = self.cells, self.barriers, self.memory
        return self.level.fingerprint, *maps, sorted(self.heaps), dict(+self.keys)

    def copy(self) -> "FloorState":
        twin = copy(self)
        twin.cells, twin.barriers = self.cells.copy(), self.barriers.copy()
        twin.heaps, twin.keys, twin.memory = self.heaps.copy(), self.keys.copy(), self.memory.copy()
        return twin
