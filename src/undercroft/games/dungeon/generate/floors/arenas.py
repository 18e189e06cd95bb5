"""The boss floors, and the last floor."""

from undercroft.core.grid import Point, Rect
from undercroft.core.patches import patch
from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.decor import decorate
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.floors.kind import FloorKind
from undercroft.games.dungeon.generate.floors.regular import RegularFloor
from undercroft.games.dungeon.rooms.goo_lair import ARENAS, GooArena
from undercroft.games.dungeon.rooms.quests import stock_shop
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.builders.loops import FigureEight
from undercroft.topdown.floor import Redraw
from undercroft.topdown.painters.painter import Painter
from undercroft.topdown.plans import PaintPlan
from undercroft.topdown.rooms.room import Room

Marks = dict[str, list[Point]]


class LairBuilder(FigureEight):
    path_percent = 100
    path_corridors = (0, 1, 1)
    branch_corridors = (0,)

    def crossing(self) -> Room:
        return next(room for room in self.rooms if isinstance(room, GooArena))


class GooLair(RegularFloor):
    """The sewers' boss floor: a figure eight that crosses in the boss's room."""

    PLAIN_ROOMS = 3
    WATER = (500, 5)

    def plan_painting(self) -> PaintPlan:
        return super().plan_painting().__replace__(water=self.WATER, traps=None)

    def choose_rooms(self, rng: Rng) -> list[Room]:
        catalogue = self.setup.catalogue
        rooms = [catalogue.make("goo_entrance", 1, "entrance"), catalogue.make("goo_exit", 1, "exit")]
        odds = catalogue.odds("lair", self.plan.depth)
        rooms += [catalogue.make(odds.draw(rng)) for _ in range(self.PLAIN_ROOMS)]
        return [*rooms, catalogue.make(rng.pick(ARENAS).kind), catalogue.make("rat_king")]

    def choose_builder(self, rooms: list[Room], rng: Rng) -> Builder:
        return LairBuilder(rooms, rng, self.make_corridor)

    def paint(self, floor: DungeonFloor) -> None:
        Painter().paint(floor)

    def add_mobs(self, floor: DungeonFloor, reach: Flood | None) -> None:
        """The boss is all there is, and the stairs are locked until it dies."""
        if floor.exit is not None:
            floor.set(floor.exit, "locked_exit")

    def add_items(self, floor: DungeonFloor, reach: Flood | None) -> None:
        """A boss floor has no loot to scatter."""


class DrawnFloor(FloorKind):
    """A floor from a picture in the pack's `arenas.toml`."""

    def attempt(self, streams: Rng) -> DungeonFloor:
        content = self.setup.content
        arena = content.arenas[content.world.fixed_floors[self.plan.depth]]
        rows = arena.picture.split()
        floor = self.blank(len(rows[0]), len(rows), streams)
        marks: Marks = {glyph: [] for glyph in arena.marks}
        tiles = content.glyphs | {glyph: mark.tile for glyph, mark in arena.marks.items()}
        ids = {ord(glyph): floor.ids[tile] for glyph, tile in tiles.items()}
        picture = "".join(rows)
        floor.buffer[:] = picture.translate(ids).encode("latin-1")
        for glyph in "<{>" + "".join(marks):
            index = -1
            while (index := picture.find(glyph, index + 1)) >= 0:
                cell = index % floor.width, index // floor.width
                if glyph not in marks:
                    floor.put_stairs(cell, tiles[glyph])
                    continue
                marks[glyph].append(cell)
                mark = arena.marks[glyph]
                if mark.entity and content.kinds[mark.entity].category == "item":
                    item = floor.loot.item(mark.entity)
                    item.properties.update(mark.properties)
                    floor.drop(item, cell)
                elif mark.entity:
                    floor.spawn(mark.entity, cell, **mark.properties)
        floor.begin("furnishing")
        self.furnish(floor, marks)
        return floor

    def furnish(self, floor: DungeonFloor, marks: Marks) -> None:
        """Add what differs from seed to seed."""
        floor.sprinkle(floor.bounds, "decorated_floor", "floor", 10, floor.rng)


