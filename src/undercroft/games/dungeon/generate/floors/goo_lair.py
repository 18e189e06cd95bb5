"""The sewers' boss floor: a figure eight that crosses in the boss's room."""

from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.floors.regular import RegularFloor
from undercroft.games.dungeon.pack.rows import Blotches
from undercroft.games.dungeon.rooms.goo_lair import ARENAS, Arena
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.builders.loops import FigureEight
from undercroft.topdown.floor import Floor
from undercroft.topdown.painters.painter import Painter
from undercroft.topdown.rooms.room import Room

PLAIN_ROOMS = 3
WATER = Blotches(fill=500, feeling=500, passes=5)


class LairBuilder(FigureEight):
    path_percent = 100
    path_corridors = (0, 1, 1)
    branch_corridors = (0,)

    def crossing(self) -> Room:
        return next(room for room in self.rooms if isinstance(room, Arena))


class LairPainter(Painter):
    def paint_water(self, floor: Floor) -> None:
        self.spread_water(floor, WATER)

    def paint_traps(self, floor: Floor) -> None:
        """A boss floor has none."""


class GooLair(RegularFloor):
    def choose_rooms(self, rng: Rng) -> list[Room]:
        catalogue = self.workshop.catalogue
        rooms = [catalogue.make("goo_entrance", 1, "entrance"), catalogue.make("goo_exit", 1, "exit")]
        odds = catalogue.odds("lair", self.plan.depth)
        rooms += [catalogue.make(odds.draw(rng)) for _ in range(PLAIN_ROOMS)]
        return [*rooms, catalogue.make(rng.pick(ARENAS).kind), catalogue.make("rat_king")]

    def choose_builder(self, rooms: list[Room], rng: Rng) -> Builder:
        return LairBuilder(rooms, rng, self.make_corridor)

    def paint(self, floor: Floor) -> None:
        LairPainter().paint(floor)

    def add_mobs(self, floor: Floor, reach: Flood | None) -> None:
        """The boss is all there is, and the stairs are locked until it dies."""
        if floor.exit is not None:
            floor.set(floor.exit, "locked_exit")

    def add_items(self, floor: Floor, reach: Flood | None) -> None:
        """A boss floor has no loot to scatter."""
