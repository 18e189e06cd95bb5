"""One floor of the dungeon walk, with what it pays and how to finish it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from struct import pack
from typing import Final, Self

from undercroft.envs.episode import Controls, Episode, Portrait
from undercroft.envs.layout import MOST, UNKNOWN
from undercroft.games.dungeon.draw.scenery import CONTAINERS, UNSEEN, DungeonScenery, look_of
from undercroft.games.dungeon.env.layout import COUNTED
from undercroft.games.dungeon.env.senses import FIGURE, Window
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.prove.prover import finishing_moves
from undercroft.topdown.walker import Walker

REWARDS: Final = FrozenDict(exit=1.0, key=0.05, unlock=0.05, loot=0.01, trap=-0.05, explore=0.0002)

_UNSEEN_TRAPS: Final = ("hidden_trap", "spent_trap")
_REWARDED_EVENTS: Final = FrozenDict(took="loot", unlocked="unlock", trap="trap")


class DungeonEpisode(Episode):
    def __init__(self, level: Level, ids: Mapping[str, int], controls: Controls) -> None:
        super().__init__(level, ids, controls)
        self.walk = DungeonWalk(level)
        self._take_stock()

    def play(self, held: int, times: int, worth: Mapping[str, float]) -> float:
        walk = self.walk
        # A chasm stops the walker, since one beside the stairs could end an episode on its first step.
        if walk._walker.would_fall(held):
            return 0.0
        found, event = walk._take_turn(held), walk._result.event
        reward = 0.0 + worth["explore"] * found if found else 0.0
        # After these, the entities and the inventory are as they were.
        if event in ("step", "blocked", "nothing"):
            return reward
        keys = self._keys
        self._take_stock()
        if self._keys > keys:
            reward += worth["key"] * (self._keys - keys)
        elif event in _REWARDED_EVENTS:
            reward += worth[_REWARDED_EVENTS[event]]
        if walk.phase == "won":
            self.over = self.won = True
            reward += worth["exit"]
        return reward

    def window(self, count: int) -> Window:
        return Window(count)

    def show(self, window: Window, slot: int) -> None:
        layers, walk = window, self.walk
        layers.look(slot, walk._walker, walk._sight, self._figures, self._counts)

    def portrait(self) -> Portrait:
        return TILE // 2, TILE // 2, ("hero", "", False), self._key_names

    def restarted(self) -> Self:
        return type(self)(self.level, self.ids, self.controls)

    def copy(self) -> Self:
        twin = super().copy()
        twin.walk = self.walk.copy()
        return twin

    def fingerprint(self) -> str:
        return self.walk.fingerprint

    def search(self) -> Sequence[int]:
        if not self.steps:
            return bytes(DUNGEON.prove(self.level).inputs)
        walker = self.walk._walker
        carried = Counter(self.walk.inventory) - walker.state.keys
        return bytes(finishing_moves(Walker(walker.state, walker.index, carried)))

    def _take_stock(self) -> None:
        """Work out afresh what seldom changes: where the entities are, and what the walker carries."""
        state, carried, figures = self.walk._walker.state, self.walk.inventory, []
        for entity in DungeonScenery.stacked(state.entities()):
            if name := _appearance(entity, state):
                is_actor = entity.category in ("monster", "npc")
                figures.append(FIGURE.pack(entity.x, entity.y, self.ids.get(name, UNKNOWN), is_actor))
        self._figures = b"".join(figures)
        self._keys = state.keys.total()
        self._key_names = sorted(+state.keys)
        counts = [0, 0, self.level.depth, *[carried.get(kind, 0) for kind in COUNTED]]
        self._counts = pack(f"<{len(counts)}i", *[min(count, MOST) for count in counts])


def _appearance(entity: Entity, state: FloorState) -> str:
    """The name of what the walker sees of an entity, if anything."""
    heap = entity.properties.get("heap")
    if heap in UNSEEN:
        return ""
    if entity.category == "trap" and state.tile(entity.y * state.width + entity.x) in _UNSEEN_TRAPS:
        return ""
    return f"heap_{heap}" if heap in CONTAINERS else look_of(entity)
