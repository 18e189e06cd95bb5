"""Mazes, carved depth first."""

from undercroft.core.grid import Point
from undercroft.topdown.floor import Floor
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.ways import dig_in


def carve_maze(floor: Floor, room: Room) -> Point:
    """Fill a room with passages, and return the end of the longest from its first door."""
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
