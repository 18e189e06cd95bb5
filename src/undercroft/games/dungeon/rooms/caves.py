"""The standard rooms of the caves."""

from undercroft.core.headings import STEPS
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import Crossing, core_of, room_kind, round_off
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import clutter, dig_in, growing_fill


@room_kind("cave")
def cave(room: Room, floor: DungeonFloor) -> None:
    clutter(floor, room, "wall", growing_fill(room, 300), 3)


class PropBridge(Crossing):
    kind = "prop_bridge"


@room_kind("cracks")
def cracks(room: Room, floor: DungeonFloor) -> None:
    """Chasms that spread from the middle to the walls, with a round of bridges over them."""
    inner = room.inset(1)
    x, y = room.center
    count = room.size + 1
    start = floor.rng.below(360)
    for crack in range(count):
        dx, dy = STEPS[(start + 360 * crack // count + floor.rng.between(-25, 25)) % 360]
        end_x, end_y = inner.nearest(x + dx * room.width // 1000, y + dy * room.height // 1000)
        # Lines side by side, since a single slanting one could be stepped through.
        for shift in range(-(room.size == 3), 2):
            across, down = (0, shift) if abs(end_x - x) > abs(end_y - y) else (shift, 0)
            floor.line((x + across, y + down), inner.nearest(end_x + across, end_y + down), "chasm")
    if room.size > 1:
        floor.ellipse(core_of(room, room.size - 1), "chasm")
    floor.outline(room.inset(room.size + (min(room.width, room.height) > 7)), "paving", "chasm")
    dig_in(floor, room, "floor")


@room_kind("round_pit")
def round_pit(room: Room, floor: DungeonFloor) -> None:
    """A round ledge about a chasm. A big one may have a gantry out to the middle, or right across."""
    round_off(floor, room)
    floor.ellipse(room.inset(3), "chasm")
    if floor.rng.chance(room.size - 1, 2):
        view = RoomView(room, floor.rng.below(4))
        across = view.middle + floor.rng.between(-1, 1)
        end = view.far - 3 if floor.rng.one_in(2) else view.far // 2
        floor.line(view.at(across, 3), view.at(across, end), "paving", "chasm")


@room_kind("round_wall")
def round_wall(room: Room, floor: DungeonFloor) -> None:
    """A round walk about a core of rock. Stairs lie at the end of a passage into the core."""
    round_off(floor, room)
    floor.ellipse(room.inset(3), "wall")
    if room.stairway:
        view = RoomView(room, floor.rng.below(4))
        room.centrepiece = view.at(view.middle, view.far // 2)
        floor.line(view.at(view.middle, 3), room.centrepiece, "floor")
