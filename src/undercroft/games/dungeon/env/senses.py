"""A symbolic observation of a dungeon floor: the cells round the walker, as far as he knows them."""

from struct import Struct

from numpy import ndarray

from undercroft.core.sight import Sight
from undercroft.envs.layout import BYTE, ENTITY, IN_VIEW, NUMBER, REMEMBERED, Symbols
from undercroft.games.dungeon.env.layout import PLAYER, REACH, SIDE
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.walker import Walker

CELLS = SIDE * SIDE
PLAYER_BYTES = 4 * len(PLAYER)
HIDDEN_DOOR, WALL = DUNGEON_TILES.id("hidden_door"), DUNGEON_TILES.id("wall")
HIDDEN_TRAP, FLOOR = DUNGEON_TILES.id("hidden_trap"), DUNGEON_TILES.id("floor")
EXIT = DUNGEON_TILES.id("exit")
IMPASSABLE, OPEN, TRAPPED = int(Barrier.WALL), int(Barrier.NONE), int(Barrier.TRAP)
#: An entity that can be seen: its x, its y, its id, and whether it is an actor.
FIGURE = Struct("<4H")


class Window:
    """The layers of a batch of observations, each of which is filled once.

    Compiled, it reads and writes through bare pointers, and its loops along a row become vector instructions.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self.sight = bytearray(CELLS * count)
        self.tiles = bytearray(CELLS * count)
        self.barriers = bytearray(CELLS * count)
        self.actors = bytearray(2 * CELLS * count)
        self.objects = bytearray(2 * CELLS * count)
        self.player = bytearray(PLAYER_BYTES * count)

    def look(self, slot: int, walker: Walker, sight: Sight, figures: bytes, counts: bytes) -> None:
        """`figures` are the floor's, back to front. `counts` is the player's vector, but for his place."""
        if not 0 <= slot < self.count:
            raise IndexError("the window has no such row")
        self.slot = slot
        x, y = walker.index % walker.width, walker.index // walker.width
        self.add_ground(walker, sight, x - REACH, y - REACH)
        if walker._goals:
            self.add_goals(walker, x - REACH, y - REACH)
        self.add_figures(figures, x - REACH, y - REACH)
        player, given, first, size = self.player, counts, self.slot * PLAYER_BYTES, PLAYER_BYTES
        for byte in range(size):
            player[first + byte] = given[byte]
        for byte in range(4):
            player[first + byte] = x >> 8 * byte & 255
            player[first + 4 + byte] = y >> 8 * byte & 255

    def add_ground(self, walker: Walker, view: Sight, left: int, top: int) -> None:
        cells, obstacles, memory, seen = walker.cells, walker.barriers, view.memory, view.seen
        sight, tiles, barriers = self.sight, self.tiles, self.barriers
        hidden_door, wall, hidden_trap, floor = HIDDEN_DOOR, WALL, HIDDEN_TRAP, FLOOR
        impassable, clear, trapped, in_view, remembered = IMPASSABLE, OPEN, TRAPPED, IN_VIEW, REMEMBERED
        first = max(left, 0)
        length = min(left + SIDE, walker.width) - first
        for row in range(max(top, 0), min(top + SIDE, walker.height)):
            read = row * walker.width + first
            write = self.slot * CELLS + (row - top) * SIDE + first - left
            any_known = 0
            for at in range(length):
                known, visible = memory[read + at], seen[read + at]
                sight[write + at] = in_view if visible else remembered if known else 0
                any_known |= known
            if not any_known:
                continue
            for at in range(length):
                known, tile = memory[read + at], cells[read + at]
                tile = wall if tile == hidden_door else floor if tile == hidden_trap else tile
                tiles[write + at] = tile if known else 0
            for at in range(length):
                known, tile, barrier = memory[read + at], cells[read + at], obstacles[read + at]
                barrier = clear if (tile == hidden_trap) & (barrier == trapped) else barrier
                barrier = impassable if tile == hidden_door else barrier
                barriers[write + at] = barrier if known else 0

    def add_goals(self, walker: Walker, left: int, top: int) -> None:
        """No tile shows the goal of someone's own map."""
        for goal in walker._goals:
            column, row = goal % walker.width - left, goal // walker.width - top
            cell = self.slot * CELLS + row * SIDE + column
            if 0 <= column < SIDE and 0 <= row < SIDE and self.sight[cell]:
                self.tiles[cell] = EXIT

    def add_figures(self, figures: bytes, left: int, top: int) -> None:
        sight, fields = self.sight, figures
        for at in range(0, len(figures), 8):
            column = (fields[at] | fields[at + 1] << 8) - left
            row = (fields[at + 2] | fields[at + 3] << 8) - top
            if (column >= 0) & (column < SIDE) & (row >= 0) & (row < SIDE):
                cell, is_actor = self.slot * CELLS + row * SIDE + column, fields[at + 6]
                if sight[cell] == IN_VIEW or (sight[cell] == REMEMBERED and not is_actor):
                    layer = self.actors if is_actor else self.objects
                    layer[2 * cell], layer[2 * cell + 1] = fields[at + 4], fields[at + 5]

    def symbols(self) -> Symbols:
        shape = self.count, SIDE, SIDE
        return {
            "actors": ndarray(shape, ENTITY, self.actors),
            "barriers": ndarray(shape, BYTE, self.barriers),
            "objects": ndarray(shape, ENTITY, self.objects),
            "player": ndarray((self.count, PLAYER_BYTES // 4), NUMBER, self.player),
            "sight": ndarray(shape, BYTE, self.sight),
            "tiles": ndarray(shape, BYTE, self.tiles),
        }
