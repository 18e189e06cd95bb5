# cython: nonecheck=True
"""Rectangles, and a grid of named tiles to draw on."""

from undercroft.core.rng import Rng

Point = tuple[int, int]

ANY = -1
#: No level is larger, and a list of many more cells would exhaust the memory.
LONGEST_SIDE = 1024


class Rect:
    """A block of cells that includes all four of its edges."""

    def __init__(self, left: int, top: int, right: int, bottom: int) -> None:
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def center(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def inset(self, cells: int) -> "Rect":
        """This rectangle with each edge moved inwards."""
        return _rect(self.left + cells, self.top + cells, self.right - cells, self.bottom - cells)

    def overlap(self, other: "Rect") -> "Rect":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return _rect(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def contains(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def nearest(self, x: int, y: int) -> Point:
        """The cell of this rectangle that is closest to a point."""
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def random_cell(self, rng: Rng) -> Point:
        x = rng.between(self.left, self.right)
        return x, rng.between(self.top, self.bottom)

    def cells(self) -> list[Point]:
        if self.right > self.left + LONGEST_SIDE or self.bottom > self.top + LONGEST_SIDE:
            raise IndexError(f"the block {self!r} is larger than any floor")
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def __repr__(self) -> str:
        return f"({self.left}, {self.top}) to ({self.right}, {self.bottom})"


def _rect(left: int, top: int, right: int, bottom: int) -> Rect:
    rect = Rect.__new__(Rect)
    rect.left, rect.top, rect.right, rect.bottom = left, top, right, bottom
    return rect


class Grid:
    """Tile ids in rows, drawn by name. Where a method takes `over`, only cells with that tile change.

    Drawing outside `bounds` is an IndexError, and a name that is not in `ids` a KeyError.
    """

    def __init__(self, width: int, height: int, tile: str, ids: dict[str, int]) -> None:
        self.width = width
        self.height = height
        self.ids = ids
        self.buffer = bytearray([ids[tile]]) * (width * height)
        self.bounds = _rect(0, 0, width - 1, height - 1)

    def index(self, cell: Point) -> int:
        """Where a cell is in the buffer."""
        x, y = cell
        if not self.bounds.contains(x, y):
            raise IndexError(f"the cell {cell} is outside {self.bounds!r}")
        return y * self.width + x

    def holds(self, cell: Point, tile: str) -> bool:
        wanted = self.ids[tile]
        return self.buffer[self.index(cell)] == wanted

    def set(self, cell: Point, tile: str) -> None:
        self.buffer[self.index(cell)] = self.ids[tile]

    def fill(self, rect: Rect, tile: str, over: str | None = None) -> None:
        self._block(rect.left, rect.top, rect.right, rect.bottom, self.ids[tile], self._filter(over))

    def outline(self, rect: Rect, tile: str, over: str | None = None) -> None:
        new, old = self.ids[tile], self._filter(over)
        if rect.left <= rect.right and rect.top <= rect.bottom:
            self._block(rect.left, rect.top, rect.right, rect.top, new, old)
            self._block(rect.left, rect.bottom, rect.right, rect.bottom, new, old)
            self._block(rect.left, rect.top, rect.left, rect.bottom, new, old)
            self._block(rect.right, rect.top, rect.right, rect.bottom, new, old)

    def line(self, start: Point, end: Point, tile: str, over: str | None = None) -> None:
        """A straight line, at any slope."""
        new, old = self.ids[tile], self._filter(over)
        self.index(start)
        self.index(end)
        x, y = start
        end_x, end_y = end
        dx, dy = end_x - x, end_y - y
        if dx == 0 or dy == 0:
            self._block(min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y), new, old)
            return
        steps = max(abs(dx), abs(dy))
        for step in range(steps + 1):
            column = x + (2 * dx * step + steps) // (2 * steps)
            row = y + (2 * dy * step + steps) // (2 * steps)
            self._block(column, row, column, row, new, old)

    def ellipse(self, rect: Rect, tile: str, over: str | None = None) -> None:
        """Fill the ellipse that touches the rectangle's edges."""
        new, old = self.ids[tile], self._filter(over)
        self._require(rect.left, rect.top, rect.right, rect.bottom)
        width, height = rect.right - rect.left + 1, rect.bottom - rect.top + 1
        for row in range(height):
            # Measured in half cells from the middle, so that even and odd sizes are both symmetrical.
            down = (2 * row + 1 - height) * width
            skip = 0
            while 2 * skip + 2 < width:
                across = (width - 2 * skip - 1) * height
                if across * across + down * down <= width * width * height * height:
                    break
                skip += 1
            self._block(rect.left + skip, rect.top + row, rect.right - skip, rect.top + row, new, old)

    def diamond(self, rect: Rect, tile: str, over: str | None = None) -> None:
        """Fill the rectangle but for its corners, which are cut off at 45 degrees."""
        new, old = self.ids[tile], self._filter(over)
        cut = (min(rect.right - rect.left, rect.bottom - rect.top) - 1) // 2
        for y in range(rect.top, rect.bottom + 1):
            skip = max(cut - min(y - rect.top, rect.bottom - y), 0)
            self._block(rect.left + skip, y, rect.right - skip, y, new, old)

    def sprinkle(self, rect: Rect, tile: str, over: str, percent: int, rng: Rng) -> None:
        """Change each `over` cell with this chance."""
        new, old = self.ids[tile], self.ids[over]
        self._require(rect.left, rect.top, rect.right, rect.bottom)
        for y in range(rect.top, rect.bottom + 1):
            for index in range(y * self.width + rect.left, y * self.width + rect.right + 1):
                if self.buffer[index] == old and rng.chance(percent, 100):
                    self.buffer[index] = new

    def bank(self, rect: Rect, beside: str, tile: str, over: str) -> None:
        """Draw all round each cell of the rectangle that holds `beside`."""
        source, new, old = self.ids[beside], self.ids[tile], self.ids[over]
        self._require(rect.left, rect.top, rect.right, rect.bottom)
        for y in range(rect.top, rect.bottom + 1):
            for x in range(rect.left, rect.right + 1):
                if self.buffer[y * self.width + x] == source:
                    self._block(x - 1, y - 1, x + 1, y + 1, new, old)

    def stamp(self, rect: Rect, mask: bytearray, tile: str, over: str | None = None) -> None:
        """Draw the cells that are set in a mask of the rectangle's size."""
        new, old = self.ids[tile], self._filter(over)
        self._require(rect.left, rect.top, rect.right, rect.bottom)
        position = 0
        for y in range(rect.top, rect.bottom + 1):
            for index in range(y * self.width + rect.left, y * self.width + rect.right + 1):
                if mask[position] and (old == ANY or self.buffer[index] == old):
                    self.buffer[index] = new
                position += 1

    def _filter(self, over: str | None) -> int:
        return ANY if over is None else self.ids[over]

    def _require(self, left: int, top: int, right: int, bottom: int) -> None:
        if left > right or top > bottom:
            return
        if not (self.bounds.contains(left, top) and self.bounds.contains(right, bottom)):
            raise IndexError(f"the block {_rect(left, top, right, bottom)!r} is outside {self.bounds!r}")

    def _block(self, left: int, top: int, right: int, bottom: int, new: int, old: int) -> None:
        self._require(left, top, right, bottom)
        buffer = self.buffer
        for y in range(top, bottom + 1):
            for index in range(y * self.width + left, y * self.width + right + 1):
                if old == ANY or buffer[index] == old:
                    buffer[index] = new
