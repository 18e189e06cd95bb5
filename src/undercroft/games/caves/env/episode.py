"""One level of the cave game, with what it pays and how to finish it."""

from collections.abc import Mapping, Sequence
from typing import Final, Self

from undercroft.envs.episode import Controls, Episode, Portrait
from undercroft.games.caves.env.senses import Window
from undercroft.games.caves.live.boss import boss_of
from undercroft.games.caves.live.pad import Pad
from undercroft.games.caves.live.proofs import BOSS_STEPS, way_out
from undercroft.games.caves.play.game import CaveGame, world_of
from undercroft.games.caves.play.step import play_step
from undercroft.games.caves.play.world import World
from undercroft.games.caves.style import CAVES
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.platformer.motion import AIRBORNE
from undercroft.platformer.prove.live.search import LiveSearch
from undercroft.platformer.prove.prover import finish_from

REWARDS: Final = FrozenDict(exit=1.0, death=-1.0, heart=-0.1, descent=0.01, money=0.00001)
#: Steps of the body that the expert may try with pushed blocks, once the plain ways have failed.
REARRANGE_STEPS: Final = 100_000
LONGEST_WAIT: Final = 300
MOST_BADGES: Final = 12
#: Steps of the game that the expert may try with no heart lost, and then at any cost.
UNHARMED_STEPS, LIVE_STEPS = 40_000, 200_000
#: He is in peril if he would die of waiting this long. After a narrow escape, the expert may try this many.
PERIL_STEPS, ESCAPE_STEPS = 150, 60_000
_WAYS: Final = {"right": (1, 0), "up": (0, -1)}


class CaveEpisode(Episode):
    def __init__(self, level: Level, ids: Mapping[str, int], controls: Controls, peaceful: bool) -> None:
        super().__init__(level, ids, controls)
        self._game = CaveGame(level, peaceful)
        self._world = world_of(self._game)
        #: The way that pays as "descent", which is the way that the level runs.
        self._across, self._down = _WAYS.get(str(level.options.get("direction")), (0, 1))
        self._deepest = self._advance()
        self._hearts, self._money = self._world.progress.hearts, self._world.ledger.money
        #: Kept here, since reading the level at each step would cost a miss of the cache.
        self._depth = level.depth

    @property
    def game(self) -> CaveGame:
        """`play` steps its world directly, which spares a call to Python. Only the count of steps lags."""
        self._game.steps = self._world.steps
        return self._game

    def _advance(self) -> int:
        body = self._world.player.body
        return self._across * (body.x >> 4) + self._down * (body.y >> 4)

    def play(self, held: int, times: int, worth: Mapping[str, float]) -> float:
        world, reward = self._world, 0.0
        for _ in range(times):
            if play_step(world, held):
                self.game._end_level(held)
                self.over, self.won = True, self.game.phase != "dead"
                reward += worth["exit" if self.won else "death"]
                if not self.won:
                    break
            hearts, row = world.progress.hearts, self._advance()
            money = world.ledger.money if world.events else self._money
            lost, gained = self._hearts - hearts, money - self._money
            self._hearts, self._money = hearts, money
            if lost > 0:
                reward += worth["heart"] * lost
            if gained > 0:
                reward += worth["money"] * gained
            if row > self._deepest:
                reward += worth["descent"] * (row - self._deepest)
                self._deepest = row
            if self.over:
                break
        return reward

    def window(self, count: int) -> Window:
        return Window(count, self.ids)

    def show(self, window: Window, slot: int) -> None:
        layers = window
        layers.look(slot, self._world, self._depth)

    def portrait(self) -> Portrait:
        player = self._world.player
        body = player.body
        figure = "player", "whip" if player.swing else body.pose, body.facing < 0
        return body.x % TILE, body.y % TILE, figure, ("heart",) * min(player.progress.hearts, MOST_BADGES)

    def restarted(self) -> Self:
        return type(self)(self.level, self.ids, self.controls, self.game.peaceful)

    def copy(self) -> Self:
        twin = super().copy()
        twin._game = self.game.copy()
        twin._world = world_of(twin._game)
        return twin

    def fingerprint(self) -> str:
        return self.game.fingerprint

    def search(self) -> Sequence[int]:
        choices, hold = self.controls
        if self.game.peaceful and hold == 1:
            if not (route := self.route()):
                return ()
            if set(route) <= set(choices) and (winning := self._up_to_the_win(route)):
                return winning
        world, pad = self._world, Pad(choices, hold)
        budgets = (BOSS_STEPS, BOSS_STEPS) if boss_of(world) else (UNHARMED_STEPS, LIVE_STEPS)
        for budget, unharmed in zip(budgets, (True, False), strict=True):
            if found := way_out(LiveSearch(budget // hold), world, unharmed, pad):
                return [pad[buttons] for buttons in found]
        return self._narrow_escape(pad)

    def _narrow_escape(self, pad: Pad) -> Sequence[int]:
        """The search seldom strikes at once, and never throws in mid-air, though only that may save him."""
        if _holds_out(self._world.copy(), pad[0], PERIL_STEPS):
            return ()
        for choice in pad.choices:
            world = self._world.copy()
            if _holds_out(world, choice, pad.hold) and _holds_out(world.copy(), pad[0], PERIL_STEPS):
                found = way_out(LiveSearch(ESCAPE_STEPS // pad.hold), world, False, pad)
                return [choice, *[pad[buttons] for buttons in found]] if found else ()
        return ()

    def _up_to_the_win(self, route: Sequence[int]) -> Sequence[int]:
        """Empty if it does not win: the terrain alone tells nothing of a bomb that is about to go off."""
        world = self._world.copy()
        for count, held in enumerate(route, 1):
            if play_step(world, held):
                return () if world.player.killed_by else route[:count]
        return ()

    def route(self) -> Sequence[int]:
        """The way through the terrain, for a player who may change his buttons at every step."""
        if not self.steps:
            return tuple(map(int, CAVES.prove(self.level).inputs))
        world = self._world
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


def _holds_out(world: World, held: int, steps: int) -> bool:
    """Play on, and say whether the level has not ended."""
    for _ in range(steps):  # noqa: SIM110 - compiled code has no generator expressions
        if play_step(world, held):
            return False
    return True
