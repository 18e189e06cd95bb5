"""The shop, and the rooms that quests add."""

from undercroft.core.grid import Point, Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.loot import LootItem
from undercroft.games.dungeon.rooms.shapes import core_of
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door
from undercroft.topdown.rooms.ways import clutter, open_ways

MARK_UP = 5
BEST_TIER = 5


def stock_shop(floor: DungeonFloor, area: Rect, keep_clear: list[Point], extras: list[LootItem]) -> None:
    """Lay out a shop's wares along the edge of an area, and further in if they do not fit."""
    tier = min(max((floor.depth + 5) // 5, 2), BEST_TIER)
    wares = [floor.loot.item(f"{table}_{tier}") for table in ("weapon", "missile", "armour")]
    for gear in wares:
        gear.properties.update(level=0, cursed=False, enchanted=False)
    wares += [floor.loot.item(name) for name in (*floor.content.loot.wares, floor.plan.bag)] + extras
    floor.rng.shuffle(wares)

    cells: list[Point] = []
    while len(cells) < len(wares) and area.width > 0:
        inner = area.inset(1)
        rim = [cell for cell in area.cells() if not inner.contains(*cell)]
        cells += [cell for cell in rim if floor.is_free(cell) and cell not in keep_clear]
        area = inner
    for item, cell in zip(wares, cells, strict=False):
        if "cursed" in item.properties:
            item.properties["cursed"] = False
        item.properties["price"] = floor.content.kinds[item.kind].value * MARK_UP * (1 + floor.depth // 5)
        floor.drop(item, cell, "for_sale")


class ShopRoom(Room):
    kind = "shop"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        floor.spawn("shopkeeper", self.center)
        stock_shop(floor, self.inset(1), [self.inside(self.doors[0])], floor.loot.prizes(self.kind))


class MassGrave(Room):
    kind = "mass_grave"

    def paint(self, floor: DungeonFloor) -> None:
        inner = self.inset(1)
        floor.fill(inner, "custom_floor")
        for _ in range(floor.rng.between(1, 2)):
            floor.spawn("skeleton", floor.free_cell(inner))
        for name in ("corpse_dust", "gold", "gold", "sundry", "gear")[: floor.rng.between(4, 5)]:
            floor.drop(name, floor.free_cell(inner), "skeleton")


class RitualSite(Room):
    """A mark on the floor, to be ringed with four candles that lie about the level."""

    kind = "ritual_site"

    def paint(self, floor: DungeonFloor) -> None:
        x, y = self.center
        floor.fill(Rect(x - 1, y - 1, x + 1, y + 1), "custom_floor")
        floor.spawn("ritual_mark", self.center)
        for _ in range(4):
            floor.loot.need("candle")


class RotGarden(Room):
    """A thicket with a rotten heart at its far end, guarded by lashers."""

    kind = "rot_garden"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "high_grass")
        clutter(floor, self, "wall", 200, 0)
        view = from_door(self)
        places = [("rot_heart", view.far - 2)] + [("rot_lasher", 3)] * 6
        for kind, nearest in places:
            cell = floor.free_cell(view.rows(nearest, view.far - 1))
            floor.set(cell, "grass")
            floor.spawn(kind, cell)


class Forge(Room):
    """The blacksmith's room, with a rim of fire traps and the stairs to his mine."""

    kind = "forge"

    def paint(self, floor: DungeonFloor) -> None:
        work = self.inset(2)
        floor.fill(work, "paving")
        open_ways(floor, self, "paving", work)
        for cell in self.inset(1).cells():
            if floor.holds(cell, "floor"):
                floor.trap("burning_trap", cell)
        for _ in range(2):
            floor.drop("gear", floor.free_cell(work))
        floor.spawn("blacksmith", floor.free_cell(work))
        floor.put_stairs(floor.free_cell(work), "branch_stairs")


class ImpHall(Room):
    kind = "imp_hall"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(core_of(self, 1), "paving")
        for corner in self.inset(2).corners():
            floor.set(corner, floor.prop)
        floor.spawn("imp", self.center)
