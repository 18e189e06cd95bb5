"""What is known of a level, in three stages: from the options alone, from the run plan, and once built."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Final, cast

from undercroft.batch.measures import MeasuredLevel
from undercroft.model.run import Run
from undercroft.packs.recipe import Recipe
from undercroft.styles import STYLES

if TYPE_CHECKING:
    from undercroft.games.caves.generate.run import CaveRun
    from undercroft.games.dungeon.generate.run import DungeonRun

#: The cave features that lie behind a door, and the field of `History` that takes it.
DOORS: Final = {"black_market": "hidden_door", "city_of_gold": "gold_door"}


class DepthFacts:
    """What holds at one depth whatever the seed."""

    def __init__(self, recipe: Recipe, depth: int) -> None:
        run = recipe.run(0)
        self.depth = depth
        self.area = run.area(depth)
        self.kinds = recipe.pack.kinds(recipe.style.name)
        self.possible_features: Collection[str] = ()
        #: The kinds of room, and of entity, that are there only if the floor's plan lists them.
        self.planned_rooms: Collection[str] = ()
        self.planned_items: frozenset[str] = frozenset()
        if recipe.style.name == "dungeon":
            self._foresee_floor(cast("DungeonRun", run))
        else:
            self._foresee_cave(cast("CaveRun", run))

    def _foresee_cave(self, run: "CaveRun") -> None:
        from undercroft.games.caves.generate.schedule import HOLDS

        stage = run.schedule.stages[self.depth - 1]
        shut = {feature for feature, door in DOORS.items() if not getattr(run.options.history, door)}
        possible = (stage.odds.keys() - shut) | stage.forced
        self.possible_features = possible | {HOLDS[feature] for feature in possible if feature in HOLDS}

    def _foresee_floor(self, run: "DungeonRun") -> None:
        options = run.options
        if run.plan.can_have_feeling(self.depth):
            self.possible_features = set(options.force or STYLES["dungeon"].features) - set(options.forbid)
        if run.classes or options.branch:
            return  # A user's code may do anything, and the mine chooses its own rooms.
        if self.depth in run.workshop.content.regular_depths:
            specs = run.workshop.catalogue.specs.items()
            self.planned_rooms = {
                kind for kind, spec in specs if spec.role in ("special", "secret") and not spec.stairs
            }
        if not run.pack.record:  # A pack's tables may name an artifact outright.
            self.planned_items = frozenset(n for n, kind in self.kinds.items() if kind.group == "artifact")


class LazyLevel:
    """One level of one run, or with no run of any. Its answers are None where it cannot tell yet."""

    __slots__ = ("_features", "built", "outlook", "run")

    def __init__(self, outlook: DepthFacts, run: Run | None = None) -> None:
        self.outlook = outlook
        self.run = run
        self.built: MeasuredLevel | None = None
        self._features: tuple[str, ...] | None = None

    def build(self) -> MeasuredLevel:
        if self.built is None:
            assert self.run is not None
            self.built = MeasuredLevel(self.run.level(self.outlook.depth), self.outlook.kinds)
        return self.built

    def has_feature(self, name: str) -> bool | None:
        if self.built:
            return name in self.built.level.features
        if name not in self.outlook.possible_features:
            return False
        if self.run is None or name not in self.run.planned_features:
            return None
        if self._features is None:
            self._features = self.run.features(self.outlook.depth)
        return name in self._features

    def count_rooms(self, name: str) -> int | None:
        """Those with this kind or role."""
        if self.built:
            return sum(name in (room.kind, room.role) for room in self.built.level.rooms)
        if self.run is None or name not in self.outlook.planned_rooms:
            return None
        return int(cast("DungeonRun", self.run).plan.floor(self.outlook.depth).rooms.count(name))

    def is_sure_to_lack(self, kinds: frozenset[str]) -> bool:
        """Whether the plan shows that there will be no entity of these kinds."""
        if self.run is None or not kinds <= self.outlook.planned_items:
            return False
        plan = cast("DungeonRun", self.run).plan.floor(self.outlook.depth)
        return all(map(kinds.isdisjoint, (plan.items, plan.drops, plan.keepsakes, *plan.prizes.values())))


class Prospects(dict[int, LazyLevel]):
    """Those of one run by depth, each made when it is first asked for."""

    __slots__ = ("outlooks", "run")

    def __init__(self, outlooks: Mapping[int, DepthFacts], run: Run) -> None:
        self.outlooks = outlooks
        self.run = run

    def __missing__(self, depth: int) -> LazyLevel:
        prospect = self[depth] = LazyLevel(self.outlooks[depth], self.run)
        return prospect
