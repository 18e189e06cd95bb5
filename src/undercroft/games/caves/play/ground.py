"""A cave's terrain: its tiles, with the webs and traps that its entities add."""

from undercroft.games.caves.play.trap_tiles import lay_bodies
from undercroft.games.caves.play.unsupported import break_unsupported
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.platformer.flags import EXIT
from undercroft.platformer.ground import lay_terrain
from undercroft.platformer.terrain import Terrain


def terrain_of(level: Level) -> Terrain:
    """A level's terrain. Its `exit` is a way out whatever the tile, unless it is the closed final door."""
    terrain = lay_terrain(level.width, level.height, level.cells, level.tileset, places_of(level, "web"))
    if level.rules.lay_trap_tiles:
        lay_bodies(level, terrain)
    # Maps drawn elsewhere may hang a branch in mid-air if they like.
    if level.rules.classic:
        break_unsupported(terrain)
    if level.exit is not None and level.exit not in places_of(level, "final_door"):
        terrain.add(*level.exit, EXIT)
    terrain.changed.clear()
    return terrain


def places_of(level: Level, kind: str) -> list[Point]:
    """The cell of every entity of a built-in kind, or of a pack's kind that acts as it."""
    kinds = {kind, *(name for name, made in level.definitions.items() if made.behaviour == kind)}
    return [(entity.x, entity.y) for entity in level.entities if entity.kind in kinds]
