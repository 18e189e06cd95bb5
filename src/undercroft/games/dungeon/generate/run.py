"""A dungeon run: from a seed and options to finished levels."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.floors import arenas
from undercroft.games.dungeon.generate.floors.kind import FloorKind, RunSetup
from undercroft.games.dungeon.generate.floors.mine import MineFloor
from undercroft.games.dungeon.generate.floors.regular import RegularFloor
from undercroft.games.dungeon.generate.plan import FloorPlan, RunPlan
from undercroft.games.dungeon.generate.requests import check_request, user_class
from undercroft.games.dungeon.generate.strays import remove_strays
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.pack.rows import HEAPS
from undercroft.games.dungeon.rooms.catalogue import BUILT_IN, read_catalogue
from undercroft.games.dungeon.style import DUNGEON, USUAL_VIEW_DISTANCE
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import EMPTY, FrozenDict, freeze
from undercroft.model.level import Level
from undercroft.model.options import Difficulty, Options
from undercroft.model.parts import RoomBox
from undercroft.model.run import Run
from undercroft.model.seeds import seed_code
from undercroft.model.validation import checked, usable, vouched_for
from undercroft.model.versions import GENERATOR
from undercroft.packs.diagnostics import RoomError
from undercroft.packs.features import require_features
from undercroft.packs.pack import Pack
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.floor import Redraw
from undercroft.topdown.painters.painter import Painter
from undercroft.topdown.squeezes import require_no_squeeze
from undercroft.topdown.user_code import USER_CODE_ERRORS, blame, check_entities

#: The floors that a pack's `fixed_floors` can name. Any other name is a plain picture in `arenas.toml`.
FIXED_FLOORS: dict[str, type[FloorKind]] = {
    "goo_lair": arenas.GooLair,
    "cell_block": arenas.CellBlockFloor,
    "pylon_cave": arenas.PylonCave,
    "throne_room": arenas.ThroneRoom,
    "shrine": arenas.Shrine,
}
ATTEMPTS = 60
VIEW_DISTANCE_IN_DARKNESS = 2


class DungeonRun(Run):
    planned_features = frozenset(DUNGEON.features)

    def __init__(self, seed: int, options: Options, pack: Pack) -> None:
        rooms, builder, painter = options.rooms, options.builder, options.painter
        content, catalogue = pack.prepared(DungeonContent), pack.prepared(read_catalogue)
        check_request(options, content)
        self.seed = seed
        self.options = options
        self.pack = pack
        self.classes: dict[str, Any] = {}
        if rooms or builder is not None or painter is not None:
            catalogue = catalogue.with_classes(rooms)
            names = {
                "rooms": [room.kind for room in rooms],
                "builder": user_class("builder", builder, Builder),
                "painter": user_class("painter", painter, Painter),
            }
            self.classes = {option: name for option, name in names.items() if name}
        self.setup = RunSetup(content, catalogue, Rng(seed).fork("dungeon"))
        self.plan = RunPlan(self.setup.rng, content, catalogue, options)

    @property
    def depths(self) -> Sequence[int]:
        content = self.setup.content
        if not self.options.branch:
            return content.depths
        first, last = content.world.mine.depths if content.world.mine else (0, 0)
        return [depth for depth in content.regular_depths if first <= depth <= last]

    def area(self, depth: int) -> str:
        return self.setup.content.region_at[depth].name

    def is_fixed(self, depth: int) -> bool:
        return depth in self.setup.content.world.fixed_floors

    def features(self, depth: int) -> tuple[str, ...]:
        feeling = self.plan.feeling(depth)
        return (*(() if feeling == "none" else (feeling,)), *self.plan.own_features(depth))

    def require_forced(self, depths: Sequence[int]) -> None:
        option = "graph" if self.options.graph else "locks" if self.options.locks else ""
        if option and set(depths) <= self.setup.content.world.fixed_floors.keys():
            raise UndercroftError(
                f"Depth {depths[0]} is a boss or last floor, whose layout is fixed. "
                f"Choose a regular floor, or drop the {option}."
            )
        if not self.options.force:
            return
        for depth in depths:
            self.require_depth(depth)
        content = self.setup.content
        regular = [depth for depth in depths if depth in content.regular_depths and not self.options.branch]
        areas = {depth: self.area(depth) for depth in regular}
        require_features(content.features, content.exclusions, self.options.force, areas)
        feelings = [name for name in self.options.force if name not in content.features]
        if feelings and not any(map(self.plan.can_have_feeling, depths)):
            depth = depths[0]
            what = "the first floor" if depth == 1 else "a boss or last floor"
            what = "the mine" if self.options.branch else what
            raise UndercroftError(
                f"Cannot force {feelings[0]!r} at depth {depth}: {what} never has a feeling. "
                "Choose a regular floor from depth 2."
            )

    def require_depth(self, depth: int) -> None:
        depths = self.depths
        if depth not in depths:
            where = "The mine (branch 1)" if self.options.branch else "The dungeon"
            choice = f"Choose one from {depths[0]} to {depths[-1]}." if depths else "This pack has none."
            raise UndercroftError(f"{where} has no depth {quote(depth)}. {choice}")

    def level(self, depth: int) -> Level:
        self.require_depth(depth)
        with self.pack.blamed(depth):
            if self.options.difficulty is None or depth in self.setup.content.world.fixed_floors:
                return self._build(depth)
            return self._steered(depth, self.options.difficulty)

    def _steered(self, depth: int, difficulty: Difficulty) -> Level:
        from undercroft.games.dungeon.generate.tuner import FloorTuner
        from undercroft.games.steering import steered, target_at

        content = self.setup.content
        tuner = FloorTuner(content, depth, lambda level: vouched_for(self.pack.complete(level)))
        target = target_at(difficulty, depth, content.regular_depths)
        return steered(target, partial(self._build, depth), tuner, self.setup.rng.fork("tuning", depth))

    def _build(self, depth: int, number: int = 0) -> Level:
        """The seed's own floor is number 0."""
        plan = self.plan.floor(depth)
        kind = self._kind_of_floor(plan)
        streams = self.setup.rng.fork("floor", depth).fork("branch", self.options.branch)
        streams = streams.fork("layout", number) if number else streams
        reasons, suspects, rooms = [], [], {}
        for attempt in range(ATTEMPTS):
            try:
                floor = kind.attempt(streams.fork("attempt", attempt))
                return self._proved(kind.complete(self._finish(floor, plan)), kind)
            except Redraw as reason:
                reasons.append(str(reason))
                rooms[reasons[-1]] = reason.rooms
                # A user's room is likelier to be at fault than the corridor that could not be fitted to it.
                if any(room not in BUILT_IN for room in reason.rooms):
                    suspects.append(str(reason))
            except USER_CODE_ERRORS as error:
                if not self.classes:
                    raise
                own = (*self.options.rooms, self.options.builder, self.options.painter)
                names = ", ".join(each.__name__ for each in own if each)
                raise blame(f"A floor with your classes ({names})", error) from error
        commonest = max(suspects or reasons, key=reasons.count)
        fixed = self.setup.content.world.fixed_floors.get(depth)
        fix = f"Change the fixed floor {fixed!r}." if fixed else "Change that room, or the size."
        fix = "Change the graph there." if plan.options.graph and not fixed else fix
        raise RoomError(
            f"No floor could be made at depth {depth} in {ATTEMPTS} attempts. In {reasons.count(commonest)} "
            f"of them, {commonest}. {fix}",
            rooms[commonest],
            reason=f"{commonest}. {fix}",
        )

    def _kind_of_floor(self, plan: FloorPlan) -> FloorKind:
        fixed, options = self.setup.content.world.fixed_floors.get(plan.depth), plan.options
        if fixed is not None:
            return FIXED_FLOORS.get(fixed, arenas.DrawnFloor)(self.setup, plan)
        if options.branch or not (options.graph or options.locks):
            return (MineFloor if options.branch else RegularFloor)(self.setup, plan)
        from undercroft.games.dungeon.generate.floors.graph import GraphFloor, MissionFloor

        if options.graph:
            return GraphFloor(self.setup, plan, options.graph)
        return MissionFloor(self.setup, plan, options.locks)

    def _proved(self, level: Level, kind: FloorKind) -> Level:
        """The survey vouches for the built-in rooms, as builders join them. All else gets the full proof."""
        options, is_foreign = self.options, self.classes or self.pack.record
        if is_foreign:
            level = usable(checked(level))
        if self.classes:
            check_entities(level, HEAPS)
        if not level.rules.diagonals:
            require_no_squeeze(level, MECHANICS)
        if is_foreign or options.graph or options.locks or not options.diagonals:
            proof = DUNGEON.prove(level)
            if proof.status != "finishable":
                raise Redraw(kind.explain(level, proof))
        return vouched_for(level)

    def _finish(self, floor: DungeonFloor, plan: FloorPlan) -> Level:
        record = self.options.record() | self.classes | dict(self.pack.record)
        content = self.setup.content
        rules = content.rules[self.options.branch].__replace__(goal_items=plan.region.area.goal_items)
        if (row := content.world.floors.get(plan.depth)) and row.goal and not self.options.branch:
            _put_goal(floor, row.goal)
            rules = rules.__replace__(goal_items=(row.goal,))
        level = Level(
            style="dungeon",
            seed=seed_code(self.seed),
            depth=plan.depth,
            branch=self.options.branch,
            area=plan.region.name,
            generator=GENERATOR,
            options=freeze(record) if record else EMPTY,
            features=(*(() if plan.feeling == "none" else (plan.feeling,)), *plan.features),
            width=floor.width,
            height=floor.height,
            cells=bytes(floor.buffer),
            entrance=floor.entrance,
            exit=floor.exit,
            rooms=tuple(
                [RoomBox(r.kind, r.spec.role, r.left, r.top, r.width, r.height) for r in floor.rooms]
            ),
            links=tuple([(door.first, door.second) for door in floor.doors]),
            entities=tuple(floor.entities),
            properties=FrozenDict(floor.properties, view_distance=_view_distance(plan)),
            rules=rules if plan.options.diagonals else rules.__replace__(diagonals=False),
        )
        return self.pack.complete(level)


def _put_goal(floor: DungeonFloor, item: str) -> None:
    """It takes the place of the stairs down. A drawn floor with none must show it itself."""
    if floor.exit is not None:
        remove_strays(floor, [item], ())
        floor.set(floor.exit, "pedestal")
        floor.drop(item, floor.exit)
        floor.exit = None


def _view_distance(plan: FloorPlan) -> int:
    distance = plan.region.area.view_distance.get(plan.depth, USUAL_VIEW_DISTANCE)
    if "darkness" in plan.options.challenges:
        distance = min(distance, VIEW_DISTANCE_IN_DARKNESS)
    return (5 * distance + 4) // 8 if plan.feeling == "dark" else distance
