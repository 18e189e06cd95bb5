"""What searches and statistics know of dungeon floors."""

from collections.abc import Collection, Sequence

from undercroft.batch.analysis import Analysis
from undercroft.games.dungeon import metrics
from undercroft.games.dungeon.crystal_loot import crystal_locks
from undercroft.games.dungeon.generate.run import DungeonRun
from undercroft.games.dungeon.pack.rows import HEAPS
from undercroft.games.dungeon.pack.tables import DungeonTables
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level


class DungeonAnalysis(Analysis):
    properties = FrozenDict(
        **dict.fromkeys(("level", "tier", "price"), 0),
        quantity=1,
        **dict.fromkeys(("cursed", "enchanted", "hidden", "spent", "buried"), False),
        **dict.fromkeys(("heap", "solves", "weapon"), ""),
    )
    choices = FrozenDict(heap=HEAPS)
    locked_items = staticmethod(crystal_locks)
    metrics = staticmethod(metrics.metrics)

    def group(self, level: Level) -> str:
        fixed_floors = self.recipe.pack.prepared(DungeonTables).world.fixed_floors
        return metrics.group(level, level.depth in fixed_floors)

    def areas(self) -> Collection[str]:
        return tuple(self.recipe.pack.tables("dungeon/areas.toml")["areas"])

    def rooms(self) -> Collection[str]:
        run = DungeonRun(0, self.recipe.options, self.recipe.pack)
        return [*metrics.ROLES, *run.setup.catalogue.specs]

    def possible_features(self, run: DungeonRun, depth: int) -> Collection[str]:
        own = run.setup.content.features.keys()
        feelings = set(run.options.force) - own or set(self.recipe.features) - own
        return (own | (feelings if run.plan.can_have_feeling(depth) else set())) - set(run.options.forbid)

    def foreseen(self, run: DungeonRun, depth: int) -> tuple[Collection[str], frozenset[str]]:
        if run.classes or run.options.branch or run.setup.content.options_at(depth, run.options).graph:
            return (
                (),
                frozenset(),
            )  # A user's code may do anything, and a graph or the mine has its own rooms.
        specs = run.setup.catalogue.specs if depth in run.setup.content.regular_depths else {}
        rooms = {
            kind for kind, spec in specs.items() if spec.role in ("special", "secret") and not spec.stairs
        }
        # A pack's tables may name an artifact outright.
        kinds = {} if run.pack.record else self.kinds
        return rooms, frozenset(name for name, kind in kinds.items() if kind.group == "artifact")

    def planned_rooms(self, run: DungeonRun, depth: int) -> Sequence[str]:
        return run.plan.floor(depth).rooms

    def planned_items(self, run: DungeonRun, depth: int) -> Sequence[Collection[str]]:
        plan = run.plan.floor(depth)
        return plan.items, plan.drops, plan.keepsakes, *plan.prizes.values()

    def walk(self, level: Level, prove: object) -> int | None:
        """The shortest way, where the proof's goes round by keys and errands."""
        return metrics.walk_length(level)
