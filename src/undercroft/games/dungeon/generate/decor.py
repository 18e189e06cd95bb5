# cython: nonecheck=True
"""Each region's last touches. Apart from the caves' corners, none changes where one can walk."""

from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.topdown.floor import TAKEN
from undercroft.topdown.painters.doorways import open_stretch
from undercroft.topdown.rooms.room import Room, neighbours

#: One in this many of a room's chasm cells gets a hanging cage, by the room's kind.
CAGE_ODDS = {"fissure": 3, "chasm_bridge": 5}
USUAL_CAGE_ODDS = 15

#: The methods of `Decor` that make up each look.
STEPS = {
    "sewers": ("drains", "moss"),
    "prison": ("stains", "torches", "hanging_cages"),
    "caves": ("windows", "rounded_corners", "pebbles", "gold_veins"),
    "city": ("inlays", "vents"),
    "halls": ("windows", "bones", "carvings", "second_rubble"),
    "mine": ("pebbles",),
    "plain": (),
}


def decorate(floor: DungeonFloor, look: str) -> None:
    decor = Decor(floor)
    for step in STEPS[look]:
        getattr(decor, step)()


class Decor:
    """The steps that regions choose from. Cells are indices into the floor's buffer."""

    def __init__(self, floor: DungeonFloor) -> None:
        self.floor = floor
        self.rng = floor.rng
        self.cells = floor.buffer
        self.width = floor.width
        self.first, self.end = floor.width + 1, len(floor.buffer) - floor.width - 1
        self.plain, self.marked = floor.ids["floor"], floor.ids["decorated_floor"]
        self.wall, self.adorned = floor.ids["wall"], floor.ids["decorated_wall"]
        self.water = floor.ids["water"]

    def _is_wall(self, index: int) -> bool:
        return self.cells[index] == self.wall

    def _walls_beside(self, index: int) -> int:
        across = self._is_wall(index - 1) + self._is_wall(index + 1)
        return across + self._is_wall(index - self.width) + self._is_wall(index + self.width)

    def _fittings(self, over: int, one_in: int) -> None:
        """Adorn wall that has more wall behind it and the tile `over` in front."""
        for index in range(self.first, self.end):
            faces_it = self.cells[index + self.width] == over and self._is_wall(index)
            if faces_it and self._is_wall(index - self.width) and self.rng.one_in(one_in):
                self.cells[index] = self.adorned

    def drains(self) -> None:
        self._fittings(self.water, 2)

    def torches(self) -> None:
        self._fittings(self.plain, 3)

    def moss(self) -> None:
        for index in range(self.first, self.end):
            if self.cells[index] == self.plain:
                walls = self._walls_beside(index)
                if walls and self.rng.chance(walls * walls, 16):
                    self.cells[index] = self.marked

    def stains(self) -> None:
        for index in range(self.first, self.end):
            if self.cells[index] == self.plain:
                across = self._is_wall(index - 1) + self._is_wall(index + 1)
                corners = across * (self._is_wall(index - self.width) + self._is_wall(index + self.width))
                if self.rng.chance(5 + 20 * corners, 100):
                    self.cells[index] = self.marked

    def hanging_cages(self) -> None:
        chasm = self.floor.ids["chasm"]
        for room in self.floor.rooms:
            one_in = CAGE_ODDS.get(room.kind, USUAL_CAGE_ODDS)
            for y in range(room.top + 1, room.bottom):
                for x in range(room.left + 1, room.right):
                    index = y * self.width + x
                    hangs_free = self.cells[index] == chasm == self.cells[index - self.width]
                    if hangs_free and self.rng.one_in(one_in):
                        self.floor.spawn("hanging_cage", (x, y))

    def pebbles(self) -> None:
        for index in range(self.first, self.end):
            if self.cells[index] == self.plain and self.rng.chance(self._walls_beside(index) + 1, 6):
                self.cells[index] = self.marked

    def gold_veins(self) -> None:
        for index in range(self.first, self.end):
            exposed = self._is_wall(index) and self.floor.ground[self.cells[index + self.width]] != 0
            if exposed and self.rng.one_in(4):
                self.cells[index] = self.adorned

    def rounded_corners(self) -> None:
        """Fill the corners of standard rooms with rock, where no door or gap is beside them."""
        for room in self.floor.rooms:
            area = room.width * room.height
            if not room.is_standard or min(room.width, room.height) < 5:
                continue
            for x, y in room.inset(1).corners():
                index = y * self.width + x
                free = self.cells[index] == self.plain and not self.floor.marks[index] & TAKEN
                if free and self._is_corner(room, x, y) and not self.rng.chance(9, area):
                    self.cells[index] = self.wall

    def _is_corner(self, room: Room, x: int, y: int) -> bool:
        outer_x = room.left if x == room.left + 1 else room.right
        outer_y = room.top if y == room.top + 1 else room.bottom
        walled = self._is_wall(y * self.width + outer_x) and self._is_wall(outer_y * self.width + x)
        # With the cell diagonally inwards blocked, the corner may be the only way past.
        inwards = (2 * y - outer_y) * self.width + 2 * x - outer_x
        return walled and self.floor.ground[self.cells[inwards]] != 0

    def windows(self) -> None:
        """Between standard rooms that touch but are not linked, trade wall for what can be seen through."""
        floor = self.floor
        for one, other in neighbours([room for room in floor.rooms if _has_windows(room)]):
            if other not in one.linked:
                x, y = one.shared_wall(other).center
                stretch = open_stretch(floor, one, other, x, y)
                if stretch is not None:
                    floor.fill(stretch, "chasm" if self.rng.chance(2, 3) else floor.prop)

    def inlays(self) -> None:
        for index in range(self.first, self.end):
            if self.cells[index] == self.plain and self.rng.one_in(10):
                self.cells[index] = self.marked

    def vents(self) -> None:
        one_in = max(21 - self.floor.depth, 1)
        for index in range(self.first, self.end):
            exposed = self._is_wall(index) and not self.floor.solid[self.cells[index + self.width]]
            if exposed and self.rng.one_in(one_in):
                self.cells[index] = self.adorned

    def bones(self) -> None:
        passable = self.floor.tables.passable
        for index in range(self.first, self.end):
            if self.cells[index] == self.plain:
                around = -1
                for row in range(-1, 2):
                    for column in range(-1, 2):
                        around += passable[self.cells[index + row * self.width + column]]
                if self.rng.chance(around, 80):
                    self.cells[index] = self.marked

    def carvings(self) -> None:
        for index in range(self.first, self.end):
            alone = self.cells[index - 1] != self.adorned and self.cells[index - self.width] != self.adorned
            if self._is_wall(index) and alone and self.rng.one_in(20):
                self.cells[index] = self.adorned

    def second_rubble(self) -> None:
        self.floor.sprinkle(self.floor.bounds, "second_prop", "prop", 50, self.rng)


def _has_windows(room: Room) -> bool:
    return room.is_standard and room.spec.merges == "any"
