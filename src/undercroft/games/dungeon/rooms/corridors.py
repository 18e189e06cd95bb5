"""Corridors: rooms that are mostly rock or chasm, with a way through from door to door."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import room_kind
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.ways import carve_maze, hug, meeting_point, open_ways


class Corridor(Room):
    def paint(self, floor: DungeonFloor) -> None:
        if self.over_chasm and min(self.width, self.height) > 3:
            floor.fill(self.inset(1), "chasm")
        self.draw_way(floor, floor.painting.walkway)

    def draw_way(self, floor: DungeonFloor, tile: str) -> None:
        open_ways(floor, self, tile, meeting_point(floor, self, 1))


class Tunnel(Corridor):
    kind = "tunnel"


class Bridge(Corridor):
    kind = "bridge"
    over_chasm = True


class Perimeter(Corridor):
    kind = "perimeter"

    def draw_way(self, floor: DungeonFloor, tile: str) -> None:
        hug(floor, self.inset(1), [self.inside(door) for door in self.doors], tile)


class Walkway(Perimeter):
    kind = "walkway"
    over_chasm = True


class RingTunnel(Corridor):
    kind = "ring_tunnel"

    def draw_way(self, floor: DungeonFloor, tile: str) -> None:
        pillar = meeting_point(floor, self, 2)
        open_ways(floor, self, tile, pillar)
        floor.fill(pillar.inset(-1), tile)
        floor.fill(pillar, "wall")


class RingBridge(RingTunnel):
    kind = "ring_bridge"
    over_chasm = True


@room_kind("maze")
def maze(room: Room, floor: DungeonFloor) -> None:
    """The only corridor that leads to a secret room."""
    carve_maze(floor, room)
