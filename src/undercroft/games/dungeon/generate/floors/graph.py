"""Floors whose rooms and links are given by a graph: a user's, or a mission that is invented for them."""

from collections.abc import Mapping
from typing import Final

from undercroft.core.grid import Point, Rect
from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.floors.kind import RunSetup
from undercroft.games.dungeon.generate.floors.regular import RegularFloor
from undercroft.games.dungeon.generate.graph_checks import Fault, check_graph, fault_of
from undercroft.games.dungeon.generate.plan import FloorPlan
from undercroft.games.dungeon.generate.population.items import Scatterer
from undercroft.games.dungeon.generate.requests import SIZES
from undercroft.games.dungeon.generate.strays import remove_strays
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.pack.rows import RoomSpec
from undercroft.games.dungeon.rooms.pictures import PictureRoom
from undercroft.games.dungeon.rules import COLOURED_KEYS
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.limits import MAX_SIDE
from undercroft.model.parts import Definition, Entity, Scalar
from undercroft.model.proof import Proof
from undercroft.model.room_graph import GraphRoom, Link, Passage, RoomGraph, rooms_in_words
from undercroft.topdown.barriers import barrier_of
from undercroft.topdown.doors import DIRECTIONS
from undercroft.topdown.floor import BURNS_ITEMS, FIXTURE, HEAP, NO_GRASS, NO_TRAPS, NO_WATER, Redraw
from undercroft.topdown.graphs.lattice import slots_for
from undercroft.topdown.graphs.layout import NoSpaceError, lay_out
from undercroft.topdown.graphs.mission import Mission
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.path_search import PathSearch, plain_entries
from undercroft.topdown.rooms.room import SIZE_SIDES, Doorway, Room

#: So many attempts share one search for the rooms' slots, which is the slow part.
ATTEMPTS_PER_LATTICE: Final = 4
#: A graph is refused when so many of its floors have a fault in their doors.
MOST_FAILURES: Final = 3
#: Or when so many have no space.
MOST_BLOCKED: Final = 16
#: A corridor of at least so many cells has a door at each end.
TWO_DOORS_FROM: Final = 6
#: A room with so many links is a large one, if the area has any. Any other is one time in so many.
BUSY, LARGE_ONE_IN = 5, 12
KIND_TRIES: Final = 50
_DIRECTION_OF: Final = {step: name for name, step in DIRECTIONS.items()}


