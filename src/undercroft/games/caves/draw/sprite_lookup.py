"""The sprites of everything that is not a tile, found by kind and pose."""

from functools import lru_cache
from typing import Final

from PIL import Image

from undercroft.games.caves.draw.art import CaveArt
from undercroft.model.level import Level
from undercroft.model.parts import Properties
from undercroft.render.sprites import pack_sprite

WOUNDS: Final = {1: "wounded", 2: "dying"}


class SpriteLookup:
    """The built-in sprites, and those that one level carries for a pack's kinds."""

    def __init__(self, level: Level, art: CaveArt) -> None:
        self.art, self.showing = art, art.showing
        self._definitions = level.definitions

    def acts_as(self, kind: str) -> str:
        definition = self._definitions.get(kind)
        return definition.behaviour if definition and definition.behaviour else kind

    def has_own_sprite(self, kind: str) -> bool:
        return kind in self._definitions and pack_sprite(self._definitions[kind].sprite) is not None

    def is_unseen(self, kind: str) -> bool:
        return self.acts_as(kind) in self.showing.unseen and not self.has_own_sprite(kind)

    def image(self, kind: str, pose: str = "", frame: int = 0, left: bool = False) -> Image.Image:
        """Frames go round. A missing pose gives the plain sprite, and an unknown kind a question mark."""
        if kind in self._definitions and (own := _own_sprite(self._definitions[kind].sprite, left)):
            return own
        kind = self.acts_as(kind)
        if not (names := self.art.frame_names(kind, pose)):
            return self.art["unknown"]
        return self.art.sprite(names[frame % len(names)], left and kind not in self.showing.one_way)

    def glow_of(self, kind: str, properties: Properties) -> Image.Image | None:
        """What goes over the tile of a lit trap."""
        if properties.get("lit") and f"{kind}_glow" in self.art:
            return self.art.sprite(f"{kind}_glow", properties.get("facing") == "right")
        return None


def pose_of(kind: str, pose: str, properties: Properties) -> str:
    """The pose to draw, for the kinds whose properties show."""
    if kind == "shop_sign":
        return str(properties.get("shop", ""))
    if kind == "megamouth" and pose != "turn":
        return next((name for wounds, name in WOUNDS.items() if properties.get("wounds") == wounds), pose)
    return pose


@lru_cache(maxsize=512)
def _own_sprite(png: bytes, mirrored: bool) -> Image.Image | None:
    image = pack_sprite(png)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if image and mirrored else image
