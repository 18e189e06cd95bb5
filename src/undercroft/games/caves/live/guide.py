"""One level of the caves as the live search plays it, and what the caves add to its guide."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.live.pad import Pad
from undercroft.games.caves.play.actions import BOMB, ROPE
from undercroft.games.caves.play.items.bombs import BLAST_STEPS, FUSE
from undercroft.games.caves.play.step import play_step
from undercroft.games.caves.play.world import World
from undercroft.model.hero import Hero
from undercroft.model.parts import TILE, Point
from undercroft.platformer.buttons import ATTACK, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.flags import EXIT, GOAL
from undercroft.platformer.ground import cells_marked, lay_exits
from undercroft.platformer.motion import AIRBORNE, FLIPPING, UNIT
from undercroft.platformer.physics import physics_of
from undercroft.platformer.prove.live.field import DistanceField, Jump, jump_of
from undercroft.platformer.prove.live.guide import PARTS, Controls, Guide, Move, air_moves_of
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.prover import finish_from
from undercroft.platformer.terrain import Terrain

SCALE: Final = PARTS // TILE
USUAL_CONTROLS: Final = Controls(beat=3, airtime=17, gait=RUN, extras=(ATTACK,))
USUAL_JUMP: Final = Jump(rise=2, across=5, safe_fall=8)
#: Steps of the body that the terrain's search may spend on pushing blocks.
PUSHING_STEPS: Final = 100_000
#: In steps: the longest that he waits at a door.
LONGEST_WAIT: Final = 700


class LevelGame:
    """A `Game` that is won at a door. With `unharmed`, it is lost with the first heart.

    With a `pad`, one of its steps is one of the pad's holds.
    """

    def __init__(self, world: World, unharmed: bool = True, pad: Pad | None = None) -> None:
        self.world, self.unharmed, self.pad = world.copy(), unharmed, pad
        self.hold = 1 if pad is None else pad.hold

    @property
    def position(self) -> tuple[float, float]:
        return self.world.player.x / TILE, self.world.player.y / TILE

    def step(self, buttons: int) -> str:
        world = self.world
        if self.pad is not None:
            buttons = self.pad[buttons]
        for _ in range(self.hold):
            play_step(world, buttons)
            if world.player.killed_by or (self.unharmed and is_hurt(world)):
                return "dead"
            if world.ledger.door:
                return "won"
        return "playing"

    def save(self) -> World:
        return self.world.copy()

    def restore(self, saved: World) -> None:
        self.world = saved.copy()


def is_hurt(world: World) -> bool:
    """Whether the last step cost a heart. Counting them would miss one lost as another was gained."""
    for name, _, _, _ in world.events:  # noqa: SIM110 - a generator would cost more than the loop
        if name == "hurt":
            return True
    return False


class CaveGuide(Guide):
    """With `tools`, it also tries bombs and ropes. Each one spent makes him seem `tool_cost` farther off."""

    game: LevelGame

    def __init__(
        self, game: LevelGame, field: DistanceField, tools: bool = False, tool_cost: int = 0
    ) -> None:
        usual, hold = _controls_of(game.world.level.rules.hero), game.hold
        held = usual._replace(beat=max(1, usual.beat // hold), airtime=max(2, usual.airtime // hold))
        super().__init__(game, field, held)
        self.tools, self.tool_cost = tools, tool_cost
        self._carried_at_first = self._carried()
        self.resting = True

    def look(self) -> None:
        body = self.game.world.player.body
        self.x, self.y, self.speed = body.x * SCALE, body.y * SCALE, body.x * SCALE - self.x
        self.resting = (body.mode not in (AIRBORNE, FLIPPING) or body.swimming) and not body.stun

    def is_resting(self) -> bool:
        return self.resting

    def move(self, rng: Rng, tries: int) -> Move:
        if self.resting and not self.field.distance[self.cell()] and tries % 2 == 0:
            return self._leave()
        if self.tools and self.resting and tries > 8 and rng.one_in(4):
            return self._bomb(rng) if rng.one_in(2) else self._rope(rng)
        return super().move(rng, tries)

    def distance(self) -> int:
        spent = max(0, self._carried_at_first - self._carried()) if self.tool_cost else 0
        return super().distance() + self.tool_cost * spent

    def place(self) -> Hashable:
        return self.cell(), self._carried() if self.tools else 0

    def _carried(self) -> int:
        return self.game.world.progress.count_tools()

    def _bomb(self, rng: Rng) -> Move:
        """Drop or throw one, and keep away until it has gone off."""
        way = rng.pick((LEFT, RIGHT))
        stance = rng.pick((DOWN, DOWN, 0, UP))
        yield from (way, stance, stance | BOMB)
        yield from self._hold(way ^ (LEFT | RIGHT) | self.gait | rng.pick((0, JUMP)), rng.between(6, 24))
        yield from self._hold(0, FUSE + BLAST_STEPS)

    def _rope(self, rng: Rng) -> Move:
        """Throw one and climb it, or let one down."""
        if rng.one_in(3):
            yield from (rng.pick((LEFT, RIGHT)), DOWN, DOWN | ROPE)
            yield from self._hold(0, 16)
        else:
            yield from self._hold(ROPE, 30)
            yield from self._hold(UP, rng.between(20, 140))

    def _leave(self) -> Move:
        """Stand at the door until it opens, as the last one does only when Olmec has sunk."""
        for _ in range(LONGEST_WAIT):
            if self.field.distance[self.cell()]:
                return
            yield UP | self.gait


def _controls_of(hero: Hero | None) -> Controls:
    if hero is None:
        return USUAL_CONTROLS
    physics = physics_of(hero)
    airtime = max(2, 2 * (physics.apex - physics.jump))
    beat = max(1, min(TILE * UNIT // physics.speed, airtime // 4))
    return Controls(beat, airtime, 0, air_moves_of(hero), USUAL_CONTROLS.extras)


def field_of(world: World, route: Sequence[Point] = ()) -> DistanceField:
    """The way to the doors. It follows the route, if there is one."""
    terrain, hero = _with_exit(world), world.level.rules.hero
    return DistanceField(
        terrain, route[-1:] or goals_of(terrain), route, jump_of(hero) if hero else USUAL_JUMP
    )


def goals_of(terrain: Terrain) -> list[Point]:
    return [cell for flag in (EXIT, GOAL) for cell in cells_marked(cells_with(terrain, flag), terrain.width)]


def route_of(world: World) -> list[Point]:
    """The cells of a way out from where he is, if nothing were alive."""
    terrain, body = _with_exit(world), world.player.body.copy()
    cells = []
    for buttons in finish_from(terrain, body, PUSHING_STEPS):
        body.step(terrain, buttons)
        cells.append((body.x // TILE, body.y // TILE))
    return [cell for cell, _ in groupby(cells)]


def _with_exit(world: World) -> Terrain:
    """A copy of the terrain in which the door that waits for the boss's death is open."""
    terrain = world.terrain.copy()
    lay_exits(terrain, [(door.x // TILE, door.y // TILE) for door in world.all_of("final_door")])
    return terrain
