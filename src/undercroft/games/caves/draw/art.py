"""The caves' sprites, found by kind and pose, and the look of each area as `art/looks.toml` declares it.

A sprite is named `<kind>` or `<kind>_<pose>`, with `_1`, `_2`... added if it has several frames.
All face right.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Final

from msgspec import Struct, convert
from PIL import Image, ImageOps

from undercroft.model.level import Level
from undercroft.model.parts import Properties
from undercroft.packs.pack import read_tables
from undercroft.render.sprites import Sprites, pack_sprite

if TYPE_CHECKING:
    from undercroft.games.caves.style import CaveStyle


MOST_STRETCHED: Final = 1024
WOUNDS: Final = {1: "wounded", 2: "dying"}


class Material(Struct, frozen=True, forbid_unknown_fields=True):
    texture: str
    ramp: str
    family: str = "ground"
    #: Whether its sides are uneven and its corners worn.
    rough: bool = True
    bevel: int = 1
    cap: str = ""
    fringe: str = ""


class AreaLook(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False):
    name: str
    materials: Mapping[str, Material]
    #: The tile that most of such a level is made of.
    ground: str
    wall: str
    shades: tuple[str, ...]
    post: str
    hall: str = ""
    murals: tuple[str, ...] = ()
    plants: tuple[str, ...] = ()


class Spray(Struct, frozen=True, forbid_unknown_fields=True):
    sprite: str
    pieces: int
    life: int
    spread: int
    rise: int
    gravity: int = 0
    drop: int = 0


class Showing(Struct, frozen=True, forbid_unknown_fields=True):
    """`art/showing.toml`, which says what each means."""

    unseen: frozenset[str]
    floating: frozenset[str]
    hanging: frozenset[str]
    one_way: frozenset[str]
    bulky: frozenset[str]
    aloft: frozenset[str]
    upright: frozenset[str]
    set_in_ground: frozenset[str]
    bed_cap: str
    water_plants: tuple[str, ...]
    water_drift: str
    next_best: dict[str, str]
    carrying: dict[str, str]
    kind_pace: dict[str, int]
    pose_pace: dict[str, int]
    loose_tiles: dict[str, str]
    tile_of_flag: dict[str, str]
    room_walls: dict[str, tuple[str, tuple[str, ...]]]
    sprays: dict[str, Spray]


class CaveArt(Sprites):
    """All that the caves are drawn from. The style holds the one that there is, as its `art`."""

    def __init__(self, style: "CaveStyle", folder: Path) -> None:
        super().__init__(folder)
        self.style, self.kinds = style, style.kinds
        self.showing = convert(read_tables(folder / "showing.toml"), Showing)
        tables = read_tables(folder / "looks.toml")
        self.looks = {
            name: convert(
                {**row, "name": name, "materials": tables["materials"] | row.get("materials", {})}, AreaLook
            )
            for name, row in tables["looks"].items()
        }
        self._mirrored: dict[str, Image.Image] = {}
        #: By the id of an image and a size: that image, so that its id stays its own, and the stretched one.
        self._stretched: dict[tuple[int, tuple[int, int]], tuple[Image.Image, Image.Image]] = {}
        self.frame_names = lru_cache(maxsize=4096)(self._frame_names)

    def __reduce__(self) -> tuple[object, ...]:
        """A copied environment shares it, and so shares the tiles that have been made from it."""
        return getattr, (self.style, "art")

    def sprite(self, name: str, mirrored: bool = False) -> Image.Image:
        if mirrored and name not in self._mirrored:
            self._mirrored[name] = ImageOps.mirror(self[name])
        return self._mirrored[name] if mirrored else self[name]

    def stretched(self, image: Image.Image, size: tuple[int, int]) -> Image.Image:
        key = id(image), size
        if key not in self._stretched:
            if len(self._stretched) >= MOST_STRETCHED:
                self._stretched.clear()
            self._stretched[key] = image, image.resize(size, Image.Resampling.NEAREST)
        return self._stretched[key][1]

    def look_of(self, level: Level) -> AreaLook:
        """A custom level has no area of its own, so it takes the look that goes with its commonest ground."""
        commonest = max(
            self.looks.values(), key=lambda look: level.cells.count(level.tileset.id(look.ground))
        )
        custom = level.seed is None and level.area == "mines"
        names = (*level.features, commonest.name if custom else level.area, commonest.name)
        return next(self.looks[name] for name in names if name in self.looks)

    def _frame_names(self, kind: str, pose: str = "") -> tuple[str, ...]:
        name = f"{kind}_{pose}" if pose else kind
        numbered = tuple(takewhile(self.__contains__, (f"{name}_{number}" for number in count(1))))
        if numbered or name in self:
            return numbered or (name,)
        return self._frame_names(kind, self.showing.next_best.get(pose, "")) if pose else ()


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
    return ImageOps.mirror(image) if image and mirrored else image
