"""The standard rooms of the sewers."""

from undercroft.core.grid import Rect
from undercroft.core.patches import patch
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import Crossing, core_of, room_kind, round_off
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import hug, meeting_point, open_ways


class Pipe(Room):
    """A stream with a bank on each side, running through rock from door to door."""

    kind = "pipe"

    def allows_door(self, x: int, y: int) -> bool:
        return self.left + 1 < x < self.right - 1 or self.top + 1 < y < self.bottom - 1

    def door_to(self, other: Room) -> str:
        return "water" if other.kind == self.kind else "plain"

    def paint(self, floor: DungeonFloor) -> None:
        inner, track = self.inset(1), self.inset(2)
        floor.fill(inner, "wall")
        if len(self.doors) == 1 or (len(self.doors) == 2 and self.size == 1):
            hub = core_of(self) if len(self.doors) == 1 else meeting_point(floor, self, 2)
            open_ways(floor, self, "water", hub)
        else:
            stops = [track.nearest(door.x, door.y) for door in self.doors]
            if len(stops) == 2:  # A big room with a short pipe would be wasted: add a dead end.
                view = RoomView(self, floor.rng.below(4))
                stops.append(view.at(floor.rng.between(2, view.last - 2), 2))
            hug(floor, track, stops, "water")
        floor.bank(track, "water", "floor", "wall")
        for door in self.doors:
            floor.set(self.inside(door), "water" if door.kind == "water" else "floor")
            if door.kind == "water":
                floor.fill(self.overlap(Rect(door.x, door.y, door.x, door.y).inset(-1)), "floor", "wall")


@room_kind("ring")
def ring(room: Room, floor: DungeonFloor) -> None:
    """A walk round a solid core. A big core is hollow: a closet with something in it."""
    side = min(room.width, room.height)
    rim = (side + 3) // 5 + 1
    floor.fill(room.inset(rim), "wall")
    if side < 10:
        return
    floor.fill(room.inset(rim + 1), floor.prop)
    view = RoomView(room, floor.rng.below(4))
    room.centrepiece = view.at(view.middle, view.far // 2)
    floor.line(view.at(view.middle, rim + 1), room.centrepiece, "paving")
    floor.set(view.at(view.middle, rim), "door")
    if not room.stairway and (item := floor.loot.claim(in_the_open=True)):
        floor.drop(item, room.centrepiece)


class WaterBridge(Crossing):
    kind = "water_bridge"
    band = "water"

    def widest_band(self, depth: int) -> int:
        return 3 if depth >= 8 else 2


@room_kind("basin")
def basin(room: Room, floor: DungeonFloor) -> None:
    """A round room with a cross of bridges over a shaft."""
    round_off(floor, room)
    shaft = room.inset(3)
    floor.ellipse(shaft, "chasm")
    x, y = room.centrepiece = room.center
    floor.line((shaft.left, y), (shaft.right, y), "paving")
    floor.line((x, shaft.top), (x, shaft.bottom), "paving")
    if max(room.width, room.height) > 11:
        floor.fill(core_of(room, 1), "paving")
        floor.set(room.center, "wall")
    inner = room.inset(1)
    floor.stamp(inner, patch(floor.rng, inner.width, inner.height, 500, 5), "water", "floor")
