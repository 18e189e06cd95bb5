"""The look of a level whose style has no art, made from its tiles' flags and its entities' categories."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from PIL import Image

from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity
from undercroft.model.tiles import Tile
from undercroft.render.blit import Blit
from undercroft.render.scenery import Scenery, SceneryLayer
from undercroft.render.sprites import ART, builtin_sprites, cut_out, pack_sprite, pack_tile

#: A tile shows the first sprite whose flags it has, all of them.
SPRITE_FLAGS: Final = {
    "door": {"passable", "solid"},
    "molten": {"liquid", "deadly"},
    "liquid": {"liquid"},
    "spiked": {"spiked"},
    "deadly": {"deadly"},
    "climbable": {"climbable"},
    "platform": {"platform"},
    "pushable": {"pushable"},
    "springy": {"springy"},
    "slippery": {"slippery"},
    "solid": {"solid"},
    "pit": {"pit"},
    "opaque": {"opaque"},
    "avoid": {"avoid"},
}
#: The steps to a cell's neighbours, by the suffix of the sprite that edges it where they differ from it.
SIDES: Final = {"left": (-1, 0), "right": (1, 0), "bottom": (0, 1), "top": (0, -1)}


class PlainScenery(Scenery):
    layers = (SceneryLayer("ground"), SceneryLayer("terrain"), SceneryLayer("ends"))

    def __init__(self, level: Level) -> None:
        self._level = level
        self._names = {number: _sprite_name(tile) for number, tile in level.tileset.by_id.items()}
        self._own = {number: pack_tile(level, tile.name) for number, tile in level.tileset.by_id.items()}
        for number, tile in level.tileset.by_id.items():
            if (rows := level.rules.shapes.get(tile.name)) and not self._own[number]:
                self._own[number] = _part(tile, rows)
        self._ends = {level.entrance: _tile("entrance"), level.exit: _tile("exit")}

    def tiles_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image | None]:
        width, height = self._level.width, self._level.height
        number = cells[y * width + x]
        name = self._names[number]
        edges = (
            f"{name}_{side}"
            for side, (dx, dy) in SIDES.items()
            if 0 <= x + dx < width and 0 <= y + dy < height
            if self._names[cells[(y + dy) * width + x + dx]] != name
        )
        terrain = self._own[number] or (_tile(name, *edges) if name else None)
        return _tile("ground"), terrain, self._ends.get((x, y))

    def figure(self, entity: Entity) -> Blit | None:
        definition = self._level.definitions.get(entity.kind)
        image = pack_sprite(definition.sprite) if definition else None
        tile = self._names[self._level.tile_at(entity.x, entity.y).id]
        if image is None and entity.category == "trap" and tile not in ("", "solid"):
            # Its tile shows it.
            return None
        image = image or _tile(entity.category)
        return Blit(image, (TILE - image.width) // 2, TILE - image.height)


def _sprite_name(tile: Tile) -> str:
    return next((name for name, flags in SPRITE_FLAGS.items() if flags.issubset(tile.flags)), "")


def _part(tile: Tile, rows: tuple[int, ...]) -> Image.Image:
    """A slope or a part-tile, over any liquid or ladder in its cell."""
    sprite = _tile("molten" if "deadly" in tile.flags else "solid" if "solid" in tile.flags else "platform")
    # A platform's sprite is only a top, which a shape lower in the cell would cut away.
    whole = sprite.crop(sprite.getbbox()).resize(sprite.size, Image.Resampling.NEAREST)
    behind = _tile(*(flag for flag in ("liquid", "climbable") if flag in tile.flags))
    return Image.alpha_composite(behind, cut_out(whole, rows))


@cache
def _tile(*names: str) -> Image.Image:
    """Those of the sprites that are drawn, one over another."""
    sprites, tile = builtin_sprites(ART / "plain"), Image.new("RGBA", (TILE, TILE))
    for name in filter(sprites.__contains__, names):
        tile.alpha_composite(sprites[name])
    return tile
