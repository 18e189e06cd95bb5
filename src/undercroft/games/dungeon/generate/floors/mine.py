"""The blacksmith's mine: caves that are mostly walled off from one another, for a player who can dig."""

from undercroft.core.grid import Point
from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.decor import decorate
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.floors.regular import RegularFloor
from undercroft.games.dungeon.generate.population.items import Scatterer
from undercroft.games.dungeon.generate.population.mobs import MobDealer
from undercroft.games.dungeon.pack.rows import Mine
from undercroft.games.dungeon.rooms.mine import has_gnolls, put_vein
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.builders.loops import FigureEight
from undercroft.topdown.floor import Floor, Redraw
from undercroft.topdown.painters.doorways import draw_doors, open_stretch, stays_joined
from undercroft.topdown.painters.painter import Painter
from undercroft.topdown.plans import PaintPlan
from undercroft.topdown.rooms.room import Room

ROAMERS = {"crystal": "crystal_wisp", "gnoll": "gnoll_guard"}
RESPAWN_TURNS = 150
VEIN_TRIES = 2000


class MineBuilder(FigureEight):
    path_percent = 80
    path_corridors = (0,)
    branch_corridors = (0,)


class MinePainter(Painter):
    def paint_doors(self, floor: Floor) -> None:
        for door in floor.doors:
            one, other = floor.rooms[door.first], floor.rooms[door.second]
            secret = one.is_secret or other.is_secret
            door.kind = "wall" if secret or floor.rng.chance(9, 10) else "gap"
            if door.kind == "wall" and not (secret or has_gnolls(floor) or stays_joined(floor, door)):
                door.kind = "gap"
            if door.kind == "gap" and (stretch := open_stretch(floor, one, other, door.x, door.y)):
                floor.fill(stretch, "floor")
        draw_doors(floor)


class MineFloor(RegularFloor):
    @property
    def mine(self) -> Mine:
        mine = self.setup.content.world.mine
        assert mine is not None, "a run with no mine has no such depth"
        return mine

    def plan_painting(self) -> PaintPlan:
        """The only traps are the gnolls' own."""
        mine = self.mine
        usual, water, grass = super().plan_painting(), mine.water.patches(), mine.grass.patches()
        return usual.__replace__(water=water, grass=grass, traps=None, decorate=self._decorate)

    def choose_rooms(self, rng: Rng) -> list[Room]:
        make = self.setup.catalogue.make
        small = ["mine_small"] * rng.triangular(6, 8)
        kinds = ["mine_giant"] + ["mine_large"] * 3 + small + ["mine_secret"] * 2
        return [make("mine_entrance", 1, "entrance"), *map(make, kinds)]

    def choose_builder(self, rooms: list[Room], rng: Rng) -> Builder:
        builder = MineBuilder(rooms, rng, self.make_corridor)
        builder.intensity = 0
        return builder

    def make_corridor(self, rng: Rng, to_secret: bool) -> Room:
        return self.setup.catalogue.make("tunnel")

    def margin(self) -> int:
        return 3

    def paint(self, floor: DungeonFloor) -> None:
        floor.properties["mine"] = self.setup.rng.fork("mine").pick(tuple(ROAMERS))
        MinePainter().paint(floor)

    def _decorate(self, floor: DungeonFloor) -> None:
        decorate(floor, "mine")
        placed = sum(entity.kind == "dark_gold" for entity in floor.entities)
        left = floor.rng.triangular(*self.mine.dark_gold) - placed
        rooms = [room for room in floor.rooms if room.is_standard]
        floor.rng.shuffle(rooms)
        turn = 0
        for _ in range(VEIN_TRIES):
            if left <= 0:
                return
            if laid := self._lay_vein(floor, rooms[turn % len(rooms)].random_cell(floor.rng), left):
                left -= laid
                turn += 1
        raise Redraw("there was too little exposed rock for the dark gold")

    def _lay_vein(self, floor: DungeonFloor, cell: Point, most: int) -> int:
        """From a cell of exposed rock, turn up to three cells into gold. Returns how many."""
        x, y = cell
        beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        if not floor.holds(cell, "wall") or not any(map(floor.is_ground, beside)):
            return 0
        floor.rng.shuffle(beside)
        vein = [cell, *(other for other in beside if floor.holds(other, "wall"))]
        del vein[min(floor.rng.between(1, 3), most) :]
        for part in vein:
            put_vein(floor, part)
        return len(vein)

    def survey(self, floor: DungeonFloor) -> Flood | None:
        """Nothing to check: whatever is in the way can be dug."""
        return None

    def add_mobs(self, floor: DungeonFloor, reach: Flood | None) -> None:
        MobDealer(floor, reach).deal([ROAMERS[str(floor.properties["mine"])]] * (self.plan.mobs - 1))
        floor.properties["respawn_turns"] = RESPAWN_TURNS

    def add_items(self, floor: DungeonFloor, reach: Flood | None) -> None:
        scatterer = Scatterer(floor, [room for room in floor.rooms if room.kind == "mine_small"], reach)
        for _ in range(2 if has_gnolls(floor) else 1):
            scatterer.scatter("food")
        scatterer.scatter_extras()
