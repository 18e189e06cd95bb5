"""The sprites of monsters, items, traps and props."""

from collections.abc import Mapping
from typing import Final

from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.parts import TILE, Definition
from undercroft.render.scenery import Figure
from undercroft.render.sprites import builtin_sprites, pack_sprite

#: How far up its cell a thing stands, so that a wall to the south hides no more than its feet.
LIFT: Final = 3
#: These cover their cell instead of standing on it.
FLAT: Final = frozenset({"cursor", "ritual_mark", "boss_mark", "boss_gate", "toxic_gas"})


def figure_named(name: str, definitions: Mapping[str, Definition], *, flat: bool = False) -> Figure:
    """A pack's own sprite; or that of the kind that it acts as, or of its class; or a question mark."""
    definition = definitions.get(name, Definition())
    sprites = builtin_sprites(DUNGEON.data / "art/figures")
    image = pack_sprite(definition.sprite)
    if image is None:
        choices = name, definition.behaviour, name.partition("_")[0], "unknown"
        name = next(choice for choice in choices if choice in sprites)
        image = sprites[name]
    lift = 0 if flat or name in FLAT else LIFT
    return Figure(image, (TILE - image.width) // 2, TILE - image.height - lift)


def with_price_tag(figure: Figure) -> Figure:
    image, tag = figure.image.copy(), builtin_sprites(DUNGEON.data / "art/figures")["price_tag"]
    image.paste(tag, (image.width - tag.width, image.height - tag.height), tag)
    return figure._replace(image=image)
