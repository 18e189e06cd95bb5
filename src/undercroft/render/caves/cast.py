"""The sprites of everything that is not a tile, found by kind and pose.

A sprite is named `<kind>` or `<kind>_<pose>`, with `_1`, `_2`... added if it has several frames. All face right.
"""

from functools import cache, lru_cache
from itertools import count, takewhile

from PIL import Image

from undercroft.model.level import Level
from undercroft.render.sprites import builtin_sprites, pack_sprite


class Cast:
    """The built-in sprites, and those that one level carries for a pack's kinds."""

    def __init__(self, level: Level) -> None:
        self._definitions = level.definitions

    def acts_as(self, kind: str) -> str:
        definition = self._definitions.get(kind)
        return definition.behaviour if definition and definition.behaviour else kind

    def has_own_sprite(self, kind: str) -> bool:
        return kind in self._definitions and pack_sprite(self._definitions[kind].sprite) is not None

    def image(self, kind: str, pose: str = "", frame: int = 0, left: bool = False) -> Image.Image:
        """A kind with no such pose has its plain one, and an unknown kind is a question mark."""
        if kind in self._definitions and (own := _own_sprite(self._definitions[kind].sprite, left)):
            return own
        kind = self.acts_as(kind)
        names = frame_names(f"{kind}_{pose}") or frame_names(kind)
        return sprite(names[frame % len(names)], left) if names else sprite("unknown")

    def glow(self, kind: str, mirrored: bool) -> Image.Image | None:
        """What goes over the tile of a lit trap."""
        return sprite(f"{kind}_lit", mirrored) if frame_names(f"{kind}_lit") else None


@lru_cache(maxsize=4096)
def frame_names(name: str) -> tuple[str, ...]:
    sprites = builtin_sprites("caves")
    numbered = tuple(takewhile(sprites.__contains__, (f"{name}_{number}" for number in count(1))))
    return numbered or ((name,) if name in sprites else ())


@cache
def sprite(name: str, mirrored: bool = False) -> Image.Image:
    image = builtin_sprites("caves")[name]
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else image


@lru_cache(maxsize=512)
def _own_sprite(png: bytes, mirrored: bool) -> Image.Image | None:
    image = pack_sprite(png)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if image and mirrored else image
