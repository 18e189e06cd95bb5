# cython: nonecheck=True
"""The floor that the dungeon's rooms and its users' draw on."""

from typing import TYPE_CHECKING

from undercroft.core.grid import Point
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.generate.loot import Loot, LootItem
from undercroft.games.dungeon.pack.rows import RoomSpec
from undercroft.topdown.floor import BURNS_ITEMS, FIXTURE, HEAP, Floor
from undercroft.topdown.plans import PaintPlan
from undercroft.topdown.rooms.room import Room

if TYPE_CHECKING:
    from undercroft.games.dungeon.generate.plan import FloorPlan


class DungeonFloor(Floor):
    modules = (*Floor.modules, __name__, Loot.__module__)

    def __init__(
        self, size: Point, content: DungeonContent, plan: "FloorPlan", painting: PaintPlan, streams: Rng
    ) -> None:
        Floor.__init__(self, size, content.tile_tables, content.kinds, painting, streams)
        self.content = content
        self.plan = plan
        self.depth = plan.depth
        self.feeling = plan.feeling
        #: The tile of the region's solid ornament.
        self.prop = plan.region.area.prop
        self.loot = Loot(content, plan, streams.fork("loot"))

    def provide_for(self, room: Room) -> None:
        for door in room.doors:
            if door.kind == "locked" and door.first == room.number:
                self.loot.need("iron_key")
        spec = room.spec
        assert isinstance(spec, RoomSpec)
        for _ in range(spec.crystal_keys):
            self.loot.need("crystal_key")
        if spec.potion:
            self.loot.need(spec.potion, room.kind)

    def names(self) -> list[str]:
        return [*Floor.names(self), *self.content.tables]

    def drop(self, item: LootItem | str, cell: Point, heap: str = "loose") -> None:
        """Put down an item, or one of a kind or from a table, loose or in a container such as "chest"."""
        made = self.loot.item(item) if isinstance(item, str) else item
        made.properties["heap"] = heap
        self._add(made.kind, cell, made.properties)
        self.marks[self.index(cell)] |= HEAP
        if made.needed:
            self.needed.append(cell)

    def mimic(self, item: LootItem, cell: Point, kind: str = "mimic") -> None:
        """A monster that looks like a chest and holds the item, and one more."""
        self.spawn(kind, cell)
        self.drop(item, cell, "mimic")
        self.drop("mimic_bonus", cell, "mimic")

    def trap(self, kind: str, cell: Point, hidden: bool = False, spent: bool = False) -> None:
        Floor.trap(self, kind, cell, hidden and kind not in self.content.traps.always_visible, spent)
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
