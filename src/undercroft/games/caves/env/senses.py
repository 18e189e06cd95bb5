"""A symbolic observation of a cave: the cells round the player, and his own state."""

from collections.abc import Mapping
from typing import Any

from numpy import ndarray

from undercroft.envs.layout import BYTE, ENTITY, IN_VIEW, MOST, NUMBER, SIGNED_BYTE, UNKNOWN, Symbols
from undercroft.games.caves.env.layout import COLUMNS, EQUIPMENT, FASTEST, MOTION, PLAYER, ROWS
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.light import lights
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ITEM, PIXEL
from undercroft.games.caves.play.world import World
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP
from undercroft.platformer.flags import STICKY
from undercroft.platformer.motion import RUN_SPEED
from undercroft.platformer.terrain import Terrain

CELLS = ROWS * COLUMNS
CHANNELS = len(MOTION)
AIR, BEDROCK = CAVE_TILES.id("air"), CAVE_TILES.id("bedrock")
#: An item that moves faster than this is a missile.
THROWN = 2 * PIXEL

# A cell shows one object and one actor: those of the highest rank. Actors have the ranks from TRAP up.
BODY, PASSAGE, TRAP, MISSILE = 3, 6, 7, 10
_RANKS_OF_CATEGORIES = {
    "prop": 1,
    "light": 2,
    "container": 4,
    "item": 4,
    "treasure": 5,
    "trap": TRAP,
    "npc": 8,
    "monster": 9,
}
_PASSAGES = ("rope_piece", "hidden_door", "moai_door", "gold_door", "final_door")
_MISSILES = (
    *("bomb", "explosion", "bullet", "fly", "ufo_shot", "psychic_wave", "sceptre_wave"),
    *("web_ball", "magma", "magma_blob", "orb"),
)
#: By species. Those that cannot be seen have none.
RANKS = {
    **{name: _RANKS_OF_CATEGORIES[species.category] for name, species in SPECIES.items() if species.visible},
    **dict.fromkeys(_PASSAGES, PASSAGE),
    **dict.fromkeys(_MISSILES, MISSILE),
}

ALL_IN_VIEW = bytes([IN_VIEW]) * CELLS
PLAYER_BYTES = 4 * len(PLAYER)
FIRST_WORN = len(PLAYER) - len(EQUIPMENT)