class GraphFloor(RegularFloor):
    """It has the graph's rooms alone: the run's special rooms and quests are left out."""

    def __init__(self, setup: RunSetup, plan: FloorPlan, graph: RoomGraph) -> None:
        super().__init__(setup, plan)
        self.graph = graph
        self._slots: list[Point] | None = None
        self._attempts = self._blocked = 0
        self._faults: list[Fault] = []
        self._ways: list[list[Point]] = []
        self._corridors: list[Point] = []
        self.fit_plan()

    def fit_plan(self) -> None:
        plan, specs = self.plan, self.setup.catalogue.specs
        check_graph(self.graph, self.setup)
        plan.has_quest = False
        plan.options = plan.options.__replace__(size=min(max(len(self.graph.rooms) - 2, 1), SIZES[-1]))
        for kind in {room.kind for room in self.graph.rooms.values() if room.kind} - plan.prizes.keys():
            plan.prizes = plan.prizes | {
                kind: ([*specs[kind].prizes] * specs[kind].prize_count)[: specs[kind].prize_count]
            }

    def attempt(self, streams: Rng) -> DungeonFloor:
        slots = self.choose_slots(streams.fork("slots"))
        rooms = self.choose_rooms(streams.fork("rooms"))
        floor = self._place(rooms, slots, streams)
        self.paint(floor)
        self._mend_walls(floor)
        held = self._furnish(floor)
        self.populate(floor)
        remove_strays(floor, self.graph.key_kinds(), [*held, *self.drawn_keys(floor)])
        return floor

    def drawn_keys(self, floor: DungeonFloor) -> list[tuple[str, Point]]:
        """A key in the picture of a room that the graph asks for is the graph's too."""
        rooms = [room for room, row in zip(floor.rooms, self.graph.rooms.values(), strict=True) if row.kind]
        return [named for room in rooms if isinstance(room, PictureRoom) for named in room.named_entities()]

    def choose_slots(self, rng: Rng) -> list[Point]:
        graph = self.graph
        if self._slots is None or self._attempts % ATTEMPTS_PER_LATTICE == 0:
            self._slots = slots_for(len(graph.rooms), graph.edges(), rng)
        self._attempts += 1
        return self._slots

    def choose_rooms(self, rng: Rng) -> list[Room]:
        graph, catalogue = self.graph, self.setup.catalogue
        rooms: list[Room] = []
        for name, row in graph.rooms.items():
            stairway = "entrance" if name == graph.entrance else "exit" if name == graph.exit else ""
            links = sum(name in (link.start, link.end) for link in graph.links)
            wants_large = links >= BUSY or rng.one_in(LARGE_ONE_IN)
            kind = row.kind or self._draw_kind(rng, rooms, stairway, links, wants_large)
            spec = catalogue.specs[kind]
            is_large = spec.sizes[1] and (wants_large or (stairway and spec.large_stairs))
            rooms.append(catalogue.make(kind, 2 if is_large else 0, stairway))
            rooms[-1].number = len(rooms) - 1
            rooms[-1].longest = max(rooms[-1].longest, _longest(spec))
        return rooms

    def _draw_kind(self, rng: Rng, rooms: list[Room], stairway: str, links: int, large: bool) -> str:
        """The first that suits in every way, or else the one that suits best."""
        catalogue = self.setup.catalogue
        odds, best = catalogue.odds(stairway or "standard", self.plan.depth), ((False,) * 4, "")
        for _ in range(KIND_TRIES):
            spec = catalogue.specs[kind := odds.draw(rng)]
            is_allowed = spec.limit is None or [room.kind for room in rooms].count(kind) < spec.limit
            is_roomy = links < BUSY or _longest(spec) >= min(2 * links + 2, SIZE_SIDES[-1][1])
            suits = catalogue.most_doors(kind) >= links, is_allowed, bool(spec.sizes[large]), is_roomy
            if all((best := max(best, (suits, kind)))[0]):
                break
        return best[1]

    def door_between(self, one: Room, other: Room) -> str:
        """A "visible" door is never hidden, or opened into a gap."""
        return "visible"

    def _place(self, rooms: list[Room], slots: list[Point], streams: Rng) -> DungeonFloor:
        edges = self.graph.edges()
        try:
            size, self._ways, corridors = lay_out(rooms, edges, slots, streams.fork("layout"), self.margin())
        except NoSpaceError as error:
            names = [[*self.graph.rooms][room] for room in error.rooms]
            reason = (
                f"there is too little wall for the doors of {rooms_in_words(names)}"
                if names
                else f"it is more than {MAX_SIDE} cells long"
            )
            self._blocked += 1
            if self._blocked == MOST_BLOCKED:
                raise UndercroftError(
                    f"The graph of depth {self.plan.depth} could not be laid out: {reason}. "
                    "Use fewer links, or kinds of room with more doors."
                ) from None
            raise Redraw(reason, *(rooms[room].kind for room in error.rooms)) from None
        floor = self.blank(*size, streams)
        floor.rooms, self._corridors = rooms, corridors
        for x, y in corridors:
            floor.fill(Rect(x - 1, y - 1, x + 1, y + 1), "wall", "chasm")
            floor.set((x, y), "floor")
        for link, (first, second), way in zip(self.graph.links, edges, self._ways, strict=True):
            self._join(floor, rooms[first], rooms[second], way)
            self._lock(floor, link.passage, way[-1], rooms[second])
        return floor

    def _join(self, floor: DungeonFloor, one: Room, other: Room, way: list[Point]) -> None:
        """The door is at the second room's end, unless it is hidden: the corridor would betray it."""
        kind = self.door_between(one, other)
        doors = [Doorway(*way[0], kind, one.number, other.number)] * 2
        if len(way) > 1:
            near = "visible" if len(way) >= TWO_DOORS_FROM and kind == "visible" else "tunnel"
            kinds = (kind, "tunnel") if kind == "hidden" else (near, kind)
            doors = [
                Doorway(*cell, each, room.number, room.number)
                for cell, each, room in zip((way[0], way[-1]), kinds, (one, other), strict=True)
            ]
        one.linked.append(other)
        other.linked.append(one)
        one.doors.append(doors[0])
        other.doors.append(doors[1])
        floor.doors += dict.fromkeys(doors)

    def _lock(self, floor: DungeonFloor, passage: Passage, cell: Point, beyond: Room) -> None:
        x, y = cell
        if passage.one_way:
            inside_x, inside_y = beyond.inside(beyond.doors[-1])
            direction = _DIRECTION_OF[inside_x - x, inside_y - y]
            floor.entities.append(
                Entity(MECHANICS.one_way_mark, "prop", x, y, FrozenDict(direction=direction))
            )
        if passage.key:
            lock = FrozenDict[str, Scalar](key=passage.key, spends=passage.spends)
            floor.entities.append(Entity(MECHANICS.lock_mark, "prop", x, y, lock))
        floor.mark(Rect(x, y, x, y), FIXTURE | NO_WATER | NO_GRASS | NO_TRAPS)

    def _mend_walls(self, floor: DungeonFloor) -> None:
        """Whatever rooms and painters have done, the links are open and there is no other way."""
        tiles = self.setup.content.tiles.by_id
        is_wall = {number: barrier_of(tile, MECHANICS) == Barrier.WALL for number, tile in tiles.items()}
        # Decoration puts these in walls, as windows.
        is_wall[floor.ids[floor.prop]] = is_wall[floor.ids["second_prop"]] = False
        width, cells, wall = floor.width, floor.buffer, floor.ids["wall"]
        corridors = list(map(floor.index, self._corridors))
        walls = {cell + dy * width + dx for cell in corridors for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        for room in floor.rooms:
            first, last = room.top * width + room.left, room.bottom * width + room.right
            walls.update(range(first, first + room.width), range(last, last - room.width, -1))
            walls.update(range(first, last, width), range(last, first, -width))
        for cell in walls.difference(corridors, (floor.index(door.cell) for door in floor.doors)):
            if not is_wall[cells[cell]]:
                cells[cell] = wall
        for cell in corridors:
            if not floor.tables.walkable[cells[cell]]:
                cells[cell] = floor.ids["floor"]

    def _furnish(self, floor: DungeonFloor) -> list[tuple[str, Point]]:
        """Check that each room can be crossed by itself, and put what it holds where he can walk."""
        cells = floor.buffer.copy()
        for door in floor.doors:
            cells[floor.index(door.cell)] = floor.ids["wall"]
        search = PathSearch(
            cells, floor.width, plain_entries(floor.width, floor.height, self.painting.diagonals)
        )
        walkable, no_marks = floor.tables.walkable, bytes(len(cells))
        placed = []
        for room, (name, row) in zip(floor.rooms, self.graph.rooms.items(), strict=True):
            steps = [floor.index(room.inside(door)) for door in room.doors]
            if len(steps) == 1 and not row.holds:
                continue
            search.extend(steps[0], walkable, no_marks)
            if not all(walkable[cells[step]] and search.reaches(step) for step in steps):
                raise Redraw(
                    f"the room {quote(name)} ({room.kind}) could not be crossed from door to door", room.kind
                )
            floor.begin("holds", room.number)
            for held in row.holds:
                placed.append((held, self._spot(floor, room, name, search)))
                self._put(floor, *placed[-1])
        return placed

    def _spot(self, floor: DungeonFloor, room: Room, name: str, search: PathSearch) -> Point:
        """Near the middle, where it is seen."""
        x, y = room.center
        for cell in sorted(room.inset(1).cells(), key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y)):
            index = floor.index(cell)
            is_safe = not (floor.marks[index] & BURNS_ITEMS or floor.holds(cell, "hidden_trap"))
            if search.reaches(index) and floor.is_free(cell) and is_safe:
                floor.trample(index)
                return cell
        raise Redraw(f"the room {quote(name)} ({room.kind}) had no place for what it holds", room.kind)

    def _put(self, floor: DungeonFloor, name: str, cell: Point) -> None:
        kind = floor.kinds.get(name)
        if kind is None and name in self.graph.key_kinds():
            floor.entities.append(Entity(name, "item", *cell, FrozenDict(heap="loose")))
            floor.marks[floor.index(cell)] |= HEAP
        elif kind is None or kind.category == "item":
            floor.drop(name, cell)
        elif kind.category == "trap":
            floor.trap(name, cell)
        else:
            floor.spawn(name, cell)

    def add_items(self, floor: DungeonFloor, reach: Flood | None) -> None:
        rooms = [room for room in floor.rooms if room.is_standard and room.stairway != "entrance"]
        Scatterer(floor, rooms or floor.rooms, reach).scatter_all()

    def complete(self, level: Level) -> Level:
        """A key that is no known kind looks like a coloured one that the floor does not use."""
        graph = self.graph
        keys = graph.key_kinds()
        looks = [key for key in COLOURED_KEYS if key not in keys] or COLOURED_KEYS
        strangers = [key for key in keys if key not in self.setup.content.kinds]
        own: Mapping[str, Definition] = {
            key: Definition(behaviour=looks[number % len(looks)]) for number, key in enumerate(strangers)
        }
        return level.__replace__(
            rooms=tuple(
                room.__replace__(name=name) for room, name in zip(level.rooms, graph.rooms, strict=True)
            ),
            links=tuple(graph.edges()),
            definitions=FrozenDict({**level.definitions, **own}),
        )

    def explain(self, level: Level, proof: Proof) -> str:
        """A fault that comes again and again is the graph's, and not that of what was scattered on it."""
        unguarded = level.__replace__(rules=level.rules.__replace__(guarded_rooms={}))
        if (fault := fault_of(unguarded, self._ways)) is None:
            guarded = [room.name for room in level.rooms if room.kind in level.rules.guarded_rooms]
            if guarded and fault_of(level, self._ways):
                return f"a potion that he needs to pass {rooms_in_words(guarded)} was out of his reach"
            return super().explain(level, proof)
        self._faults.append(fault)
        if len(self._faults) >= MOST_FAILURES:
            raise UndercroftError(
                f"The graph of depth {level.depth} is refused: {fault.text}. {fault.advice}"
            )
        return fault.text


