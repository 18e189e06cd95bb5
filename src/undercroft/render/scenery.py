"""The look of a level in any style, for whatever draws or exports a level."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from PIL import Image

from undercroft.model.parts import Entity
from undercroft.render.blit import Blit

#: Where entities share a cell, higher categories are drawn over lower ones.
STACKING: Final = {"trap": 0, "prop": 1, "light": 1, "treasure": 2, "item": 2, "container": 3}
CREATURE: Final = 4


class SceneryLayer(NamedTuple):
    name: str
    #: Whether it is drawn over the entities.
    in_front: bool = False


class Scenery(ABC):
    """The look of one level. A tile is always the same `Image` object, so callers may cache by `id`."""

    #: From back to front. Only the last may be in front of the entities.
    layers: Sequence[SceneryLayer]

    @abstractmethod
    def tiles_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image | None]:
        """A 16 x 16 tile or nothing for each layer, from the cell's 3 x 3 block in `cells`.

        `cells` is passed in because a game changes it.
        """

    @abstractmethod
    def figure(self, entity: Entity) -> Blit | None:
        """Its sprite, placed from its cell's top left. Nothing if it is hidden, or is shown by its tile."""

    def wave_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image]:
        """For a cell that ripples, its last layer at each step of the ripple."""
        return ()

    @staticmethod
    def stacked(entities: Iterable[Entity]) -> list[Entity]:
        """The entities to draw, from back to front."""
        return sorted(entities, key=lambda entity: (STACKING.get(entity.category, CREATURE), entity.y))

    def as_seen(self, image: Image.Image) -> Image.Image:
        """The whole level's picture as its player would see it at the start."""
        return image
