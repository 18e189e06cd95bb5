"""The standard rooms of the halls."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of, room_kind, round_off, scholars_prize
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.ways import clutter, growing_fill

#: Where the pillars stand round a ritual's pedestal.
RITUAL_PILLARS = ((-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1))


@room_kind("ruins")
def ruins(room: Room, floor: DungeonFloor) -> None:
    """Stubs of wall, crumbling to rubble."""
    clutter(floor, room, "wall", growing_fill(room, 300), 0)
    floor.sprinkle(room.inset(1), floor.prop, "wall", 35, floor.rng)


@room_kind("chasm")
def chasm(room: Room, floor: DungeonFloor) -> None:
    clutter(floor, room, "chasm", growing_fill(room, 300), 1)


@room_kind("skulls")
def skulls(room: Room, floor: DungeonFloor) -> None:
    """A round walk about a ring of pillars made of skulls."""
    round_off(floor, room)
    floor.ellipse(room.inset(4), "statue")
    if min(room.width, room.height) > 12:
        floor.ellipse(room.inset(5), "wall")


@room_kind("ritual")
def ritual(room: Room, floor: DungeonFloor) -> None:
    """Eight pillars round a bed of embers, amid rubble."""
    clutter(floor, room, floor.prop, growing_fill(room, 250), 0)
    x, y = room.centrepiece = room.center
    middle = core_of(room)
    middle.right, middle.bottom = x, y
    floor.fill(middle.inset(-3), "floor")
    floor.fill(middle.inset(-1), "embers")
    for dx, dy in RITUAL_PILLARS:
        floor.set((x + dx, y + dy), "statue")
    floor.set(room.center, "pedestal")
    if not room.stairway:
        floor.drop(scholars_prize(floor), room.center)
