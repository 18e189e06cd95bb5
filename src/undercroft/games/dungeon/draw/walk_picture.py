"""A floor during a walk, for the window, a film or an environment: what the walker sees and remembers."""

from typing import Final

from PIL import Image

from undercroft.games.dungeon.draw.art import DungeonArt
from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.walk import WalkView
from undercroft.model.parts import TILE, Entity, Point
from undercroft.render.blit import Blit, paste
from undercroft.render.picture import BACKGROUND
from undercroft.render.terrain_chunks import TerrainChunks

#: Creatures show only while they are in view.
ALIVE: Final = ("monster", "npc")
#: How much fog, out of 255, lies on a cell that he has never seen, and on one that he only remembers.
Fog = tuple[int, int]


class WalkPicture:
    """It keeps to one floor. `whole` shows what he has not seen; `revealed` shows that, and secrets too."""

    def __init__(
        self,
        view: WalkView,
        art: DungeonArt,
        *,
        whole: bool = False,
        revealed: bool = False,
        backdrop: str = BACKGROUND,
    ) -> None:
        self.revealed, self._whole, self._backdrop = revealed, whole or revealed, backdrop
        self.scenery = DungeonScenery(view.state.level, art, reveal=revealed)
        self._terrain = TerrainChunks(view.state.level, self.scenery, backdrop)
        self.update(view)

    def update(self, view: WalkView) -> None:
        """Catch up with a walk on this floor."""
        self.state = state = view.state
        self._terrain.update(bytes(state.cells))
        self._remembered, self._visible = view.remembered, view.visible
        self.known = b"\1" * len(state.cells) if self._whole else self._remembered
        #: Those that he can know of.
        self.entities = state.entities() if self._whole else list(filter(self._is_known, state.entities()))
        shown = (it for it in self.scenery.stacked(self.entities) if not it.properties.get("spent"))
        self._figures = [(it.x, it.y, figure) for it in shown if (figure := self.scenery.figure(it))]

    def blits(self, corner: Point, size: Point) -> tuple[list[Blit], list[Blit]]:
        """What goes behind the walker and what in front, on a screen with this pixel at its top left."""
        behind, in_front = self._terrain.blits(corner, size, known=self.known)
        behind += [figure.moved(x * TILE - corner[0], y * TILE - corner[1]) for x, y, figure in self._figures]
        return behind, in_front

    def fog(self, first: Point, cells: Point, fog: Fog) -> Image.Image:
        """A mask with a pixel for each of so many cells across and down, from the first."""
        # Each map is a byte of 0 or 1 for each cell, so adding them as numbers adds them cell by cell.
        light = (int.from_bytes(self._remembered) + int.from_bytes(self._visible)).to_bytes(len(self.known))
        floor = Image.frombytes("L", (self.state.width, self.state.level.height), light)
        part = floor.crop((*first, first[0] + cells[0], first[1] + cells[1]))
        return Image.frombytes("L", cells, part.tobytes().translate(bytes(fog).ljust(256, b"\0")))

    def image(self, first: Point, cells: Point, walker: Blit, position: Point, fog: Fog) -> Image.Image:
        """A new RGB picture of those cells."""
        size = cells[0] * TILE, cells[1] * TILE
        behind, in_front = self.blits((first[0] * TILE, first[1] * TILE), size)
        hero = walker.moved((position[0] - first[0]) * TILE, (position[1] - first[1]) * TILE)
        image = Image.new("RGB", size, self._backdrop)
        paste(image, (*behind, hero, *in_front))
        image.paste(self._backdrop, mask=self.fog(first, cells, fog).resize(size, Image.Resampling.NEAREST))
        return image

    def _is_known(self, entity: Entity) -> bool:
        index = entity.y * self.state.width + entity.x
        if not (self._visible if entity.category in ALIVE else self._remembered)[index]:
            return False
        return entity.category != "trap" or self.state.tile(index) != "hidden_trap"
