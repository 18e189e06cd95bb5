"""What each kind of tile is drawn from, in one look."""

from typing import Final

from msgspec import Struct
from PIL import Image

from undercroft.games.caves.draw.art import AreaLook, CaveArt, Material
from undercroft.games.caves.draw.ground import ground_tile
from undercroft.games.caves.draw.pieces import liquid_tile
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.level import Level
from undercroft.model.tiles import Tile
from undercroft.render.sprites import cut_out, pack_tile


class TileArt(Struct, frozen=True, kw_only=True):
    #: The built-in tile that it is drawn as.
    name: str
    solid: bool = False
    #: Whether it covers its cell, and so casts a shadow and keeps grass from growing.
    fills: bool = False
    material: Material | None = None
    #: Ground has no edge against a tile of its own family.
    family: str = ""
    sprite: str = ""
    vein: str = ""
    door: str = ""
    liquid: str = ""
    #: A pack's own picture.
    own: Image.Image | None = None
    own_liquid: Image.Image | None = None


NOTHING: Final = TileArt(name="air")


def tile_art(level: Level, tile: Tile, art: CaveArt, look: AreaLook) -> TileArt:
    definition = level.definitions.get(tile.name)
    if image := pack_tile(level, tile.name):
        if "liquid" in tile.flags:
            return TileArt(name=tile.name, liquid=tile.name, own_liquid=image)
        return TileArt(name=tile.name, solid="solid" in tile.flags, fills="solid" in tile.flags, own=image)
    if tile.name in CAVE_TILES.by_name:
        return _builtin_art(tile.name, art, look)
    if definition and definition.behaviour in CAVE_TILES.by_name:
        return _builtin_art(definition.behaviour, art, look)
    if rows := level.rules.shapes.get(tile.name):
        return TileArt(name=tile.name, own=_part(rows, "deadly" in tile.flags, art, look))
    model = next((name for flag, name in art.showing.tile_of_flag.items() if flag in tile.flags), None)
    return _builtin_art(model, art, look) if model else TileArt(name=tile.name, sprite="unknown_tile")


def _part(rows: tuple[int, ...], is_deadly: bool, art: CaveArt, look: AreaLook) -> Image.Image:
    """A slope or a part-tile, cut out of ground or lava so that it looks as it plays."""
    if is_deadly:
        whole = liquid_tile(art, "lava", 0, 0, None)
    else:
        whole = ground_tile(art, look.materials["rock"], 0, 0, 0)
    return cut_out(whole, rows)


def _builtin_art(name: str, art: CaveArt, look: AreaLook) -> TileArt:
    flags = CAVE_TILES.by_name[name].flags
    ground = name.removesuffix("_vein").removesuffix("_rich")
    if material := look.materials.get(ground):
        vein = name.removeprefix(ground).lstrip("_")
        return TileArt(
            name=name, solid=True, fills=True, material=material, family=material.family, vein=vein
        )
    if name == "air":
        return NOTHING
    if name in ("entrance", "exit"):
        return TileArt(name=name, door=name)
    if "liquid" in flags:
        return TileArt(name=name, liquid=name)
    local = f"{look.name}_{name}"
    return TileArt(
        name=name,
        solid="solid" in flags,
        fills=name in art.showing.set_in_ground,
        family="ground" if name in art.showing.set_in_ground else "",
        sprite=local if local in art else name,
    )
