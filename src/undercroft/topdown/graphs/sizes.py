"""How large the rooms of a graph are at first, and how far they may be stretched or squeezed."""

from typing import Final, NamedTuple

from undercroft.core.grid import Point
from undercroft.core.rng import Rng
from undercroft.model.limits import MAX_SIDE
from undercroft.topdown.rooms.room import Room

POSES_TRIED: Final = 24
#: The side of a room with no links. It is a cell longer for each.
BARE_SIDES: Final = (5, 6, 6, 7, 7, 8)
#: No room is squeezed to less, unless its kind is never more.
LEAST_SIDE: Final = 6
#: Each as the step that leads out, in the order of `spaced_doors`.
WALLS: Final = (0, -1), (-1, 0), (0, 1), (1, 0)
TOP, LEFT, BOTTOM, RIGHT = WALLS


class Door(NamedTuple):
    cell: Point
    wall: Point


def give_size(room: Room, offsets: list[Point], rng: Rng) -> tuple[int, int, int, int]:
    """`offsets` are towards its neighbours. Gives its least and greatest width, and height."""
    if room.fixed_doors:
        _pose(room, offsets, rng)
        return room.width, room.width, room.height, room.height
    least = min(max(room.shortest, LEAST_SIDE), room.longest)
    least -= room.spec.odd and least % 2 == 0
    sides = [max(rng.pick(BARE_SIDES) + len(offsets), least + rng.below(2)) for _ in range(2)]
    sides = [min(side, room.longest) for side in sides]
    width, height = (side - (room.spec.odd and side % 2 == 0) for side in sides)
    room.right, room.bottom = room.left + width - 1, room.top + height - 1
    return least, room.longest, least, room.longest


def _pose(room: Room, offsets: list[Point], rng: Rng) -> None:
    """Turn a room with fixed doors so that as many as can face its neighbours."""
    wanted = [{((dx > 0) - (dx < 0), 0), (0, (dy > 0) - (dy < 0))} for dx, dy in offsets]

    def fit(pose: int) -> int:
        room.resize(rng.fork("try", pose), MAX_SIDE, MAX_SIDE)
        walls = {door.wall for door in spaced_doors(room)}
        return sum(not walls.isdisjoint(steps) for steps in wanted)

    fit(max(range(POSES_TRIED), key=fit))


def move(room: Room, dx: int, dy: int) -> None:
    """Only compiled modules can call `Room.move`."""
    room.left, room.right = room.left + dx, room.right + dx
    room.top, room.bottom = room.top + dy, room.bottom + dy


def spaced_doors(room: Room) -> list[Door]:
    """As many as it allows that do not touch, anticlockwise from its top right corner."""
    across, down = range(room.left + 1, room.right), range(room.top + 1, room.bottom)
    doors: list[Door] = []
    for door in (
        *(Door((x, room.top), TOP) for x in reversed(across)),
        *(Door((room.left, y), LEFT) for y in down),
        *(Door((x, room.bottom), BOTTOM) for x in across),
        *(Door((room.right, y), RIGHT) for y in reversed(down)),
    ):
        x, y = door.cell
        is_apart = all(max(abs(x - it.cell[0]), abs(y - it.cell[1])) > 1 for it in doors[:1] + doors[-1:])
        if is_apart and room.allows_door(x, y):
            doors.append(door)
    return doors
