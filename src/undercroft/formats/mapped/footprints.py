"""Seen from above, the cells that stand for what is drawn off the grid, against a wall or partly in one."""

import math
from collections.abc import Iterator
from itertools import product

from undercroft.formats.mapped.raster import FULL, Mask, Raster
from undercroft.formats.mapped.sides import SLACK, Area, joined, packed
from undercroft.formats.mapped.source import Piece, box_around, rectangle
from undercroft.formats.mapped.terrain import Terrain, on_grid
from undercroft.model.parts import TILE, Point


class Footprints:
    """A piece here is one copy. Doors are added before anything else is asked."""

    def __init__(self, terrain: Terrain, raster: Raster) -> None:
        self._terrain, self._raster = terrain, raster
        self._width, self._height = terrain.width, terrain.height
        #: The cells that stand for doors, and the pixels that doors are drawn on.
        self._locks: set[Point] = set()
        self._doors: Area = {}
        #: By each cell that a door is drawn on, one that stands for that door.
        self._lock_of: dict[Point, Point] = {}

    def add_door(self, door: Piece) -> list[Point]:
        """Its cells. Its edges go to the grid as a wall's do, so that a thin door stays in its thin wall."""
        cells = list(self._terrain.cells_near(door.__replace__(frame=on_grid(door.frame))))
        self._locks.update(cells)
        drawn = dict.fromkeys(cells, FULL) if door.is_point else self._covered(door)
        for cell, mask in drawn.items() if cells else ():
            self._doors[cell] = self._doors.get(cell, 0) | mask
            self._lock_of[cell] = cells[0]
        return cells

    def start(self, piece: Piece, cell: Point) -> Point | None:
        """An open cell on his own side, since to open that of his feet might make a way through a wall.

        None if that one is partly solid, and there is no other.
        """
        barrier = self._terrain.barrier(cell)
        if not self._terrain.holds(cell) or not (barrier or cell in self._locks):
            return cell
        if beside := next(self._ways_out(piece, cell), None):
            return beside
        if barrier and (cells := self._on_his_side(piece, cell)) and not _apart(cells, cells[:1]):
            return cells[0]
        return None if 0 < self._terrain.solid(cell) < FULL else cell

    def goal(self, piece: Piece) -> tuple[list[Point], bool]:
        """Its cells, and whether they are sure. One that is mostly in a wall wins where it sticks out."""
        cells = list(self._terrain.cells_near(piece))
        if not (cells and all(map(self._terrain.is_clear, cells))):
            cells += self._open_cells(piece)
        return self._weighed(piece, cells)

    def pickup(self, piece: Piece, cell: Point) -> tuple[Point, bool]:
        """Given the cell of its middle. If that is in a wall, it is got where it sticks out."""
        cells = [cell] if self._terrain.is_clear(cell) else self._open_cells(piece) or [cell]
        [cell], is_sure = self._weighed(piece, cells[:1])
        return cell, is_sure and not _apart(cells, cells[:1])

    def _weighed(self, piece: Piece, cells: list[Point]) -> tuple[list[Point], bool]:
        """Its cells, with a door's for any in which that door hides it; and whether it is on one side."""
        if self._is_in_the_open(piece):
            return cells, True
        covered = self._covered(piece)
        shown = _past_slivers(piece, {cell: mask & ~self._barred(cell) for cell, mask in covered.items()})
        on_doors = {cell for cell, mask in covered.items() if mask & self._doors.get(cell, 0)}
        hidden = on_doors.intersection(cells) - self._locks - shown
        own = [cell for cell in cells if self._is_open(cell)]
        is_beside_a_door = shown & self._locks & on_doors if own else shown & self._locks
        is_sure = not (hidden or is_beside_a_door or _apart(list(filter(self._is_open, shown)), own))
        return [self._lock_of[cell] if cell in hidden else cell for cell in cells], is_sure

    def _is_in_the_open(self, piece: Piece) -> bool:
        (x, y), (left, top, right, bottom) = piece.at[0], piece.reach
        columns = range(max(math.floor(x + left), 0), min(math.floor(x + right) + 1, self._width))
        rows = range(max(math.floor(y + top), 0), min(math.floor(y + bottom) + 1, self._height))
        self._raster.spend(len(columns) * len(rows))
        return all(self._is_open(cell) and cell not in self._doors for cell in product(columns, rows))

    def _covered(self, piece: Piece) -> Area:
        x, y = piece.at[0]
        masks = self._raster.masks(
            piece.shapes or (piece.frame,), (-x, -y, self._width - x, self._height - y)
        )
        return {(x + dx, y + dy): mask for (dx, dy), mask in masks.items()}

    def _open_cells(self, piece: Piece) -> list[Point]:
        """Those, doors included, that it has more than a sliver of, the most covered first."""
        left, top, right, bottom = piece.box
        covered = self._covered(piece)
        if (left == right or top == bottom) and all(self._terrain.barrier(cell) == FULL for cell in covered):
            # A point or a line may lie on the face of a wall. Beside a thin one, this would take it through.
            near = SLACK / TILE
            frame = rectangle(left - near, top - near, right + near, bottom + near)
            covered = self._covered(piece.__replace__(frame=frame))
        cells = filter(self._terrain.is_clear, _past_slivers(piece, covered))
        return sorted(cells, key=lambda cell: (-covered[cell].bit_count(), cell))

    def _on_his_side(self, piece: Piece, cell: Point) -> list[Point]:
        """A start's open cells, less any that a wall or a door parts from its feet."""
        x, y = _feet(piece)
        cells, feet = self._open_cells(piece), 1 << y * TILE + x
        if self._barred(cell) & feet:
            return cells
        near = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        room = {each: FULL & ~self._barred(each) for each in near if self._terrain.holds(each)}
        side = joined(packed({cell: feet}, cell), packed(room, cell))
        return [each for each in cells if each in room and side & packed({each: FULL}, cell)]

    def _ways_out(self, piece: Piece, cell: Point) -> Iterator[Point]:
        """The open cells beside that of its feet to which it could walk straight, the nearest first."""
        x, y = _feet(piece)
        row, column = [y * TILE + each for each in range(TILE)], range(x, TILE * TILE, TILE)
        ways = {(-1, 0): row[: x + 1], (1, 0): row[x:], (0, -1): column[: y + 1], (0, 1): column[y:]}
        barred = self._barred(cell)
        for (dx, dy), pixels in sorted(ways.items(), key=lambda way: len(way[1])):
            beside = cell[0] + dx, cell[1] + dy
            if (
                self._terrain.holds(beside)
                and self._is_open(beside)
                and not any(barred >> each & 1 for each in pixels)
            ):
                yield beside

    def _barred(self, cell: Point) -> Mask:
        return self._terrain.barrier(cell) | self._doors.get(cell, 0)

    def _is_open(self, cell: Point) -> bool:
        return self._terrain.is_clear(cell) and cell not in self._locks


def _feet(piece: Piece) -> Point:
    """The pixel of their cell."""
    x, y = piece.feet
    return math.floor(x % 1 * TILE), math.floor(y % 1 * TILE)


def _past_slivers(piece: Piece, area: Area) -> set[Point]:
    """The cells where some of its pixels are more than one deep, if it is so itself."""
    left, top, right, bottom = box_around(piece.shapes or (piece.frame,))
    is_thin = min(right - left, bottom - top) * TILE <= SLACK
    return {cell for cell, mask in area.items() if (mask if is_thin else mask & mask >> 1 & mask >> TILE)}


def _apart(cells: list[Point], seeds: list[Point]) -> bool:
    """Whether there is one to which he cannot walk from a seed by the rest, with no diagonal step."""
    left, found = set(cells).difference(seeds), list(seeds)
    for x, y in found:
        beside = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        left -= beside
        found += beside
    return bool(left)
