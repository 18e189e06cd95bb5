"""The standard rooms of the prison."""

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import Crossing, partition
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView


class PropLine(Room):
    """A row of cages along a wall, by preference one without a door."""

    kind = "prop_line"

    def paint(self, floor: DungeonFloor) -> None:
        with_doors = [self.wall_of(door) for door in self.doors]
        walls = [wall for wall in range(4) if wall not in with_doors] or [0, 1, 2, 3]
        floor.fill(RoomView(self, floor.rng.pick(walls)).rows(1, 1), floor.prop)
        for door in self.doors:
            floor.set(self.inside(door), "floor")


class Segmented(Room):
    kind = "segmented"

    def paint(self, floor: DungeonFloor) -> None:
        partition(floor, self, self.inset(1), "wall", 2, "floor")


class Pillars(Room):
    """Two or four square pillars, the same when the room is turned round."""

    kind = "pillars"

    def paint(self, floor: DungeonFloor) -> None:
        side = min(self.width, self.height)
        margin = 3 if side >= 12 else 2
        if side == 7 or (self.size == 1 and floor.rng.one_in(2)):
            size = (side - 3) // 2 - (margin - 1)
            view = RoomView(self, floor.rng.pick((NORTH, WEST)))
            across = floor.rng.between(margin, view.last - margin - size + 1)
            pillars = [view.rect(across, margin, across + size - 1, margin + size - 1)]
        else:
            size = (side - 6) // (margin + 1) + (side < 9)
            spare_x, spare_y = (span - 2 * margin - 2 * size - 1 for span in (self.width, self.height))
            skew = floor.rng.below(101)
            x, y = self.left + margin + spare_x * skew // 100, self.top + margin + spare_y * skew // 100
            pillars = [
                Rect(x, self.top + margin, x + size - 1, self.top + margin + size - 1),
                Rect(self.right - margin - size + 1, y, self.right - margin, y + size - 1),
            ]
        sum_x, sum_y = self.left + self.right, self.top + self.bottom
        for one in pillars:
            floor.fill(one, "wall")
            floor.fill(Rect(sum_x - one.right, sum_y - one.bottom, sum_x - one.left, sum_y - one.top), "wall")


class ChasmBridge(Crossing):
    kind = "chasm_bridge"
    band = "chasm"

    def widest_band(self, depth: int) -> int:
        return 2 if depth >= 7 else 1


class CellBlock(Room):
    """A corridor round a block of cells, each with a door onto it."""

    kind = "cell_block"

    def paint(self, floor: DungeonFloor) -> None:
        block = self.inset(3)
        floor.fill(block, "wall")
        columns, rows = _cell_spans(block.left, block.right), _cell_spans(block.top, block.bottom)
        cells = []
        for left, right in columns:
            for top, bottom in rows:
                cell = Rect(left, top, right, bottom)
                x, y = cell.center
                ways = [(x, top - 1), (x, bottom + 1), (left - 1, y), (right + 1, y)]
                if outer := [way for way in ways if not block.inset(1).contains(*way)]:
                    floor.fill(cell, "paving")
                    floor.set(floor.rng.pick(outer), "door")
                    cells.append(cell)
        self.centrepiece = floor.rng.pick(cells).center


def _cell_spans(first: int, last: int) -> list[tuple[int, int]]:
    """Divide the space between two walls into cells about three wide, with a wall between each two."""
    count = max((last - first + 1) // 4 + (last - first == 6), 1)
    walls = [first + (last - first) * number // count for number in range(count + 1)]
    return [(walls[number] + 1, walls[number + 1] - 1) for number in range(count)]
