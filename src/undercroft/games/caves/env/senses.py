# cython: cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
"""A symbolic observation of a cave: the cells round the player, and his own state."""

from array import array
from collections.abc import Mapping

from numpy import ndarray

from undercroft.envs.layout import BYTE, ENTITY, IN_VIEW, MOST, NUMBER, SIGNED_BYTE, UNKNOWN, UNSEEN, Symbols
from undercroft.games.caves.env.layout import COLUMNS, EQUIPMENT, FASTEST, MOTION, PLAYER, ROWS
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.light import Circle, lights
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, ITEM, MOST_RESTING, PIXEL
from undercroft.games.caves.play.world import World
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP
from undercroft.platformer.flags import GOAL, SOLID, STICKY
from undercroft.platformer.motion import RUN_SPEED
from undercroft.platformer.terrain import Terrain

CELLS = ROWS * COLUMNS
CHANNELS = len(MOTION)
AIR, BEDROCK, EXIT = CAVE_TILES.id("air"), CAVE_TILES.id("bedrock"), CAVE_TILES.id("exit")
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

#: The notes of resting things that only equipment can show, of new ones, and of those to look at each time.
CONCEALED, UNNOTED, INTRICATE = -2, -1, 0

ALL_IN_VIEW, ALL_BEDROCK = bytearray([IN_VIEW]) * CELLS, bytearray([BEDROCK]) * CELLS
NO_IDS = array("i", [0]) * (2 * CELLS)
PLAYER_BYTES = 4 * len(PLAYER)
FIRST_WORN = len(PLAYER) - len(EQUIPMENT)


