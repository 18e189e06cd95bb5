"""The regular floor: rooms and corridors."""

from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.floors.kind import FloorKind, RunSetup
from undercroft.games.dungeon.generate.plan import FloorPlan
from undercroft.games.dungeon.generate.population.items import Scatterer
from undercroft.games.dungeon.generate.population.mobs import MobDealer, mob_deck
from undercroft.model.limits import MAX_SIDE
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.builders.loops import FigureEight, Loop
from undercroft.topdown.floor import Redraw
from undercroft.topdown.painters.painter import Painter
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.squeezes import open_squeezes
from undercroft.topdown.survey import survey
from undercroft.topdown.user_code import DRAWING_ERRORS, blame

LAYOUT_TRIES = 200
KIND_TRIES = 1000
RESPAWN_TURNS = 50


class RegularFloor(FloorKind):
    def __init__(self, setup: RunSetup, plan: FloorPlan) -> None:
        super().__init__(setup, plan)
        self.corridors = setup.catalogue.odds("connection", plan.depth)

    def attempt(self, streams: Rng) -> DungeonFloor:
        rooms = self.choose_rooms(streams.fork("rooms"))
        builder = self.choose_builder(rooms, streams.fork("layout"))
        builder.beside_entrance = next((room for room in rooms if room.kind == "shop"), None)
        floor = self.lay_out(builder, streams)
        self.paint(floor)
        self.populate(floor)
        return floor

    def populate(self, floor: DungeonFloor) -> None:
        reach = self.survey(floor)
        floor.begin("mobs")
        self.add_mobs(floor, reach)
        floor.begin("items")
        self.add_items(floor, reach)
        for room in floor.rooms:
            room.linked.clear()  # Without their cycles, the rooms are freed at once.

    def choose_rooms(self, rng: Rng) -> list[Room]:
        make = self.setup.catalogue.make
        rooms = [self._stairs_room(rng, "entrance"), self._stairs_room(rng, "exit")]
        self.add_standard_rooms(rng, rooms, self._budget(rng), 3)
        return rooms + [make(kind) for kind in self.plan.rooms]

    def _budget(self, rng: Rng) -> int:
        size, budgets = self.plan.options.size, self.plan.region.budget
        if self.plan.feeling == "large":
            return (3 * (size if isinstance(size, int) else max(budgets.choices)) + 1) // 2
        return size if isinstance(size, int) else budgets.draw(rng)

    def _stairs_room(self, rng: Rng, stairway: str) -> Room:
        catalogue = self.setup.catalogue
        kind = catalogue.odds(stairway, self.plan.depth).draw(rng)
        spec = catalogue.specs[kind]
        size = 2 if spec.large_stairs or not spec.sizes[0] else rng.weighted(spec.sizes[:2]) + 1
        return catalogue.make(kind, size, stairway)

    def add_standard_rooms(self, rng: Rng, rooms: list[Room], budget: int, largest: int) -> None:
        """Spend a budget on rooms. The kind is drawn first, then a size that the budget affords."""
        catalogue = self.setup.catalogue
        odds = catalogue.odds("standard", self.plan.depth)
        for _ in range(KIND_TRIES + 2 * budget):
            if budget == 0:
                return
            kind = odds.draw(rng)
            spec = catalogue.specs[kind]
            sizes = spec.sizes[: min(budget, largest)]
            if any(sizes) and (spec.limit is None or [room.kind for room in rooms].count(kind) < spec.limit):
                size = rng.weighted(sizes) + 1
                rooms.append(catalogue.make(kind, size))
                budget -= size
        raise Redraw("the standard rooms' limits and sizes could not fill the budget")

    def choose_builder(self, rooms: list[Room], rng: Rng) -> Builder:
        builder = self.plan.options.builder or (Loop if rng.one_in(2) else FigureEight)
        return builder(rooms, rng, self.make_corridor)

    def make_corridor(self, rng: Rng, to_secret: bool) -> Room:
        is_maze = to_secret and not self.setup.content.is_blank
        return self.setup.catalogue.make("maze" if is_maze else self.corridors.draw(rng), 1)

    def margin(self) -> int:
        return 2 if self.plan.feeling == "chasm" else 1

    def lay_out(self, builder: Builder, streams: Rng) -> DungeonFloor:
        for _ in range(LAYOUT_TRIES):
            if builder.build():
                width, height = builder.settle(self.margin())
                if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
                    raise Redraw(f"{type(builder).__name__} spread the rooms over {width} x {height} cells")
                floor = self.blank(width, height, streams)
                floor.rooms = builder.placed
                return floor
        kind = builder.misfit.kind
        raise Redraw(f"{type(builder).__name__} found no place for the room {kind!r}", kind)

    def paint(self, floor: DungeonFloor) -> None:
        painter = self.plan.options.painter or Painter
        try:
            painter().paint(floor)
        except DRAWING_ERRORS as error:
            raise blame(f"The painter {painter.__name__}", error, floor) from error
        if not self.painting.diagonals:
            open_squeezes(floor)
        if self.plan.feeling == "chasm":
            floor.outline(floor.bounds, "chasm_edge")

    def survey(self, floor: DungeonFloor) -> Flood | None:
        return survey(floor, self.painting.hides_only_way or self.plan.options.history.tutorial)

    def add_mobs(self, floor: DungeonFloor, reach: Flood | None) -> None:
        plan, quest = self.plan, self.plan.region.area.quest
        if plan.has_quest and quest is not None and quest.stands_at:
            [room] = [room for room in floor.rooms if room.stairway == quest.stands_at]
            self._put_quest_giver(floor, quest.giver, room, reach)
        MobDealer(floor, reach).deal(mob_deck(floor, plan.scaled(plan.mobs)))
        if plan.depth > 1 and not self.setup.content.is_blank:
            turns = RESPAWN_TURNS * 2 // 3 if plan.feeling == "dark" else RESPAWN_TURNS
            floor.properties["respawn_turns"] = turns

    def _put_quest_giver(self, floor: DungeonFloor, kind: str, room: Room, reach: Flood | None) -> None:
        cells = [
            cell
            for cell in room.inset(1).cells()
            if floor.is_free(cell) and not floor.holds(cell, "hidden_trap")
            if reach is None or reach.reaches(floor.index(cell))
        ]
        doorsteps = [room.inside(door) for door in room.doors]
        if not (cells := [cell for cell in cells if cell not in doorsteps]):
            raise Redraw(f"the room {room.kind!r} had no place for the {kind}", room.kind)
        cell = floor.rng.pick(cells)
        floor.trample(floor.index(cell))
        floor.spawn(kind, cell)

    def add_items(self, floor: DungeonFloor, reach: Flood | None) -> None:
        rooms = [room for room in floor.rooms if room.is_standard and room.stairway != "entrance"]
        Scatterer(floor, rooms, reach).scatter_all()
