# cython: nonecheck=True
"""Doorways: where they go, which become wide gaps, and which are hidden."""

from undercroft.core.grid import Rect
from undercroft.topdown.floor import Floor
from undercroft.topdown.rooms.room import Doorway, Room

#: The kinds of open doorway and their tiles. Of the two that its rooms ask for, the later wins, and a shut
#: one wins over all.
OPEN_DOORS = {"gap": "floor", "tunnel": "floor", "water": "water", "plain": "door", "visible": "door"}

#: Ground that runs on through a gap, if both rooms have it there.
CONTINUED = ("grass", "high_grass", "paving", "chasm")


def _door_tiles(floor: Floor) -> dict[str, str]:
    walkway = floor.painting.walkway
    shut = {"hidden": "hidden_door", **floor.painting.shut_doors}
    return OPEN_DOORS | {"gap": walkway, "tunnel": walkway} | shut


def place_doors(floor: Floor) -> None:
    """Unless the layout came with its doors."""
    if floor.doors:
        return
    ranks = {kind: rank for rank, kind in enumerate(_door_tiles(floor))}
    for room in floor.rooms:
        for other in room.linked:
            if other.number > room.number:
                x, y = room.door_cell(other, floor.rng)
                ours, theirs = room.door_to(other), other.door_to(room)
                kind = ours if ranks[ours] > ranks[theirs] else theirs
                door = Doorway(x, y, kind, room.number, other.number)
                room.doors.append(door)
                other.doors.append(door)
                floor.doors.append(door)


def merge_rooms(floor: Floor) -> None:
    """Take out the wall round the doorway between two standard rooms. A normal-sized room merges once."""
    merged = bytearray(len(floor.rooms))
    for door in floor.doors:
        one, other = floor.rooms[door.first], floor.rooms[door.second]
        if door.kind != "plain" or merged[door.first] or merged[door.second]:
            continue
        if _may_merge(floor, one, other) and _may_merge(floor, other, one):
            gap = open_stretch(floor, one, other, door.x, door.y)
            if gap is not None:
                _open_gap(floor, gap)
                door.kind = "gap"
                merged[door.first], merged[door.second] = one.size == 1, other.size == 1


def _may_merge(floor: Floor, room: Room, other: Room) -> bool:
    if not room.is_standard or (room.stairway == "entrance" and not floor.painting.entrance_merges):
        return False
    merges = room.spec.merges
    return merges == "any" or (merges == "alike" and room.kind == other.kind)


def open_stretch(floor: Floor, one: Room, other: Room, x: int, y: int) -> Rect | None:
    """The run of two or more cells of shared wall, round one of them, with nothing solid on either side."""
    wall = one.shared_wall(other)
    level = y in (one.top, one.bottom)
    if not _is_open(floor, x, y, level):
        return None
    dx, dy = (1, 0) if level else (0, 1)
    left, top, right, bottom = x, y, x, y
    while wall.contains(left - dx, top - dy) and _is_open(floor, left - dx, top - dy, level):
        left, top = left - dx, top - dy
    while wall.contains(right + dx, bottom + dy) and _is_open(floor, right + dx, bottom + dy, level):
        right, bottom = right + dx, bottom + dy
    return Rect(left, top, right, bottom) if left < right or top < bottom else None


def _is_open(floor: Floor, x: int, y: int, level: bool) -> bool:
    index = y * floor.width + x
    side = floor.width if level else 1
    return not (floor.solid[floor.buffer[index - side]] or floor.solid[floor.buffer[index + side]])


def _open_gap(floor: Floor, gap: Rect) -> None:
    side = floor.width if gap.top == gap.bottom else 1
    for cell in gap.cells():
        index = floor.index(cell)
        floor.set(cell, "floor")
        for tile in CONTINUED:
            if floor.buffer[index - side] == floor.buffer[index + side] == floor.ids[tile]:
                floor.set(cell, tile)


def hide_doors(floor: Floor) -> None:
    """Hide some plain doors, but as a rule none that the player must find to get on."""
    painting = floor.painting
    wins, out_of = painting.hidden_doors
    doors = list(floor.doors)
    floor.rng.shuffle(doors)
    for door in doors:
        if door.kind == "plain" and floor.rng.chance(wins, out_of):
            door.kind = "hidden"
            if not (stays_joined(floor, door) or (painting.hides_only_way and _leaves_enough(floor, door))):
                door.kind = "plain"
    if painting.hides_entrance_doors:
        for room in floor.rooms:
            for door in room.doors if room.stairway == "entrance" else ():
                door.kind = "hidden" if door.kind == "plain" else door.kind


def stays_joined(floor: Floor, door: Doorway) -> bool:
    """Whether a door's two rooms are joined by visible, unlocked ways."""
    return _joined_to(floor, door.first, door.second)[door.second] != 0


def _leaves_enough(floor: Floor, door: Doorway) -> bool:
    """Whether each side of a door has two rooms that are not corridors."""
    for start in (door.first, door.second):
        joined = _joined_to(floor, start, -1)
        if len([room for room in floor.rooms if joined[room.number] and not room.is_corridor]) < 2:
            return False
    return True


def _joined_to(floor: Floor, start: int, goal: int) -> bytearray:
    """Marks the rooms that can be walked to from one, breadth first, stopping at `goal`."""
    joined = bytearray(len(floor.rooms))
    joined[start] = 1
    found = [floor.rooms[start]]
    for room in found:
        for door in room.doors:
            number = door.first + door.second - room.number
            if not joined[number] and door.kind in OPEN_DOORS:
                joined[number] = 1
                if number == goal:
                    return joined
                found.append(floor.rooms[number])
    return joined


def draw_doors(floor: Floor) -> None:
    tiles = _door_tiles(floor)
    for door in floor.doors:
        if door.kind != "gap" or not floor.is_ground(door.cell):
            floor.set(door.cell, tiles[door.kind])
