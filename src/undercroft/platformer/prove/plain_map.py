"""A terrain made plain enough to read obstacles from: whole cells, closed edges, and distances across it."""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final

from undercroft.model.parts import Point
from undercroft.platformer.flags import PLATFORM, SHAPED, SOLID
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.terrain import Terrain

NO_WAY: Final = -1
#: A shape with more pixels than this is read as a whole cell.
NEARLY_WHOLE: Final = 192


def plain_map(terrain: Terrain, spots: bytes, sky: int, first: int) -> tuple[Terrain, bytes]:
    """The terrain and its spots under `sky` rows of air, and rolled round to begin at the column `first`."""
    width = terrain.width
    if not (sky or first or terrain.shapes):
        return terrain, spots

    def moved(cells: bytes | bytearray) -> bytearray:
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return bytearray(sky * width) + b"".join(row[first:] + row[:first] for row in rows)

    plain, rested = Terrain(width, terrain.height + sky, moved(terrain.cells), terrain.table), moved(spots)
    plain.low[:], plain.high[:] = moved(terrain.low), moved(terrain.high)
    for x, y in cells_marked(cells_with(plain, SHAPED), width):
        at = y * width + x
        shape = terrain.shapes[plain.cells[at] * 32 : plain.cells[at] * 32 + 32]
        if (
            plain.at(x, y) & (SOLID | PLATFORM)
            and int.from_bytes(shape, "little").bit_count() <= NEARLY_WHOLE
        ):
            plain.remove(x, y, SOLID | PLATFORM)
            plain.add(x, y, PLATFORM if shape[0] and shape[1] else 0)
            # On a low shape, his legs may be in the cell above it.
            rested[at] |= y > 0 and rested[at - width]
    return plain, bytes(rested)


def too_tight(solids: bytes, width: int, columns: int, rows: int) -> bytes:
    """The cells that his legs cannot be in, if his box needs so many columns and rows clear of solids."""
    ones = int.from_bytes(b"\1" * width, "little")
    lines = [int.from_bytes(solids[at : at + width], "little") for at in range(0, len(solids), width)]
    tight = []
    for y in range(len(lines)):
        clear = ones if y >= rows - 1 else 0
        for line in lines[max(0, y - rows + 1) : y + 1]:
            clear &= ~line
        for _ in range(columns - 1):
            clear &= clear >> 8
        for _ in range(columns - 1):
            clear |= clear << 8
        tight.append((ones & ~clear).to_bytes(width, "little"))
    return b"".join(tight)


class Distances:
    """How many cells it is from each cell to the nearest goal, round some barriers."""

    def __init__(self, terrain: Terrain, goals: Sequence[Point], barriers: bytes) -> None:
        width = terrain.width
        # A rim of barriers, so that a cell's neighbours are always at the same offsets.
        self._stride = stride = width + 1
        rows = [barriers[at : at + width] for at in range(0, len(barriers), width)]
        closed = bytearray(b"\1".join([b"\1" * width, *rows, b"\1" * stride]))
        self._steps = steps = array("i", [NO_WAY]) * len(closed)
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
