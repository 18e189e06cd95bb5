"""Which part of the level is on the screen, and how large."""

from typing import Final

import pygame

from undercroft.games.caves.editor.model.shapes import CellBox
from undercroft.model.parts import TILE, Point

#: The side of a cell, in pixels. The first shows the whole of a .lvl.
ZOOMS: Final = (TILE // 2, TILE, 2 * TILE)


class Viewport:
    def __init__(self) -> None:
        #: Where the level is shown on the canvas.
        self.box = pygame.Rect()
        self.zoom = TILE
        self.area = CellBox(0, 0, 1, 1)
        #: The point of the level, in cells, that is in the middle of the box.
        self._centre = pygame.Vector2()

    @property
    def visible(self) -> CellBox:
        corners = self.cell_at(self.box.topleft), self.cell_at((self.box.right - 1, self.box.bottom - 1))
        return CellBox.between(*corners).within(self.area)

    def fit(self, box: pygame.Rect, area: CellBox) -> None:
        self.box, self.area = box, area
        self._settle()

    def look_at(self, x: float, y: float) -> None:
        self._centre = pygame.Vector2(x, y)
        self._settle()

    def scroll(self, dx: int, dy: int) -> None:
        """By pixels of the canvas."""
        self.look_at(self._centre.x + dx / self.zoom, self._centre.y + dy / self.zoom)

    def zoom_by(self, steps: int, pointer: Point | None) -> None:
        """What is under the pointer stays there, as far as the level's edges allow."""
        aside = pygame.Vector2(pointer or self.box.center) - self.box.center
        fixed = self._centre + aside / self.zoom
        self.zoom = ZOOMS[min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)]
        self.look_at(*(fixed - aside / self.zoom))

    def cell_at(self, position: Point) -> Point:
        left, top = self._origin()
        return (position[0] - left) // self.zoom, (position[1] - top) // self.zoom

    def place_of(self, area: CellBox) -> pygame.Rect:
        (left, top), (across, down), zoom = self._origin(), area.size, self.zoom
        return pygame.Rect(left + area.left * zoom, top + area.top * zoom, across * zoom, down * zoom)

    def place_of_cell(self, point: Point) -> pygame.Rect:
        return self.place_of(CellBox.between(point, point))

    def _origin(self) -> Point:
        x, y = self._centre * self.zoom
        return self.box.centerx - round(x), self.box.centery - round(y)

    def _settle(self) -> None:
        """Keep to the level; and if it is smaller than the box, keep it in the middle."""
        for axis in (0, 1):
            side = self.area.size[axis]
            half = min(self.box.size[axis] / self.zoom, side) / 2
            self._centre[axis] = min(max(self._centre[axis], half), side - half)
