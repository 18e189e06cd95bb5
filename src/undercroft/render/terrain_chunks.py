"""A game's terrain, in chunks. A cell is drawn when first seen, and again when it or a neighbour changes."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final

from PIL import Image

from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.render.blit import Blit
from undercroft.render.scenery import Scenery

#: The side of a chunk, in cells: small enough that scrolling onto new ones causes no stutter.
CHUNK: Final = 4
SIDE: Final = CHUNK * TILE


class TerrainChunks:
    """`backdrop` is the colour behind every cell."""

    def __init__(self, level: Level, scenery: Scenery, backdrop: str = "black") -> None:
        self._width, self._height, self._cells = level.width, level.height, level.cells
        self._scenery, self._backdrop = scenery, backdrop
        #: By chunk: the indices of the cells that are still to be drawn; what goes behind the figures; and
        #: what goes in front of them, if anything, at each step of a ripple.
        self._undrawn: dict[Point, set[int]] = {}
        self._backs: dict[Point, Image.Image] = {}
        self._fronts: dict[Point, list[Image.Image]] = {}

    def update(self, cells: bytes) -> None:
        before, self._cells, width = self._cells, cells, self._width
        if cells == before:
            return
        for row, start in enumerate(range(0, len(cells), width)):
            if cells[start : start + width] != before[start : start + width]:
                for column in range(width):
                    if cells[start + column] != before[start + column]:
                        for x, y in self._within(column - 1, row - 1, 3):
                            self._undrawn_in((x // CHUNK, y // CHUNK)).add(y * width + x)

    def blits(
        self, corner: Point, size: Point, ripple: int = 0, known: bytes | None = None
    ) -> tuple[list[Blit], list[Blit]]:
        """What goes behind the figures and what in front, on a screen with this pixel at its top left.

        Given `known`, a byte for each cell, it draws no cell that has a 0 there.
        """
        columns, rows = (
            range(max(start, 0) // SIDE, (min(start + length, cells * TILE) - 1) // SIDE + 1)
            for start, length, cells in zip(corner, size, (self._width, self._height), strict=True)
        )
        behind, in_front = [], []
        for chunk in product(columns, rows):
            undrawn = self._undrawn_in(chunk)
            if undrawn and (due := [index for index in undrawn if known is None or known[index]]):
                self._draw(chunk, due)
                undrawn.difference_update(due)
            if back := self._backs.get(chunk):
                x, y = chunk[0] * SIDE - corner[0], chunk[1] * SIDE - corner[1]
                behind.append(Blit(back, x, y))
                if fronts := self._fronts[chunk]:
                    in_front.append(Blit(fronts[ripple % len(fronts)], x, y))
        return behind, in_front

    def _within(self, left: int, top: int, side: int) -> Iterator[Point]:
        """The cells of a square that lie in the level."""
        columns = range(max(left, 0), min(left + side, self._width))
        return product(columns, range(max(top, 0), min(top + side, self._height)))

    def _undrawn_in(self, chunk: Point) -> set[int]:
        if chunk not in self._undrawn:
            cells = self._within(chunk[0] * CHUNK, chunk[1] * CHUNK, CHUNK)
            self._undrawn[chunk] = {y * self._width + x for x, y in cells}
        return self._undrawn[chunk]

    def _draw(self, chunk: Point, indices: list[int]) -> None:
        """On copies, since a blit's image never changes."""
        size = (
            min(SIDE, self._width * TILE - chunk[0] * SIDE),
            min(SIDE, self._height * TILE - chunk[1] * SIDE),
        )
        old, scenery = self._backs.get(chunk), self._scenery
        back = old.copy() if old else Image.new("RGB", size, self._backdrop)
        fronts = [front.copy() for front in self._fronts.get(chunk, ())]
        for index in indices:
            y, x = divmod(index, self._width)
            left, top = x % CHUNK * TILE, y % CHUNK * TILE
            box = left, top, left + TILE, top + TILE
            if old:
                back.paste(self._backdrop, box)
            steps: Sequence[Image.Image] = ()
            for layer, tile in zip(scenery.layers, scenery.tiles_at(self._cells, x, y), strict=True):
                if tile is not None and layer.in_front:
                    steps = scenery.wave_at(self._cells, x, y) or (tile,)
                elif tile is not None:
                    back.paste(tile, box, tile)
            while len(fronts) < len(steps):
                fronts.append(fronts[0].copy() if fronts else Image.new("RGBA", size))
            for step, front in enumerate(fronts if steps or old else ()):
                front.paste(steps[step % len(steps)] if steps else 0, box)
        self._backs[chunk], self._fronts[chunk] = back, fronts
