"""The sewers' boss floor: a figure eight that crosses in the boss's room."""

from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.floors.regular import RegularFloor
from undercroft.games.dungeon.rooms.goo_lair import ARENAS, GooArena
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.builders.loops import FigureEight
from undercroft.topdown.painters.painter import Painter
from undercroft.topdown.plans import PaintPlan
from undercroft.topdown.rooms.room import Room

PLAIN_ROOMS = 3
WATER = (500, 5)


class LairBuilder(FigureEight):
    path_percent = 100
    path_corridors = (0, 1, 1)
    branch_corridors = (0,)

    def crossing(self) -> Room:
        return next(room for room in self.rooms if isinstance(room, GooArena))


class GooLair(RegularFloor):
    def plan_painting(self) -> PaintPlan:
        return super().plan_painting().__replace__(water=WATER, traps=None)

    def choose_rooms(self, rng: Rng) -> list[Room]:
        catalogue = self.setup.catalogue
        rooms = [catalogue.make("goo_entrance", 1, "entrance"), catalogue.make("goo_exit", 1, "exit")]
        odds = catalogue.odds("lair", self.plan.depth)
        rooms += [catalogue.make(odds.draw(rng)) for _ in range(PLAIN_ROOMS)]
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
