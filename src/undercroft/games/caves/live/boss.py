"""The fight with Olmec, who dies only when he has slammed his own way down to the lava.

Digging straight down would leave the player nowhere to dodge to, and no way out. So the guide marks out a pit
with steps on the side of the door, and counts each of its cells that is broken as progress.
"""

from collections.abc import Hashable
from itertools import pairwise
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.live.guide import CaveGuide, LevelGame, field_of, route_of
from undercroft.games.caves.live.pad import Pad
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE, Point
from undercroft.platformer.buttons import ATTACK, JUMP, LEFT, RIGHT
from undercroft.platformer.flags import DEADLY, PUSHABLE, SOLID
from undercroft.platformer.motion import STANDING
from undercroft.platformer.prove.live.guide import PARTS, Move
from undercroft.platformer.terrain import Terrain

#: In cells. It is one more than his own width, so that he need not land exactly.
PIT_FLOOR: Final = 5
#: What a cell of the pit that is still to be broken adds to the distance.
CELL_COST: Final = 4
#: In rows: the highest step that he can climb. Each row more counts as this many cells.
HIGHEST_STEP, WALL_COST = 2, 6
#: A monster within this many pixels counts as this many cells.
NEAR, MONSTER_COST = 400, 1
#: In steps: the longest that the player waits for one slam.
LONGEST_BAIT: Final = 200


def boss_of(world: World) -> Thing | None:
    """Olmec, unless he is dead or dying."""
    for thing in world.all_of("olmec"):
        if thing.mode != "sink":
            return thing
    return None


class Fight(LevelGame):
    """It is won once Olmec is in the lava and the player stands where he has a way out.

    With `tools`, a rope will do for one.
    """

    def __init__(self, world: World, unharmed: bool, tools: bool, pad: Pad | None = None) -> None:
        super().__init__(world, unharmed, pad)
        self.tools = tools

    def step(self, buttons: int) -> str:
        status, world = super().step(buttons), self.world
        body = world.player.body
        on_rock = body.mode == STANDING and world.terrain.at(body.x // TILE, body.y // TILE + 1) & SOLID
        if status == "playing" and on_rock and boss_of(world) is None:
            return "won" if (self.tools and world.progress.ropes) or route_of(world) else "dead"
        return status


class FightGuide(CaveGuide):
    def __init__(self, game: Fight, rng: Rng) -> None:
        super().__init__(game, field_of(game.world))
        world = game.world
        #: The side of the pit that has the steps.
        self.way = -1 if world.level.exit and 2 * world.level.exit[0] < world.level.width else 1
        self.pit = _choose_pit(world, self.way, rng)
        self._work: dict[bytes, tuple[int, list[Point]]] = {}

    def work(self) -> tuple[int, list[Point]]:
        """About how many cells are left to break, and those of the pit that are."""
        terrain = self.game.world.terrain
        cells = bytes(terrain.cells)
        if cells not in self._work:
            left = [(x, y) for x, y in self.pit if terrain.at(x, y) & SOLID]
            self._work[cells] = len(left) + WALL_COST * self._excess_height(terrain), left
        return self._work[cells]

    def spot(self, boss: Thing) -> int:
        """The pixel column of his next slam: the nearest in the highest row that he can still hop on to."""
        left = [(x, y) for x, y in self.work()[1] if y >= boss.bottom // TILE - 1] or self.pit[-1:]
        row = [x for x, y in self.pit if y == left[0][1]]
        # He is four cells wide, and should not overlap the ends of the row.
        least, most = (min(row) + 2) * TILE, (max(row) - 1) * TILE
        spots = (max(least, min(x * TILE + TILE // 2, most)) for x, y in left if y == left[0][1])
        return min(spots, key=lambda spot: abs(spot - boss.x))

    def _excess_height(self, terrain: Terrain) -> int:
        """By how many rows in all the steps out of the pit are too high to climb."""
        (wall, top), bottom = self.pit[0], self.pit[-1][1]
        columns = range(wall + 2 * self.way, terrain.width - 1 if self.way > 0 else 0, self.way)
        floors = [
            next((y for y in range(top, bottom + 1) if terrain.at(x, y) & SOLID), None) for x in columns
        ]
        steps = pairwise(floor for floor in floors if floor is not None)
        return sum(max(0, lower - higher - HIGHEST_STEP) for lower, higher in steps)

    def _monsters(self, across: int, down: int) -> list[Thing]:
        """Those within so many pixels of the player. Slams bring more, and they pile up in the pit."""
        world = self.game.world
        x, y = world.player.x, world.player.y
        near = world.within(x - across, y - down, x + across, y + down, CREATURE)
        return [thing for thing in near if thing.health > 0 and thing.box is None]

    def distance(self) -> int:
        boss, left = boss_of(self.game.world), self.work()[0]
        if boss is None:
            return CELL_COST * left
        spot, x = self.spot(boss), self.game.world.player.x
        left += MONSTER_COST * len(self._monsters(NEAR, NEAR))
        return CELL_COST * (left + 1) + abs(boss.x - spot) // TILE + abs(x - spot) // (2 * TILE)

    def place(self) -> Hashable:
        boss = boss_of(self.game.world)
        x = self.game.world.player.x
        return (
            self.work()[0],
            len(self._monsters(NEAR, NEAR)),
            boss and (boss.x // TILE, boss.y // TILE, min(3, abs(x - boss.x) // 32), x < boss.x),
        )

    def is_worth_saving(self) -> bool:
        """Only between his hops. With fewer places, the search goes back on a bad slam sooner."""
        boss = boss_of(self.game.world)
        return self.is_resting() and (boss is None or boss.mode in ("", "sleep"))

    def move(self, rng: Rng, tries: int) -> Move:
        if rng.chance(min(tries, 6), 12):
            yield from super().move(rng, tries + 1)
        yield from self._bait(rng)

    def _aim(self, rng: Rng, tries: int) -> int:
        return self.x + rng.between(-6 * PARTS, 6 * PARTS)

    def _bait(self, rng: Rng) -> Move:
        """Keep clear of him until he hops, draw him over the spot, and get out from under him."""
        boss = boss_of(self.game.world)
        spot = (self.spot(boss) if boss else self.game.world.player.x) + rng.between(-40, 40)
        side, margin = rng.pick((-1, 1)), rng.between(44, 60)
        whip_at = rng.between(16, 44)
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
                aim = boss.x if abs(boss.x - x) > 6 * TILE else x
            way = RIGHT if aim > x + 6 else LEFT if aim < x - 6 else 0
            blocked = way and buttons & way and x == last_x
            jumping = buttons & JUMP if not self.is_resting() else blocked and not buttons & JUMP
            threats = self._monsters(whip_at, TILE) if not self.game.world.player.swing else []
            if threats and boss.mode not in ("hang", "slam") and not buttons & ATTACK:
                way = ATTACK | (RIGHT if threats[0].x > x else LEFT)
            buttons, last_x = way | self.gait | (JUMP if jumping else 0), x
            yield buttons
        yield from self._settle(self.gait)


def _choose_pit(world: World, way: int, rng: Rng) -> list[Point]:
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

    def pit(wall: int) -> list[Point]:
        return [(wall + way * step, row) for row in rows for step in range(PIT_FLOOR + (rows[-1] - row))]

    def drawbacks(cells: list[Point]) -> int:
        """A block that comes loose cannot be broken, and he would sit on it."""
        return sum(terrain.at(x, y) & PUSHABLE != 0 or not 1 < x < terrain.width - 3 for x, y in cells)

    return min((pit(boss.x // TILE + way * rng.between(-14, 4)) for _ in range(6)), key=drawbacks)
