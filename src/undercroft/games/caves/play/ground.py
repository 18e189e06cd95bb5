"""A cave's terrain: its tiles, with the webs and traps that its entities add."""

from typing import Final

from undercroft.games.caves.play.trap_tiles import lay_bodies
from undercroft.games.caves.play.unsupported import break_unsupported
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.platformer import motion
from undercroft.platformer.ground import lay_terrain
from undercroft.platformer.terrain import Terrain

#: The properties that the .lvl reader writes. Stored levels are recognised by them, so never add one.
LVL_HEADER: Final = ("author", "music", "hearts", "bombs", "ropes", "next")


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
