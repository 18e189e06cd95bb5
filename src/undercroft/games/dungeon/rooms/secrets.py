"""Secret rooms: each lies behind one hidden door."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.locked import put_well
from undercroft.games.dungeon.rooms.shapes import core_of, room_kind
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door
from undercroft.topdown.rooms.ways import carve_maze, open_ways

HOARD_PILES = 8
#: What guards a hoard in each region, from the top; the last serves any further ones.
HOARD_TRAPS = ("poison_dart_trap", "poison_dart_trap", "rockfall_trap", "disintegration_trap")


@room_kind("secret_garden")
def secret_garden(room: Room, floor: DungeonFloor) -> None:
    inner = room.inset(1)
    floor.fill(inner, "grass")
    floor.sprinkle(inner, "high_grass", "grass", 50, floor.rng)
    plants = ("plant_starbloom", "plant_seed_pod", "plant_dewcup")
    for plant in (*plants, floor.rng.pick(plants[1:])):
        floor.plant(floor.free_cell(inner), plant)


@room_kind("secret_laboratory")
def secret_laboratory(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    floor.set(room.center, "alchemy_pot")
    energy = floor.loot.pile("energy", floor.rng.between(3, 5))
    for item in [energy, *floor.loot.different("rare_potion", floor.rng.between(2, 3))]:
        floor.drop(item, floor.free_cell(room.inset(1)))


@room_kind("secret_library")
def secret_library(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "bookshelf")
    floor.ellipse(room.inset(2), "paving")
    open_ways(floor, room, "paving", core_of(room))
    for item in floor.loot.different("rare_scroll", floor.rng.between(2, 3)):
        floor.drop(item, floor.free_cell(room.inset(2)))


@room_kind("secret_larder")
def secret_larder(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    floor.fill(core_of(room, 1).overlap(room.inset(2)), "water")
    floor.set(room.center, "grass")
    floor.plant(room.center, "plant_berry_bush")
    # Each region down adds a portion, and a pasty is worth three.
    pasties, cuts = divmod(1 + floor.plan.region.index, 3)
    for food in ["pasty"] * pasties + ["meat"] * cuts:
        floor.drop(food, floor.free_cell(room.inset(1), "paving"))


@room_kind("secret_well")
def secret_well(room: Room, floor: DungeonFloor) -> None:
    view = from_door(room)
    across = min(max(view.across(room.doors[0]), 2), view.last - 2)
    spur = view.rect(across, view.far - 2, across, view.far - 2)
    floor.fill(room.inset(1), "wall")
    floor.fill(spur.inset(-1), "chasm")
    open_ways(floor, room, "floor", view.rect(across, 1, across, 1))
    floor.line(view.at(across, 1), spur.center, "floor")
    put_well(floor, spur.center)


@room_kind("secret_runestone")
def secret_runestone(room: Room, floor: DungeonFloor) -> None:
    """Two stones, and a better one behind shelves that liquid flame will burn."""
    view = from_door(room)
    line = view.far // 2
    floor.fill(view.rows(line, line), "bookshelf")
    behind = view.rows(line + 1, view.far - 1)
    floor.fill(behind, "paving")
    floor.drop("stone_enchantment", floor.free_cell(behind))
    for _ in range(2):
        floor.drop("stone", floor.free_cell(view.rows(1, line - 1)))


@room_kind("secret_artillery")
def secret_artillery(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    floor.set(room.center, "paved_statue")
    for name in ("double_bomb", "missile", "missile"):
        floor.drop(name, floor.free_cell(room.inset(1)))


@room_kind("secret_chest_chasm")
def secret_chest_chasm(room: Room, floor: DungeonFloor) -> None:
    """Four locked chests and their keys, each on an islet."""
    floor.fill(room.inset(1), "chasm")
    for chest, key in zip(room.inset(3).corners(), room.inset(1).corners(), strict=True):
        floor.set(chest, "paving")
        floor.drop(floor.loot.anything(), chest, "locked_chest")
        floor.set(key, "paving")
        floor.drop("golden_key", key)


@room_kind("secret_honeypot")
def secret_honeypot(room: Room, floor: DungeonFloor) -> None:
    floor.drop("broken_pot", room.center)
    floor.spawn("bee", floor.free_cell(core_of(room, 1)))
    for name in ("honeypot", "bomb"):
        floor.drop(name, floor.free_cell(room.inset(1)))


@room_kind("secret_hoard")
def secret_hoard(room: Room, floor: DungeonFloor) -> None:
    cells = room.inset(1).cells()
    trap = HOARD_TRAPS[min(floor.plan.region.index, len(HOARD_TRAPS) - 1)]
    floor.rng.shuffle(cells)
    piles = len(cells) // 2
    for cell in cells[piles:]:
        floor.trap(trap, cell)
    for cell in cells[:piles]:
        floor.drop(floor.loot.gold(HOARD_PILES, piles), cell)


@room_kind("secret_maze")
def secret_maze(room: Room, floor: DungeonFloor) -> None:
    floor.drop(floor.loot.good_gear(), carve_maze(floor, room), "chest")


@room_kind("secret_summoning")
def secret_summoning(room: Room, floor: DungeonFloor) -> None:
    for cell in room.inset(1).cells():
        floor.trap("summoning_trap", cell, hidden=True)
    floor.drop(floor.loot.anything(), room.center, "skeleton")
