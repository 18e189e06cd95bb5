"""The standard rooms that turn up, rarely, in every region."""

from math import isqrt

from undercroft.core.grid import Rect
from undercroft.core.patches import patch
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import room_kind, scholars_prize
from undercroft.topdown.floor import NO_GRASS, NO_TRAPS, NO_WATER
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import open_way


def _lengthways(room: Room) -> RoomView:
    """A view in which depth runs along the room's longer side."""
    return RoomView(room, NORTH if room.height >= room.width else WEST)


@room_kind("plants")
def plants(room: Room, floor: DungeonFloor) -> None:
    """One, two or four beds of high grass, each round a plant."""
    floor.fill(room.inset(1), "grass")
    view = _lengthways(room)
    for first, last in _beds(view.last):
        for near, far in _beds(view.far):
            bed = view.rect(first, near, last, far)
            floor.fill(bed, "high_grass")
            floor.plant(bed.center)


def _beds(span: int) -> list[tuple[int, int]]:
    return [(2, span - 2)] if span < 8 else [(2, span // 2 - 1), (span - span // 2 + 1, span - 2)]


@room_kind("platform")
def platform(room: Room, floor: DungeonFloor) -> None:
    """Platforms over a chasm, joined by planks."""
    floor.fill(room.inset(1), "chasm")
    platforms = _platforms(floor, room.inset(2))
    for door in room.doors:
        landings = [each.nearest(door.x, door.y) for each in platforms]
        distances = [abs(x - door.x) + abs(y - door.y) for x, y in landings]
        open_way(floor, room, door, "paving", platforms[distances.index(min(distances))])


def _platforms(floor: DungeonFloor, area: Rect) -> list[Rect]:
    left, top, right, bottom = area.left, area.top, area.right, area.bottom
    if max(area.width, area.height) < 5 or not floor.rng.chance(area.width * area.height - 25, 11):
        floor.fill(area, "paving")
        return [area]
    x, y = area.random_cell(floor.rng)
    if area.width > area.height:
        x = floor.rng.between(left + 2, right - 2)
        halves = Rect(left, top, x - 1, bottom), Rect(x + 1, top, right, bottom)
        floor.line((x - 2, y), (x + 2, y), "paving")
    else:
        y = floor.rng.between(top + 2, bottom - 2)
        halves = Rect(left, top, right, y - 1), Rect(left, y + 1, right, bottom)
        floor.line((x, y - 2), (x, y + 2), "paving")
    return _platforms(floor, halves[0]) + _platforms(floor, halves[1])


@room_kind("fissure")
def fissure(room: Room, floor: DungeonFloor) -> None:
    """A chasm with a ragged edge."""
    floor.sprinkle(room.inset(2), "chasm", "floor", 55, floor.rng)
    floor.fill(room.inset(3), "chasm")
    floor.set(room.center, "chasm")


@room_kind("striped")
def striped(room: Room, floor: DungeonFloor) -> None:
    """Stripes of paving and high grass; in a large room, rings."""
    floor.fill(room.inset(1), "paving")
    view = _lengthways(room)
    if room.size == 1:
        for deep in range(2, view.far, 2):
            floor.fill(view.rows(deep, deep), "high_grass")
    else:
        for ring in range(2, view.last // 2 + 1, 2):
            floor.outline(room.inset(ring), "high_grass")


@room_kind("study")
def study(room: Room, floor: DungeonFloor) -> None:
    """Shelves round a pedestal."""
    floor.fill(room.inset(1), "bookshelf")
    floor.fill(room.inset(2), "paving")
    for door in room.doors:
        floor.set(room.inside(door), "paving")
    if room.size > 1:
        for corner in room.inset(3).corners():
            floor.set(corner, "bookshelf")
    floor.set(room.center, "pedestal")
    floor.drop(scholars_prize(floor), room.center)


@room_kind("aquarium")
def aquarium(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(2), "paving")
    floor.fill(room.inset(3), "water")
    for _ in range((min(room.width, room.height) - 4) // 3):
        floor.spawn(floor.mob_kind("piranha"), floor.free_cell(room.inset(3)))


@room_kind("burned")
def burned(room: Room, floor: DungeonFloor) -> None:
    """A scorched patch, full of fire traps: some spent, some not, some hidden."""
    inner = room.inset(1)
    fill = min(1000, 1480 - 30 * (room.width + room.height))
    for cell, scorched in zip(
        inner.cells(), patch(floor.rng, inner.width, inner.height, fill, 2), strict=True
    ):
        if scorched:
            floor.marks[floor.index(cell)] |= NO_WATER | NO_GRASS | NO_TRAPS
            look = floor.rng.pick(("floor", "embers", "visible", "hidden", "spent"))
            if look in ("floor", "embers"):
                floor.set(cell, look)
            else:
                floor.trap("burning_trap", cell, look == "hidden", look == "spent")


@room_kind("graves")
def graves(room: Room, floor: DungeonFloor) -> None:
    """A row of tombs in the grass. One holds an item, and the others gold."""
    floor.fill(room.inset(1), "grass")
    view = _lengthways(room)
    count = (view.far - 1) // 2
    special, first = floor.rng.below(count), floor.rng.between(1, 2)
    for grave in range(count):
        cell = view.at(floor.rng.between(1, view.last - 1), first + 2 * grave)
        floor.drop(floor.loot.anything() if grave == special else "gold", cell, "tomb")


@room_kind("suspicious_chest")
def suspicious_chest(room: Room, floor: DungeonFloor) -> None:
    item = floor.loot.claim(in_the_open=True) or floor.loot.gold()
    floor.set(room.center, "pedestal")
    if floor.rng.one_in(3):
        floor.mimic(item, room.center)
    else:
        floor.drop(item, room.center, "chest")


@room_kind("minefield")
def minefield(room: Room, floor: DungeonFloor) -> None:
    """Hidden explosive traps. Embers give some of them away."""
    inner = room.inset(1)
    cells = inner.cells()
    floor.rng.shuffle(cells)
    mines = cells[: (isqrt(4 * room.width * room.height) + 1) // 2 + (-3 if room.size == 1 else 3)]
    for x, y in mines:
        floor.trap("explosive_trap", (x, y), hidden=True)
    for x, y in mines:
        floor.sprinkle(inner.overlap(Rect(x, y, x, y).inset(-1)), "embers", "floor", 25, floor.rng)
