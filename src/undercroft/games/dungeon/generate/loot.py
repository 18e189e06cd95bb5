# cython: nonecheck=True
"""A floor's supply of items."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.pack.tables import DEEPEST_TABLE
from undercroft.model.parts import Scalar

if TYPE_CHECKING:
    from undercroft.games.dungeon.generate.plan import FloorPlan


class LootItem:
    """An item that has not been put anywhere yet."""

    def __init__(self, kind: str, group: str, properties: dict[str, Scalar]) -> None:
        self.kind = kind
        self.group = group
        self.properties = properties
        #: A key or a solving potion: the floor cannot be finished unless it can be had.
        self.needed = False

    def upgrade(self) -> None:
        self.properties["level"] = int(self.properties.get("level", 0)) + 1


class Loot:
    """Makes items, and keeps the pending ones: those that must be on the floor but have no place yet."""

    def __init__(self, content: DungeonContent, plan: "FloorPlan", rng: Rng) -> None:
        self.content = content
        self.plan = plan
        self.rng = rng
        self.pending = [self.item(kind) for kind in plan.items]

    def item(self, name: str, deeper: bool = False) -> LootItem:
        """An item of a kind or from a table, at a random quality. `deeper` uses the next region's tiers."""
        kind = self.content.kinds[self._choose(name, deeper)]
        item = LootItem(kind.name, kind.group, dict(kind.properties))
        quality = self.content.loot.quality.get(kind.group)
        if kind.group == "gold" and kind.value:
            depth = self.plan.depth
            item.properties["quantity"] = self.rng.between(30 + 10 * depth, 60 + 20 * depth)
        elif quality is not None:
            item.properties["level"] = self.rng.weighted(quality.levels)
            roll = self.rng.below(100)
            item.properties["cursed"] = roll < quality.cursed
            if quality.enchanted:
                item.properties["enchanted"] = roll >= 100 - quality.enchanted
        return item

    def _choose(self, name: str, deeper: bool) -> str:
        for _ in range(DEEPEST_TABLE):
            if name == "artifact":
                name = "ring"  # Only the run deals artifacts, so that none turns up twice.
            if name in self.content.loot.tiered:
                region = self.content.region_below(self.plan.region) if deeper else self.plan.region
                name = f"{name}_{region.tiers.draw(self.rng)}"
            table = self.content.tables.get(name)
            if table is None:
                break
            name = table.draw(self.rng)
        return name

    def anything(self) -> LootItem:
        """An item with the odds of a random drop."""
        return self.item(self.rng.pick(self.content.categories).draw(self.rng))

    def different(self, table: str, count: int) -> list[LootItem]:
        """Items of different kinds, if the table has that many."""
        items: dict[str, LootItem] = {}
        for _ in range(20 * count):
            item = self.item(table)
            if len(items) == count:
                break
            items.setdefault(item.kind, item)
        return list(items.values())

    def gold(self, times: int = 1, over: int = 1) -> LootItem:
        """A pile of gold, scaled by a fraction."""
        item = self.item("gold")
        item.properties["quantity"] = max(int(item.properties.get("quantity", 1)) * times // over, 1)
        return item

    def pile(self, name: str, quantity: int) -> LootItem:
        item = self.item(name)
        item.properties["quantity"] = quantity
        return item

    def good_gear(self) -> LootItem:
        item = self.item("gear", True)
        item.properties["cursed"] = False
        if self.rng.one_in(3):
            item.upgrade()
        return item

    def cursed_gear(self, table: str) -> LootItem:
        """Gear from a region deeper. Gear that was not cursed already is made better, to tempt."""
        item = self.item(table, True)
        if not item.properties.get("cursed"):
            item.upgrade()
        item.properties["cursed"] = True
        item.properties["enchanted"] = False
        return item

    def prizes(self, room: str) -> list[LootItem]:
        return [self.item(kind) for kind in self.plan.prizes.get(room, ())]

    def need(self, kind: str, solves: str = "") -> None:
        """Have a key, or the potion that `solves` a room, put where the player can get it."""
        item = self.item(kind)
        item.needed = True
        if solves:
            item.properties["solves"] = solves
        self.pending.append(item)

    def claim(self, theme: Collection[str] | None = None, in_the_open: bool = False) -> LootItem | None:
        """Take a pending item for a room: the catalyst if there is one, or else any of a theme.

        A theme names kinds and groups. A needed item goes only to a place that is `in_the_open`, so that
        nothing is ever locked behind what it unlocks.
        """
        choices = []
        for item in self.pending:
            if item.kind == "catalyst":
                choices = [item]
                break
            if (in_the_open or not item.needed) and (
                theme is None or item.kind in theme or item.group in theme
            ):
                choices.append(item)
        if not choices:
            return None
        chosen = self.rng.pick(choices)
        self.pending.remove(chosen)
        return chosen
