# cython: nonecheck=True
"""The floor under construction, which rooms and painters draw on."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from undercroft.core.grid import Grid, Point, Rect
from undercroft.core.rng import Rng
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Entity, Scalar
from undercroft.topdown.plans import PaintPlan
from undercroft.topdown.tile_tables import TileTables

if TYPE_CHECKING:
    from undercroft.packs.kinds import Kind
    from undercroft.topdown.rooms.room import Doorway, Room

# What is known of a cell besides its tile: the bits of `Floor.marks`.
MOB = 1
HEAP = 2
FIXTURE = 4  # stairs or a prop
NO_WATER = 8
NO_GRASS = 16
NO_TRAPS = 32
BURNS_ITEMS = 64
TAKEN = MOB | HEAP | FIXTURE

QUICK_TRIES = 8


class Redraw(Exception):  # noqa: N818 - an ordinary outcome of generation, not an error
    """This attempt at a floor is no good: why, and the kinds of the rooms at fault, for when all fail."""

    def __init__(self, reason: str, *rooms: str) -> None:
        super().__init__(reason)
        self.rooms = rooms


class Floor(Grid):
    """Tiles, and the entities on them. A game subclasses it, to give its rooms more to work with."""

    #: A `KeyError` or `IndexError` from these is a wrong name or cell that a room passed in.
    modules: tuple[str, ...] = (Grid.__module__, __name__)

    def __init__(
        self, size: Point, tables: TileTables, kinds: "Mapping[str, Kind]", painting: PaintPlan, streams: Rng
    ) -> None:
        width, height = size
        Grid.__init__(self, width, height, painting.background, tables.ids)
        self.tables = tables
        self.kinds = kinds
        self.painting = painting
        #: `rng` is the stream of whichever stage or room is at work.
        self.streams = self.rng = streams
        self.marks = bytearray(width * height)
        self.entities: list[Entity] = []
        self.rooms: list[Room] = []
        self.doors: list[Doorway] = []
        self.entrance: Point = (0, 0)
        self.exit: Point | None = None
        self.properties: dict[str, Scalar] = {}
        #: Cells that hold a key or a solving potion.
        self.needed: list[Point] = []
        self.ground = tables.ground
        self.solid = tables.solid

    def provide_for(self, room: "Room") -> None:
        """Ask for whatever opens a room. It is called before any room is painted."""

    def names(self) -> list[str]:
        """All that a room may ask for by name."""
        return [*self.ids, *self.kinds]

    def begin(self, stage: str, number: int = 0) -> Rng:
        """Switch to a stage's own stream, so that a change to one stage moves nothing in another."""
        self.rng = self.streams.fork(stage, number)
        return self.rng

    def is_solid(self, cell: Point) -> bool:
        return self.solid[self.buffer[self.index(cell)]] != 0

    def is_ground(self, cell: Point) -> bool:
        return self.ground[self.buffer[self.index(cell)]] != 0

    def is_free(self, cell: Point) -> bool:
        """Whether a cell is ground with nothing on it."""
        return self.is_ground(cell) and not self.marks[self.index(cell)] & TAKEN

    def free_cell(self, rect: Rect, tile: str | None = None) -> Point:
        """A random free cell, with this tile if one is named."""
        for _ in range(QUICK_TRIES):
            cell = rect.random_cell(self.rng)
            if self.is_free(cell) and (tile is None or self.holds(cell, tile)):
                return cell
        cells = [
            cell for cell in rect.cells() if self.is_free(cell) and (tile is None or self.holds(cell, tile))
        ]
        if not cells:
            raise Redraw("it had no free cell left")
        return self.rng.pick(cells)

    def mark(self, rect: Rect, bits: int) -> None:
        for y in range(rect.top, rect.bottom + 1):
            for index in range(y * self.width + rect.left, y * self.width + rect.right + 1):
                self.marks[index] |= bits

    def trample(self, index: int) -> None:
        """Flatten high grass, which would hide whatever is put there."""
        if self.buffer[index] == self.ids["high_grass"]:
            self.buffer[index] = self.ids["grass"]

    def put_stairs(self, cell: Point, tile: str) -> None:
        self.set(cell, tile)
        self.marks[self.index(cell)] |= FIXTURE
        if tile.endswith("entrance"):
            self.entrance = cell
        elif tile.endswith("exit"):
            self.exit = cell

    def spawn(self, kind: str, cell: Point, **properties: Scalar) -> None:
        """Put a monster, a character or a prop on a cell."""
        entity = self._add(kind, cell, properties)
        self.marks[self.index(cell)] |= FIXTURE if entity.category == "prop" else MOB

    def drop(self, item: str, cell: Point, heap: str = "loose") -> None:
        """Put down an item, loose or in a container."""
        self._add(item, cell, {"heap": heap})
        self.marks[self.index(cell)] |= HEAP

    def trap(self, kind: str, cell: Point, hidden: bool = False, spent: bool = False) -> None:
        self.set(cell, "spent_trap" if spent else "hidden_trap" if hidden else "trap")
        self._add(kind, cell, {"hidden": hidden, "spent": True} if spent else {"hidden": hidden})

    def _add(self, name: str, cell: Point, properties: dict[str, Scalar]) -> Entity:
        index = self.index(cell)
        kind = self.kinds[name]
        known = kind.properties
        if properties:
            known = FrozenDict({**known, **properties} if known else properties)
        entity = Entity(kind.name, kind.category, index % self.width, index // self.width, known)
        self.entities.append(entity)
        return entity
