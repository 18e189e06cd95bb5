"""The standard rooms of the prison."""

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import Crossing, partition, room_kind
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView


@room_kind("prop_line")
def prop_line(room: Room, floor: DungeonFloor) -> None:
    """A row of cages along a wall, by preference one without a door."""
    with_doors = [room.wall_of(door) for door in room.doors]
    walls = [wall for wall in range(4) if wall not in with_doors] or [0, 1, 2, 3]
    floor.fill(RoomView(room, floor.rng.pick(walls)).rows(1, 1), floor.prop)
    for door in room.doors:
        floor.set(room.inside(door), "floor")


@room_kind("segmented")
def segmented(room: Room, floor: DungeonFloor) -> None:
    partition(floor, room, room.inset(1), "wall", 2, "floor")


@room_kind("pillars")
def pillars(room: Room, floor: DungeonFloor) -> None:
    """Two or four square pillars, the same when the room is turned round."""
    side = min(room.width, room.height)
    margin = 3 if side >= 12 else 2
    if side == 7 or (room.size == 1 and floor.rng.one_in(2)):
        size = (side - 3) // 2 - (margin - 1)
        view = RoomView(room, floor.rng.pick((NORTH, WEST)))
        across = floor.rng.between(margin, view.last - margin - size + 1)
        pillars = [view.rect(across, margin, across + size - 1, margin + size - 1)]
    else:
        size = (side - 6) // (margin + 1) + (side < 9)
        spare_x, spare_y = (span - 2 * margin - 2 * size - 1 for span in (room.width, room.height))
        skew = floor.rng.below(101)
        x, y = room.left + margin + spare_x * skew // 100, room.top + margin + spare_y * skew // 100
        pillars = [
            Rect(x, room.top + margin, x + size - 1, room.top + margin + size - 1),
            Rect(room.right - margin - size + 1, y, room.right - margin, y + size - 1),
        ]
    sum_x, sum_y = room.left + room.right, room.top + room.bottom
    for one in pillars:
        floor.fill(one, "wall")
        floor.fill(Rect(sum_x - one.right, sum_y - one.bottom, sum_x - one.left, sum_y - one.top), "wall")


class ChasmBridge(Crossing):
    kind = "chasm_bridge"
    band = "chasm"

    def widest_band(self, depth: int) -> int:
        return 2 if depth >= 7 else 1


@room_kind("cell_block")
def cell_block(room: Room, floor: DungeonFloor) -> None:
    """A corridor round a block of cells, each with a door onto it."""
    block = room.inset(3)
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
    room.centrepiece = floor.rng.pick(cells).center


def _cell_spans(first: int, last: int) -> list[tuple[int, int]]:
    """Divide the space between two walls into cells about three wide, with a wall between each two."""
    count = max((last - first + 1) // 4 + (last - first == 6), 1)
    walls = [first + (last - first) * number // count for number in range(count + 1)]
    return [(walls[number] + 1, walls[number + 1] - 1) for number in range(count)]
