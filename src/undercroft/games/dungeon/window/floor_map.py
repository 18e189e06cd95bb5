"""A floor as the walker knows it: what he sees, what he remembers, and nothing else unless it is revealed."""

from collections.abc import Iterator
from itertools import product
from typing import Final

import pygame
from msgspec import structs
from PIL import Image

from undercroft.app.drawing import NIGHT, OUTLINE, surface_of
from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.walk import WalkView
from undercroft.model.parts import TILE, Entity, Point
from undercroft.model.proof import Proof
from undercroft.render.route import draw_proof
from undercroft.render.scenery import Figure

#: How far what he only remembers has faded into the unknown, out of 255.
FADED: Final = 150
#: Creatures show only while they are in view.
ALIVE: Final = ("monster", "npc")

Blit = tuple[pygame.Surface, Point]


class FloorMap:
    """Make another when the walker changes floor, or the floor is revealed or hidden."""

    def __init__(self, view: WalkView, revealed: bool) -> None:
        self.view = view
        self.site = view.site
        self.revealed = revealed
        self.scenery = DungeonScenery(self.site.level, reveal=revealed)
        self._cells = bytes(self.site.cells)
        self._tiles: dict[Point, list[pygame.Surface | None]] = {}
        #: The colour of what lies round the floor: the dark of a chasm, or solid rock.
        self._unknown = pygame.Color(OUTLINE if "pit" in self.site.level.tile_at(0, 0).flags else NIGHT)
        self._fog = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
        self._fog.fill((*self._unknown[:3], FADED))
        self.update()

    def update(self) -> None:
        """Catch up with the walk, after a turn."""
        site = self.site
        if site.cells != self._cells:
            for index, tile in enumerate(self._cells):
                if tile != site.cells[index]:
                    for near in site.around(index):
                        self._tiles.pop(site.point(near), None)
            self._cells = bytes(site.cells)
        everything = b"\1" * len(site.cells)
        self.known = everything if self.revealed else self.view.remembered
        self.lit = everything if self.revealed else self.view.visible
        #: Those that he can know of.
        self.entities = [entity for entity in site.entities() if self._is_known(entity)]
        self._figures = [
            (it, shown) for it in DungeonScenery.stacked(self.entities) if (shown := self._figure(it))
        ]

    def knows(self, cell: Point) -> bool:
        level = self.site.level
        inside = 0 <= cell[0] < level.width and 0 <= cell[1] < level.height
        return inside and bool(self.known[self.site.index(cell)])

    def draw(self, canvas: pygame.Surface, corner: Point, hero: Blit) -> None:
        """`corner`, which goes at the canvas's top left, and the hero's place are in the floor's pixels."""
        canvas.fill(self._unknown)
        layers: tuple[list[Blit], list[Blit], list[Blit]] = [], [], []
        behind, in_front, fog = layers
        for x, y in self._cells_in(pygame.Rect(corner, canvas.get_size())):
            if not self.known[index := self.site.index((x, y))]:
                continue
            place = x * TILE, y * TILE
            for layer, tile in zip(self.scenery.layers, self._tiles_at(x, y), strict=True):
                if tile is not None:
                    (in_front if layer.in_front else behind).append((tile, place))
            if not self.lit[index]:
                fog.append((self._fog, place))
        figures = [
            (surface_of(figure.image), (entity.x * TILE + figure.dx, entity.y * TILE + figure.dy))
            for entity, figure in self._figures
        ]
        blits = *behind, *figures, hero, *in_front, *fog
        canvas.fblits([(surface, (x - corner[0], y - corner[1])) for surface, (x, y) in blits])

    def _cells_in(self, area: pygame.Rect) -> Iterator[Point]:
        level = self.site.level
        columns = range(max(area.left // TILE, 0), min(area.right // TILE + 1, level.width))
        return product(columns, range(max(area.top // TILE, 0), min(area.bottom // TILE + 1, level.height)))

    def _tiles_at(self, x: int, y: int) -> list[pygame.Surface | None]:
        if (x, y) not in self._tiles:
            images = self.scenery.tiles_at(self._cells, x, y)
            self._tiles[x, y] = [None if image is None else surface_of(image) for image in images]
        return self._tiles[x, y]

    def _is_known(self, entity: Entity) -> bool:
        index = self.site.index((entity.x, entity.y))
        if self.revealed:
            return True
        if entity.category == "trap" and self.site.tile(index) == "hidden_trap":
            return False
        return bool(self.lit[index] if entity.category in ALIVE else self.known[index])

    def _figure(self, entity: Entity) -> Figure | None:
        return None if entity.properties.get("spent") else self.scenery.figure(entity)


def draw_route(canvas: pygame.Surface, corner: Point, proof: Proof) -> None:
    """A proof's walk, or how far it got, over a floor that was drawn from this corner."""
    left, top = corner[0] // TILE, corner[1] // TILE
    moved = structs.replace(
        proof,
        route=tuple((x - left, y - top) for x, y in proof.route),
        reached=frozenset((x - left, y - top) for x, y in proof.reached),
    )
    image = Image.new("RGBA", (canvas.get_width() + TILE, canvas.get_height() + TILE))
    draw_proof(image, moved)
    canvas.blit(surface_of(image), (left * TILE - corner[0], top * TILE - corner[1]))
