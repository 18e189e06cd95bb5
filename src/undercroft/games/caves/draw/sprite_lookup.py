"""The sprites of everything that is not a tile, found by kind and pose.

A sprite is named `<kind>` or `<kind>_<pose>`, with `_1`, `_2`... added if it has several frames.
All face right.
"""

from functools import cache, lru_cache
from itertools import count, takewhile
from typing import Final

from PIL import Image

from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import Properties
from undercroft.render.sprites import builtin_sprites, pack_sprite

#: Kinds with no sprite of their own: their tiles show them, or there is nothing to see.
UNSEEN: Final = frozenset(
    {"spikes", "spring_trap", "arrow_trap", "spear_trap", "smash_trap", "lava_spout"}
    | {"altar", "moai", "statue", "door_label"}
)
#: Kinds that are drawn round their middle. The rest stand on their feet.
FLOATING: Final = frozenset(
    {"piranha", "dead_fish", "megamouth", "scarab", "ufo", "ghost", "bat", "olmec", "boulder"}
    | {
        "web",
        "wanted_poster",
        "shop_sign",
        "kali_head",
        "stone_head",
        "force_field",
        "force_beam",
        "spears",
        "whip",
    }
    | {"explosion", "bullet", "web_ball", "psychic_wave", "sceptre_wave", "ufo_shot", "fly", "magma"}
    | {"rope", "rope_piece", "chain"}
)
#: Kinds that hang from the top of their cell until they are disturbed.
HANGING: Final = frozenset({"bat", "spider", "giant_spider", "lamp", "red_lamp"})
#: Kinds that are never mirrored, because they bear writing or are too large to change sides unnoticed.
ONE_WAY: Final = frozenset(
    {"olmec", "shop_sign", "wanted_poster", "stone_head", "kali_head", "die", "explosion"}
)
#: The pose to try when a kind lacks one, before its plain sprite.
NEXT_BEST: Final = {"run": "walk", "attack": "run", "glide": "fall", "held": "stunned", "dead": "stunned"}
WOUNDS: Final = {1: "wounded", 2: "dying"}


class SpriteLookup:
    """The built-in sprites, and those that one level carries for a pack's kinds."""

    def __init__(self, level: Level) -> None:
        self._definitions = level.definitions

    def acts_as(self, kind: str) -> str:
        definition = self._definitions.get(kind)
        return definition.behaviour if definition and definition.behaviour else kind

    def has_own_sprite(self, kind: str) -> bool:
        return kind in self._definitions and pack_sprite(self._definitions[kind].sprite) is not None

    def is_unseen(self, kind: str) -> bool:
        return self.acts_as(kind) in UNSEEN and not self.has_own_sprite(kind)

    def image(self, kind: str, pose: str = "", frame: int = 0, left: bool = False) -> Image.Image:
        """Frames go round. A missing pose gives the plain sprite, and an unknown kind a question mark."""
        if kind in self._definitions and (own := _own_sprite(self._definitions[kind].sprite, left)):
            return own
        kind = self.acts_as(kind)
        names = frame_names(kind, pose)
        return sprite(names[frame % len(names)], left and kind not in ONE_WAY) if names else sprite("unknown")


def pose_of(kind: str, pose: str, properties: Properties) -> str:
    """The pose to draw, for the kinds whose properties show."""
    if kind == "shop_sign":
        return str(properties.get("shop", ""))
    if kind == "megamouth" and pose != "turn":
        return next((name for wounds, name in WOUNDS.items() if properties.get("wounds") == wounds), pose)
    return pose


def glow_of(kind: str, properties: Properties) -> Image.Image | None:
    """What goes over the tile of a lit trap."""
    if properties.get("lit") and f"{kind}_glow" in builtin_sprites(CAVES.data / "art"):
        return sprite(f"{kind}_glow", properties.get("facing") == "right")
    return None


@lru_cache(maxsize=4096)
def frame_names(kind: str, pose: str = "") -> tuple[str, ...]:
    sprites, name = builtin_sprites(CAVES.data / "art"), f"{kind}_{pose}" if pose else kind
    numbered = tuple(takewhile(sprites.__contains__, (f"{name}_{number}" for number in count(1))))
    if numbered or name in sprites:
        return numbered or (name,)
    return frame_names(kind, NEXT_BEST.get(pose, "")) if pose else ()


@cache
def sprite(name: str, mirrored: bool = False) -> Image.Image:
    image = builtin_sprites(CAVES.data / "art")[name]
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else image


@lru_cache(maxsize=512)
def _own_sprite(png: bytes, mirrored: bool) -> Image.Image | None:
    image = pack_sprite(png)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if image and mirrored else image
