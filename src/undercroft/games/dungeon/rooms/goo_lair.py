"""The rooms of the sewers' boss floor."""

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of, room_kind
from undercroft.topdown.rooms.room import NORTH, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import dig_in


class GooArena(Room):
    """A flooded room with the boss in the middle."""

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(3), "water")
        self.build(floor)
        dig_in(floor, self, "paving")
        floor.spawn("goo", self.center)

    def build(self, floor: DungeonFloor) -> None:
        """Raise what the player can hide behind."""

    def _pillars(self, floor: DungeonFloor, margin: int, width: int, height: int) -> None:
        area = self.inset(margin)
        for x, y in area.corners():
            block = Rect(x - width + 1, y - height + 1, x + width - 1, y + height - 1)
            floor.fill(block.overlap(area), "wall")


class Diamond(GooArena):
    kind = "goo_diamond"

    def build(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "wall")
        floor.diamond(self.inset(1), "floor")
        floor.diamond(self.inset(3), "water")


class Corners(GooArena):
    kind = "goo_corners"

    def build(self, floor: DungeonFloor) -> None:
        self._pillars(floor, 2, (self.width - 6) // 2, 1)
        self._pillars(floor, 2, 1, (self.height - 6) // 2)


class ThinPillars(GooArena):
    kind = "goo_thin_pillars"

    def build(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "water")
        self._pillars(floor, 3, 1, 1)


class ThickPillars(GooArena):
    kind = "goo_thick_pillars"

    def build(self, floor: DungeonFloor) -> None:
        floor.outline(self.inset(1), "paving")
        self._pillars(floor, 2, (self.width - 6) // 2, (self.height - 6) // 2)


@room_kind("goo_entrance")
def goo_entrance(room: Room, floor: DungeonFloor) -> None:
    floor.fill(RoomView(room, NORTH).rows(1, 1), "water")


@room_kind("goo_exit")
def goo_exit(room: Room, floor: DungeonFloor) -> None:
    """The stairs down, which stay locked until the boss is dead."""
    x, y = room.centrepiece = room.center
    floor.fill(core_of(room, 1), "paving")
    floor.fill(Rect(x - 1, y - 1, x + 1, y), "wall")


@room_kind("rat_king")
def rat_king(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    floor.spawn("rat_king", room.center)
    door = room.doors[0]
    for x, y in room.inset(1).cells():
        if not room.inset(2).contains(x, y) and (x, y) != room.inside(door):
            floor.drop(floor.loot.pile("gold", floor.rng.between(10, 25)), (x, y), "chest")


ARENAS = (Diamond, Corners, ThinPillars, ThickPillars)
