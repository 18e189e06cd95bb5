"""The ground that bodies move on: a grid of flags, and the solid boxes that have come loose from it.

Cells are addressed as (column, row). Everything else is in pixels, 16 to a cell, and a rectangle includes
all four of its edges. Beyond the top and sides all is solid, unless `set_edges` opens them; beyond the bottom
there is nothing.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from undercroft.platformer.flags import DEADLY, FALLING, GOAL, LIQUID, PLATFORM, PUSHABLE, SHAPED, SOLID
from undercroft.platformer.motion import UNIT

AIR = 0
BLOCK_GRAVITY, BLOCK_TOP_SPEED = 60, 800
PLATFORM_GRAVITY, PLATFORM_TOP_SPEED = 100, 1000


class Box:
    """A solid that is off the grid, placed by its top left pixel.

    One that is `PUSHABLE` or `FALLING` drops by itself; any other is moved by whoever added it.
    """

    def __init__(self, x: int, y: int, width: int, height: int, flags: int, tile: int = 0) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.height = height
        self.flags = flags
        #: The tile that it was, for drawing.
        self.tile = tile
        self.vy = 0

    def overlaps(self, left: int, top: int, right: int, bottom: int) -> bool:
        return (
            right >= self.x and left < self.x + self.width and bottom >= self.y and top < self.y + self.height
        )

    def copy(self) -> "Box":
        twin = Box(self.x, self.y, self.width, self.height, self.flags, self.tile)
        twin.vy = self.vy
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return Box, (self.x, self.y, self.width, self.height, self.flags, self.tile), self.vy

    def __setstate__(self, vy: int) -> None:
        self.vy = vy


def flag_table(flags_by_tile: Sequence[int]) -> bytes:
    """Pack the flags of the 256 tile ids for `Terrain`: every low byte, then every high one."""
    return bytes([flags & 255 for flags in flags_by_tile] + [flags >> 8 for flags in flags_by_tile])


def _across(left: int, right: int) -> int:
    """The bits of a shape's row from one pixel to another. Either may be beyond the cell."""
    return (2 << min(15, right)) - (1 << max(0, left))