class MissionFloor(GraphFloor):
    """The run's special rooms hang from the mission's, with the doors that they ask for."""

    def __init__(self, setup: RunSetup, plan: FloorPlan, locks: int) -> None:
        self.locks = locks
        super().__init__(setup, plan, RoomGraph("", "", (), {}))

    def fit_plan(self) -> None:
        """The plan stands as it is."""

    def choose_slots(self, rng: Rng) -> list[Point]:
        mission = Mission(self.locks, max(self._budget(rng) + 2, 3 * self.locks + 2), rng)
        names = ["entrance", *(f"room_{number}" for number in range(1, len(mission.slots) - 1)), "exit"]
        rooms = dict.fromkeys(names, GraphRoom())
        inner = list(range(1, len(names) - 1))
        for kind in self.plan.rooms:
            mission.add_room([0] if kind == "shop" else [], inner)
            names.append(f"{kind}_{len(names)}" if kind in rooms else kind)
            rooms[names[-1]] = GraphRoom(kind)
        content = self.setup.content
        keys = list(content.world.keys or (() if content.is_blank else COLOURED_KEYS[: max(self.locks, 4)]))
        rng.shuffle(keys)
        keys += [f"key_{number + 1}" for number in range(len(keys), self.locks)]
        passages = [Passage()] * len(mission.edges)
        for key, link, room in zip(keys, mission.locked, mission.keepers, strict=False):
            passages[link], rooms[names[room]] = Passage(key), GraphRoom(holds=(key,))
        links = (Link(names[a], names[b], it) for (a, b), it in zip(mission.edges, passages, strict=True))
        self.graph = RoomGraph("entrance", "exit", tuple(links), rooms)
        return mission.slots

    def drawn_keys(self, floor: DungeonFloor) -> list[tuple[str, Point]]:
        """The mission places every key itself."""
        return []

    def door_between(self, one: Room, other: Room) -> str:
        kind = other.door_to(one)
        return "visible" if kind in ("plain", "water") else kind

    def explain(self, level: Level, proof: Proof) -> str:
        return RegularFloor.explain(self, level, proof)


def _longest(spec: RoomSpec) -> int:
    """The side of the largest room of a kind. To meet its neighbours, any may be stretched as long."""
    sides = [side for (_, side), weight in zip(SIZE_SIDES, spec.sizes, strict=True) if weight]
    return min(max(sides, default=0), spec.sides[1])
