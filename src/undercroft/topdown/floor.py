# cython: nonecheck=True
"""The floor under construction, which rooms and painters draw on."""

from typing import TYPE_CHECKING

from undercroft.core.grid import Grid, Point, Rect
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import Content
from undercroft.games.dungeon.generate.loot import Item, Loot
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Entity, Scalar
from undercroft.topdown.redraw import Redraw

if TYPE_CHECKING:
    from undercroft.games.dungeon.generate.plan import FloorPlan
    from undercroft.topdown.rooms.room import Door, Room

# What is known of a cell besides its tile: the bits of `Floor.marks`.
MOB = 1
HEAP = 2
FIXTURE = 4  # stairs, a plant or another prop
NO_WATER = 8
NO_GRASS = 16
NO_TRAPS = 32
BURNS_ITEMS = 64
TAKEN = MOB | HEAP | FIXTURE

QUICK_TRIES = 8


class Floor(Grid):
    """Tiles, and the entities on them. `rng` is the stream of whichever stage or room is at work."""

    def __init__(self, width: int, height: int, content: Content, plan: "FloorPlan", streams: Rng) -> None:
        Grid.__init__(
            self, width, height, "chasm" if plan.feeling == "chasm" else "wall", content.terrain.ids
        )
        self.content = content
        self.plan = plan
        self.depth = plan.depth
        self.feeling = plan.feeling
        #: The tile of the region's solid ornament.
        self.prop = plan.region.area.prop
        self.streams = self.rng = streams
        self.loot = Loot(content, plan, streams.fork("loot"))
        self.marks = bytearray(width * height)
        self.entities: list[Entity] = []
        self.rooms: list[Room] = []
        self.doors: list[Door] = []
        self.entrance: Point = (0, 0)
        self.exit: Point | None = None
        self.properties: dict[str, Scalar] = {}
        #: Cells that hold a key or a solving potion.
        self.needed: list[Point] = []
        self.ground = content.terrain.ground
        self.solid = content.terrain.solid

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

    def drop(self, item: Item | str, cell: Point, heap: str = "loose") -> None:
        """Put down an item, or one of a kind or from a table, loose or in a container such as "chest"."""
        made = self.loot.item(item) if isinstance(item, str) else item
        made.properties["heap"] = heap
        self._add(made.kind, cell, made.properties)
        self.marks[self.index(cell)] |= HEAP
        if made.needed:
            self.needed.append(cell)

    def mimic(self, item: Item, cell: Point, kind: str = "mimic") -> None:
        """A monster that looks like a chest and holds the item, and one more."""
        self.spawn(kind, cell)
        self.drop(item, cell, "mimic")
        self.drop("mimic_bonus", cell, "mimic")

    def trap(self, kind: str, cell: Point, hidden: bool = False, spent: bool = False) -> None:
        hidden = hidden and kind not in self.content.traps.always_visible
        self.set(cell, "spent_trap" if spent else "hidden_trap" if hidden else "trap")
        self._add(kind, cell, {"hidden": hidden, "spent": True} if spent else {"hidden": hidden})
        if kind in self.content.traps.destroy_items and not spent:
            self.marks[self.index(cell)] |= BURNS_ITEMS

    def plant(self, cell: Point, kind: str = "") -> None:
        """A plant of this kind, or a random one, on grass."""
        kind = kind or self.content.tables["plant"].draw(self.rng)
        if not self.holds(cell, "water"):
            self.set(cell, "grass")
        self.marks[self.index(cell)] |= FIXTURE
        if "barren_land" not in self.plan.options.challenges:
            self.spawn(kind, cell)

    def mob_kind(self, card: str) -> str:
        """The monster that a card of the mob deck becomes: now and then, its rare form."""
        mobs = self.content.world.mobs
        if card in mobs.rare and self.rng.one_in(mobs.rare_one_in):
            return mobs.rare[card]
        forms = self.content.mob_forms.get(card)
        return card if forms is None else forms.draw(self.rng)

    def _add(self, name: str, cell: Point, properties: dict[str, Scalar]) -> Entity:
        index = self.index(cell)
        kind = self.content.kinds[name]
        known = kind.properties
        if properties:
            known = FrozenDict({**known, **properties} if known else properties)
        entity = Entity(kind.name, kind.category, index % self.width, index // self.width, known)
        self.entities.append(entity)
        return entity
