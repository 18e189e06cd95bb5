# cython: nonecheck=True
"""A room as seen from one of its walls, so that a design is written once and fits all four."""

from undercroft.core.grid import Point, Rect
from undercroft.topdown.rooms.room import NORTH, SOUTH, WEST, Doorway, Room


class RoomView:
    """Coordinates `across` the chosen wall, from 0 to `last`, and `deep` into the room, from 0 to `far`."""

    def __init__(self, room: Room, wall: int) -> None:
        self.room = room
        self.upright = wall in (NORTH, SOUTH)
        self.forwards = wall in (NORTH, WEST)
        spans = room.right - room.left, room.bottom - room.top
        self.last, self.far = spans if self.upright else spans[::-1]
        self.middle = self.last // 2

    def at(self, across: int, deep: int) -> Point:
        if not self.forwards:
            deep = self.far - deep
        if self.upright:
            return self.room.left + across, self.room.top + deep
        return self.room.left + deep, self.room.top + across

    def rect(self, first: int, near: int, last: int, far: int) -> Rect:
        left, top = self.at(first, near if self.forwards else far)
        right, bottom = self.at(last, far if self.forwards else near)
        return Rect(left, top, right, bottom)

    def rows(self, near: int, far: int) -> Rect:
        """From side wall to side wall, between two depths."""
        return self.rect(1, near, self.last - 1, far)

    def across(self, door: Doorway) -> int:
        return door.x - self.room.left if self.upright else door.y - self.room.top

    def deep(self, door: Doorway) -> int:
        deep = door.y - self.room.top if self.upright else door.x - self.room.left
        return deep if self.forwards else self.far - deep


def from_door(room: Room) -> RoomView:
    return RoomView(room, room.wall_of(room.doors[0]))
