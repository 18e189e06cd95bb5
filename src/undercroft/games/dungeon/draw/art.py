"""All that floors are drawn from: the tiles of each region, and the sprites of entities."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from msgspec import convert

from undercroft.games.dungeon.draw.tile_looks import REGIONS, TileLook
from undercroft.games.dungeon.draw.tile_painter import TilePainter
from undercroft.model.parts import TILE, Definition
from undercroft.model.style import Style
from undercroft.packs.pack import read_tables
from undercroft.render.scenery import Figure
from undercroft.render.sprites import Sprites, pack_sprite

#: How far up its cell a thing stands, so that a wall to the south hides no more than its feet.
LIFT: Final = 3
#: These cover their cell instead of standing on it.
FLAT: Final = frozenset({"cursor", "ritual_mark", "boss_mark", "boss_gate", "toxic_gas"})


class DungeonArt:
    """The style holds the one that there is, as its `art`."""

    def __init__(self, style: Style, folder: Path) -> None:
        self.style = style
        self.figures, self.terrain = Sprites(folder / "figures"), Sprites(folder / "terrain")
        looks, swaps = read_tables(folder / "terrain.toml"), read_tables(folder / "regions.toml")
        self.painters = {name: TilePainter(name, self.terrain, swaps[name].values()) for name in REGIONS}
        #: By region, and then by the tile's name.
        self.looks = {
            name: convert(looks["tiles"] | looks.get(name, {}), dict[str, TileLook]) for name in REGIONS
        }

    def __reduce__(self) -> tuple[object, ...]:
        """A copied environment shares it."""
        return getattr, (self.style, "art")

    def figure(self, name: str, definitions: Mapping[str, Definition], flat: bool, for_sale: bool) -> Figure:
        """A pack's own sprite; or that of the kind that it acts as, or of its class; or a question mark."""
        definition = definitions.get(name, Definition())
        image = pack_sprite(definition.sprite)
        if image is None:
            choices = name, definition.behaviour, name.partition("_")[0], "unknown"
            name = next(choice for choice in choices if choice in self.figures)
            image = self.figures[name]
        if for_sale:
            image, tag = image.copy(), self.figures["price_tag"]
            image.paste(tag, (image.width - tag.width, image.height - tag.height), tag)
        lift = 0 if flat or name in FLAT else LIFT
        return Figure(image, (TILE - image.width) // 2, TILE - image.height - lift)
