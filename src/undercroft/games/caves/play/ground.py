"""From a level to what the movement kernels take: its terrain, and the player at its entrance."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from undercroft.games.caves.play.trap_tiles import lay_bodies
from undercroft.games.caves.play.unsupported import break_unsupported
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.tiles import TILE_IDS, TileSet
from undercroft.platformer import motion
from undercroft.platformer.body import Body
from undercroft.platformer.terrain import Terrain, flag_table

#: The properties that the .lvl reader writes. Stored levels are recognised by them, so never add one.
LVL_HEADER: Final = ("author", "music", "hearts", "bombs", "ropes", "next")

_BITS: Final = {
    "solid": motion.SOLID,
    "platform": motion.PLATFORM,
    "climbable": motion.CLIMBABLE,
    "liquid": motion.LIQUID,
    "deadly": motion.DEADLY,
    "spiked": motion.SPIKED,
    "springy": motion.SPRINGY,
    "slippery": motion.SLIPPERY,
    "pushable": motion.PUSHABLE,
    "falling": motion.FALLING,
    "fragile": motion.FRAGILE,
    "clingable": motion.CLINGABLE,
}


@lru_cache(maxsize=8)
def _movement_table(tiles: TileSet) -> bytes:
    """How each tile of a set acts on a body, in the form that `Terrain` takes."""
    flags = [0] * TILE_IDS
    for tile in tiles.by_id.values():
        flags[tile.id] = sum({_BITS.get(flag, 0) for flag in tile.flags})
        if "solid" not in tile.flags:
            flags[tile.id] &= ~(motion.PUSHABLE | motion.FALLING | motion.FRAGILE)
    flags[tiles.id("exit")] |= motion.EXIT
    return flag_table(flags)


def lay_terrain(
    width: int, height: int, cells: bytes | bytearray, tiles: TileSet, webs: Iterable[Point]
) -> Terrain:
    """The terrain of these tile ids and webs, as it is before the first step."""
    terrain = Terrain(width, height, cells, _movement_table(tiles))
    terrain.loosen_unsupported()
    for x, y in webs:
        terrain.add(x, y, motion.WEB)
    terrain.changed.clear()
    return terrain


def is_classic(level: Level) -> bool:
    """Whether it came from a .lvl file, directly or by way of another format.

    A stored level does not say so, but the .lvl reader gives it every field of the header, and no seed.
    """
    return level.seed is None and all(name in level.properties for name in LVL_HEADER)


def terrain_of(level: Level) -> Terrain:
    """A level's terrain. Its `exit` is a way out whatever the tile, unless it is the closed final door."""
    terrain = lay_terrain(level.width, level.height, level.cells, level.tileset, places_of(level, "web"))
    # The generator's check saw only tiles, so a pack's trap that was given none must not get one here.
    if "pack" not in level.options:
        lay_bodies(level, terrain)
    # Maps drawn elsewhere may hang a branch in mid-air if they like.
    if is_classic(level):
        break_unsupported(terrain)
    if level.exit is not None and level.exit not in places_of(level, "final_door"):
        terrain.add(*level.exit, motion.EXIT)
    terrain.changed.clear()
    return terrain


def places_of(level: Level, kind: str) -> list[Point]:
    """The cell of every entity of a built-in kind, or of a pack's kind that acts as it."""
    kinds = {kind, *(name for name, made in level.definitions.items() if made.behaviour == kind)}
    return [(entity.x, entity.y) for entity in level.entities if entity.kind in kinds]


def body_at(cell: Point) -> Body:
    """A player with no equipment, at rest in the middle of a cell."""
    return Body(cell[0] * TILE + TILE // 2, cell[1] * TILE + TILE // 2)
