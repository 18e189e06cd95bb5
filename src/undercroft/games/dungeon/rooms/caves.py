"""The standard rooms of the caves."""

from undercroft.core.headings import STEPS
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import Crossing, core_of, round_off
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import clutter, dig_in, growing_fill


class CaveRoom(Room):
    kind = "cave"

    def paint(self, floor: DungeonFloor) -> None:
        clutter(floor, self, "wall", growing_fill(self, 300), 3)


class PropBridge(Crossing):
    kind = "prop_bridge"


class Cracks(Room):
    """Chasms that spread from the middle to the walls, with a round of bridges over them."""

    kind = "cracks"

    def paint(self, floor: DungeonFloor) -> None:
        inner = self.inset(1)
        x, y = self.center
        count = self.size + 1
        start = floor.rng.below(360)
        for crack in range(count):
            dx, dy = STEPS[(start + 360 * crack // count + floor.rng.between(-25, 25)) % 360]
            end_x, end_y = inner.nearest(x + dx * self.width // 1000, y + dy * self.height // 1000)
            # Lines side by side, since a single slanting one could be stepped through.
            for shift in range(-(self.size == 3), 2):
                across, down = (0, shift) if abs(end_x - x) > abs(end_y - y) else (shift, 0)
                floor.line((x + across, y + down), inner.nearest(end_x + across, end_y + down), "chasm")
        if self.size > 1:
            floor.ellipse(core_of(self, self.size - 1), "chasm")
        floor.outline(self.inset(self.size + (min(self.width, self.height) > 7)), "paving", "chasm")
        dig_in(floor, self, "floor")


class RoundPit(Room):
    """A round ledge about a chasm. A big one may have a gantry out to the middle, or right across."""

    kind = "round_pit"

    def paint(self, floor: DungeonFloor) -> None:
        round_off(floor, self)
        floor.ellipse(self.inset(3), "chasm")
        if floor.rng.chance(self.size - 1, 2):
            view = RoomView(self, floor.rng.below(4))
            across = view.middle + floor.rng.between(-1, 1)
            end = view.far - 3 if floor.rng.one_in(2) else view.far // 2
            floor.line(view.at(across, 3), view.at(across, end), "paving", "chasm")


class RoundWall(Room):
    """A round walk about a core of rock. Stairs lie at the end of a passage into the core."""

    kind = "round_wall"

    def paint(self, floor: DungeonFloor) -> None:
        round_off(floor, self)
        floor.ellipse(self.inset(3), "wall")
        if self.stairway:
            view = RoomView(self, floor.rng.below(4))
            self.centrepiece = view.at(view.middle, view.far // 2)
            floor.line(view.at(view.middle, 3), self.centrepiece, "floor")
