"""The fight with Olmec, who dies only when he has slammed his own way down to the lava.

Digging straight down would leave the player nowhere to dodge to, and no way out. So the guide marks out a pit
with steps on the side of the door, and counts each of its cells that is broken as progress.
"""

from collections.abc import Hashable
from itertools import pairwise
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.live.guide import CaveGuide, LevelGame, field_of, route_of
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE
from undercroft.platformer.buttons import JUMP, LEFT, RIGHT
from undercroft.platformer.flags import DEADLY, PUSHABLE, SOLID
from undercroft.platformer.motion import STANDING
from undercroft.platformer.prove.live.guide import PARTS, Move
from undercroft.platformer.terrain import Terrain

#: In cells. It is one more than his own width, so that he need not land exactly.
PIT_FLOOR: Final = 5
#: What a cell of the pit that is still to be broken adds to the distance.
CELL_COST: Final = 8
#: In rows: the highest step that he can climb. Each row more counts as this many cells.
HIGHEST_STEP, WALL_COST = 2, 6
#: In steps: the longest that the player waits for one slam.
LONGEST_BAIT: Final = 200


def boss_of(world: World) -> Thing | None:
    """Olmec, unless he is dead or dying."""
    for thing in world.all_of("olmec"):
        if thing.mode != "sink":
            return thing
    return None


class Fight(LevelGame):
    """It is won once Olmec is in the lava and the player stands where he has a way out."""

    def step(self, buttons: int) -> str:
        status, world = super().step(buttons), self.world
        body = world.player.body
        on_rock = body.mode == STANDING and world.terrain.at(body.x // TILE, body.y // TILE + 1) & SOLID
        if status == "playing" and on_rock and boss_of(world) is None:
            return "won" if route_of(world) else "dead"
        return status


class FightGuide(CaveGuide):
    def __init__(self, game: Fight, rng: Rng) -> None:
        super().__init__(game, field_of(game.world, routed=False))
        world = game.world
        #: The side of the pit that has the steps.
        self.way = -1 if world.level.exit and 2 * world.level.exit[0] < world.level.width else 1
        self.pit = _choose_pit(world, self.way, rng)
        self._work: dict[bytes, tuple[int, int]] = {}

    def work(self) -> tuple[int, int]:
        """About how many cells are left to break, and the pixel column at which Olmec should slam next."""
        terrain = self.game.world.terrain
        cells = bytes(terrain.cells)
        if cells not in self._work:
            left = [(x, y) for x, y in self.pit if terrain.at(x, y) & SOLID]
            column = left[0][0] + self.way if left else self.pit[0][0]
            cost = len(left) + WALL_COST * self._excess_height(terrain)
            self._work[cells] = cost, column * TILE + (TILE if self.way > 0 else 0)
        return self._work[cells]

    def _excess_height(self, terrain: Terrain) -> int:
        """By how many rows in all the steps out of the pit are too high to climb."""
        (wall, top), bottom = self.pit[0], self.pit[-1][1]
        columns = range(wall + 2 * self.way, terrain.width - 1 if self.way > 0 else 0, self.way)
        floors = [
            next((y for y in range(top, bottom + 1) if terrain.at(x, y) & SOLID), None) for x in columns
        ]
        steps = pairwise(floor for floor in floors if floor is not None)
        return sum(max(0, lower - higher - HIGHEST_STEP) for lower, higher in steps)

    def distance(self) -> int:
        boss = boss_of(self.game.world)
        left, spot = self.work()
        if boss is None:
            return CELL_COST * left
        return (
            CELL_COST * (left + 1) + abs(boss.x - spot) // TILE + abs(self.game.world.player.x - spot) // 32
        )

    def place(self) -> Hashable:
        boss = boss_of(self.game.world)
        return (self.cell(), self.work(), boss.x // TILE, boss.y // TILE, boss.mode) if boss else self.cell()

    def move(self, rng: Rng, tries: int) -> Move:
        if not self.is_resting() or rng.chance(min(tries, 6), 12):
            return super().move(rng, tries + 1)
        return self._bait(rng)

    def _aim(self, rng: Rng, tries: int) -> int:
        return self.x + rng.between(-6 * PARTS, 6 * PARTS)

    def _bait(self, rng: Rng) -> Move:
        """Keep clear of him until he hops, draw him over the spot, and get out from under him."""
        spot = self.work()[1] + rng.between(-40, 40)
        side, margin = rng.pick((-1, 1)), rng.between(44, 60)
        slammed, buttons, last_x = False, 0, -1
        for _ in range(LONGEST_BAIT):
            boss, x = boss_of(self.game.world), self.game.world.player.x
            if boss is None or (slammed and boss.mode == ""):
                break
            if boss.mode in ("hang", "slam"):
                aim, slammed = boss.x + side * margin, True
            elif boss.mode == "jump" or (spot - boss.x) * (x - boss.x) > 0 < abs(spot - boss.x) - margin:
                aim = spot
            else:
                aim = x
            way = RIGHT if aim > x + 6 else LEFT if aim < x - 6 else 0
            blocked = way and buttons & way and x == last_x
            jumping = buttons & JUMP if not self.is_resting() else blocked and not buttons & JUMP
            buttons, last_x = way | self.gait | (JUMP if jumping else 0), x
            yield buttons
        yield from self._settle(self.gait)


def _choose_pit(world: World, way: int, rng: Rng) -> list[tuple[int, int]]:
    """Its cells, row by row from the top, each row from the sheer side to the steps."""
    boss, terrain = boss_of(world), world.terrain
    assert boss is not None
    rows = []
    for row in range(boss.bottom // TILE, terrain.height):
        if terrain.at(boss.x // TILE, row) & DEADLY:
            break
        rows.append(row)
    while rows and not any(terrain.at(x, rows[-1]) & SOLID for x in range(1, terrain.width - 1)):
        rows.pop()

    def pit(wall: int) -> list[tuple[int, int]]:
        return [(wall + way * step, row) for row in rows for step in range(PIT_FLOOR + rows[-1] - row)]

    def drawbacks(cells: list[tuple[int, int]]) -> int:
        """A block that comes loose cannot be broken, and he would sit on it."""
        return sum(terrain.at(x, y) & PUSHABLE != 0 or not 1 < x < terrain.width - 3 for x, y in cells)

    return min((pit(boss.x // TILE + way * rng.between(-14, 4)) for _ in range(6)), key=drawbacks)
