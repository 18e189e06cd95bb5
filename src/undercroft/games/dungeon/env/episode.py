"""One floor of the dungeon walk, with what it pays and how to finish it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Final, Self

import numpy as np

from undercroft.envs.episode import Episode
from undercroft.envs.layout import ENTITY, MOST, NUMBER, UNKNOWN, Symbols
from undercroft.games.dungeon.draw.scenery import CONTAINERS, UNSEEN, DungeonScenery, look_of
from undercroft.games.dungeon.env.layout import COUNTED
from undercroft.games.dungeon.env.senses import look
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import DungeonWalk, WalkView
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import STEPS, Move
from undercroft.topdown.prove.prover import finishing_moves
from undercroft.topdown.walker import Walker

REWARDS: Final = FrozenDict(exit=1.0, key=0.05, unlock=0.05, loot=0.01, trap=-0.05, explore=0.0002)

_MOVES: Final = tuple(Move)
_CHASM: Final = int(Barrier.CHASM)
_REWARDED_EVENTS: Final = FrozenDict(took="loot", unlocked="unlock", trap="trap")
#: After these, the entities and the inventory are as they were.
_QUIET_EVENTS: Final = frozenset(("step", "blocked", "nothing"))


class DungeonEpisode(Episode):
    def __init__(self, level: Level, ids: Mapping[str, int]) -> None:
        super().__init__(level, ids)
        self._follow(DungeonWalk(level))
        self._x, self._y = level.entrance
        self._remembered = self.view.remembered
        self._take_stock()

    def _follow(self, walk: DungeonWalk) -> None:
        self._walk, self.view = walk, WalkView(walk)
        self._state = self.view.state

    def step(self, held: int) -> Mapping[str, int]:
        move, walk, state = _MOVES[held], self._walk, self._state
        if self._is_a_fall(move):
            return {}
        walk.step(move)
        self._x, self._y = walk.position
        earned = {}
        if state.memory != self._remembered:
            earned["explore"] = state.memory.count(1) - self._remembered.count(1)
            self._remembered = self.view.remembered
        if (event := self.view.event) not in _QUIET_EVENTS:
            keys = self._keys
            self._take_stock()
            if self._keys > keys:
                earned["key"] = self._keys - keys
            elif event in _REWARDED_EVENTS:
                earned[_REWARDED_EVENTS[event]] = 1
        if walk.phase == "won":
            self.over = self.won = True
            earned["exit"] = 1
        return earned

    def observe(self) -> Symbols:
        x, y = self._x, self._y
        symbols = look(self._state, x, y, self.view.visible, self._remembered, self._actors, self._objects)
        symbols["player"] = player = self._player.copy()
        player[0], player[1] = x, y
        return symbols

    def copy(self) -> Self:
        twin = copy(self)
        twin._follow(self._walk.copy())
        return twin

    def _is_a_fall(self, move: Move) -> bool:
        """A chasm stops the walker, since one beside the stairs could end an episode on its first step."""
        if move not in STEPS:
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
        counts = [0, 0, self.level.depth, *[carried.get(kind, 0) for kind in COUNTED]]
        self._player = np.array([min(count, MOST) for count in counts], NUMBER)

    def _search(self) -> Sequence[int]:
        if not self.steps:
            return bytes(DUNGEON.prove(self.level).inputs)
        state = self._state
        carried = Counter(self._walk.inventory) - state.keys
        return bytes(finishing_moves(Walker(state, state.index((self._x, self._y)), carried)))

    def _finishes(self, inputs: Sequence[int]) -> bool:
        walk = self._walk.copy()
        for held in inputs:
            walk.step(_MOVES[held])
        return walk.phase == "won"


def _appearance(entity: Entity, tile: str) -> str:
    """The name of what the walker sees of an entity on this tile, if anything."""
    heap = entity.properties.get("heap")
    if heap in UNSEEN or (entity.category == "trap" and tile in ("hidden_trap", "spent_trap")):
        return ""
    return f"heap_{heap}" if heap in CONTAINERS else look_of(entity)
