"""What the two styles' looks have in common, for whatever draws or exports a level."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from PIL import Image

from undercroft.model.level import Level
from undercroft.model.parts import Entity


class Layer(NamedTuple):
    name: str
    #: Whether it is drawn over the entities.
    in_front: bool = False


class Figure(NamedTuple):
    """An entity's sprite, and the pixels from its cell's top left to the sprite's."""

    image: Image.Image
    dx: int = 0
    dy: int = 0


class Scenery(Protocol):
    """The look of one level. A tile is always the same `Image` object, so callers may cache by `id`."""

    @property
    def layers(self) -> Sequence[Layer]:
        """From back to front."""

    def tiles_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image | None]:
        """A 16 x 16 tile or nothing for each layer, from the cell's 3 x 3 block in `cells`.

        `cells` is passed in because a game changes it.
        """

    def figure(self, entity: Entity) -> Figure | None:
        """Nothing, for an entity that is hidden or is shown by its tile."""


def scenery_of(level: Level) -> Scenery:
    if level.style == "dungeon":
        from undercroft.render.dungeon.scenery import DungeonScenery

        return DungeonScenery(level)
    from undercroft.render.caves.scenery import CaveScenery

    return CaveScenery(level)
