"""Seen from above, the cells that stand for what is drawn off the grid, against a wall or partly in one."""

import math
from collections.abc import Iterator

from undercroft.formats.mapped.raster import FULL, Mask, Raster
from undercroft.formats.mapped.sides import SLACK
from undercroft.formats.mapped.source import Piece, rectangle
from undercroft.formats.mapped.terrain import Terrain
from undercroft.model.parts import TILE, Point


class Footprints:
    def __init__(self, terrain: Terrain, raster: Raster, width: int, height: int) -> None:
        self._terrain, self._raster, self._width, self._height = terrain, raster, width, height

    def covered(self, piece: Piece, at: Point) -> dict[Point, Mask]:
        """By cell of the map, the pixels of one copy."""
        x, y = at
        masks = self._raster.masks(
            piece.shapes or (piece.frame,), (-x, -y, self._width - x, self._height - y)
        )
        return {(x + dx, y + dy): mask for (dx, dy), mask in masks.items()}

    def open_cells(self, piece: Piece, at: Point) -> list[Point]:
        """Those that one copy has more than a sliver of, the most covered first."""
        left, top, right, bottom = piece.box
        across = min(right - left, bottom - top, 1)
        if not across and all(self._terrain.barrier(cell) == FULL for cell in self.covered(piece, at)):
            # A point or a line may lie on the face of a wall. Beside a thin one, this would take it through.
            near = SLACK / TILE
            piece = piece.__replace__(frame=rectangle(left - near, top - near, right + near, bottom + near))
        sizes = {cell: mask.bit_count() for cell, mask in self.covered(piece, at).items()}
        sliver = across * TILE * SLACK / 2
        cells = (cell for cell, size in sizes.items() if size > sliver and self._terrain.is_clear(cell))
        return sorted(cells, key=lambda cell: (-sizes[cell], cell))

    def ways_out(self, piece: Piece, at: Point, cell: Point, door: Mask) -> Iterator[Point]:
        """The open cells beside that of its feet to which it could walk straight, the nearest first."""
        left, top, right, bottom = piece.box
        feet = at[0] + (left + right) / 2, at[1] + bottom - min(bottom - top, 1) / 2
        x, y = (math.floor(each % 1 * TILE) for each in feet)
        row, column = [y * TILE + each for each in range(TILE)], range(x, TILE * TILE, TILE)
        ways = {(-1, 0): row[: x + 1], (1, 0): row[x:], (0, -1): column[: y + 1], (0, 1): column[y:]}
        barred = self._terrain.barrier(cell) | door
        for (dx, dy), pixels in sorted(ways.items(), key=lambda way: len(way[1])):
            beside = cell[0] + dx, cell[1] + dy
            is_on_map = 0 <= beside[0] < self._width and 0 <= beside[1] < self._height
            if (
                is_on_map
                and self._terrain.is_clear(beside)
                and not any(barred >> each & 1 for each in pixels)
            ):
                yield beside


def are_joined(cells: list[Point]) -> bool:
    """Whether he can walk among them all, with no diagonal step."""
    left, found = set(cells[1:]), cells[:1]
    for x, y in found:
        beside = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        left -= beside
        found += beside
    return not left
