"""Parts of a level, and single cells, as they look in the game."""

from functools import lru_cache
from typing import Final, NamedTuple

import pygame
from msgspec.structs import replace

from undercroft.app.drawing import surface_of
from undercroft.games.caves.draw.scenery import LAYERS, CaveScenery
from undercroft.games.caves.editor.model.cells import Cell
from undercroft.games.caves.editor.model.drafts import FreeDraft
from undercroft.games.caves.editor.model.shapes import CellBox, differences
from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Definition, Point
from undercroft.model.tiles import Tile

#: No figure reaches further than this from its own cell.
REACH: Final = 6
#: The tiles of this many cells are remembered, which is several screens.
MOST_REMEMBERED: Final = 20_000

Blits = list[tuple[pygame.Surface, Point]]
#: A cell's layers: those that go behind the figures, and those in front.
Tiles = tuple[list[pygame.Surface], list[pygame.Surface]]


class LevelPicture:
    """Draws any part of a level, buried things included. An edit costs only the cells round it."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._scenery = CaveScenery(level, CAVES.art, reveal=True)
        self._tiles: dict[Point, Tiles] = {}
        self._last: tuple[CellBox, int, pygame.Surface] | None = None

    def follow(self, level: Level) -> None:
        """Take in a change of the same level, and leave the back wall's posts and murals where they were."""
        for changed in differences(self.level.cells, level.cells, level.width):
            for point in CellBox.between(changed, changed).grown(1).points():
                self._tiles.pop(point, None)
        self.level, self._last = level, None

    def of(self, area: CellBox, zoom: int, backdrop: bool = True) -> pygame.Surface:
        if self._last is None or self._last[:2] != (area, zoom):
            self._last = area, zoom, zoomed(self._draw(area, backdrop), zoom)
        return self._last[2]

    def _draw(self, area: CellBox, backdrop: bool) -> pygame.Surface:
        if len(self._tiles) > MOST_REMEMBERED:
            self._tiles.clear()
        behind: Blits = []
        in_front: Blits = []
        for x, y in area.points():
            corner = (x - area.left) * TILE, (y - area.top) * TILE
            back, front = self._tiles.get((x, y)) or self._find_tiles(x, y, backdrop)
            behind += [(tile, corner) for tile in back]
            in_front += [(tile, corner) for tile in front]
        surface = pygame.Surface(
            (area.size[0] * TILE, area.size[1] * TILE), 0 if backdrop else pygame.SRCALPHA, 32
        )
        surface.fblits(behind + self._figures(area) + in_front)
        return surface

    def _find_tiles(self, x: int, y: int, backdrop: bool) -> Tiles:
        tiles: Tiles = ([], [])
        for layer, image in zip(LAYERS, self._scenery.tiles_at(self.level.cells, x, y), strict=True):
            if image and (backdrop or layer.name not in ("wall", "shadow")):
                tiles[layer.in_front].append(surface_of(image))
        self._tiles[x, y] = tiles
        return tiles

    def _figures(self, area: CellBox) -> Blits:
        near = area.grown(REACH)
        return [
            (
                surface_of(figure.image),
                ((entity.x - area.left) * TILE + figure.x, (entity.y - area.top) * TILE + figure.y),
            )
            for entity in CaveScenery.stacked(
                entity for entity in self.level.entities if near.holds((entity.x, entity.y))
            )
            if (figure := self._scenery.figure(entity))
        ]


class Icon(NamedTuple):
    surface: pygame.Surface
    #: From the cell's top left to the surface's.
    offset: Point


def zoomed(surface: pygame.Surface, zoom: int) -> pygame.Surface:
    scale = pygame.transform.scale_by if zoom > TILE else pygame.transform.smoothscale_by
    return surface if zoom == TILE else scale(surface, zoom / TILE)


def footprint(cell: Cell, point: Point) -> CellBox:
    """The cells that a big monster covers, or else just the one."""
    kinds = CAVES.kinds
    sizes = [
        kinds[each.kind].size for each in cell.entities if each.kind in kinds and each.category == "monster"
    ]
    across, down = max(sizes, default=(1, 1))
    return CellBox(*point, point[0] + across, point[1] + down)


def icon_of(cell: Cell, level: Level) -> Icon:
    """A cell with nothing round it. The level is asked only for what its pack adds."""
    return _icon(cell, level.pack_tiles, tuple(level.definitions.items()))


@lru_cache(maxsize=256)
def _icon(cell: Cell, pack_tiles: tuple[Tile, ...], definitions: tuple[tuple[str, Definition], ...]) -> Icon:
    area = footprint(cell, (1, 1)).grown(1)
    width, height = area.size
    stage = Level(
        style=CAVES.name,
        area="mines",
        width=width,
        height=height,
        cells=bytes(width * height),
        entrance=(0, 0),
        exit=None,
        pack_tiles=pack_tiles,
    )
    level = replace(FreeDraft(stage).put({(1, 1): cell}).level, definitions=dict(definitions))
    # Plants and the glow of lava would crowd the cells round a tile, but a door's arch belongs there.
    if not (cell.is_door or cell.entities):
        area = area.grown(-1)
    surface = LevelPicture(level).of(area, TILE, backdrop=False)
    drawn = surface.get_bounding_rect()
    return Icon(
        surface.subsurface(drawn), (drawn.x + (area.left - 1) * TILE, drawn.y + (area.top - 1) * TILE)
    )
