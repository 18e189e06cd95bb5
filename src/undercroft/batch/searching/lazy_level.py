"""What is known of a level, in three stages: from the options alone, from the run plan, and once built."""

from collections.abc import Mapping

from undercroft.batch.analysis import analysis_of
from undercroft.batch.measures import MeasuredLevel
from undercroft.model.run import Run
from undercroft.packs.recipe import Recipe


class DepthFacts:
    """What holds at one depth whatever the seed."""

    def __init__(self, recipe: Recipe, depth: int) -> None:
        run = recipe.run(0)
        self.depth = depth
        self.area = run.area(depth)
        self.analysis = analysis_of(recipe)
        self.possible_features = self.analysis.possible_features(run, depth)
        self.planned_rooms, self.planned_items = self.analysis.foreseen(run, depth)


class LazyLevel:
    """One level of one run, or with no run of any. Its answers are None where it cannot tell yet."""

    __slots__ = ("_features", "built", "facts", "run")

    def __init__(self, facts: DepthFacts, run: Run | None = None) -> None:
        self.facts = facts
        self.run = run
        self.built: MeasuredLevel | None = None
        self._features: tuple[str, ...] | None = None

    def build(self) -> MeasuredLevel:
        if self.built is None:
            assert self.run is not None
            self.built = MeasuredLevel(self.run.level(self.facts.depth), self.facts.analysis)
        return self.built

    def has_feature(self, name: str) -> bool | None:
        if self.built:
            return name in self.built.level.features
        if name not in self.facts.possible_features:
            return False
        if self.run is None or name not in self.run.planned_features:
            return None
        if self._features is None:
            self._features = self.run.features(self.facts.depth)
        return name in self._features

    def count_rooms(self, name: str) -> int | None:
        """Those with this kind or role."""
        if self.built:
            return sum(name in (room.kind, room.role) for room in self.built.level.rooms)
        if self.run is None or name not in self.facts.planned_rooms:
            return None
        return self.facts.analysis.planned_rooms(self.run, self.facts.depth).count(name)

    def is_sure_to_lack(self, kinds: frozenset[str]) -> bool:
        """Whether the plan shows that there will be no entity of these kinds."""
        if self.run is None or not kinds <= self.facts.planned_items:
            return False
        return all(map(kinds.isdisjoint, self.facts.analysis.planned_items(self.run, self.facts.depth)))


class LazyRun(dict[int, LazyLevel]):
    """The levels of one run by depth, each made when it is first asked for."""

    __slots__ = ("facts_at", "run")

    def __init__(self, facts_at: Mapping[int, DepthFacts], run: Run) -> None:
        self.facts_at = facts_at
        self.run = run

    def __missing__(self, depth: int) -> LazyLevel:
        lazy = self[depth] = LazyLevel(self.facts_at[depth], self.run)
        return lazy
