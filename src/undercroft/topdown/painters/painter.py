# cython: nonecheck=True
"""The base class of painters."""

from undercroft.core.patches import patch
from undercroft.games.dungeon.generate.decor import decorate
from undercroft.games.dungeon.pack.rows import Blotches
from undercroft.topdown.floor import NO_GRASS, NO_TRAPS, NO_WATER, TAKEN, Floor
from undercroft.topdown.painters.doorways import draw_doors, hide_doors, merge_rooms, place_doors
from undercroft.topdown.redraw import Redraw
from undercroft.topdown.rooms.room import Room, neighbours
from undercroft.topdown.user_code import MISTAKES, blame

BARE_MARKS = {"water": NO_WATER, "grass": NO_GRASS, "traps": NO_TRAPS}
CELLS_PER_TRAP = 5
TRAPS_FEELING = 5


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
        bridges = [room for room in rooms if room.is_corridor and getattr(room, "over_chasm", False)]
        for one, other in neighbours(bridges):
            floor.fill(one.shared_wall(other), "chasm")

    def paint_doors(self, floor: Floor) -> None:
        merge_rooms(floor)
        hide_doors(floor)
        draw_doors(floor)

    def paint_water(self, floor: Floor) -> None:
        self.spread_water(floor, floor.plan.region.area.water)

    def paint_grass(self, floor: Floor) -> None:
        self.spread_grass(floor, floor.plan.region.area.grass)

    def spread_water(self, floor: Floor, blotches: Blotches) -> None:
        fill = blotches.feeling if floor.feeling == "water" else blotches.fill
        mask = patch(floor.rng, floor.width, floor.height, fill, blotches.passes)
        plain, water = floor.ids["floor"], floor.ids["water"]
        for index in range(len(mask)):
            if mask[index] and floor.buffer[index] == plain and not floor.marks[index] & NO_WATER:
                floor.buffer[index] = water

    def spread_grass(self, floor: Floor, blotches: Blotches) -> None:
        """Grass grows higher towards the middle of a patch."""
        fill = blotches.feeling if floor.feeling == "grass" else blotches.fill
        width = floor.width
        mask = patch(floor.rng, width, floor.height, fill, blotches.passes)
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
        plain, width = floor.ids["floor"], floor.width
        cells = []
        for index in range(width + 1, len(floor.buffer) - width - 1):
            if floor.buffer[index] == plain and not floor.marks[index] & (NO_TRAPS | TAKEN):
                cells.append(index)
        least, most = floor.plan.region.area.trap_count
        hidden = min(floor.plan.scaled(floor.rng.triangular(least, most)), len(cells) // CELLS_PER_TRAP)
        odds = floor.content.first_traps if floor.depth == 1 else floor.plan.region.traps
        for number in range(hidden * (TRAPS_FEELING if floor.feeling == "traps" else 1) if odds else 0):
            kind = odds.draw(floor.rng)
            index = cells.pop(_trap_site(floor, cells, kind in floor.content.traps.avoid_corridors))
            floor.trap(kind, (index % width, index // width), number < hidden)

    def decorate(self, floor: Floor) -> None:
        decorate(floor, floor.plan.region.area.decor)


def _trap_site(floor: Floor, cells: list[int], needs_room: bool) -> int:
    """A place in `cells`. Only a floor that is nearly all corridor runs out of tries, and takes any."""
    passable, tiles = floor.content.terrain.passable, floor.buffer
    for _ in range(len(cells) if needs_room else 0):
        choice = floor.rng.below(len(cells))
        index = cells[choice]
        across = passable[tiles[index - 1]] or passable[tiles[index + 1]]
        if across and (passable[tiles[index - floor.width]] or passable[tiles[index + floor.width]]):
            return choice
    return floor.rng.below(len(cells))


def _prepare(floor: Floor, room: Room) -> None:
    """Give a room its walls and a plain floor, and ask for whatever opens it."""
    spec = room.spec
    if not room.is_corridor:
        floor.fill(room, "wall")
        floor.fill(room.inset(1), "floor")
    for name in spec.bare:
        floor.mark(room.inset(1), BARE_MARKS[name])
    if floor.depth == 1 and room.stairway == "entrance":
        floor.mark(room, NO_TRAPS)
    for door in room.doors:
        if door.kind == "locked" and door.first == room.number:
            floor.loot.need("iron_key")
    for _ in range(spec.crystal_keys):
        floor.loot.need("crystal_key")
    if spec.potion:
        floor.loot.need(spec.potion, room.kind)


def _paint_room(floor: Floor, room: Room) -> None:
    try:
        room.paint(floor)
        if room.stairway:
            _put_stairs(floor, room)
    except Redraw as reason:
        raise Redraw(f"the room {room.kind!r} could not be painted: {reason}") from None
    except MISTAKES as mistake:
        raise blame(f"The room {room.kind!r}", mistake, floor) from mistake


def _put_stairs(floor: Floor, room: Room) -> None:
    cell = room.centrepiece or floor.free_cell(room.inset(2))
    paved = floor.holds(cell, "paving") and room.stairway == "entrance"
    floor.put_stairs(cell, "paved_entrance" if paved else room.stairway)
