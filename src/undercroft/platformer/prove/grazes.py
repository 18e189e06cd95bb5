"""All that a player's box has touched, for a survey of what he can collect."""

from undercroft.model.parts import PixelBox
from undercroft.platformer.body import Body
from undercroft.platformer.flags import DEADLY, SOLID
from undercroft.platformer.terrain import Terrain


class Grazes:
    """`sought` has, by the index of a cell, the boxes that reach into it."""

    def __init__(self, terrain: Terrain, start: Body, sought: dict[int, list[PixelBox]]) -> None:
        #: 1 for each cell that any of his box has been in, row after row.
        self.cells = bytearray(terrain.width * terrain.height)
        self.sought = sought
        self.met: set[PixelBox] = set()
        self.width, self.height = start.to_left + start.to_right + 1, start.to_top + start.to_bottom + 1
        # One who starts in a wall, or on what kills, gets nothing beyond it.
        self._add_if_clear(terrain, start.x, start.y, 0, 0)

    def add_step(self, terrain: Terrain, x: int, y: int, across: int, down: int) -> int:
        """Add a step that ended with his centre here, and say how much work that was, in steps."""
        work = self._add(terrain, x, y, 0, 0)
        # A step longer than his box would skip things. It takes him sideways, and then vertically.
        if abs(across) > self.width or abs(down) > self.height:
            work += self._add_if_clear(terrain, min(x - across, x), y - down, abs(across), 0)
            work += self._add_if_clear(terrain, x, min(y - down, y), 0, abs(down))
        return work

    def _add_if_clear(self, terrain: Terrain, x: int, y: int, across: int, down: int) -> int:
        left, top = x - self.width // 2, y - self.height // 2
        around = terrain.touching(left, top, left + self.width + across - 1, top + self.height + down - 1)
        return (
            0 if around & (SOLID | DEADLY * terrain.touch_kills) else self._add(terrain, x, y, across, down)
        )

    def _add(self, terrain: Terrain, x: int, y: int, across: int, down: int) -> int:
        """His box, stretched to the right and down."""
        left, top, work = x - self.width // 2, y - self.height // 2, 0
        right, bottom = left + self.width + across, top + self.height + down
        for row in range(max(0, top >> 4), min(terrain.height, (bottom + 15) >> 4)):
            for column in range(left >> 4, (right + 15) >> 4):
                # He is past a side only where the sides join.
                inside = column % terrain.width
                index, shift = row * terrain.width + inside, (inside - column) * 16
                self.cells[index] = 1
                if self.sought:
                    work += self._meet(index, left + shift, top, right + shift, bottom)
        return work

    def _meet(self, index: int, left: int, top: int, right: int, bottom: int) -> int:
        boxes = self.sought.get(index, ())
        for box in boxes:
            if box[0] < right and left < box[2] and box[1] < bottom and top < box[3]:
                self.met.add(box)
        return len(boxes) >> 2
