# cython: nonecheck=True
"""Doorways: where they go, which become wide gaps, and which are hidden."""

from undercroft.core.grid import Rect
from undercroft.topdown.floor import Floor
from undercroft.topdown.rooms.room import Door, Room

#: The kinds of doorway and their tiles. Of the two that its rooms ask for, the later wins.
DOOR_TILES = {
    "gap": "floor",
    "tunnel": "floor",
    "water": "water",
    "plain": "door",
    "visible": "door",
    "hidden": "hidden_door",
    "barricade": "barricade",
    "locked": "locked_door",
    "crystal": "crystal_door",
    "wall": "wall",
}
RANKS = {kind: rank for rank, kind in enumerate(DOOR_TILES)}
OPEN_KINDS = frozenset(("gap", "tunnel", "water", "plain", "visible"))

#: Ground that runs on through a gap, if both rooms have it there.
CONTINUED = ("grass", "high_grass", "paving", "chasm")
ALWAYS_HIDDEN_FROM = 20
TUTORIAL_DEPTHS = 2


def place_doors(floor: Floor) -> None:
    for room in floor.rooms:
        for other in room.linked:
            if other.number > room.number:
                x, y = room.door_cell(other, floor.rng)
                ours, theirs = room.door_to(other), other.door_to(room)
                door = Door(x, y, ours if RANKS[ours] > RANKS[theirs] else theirs, room.number, other.number)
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
    if not room.is_standard or (room.stairway == "entrance" and floor.depth <= TUTORIAL_DEPTHS):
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
    """Hide plain doors, more with depth, but never one that the player must find to get on."""
    chance = 0 if floor.depth == 1 else min(floor.depth, ALWAYS_HIDDEN_FROM)
    secretive = floor.feeling == "secrets"
    # In fortieths, so that the Secrets feeling can move it halfway to one half.
    chance = chance + ALWAYS_HIDDEN_FROM // 2 if secretive else 2 * chance
    teaching = floor.plan.options.history.tutorial and floor.depth <= TUTORIAL_DEPTHS
    doors = list(floor.doors)
    floor.rng.shuffle(doors)
    for door in doors:
        if door.kind == "plain" and floor.rng.chance(chance, 2 * ALWAYS_HIDDEN_FROM):
            door.kind = "hidden"
            if not (stays_joined(floor, door) or (secretive and _leaves_enough(floor, door))):
                door.kind = "plain"
    if teaching:
        for room in floor.rooms:
            for door in room.doors if room.stairway == "entrance" else ():
                door.kind = "hidden" if door.kind == "plain" else door.kind


def stays_joined(floor: Floor, door: Door) -> bool:
    """Whether a door's two rooms are joined by visible, unlocked ways."""
    return _joined_to(floor, door.first, door.second)[door.second] != 0


def _leaves_enough(floor: Floor, door: Door) -> bool:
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
            if not joined[number] and door.kind in OPEN_KINDS:
                joined[number] = 1
                if number == goal:
                    return joined
                found.append(floor.rooms[number])
    return joined


def draw_doors(floor: Floor) -> None:
    for door in floor.doors:
        walkway = door.kind in ("gap", "tunnel") and floor.feeling == "chasm"
        if door.kind != "gap" or not floor.is_ground(door.cell):
            floor.set(door.cell, "paving" if walkway else DOOR_TILES[door.kind])