class Window:
    """The layers of a batch of observations, each of which is filled once.

    Compiled, it reads and writes through bare pointers, and its loops along a row become vector instructions.
    """

    def __init__(self, count: int, ids: Mapping[str, int]) -> None:
        self.count, self.ids, self.web = count, ids, ids["web"]
        sight, tiles = ALL_IN_VIEW * count, ALL_BEDROCK * count
        actors, objects = bytearray(2 * CELLS * count), bytearray(2 * CELLS * count)
        motion, player = bytearray(CHANNELS * CELLS * count), bytearray(PLAYER_BYTES * count)
        ranks, rows = bytearray(2 * CELLS), bytearray(MOST_RESTING)
        #: What the pointers point into.
        self.buffers = actors, motion, objects, player, sight, tiles, ranks, rows
        self.sight, self.tiles, self.actors, self.objects = sight, tiles, actors, objects
        self.motion, self.player = motion, player
        #: For each cell of the present observation, the ranks and ids of its object and its actor.
        self.ranks, self.thing_ids = ranks, NO_IDS[:]
        #: Room for some rows of the table of resting things.
        self.rows = rows

    def look(self, slot: int, world: World, depth: int) -> None:
        """What the player can see and feel. In the dark, he sees only the cells that a light reaches."""
        if not 0 <= slot < self.count:
            raise IndexError("the window has no such row")
        body = world.player.body
        self.move(slot, (body.x >> 4) - COLUMNS // 2, (body.y >> 4) - ROWS // 2)
        self.dark = world.dark
        if self.dark:
            self.light_only(lights(world))
        self.add_terrain(world.terrain)
        if self.dark:
            self.hide_unlit_tiles()
        self.add_things(world)
        if world.player.tool:
            self.carried = self.ids[world.player.tool]
        self.feel(world, body, depth)

    def symbols(self) -> Symbols:
        actors, motion, objects, player, sight, tiles, _, _ = self.buffers
        shape = self.count, ROWS, COLUMNS
        return {
            "actors": ndarray(shape, ENTITY, actors),
            "motion": ndarray((self.count, ROWS, COLUMNS, CHANNELS), SIGNED_BYTE, motion),
            "objects": ndarray(shape, ENTITY, objects),
            "player": ndarray((self.count, PLAYER_BYTES // 4), NUMBER, player),
            "sight": ndarray(shape, BYTE, sight),
            "tiles": ndarray(shape, BYTE, tiles),
        }

    def move(self, slot: int, left: int, top: int) -> None:
        """Go on to an observation whose first column and row are these."""
        self.first = slot * CELLS
        self.written = slot * PLAYER_BYTES
        self.left = left
        self.top = top
        self.carried = 0
        ranks = self.ranks
        for at in range(2 * CELLS):
            ranks[at] = 0

    def light_only(self, circles: list[Circle]) -> None:
        sight, left, top = self.sight, self.left, self.top
        for cell in range(self.first, self.first + CELLS):
            sight[cell] = UNSEEN
        for circle in circles:
            x, y, reach = circle[0], circle[1], int(circle[2])
            first, end = max((x - reach) >> 4, left), min(((x + reach) >> 4) + 1, left + COLUMNS)
            for row in range(max((y - reach) >> 4, top), min(((y + reach) >> 4) + 1, top + ROWS)):
                down, cell = row * 16 + 8 - y, self.first + (row - top) * COLUMNS - left
                for column in range(first, end):
                    across = column * 16 + 8 - x
                    if across * across + down * down <= reach * reach:
                        sight[cell + column] = IN_VIEW

    def index(self, column: int, row: int) -> int:
        """The place of a level's cell in the layers, or -1."""
        column -= self.left
        row -= self.top
        return self.first + row * COLUMNS + column if 0 <= column < COLUMNS and 0 <= row < ROWS else -1

    def is_seen(self, cell: int) -> bool:
        return cell >= 0 and (not self.dark or self.sight[cell] != UNSEEN)

    def add_terrain(self, terrain: Terrain) -> None:
        """The level has bedrock above and beside it, and air below."""
        tiles, cells, width = self.tiles, terrain.cells, terrain.width
        left, top, bottom = max(self.left, 0), max(self.top, 0), self.top + ROWS
        length, last = min(self.left + COLUMNS, width) - left, min(bottom, terrain.height)
        corner = self.first - self.top * COLUMNS + left - self.left
        for row in range(top, last):
            _copy(cells, row * width + left, tiles, corner + row * COLUMNS, length)
        for row in range(max(top, last), bottom):
            for at in range(length):
                tiles[corner + row * COLUMNS + at] = AIR
        if _flags_in(terrain.low, top * width, last * width) & STICKY:
            self.add_webs(terrain, left, top, left + length, last)
        if terrain.open_top or terrain.wrap or terrain.by_touch:
            self.add_edges_and_goals(terrain)
        for box in terrain.boxes:
            cell = self.index((box.x + 8) >> 4, (box.y + 8) >> 4)
            if box.tile and cell >= 0:
                tiles[cell] = box.tile

    def add_edges_and_goals(self, terrain: Terrain) -> None:
        """Someone's own map may have sky above it, sides that join, and a goal that no tile shows."""
        tiles, width = self.tiles, terrain.width
        for row in range(self.top, self.top + ROWS):
            for column in range(self.left, self.left + COLUMNS):
                cell, flags = self.index(column, row), terrain.at(column, row)
                if not 0 <= row < terrain.height:
                    tiles[cell] = BEDROCK if flags & SOLID else AIR
                elif flags & GOAL and not flags & SOLID:
                    tiles[cell] = EXIT
                elif terrain.wrap:
                    # Compiled, the remainder of a negative number is negative.
                    tiles[cell] = terrain.cells[row * width + (column % width + width) % width]

    def add_webs(self, terrain: Terrain, left: int, top: int, right: int, bottom: int) -> None:
        flags = terrain.low
        for row in range(top, bottom):
            start = row * terrain.width
            for column in range(left, right if _flags_in(flags, start + left, start + right) & STICKY else 0):
                if flags[start + column] & STICKY and self.is_seen(self.index(column, row)):
                    self.mark(self.index(column, row), self.web, PASSAGE, 0)

    def hide_unlit_tiles(self) -> None:
        tiles, sight = self.tiles, self.sight
        for cell in range(self.first, self.first + CELLS):
            tiles[cell] = tiles[cell] if sight[cell] else 0

    def add_things(self, world: World) -> None:
        left, top = self.left * 16, self.top * 16
        things = world.things
        if world.is_near(left, top, left + COLUMNS * 16, top + ROWS * 16):
            self.add_resting(world, left, top)
            things = world.nearby
        for thing in things:
            self.add_if_seen(world, thing)

    def add_resting(self, world: World, left: int, top: int) -> None:
        """Most are small objects, whose notes hold all that it takes to show them."""
        resting, rows, count = world.resting, self.rows, 0
        lowest = CONCEALED if world.progress.equipment else UNNOTED
        # No processor can guess which are in view, so they are listed without a branch.
        for row in range(resting.count):
            rows[count] = row
            in_view = resting.overlaps(row, left, top, left + COLUMNS * 16, top + ROWS * 16)
            count += in_view & (resting.notes[row] >= lowest)
        for at in range(count):
            row = rows[at]
            if resting.notes[row] == UNNOTED:
                resting.notes[row] = self.note_of(world, resting.things[row])
            note = resting.notes[row]
            if note <= INTRICATE:
                self.add_if_seen(world, resting.things[row])
                continue
            x, y = resting.lefts[row] + resting.rights[row], resting.tops[row] + resting.bottoms[row]
            cell = self.index(x >> 5, y >> 5)
            if self.is_seen(cell):
                self.mark(cell, note >> 4, note & 15, resting.ids[row])

    def note_of(self, world: World, thing: Thing) -> int:
        """The number and rank of a resting thing that is an object in one cell."""
        if world.is_concealed(thing):
            return CONCEALED
        self.classify(thing)
        if thing.buried or max(thing.half_width, thing.half_height) > 8 or not 0 < thing.shown_rank < TRAP:
            return INTRICATE
        return thing.shown_as << 4 | thing.shown_rank

    def add_if_seen(self, world: World, thing: Thing) -> None:
        left, top = self.left * 16, self.top * 16
        if thing.gone or not thing.overlaps(left, top, left + COLUMNS * 16, top + ROWS * 16):
            return
        if world.is_concealed(thing):
            return
        self.classify(thing)
        rank = _rank(thing)
        if rank and thing.held:
            self.carried = thing.shown_as
        elif rank:
            self.add_thing(thing, thing.shown_as, rank)

    def classify(self, thing: Thing) -> None:
        if thing.shown_as < 0:
            name = thing.species.name
            thing.shown_as = self.ids.get(thing.kind) or self.ids.get(name, UNKNOWN)
            thing.shown_rank = RANKS.get(name, 0)

    def add_thing(self, thing: Thing, number: int, rank: int) -> None:
        """A thing is in the cell of its centre. A large one is also in those that it covers half of."""
        across, down = max(thing.half_width - 8, 0), max(thing.half_height - 8, 0)
        motion = self.motion
        for row in range((thing.y - down) >> 4, ((thing.y + down) >> 4) + 1):
            for column in range((thing.x - across) >> 4, ((thing.x + across) >> 4) + 1):
                cell = self.index(column, row)
                if self.is_seen(cell) and self.mark(cell, number, rank, thing.id) and rank >= TRAP:
                    at = cell * CHANNELS
                    motion[at] = (thing.x - column * 16 - 8) & 255
                    motion[at + 1] = (thing.y - row * 16 - 8) & 255
                    motion[at + 2] = _pixels(thing.vx) & 255
                    motion[at + 3] = _pixels(thing.vy) & 255
                    motion[at + 4] = thing.facing & 255

    def mark(self, cell: int, number: int, rank: int, thing_id: int) -> bool:
        """Show an entity in a cell, unless one of a higher rank is there, or a newer one of the same."""
        ranks, slot = self.ranks, 2 * (cell - self.first) + (rank >= TRAP)
        if ranks[slot] >= rank and (ranks[slot] > rank or self.thing_ids[slot] > thing_id):
            return False
        ranks[slot], self.thing_ids[slot] = rank, thing_id
        layer = self.actors if rank >= TRAP else self.objects
        layer[2 * cell], layer[2 * cell + 1] = number & 255, number >> 8
        return True

    def feel(self, world: World, body: Body, depth: int) -> None:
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
        money = has.money
        self.note(min(money, MOST), self.carried, compass_x)
        self.note(compass_y, min(depth, MOST), min(world.steps, MOST))

    def note(self, first: int, second: int, third: int) -> None:
        """Write the next three entries of the player's vector."""
        vector, at = self.player, self.written
        _write(vector, at, first)
        _write(vector, at + 4, second)
        _write(vector, at + 8, third)
        self.written += 12


def _write(vector: bytearray, at: int, number: int) -> None:
    vector[at], vector[at + 1] = number & 255, number >> 8 & 255
    vector[at + 2], vector[at + 3] = number >> 16 & 255, number >> 24 & 255


def _copy(source: bytearray, read: int, target: bytearray, write: int, length: int) -> None:
    """Two runs of 16, which may overlap, are two moves of a vector register."""
    if not 16 <= length <= 32:
        for at in range(length):
            target[write + at] = source[read + at]
        return
    for at in range(16):
        target[write + at] = source[read + at]
    for at in range(16):
        target[write + length - 16 + at] = source[read + length - 16 + at]


def _flags_in(flags: bytearray, start: int, end: int) -> int:
    found = 0
    if 16 <= end - start <= 32:
        for at in range(16):
            found |= flags[start + at] | flags[end - 16 + at]
        return found
    for at in range(start, end):
        found |= flags[at]
    return found


def _rank(thing: Thing) -> int:
    """0 for what the player cannot see."""
    if thing.role == CREATURE:
        return BODY if thing.is_limp() else thing.shown_rank
    is_thrown = thing.role == ITEM and max(abs(thing.vx), abs(thing.vy)) > THROWN
    return MISSILE if is_thrown and thing.shown_rank else thing.shown_rank


def _pixels(speed: int) -> int:
    """To the nearest whole pixel, the same both ways."""
    size = min((abs(speed) + PIXEL // 2) // PIXEL, FASTEST)
    return size if speed > 0 else -size
