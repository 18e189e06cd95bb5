"""Sets of cells: rectangles, lines and the regions that a fill covers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from undercroft.model.parts import Point


class CellBox(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just beyond it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Point, other: Point) -> "CellBox":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return cls(left, top, right + 1, bottom + 1)

    @property
    def size(self) -> Point:
        return self.right - self.left, self.bottom - self.top

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def points(self) -> list[Point]:
        return [(x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right)]

    def rim(self) -> list[Point]:
        inside = self.grown(-1)
        return [point for point in self.points() if not inside.holds(point)]

    def grown(self, by: int) -> "CellBox":
        return CellBox(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, dx: int, dy: int) -> "CellBox":
        return CellBox(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def pushed_into(self, other: "CellBox") -> "CellBox":
        """Moved as little as will put it inside another, and cut down if it is the larger."""
        dx = max(other.left - self.left, min(0, other.right - self.right))
        dy = max(other.top - self.top, min(0, other.bottom - self.bottom))
        return self.moved(dx, dy).within(other)

    def within(self, other: "CellBox") -> "CellBox":
        """The part that lies in another, which may have no cells."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return CellBox(left, top, max(left, right), max(top, bottom))


def line(start: Point, end: Point) -> list[Point]:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [
        (x + (2 * dx * step + steps) // (2 * steps), y + (2 * dy * step + steps) // (2 * steps))
        for step in range(steps + 1)
    ]


def differences(old: bytes, new: bytes, width: int) -> Iterator[Point]:
    """Where two grids of the same size differ."""
    for y, start in enumerate(range(0, len(new), width)):
        if old[start : start + width] != new[start : start + width]:
            yield from ((x, y) for x in range(width) if old[start + x] != new[start + x])


def region(start: Point, belongs: Callable[[Point], bool]) -> set[Point]:
    """The cells that belong and are joined to the first, side to side."""
    found: set[Point] = set()
    waiting = [start]
    while waiting:
        x, y = point = waiting.pop()
        if point not in found and belongs(point):
            found.add(point)
            waiting += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return found
