"""What stops the player, as data and in words. This is a reading of the map, and proves nothing."""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final

from undercroft.model.errors import counted
from undercroft.model.parts import Point
from undercroft.model.proof import Obstacle
from undercroft.platformer.flags import DEADLY, LIQUID, PLATFORM, PUSHABLE, SOLID, SPIKED
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.prove.jams import jam_blocks
from undercroft.platformer.prove.marks import cells_with, firm_cells
from undercroft.platformer.prove.moves import HIGHEST_WALL, SAFE_DROP, WIDEST_GAP
from undercroft.platformer.terrain import Terrain

#: By kind of obstacle. `last` is its last column, and `tiles` its size.
WORDS: Final = {
    "wall": "the wall at column {x} is {tiles} high",
    "height": "the floor at column {x}, row {y} is {tiles} above him",
    "gap": "the gap from column {x} to column {last} is {tiles} wide",
    "lava": "the lava from column {x} to column {last} is {tiles} wide",
    "drop": "the drop at column {x} is {tiles} deep",
    "spikes": "the drop at column {x} ends on spikes",
    "push_block": "the push block at column {x}, row {y} is in the way",
    "loose_block": "the loose block at column {x}, row {y} is in the way",
    "jam": "a push block jams in the tunnel at column {x}",
    "walled_off": "{goal} is walled off",
    "no_floor": "{goal} has no floor to stand on",
    "no_footing": "he comes to harm before he finds any footing",
    "no_safe_way": "he finds no safe way to column {x}, row {y}",
}
_NO_WAY: Final = -1


def describe(obstacle: Obstacle, goal_name: str) -> str:
    """How far he gets, and what is in his way."""
    x, size = obstacle.x, obstacle.size
    words = WORDS[obstacle.kind].format(
        x=x, y=obstacle.y, last=x + size - 1, tiles=counted(size, "tile"), goal=goal_name
    )
    if obstacle.stop is None:
        return words
    return f"he gets as far as column {obstacle.stop[0]}, row {obstacle.stop[1]}, and {words}"


def find_obstacle(terrain: Terrain, start: Point, spots: bytes, goals: Sequence[Point]) -> Obstacle:
    """`spots` has a 1 for each cell in which he came to rest."""
    width = terrain.width
    rests = list(cells_marked(spots, width))
    if not rests:
        return Obstacle(kind="no_footing", x=start[0], y=start[1])
    standing = [cell for cell in rests if _is_floor(terrain, cell) or terrain.at(*cell) & LIQUID] or rests
    flight = _Distances(terrain, goals, _barriers(terrain))
    connected = [cell for cell in standing if flight.of(cell) != _NO_WAY]
    if not connected:
        straight = _Distances(terrain, goals, bytes(len(spots)))
        stop = min(standing, key=lambda cell: (straight.of(cell), cell))
        barriers = (cell for cell in straight.path(stop) if terrain.at(*cell) & (SOLID | DEADLY))
        x, y = next(barriers, stop)
        return Obstacle(kind="walled_off", x=x, y=y, stop=stop)
    stop = min(connected, key=lambda cell: (flight.of(cell), cell))
    x, y = next(flight.path(stop), stop)
    if jam_blocks(terrain, start).terrain.at(x, y) & ~terrain.at(x, y) & SOLID:
        return Obstacle(kind="jam", x=x, y=y, stop=stop)
    return _first_obstacle(terrain, stop, flight, spots)


def _barriers(terrain: Terrain) -> bytes:
    """The cells that not even a bird gets through."""
    return bytes(map(max, firm_cells(terrain), cells_with(terrain, DEADLY, SOLID)))


