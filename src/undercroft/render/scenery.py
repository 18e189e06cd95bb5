"""What the two styles' looks have in common, for whatever draws or exports a level."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, Protocol

from PIL import Image

from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point

#: Where entities share a cell, higher categories are drawn over lower ones.
STACKING: Final = {"trap": 0, "prop": 1, "light": 1, "treasure": 2, "item": 2, "container": 3}
CREATURE: Final = 4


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


def scenery_of(level: Level, reveal: bool = False) -> Scenery:
    if level.style == "dungeon":
        from undercroft.games.dungeon.draw.scenery import DungeonScenery

        return DungeonScenery(level, reveal=reveal)
    from undercroft.games.caves.draw.scenery import CaveScenery

    return CaveScenery(level, reveal=reveal)


def stacked(entities: Iterable[Entity]) -> list[Entity]:
    """The entities to draw, from back to front. Of a heap, only the most telling item is kept."""
    shown = []
    heaps: dict[Point, list[Entity]] = {}
    for entity in entities:
        if "heap" in entity.properties:
            heaps.setdefault((entity.x, entity.y), []).append(entity)
        else:
            shown.append(entity)
    shown += [max(heap, key=_prominence) for heap in heaps.values()]
    return sorted(shown, key=lambda entity: (STACKING.get(entity.category, CREATURE), entity.y))


def _prominence(item: Entity) -> tuple[bool, bool]:
    """A chest before what lies round it, and a key before other loot."""
    return item.properties["heap"] != "loose", item.kind.endswith("_key")
