"""The standard rooms of the halls."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of, round_off, scholars_prize
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.ways import clutter, growing_fill

#: Where the pillars stand round a ritual's pedestal.
RITUAL_PILLARS = ((-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1))


class Ruins(Room):
    """Stubs of wall, crumbling to rubble."""

    kind = "ruins"

    def paint(self, floor: DungeonFloor) -> None:
        clutter(floor, self, "wall", growing_fill(self, 300), 0)
        floor.sprinkle(self.inset(1), floor.prop, "wall", 35, floor.rng)


class Chasm(Room):
    kind = "chasm"

    def paint(self, floor: DungeonFloor) -> None:
        clutter(floor, self, "chasm", growing_fill(self, 300), 1)


class Skulls(Room):
    """A round walk about a ring of pillars made of skulls."""

    kind = "skulls"

    def paint(self, floor: DungeonFloor) -> None:
        round_off(floor, self)
        floor.ellipse(self.inset(4), "statue")
        if min(self.width, self.height) > 12:
            floor.ellipse(self.inset(5), "wall")


class Ritual(Room):
    """Eight pillars round a bed of embers, amid rubble."""

    kind = "ritual"

    def paint(self, floor: DungeonFloor) -> None:
        clutter(floor, self, floor.prop, growing_fill(self, 250), 0)
        x, y = self.centrepiece = self.center
        middle = core_of(self)
        middle.right, middle.bottom = x, y
        floor.fill(middle.inset(-3), "floor")
        floor.fill(middle.inset(-1), "embers")
        for dx, dy in RITUAL_PILLARS:
            floor.set((x + dx, y + dy), "statue")
        floor.set(self.center, "pedestal")
        if not self.stairway:
            floor.drop(scholars_prize(floor), self.center)
