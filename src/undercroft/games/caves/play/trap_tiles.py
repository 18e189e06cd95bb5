"""A trap or altar is a tile and an entity. In a level drawn by hand, the entity alone is enough."""

from typing import Final

from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.level import Level
from undercroft.model.parts import Entity
from undercroft.platformer.flags import SOLID
from undercroft.platformer.terrain import Terrain

#: By kind: the tiles that it may stand on. The first is laid if there is none.
BODIES: Final = {**TILES_OF_TRAP, "altar": ("altar",)}


def acts_as(level: Level, name: str) -> str:
    """The built-in kind or tile that a name stands for."""
    definition = level.definitions.get(name)
    return definition.behaviour if definition and definition.behaviour else name


def lay_bodies(level: Level, terrain: Terrain) -> None:
    """Give its tiles to each trap and altar that has none."""
    tiles = level.tileset
    for entity in level.entities:
        if body := BODIES.get(acts_as(level, entity.kind)):
            here = tiles.by_id[terrain.cells[entity.y * terrain.width + entity.x]]
            if acts_as(level, here.name) not in body:
                for x, y, name in _parts(entity, body[0], terrain):
                    terrain.put(x, y, tiles.id(name))


def _parts(entity: Entity, tile: str, terrain: Terrain) -> list[tuple[int, int, str]]:
    x, y = entity.x, entity.y
    if tile in ("spikes", "spring_trap"):
        return [] if terrain.at(x, y) & SOLID else [(x, y, tile)]
    if tile == "altar":
        return [(x, y, tile), (x + 1, y, tile)]
    if tile == "arrow_trap_left":
        facing = entity.properties.get("facing", "right" if terrain.at(x - 1, y) & SOLID else "left")
        return [(x, y, "arrow_trap_right" if facing == "right" else tile)]
    # A spear trap has a lower half, unless it stands straight on the floor.
    on_the_floor = all(terrain.at(x + side, y + 1) & SOLID for side in (-1, 0, 1))
    if tile == "spear_trap_top" and not on_the_floor:
        return [(x, y, tile), (x, y + 1, "spear_trap_bottom")]
    return [(x, y, tile)]
