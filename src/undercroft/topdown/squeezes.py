"""Diagonal gaps, which a player who walks four ways cannot pass."""

from undercroft.core.paths import Flood
from undercroft.model.level import Level
from undercroft.topdown.barriers import barrier_map, table_of, table_without
from undercroft.topdown.floor import TAKEN, Floor, Redraw
from undercroft.topdown.mechanics import FREE, Barrier, Mechanics
from undercroft.topdown.rooms.room import Room


def open_squeezes(floor: Floor) -> None:
    """In the standard rooms, widen each diagonal gap that there is no way round."""
    width, is_open = floor.width, floor.buffer.translate(floor.tables.walkable)
    for room in floor.rooms:
        for y in range(room.top + 1, room.bottom - 1) if room.is_standard else ():
            for cell in range(y * width + room.left + 1, y * width + room.right - 1):
                if is_open[cell] == is_open[cell + width + 1] != is_open[cell + 1] == is_open[cell + width]:
                    pairs = (cell, cell + width + 1), (cell + 1, cell + width)
                    ends, blocks = pairs if is_open[cell] else pairs[::-1]
                    free = [block for block in blocks if not floor.marks[block] & TAKEN]
                    if free and not _is_joined(is_open, width, room, *ends):
                        floor.buffer[free[0]], is_open[free[0]] = floor.ids["floor"], 1


def _is_joined(is_open: bytearray, width: int, room: Room, one: int, other: int) -> bool:
    rows = (
        is_open[y * width + room.left : y * width + room.right + 1] for y in range(room.top, room.bottom + 1)
    )
    start, end = ((cell // width - room.top) * room.width + cell % width - room.left for cell in (one, other))
    flood = Flood(b"".join(rows), room.width, start, False)
    flood.spread(table_of([1]))
    return flood.reaches(end)


def require_no_squeeze(level: Level, mechanics: Mechanics) -> None:
    """Each item that diagonal steps lead to must be had without them: past doors, and past hazards too."""
    barriers, width = barrier_map(level, mechanics, ()), level.width
    start = level.entrance[1] * width + level.entrance[0]
    four, eight = Flood(barriers, width, start, False), Flood(barriers, width, start, True)
    for table in (table_of((*FREE, *mechanics.locks)), table_without(Barrier.WALL)):
        four.spread(table)
        eight.spread(table)
        for item in level.entities:
            cell = item.y * width + item.x
            if item.category == "item" and eight.reaches(cell) and not four.reaches(cell):
                kinds = [room.kind for room in level.rooms if room.contains(item.x, item.y)][:1]
                raise Redraw(
                    f"an item{''.join(f' in the room {kind!r}' for kind in kinds)} lay behind a diagonal gap",
                    *kinds,
                )
