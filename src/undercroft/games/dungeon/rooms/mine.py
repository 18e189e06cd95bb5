"""The rooms of the mine, in its two kinds: crystal and gnoll."""

from undercroft.core.grid import Point, Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import room_kind
from undercroft.topdown.floor import Floor
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.ways import clutter, open_ways


def has_gnolls(floor: Floor) -> bool:
    return floor.properties["mine"] == "gnoll"


def put_vein(floor: DungeonFloor, cell: Point) -> None:
    floor.set(cell, "decorated_wall")
    gold = floor.loot.item("dark_gold")
    gold.properties.update(quantity=1, buried=True)
    floor.drop(gold, cell, "vein")


class Working(Room):
    """A cave strewn with crystals, or with boulders by its doorways."""

    rock = 400
    clearing = 0

    def paint(self, floor: DungeonFloor) -> None:
        clutter(floor, self, "wall", self.rock, 3)
        x, y = self.center
        middle = Rect(x, y, x, y)
        inner = self.inset(1)
        if self.clearing:
            floor.ellipse(middle.inset(-self.clearing), "floor")
            open_ways(floor, self, "floor", middle)
        if has_gnolls(floor):
            for door in self.doors:
                near = inner.overlap(Rect(door.x, door.y, door.x, door.y).inset(-3))
                floor.sprinkle(near, "boulder", "floor", 20, floor.rng)
        else:
            floor.sprinkle(inner, "crystal", "floor", 18, floor.rng)
        self.furnish(floor, middle)

    def furnish(self, floor: DungeonFloor, middle: Rect) -> None:
        """Add whoever lives here."""


class MineEntrance(Working):
    kind = "mine_entrance"
    clearing = 1

    def furnish(self, floor: DungeonFloor, middle: Rect) -> None:
        floor.fill(middle.inset(-1), "floor")
        self.centrepiece = middle.center


class SmallWorking(Working):
    kind = "mine_small"


class LargeWorking(Working):
    kind = "mine_large"
    rock = 550
    clearing = 3

    def furnish(self, floor: DungeonFloor, middle: Rect) -> None:
        camp = middle.inset(-2)
        floor.fill(camp, "floor")
        if not has_gnolls(floor):
            floor.outline(middle.inset(-1), "crystal")
            floor.spawn("crystal_guardian", middle.center)
            return
        floor.spawn("gnoll_sapper", middle.center)
        floor.spawn("gnoll_guard", floor.free_cell(middle.inset(-1)))
        for _ in range(floor.rng.between(1, 2)):
            floor.set(floor.free_cell(camp, "floor"), "barricade")
        for _ in range(floor.rng.between(2, 3)):
            floor.trap("rockfall_trap", floor.free_cell(camp, "floor"))


class GiantWorking(Working):
    kind = "mine_giant"
    rock = 700
    clearing = 4

    def furnish(self, floor: DungeonFloor, middle: Rect) -> None:
        if has_gnolls(floor):
            floor.ellipse(middle.inset(-2), "boulder")
        floor.fill(middle.inset(-1), "floor")
        floor.spawn("gnoll_geomancer" if has_gnolls(floor) else "crystal_spire", middle.center)


@room_kind("mine_secret")
def mine_secret(room: Room, floor: DungeonFloor) -> None:
    """A pocket in the rock with four or five pieces of dark gold: in a chest, or among crystals."""
    count = floor.rng.between(4, 5)
    if has_gnolls(floor):
        floor.fill(room.inset(1), "paving")
        for _ in range(count):
            floor.drop(floor.loot.pile("dark_gold", 1), room.center, "chest")
        return
    cells = room.inset(1).cells()
    floor.rng.shuffle(cells)
    floor.fill(room.inset(1), "crystal")
    for cell in cells[:count]:
        put_vein(floor, cell)
