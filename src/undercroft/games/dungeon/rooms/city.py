"""The standard rooms of the city."""

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of, partition, room_kind
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import meeting_point, open_ways


@room_kind("hallway")
def hallway(room: Room, floor: DungeonFloor) -> None:
    """Carpets from each door to a statue or a flame."""
    hub = meeting_point(floor, room, 2)
    open_ways(floor, room, "paving", hub)
    floor.fill(hub.inset(-1), "paving")
    room.centrepiece = hub.center
    floor.set(hub.center, "paved_statue" if floor.rng.one_in(2) else "second_prop")


@room_kind("library_hall")
def library_hall(room: Room, floor: DungeonFloor) -> None:
    """Shelves that run the length of the room, with flames down the middle."""
    lengthways = room.height > room.width or (room.height == room.width and floor.rng.one_in(2))
    view = RoomView(room, NORTH if lengthways else WEST)
    last, far = view.last, view.far
    shelves = [(1, 1)] if last < 8 else [(2, 2)] if last < 10 else [(1, 1), (3, 2)]
    for across, gap in shelves:
        floor.fill(view.rect(across, gap, across, far - gap), "bookshelf")
        floor.fill(view.rect(last - across, gap, last - across, far - gap), "bookshelf")
    for deep in (far // 3, far - far // 3) if far >= 9 else (far // 2,):
        room.centrepiece = view.at(view.middle, deep)
        floor.set(room.centrepiece, floor.prop)
    for door in room.doors:
        floor.set(room.inside(door), "floor")


@room_kind("library_ring")
def library_ring(room: Room, floor: DungeonFloor) -> None:
    """Shelves on the walls and a block of them in the middle, which in a giant room is quartered."""
    floor.outline(room.inset(1), "bookshelf")
    floor.fill(room.inset(4), "bookshelf")
    middle = core_of(room)
    if room.size == 3 or room.stairway:
        floor.fill(Rect(room.left + 4, middle.top, room.right - 4, middle.bottom), "floor")
        floor.fill(Rect(middle.left, room.top + 4, middle.right, room.bottom - 4), "floor")
        room.centrepiece = room.center
    for door in room.doors:
        floor.set(room.inside(door), "floor")


@room_kind("statues")
def statues(room: Room, floor: DungeonFloor) -> None:
    """A grid of carpets with a statue on each corner."""
    for left, right in _carpet_spans(room.left, room.width):
        for top, bottom in _carpet_spans(room.top, room.height):
            carpet = Rect(left, top, right, bottom)
            floor.fill(carpet, "paving")
            for corner in carpet.corners():
                floor.set(corner, "paved_statue")
    if room.stairway:
        room.centrepiece = room.center
        floor.fill(core_of(room), "paving")


def _carpet_spans(start: int, length: int) -> list[tuple[int, int]]:
    count = (length + 1) // 6
    gap = 2 if (length - 4) % 2 == count % 2 and count > 1 else 1
    side = (length - 4 - gap * (count - 1)) // count
    firsts = [start + 2 + number * (side + gap) for number in range(count)]
    return [(first, first + side - 1) for first in firsts]


@room_kind("stacks")
def stacks(room: Room, floor: DungeonFloor) -> None:
    """A warren of shelves."""
    floor.fill(room.inset(1), "bookshelf")
    floor.fill(room.inset(2), "paving")
    for door in room.doors:
        floor.set(room.inside(door), "paving")
    partition(floor, room, room.inset(2), "bookshelf", 1, "paving")