class CellBlockFloor(DrawnFloor):
    """The key to the boss's cell is in one of the four others."""

    def furnish(self, floor: DungeonFloor, marks: Marks) -> None:
        floor.drop("iron_key", floor.rng.pick(marks["k"]))
        super().furnish(floor, marks)


class PylonCave(DrawnFloor):
    """A cave with puddles and live wires, and a dry way to each of its four pylons."""

    WIRED_REACH = 9

    def furnish(self, floor: DungeonFloor, marks: Marks) -> None:
        x, y = floor.entrance
        cave = Rect(x, y, x, y).inset(-self.WIRED_REACH)
        floor.stamp(cave, patch(floor.rng, cave.width, cave.height, 150, 2), "water", "floor")
        one_in = 4 if "stronger_bosses" in self.plan.options.challenges else 8
        for cell in cave.cells():
            if floor.rng.one_in(one_in) and floor.holds(cell, "floor") and floor.is_free(cell):
                floor.trap("wire_trap", cell, spent=True)
        dry = bytearray(floor.ground)
        dry[floor.ids["water"]] = dry[floor.ids["spent_trap"]] = 0
        reach = Flood(floor.buffer, floor.width, floor.index(floor.entrance), self.painting.diagonals)
        reach.spread(bytes(dry))
        if not all(reach.reaches(floor.index(pylon)) for pylon in marks["p"]):
            raise Redraw("a pylon had no dry way to it")
        decorate(floor, "caves")


class ThroneRoom(DrawnFloor):
    """Beyond the throne, an imp whose quest is done keeps the last shop."""

    def furnish(self, floor: DungeonFloor, marks: Marks) -> None:
        super().furnish(floor, marks)
        if self.plan.options.history.imp_quest:
            x, y = marks["i"][0]
            floor.spawn("imp", (x, y))
            extras = [floor.loot.item(name) for name in ("torch", "torch", "torch", "stylus")]
            stock_shop(floor, Rect(x - 3, y - 3, x + 3, y + 3), [(x, y - 3), (x, y + 3)], extras)


class Shrine(FloorKind):
    """Five strips of ruin side by side, longest in the middle, and a shrine round the sealed stairs."""

    BOSS = "yog_dzewa"
    SIDE = 32
    #: For each strip from the middle outwards, the ranges of its first and last rows.
    STRIPS = (((2, 3), (27, 29)), ((3, 6), (22, 25)), ((6, 10), (18, 22)))

    def attempt(self, streams: Rng) -> DungeonFloor:
        floor = self.blank(self.SIDE, self.SIDE, streams)
        rng = floor.begin("furnishing")
        for strip in range(-2, 3):
            tops, bottoms = self.STRIPS[abs(strip)]
            area = Rect(14 + 5 * strip, rng.between(*tops), 18 + 5 * strip, rng.between(*bottoms))
            floor.fill(area, "floor")
            if strip == 0:
                entrance = (16, area.bottom - 1)
        whole = floor.bounds
        floor.stamp(whole, patch(rng, self.SIDE, self.SIDE, 200, 0), "statue", "floor")
        floor.sprinkle(whole, "prop", "statue", 50, rng)
        shrine = Rect(12, 8, 20, 16)
        floor.fill(shrine.inset(-1), "floor")
        floor.stamp(whole, patch(rng, self.SIDE, self.SIDE, 300, 3), "water", "floor")
        floor.fill(shrine.inset(2), "paving")
        floor.fill(Rect(12, 8, 20, 9), "wall")
        for corner in shrine.corners()[2:]:
            floor.set(corner, "statue")
        floor.spawn(self.BOSS, shrine.center)
        floor.put_stairs(entrance, "entrance")
        floor.put_stairs((16, 9), "locked_exit")
        reach = Flood(floor.buffer, floor.width, floor.index(entrance), self.painting.diagonals)
        reach.spread(floor.ground)
        if not reach.reaches(floor.index(shrine.center)):
            raise Redraw("the shrine could not be reached")
        decorate(floor, "halls")
        return floor
