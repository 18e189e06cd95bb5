# cython: nonecheck=True
"""The check that a painted floor can be finished, before anything is scattered on it.

Keys and solving potions only ever go where this finds that the player can walk with none of them, so no
order of using them can strand him.
"""

from undercroft.core.paths import Flood
from undercroft.topdown.floor import Floor, Redraw


def survey(floor: Floor, may_search: bool = False) -> Flood:
    """Where the player can get with nothing but a search for hidden doors.

    Unless he `may_search`, he must get through the standard rooms without one.
    """
    tables = floor.tables
    reach = Flood(floor.buffer, floor.width, floor.index(floor.entrance), floor.painting.diagonals)
    reach.spread(tables.walkable)
    if may_search:
        reach.spread(tables.searchable)
    _require_standard_rooms(floor, reach)
    reach.spread(tables.searchable)
    for door in floor.doors:
        one, other = floor.rooms[door.first], floor.rooms[door.second]
        near, far = floor.index(one.inside(door)), floor.index(other.inside(door))
        if one is other:
            far = 2 * floor.index(door.cell) - near
        if not (reach.reaches(near) or reach.reaches(far)):
            rooms = f"{one.kind!r} and {other.kind!r}"
            raise Redraw(f"the door between the rooms {rooms} could not be reached", one.kind, other.kind)
    for cell in floor.needed if floor.exit is None else [floor.exit, *floor.needed]:
        if not reach.reaches(floor.index(cell)):
            kinds = [room.kind for room in floor.rooms if room.contains(*cell)]
            raise Redraw(f"the stairs or a key in the room {kinds[0]!r} could not be reached", kinds[0])
    return reach


def _require_standard_rooms(floor: Floor, reach: Flood) -> None:
    for room in floor.rooms:
        for door in room.doors if room.is_standard else ():
            if not reach.reaches(floor.index(room.inside(door))):
                raise Redraw(f"the room {room.kind!r} could not be crossed from door to door", room.kind)
