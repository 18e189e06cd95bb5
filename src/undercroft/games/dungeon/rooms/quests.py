"""The shop, and the rooms that quests add."""

from undercroft.core.grid import Point, Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.loot import LootItem
from undercroft.games.dungeon.rooms.shapes import core_of, room_kind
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


@room_kind("shop")
def shop(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    floor.spawn("shopkeeper", room.center)
    stock_shop(floor, room.inset(1), [room.inside(door) for door in room.doors], floor.loot.prizes(room.kind))


@room_kind("mass_grave")
def mass_grave(room: Room, floor: DungeonFloor) -> None:
    inner = room.inset(1)
    floor.fill(inner, "custom_floor")
    for _ in range(floor.rng.between(1, 2)):
        floor.spawn("skeleton", floor.free_cell(inner))
    for name in ("corpse_dust", "gold", "gold", "sundry", "gear")[: floor.rng.between(4, 5)]:
        floor.drop(name, floor.free_cell(inner), "skeleton")


@room_kind("ritual_site")
def ritual_site(room: Room, floor: DungeonFloor) -> None:
    """A mark on the floor, to be ringed with four candles that lie about the level."""
    x, y = room.center
    floor.fill(Rect(x - 1, y - 1, x + 1, y + 1), "custom_floor")
    floor.spawn("ritual_mark", room.center)
    for _ in range(4):
        floor.loot.need("candle")


@room_kind("rot_garden")
def rot_garden(room: Room, floor: DungeonFloor) -> None:
    """A thicket with a rotten heart at its far end, guarded by lashers."""
    floor.fill(room.inset(1), "high_grass")
    clutter(floor, room, "wall", 200, 0)
    view = from_door(room)
    places = [("rot_heart", view.far - 2)] + [("rot_lasher", 3)] * 6
    for kind, nearest in places:
        cell = floor.free_cell(view.rows(nearest, view.far - 1))
        floor.set(cell, "grass")
        floor.spawn(kind, cell)


@room_kind("forge")
def forge(room: Room, floor: DungeonFloor) -> None:
    """The blacksmith's room, with a rim of fire traps and the stairs to his mine."""
    work = room.inset(2)
    floor.fill(work, "paving")
    open_ways(floor, room, "paving", work)
    for cell in room.inset(1).cells():
        if floor.holds(cell, "floor"):
            floor.trap("burning_trap", cell)
    for _ in range(2):
        floor.drop("gear", floor.free_cell(work))
    floor.spawn("blacksmith", floor.free_cell(work))
    floor.put_stairs(floor.free_cell(work), "branch_stairs")


@room_kind("imp_hall")
def imp_hall(room: Room, floor: DungeonFloor) -> None:
    floor.fill(core_of(room, 1), "paving")
    for corner in room.inset(2).corners():
        floor.set(corner, floor.prop)
    floor.spawn("imp", room.center)
