# cython: nonecheck=True
"""Ways through a room from door to door, mazes, and natural clutter that leaves a way."""

from undercroft.core.grid import Point, Rect
from undercroft.core.patches import is_one_piece, part_diagonals, patch
from undercroft.topdown.floor import Floor
from undercroft.topdown.rooms.room import Doorway, Room

#: After this many draws, each further one thins the clutter, so that drawing always ends.
DRAWS_AT_FULL_FILL = 30
THINNING = 5


def open_way(floor: Floor, room: Room, door: Doorway, tile: str, goal: Rect) -> None:
    """Draw from a door straight into the room, then turn towards the nearest cell of `goal`."""
    start = room.inside(door)
    end = goal.nearest(door.x, door.y)
    bend = (end[0], door.y) if door.x in (room.left, room.right) else (door.x, end[1])
    floor.line(start, bend, tile)
    floor.line(bend, end, tile)


def open_ways(floor: Floor, room: Room, tile: str, goal: Rect) -> None:
    for door in room.doors:
        open_way(floor, room, door, tile, goal)


def dig_in(floor: Floor, room: Room, tile: str) -> None:
    """From each door, draw inwards and then towards the middle, until ground is met."""
    middle_x, middle_y = (room.left + room.right) // 2, (room.top + room.bottom) // 2
    for door in room.doors:
        x, y = room.inside(door)
        sideways = door.x in (room.left, room.right)
        while not floor.is_ground((x, y)):
            floor.set((x, y), tile)
            if x != middle_x and (sideways or y == middle_y):
                x += 1 if x < middle_x else -1
            elif y != middle_y:
                y += 1 if y < middle_y else -1


def meeting_point(floor: Floor, room: Room, margin: int) -> Rect:
    """The mean of the doors' positions, rounded at random and kept `margin` from the walls."""
    count = len(room.doors)
    x, y = floor.rng.below(count), floor.rng.below(count)
    for door in room.doors:
        x += door.x
        y += door.y
    x, y = room.inset(margin).nearest(x // count, y // count)
    return Rect(x, y, x, y)


def hug(floor: Floor, track: Rect, stops: list[Point], tile: str) -> None:
    """Join cells of a rectangle's outline along it, leaving out the longest stretch between two of them."""
    across, down = track.right - track.left, track.bottom - track.top
    if across == 0 or down == 0:
        floor.line(min(stops), max(stops), tile)
        return
    lap = 2 * (across + down)
    places = []
    for x, y in stops:
        place = x - track.left + y - track.top
        places.append(place if y == track.top or x == track.right else lap - place)
    places.sort()
    start, longest, previous = 0, -1, places[-1] - lap
    for place in places:
        if place - previous > longest:
            start, longest = place, place - previous
        previous = place
    for step in range(start, start + lap - longest + 1):
        place = step % lap
        if place <= across + down:
            x, y = min(place, across), max(place - across, 0)
        else:
            x, y = max(lap - place - down, 0), min(lap - place, down)
        floor.set((track.left + x, track.top + y), tile)


def clutter(floor: Floor, room: Room, tile: str, fill: int, passes: int) -> None:
    """Blotches of an obstacle that keep two cells clear inside each door and leave no cell cut off."""
    inner = room.inset(1)
    width, height = inner.right - inner.left + 1, inner.bottom - inner.top + 1
    draws = 0
    while True:
        mask = patch(floor.rng, width, height, fill, passes)
        for door in room.doors:
            x, y = room.inside(door)
            mask[(y - inner.top) * width + x - inner.left] = 0
            x, y = inner.nearest(2 * x - door.x, 2 * y - door.y)
            mask[(y - inner.top) * width + x - inner.left] = 0
        if is_one_piece(mask, width, height):
            break
        draws += 1
        if draws > DRAWS_AT_FULL_FILL:
            fill = max(fill - THINNING, 0)
    part_diagonals(mask, width, height)
    floor.stamp(inner, mask, tile)


def growing_fill(room: Room, least: int) -> int:
    """A fill, in thousandths, that rises with the room's area."""
    return least + min(room.width * room.height, 324) * 1000 // 1024


def carve_maze(floor: Floor, room: Room) -> Point:
    """Fill a room with passages, depth first, and return the end of the longest from its first door."""
    floor.fill(room, "wall")
    inner = room.inset(1)
    # Junctions are every second cell, in step with the first door.
    farthest = start = room.inside(room.doors[0])
    unvisited = {
        (x, y)
        for y in range(inner.top + (start[1] - inner.top) % 2, inner.bottom + 1, 2)
        for x in range(inner.left + (start[0] - inner.left) % 2, inner.right + 1, 2)
    }
    unvisited.remove(start)
    floor.set(start, "floor")
    trail, longest = [start], 0
    while unvisited:
        x, y = trail[-1]
        ways = [way for way in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)) if way in unvisited]
        if not ways:
            trail.pop()
            continue
        way = floor.rng.pick(ways)
        unvisited.remove(way)
        floor.line(trail[-1], way, "floor")
        trail.append(way)
        if len(trail) > longest:
            farthest, longest = way, len(trail)
    dig_in(floor, room, "floor")
    return farthest
