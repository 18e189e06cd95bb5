"""A symbolic observation of a dungeon floor: the cells round the walker, as far as he knows them."""

from numpy import ndarray

from undercroft.envs.layout import BYTE, ENTITY, IN_VIEW, NUMBER, REMEMBERED, Symbols
from undercroft.games.dungeon.env.layout import PLAYER, REACH, SIDE
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Barrier

CELLS = SIDE * SIDE
PLAYER_BYTES = 4 * len(PLAYER)
HIDDEN_DOOR, WALL = DUNGEON_TILES.id("hidden_door"), DUNGEON_TILES.id("wall")
HIDDEN_TRAP, FLOOR = DUNGEON_TILES.id("hidden_trap"), DUNGEON_TILES.id("floor")
IMPASSABLE, OPEN, TRAPPED = int(Barrier.WALL), int(Barrier.NONE), int(Barrier.TRAP)


class Window:
    """The layers of a batch of observations, as they are filled one after another."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.slot = 0
        self.sight = bytearray(CELLS * count)
        self.tiles = bytearray(CELLS * count)
        self.barriers = bytearray(CELLS * count)
        self.actors = bytearray(2 * CELLS * count)
        self.objects = bytearray(2 * CELLS * count)
        self.player = bytearray(PLAYER_BYTES * count)

    def look(
        self,
        state: FloorState,
        x: int,
        y: int,
        view: tuple[int, bytes],
        who: bytes,
        what: bytes,
        counts: bytes,
    ) -> None:
        """`who` and `what` are the whole floor's actors and objects, two bytes to a cell.

        `counts` is the player's vector, but for his place.
        """
        cells, obstacles, remembered, width = state.cells, state.barriers, state.memory, state.width
        sight, tiles, barriers = self.sight, self.tiles, self.barriers
        actors, objects, player = self.actors, self.objects, self.player
        start, visible = view
        for row in range(max(y - REACH, 0), min(y + REACH + 1, len(cells) // width)):
            for column in range(max(x - REACH, 0), min(x + REACH + 1, width)):
                at = row * width + column
                if not remembered[at]:
                    continue
                cell = self.slot * CELLS + (row - y + REACH) * SIDE + column - x + REACH
                tile, barrier = cells[at], obstacles[at]
                if tile == HIDDEN_DOOR:
                    tile, barrier = WALL, IMPASSABLE
                elif tile == HIDDEN_TRAP:
                    tile, barrier = FLOOR, OPEN if barrier == TRAPPED else barrier
                tiles[cell] = tile
                barriers[cell] = barrier
                objects[2 * cell] = what[2 * at]
                objects[2 * cell + 1] = what[2 * at + 1]
                sight[cell] = REMEMBERED
                if start <= at < start + len(visible) and visible[at - start]:
                    sight[cell] = IN_VIEW
                    actors[2 * cell] = who[2 * at]
                    actors[2 * cell + 1] = who[2 * at + 1]
        at = self.slot * PLAYER_BYTES
        for byte in range(PLAYER_BYTES):
            player[at + byte] = counts[byte]
        for byte in range(4):
            player[at + byte] = x >> 8 * byte & 255
            player[at + 4 + byte] = y >> 8 * byte & 255
        self.slot += 1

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
