"""One floor of the dungeon walk, with what it pays and how to finish it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final, Self

import numpy as np

from undercroft.envs.episode import Controls, Episode, Portrait
from undercroft.envs.layout import ENTITY, MOST, NUMBER, UNKNOWN, Symbols
from undercroft.games.dungeon.draw.scenery import CONTAINERS, UNSEEN, DungeonScenery, look_of
from undercroft.games.dungeon.env.layout import COUNTED
from undercroft.games.dungeon.env.senses import Window
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import DungeonWalk, WalkView
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import STEPS, Move
from undercroft.topdown.prove.prover import finishing_moves
from undercroft.topdown.walker import Walker

REWARDS: Final = FrozenDict(exit=1.0, key=0.05, unlock=0.05, loot=0.01, trap=-0.05, explore=0.0002)

_MOVES: Final = tuple(Move)
_CHASM: Final = int(Barrier.CHASM)
_REWARDED_EVENTS: Final = FrozenDict(took="loot", unlocked="unlock", trap="trap")
#: After these, nothing has changed.
_IDLE_EVENTS: Final = frozenset(("blocked", "nothing"))
#: After these, the entities and the inventory are as they were.
_QUIET_EVENTS: Final = _IDLE_EVENTS | {"step"}


class DungeonEpisode(Episode):
    def __init__(self, level: Level, ids: Mapping[str, int], controls: Controls) -> None:
        super().__init__(level, ids, controls)
        self._follow(DungeonWalk(level))
        self._x, self._y = level.entrance
        self._has_chasm = _CHASM in self._state.barriers
        self._known = self._state.memory.count(1)
        self._take_stock()

    def _follow(self, walk: DungeonWalk) -> None:
        self._walk, self.view = walk, WalkView(walk)
        self._state = self.view.state

    def play(self, held: int, times: int, worth: Mapping[str, float]) -> float:
        move, walk = _MOVES[held], self._walk
        if self._is_a_fall(move):
            return 0.0
        walk.step(move)
        reward, event = 0.0, self.view.event
        if event not in _IDLE_EVENTS:
            self._x, self._y = walk.position
            known = self._state.memory.count(1)
            reward += worth["explore"] * (known - self._known)
            self._known = known
        if event not in _QUIET_EVENTS:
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

    @classmethod
    def observe_all(cls, episodes: Sequence[Self]) -> Symbols:
        window = Window(len(episodes))
        for it in episodes:
            window.look(it._state, it._x, it._y, it.view.sight, it._actors, it._objects, it._counts)
        return window.symbols()

    def portrait(self) -> Portrait:
        return TILE // 2, TILE // 2, ("hero", "", False), self._key_names

    def restarted(self) -> Self:
        return type(self)(self.level, self.ids, self.controls)

    def copy(self) -> Self:
        twin = super().copy()
        twin._follow(self._walk.copy())
        return twin

    def _is_a_fall(self, move: Move) -> bool:
        """A chasm stops the walker, since one beside the stairs could end an episode on its first step."""
        if not self._has_chasm or move not in STEPS:
            return False
        state = self._state
        at = state.step_from(self._y * state.width + self._x, STEPS[move])
        return at is not None and state.barriers[at] == _CHASM

    def _take_stock(self) -> None:
        """Work out afresh what seldom changes: where the entities are, and what the walker carries."""
        state, carried = self._state, self._walk.inventory
        actors, objects = np.zeros((2, len(state.cells)), ENTITY)
        for entity in DungeonScenery.stacked(state.entities()):
            at = entity.y * state.width + entity.x
            if name := _appearance(entity, state.tile(at)):
                layer = actors if entity.category in ("monster", "npc") else objects
                layer[at] = self.ids.get(name, UNKNOWN)
        self._actors, self._objects = actors.tobytes(), objects.tobytes()
        self._keys = state.keys.total()
        self._key_names = sorted(+state.keys)
        counts = [0, 0, self.level.depth, *[carried.get(kind, 0) for kind in COUNTED]]
        self._counts = np.array([min(count, MOST) for count in counts], NUMBER).tobytes()

    def _search(self) -> Sequence[int]:
        if not self.steps:
            return bytes(DUNGEON.prove(self.level).inputs)
        state = self._state
        carried = Counter(self._walk.inventory) - state.keys
        return bytes(finishing_moves(Walker(state, state.index((self._x, self._y)), carried)))


def _appearance(entity: Entity, tile: str) -> str:
    """The name of what the walker sees of an entity on this tile, if anything."""
    heap = entity.properties.get("heap")
    if heap in UNSEEN or (entity.category == "trap" and tile in ("hidden_trap", "spent_trap")):
        return ""
    return f"heap_{heap}" if heap in CONTAINERS else look_of(entity)
