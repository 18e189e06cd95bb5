"""One floor as a walk has left it."""

from collections import Counter
from copy import copy

from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.topdown.barriers import Barrier, barrier_map


class Site:
    """Cells are known by their index, `y * width + x`."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.width = level.width
        self.cells = bytearray(level.cells)
        self.barriers = barrier_map(level)
        piles: dict[int, list[Entity]] = {}
        for entity in level.entities:
            if entity.category == "item":
                piles.setdefault(entity.y * self.width + entity.x, []).append(entity)
        #: What lies on each cell that has any item.
        self.heaps = {index: tuple(pile) for index, pile in piles.items()}
        #: Keys work only on the floor where they were found.
        self.keys: Counter[str] = Counter()
        #: A 1 for each cell that has been seen.
        self.memory = bytearray(len(self.cells))

    def index(self, point: Point) -> int:
        return point[1] * self.width + point[0]

    def point(self, index: int) -> Point:
        return index % self.width, index // self.width

    def tile(self, index: int) -> str:
        return self.level.tileset.by_id[self.cells[index]].name

    def change(self, index: int, tile: str, barrier: Barrier = Barrier.NONE) -> None:
        self.cells[index] = self.level.tileset.id(tile)
        self.barriers[index] = barrier

    def around(self, index: int, reach: int = 1) -> list[int]:
        """The cells within some steps of one, itself included."""
        x, y = self.point(index)
        columns = range(max(x - reach, 0), min(x + reach + 1, self.width))
        rows = range(max(y - reach, 0), min(y + reach + 1, self.level.height))
        return [row * self.width + column for row in rows for column in columns]

    def entities(self) -> list[Entity]:
        """The level's entities as they are now: without what was taken, and with traps found or spent."""
        present = [item for heap in self.heaps.values() for item in heap]
        for entity in self.level.entities:
            index = entity.y * self.width + entity.x
            if entity.category == "trap" and self.cells[index] != self.level.cells[index]:
                state = {"hidden": False, "spent": self.tile(index) == "spent_trap"}
                present.append(entity.__replace__(properties={**entity.properties, **state}))
            elif entity.category != "item" and (index in self.heaps or not entity.kind.endswith("mimic")):
                present.append(entity)
        return present

    def state(self) -> tuple[object, ...]:
        """All that a walk can change, and the floor that it started from. A heap is only ever taken whole."""
        maps = self.cells, self.barriers, self.memory
        return self.level.fingerprint, *maps, sorted(self.heaps), dict(+self.keys)

    def copy(self) -> "Site":
        twin = copy(self)
        twin.cells, twin.barriers = self.cells.copy(), self.barriers.copy()
        twin.heaps, twin.keys, twin.memory = self.heaps.copy(), self.keys.copy(), self.memory.copy()
        return twin