def look(worlds: list[World], ids: Mapping[str, int]) -> Symbols:
    """What each player can see and feel. In the dark, he sees only the cells that a light reaches."""
    count = len(worlds)
    window, shape = _Window(count, ids), (count, ROWS, COLUMNS)
    for slot in range(count):
        world = worlds[slot]
        body = world.player.body
        window.move(slot, (body.x >> 4) - COLUMNS // 2, (body.y >> 4) - ROWS // 2)
        if world.dark:
            window.light_only(lights(world))
        window.add_terrain(world.terrain)
        window.add_things(world)
        window.feel(world, body)
    return {
        "actors": ndarray(shape, ENTITY, window.actors),
        "motion": ndarray((count, ROWS, COLUMNS, CHANNELS), SIGNED_BYTE, window.motion),
        "objects": ndarray(shape, ENTITY, window.objects),
        "player": ndarray((count, PLAYER_BYTES // 4), NUMBER, window.player),
        "sight": ndarray(shape, BYTE, window.sight),
        "tiles": ndarray(shape, BYTE, window.tiles),
    }


class _Window:
    """The layers of a batch of observations, as they are filled one after another."""

    def __init__(self, count: int, ids: Mapping[str, int]) -> None:
        self.ids = ids
        self.sight = bytearray(ALL_IN_VIEW * count)
        self.tiles = bytearray(CELLS * count)
        self.actors = bytearray(2 * CELLS * count)
        self.objects = bytearray(2 * CELLS * count)
        self.motion = bytearray(CHANNELS * CELLS * count)
        self.player = bytearray(PLAYER_BYTES * count)
        #: For each cell, that of its object and that of its actor.
        self.ranks = bytearray(2 * CELLS * count)

    def move(self, slot: int, left: int, top: int) -> None:
        """Go on to an observation whose first column and row are these."""
        self.first = slot * CELLS
        self.written = slot * PLAYER_BYTES
        self.left = left
        self.top = top
        self.carried = 0

    def light_only(self, circles: list[Any]) -> None:
        self.sight[self.first : self.first + CELLS] = bytes(CELLS)
        for x, y, radius in circles:
            reach = int(radius)
            for row in range((y - reach) >> 4, ((y + reach) >> 4) + 1):
                for column in range((x - reach) >> 4, ((x + reach) >> 4) + 1):
                    across, down = column * 16 + 8 - x, row * 16 + 8 - y
                    cell = self.index(column, row)
                    if cell >= 0 and across * across + down * down <= reach * reach:
                        self.sight[cell] = IN_VIEW

    def index(self, column: int, row: int) -> int:
        """The place of a level's cell in the layers, or -1."""
        column -= self.left
        row -= self.top
        return self.first + row * COLUMNS + column if 0 <= column < COLUMNS and 0 <= row < ROWS else -1

    def add_terrain(self, terrain: Terrain) -> None:
        tiles, sight, cells, flags = self.tiles, self.sight, terrain.cells, terrain.low
        cell = self.first
        for row in range(self.top, self.top + ROWS):
            for column in range(self.left, self.left + COLUMNS):
                if sight[cell] != IN_VIEW:
                    pass
                elif row < 0 or column < 0 or column >= terrain.width:
                    tiles[cell] = BEDROCK
                elif row >= terrain.height:
                    tiles[cell] = AIR
                else:
                    tiles[cell] = cells[row * terrain.width + column]
                    if flags[row * terrain.width + column] & STICKY:
                        self.mark(cell, self.ids["web"], PASSAGE)
                cell += 1
        for box in terrain.boxes:
            cell = self.index((box.x + 8) >> 4, (box.y + 8) >> 4)
            if box.tile and cell >= 0 and sight[cell] == IN_VIEW:
                tiles[cell] = box.tile

    def add_things(self, world: World) -> None:
        left, top = self.left * 16, self.top * 16
        for thing in world.things:
            if thing.gone or not thing.overlaps(left, top, left + COLUMNS * 16, top + ROWS * 16):
                continue
            rank = _rank(thing, world)
            if rank:
                number = self.ids.get(thing.kind) or self.ids.get(thing.species.name, UNKNOWN)
                if thing.held:
                    self.carried = number
                else:
                    self.add_thing(thing, number, rank)
        if world.player.tool:
            self.carried = self.ids[world.player.tool]

    def add_thing(self, thing: Thing, number: int, rank: int) -> None:
        """A thing is in the cell of its centre. A large one is also in those that it covers half of."""
        across, down = max(thing.half_width - 8, 0), max(thing.half_height - 8, 0)
        for row in range((thing.y - down) >> 4, ((thing.y + down) >> 4) + 1):
            for column in range((thing.x - across) >> 4, ((thing.x + across) >> 4) + 1):
                cell = self.index(column, row)
                if (
                    cell >= 0
                    and self.sight[cell] == IN_VIEW
                    and self.mark(cell, number, rank)
                    and rank >= TRAP
                ):
                    at = cell * CHANNELS
                    self.motion[at] = (thing.x - column * 16 - 8) & 255
                    self.motion[at + 1] = (thing.y - row * 16 - 8) & 255
                    self.motion[at + 2] = _pixels(thing.vx) & 255
                    self.motion[at + 3] = _pixels(thing.vy) & 255
                    self.motion[at + 4] = thing.facing & 255

    def mark(self, cell: int, number: int, rank: int) -> bool:
        """Show an entity in a cell, unless one of a higher rank is there."""
        layer = self.actors if rank >= TRAP else self.objects
        slot = 2 * cell + 1 if rank >= TRAP else 2 * cell
        if self.ranks[slot] > rank:
            return False
        self.ranks[slot] = rank
        layer[2 * cell] = number & 255
        layer[2 * cell + 1] = number >> 8
        return True

    def feel(self, world: World, body: Body) -> None:
        """The entries of `PLAYER`, in its order."""
        player, has = world.player, world.progress
        compass_x = compass_y = 0
        for name in has.equipment:
            self.player[self.written + 4 * (FIRST_WORN + EQUIPMENT.index(name))] = 1
            if name == "compass" and (goal := world.level.exit) is not None:
                compass_x, compass_y = goal[0] - (body.x >> 4), goal[1] - (body.y >> 4)
        self.note(body.x, body.y, body.x & 15)
        self.note(body.y & 15, body.vx, body.vy)
        self.note(body.facing, body.mode, body.crouching)
        self.note(body.swimming, body.top_speed == RUN_SPEED, body.held & JUMP != 0)
        self.note(player.buttons != 0, min(body.fall_steps, 99), min(body.stun, 99))
        self.note(player.invincible, player.swing, has.hearts)
        self.note(has.bombs, has.ropes, has.arrows)
        self.note(min(has.money, MOST), self.carried, compass_x)
        self.note(compass_y, min(world.level.depth, MOST), min(world.steps, MOST))

    def note(self, first: int, second: int, third: int) -> None:
        """Write the next three entries of the player's vector."""
        vector, at = self.player, self.written
        for byte in range(4):
            vector[at + byte] = first >> 8 * byte & 255
            vector[at + 4 + byte] = second >> 8 * byte & 255
            vector[at + 8 + byte] = third >> 8 * byte & 255
        self.written += 12


def _rank(thing: Thing, world: World) -> int:
    """0 for what the player cannot see."""
    if world.is_concealed(thing):
        return 0
    rank: int = RANKS.get(thing.species.name, 0)
    if rank and thing.role == ITEM and (abs(thing.vx) > THROWN or abs(thing.vy) > THROWN):
        return MISSILE
    return BODY if thing.is_limp() else rank


def _pixels(speed: int) -> int:
    """To the nearest whole pixel, the same both ways."""
    size = min((abs(speed) + PIXEL // 2) // PIXEL, FASTEST)
    return size if speed > 0 else -size