class _Distances:
    """How many cells it is from each cell to the nearest goal, round some barriers."""

    def __init__(self, terrain: Terrain, goals: Sequence[Point], barriers: bytes) -> None:
        width = terrain.width
        # A rim of barriers, so that a cell's neighbours are always at the same offsets.
        self._stride = stride = width + 1
        rows = [barriers[at : at + width] for at in range(0, len(barriers), width)]
        closed = bytearray(b"\1".join([b"\1" * width, *rows, b"\1" * stride]))
        self._steps = steps = array("i", [_NO_WAY]) * len(closed)
        queue = deque(at for x, y in goals if not closed[at := (y + 1) * stride + x])
        for at in queue:
            closed[at], steps[at] = 1, 0
        while queue:
            at = queue.popleft()
            for near in (at - stride, at - 1, at + 1, at + stride):
                if not closed[near]:
                    closed[near], steps[near] = 1, steps[at] + 1
                    queue.append(near)

    def of(self, cell: Point) -> int:
        return self._steps[(cell[1] + 1) * self._stride + cell[0]]

    def path(self, cell: Point) -> Iterator[Point]:
        """The cells after this one on a shortest way to a goal. It keeps low, as one on foot would."""
        while (left := self.of(cell)) > 0:
            x, y = cell
            around = ((x, y + 1), (x + 1, y), (x - 1, y), (x, y - 1))
            cell = next(near for near in around if self.of(near) == left - 1)
            yield cell


def _is_floor(terrain: Terrain, cell: Point) -> bool:
    x, y = cell
    clear = not terrain.at(x, y) & (SOLID | DEADLY)
    return clear and bool(terrain.at(x, y + 1) & (SOLID | PLATFORM))


def _first_obstacle(terrain: Terrain, stop: Point, flight: _Distances, spots: bytes) -> Obstacle:
    """Follow a bird from `stop` to the first floor that he never stood on."""
    x, y = stop
    column = x
    for x, y in flight.path(stop):
        if terrain.at(x, y) & SOLID:
            kind = "push_block" if terrain.at(x, y) & PUSHABLE else "loose_block"
            return Obstacle(kind=kind, x=x, y=y, stop=stop)
        # The bird may have risen early for something farther on, so look down as far as his own level.
        lowest = max(y, stop[1] if x != column else y) + HIGHEST_WALL
        column = x
        for below in range(y, lowest + 1):
            if terrain.at(x, below) & SOLID:
                break
            if _is_floor(terrain, (x, below)) and not spots[below * terrain.width + x]:
                return _between(terrain, stop, (x, below))
    kind = "no_safe_way" if _is_floor(terrain, (x, y)) else "no_floor"
    return Obstacle(kind=kind, x=x, y=y, stop=stop)


def _between(terrain: Terrain, stop: Point, end: Point) -> Obstacle:
    (x, y), (end_x, end_y) = stop, end
    way = 1 if end_x > x else -1
    columns = range(x + way, end_x, way)
    if y - end_y > HIGHEST_WALL and (len(columns) <= WIDEST_GAP or _is_floor(terrain, (columns[0], y))):
        face = range(end_y + 1, y + 1)
        if abs(end_x - x) == 1 and all(terrain.at(end_x, row) & SOLID for row in face):
            return Obstacle(kind="wall", x=end_x, y=end_y + 1, size=len(face), stop=stop)
        return Obstacle(kind="height", x=end_x, y=end_y, size=y - end_y, stop=stop)
    if terrain.at(*end) & SPIKED and end_y > y:
        return Obstacle(kind="spikes", x=end_x, y=end_y, stop=stop)
    if end_y - y > SAFE_DROP:
        return Obstacle(kind="drop", x=x if end_x == x else x + way, y=y + 1, size=end_y - y, stop=stop)
    if not columns:
        return Obstacle(kind="no_safe_way", x=end_x, y=end_y, stop=stop)
    lava = any(terrain.at(columns[0], row) & DEADLY for row in range(y, y + SAFE_DROP))
    row = min(y + 1, terrain.height - 1)
    return Obstacle(kind="lava" if lava else "gap", x=min(columns), y=row, size=len(columns), stop=stop)
