"""Special rooms behind an iron lock, or with nothing to solve."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of, room_kind
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door
from undercroft.topdown.rooms.ways import open_ways


def put_in_far_corner(floor: DungeonFloor, room: Room, tile: str) -> None:
    view = from_door(room)
    floor.set(view.at(floor.rng.pick((1, view.last - 1)), view.far - 1), tile)


def put_well(floor: DungeonFloor, cell: tuple[int, int]) -> None:
    floor.set(cell, "well")
    floor.spawn(floor.rng.pick(("well_of_health", "well_of_awareness")), cell)


@room_kind("weak_floor")
def weak_floor(room: Room, floor: DungeonFloor) -> None:
    """Broken planks over a drop into the next floor's pit room."""
    floor.fill(room.inset(1), "chasm")
    view = from_door(room)
    for across in range(1, view.last):
        floor.line(view.at(across, 1), view.at(across, floor.rng.between(1, view.far - 3)), "paving")


@room_kind("crypt")
def crypt(room: Room, floor: DungeonFloor) -> None:
    view = from_door(room)
    for across in (1, view.last - 1):
        floor.set(view.at(across, view.far - 1), "statue")
    floor.drop(floor.loot.cursed_gear("armour"), view.at(view.middle, view.far - 2), "tomb")


@room_kind("armoury")
def armoury(room: Room, floor: DungeonFloor) -> None:
    put_in_far_corner(floor, room, "statue")
    tables = ["bomb", "weapon", "armour", "missile"]
    floor.rng.shuffle(tables)
    for table in tables[: floor.rng.between(2, 3)]:
        floor.drop(table, floor.free_cell(room.inset(1)))
    if catalyst := floor.loot.claim(()):
        floor.drop(catalyst, floor.free_cell(room.inset(1)))


@room_kind("statue")
def statue(room: Room, floor: DungeonFloor) -> None:
    """A row of statues, and before them one that is alive."""
    view = from_door(room)
    floor.fill(view.rows(view.far - 1, view.far - 1), "statue")
    kind = "armoured_statue" if floor.rng.one_in(10) else "living_statue"
    floor.spawn(kind, view.at(view.middle, view.far - 2), weapon=floor.loot.item("weapon").kind)


@room_kind("sacrifice")
def sacrifice(room: Room, floor: DungeonFloor) -> None:
    """An altar on an island, which gives a cursed weapon."""
    floor.fill(room.inset(1), "chasm")
    view = from_door(room)
    across, deep = view.middle, view.far - 3
    island = view.rect(across - 1, deep - 1, across + 1, deep + 1)
    for side, beyond in ((-2, 0), (2, 0), (0, 2)):
        floor.set(view.at(across + side, deep + beyond), "statue")
    open_ways(floor, room, "paving", view.rect(across, deep - 2, across, deep - 2))
    floor.fill(island, "embers")
    floor.set(island.center, "pedestal")
    floor.drop(floor.loot.cursed_gear("weapon"), island.center, "altar")
    floor.spawn("sacrificial_fire", island.center)


@room_kind("runestone")
def runestone(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "chasm")
    open_ways(floor, room, "paving", room.inset(2))
    floor.fill(room.inset(2), "floor")
    for _ in range(floor.rng.triangular(2, 3)):
        floor.drop(floor.loot.claim(("stone",)) or "stone", floor.free_cell(room.inset(2)))


@room_kind("garden")
def garden(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "high_grass")
    floor.fill(room.inset(2), "grass")
    for plant in ("plant_sunleaf", "plant_berry_bush"):
        if floor.rng.one_in(2):
            floor.plant(floor.free_cell(room.inset(1)), plant)


@room_kind("library")
def library(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    view = from_door(room)
    floor.fill(view.rows(view.far - 1, view.far - 1), "bookshelf")
    floor.drop("first_scroll", floor.free_cell(room.inset(1)))
    for _ in range(floor.rng.triangular(1, 3) - 1):
        floor.drop(floor.loot.claim(("scroll",)) or "scroll", floor.free_cell(room.inset(1)))


@room_kind("treasury")
def treasury(room: Room, floor: DungeonFloor) -> None:
    inner = room.inset(1)
    floor.set(room.center, "statue")
    in_chests = floor.rng.one_in(2)
    for _ in range(floor.rng.between(2, 3)):
        item = floor.loot.claim(()) or floor.loot.gold()
        if in_chests and floor.depth > 1 and floor.rng.one_in(5):
            floor.mimic(item, floor.free_cell(inner))
        else:
            floor.drop(item, floor.free_cell(inner), "chest" if in_chests else "loose")
    for _ in range(0 if in_chests else 6):
        coins = floor.loot.pile("gold", floor.rng.between(5, 12))
        cell = inner.random_cell(floor.rng)
        floor.drop(coins, cell if floor.is_ground(cell) else room.inside(room.doors[0]))


@room_kind("magic_well")
def magic_well(room: Room, floor: DungeonFloor) -> None:
    put_well(floor, room.center)


@room_kind("laboratory")
def laboratory(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    put_in_far_corner(floor, room, "alchemy_pot")
    floor.drop(floor.loot.pile("energy", 5), floor.free_cell(room.inset(1)))
    for _ in range(floor.rng.between(1, 2)):
        item = floor.loot.claim(("potion_strength",)) or "potion_or_stone"
        floor.drop(item, floor.free_cell(room.inset(1)))


@room_kind("demon_spawner")
def demon_spawner(room: Room, floor: DungeonFloor) -> None:
    floor.ellipse(core_of(room, min(room.width, room.height) // 2 - 2), "custom_floor")
    floor.spawn("demon_spawner", room.center)
