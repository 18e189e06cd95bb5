"""Special rooms with more crystal locks than crystal keys: the player has to choose."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.locked import put_in_far_corner
from undercroft.games.dungeon.rooms.shapes import room_kind
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door


@room_kind("crystal_vault")
def crystal_vault(room: Room, floor: DungeonFloor) -> None:
    floor.outline(room.inset(1), "paving")
    view = from_door(room)
    has_mimic = floor.rng.one_in(10)
    for side, item in zip((-1, 1), floor.loot.prizes(room.kind), strict=False):
        cell = view.at(view.middle + side, view.far - 2)
        floor.set(cell, "pedestal")
        if has_mimic and side == 1:
            floor.spawn("crystal_mimic", cell)
        floor.drop(item, cell, "mimic" if has_mimic and side == 1 else "crystal_chest")


@room_kind("crystal_choice")
def crystal_choice(room: Room, floor: DungeonFloor) -> None:
    """Two closets: many small things in plain view, or one big thing in a chest."""
    view = from_door(room)
    floor.fill(view.rows(3, view.far - 1), "wall")
    spans = [(1, view.middle - 1), (view.middle + 1, view.last - 1)]
    floor.rng.shuffle(spans)
    shelves, vault = [view.rect(first, 4, last, view.far - 1) for first, last in spans]
    for (first, last), closet in zip(spans, (shelves, vault), strict=True):
        floor.fill(closet, "paving")
        floor.set(view.at((first + last + 1) // 2, 3), "crystal_door")
    for _ in range(floor.rng.between(3, 4)):
        floor.drop("potion_or_scroll", floor.free_cell(shelves))
    for item in floor.loot.prizes(room.kind):
        floor.drop(item, vault.center, "chest")


class CrystalPath(Room):
    """An aisle with three closets on each side. The last of each side is reached through the second."""

    kind = "crystal_path"

    def allows_door(self, x: int, y: int) -> bool:
        return self.left + 2 < x < self.right - 2 or self.top + 2 < y < self.bottom - 2

    def paint(self, floor: DungeonFloor) -> None:
        view = from_door(self)
        aisle = view.across(self.doors[0])
        walls = [0, view.far // 3, 2 * view.far // 3, view.far]
        floor.fill(self.inset(1), "wall")
        floor.line(view.at(aisle, 1), view.at(aisle, walls[1] + 1), "floor")
        tables = ["potion", "scroll"]
        floor.rng.shuffle(tables)
        for side, table in zip((-1, 1), tables, strict=True):
            first, last = (1, aisle - 2) if side < 0 else (aisle + 2, view.last - 1)
            odds = floor.content.loot.tables[table]
            items = sorted(floor.loot.different(table, 3), key=lambda item: -odds.get(item.kind, 0))
            doors = [(aisle + side, 1), (aisle + side, walls[1] + 1), ((first + last) // 2, walls[2])]
            for number, item in enumerate(items):
                closet = view.rect(first, walls[number] + 1, last, walls[number + 1] - 1)
                floor.fill(closet, "paving")
                floor.set(view.at(*doors[number]), "crystal_door")
                floor.drop(item, closet.center)


@room_kind("pit")
def pit(room: Room, floor: DungeonFloor) -> None:
    """Where a fall from the weak floor above ends. The key to its door lies inside."""
    put_in_far_corner(floor, room, "dry_well")
    sundries = [floor.loot.item("sundry") for _ in range(floor.rng.between(1, 2))]
    for item in [*floor.loot.prizes(room.kind), *sundries, floor.loot.item("crystal_key")]:
        floor.drop(item, room.center, "skeleton")
