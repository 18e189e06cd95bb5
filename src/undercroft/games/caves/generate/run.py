"""All the caves of one seed."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.building import build_level
from undercroft.games.caves.generate.content import CaveContent, CaveLevelContent
from undercroft.games.caves.generate.plan import PLANNED_FEATURES, Planner, planned_features
from undercroft.games.caves.generate.schedule import Schedule, with_held
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import freeze
from undercroft.model.level import Level
from undercroft.model.options import Difficulty, Options
from undercroft.model.run import Run
from undercroft.model.seeds import seed_code
from undercroft.model.validation import vouched_for
from undercroft.packs.features import roll_features
from undercroft.packs.pack import Pack


class CaveRun(Run):
    """Plans the run at once, which is cheap, and builds a level only when it is asked for."""

    planned_features = frozenset(PLANNED_FEATURES)

    def __init__(self, seed: int, options: Options, pack: Pack) -> None:
        if options.branch:
            raise UndercroftError(f"Caves have no branch {quote(options.branch)}. Leave the branch out.")
        if options.rooms or options.builder is not None or options.painter is not None:
            raise UndercroftError("rooms, builder and painter apply to dungeons. Add cave rooms with a pack.")
        self.seed = seed
        self.options = options
        self.pack = pack
        self.schedule = pack.prepared(_Schedules).get(
            options.force, options.forbid, options.size, options.direction
        )
        self.hero = options.hero or pack.prepared(CaveTables).hero
        self._depths = range(options.history.start, len(self.schedule.by_depth) + 1)
        if not self.depths:
            raise UndercroftError(
                f"The history starts at level {self.depths.start}, but the pack's caves end at level "
                f"{len(self.schedule.by_depth)}. Start earlier."
            )
        self._rng = Rng(seed).fork("caves")
        exclusions = self.schedule.tables.exclusions
        self._tags = Planner(self._rng.fork("plan"), options.history, exclusions).plan(self.schedule.by_depth)
        self._own = self.schedule.tables.own_features
        for depth, tags in zip(self._depths, self._tags, strict=True) if self._own else ():
            area, present = self.area(depth), with_held(tags)
            tags.update(roll_features(self._own, exclusions, area, depth, self._rng, options, present))

    @property
    def depths(self) -> range:
        return self._depths

    def area(self, depth: int) -> str:
        self.require_depth(depth)
        return self.schedule.by_depth[depth - 1].area

    def has_boss(self, depth: int) -> bool:
        return self.pack.prepared(CaveTables).areas[self.area(depth)].plan == "lair"

    def features(self, depth: int) -> tuple[str, ...]:
        self.require_depth(depth)
        tags = self._tags[depth - self.depths.start]
        return (*planned_features(tags), *filter(tags.__contains__, self._own))

    def require_forced(self, depths: Sequence[int]) -> None:
        for depth in depths:
            self.require_depth(depth)
        self.schedule.require_forced(depths)

    def level(self, depth: int) -> Level:
        self.require_depth(depth)
        tags = frozenset(self._tags[depth - self.depths.start])
        with self.pack.blamed(depth):
            content = self.pack.prepared(CaveContent).for_level(depth, tags)
            if self.options.difficulty is None or self.has_boss(depth):
                return self._draw(content, 0)
            return self._steered(content, self.options.difficulty)

    def _draw(self, content: CaveLevelContent, number: int) -> Level:
        """The seed's own level is number 0."""
        depth = content.depth
        rng = self._rng.fork("level", depth)
        odds, stream = self.schedule.by_depth[depth - 1], rng.fork("layout", number) if number else rng
        level = build_level(content, odds, self.hero, self.options.history, stream)
        options = freeze({**self._record(depth), **self.pack.record})
        return self._finish(level.__replace__(seed=seed_code(self.seed), options=options))

    def _finish(self, level: Level) -> Level:
        return vouched_for(self.pack.complete(level))

    def _steered(self, content: CaveLevelContent, difficulty: Difficulty) -> Level:
        from undercroft.games.caves.difficulty.tuner import CaveTuner
        from undercroft.games.steering import steered, target_at

        # A ramp is that of the whole run, wherever he joins it.
        last = max(depth for depth in self.depths if not self.has_boss(depth))
        target, rng = target_at(difficulty, content.depth, (1, last)), self._rng.fork("tuning", content.depth)
        return steered(target, partial(self._draw, content), CaveTuner(content, self._finish), rng)

    def _record(self, depth: int) -> dict[str, Any]:
        """A level states its direction unless it runs down, as its area does anyway."""
        direction = self.schedule.by_depth[depth - 1].direction
        usual = direction == self.pack.prepared(CaveTables).areas[self.area(depth)].direction == "down"
        return self.options.__replace__(direction=None if usual else direction).record()

    def require_depth(self, depth: int) -> None:
        if depth not in self.depths:
            run = "Caves have" if self.depths.start == 1 else f"A run from level {self.depths.start} has"
            raise UndercroftError(
                f"{run} no depth {quote(depth)}. Give one from {self.depths.start} to {self.depths[-1]}."
            )


class _Schedules:
    """A pack's schedules by their options, so that a search works each out once."""

    def __init__(self, pack: Pack) -> None:
        tables = pack.prepared(CaveTables)
        self.get = lru_cache(maxsize=64)(partial(Schedule, tables))
