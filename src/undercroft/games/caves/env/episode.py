"""One level of the cave game, with what it pays and how to finish it."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Final, Self

from undercroft.envs.episode import Episode
from undercroft.envs.layout import Symbols
from undercroft.games.caves.env.senses import look
from undercroft.games.caves.play.game import CaveGame, world_of
from undercroft.games.caves.style import CAVES
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.platformer.events import EXITED
from undercroft.platformer.motion import AIRBORNE
from undercroft.platformer.prove.prover import finish_from

REWARDS: Final = FrozenDict(exit=1.0, death=-1.0, heart=-0.1, descent=0.01, money=0.00001)
#: Steps of the body that the expert may try with pushed blocks, once the plain ways have failed.
REARRANGE_STEPS: Final = 100_000
LONGEST_WAIT: Final = 300
_WAYS: Final = {"right": (1, 0), "up": (0, -1)}


class CaveEpisode(Episode):
    def __init__(self, level: Level, ids: Mapping[str, int], peaceful: bool) -> None:
        super().__init__(level, ids)
        self.game = CaveGame(level, peaceful)
        #: The way that pays as "descent", which is the way that the level runs.
        self._across, self._down = _WAYS.get(str(level.options.get("direction")), (0, 1))
        self._deepest = self._advance()

    def _advance(self) -> int:
        player = self.game.player
        return self._across * (player.x // TILE) + self._down * (player.y // TILE)

    def step(self, held: int) -> Mapping[str, int]:
        game, world = self.game, world_of(self.game)
        has, ledger = world.progress, world.ledger
        hearts, money = has.hearts, ledger.money
        game.step(held)
        if game.phase == "dead":
            self.over = True
            return {"death": 1}
        earned = {}
        if game.phase != "playing":
            self.over = self.won = True
            earned["exit"] = 1
        if has.hearts < hearts:
            earned["heart"] = hearts - has.hearts
        if ledger.money > money:
            earned["money"] = ledger.money - money
        if (row := self._advance()) > self._deepest:
            earned["descent"] = row - self._deepest
            self._deepest = row
        return earned

    def observe(self) -> Symbols:
        return look(world_of(self.game), self.ids)

    def copy(self) -> Self:
        twin = copy(self)
        twin.game = self.game.copy()
        return twin

    def _search(self) -> Sequence[int]:
        if not self.steps:
            return tuple(map(int, CAVES.prove(self.level).inputs))
        world = world_of(self.game)
        terrain, body = world.terrain.copy(), world.player.body.copy()
        if inputs := finish_from(terrain, body, REARRANGE_STEPS):
            return inputs
        # He may be stunned, or in a fall that will hurt: let that pass, and search from where he ends up.
        for waited in range(1, LONGEST_WAIT):
            body.step(terrain, 0)
            if body.harm >= world.progress.hearts:
                break
            if not body.stun and (body.mode != AIRBORNE or body.swimming):
                inputs = finish_from(terrain, body, REARRANGE_STEPS)
                return (0,) * waited + inputs if inputs else ()
        return ()

    def _finishes(self, inputs: Sequence[int]) -> bool:
        world = world_of(self.game)
        terrain, body = world.terrain.copy(), world.player.body.copy()
        harm = 0
        for held in inputs:
            body.step(terrain, held)
            harm += body.harm
        return harm < world.progress.hearts and bool(body.events & EXITED)
