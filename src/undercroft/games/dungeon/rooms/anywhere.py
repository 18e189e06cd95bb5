"""The standard rooms that turn up, rarely, in every region."""

from math import isqrt

from undercroft.core.grid import Rect
from undercroft.core.patches import patch
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import scholars_prize
from undercroft.topdown.floor import NO_GRASS, NO_TRAPS, NO_WATER
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import open_way


def _lengthways(room: Room) -> RoomView:
    """A view in which depth runs along the room's longer side."""
    return RoomView(room, NORTH if room.height >= room.width else WEST)


class Plants(Room):
    """One, two or four beds of high grass, each round a plant."""

    kind = "plants"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "grass")
        view = _lengthways(self)
        for first, last in _beds(view.last):
            for near, far in _beds(view.far):
                bed = view.rect(first, near, last, far)
                floor.fill(bed, "high_grass")
                floor.plant(bed.center)


def _beds(span: int) -> list[tuple[int, int]]:
    return [(2, span - 2)] if span < 8 else [(2, span // 2 - 1), (span - span // 2 + 1, span - 2)]


class Platform(Room):
    """Platforms over a chasm, joined by planks."""

    kind = "platform"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "chasm")
        platforms = self._split(floor, self.inset(2))
        for door in self.doors:
            distances = [_distance(door.cell, platform.nearest(door.x, door.y)) for platform in platforms]
            open_way(floor, self, door, "paving", platforms[distances.index(min(distances))])

    def _split(self, floor: DungeonFloor, area: Rect) -> list[Rect]:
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
        return self._split(floor, halves[0]) + self._split(floor, halves[1])


def _distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Fissure(Room):
    """A chasm with a ragged edge."""

    kind = "fissure"

    def paint(self, floor: DungeonFloor) -> None:
        floor.sprinkle(self.inset(2), "chasm", "floor", 55, floor.rng)
        floor.fill(self.inset(3), "chasm")
        floor.set(self.center, "chasm")


class Striped(Room):
    """Stripes of paving and high grass; in a large room, rings."""

    kind = "striped"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "paving")
        view = _lengthways(self)
        if self.size == 1:
            for deep in range(2, view.far, 2):
                floor.fill(view.rows(deep, deep), "high_grass")
        else:
            for ring in range(2, view.last // 2 + 1, 2):
                floor.outline(self.inset(ring), "high_grass")


class Study(Room):
    """Shelves round a pedestal."""

    kind = "study"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "bookshelf")
        floor.fill(self.inset(2), "paving")
        for door in self.doors:
            floor.set(self.inside(door), "paving")
        if self.size > 1:
            for corner in self.inset(3).corners():
                floor.set(corner, "bookshelf")
        floor.set(self.center, "pedestal")
        floor.drop(scholars_prize(floor), self.center)


class Aquarium(Room):
    kind = "aquarium"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(2), "paving")
        floor.fill(self.inset(3), "water")
        for _ in range((min(self.width, self.height) - 4) // 3):
            floor.spawn(floor.mob_kind("piranha"), floor.free_cell(self.inset(3)))


class Burned(Room):
    """A scorched patch, full of fire traps: some spent, some not, some hidden."""

    kind = "burned"

    def paint(self, floor: DungeonFloor) -> None:
        inner = self.inset(1)
        fill = min(1000, 1480 - 30 * (self.width + self.height))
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


class Graves(Room):
    """A row of tombs in the grass. One holds an item, and the others gold."""

    kind = "graves"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "grass")
        view = _lengthways(self)
        count = (view.far - 1) // 2
        special, first = floor.rng.below(count), floor.rng.between(1, 2)
        for grave in range(count):
            cell = view.at(floor.rng.between(1, view.last - 1), first + 2 * grave)
            floor.drop(floor.loot.anything() if grave == special else "gold", cell, "tomb")


class SuspiciousChest(Room):
    kind = "suspicious_chest"

    def paint(self, floor: DungeonFloor) -> None:
        item = floor.loot.claim(in_the_open=True) or floor.loot.gold()
        floor.set(self.center, "pedestal")
        if floor.rng.one_in(3):
            floor.mimic(item, self.center)
        else:
            floor.drop(item, self.center, "chest")


class Minefield(Room):
    """Hidden explosive traps. Embers give some of them away."""

    kind = "minefield"

    def paint(self, floor: DungeonFloor) -> None:
        inner = self.inset(1)
        cells = inner.cells()
        floor.rng.shuffle(cells)
        mines = cells[: (isqrt(4 * self.width * self.height) + 1) // 2 + (-3 if self.size == 1 else 3)]
        for x, y in mines:
            floor.trap("explosive_trap", (x, y), hidden=True)
        for x, y in mines:
            floor.sprinkle(inner.overlap(Rect(x, y, x, y).inset(-1)), "embers", "floor", 25, floor.rng)
