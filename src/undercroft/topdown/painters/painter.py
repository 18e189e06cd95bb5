# cython: nonecheck=True
"""The base class of painters."""

from undercroft.core.patches import patch
from undercroft.topdown.floor import NO_GRASS, NO_TRAPS, NO_WATER, TAKEN, Floor, Redraw
from undercroft.topdown.painters.doorways import draw_doors, hide_doors, merge_rooms, place_doors
from undercroft.topdown.rooms.room import Room, neighbours
from undercroft.topdown.user_code import DRAWING_ERRORS, blame

BARE_MARKS = {"water": NO_WATER, "grass": NO_GRASS, "traps": NO_TRAPS}
CELLS_PER_TRAP = 5


class Painter:
    """Turns placed rooms into tiles. Subclass it, override any step, and pass the class to `generate`."""

    def paint(self, floor: Floor) -> None:
        self.paint_rooms(floor)
        floor.begin("doors")
        self.paint_doors(floor)
        floor.begin("water")
        self.paint_water(floor)
        floor.begin("grass")
        self.paint_grass(floor)
        floor.begin("traps")
        self.paint_traps(floor)
        floor.begin("decoration")
        self.decorate(floor)

    def paint_rooms(self, floor: Floor) -> None:
        rooms = list(floor.rooms)
        floor.begin("doorways").shuffle(rooms)
        place_doors(floor)
        for room in rooms:
            _prepare(floor, room)
        whole = floor.bounds
        for room in rooms:
            floor.begin("room", room.number)
            floor.bounds = room.inset(0)  # A plain Rect, whose methods need no look-up for overrides.
            _paint_room(floor, room)
        floor.bounds = whole
        bridges = [room for room in rooms if room.is_corridor and room.over_chasm]
        for one, other in neighbours(bridges):
            floor.fill(one.shared_wall(other), "chasm")

    def paint_doors(self, floor: Floor) -> None:
        merge_rooms(floor)
        hide_doors(floor)
        draw_doors(floor)

    def paint_water(self, floor: Floor) -> None:
        fill, passes = floor.painting.water
        mask = patch(floor.rng, floor.width, floor.height, fill, passes)
        plain, water = floor.ids["floor"], floor.ids["water"]
        for index in range(len(mask)):
            if mask[index] and floor.buffer[index] == plain and not floor.marks[index] & NO_WATER:
                floor.buffer[index] = water

    def paint_grass(self, floor: Floor) -> None:
        """Grass grows higher towards the middle of a patch."""
        fill, passes = floor.painting.grass
        width = floor.width
        mask = patch(floor.rng, width, floor.height, fill, passes)
        plain, low, high = floor.ids["floor"], floor.ids["grass"], floor.ids["high_grass"]
        for index in range(width + 1, len(mask) - width - 1):
            if mask[index] and floor.buffer[index] == plain and not floor.marks[index] & NO_GRASS:
                around = 0
                for row in range(-1, 2):
                    middle = index + row * width
                    around += mask[middle - 1] + mask[middle] + mask[middle + 1]
                tall = floor.rng.chance(around, 12) and not floor.marks[index] & TAKEN
                floor.buffer[index] = high if tall else low

    def paint_traps(self, floor: Floor) -> None:
        traps = floor.painting.traps
        if traps is None:
            return
        plain, width = floor.ids["floor"], floor.width
        cells = []
        for index in range(width + 1, len(floor.buffer) - width - 1):
            if floor.buffer[index] == plain and not floor.marks[index] & (NO_TRAPS | TAKEN):
                cells.append(index)
        least, most = traps.hidden
        hidden = min(traps.scaled(floor.rng.triangular(least, most)), len(cells) // CELLS_PER_TRAP)
        for number in range(hidden * (1 + traps.visible_per_hidden) if traps.kinds else 0):
            kind = traps.kinds.draw(floor.rng)
            index = cells.pop(_trap_site(floor, cells, kind in traps.avoid_corridors))
            floor.trap(kind, (index % width, index // width), number < hidden)

    def decorate(self, floor: Floor) -> None:
        if floor.painting.decorate is not None:
            floor.painting.decorate(floor)


def _trap_site(floor: Floor, cells: list[int], needs_room: bool) -> int:
    """A place in `cells`. Only a floor that is nearly all corridor runs out of tries, and takes any."""
    passable, tiles = floor.tables.passable, floor.buffer
    for _ in range(len(cells) if needs_room else 0):
        choice = floor.rng.below(len(cells))
        index = cells[choice]
        across = passable[tiles[index - 1]] or passable[tiles[index + 1]]
        if across and (passable[tiles[index - floor.width]] or passable[tiles[index + floor.width]]):
            return choice
    return floor.rng.below(len(cells))


def _prepare(floor: Floor, room: Room) -> None:
    """Give a room its walls and a plain floor, and ask for whatever opens it."""
    if not room.is_corridor:
        floor.fill(room, "wall")
        floor.fill(room.inset(1), "floor")
    for name in room.spec.bare:
        floor.mark(room.inset(1), BARE_MARKS[name])
    if room.stairway == "entrance" and not floor.painting.entrance_has_traps:
        floor.mark(room, NO_TRAPS)
    floor.provide_for(room)


def _paint_room(floor: Floor, room: Room) -> None:
    try:
        room.paint(floor)
        if room.stairway:
            _put_stairs(floor, room)
    except Redraw as reason:
        raise Redraw(f"the room {room.kind!r} could not be painted: {reason}", room.kind) from None
    except DRAWING_ERRORS as error:
        raise blame(f"The room {room.kind!r}", error, floor) from error


def _put_stairs(floor: Floor, room: Room) -> None:
    cell = room.centrepiece or floor.free_cell(room.inset(2))
    paved = floor.holds(cell, "paving") and room.stairway == "entrance"
    floor.put_stairs(cell, "paved_entrance" if paved else room.stairway)
