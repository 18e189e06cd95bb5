"""Secret rooms: each lies behind one hidden door."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.locked import put_well
from undercroft.games.dungeon.rooms.shapes import core_of
from undercroft.topdown.rooms.mazes import carve_maze
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door
from undercroft.topdown.rooms.ways import open_ways

HOARD_PILES = 8
#: What guards a hoard in each region, from the top; the last serves any further ones.
HOARD_TRAPS = ("poison_dart_trap", "poison_dart_trap", "rockfall_trap", "disintegration_trap")


class SecretGarden(Room):
    kind = "secret_garden"

    def paint(self, floor: DungeonFloor) -> None:
        inner = self.inset(1)
        floor.fill(inner, "grass")
        floor.sprinkle(inner, "high_grass", "grass", 50, floor.rng)
        plants = ("plant_starbloom", "plant_seed_pod", "plant_dewcup")
        for plant in (*plants, floor.rng.pick(plants[1:])):
            floor.plant(floor.free_cell(inner), plant)


class SecretLaboratory(Room):
    kind = "secret_laboratory"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        floor.set(self.center, "alchemy_pot")
        energy = floor.loot.item("energy")
        energy.properties["quantity"] = floor.rng.between(3, 5)
        for item in [energy, *floor.loot.different("rare_potion", floor.rng.between(2, 3))]:
            floor.drop(item, floor.free_cell(self.inset(1)))


class SecretLibrary(Room):
    kind = "secret_library"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "bookshelf")
        floor.ellipse(self.inset(2), "paving")
        open_ways(floor, self, "paving", core_of(self))
        for item in floor.loot.different("rare_scroll", floor.rng.between(2, 3)):
            floor.drop(item, floor.free_cell(self.inset(2)))


class SecretLarder(Room):
    kind = "secret_larder"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        floor.fill(core_of(self, 1).overlap(self.inset(2)), "water")
        floor.set(self.center, "grass")
        floor.plant(self.center, "plant_berry_bush")
        # Each region down adds a portion, and a pasty is worth three.
        pasties, cuts = divmod(1 + floor.plan.region.index, 3)
        for food in ["pasty"] * pasties + ["meat"] * cuts:
            floor.drop(food, floor.free_cell(self.inset(1), "paving"))


class SecretWell(Room):
    kind = "secret_well"

    def paint(self, floor: DungeonFloor) -> None:
        view = from_door(self)
        across = min(max(view.across(self.doors[0]), 2), view.last - 2)
        spur = view.rect(across, view.far - 2, across, view.far - 2)
        floor.fill(self.inset(1), "wall")
        floor.fill(spur.inset(-1), "chasm")
        open_ways(floor, self, "floor", view.rect(across, 1, across, 1))
        floor.line(view.at(across, 1), spur.center, "floor")
        put_well(floor, spur.center)


class SecretRunestone(Room):
    """Two stones, and a better one behind shelves that liquid flame will burn."""

    kind = "secret_runestone"

    def paint(self, floor: DungeonFloor) -> None:
        view = from_door(self)
        line = view.far // 2
        floor.fill(view.rows(line, line), "bookshelf")
        behind = view.rows(line + 1, view.far - 1)
        floor.fill(behind, "paving")
        floor.drop("stone_enchantment", floor.free_cell(behind))
        for _ in range(2):
            floor.drop("stone", floor.free_cell(view.rows(1, line - 1)))


class SecretArtillery(Room):
    kind = "secret_artillery"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        floor.set(self.center, "paved_statue")
        for name in ("double_bomb", "missile", "missile"):
            floor.drop(name, floor.free_cell(self.inset(1)))


class SecretChestChasm(Room):
    """Four locked chests and their keys, each on an islet."""

    kind = "secret_chest_chasm"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "chasm")
        for chest, key in zip(self.inset(3).corners(), self.inset(1).corners(), strict=True):
            floor.set(chest, "paving")
            floor.drop(floor.loot.anything(), chest, "locked_chest")
            floor.set(key, "paving")
            floor.drop("golden_key", key)


class SecretHoneypot(Room):
    kind = "secret_honeypot"

    def paint(self, floor: DungeonFloor) -> None:
        floor.drop("broken_pot", self.center)
        floor.spawn("bee", floor.free_cell(core_of(self, 1)))
        for name in ("honeypot", "bomb"):
            floor.drop(name, floor.free_cell(self.inset(1)))


class SecretHoard(Room):
    kind = "secret_hoard"

    def paint(self, floor: DungeonFloor) -> None:
        cells = self.inset(1).cells()
        trap = HOARD_TRAPS[min(floor.plan.region.index, len(HOARD_TRAPS) - 1)]
        floor.rng.shuffle(cells)
        piles = len(cells) // 2
        for cell in cells[piles:]:
            floor.trap(trap, cell)
        for cell in cells[:piles]:
            floor.drop(floor.loot.gold(HOARD_PILES, piles), cell)


class SecretMaze(Room):
    kind = "secret_maze"

    def paint(self, floor: DungeonFloor) -> None:
        floor.drop(floor.loot.good_gear(), carve_maze(floor, self), "chest")


class SecretSummoning(Room):
    kind = "secret_summoning"

    def paint(self, floor: DungeonFloor) -> None:
        for cell in self.inset(1).cells():
            floor.trap("summoning_trap", cell, hidden=True)
        floor.drop(floor.loot.anything(), self.center, "skeleton")
