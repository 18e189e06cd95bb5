"""Special rooms behind an iron lock, or with nothing to solve."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door
from undercroft.topdown.rooms.ways import open_ways


def put_in_far_corner(floor: DungeonFloor, room: Room, tile: str) -> None:
    view = from_door(room)
    floor.set(view.at(floor.rng.pick((1, view.last - 1)), view.far - 1), tile)


def put_well(floor: DungeonFloor, cell: tuple[int, int]) -> None:
    floor.set(cell, "well")
    floor.spawn(floor.rng.pick(("well_of_health", "well_of_awareness")), cell)


class WeakFloor(Room):
    """Broken planks over a drop into the next floor's pit room."""

    kind = "weak_floor"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "chasm")
        view = from_door(self)
        for across in range(1, view.last):
            floor.line(view.at(across, 1), view.at(across, floor.rng.between(1, view.far - 3)), "paving")


class Crypt(Room):
    kind = "crypt"

    def paint(self, floor: DungeonFloor) -> None:
        view = from_door(self)
        for across in (1, view.last - 1):
            floor.set(view.at(across, view.far - 1), "statue")
        floor.drop(floor.loot.cursed_gear("armour"), view.at(view.middle, view.far - 2), "tomb")


class Armoury(Room):
    kind = "armoury"

    def paint(self, floor: DungeonFloor) -> None:
        put_in_far_corner(floor, self, "statue")
        tables = ["bomb", "weapon", "armour", "missile"]
        floor.rng.shuffle(tables)
        for table in tables[: floor.rng.between(2, 3)]:
            floor.drop(table, floor.free_cell(self.inset(1)))
        if catalyst := floor.loot.claim(()):
            floor.drop(catalyst, floor.free_cell(self.inset(1)))


class Statue(Room):
    """A row of statues, and before them one that is alive."""

    kind = "statue"

    def paint(self, floor: DungeonFloor) -> None:
        view = from_door(self)
        floor.fill(view.rows(view.far - 1, view.far - 1), "statue")
        kind = "armoured_statue" if floor.rng.one_in(10) else "living_statue"
        floor.spawn(kind, view.at(view.middle, view.far - 2), weapon=floor.loot.item("weapon").kind)


class Sacrifice(Room):
    """An altar on an island, which gives a cursed weapon."""

    kind = "sacrifice"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "chasm")
        view = from_door(self)
        across, deep = view.middle, view.far - 3
        island = view.rect(across - 1, deep - 1, across + 1, deep + 1)
        for side, beyond in ((-2, 0), (2, 0), (0, 2)):
            floor.set(view.at(across + side, deep + beyond), "statue")
        open_ways(floor, self, "paving", view.rect(across, deep - 2, across, deep - 2))
        floor.fill(island, "embers")
        floor.set(island.center, "pedestal")
        floor.drop(floor.loot.cursed_gear("weapon"), island.center, "altar")
        floor.spawn("sacrificial_fire", island.center)


class Runestone(Room):
    kind = "runestone"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "chasm")
        open_ways(floor, self, "paving", self.inset(2))
        floor.fill(self.inset(2), "floor")
        for _ in range(floor.rng.triangular(2, 3)):
            floor.drop(floor.loot.claim(("stone",)) or "stone", floor.free_cell(self.inset(2)))


class Garden(Room):
    kind = "garden"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "high_grass")
        floor.fill(self.inset(2), "grass")
        for plant in ("plant_sunleaf", "plant_berry_bush"):
            if floor.rng.one_in(2):
                floor.plant(floor.free_cell(self.inset(1)), plant)


class Library(Room):
    kind = "library"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        view = from_door(self)
        floor.fill(view.rows(view.far - 1, view.far - 1), "bookshelf")
        floor.drop("first_scroll", floor.free_cell(self.inset(1)))
        for _ in range(floor.rng.triangular(1, 3) - 1):
            floor.drop(floor.loot.claim(("scroll",)) or "scroll", floor.free_cell(self.inset(1)))


class Treasury(Room):
    kind = "treasury"

    def paint(self, floor: DungeonFloor) -> None:
        inner = self.inset(1)
        floor.set(self.center, "statue")
        in_chests = floor.rng.one_in(2)
        for _ in range(floor.rng.between(2, 3)):
            item = floor.loot.claim(()) or floor.loot.gold()
            if in_chests and floor.depth > 1 and floor.rng.one_in(5):
                floor.mimic(item, floor.free_cell(inner))
            else:
                floor.drop(item, floor.free_cell(inner), "chest" if in_chests else "loose")
        for _ in range(0 if in_chests else 6):
            coins = floor.loot.gold()
            coins.properties["quantity"] = floor.rng.between(5, 12)
            cell = inner.random_cell(floor.rng)
            floor.drop(coins, cell if floor.is_ground(cell) else self.inside(self.doors[0]))


class MagicWell(Room):
    kind = "magic_well"

    def paint(self, floor: DungeonFloor) -> None:
        put_well(floor, self.center)


class Laboratory(Room):
    kind = "laboratory"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        put_in_far_corner(floor, self, "alchemy_pot")
        energy = floor.loot.item("energy")
        energy.properties["quantity"] = 5
        floor.drop(energy, floor.free_cell(self.inset(1)))
        for _ in range(floor.rng.between(1, 2)):
            item = floor.loot.claim(("potion_strength",)) or "potion_or_stone"
            floor.drop(item, floor.free_cell(self.inset(1)))


class DemonSpawner(Room):
    kind = "demon_spawner"

    def paint(self, floor: DungeonFloor) -> None:
        floor.ellipse(core_of(self, min(self.width, self.height) // 2 - 2), "custom_floor")
        floor.spawn("demon_spawner", self.center)