class Terrain:
    """One level's ground as it is now. Change it only through its methods, and by adding to `boxes`."""

    def __init__(self, width: int, height: int, cells: bytes | bytearray, table: bytes) -> None:
        if width < 1 or height < 1 or len(cells) != width * height:
            raise ValueError(f"{len(cells)} cells do not make {width} x {height}")
        self.width = width
        self.height = height
        self.table = table
        #: Tile ids, row after row.
        self.cells = bytearray(cells)
        self.low = self.cells.translate(table[:256])
        self.high = self.cells.translate(table[256:])
        self._point_at_flags()
        #: Steps stood on a fragile floor, or strokes made in a sticky cell.
        self.wear = bytearray(len(cells))
        self.boxes: list[Box] = []
        #: The index of each cell whose tile or flags changed, for the owner to act on and clear.
        self.changed: list[int] = []
        #: Rises whenever anything in here changes.
        self.revision = 0
        self.open_top = self.wrap = self.touch_kills = False
        #: Whether to look for what his whole box touches: there is a goal, or `touch_kills`.
        self.by_touch = False
        #: Empty, or for each tile id 16 rows of two bytes, low first. Only `SHAPED` cells are looked up.
        self.shapes = b""
        #: By the index of a `GOAL` cell that does not all win, the 16 rows that do. Copies share it.
        self.goal_parts: dict[int, tuple[int, ...]] = {}

    def _point_at_flags(self) -> None:
        """Compiled, these are bare pointers, so whoever reads through them checks the index."""
        self._low, self._high = self.low, self.high

    def set_edges(self, open_top: bool, wrap: bool) -> None:
        self.open_top, self.wrap = open_top, wrap

    def kill_by_touch(self) -> None:
        self.touch_kills = self.by_touch = True

    def add_goal(self, column: int, row: int) -> None:
        """Make a cell win when his box overlaps it."""
        self.add(column, row, GOAL)
        self.by_touch = True

    def narrow_goal(self, parts: Iterable[tuple[tuple[int, int], tuple[int, ...]]]) -> None:
        """Make each of these cells of the goal win only when his box overlaps a shape in it."""
        self.goal_parts = {cell[1] * self.width + cell[0]: rows for cell, rows in parts}

    def set_shapes(self, shapes: Mapping[int, Sequence[int]]) -> None:
        """By tile id, the pixels that are solid, a platform or deadly: 16 rows, with bit 0 leftmost."""
        packed = bytearray(256 * 32)
        for tile, rows in shapes.items():
            packed[tile * 32 : tile * 32 + 32] = b"".join([row.to_bytes(2, "little") for row in rows])
        self.shapes = bytes(packed)
        for index, tile in enumerate(self.cells):
            if tile in shapes:
                self.add(index % self.width, index // self.width, SHAPED)

    def at(self, column: int, row: int) -> int:
        """The flags of a cell."""
        if column < 0 or column >= self.width:
            if not self.wrap:
                return SOLID
            column %= self.width
        if row < 0:
            return 0 if self.open_top else SOLID
        if row >= self.height:
            return 0
        index = row * self.width + column
        return self._low[index] | self._high[index] << 8

    def touching(self, left: int, top: int, right: int, bottom: int) -> int:
        """The flags of every cell and box that a rectangle overlaps, together."""
        flags = 0
        if left >= 0 and top >= 0 and right >> 4 < self.width and bottom >> 4 < self.height:
            # The searches spend much of their time here, so cells inside the level are read directly.
            for row in range(top >> 4, (bottom >> 4) + 1):
                for index in range(row * self.width + (left >> 4), row * self.width + (right >> 4) + 1):
                    flags |= self._low[index] | self._high[index] << 8
        else:
            for row in range(top >> 4, (bottom >> 4) + 1):
                for column in range(left >> 4, (right >> 4) + 1):
                    flags |= self.at(column, row)
        if flags & (SHAPED | GOAL):
            flags = self._touching_shapes(left, top, right, bottom)
        for box in self.boxes:
            if box.overlaps(left, top, right, bottom):
                flags |= box.flags
        return flags

    def _touching_shapes(self, left: int, top: int, right: int, bottom: int) -> int:
        flags = 0
        for row in range(top >> 4, (bottom >> 4) + 1):
            for column in range(left >> 4, (right >> 4) + 1):
                own = self.at(column, row)
                if own & SHAPED:
                    across = _across(left - column * 16, right - column * 16)
                    shape = self.cells[row * self.width + column % self.width] * 32
                    filled = 0
                    for line in range(max(0, top - row * 16), min(15, bottom - row * 16) + 1):
                        low, high = self.shapes[shape + 2 * line], self.shapes[shape + 2 * line + 1]
                        filled |= low | high << 8
                    if not filled & across:
                        own &= ~(SOLID | PLATFORM | DEADLY)
                if own & GOAL and self._misses_goal(column, row, left, top, right, bottom):
                    own &= ~GOAL
                flags |= own
        return flags

    def _misses_goal(self, column: int, row: int, left: int, top: int, right: int, bottom: int) -> bool:
        rows = self.goal_parts.get(row * self.width + column % self.width)
        if rows is None:
            return False
        filled = 0
        for line in range(max(0, top - row * 16), min(15, bottom - row * 16) + 1):
            filled |= rows[line]
        return not filled & _across(left - column * 16, right - column * 16)

    def blocked(self, left: int, top: int, right: int, bottom: int) -> bool:
        return self.touching(left, top, right, bottom) & SOLID != 0

    def floor(self, left: int, right: int, y: int) -> int:
        """The flags of what would bear feet that rest on the pixel row `y`, or 0 if nothing would."""
        flags = self.touching(left, y, right, y)
        if flags & SOLID or (flags & PLATFORM and y & 15 == 0):
            return flags
        return flags if flags & SHAPED and flags & PLATFORM and self._has_top(left, right, y) else 0

    def _has_top(self, left: int, right: int, y: int) -> bool:
        """Whether a shaped platform begins anywhere along a row that is partway down its cell."""
        for column in range(left >> 4, (right >> 4) + 1):
            if self.at(column, y >> 4) & (SHAPED | PLATFORM) == SHAPED | PLATFORM:
                at = self.cells[(y >> 4) * self.width + column % self.width] * 32 + 2 * (y & 15)
                low = self.shapes[at] & ~self.shapes[at - 2]
                high = self.shapes[at + 1] & ~self.shapes[at - 1]
                if (low | high << 8) & _across(left - column * 16, right - column * 16):
                    return True
        return False

    def put(self, column: int, row: int, tile: int) -> None:
        """Replace a cell's tile, and with it all its flags. A push block on top of it may come loose."""
        self._replace(column, row, tile)
        if not self.at(column, row) & SOLID and self.at(column, row - 1) & PUSHABLE:
            self.loosen(column, row - 1)

    def _replace(self, column: int, row: int, tile: int) -> None:
        if self._set(column, row, self.table[tile] | self.table[256 + tile] << 8):
            self.cells[row * self.width + column] = tile

    def add(self, column: int, row: int, flags: int) -> None:
        """Lay flags over a cell's own: stickiness, rungs, an exit."""
        self._set(column, row, self.at(column, row) | flags)

    def remove(self, column: int, row: int, flags: int) -> None:
        self._set(column, row, self.at(column, row) & ~flags)

    def _set(self, column: int, row: int, flags: int) -> bool:
        if self.wrap:
            column %= self.width
        if not (0 <= column < self.width and 0 <= row < self.height):
            return False
        index = row * self.width + column
        self.low[index] = flags & 255
        self.high[index] = flags >> 8
        self.wear[index] = 0
        self.changed.append(index)
        self.revision += 1
        return True

    def wear_down(self, column: int, row: int) -> int:
        """Add one to a cell's wear, and return the total."""
        index = row * self.width + column % self.width
        self.wear[index] += 1
        self.revision += 1
        return self.wear[index]

    def loosen(self, column: int, row: int) -> None:
        """Turn a solid cell into a box, with any push blocks piled on it. Liquid from above flows in."""
        column %= self.width
        while True:
            index = row * self.width + column
            self.boxes.append(Box(column << 4, row << 4, 16, 16, self.at(column, row), self.cells[index]))
            above = self.at(column, row - 1)
            self._replace(
                column, row, self.cells[index - self.width] if above & (LIQUID | SOLID) == LIQUID else AIR
            )
            if not above & PUSHABLE:
                return
            row -= 1

    def loosen_unsupported(self) -> None:
        """Let go every push block that has nothing under it."""
        for row in range(self.height):
            for column in range(self.width):
                if self.high[row * self.width + column] and self.at(column, row) & PUSHABLE:  # noqa: SIM102
                    if not self.at(column, row + 1) & SOLID:
                        self.loosen(column, row)

    def push(self, x: int, y: int, way: int) -> bool:
        """Slide the push block at a point one pixel left (-1) or right (1), if it is resting and has room."""
        if self.wrap and not 16 <= x < (self.width - 1) * 16:
            return False  # Boxes do not cross the join.
        if self.at(x >> 4, y >> 4) & PUSHABLE:
            ahead = (x & ~15) + (16 if way > 0 else -1)
            if self.blocked(ahead, y & ~15, ahead, y | 15):
                return False
            self.loosen(x >> 4, y >> 4)
        for box in self.boxes:
            if box.flags & PUSHABLE and not box.vy and box.overlaps(x, y, x, y):
                ahead = box.x + (box.width if way > 0 else -1)
                if self.blocked(ahead, box.y, ahead, box.y + box.height - 1) or not self._rests(box):
                    return False
                box.x += way
                self.revision += 1
                return True
        return False

    def _rests(self, box: Box) -> bool:
        under = box.y + box.height
        if self.at(box.x >> 4, under >> 4) & SOLID:
            return True
        return self.blocked(box.x, under, box.x + box.width - 1, under)

    def drop(self, box: Box) -> int:
        """Give a loose box a step of gravity, and return how far it fell. A landed platform shatters."""
        if not box.flags & (PUSHABLE | FALLING):
            return 0
        if self._rests(box) or box.y >> 4 > self.height:
            if box.flags & FALLING or box.y >> 4 > self.height:
                self.boxes.remove(box)
            elif not box.vy:
                return 0
            box.vy = 0
            self.revision += 1
            return 0
        if box.flags & FALLING:
            box.vy = min(box.vy + PLATFORM_GRAVITY, PLATFORM_TOP_SPEED)
        else:
            box.vy = min(box.vy + BLOCK_GRAVITY, BLOCK_TOP_SPEED)
        fallen = 0
        while fallen * UNIT < box.vy and not self._rests(box):
            box.y += 1
            fallen += 1
        self.revision += 1
        return fallen

    def copy(self) -> "Terrain":
        """An independent terrain. Its boxes are copies, in the same order."""
        twin = Terrain.__new__(Terrain)
        twin.width = self.width
        twin.height = self.height
        twin.table = self.table
        twin.cells = self.cells[:]
        twin.low = self.low[:]
        twin.high = self.high[:]
        twin.wear = self.wear[:]
        twin._point_at_flags()
        twin.boxes = [box.copy() for box in self.boxes]
        twin.changed = self.changed[:]
        twin.revision = self.revision
        twin.open_top, twin.wrap, twin.shapes = self.open_top, self.wrap, self.shapes
        twin.touch_kills, twin.by_touch, twin.goal_parts = self.touch_kills, self.by_touch, self.goal_parts
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.low, self.high, self.wear, self.boxes, self.changed, self.revision
        rules = self.open_top, self.wrap, self.touch_kills, self.by_touch, self.shapes, self.goal_parts
        return Terrain, (self.width, self.height, self.cells, self.table), state + rules

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.low, self.high, self.wear, self.boxes, self.changed, self.revision = state[:6]
        self.open_top, self.wrap, self.touch_kills, self.by_touch, self.shapes, self.goal_parts = state[6:]
        self._point_at_flags()
